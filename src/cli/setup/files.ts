/** Changing a file that belongs to the user: all or nothing, through links, with its mode, and after a backup. */

import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { AppError, systemCode } from '../../core/errors.ts';
import { writeAtomically } from '../../core/files.ts';

export interface FileEdit {
  path: string;
  /** Absent if there is no such file yet. */
  before?: string;
  after: string;
}

export function fileRefusal(path: string, problem: string): AppError {
  return new AppError('invalid_setting', `${path} ${problem} Nothing was changed.`);
}

export function readUserFile(path: string): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  } catch (error) {
    const code = systemCode(error);
    if (code === 'ENOENT') return undefined;
    throw fileRefusal(path, code ? `cannot be read (${code}).` : 'is not UTF-8 text. Save it as UTF-8, and try again.');
  }
}

export function isChange({ before = '', after }: FileEdit): boolean {
  return before !== after;
}

/** Where a link leads, even if nothing is there yet. */
function targetOf(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return targetOf(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

function isWritable(path: string): boolean {
  if (!existsSync(path)) return isWritable(dirname(path));
  try {
    accessSync(path, constants.W_OK);
    // The superuser passes that test whatever the mode says.
    return (statSync(path).mode & 0o222) !== 0;
  } catch {
    return false;
  }
}

function replace(path: string, text: string): void {
  const mode = (statSync(path, { throwIfNoEntry: false })?.mode ?? 0o600) & 0o777;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeAtomically(path, text, mode);
}

/**
 * Writes the files in order, and gives the folder of backups if it made any. Backups go in the data folder, since a
 * client's file holds other servers' keys, and its own folder may be in a repository of dotfiles.
 */
export function writeFiles(edits: FileEdit[], home: string): string | undefined {
  const changes = edits.filter(isChange);
  for (const { path, before } of changes) {
    if (![targetOf(path), dirname(targetOf(path))].every(isWritable))
      throw fileRefusal(path, 'is read-only. Add --print to see what to put in it by hand.');
    if (readUserFile(path) !== before) throw fileRefusal(path, 'was changed by another program just now. Try again.');
  }
  const backups = join(home, 'backups', new Date().toISOString().replaceAll(':', '.'));
  for (const { path, before, after } of changes) {
    if (before !== undefined) replace(join(backups, relative(homedir(), path).replace(/^(\.\.\/)+/, '')), before);
    replace(targetOf(path), after);
  }
  return changes.some(({ before }) => before !== undefined) ? backups : undefined;
}
