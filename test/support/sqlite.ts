/** For tests that play the part of an app and its database. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { missing, onPath, projectRoot } from './requires.ts';

export { writableDatabase } from './database.mjs';

/** For `skipIf`. Preloading works this way on Linux only; a Mac has the real denial. */
export const cannotDenyDiskAccess = () => process.platform !== 'linux' || missing('a C compiler', onPath('cc'));

let preload;

/** Environment variables under which the product is denied this folder as macOS would deny it. */
export function withoutDiskAccess(folder) {
  if (!preload) {
    preload = join(mkdtempSync(join(process.env.TEST_SCRATCH, 'deny-')), 'deny.so');
    execFileSync('cc', ['-shared', '-fPIC', '-o', preload, join(projectRoot, 'test/standins/disk-access/deny.c')]);
  }
  return { LD_PRELOAD: preload, DENIED_FOLDER: folder };
}
