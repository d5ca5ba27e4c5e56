import { closeSync, fsyncSync, openSync } from 'node:fs';

/** A new, renamed or removed file survives a power cut only once its folder is synced too. */
export function syncFolder(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
