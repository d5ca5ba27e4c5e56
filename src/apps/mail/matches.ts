/** Searches that Mail's own index cannot settle: it gives candidates, and their files decide. */
import { setImmediate } from 'node:timers/promises';
import { AppError } from '../../core/errors.ts';
import { byteBudget } from '../../core/results/budget.ts';
import { passageOf, searchFor } from '../../core/search.ts';
import { dayOf } from '../../core/time/moment.ts';
import { checkWordCount, type MessageFilter } from './conditions.ts';
import { originReader } from './content/headers.ts';
import { bareAddress } from './inputs.ts';
import { getMessages, type Message, messageRecord } from './messages.ts';
import { type FoundMessages, findMessages, type Hit } from './query.ts';
import type { MailScope } from './scope.ts';

export interface Search extends MessageFilter {
  search?: string;
  newsletters?: boolean;
}

interface MessageMatches extends FoundMessages {
  /** The last message that was looked at, if more are left and `count` was not reached. */
  stoppedAt?: Hit;
}

type Test = (message: Message) => Promise<Pick<Hit, 'passage'> | undefined>;

const MESSAGES_A_CALL = 2_000;
const MILLISECONDS_A_CALL = 5_000;
/** Once the page is full, bodies are read only to count the matches, and only up to this many. */
const BODIES_COUNTED = 200;

function originTest(scope: MailScope, { needsReply, newsletters }: Search): (message: Message) => boolean {
  const originOf = originReader(scope);
  const isOwn = ({ from }: Message): boolean => scope.ownAddresses.includes(bareAddress(from).toLowerCase());
  return (message) =>
    (!newsletters || originOf(message) === 'newsletter') &&
    (!needsReply || (originOf(message) === 'person' && !isOwn(message)));
}

async function textTest(scope: MailScope, search: string): Promise<Test> {
  const { contentReader, searchableText } = await import('./content/files.ts');
  const contentOf = contentReader(scope);
  const matches = searchFor(search);
  return async (message) => {
    const text = searchableText(scope, message, await contentOf(message));
    return matches(message.subject, message.from, text) ? { passage: passageOf(text, search) } : undefined;
  };
}

/** The newest `count` messages that match, from `start` on. */
export async function findMatches(
  scope: MailScope,
  wanted: Search,
  count: number,
  start?: Hit,
): Promise<MessageMatches> {
  const { search, newsletters, ...filter } = wanted;
  const needsHeaders = newsletters || filter.needsReply;
  if (!search && !needsHeaders) return findMessages(scope, filter, count, start);
  checkWordCount(search);
  const { warn, signal } = scope.context;
  const indexed = search
    ? await (await import('./text-index/candidates.ts')).candidatesFor(scope, filter, search, start)
    : undefined;
  const isExact = indexed?.isExact === true && !needsHeaders;
  const most = isExact ? count : MESSAGES_A_CALL;
  const candidates = findMessages(scope, { ...filter, among: indexed?.ids }, most + 1, start);
  const ids = candidates.hits.slice(0, most).map(({ id }) => id);
  const messages = getMessages(scope, ids);
  const hasOrigin = originTest(scope, wanted);
  const hasText: Test = search ? await textTest(scope, search) : async () => ({});
  const deadline = Date.now() + MILLISECONDS_A_CALL;
  const hits: Hit[] = [];
  let searched = 0;
  // A page ends at its size in bytes too, and no file need be read for a hit that would not fit.
  const fits = byteBudget();
  let isFull = false;
  for (const message of messages) {
    // The first message may be the one that the call before ended on, so at least two are searched.
    if (searched > 1 && Date.now() > deadline) break;
    if (search && isFull && (isExact || searched >= BODIES_COUNTED)) break;
    if (++searched % 100 === 0) await setImmediate();
    if (signal?.aborted) throw new AppError('cancelled', 'The call was cancelled.');
    const match = hasOrigin(message) && (await hasText(message));
    if (!match) continue;
    hits.push({ id: message.id, received: message.received ?? 0, ...match });
    isFull ||=
      hits.length >= count || (message.id !== start?.id && !fits({ ...messageRecord(scope, message), ...match }));
  }
  const isUnfinished = searched < messages.length || candidates.hits.length > most;
  const lastId = messages[searched - 1]?.id ?? ids.at(-1);
  const stoppedAt = isUnfinished && hits.length < count ? candidates.hits.find(({ id }) => id === lastId) : undefined;
  if (stoppedAt && !isFull) {
    warn(
      `The search stopped short, at mail of ${dayOf(stoppedAt.received * 1000)}, after ${searched} messages. Continue with nextCursor, or narrow it by mailbox, sender or date.`,
    );
  }
  if (isExact) return { ...candidates, hits, total: candidates.total - (searched - hits.length), stoppedAt };
  const total = hits.filter(({ id }) => id !== start?.id).length;
  return { hits, total, isLowerBound: isUnfinished || start !== undefined, stoppedAt };
}
