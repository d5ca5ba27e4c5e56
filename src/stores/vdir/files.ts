/** Reading and durably writing single files. */

import { closeSync, constants, fstatSync, openSync, readSync, realpathSync, type Stats, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { systemCode } from '../../core/errors.ts';
import { changeInFolder, writeAtomically } from '../../core/files.ts';
import type { Bytes } from '../../ical/format/line.ts';

/** An edit in place does not touch the folder, so a file that no watch covers is looked at again after this long. */
export const SWEEP_MS = 1900;
export const UNSURE = Number.NaN;

/** A number that changes when the file does, or `UNSURE` within a clock tick of its last change. */
export function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats, now: number): number {
  const tick = ctimeMs % 1000 === 0 ? 2100 : 25;
  if (Math.abs(now - ctimeMs) < tick) return UNSURE;
  return (ctimeMs % 1e9) + (mtimeMs % 1e9) * Math.SQRT2 + (ino % 1e9) * Math.PI + size * Math.E;
}

const scratch = Buffer.allocUnsafe(64 * 1024);

function openToRead(path: string, onLink?: () => void): number | undefined {
  try {
    // Without O_NONBLOCK, opening a named pipe would wait for ever.
    return openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | (onLink ? constants.O_NOFOLLOW : 0));
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return undefined;
    if (!onLink || systemCode(error) !== 'ELOOP') throw error;
    onLink();
    return openToRead(path);
  }
}

/** Returns undefined unless `path` is a regular file. `onLink` is called for a link, which is followed. */
export function readFile(path: string, onLink?: () => void): { bytes: Bytes; stats: Stats } | undefined {
  const descriptor = openToRead(path, onLink);
  if (descriptor === undefined) return undefined;
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return undefined;
    if (stats.nlink > 1) onLink?.();
    let bytes = '';
    while (bytes.length < stats.size) {
      const count = readSync(descriptor, scratch, 0, scratch.length, null);
      if (count === 0) break;
      bytes += scratch.toString('latin1', 0, count);
    }
    return { bytes, stats };
  } finally {
    closeSync(descriptor);
  }
}

/** A new file is as open as its folder, which may be shared with other users. */
function newFileMode(folder: string): number {
  return statSync(folder).mode & 0o666;
}

/**
 * Keeps the mode of a file that is there, and follows a link to it. `check` runs last, and throws to call it off.
 * A file with no check describes its folder, which may be about to be renamed, so it is synced at once.
 */
export function writeFile(path: string, bytes: Bytes, check?: () => void): void {
  const old = statSync(path, { throwIfNoEntry: false });
  const target = old ? realpathSync.native(path) : path;
  const folder = dirname(target);
  const mode = old ? old.mode & 0o7777 : newFileMode(folder);
  writeAtomically(target, Buffer.from(bytes, 'latin1'), mode, (rename) =>
    changeInFolder(folder, old || !check ? 'replaced' : 'added', () => {
      check?.();
      rename();
    }),
  );
}
