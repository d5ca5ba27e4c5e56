/** For tests that play the part of an app and its database. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { missing, onPath, projectRoot } from './requires.ts';

const { DatabaseSync } = createRequire(import.meta.url)('@photostructure/sqlite');

/** A writable connection in WAL mode, as Apple's apps keep theirs. Creates the file and its folders. */
export function writableDatabase(path) {
  mkdirSync(dirname(path), { recursive: true });
  const database = new DatabaseSync(path);
  database.exec('PRAGMA busy_timeout = 5000; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF');
  return database;
}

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
