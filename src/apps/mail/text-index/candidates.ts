/** The messages that may match a search, as far as the index can tell. */
import { dayOf } from '../../../core/time/moment.ts';
import type { MessageFilter } from '../conditions.ts';
import { findMessages, type Hit } from '../query.ts';
import type { MailScope } from '../scope.ts';
import { buildInBackground, isBuildingInBackground } from './build.ts';
import { withTextIndex } from './open.ts';
import { searchTerms } from './terms.ts';
import type { MailTextIndex } from './text-index.ts';

interface IndexCandidates {
  /** Absent if the index cannot narrow this search. */
  ids?: number[];
  /** All the candidates match, so they can be counted without being read. */
  isExact: boolean;
}

/** How long a search may spend on mail that the index lacks. */
const CATCH_UP_MS = { whileBuilding: 200, server: 1_500, commandLine: 5_000 };
const RETRIED_A_SEARCH = 20;
const MAX_HEADING_HITS = 2_000;

async function catchUp(scope: MailScope, index: MailTextIndex, filter: MessageFilter): Promise<void> {
  const { context } = scope;
  const kind = context.fromCommandLine ? 'commandLine' : isBuildingInBackground() ? 'whileBuilding' : 'server';
  const deadline = Date.now() + CATCH_UP_MS[kind];
  index.retry(scope, [...index.unreadable.keys()].sort((a, b) => b - a).slice(0, RETRIED_A_SEARCH));
  let hasMore = true;
  do hasMore = await index.extend(scope, filter, deadline);
  while (hasMore && Date.now() < deadline && !context.signal?.aborted);
  buildInBackground(context, index);
}

function reachNotice({ context }: MailScope, { pending, allowedCount }: MailTextIndex, newestPending: Hit): string {
  const day = dayOf(newestPending.received * 1000);
  const share = Math.floor((100 * (allowedCount - pending.size)) / allowedCount);
  const finish = context.fromCommandLine
    ? `Repeat with --end-date ${day} to go on${context.policy.isPrivate ? '' : ', or run `apple-events-mcp mail index` once'}.`
    : `The index is being built: repeat this search shortly, or go on now with endDate ${day}.`;
  return `Bodies were searched back to ${day} only, and older mail by subject and sender, as the index has ${share}% of the mail. ${finish}`;
}

function warnOfUnreadable(scope: MailScope, { unreadable }: MailTextIndex, filter: MessageFilter): void {
  if (unreadable.size === 0) return;
  const key = JSON.stringify({
    ...filter,
    mailboxes: filter.mailboxes.map(({ row }) => row),
    unreadableCount: unreadable.size,
  });
  const { total, isLowerBound } = scope.index.cached(key, () =>
    findMessages(scope, { ...filter, among: [...unreadable.keys()] }, 1),
  );
  if (total === 0) return;
  scope.context.warn(
    `${isLowerBound ? 'At least ' : ''}${total} message(s) could not be searched in full: not downloaded, damaged or encrypted.`,
  );
}

export async function candidatesFor(
  scope: MailScope,
  filter: MessageFilter,
  search: string,
  start?: Hit,
): Promise<IndexCandidates> {
  const { terms, isExact } = searchTerms(search);
  if (terms.length === 0) return { isExact: false };
  const found = await withTextIndex(scope, async (index): Promise<IndexCandidates> => {
    await catchUp(scope, index, filter);
    const ids = index.file.matching(terms.map((term) => index.tokenizer.tokenOf(term)));
    warnOfUnreadable(scope, index, filter);
    const among = [...index.pending];
    const [newestPending] = among.length > 0 ? findMessages(scope, { ...filter, among }, 1).hits : [];
    if (!newestPending) return { ids, isExact };
    scope.context.warn(reachNotice(scope, index, newestPending));
    const { hits } = findMessages(scope, { ...filter, among, heading: search }, MAX_HEADING_HITS, start);
    return { ids: [...ids, ...hits.map(({ id }) => id)], isExact: false };
  });
  return found ?? { isExact: false };
}
