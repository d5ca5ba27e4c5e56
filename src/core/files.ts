import { closeSync, existsSync, fsyncSync, openSync } from 'node:fs';

/** A new, renamed or removed file survives a power cut only once its folder is synced too. */
export function syncFolder(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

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
