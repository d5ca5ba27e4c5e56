/** From a row of the index to its `.emlx` file. */
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from '../../../core/errors.ts';
import { accessError, listFolder } from '../../../macos/sqlite.ts';
import type { Mailbox } from '../mailboxes.ts';
import type { Message } from '../messages.ts';
import type { MailScope } from '../scope.ts';
import { type Emlx, parseEmlx } from './emlx.ts';

/** Text comes before attachments, so the start of a larger file still holds it. */
const BYTES_READ = 2 * 2 ** 20;

export type Content = Partial<Omit<Emlx, 'problem'>> & { problem?: Emlx['problem'] | 'absent' | 'cut' };

function dataFolders(root: string, { accountId, segments }: Mailbox): string[] {
  // The server chooses a mailbox's name, so a slash in it must not lead to another folder.
  const path = join(accountId, ...segments.map((segment) => `${segment.replaceAll('/', ':')}.mbox`));
  return [...new Set([path, path.normalize('NFD')])].flatMap((spelling) =>
    listFolder('Mail', join(root, spelling))
      .filter((name) => !name.includes('.'))
      .map((store) => join(root, spelling, store, 'Data')),
  );
}

function readStart(path: string): { bytes: Buffer; isCut: boolean } | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    const { size } = fstatSync(descriptor);
    const bytes = Buffer.allocUnsafe(Math.min(size, BYTES_READ));
    return { bytes: bytes.subarray(0, readSync(descriptor, bytes)), isCut: size > BYTES_READ };
  } catch (error) {
    if (systemCode(error) === 'EPERM') throw accessError('Mail', path, error);
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** For one call: it remembers where each mailbox keeps its files. */
export function contentReader({ root }: MailScope): (message: Message) => Promise<Content> {
  const folders = new Map<Mailbox, string[]>();
  return async ({ id, places: [stored] }) => {
    if (!folders.has(stored)) folders.set(stored, dataFolders(root, stored));
    // 198577 lies in 8/9/1.
    const shard = [...String(id).slice(0, -3)].reverse();
    for (const folder of folders.get(stored) ?? []) {
      const base = join(folder, ...shard, 'Messages', String(id));
      const file = readStart(`${base}.emlx`) ?? readStart(`${base}.partial.emlx`);
      if (!file) continue;
      const emlx = await parseEmlx(file.bytes, file.isCut);
      return file.isCut ? { ...emlx, problem: emlx.problem ?? 'cut' } : emlx;
    }
    return { problem: 'absent' };
  };
}
