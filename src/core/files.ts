import { randomBytes } from 'node:crypto';
import { closeSync, existsSync, fchmodSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export function syncFile(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** A new, renamed or removed file survives a power cut only once its folder is synced too. */
export const syncFolder = syncFile;

/** Files added, or files removed, whose folders have yet to be synced. */
let run: { kind?: 'added' | 'removed'; folders: Set<string> } | undefined;

export function syncOwed(): void {
  for (const folder of run?.folders ?? []) {
    run?.folders.delete(folder);
    // One that has been removed since was synced by its parent.
    if (existsSync(folder)) syncFolder(folder);
  }
}

/**
 * Changes a file in `folder`, and syncs that. Within `syncingInRuns`, a run of additions or of removals shares one sync.
 * That comes before a change of any other kind, so a power cut never keeps the second half of a move and loses the first.
 */
export function changeInFolder(folder: string, kind: 'added' | 'removed' | 'replaced', change: () => void): void {
  if (run?.kind !== kind) syncOwed();
  change();
  if (!run || kind === 'replaced') syncFolder(folder);
  else run = { kind, folders: run.folders.add(folder) };
}

/** Everything is synced by the time this returns. Use only under the lock. */
export async function syncingInRuns<Result>(work: () => Promise<Result>): Promise<Result> {
  run = { folders: new Set() };
  try {
    return await work();
  } finally {
    try {
      syncOwed();
    } finally {
      run = undefined;
    }
  }
}

export const TEMPORARY = /^\.[0-9a-f]{16}\.tmp$/;

export function temporaryName(): string {
  return `.${randomBytes(8).toString('hex')}.tmp`;
}

/** Puts a whole, synced file at `path`, or leaves what was there. `commit` wraps the rename, and throws to call it off. */
export function writeAtomically(
  path: string,
  content: string | Buffer,
  mode = 0o600,
  commit: (rename: () => void) => void = (rename) => rename(),
): void {
  const temporary = join(dirname(path), temporaryName());
  const descriptor = openSync(temporary, 'wx', 0o600);
  try {
    try {
      writeFileSync(descriptor, content);
      fchmodSync(descriptor, mode);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    commit(() => renameSync(temporary, path));
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
