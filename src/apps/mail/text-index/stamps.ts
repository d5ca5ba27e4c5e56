/** Checksums that show when a message is no longer the one that was indexed. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileFinder } from '../content/paths.ts';
import { inMailboxes } from '../envelope-index/conditions.ts';
import type { Mailbox } from '../envelope-index/mailboxes.ts';
import type { Message } from '../envelope-index/messages.ts';
import type { MailScope } from '../envelope-index/scope.ts';

/** The columns that say what a message is, as opposed to where it lies or how it is marked, each with a prime. */
const WEIGHTS = { message_id: 3, global_message_id: 101, sender: 1009, subject: 10007, date_received: 7, size: 100003 };
const MODULUS = 2 ** 31 - 1;

/** The id and then the stamp of every message in these mailboxes, as the JSON text of one flat list. */
export function rowStampsIn({ index }: MailScope, mailboxes: Mailbox[]): string {
  const terms = Object.entries(WEIGHTS).map(
    ([column, weight]) => `IFNULL(${index.optional('messages', column, 'm')}, 0) % ${MODULUS} * ${weight}`,
  );
  const sql = `SELECT group_concat(m.ROWID || ',' || ((${terms.join(' + ')}) % ${MODULUS})) AS stamps
    FROM messages m WHERE +m.deleted = 0 AND ${inMailboxes(mailboxes)}`;
  return `[${index.get<{ stamps: string | null }>(sql)?.stamps ?? ''}]`;
}

export function parseRowStamps(text: string): Map<number, number> {
  const numbers: number[] = JSON.parse(text);
  const stamps = new Map<number, number>();
  for (let at = 0; at < numbers.length; at += 2) stamps.set(numbers[at] as number, numbers[at + 1] as number);
  return stamps;
}

/** Mail downloads a detached attachment without touching the message's own file. */
function detachedCount(messagePath: string, id: number): number {
  const folder = join(dirname(messagePath), '../Attachments', String(id));
  return messagePath.endsWith('.partial.emlx') && existsSync(folder)
    ? readdirSync(folder, { recursive: true }).length
    : 0;
}

/** Gives a message's file stamp, which is 0 while it has no file that can be read. */
export function fileStamper(scope: MailScope): (message: Message) => number {
  const pathsOf = fileFinder(scope);
  return (message) => {
    for (const path of pathsOf(message)) {
      try {
        const stats = statSync(path, { throwIfNoEntry: false });
        if (stats) return Math.floor(stats.ctimeMs) + stats.size * 1009 + detachedCount(path, message.id);
      } catch {
        // Reading the message reports what is wrong.
      }
    }
    return 0;
  };
}
