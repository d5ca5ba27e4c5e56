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

/** The folders that have yet to be synced after a series of additions, or a series of removals. */
let batch: { kind?: 'added' | 'removed'; folders: Set<string> } | undefined;

export function syncPendingFolders(): void {
  for (const folder of batch?.folders ?? []) {
    batch?.folders.delete(folder);
    // A folder that has since been removed was covered by the sync of its parent.
    if (existsSync(folder)) syncFolder(folder);
  }
}

/**
 * Changes a file in `folder`, then syncs the folder. Within `withBatchedSyncs`, consecutive additions or removals share
 * one sync. It comes before a change of any other kind, so a power cut never keeps only the second half of a move.
 */
export function changeInFolder(folder: string, kind: 'added' | 'removed' | 'replaced', change: () => void): void {
  if (batch?.kind !== kind) syncPendingFolders();
  change();
  if (!batch || kind === 'replaced') syncFolder(folder);
  else batch = { kind, folders: batch.folders.add(folder) };
}

/** Runs `work`, and syncs every folder that it changed before returning. Use only under the write lock. */
export async function withBatchedSyncs<Result>(work: () => Promise<Result>): Promise<Result> {
  batch = { folders: new Set() };
  try {
    return await work();
  } finally {
    try {
      syncPendingFolders();
    } finally {
      batch = undefined;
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
