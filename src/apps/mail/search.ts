import { invalidInput } from '../../core/errors.ts';
import type { ReadResult } from '../../core/results/envelope.ts';
import { decodeCursor, encodeCursor, pageOf, type SortKey } from '../../core/results/page.ts';
import { policyOf } from '../../core/settings/policy.ts';
import { endOf, startOf } from '../../core/time/moment.ts';
import { parseMoment } from '../../core/time/parse.ts';
import type { Context } from '../../core/tools/definition.ts';
import { findMailboxes } from './find-mailbox.ts';
import type { SearchInput } from './inputs.ts';
import { isInbox } from './mailboxes.ts';
import { findMatches, type Search } from './matches.ts';
import { MESSAGES_A_PAGE, presentMessages } from './page.ts';
import type { Hit } from './query.ts';
import { type MailScope, openMail, STORE } from './scope.ts';

function keyOf({ received, id }: Hit): SortKey {
  return [-received, -id];
}

/** The last message of the page before, which the index is asked to start from. */
function startOfPage(input: SearchInput): Hit | undefined {
  const position = decodeCursor(input);
  const [received, id] = Array.isArray(position) && Array.isArray(position[0]) ? position[0] : [];
  return typeof received === 'number' && typeof id === 'number' ? { received: -received, id: -id } : undefined;
}

/** Either end of the date range may be open, unlike in a calendar. */
async function filterFor(scope: MailScope, input: SearchInput): Promise<Search> {
  const { search, sender, recipient, unread, flagged, hasAttachments, needsReply, newsletters, startDate, endDate } =
    input;
  const from = startDate ? startOf(await parseMoment('startDate', startDate, scope.context)) / 1000 : undefined;
  const to = endDate ? endOf(await parseMoment('endDate', endDate, scope.context)) / 1000 : undefined;
  if (from !== undefined && to !== undefined && to <= from) throw invalidInput('endDate', 'is not after startDate.');
  const usual = needsReply ? scope.visible.filter(isInbox) : scope.visible;
  const mailboxes = input.mailbox ? await findMailboxes(scope, input.mailbox) : usual;
  const words = input.searchBodies === false ? { heading: search } : { search };
  return { mailboxes, ...words, sender, recipient, from, to, unread, flagged, hasAttachments, needsReply, newsletters };
}

export async function searchMessages(input: SearchInput, context: Context): Promise<ReadResult> {
  const scope = await openMail(context);
  const filter = await filterFor(scope, input);
  const { maxResults } = policyOf(context.policy, 'mail');
  const limit = Math.min(input.limit ?? MESSAGES_A_PAGE, maxResults);
  const start = startOfPage(input);
  // Two more than a page are needed: the message that the page starts from, and one to show that more follow.
  const count = limit + 2;
  const found = await findMatches(scope, filter, count, start);
  const { records, nextCursor } = await pageOf({
    input,
    defaultLimit: limit,
    maxLimit: maxResults,
    rows: found.hits,
    keyOf,
    present: (hits) => presentMessages(scope, hits, input.detail ? {} : undefined),
  });
  if (found.isLowerBound) context.warn('total is a lower bound: more messages may match.');
  const resume = found.stoppedAt && encodeCursor(input, [keyOf(found.stoppedAt)]);
  return { store: STORE, records, total: found.total, nextCursor: nextCursor ?? resume };
}
