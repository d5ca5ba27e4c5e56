// A stand-in for /usr/bin/open, and for a user who clicks Add Shortcut and Always Allow. It shares the folder of the
// stand-in `shortcuts`, named by SHORTCUTS_STANDIN.
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { runWorkflow, SIGNATURE } from './shortcuts-workflow.mjs';

const [, target] = process.argv.slice(2);
const path = join(process.env.SHORTCUTS_STANDIN, 'library.json');
const library = JSON.parse(readFileSync(path, 'utf8'));

if (target.startsWith('shortcuts://run-shortcut?')) {
  const query = Object.fromEntries(
    target
      .split('?')[1]
      .split('&')
      .map((pair) => pair.split('=').map(decodeURIComponent)),
  );
  const shortcut = library.shortcuts.find(({ name }) => name === query.name);
  shortcut.isAuthorised = true;
  await runWorkflow(shortcut.workflow, query.text, library, () => {});
} else {
  const workflow = readFileSync(target, 'utf8');
  const isRefused = library.quirks?.macOS >= 27 && workflow.includes('SetChecklistItemCheckedLinkActionv2');
  if (workflow.startsWith(SIGNATURE) && !isRefused)
    library.shortcuts.push({ id: randomUUID().toUpperCase(), name: basename(target, '.shortcut'), workflow });
}
writeFileSync(path, JSON.stringify(library));
