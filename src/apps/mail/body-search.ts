/** Mail has no full-text index and we keep no copy, so bodies are searched file by file, within a budget. */
import { setImmediate } from 'node:timers/promises';
import { AppError } from '../../core/errors.ts';
import { fold } from '../../core/names.ts';
import { dayOf } from '../../core/time/moment.ts';
import { contentReader } from './content/files.ts';
import { getMessages } from './messages.ts';
import { type Filter, findMessages, type Hit, wordsOf } from './query.ts';
import type { MailScope } from './scope.ts';

const MESSAGES_A_CALL = 2_000;
const MILLISECONDS_A_CALL = 5_000;

/** Newest first, until `count` match. `stoppedAt` is the last one searched, if any are left. */
export async function searchBodies(
  scope: MailScope,
  filter: Filter,
  count: number,
  start?: Hit,
): Promise<{ hits: Hit[]; total: number; stoppedAt?: Hit }> {
  const { warn, signal } = scope.context;
  const words = wordsOf(filter.search);
  const candidates = findMessages(scope, { ...filter, search: undefined }, MESSAGES_A_CALL + 1, start);
  const ids = candidates.hits.slice(0, MESSAGES_A_CALL).map(({ id }) => id);
  const messages = getMessages(scope, ids);
  const contentOf = contentReader(scope);
  const deadline = Date.now() + MILLISECONDS_A_CALL;
  const hits: Hit[] = [];
  let last: Hit | undefined;
  let [searched, unreadable] = [0, 0];
  for (const message of messages) {
    // The first may be the one that the call before ended on, so at least two are searched.
    if (hits.length >= count || (searched > 1 && Date.now() > deadline)) break;
    if (searched++ % 50 === 0) await setImmediate();
    if (signal?.aborted) throw new AppError('cancelled', 'The call was cancelled.');
    last = { id: message.id, received: message.received ?? 0 };
    const heading = fold(`${message.subject}\n${message.from}`);
    const missing = words.filter((word) => !heading.includes(word));
    const content = missing.length > 0 ? await contentOf(message) : {};
    const text = fold([content.body, ...(content.attachments ?? [])].join('\n'));
    if (missing.every((word) => text.includes(word))) hits.push(last);
    else if (content.problem) unreadable++;
  }
  const isUnfinished = searched < messages.length || candidates.hits.length > MESSAGES_A_CALL;
  const stoppedAt = isUnfinished ? (last ?? candidates.hits.at(-2)) : undefined;
  if (stoppedAt) {
    warn(
      `The search stopped short, at mail of ${dayOf(stoppedAt.received * 1000)}, after ${searched} of ${candidates.total} messages. Continue with nextCursor, or narrow it by mailbox, sender or date.`,
    );
  }
  if (stoppedAt || start) warn('total counts only the matches that this call found.');
  if (unreadable > 0)
    warn(`${unreadable} message(s) could not be searched in full: not downloaded, damaged, encrypted or very large.`);
  return { hits, total: hits.filter(({ id }) => id !== start?.id).length, stoppedAt };
}
