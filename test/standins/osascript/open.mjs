// A stand-in for `open -gj -b <bundle id>`, which starts a closed app. Usage: node open.mjs <folder> <open's arguments>.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { APPS } from './session.mjs';

const [folder, hidden, byId, bundleId] = process.argv.slice(2);
if (hidden !== '-gj' || byId !== '-b' || !APPS[bundleId]) process.exit(1);
rmSync(join(folder, `${APPS[bundleId]}.closed`), { force: true });
