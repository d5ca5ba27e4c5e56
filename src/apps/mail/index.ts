/** Small searches for tools that span apps. They find nothing while the mail app is off, and skip Junk and Trash. */
import type { ResultRecord } from '../../core/results/envelope.ts';
import { shortened } from '../../core/results/split-record.ts';
import type { Query } from '../../core/search/query.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { TimeRange } from '../../core/time/moment.ts';
import type { Context } from '../../core/tools/definition.ts';
import { ownAddressesIn, rowsOfAddresses } from './envelope-index/addresses.ts';
import { type MailScope, openMail } from './envelope-index/scope.ts';
import { presentMessages } from './read/page.ts';
import { warnOfJunkAndTrash, withoutJunkAndTrash } from './search/filter.ts';
import { type MailSearch, withMatcher } from './search/matches.ts';
import { parseMailSearch } from './search/operators.ts';
import { firstInThread } from './search/origins.ts';

interface Options {
  /** Only the newest match of each conversation. */
  onePerThread?: boolean;
  newsletters?: boolean;
}

function searchIn({ visible }: MailScope, { from, to }: Partial<TimeRange>): MailSearch {
  return { ...withoutJunkAndTrash(visible), from: from && from / 1000, to: to && to / 1000 };
}

async function newest(
  context: Context,
  searchFor: (scope: MailScope) => MailSearch,
  limit: number,
  { onePerThread, newsletters }: Options,
): Promise<{ records: ResultRecord[]; total: number }> {
  if (!context.policy.apps.mail) return { records: [], total: 0 };
  const scope = await openMail(context);
  const search = { ...searchFor(scope), newsletters };
  const count = Math.min(limit, policyOf(context.policy, 'mail').maxResults);
  return withMatcher(scope, search, async (matcher) => {
    const hits = onePerThread ? firstInThread(matcher.find()) : matcher.find();
    matcher.warnOfLimits();
    if (search.query && !onePerThread) warnOfJunkAndTrash(scope, search, (places) => matcher.find(places).length);
    const records = await presentMessages(scope, hits.slice(0, count), undefined, matcher.detailsFinder());
    return { records: records.filter((record) => record !== undefined).map(shortened), total: hits.length };
  });
}

/** The newest messages that match a search. */
export function searchMail(
  context: Context,
  search: string,
  limit = 5,
  range: Partial<TimeRange> = {},
  options: Options = {},
): ReturnType<typeof newest> {
  const searchFor = (scope: MailScope): MailSearch => ({
    ...searchIn(scope, range),
    query: parseMailSearch(search).query,
  });
  return newest(context, searchFor, limit, options);
}

export async function countMail(context: Context, query: Query, range: Partial<TimeRange> = {}): Promise<number> {
  return (await newest(context, (scope) => ({ ...searchIn(scope, range), outside: [], query }), 0, {})).total;
}

/** The newest messages from or to any of these addresses. */
export function recentMailWith(
  context: Context,
  addresses: string[],
  { limit = 5, ...options }: Options & { limit?: number } = {},
): ReturnType<typeof newest> {
  const searchFor = (scope: MailScope): MailSearch => ({
    ...searchIn(scope, {}),
    people: rowsOfAddresses(scope, addresses),
  });
  return newest(context, searchFor, limit, options);
}

/** The user's addresses, in lower case. They serve to recognise the user, and are not for display. */
export async function ownAddresses(context: Context): Promise<string[]> {
  return context.policy.apps.mail ? ownAddressesIn(await openMail(context)) : [];
}

/** The calendar text of a message's invitation, and the address of its sender. */
export async function invitationIn(context: Context, id: string): Promise<{ text: string; sender: string }> {
  return (await import('./read/invitation.ts')).invitationText(context, id);
}
