/** Finds the `.emlx` file for a row of Mail's index. */
import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from '../../../core/errors.ts';
import { accessError, listFolder } from '../../../macos/disk-access.ts';
import type { Mailbox } from '../envelope-index/mailboxes.ts';
import type { Message } from '../envelope-index/messages.ts';
import type { MailScope } from '../envelope-index/scope.ts';

/** The folders, each named by a UUID, in which a mailbox keeps its files. */
function storeFolders(root: string, { accountId, segments }: Mailbox): string[] {
  // The server chooses a mailbox's name, so a slash in it must not lead to another folder.
  const path = join(accountId, ...segments.map((segment) => `${segment.replaceAll('/', ':')}.mbox`));
  return [...new Set([path, path.normalize('NFD')])].flatMap((spelling) =>
    listFolder('Mail', join(root, spelling))
      .filter((name) => !name.includes('.'))
      .map((store) => join(root, spelling, store)),
  );
}

/** Gives the paths at which a message's file may be. Each mailbox's folders are remembered until Mail commits. */
export function fileFinder({ root, index }: MailScope): (message: Message) => string[] {
  const folders = index.cached(fileFinder, () => new Map<number, string[]>());
  return ({ id, places: [stored] }) => {
    if (!folders.get(stored.row)?.length) folders.set(stored.row, storeFolders(root, stored));
    // The file of message 198577 lies in 8/9/1.
    const inStore = ['Data', ...[...String(id).slice(0, -3)].reverse(), 'Messages', id].join('/');
    return (folders.get(stored.row) ?? []).flatMap((folder) => [
      `${folder}/${inStore}.emlx`,
      `${folder}/${inStore}.partial.emlx`,
    ]);
  };
}

/** Returns undefined for a file that is missing or cannot be read, but throws if macOS denied access. */
function unlessMissing<Value>(path: string, read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (systemCode(error) === 'EPERM') throw accessError('Mail', path, error);
    return undefined;
  }
}

export function sizeOf(path: string): number | undefined {
  const stats = unlessMissing(path, () => statSync(path, { throwIfNoEntry: false }));
  return stats?.isFile() ? stats.size : undefined;
}

export function readStart(path: string, mostBytes: number): { bytes: Buffer; size: number } | undefined {
  return unlessMissing(path, () => {
    const descriptor = openSync(path, 'r');
    try {
      const { size } = fstatSync(descriptor);
      const bytes = Buffer.allocUnsafe(Math.min(size, mostBytes));
      return { bytes: bytes.subarray(0, readSync(descriptor, bytes)), size };
    } finally {
      closeSync(descriptor);
    }
  });
}
