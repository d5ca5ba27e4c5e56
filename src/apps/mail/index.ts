/** Small searches for tools that span apps. They find nothing while the mail app is off. */
import type { ResultRecord } from '../../core/results/envelope.ts';
import { shortened } from '../../core/results/split-record.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { TimeRange } from '../../core/time/moment.ts';
import type { Context } from '../../core/tools/definition.ts';
import { findMatches, type Search } from './matches.ts';
import { presentMessages } from './page.ts';
import { openMail } from './scope.ts';

async function newest(
  context: Context,
  filter: Omit<Search, 'mailboxes'>,
  limit: number,
): Promise<{ records: ResultRecord[]; total: number }> {
  if (!context.policy.apps.mail) return { records: [], total: 0 };
  const scope = await openMail(context);
  const count = Math.min(limit, policyOf(context.policy, 'mail').maxResults);
  const { hits, total } = await findMatches(scope, { ...filter, mailboxes: scope.visible }, count);
  const records = await presentMessages(scope, hits.slice(0, count));
  return { records: records.filter((record) => record !== undefined).map(shortened), total };
}

/** The newest messages with all these words in their subject, sender, body or attachment names. */
export function searchMail(
  context: Context,
  search: string,
  limit = 5,
  { from, to }: Partial<TimeRange> = {},
): ReturnType<typeof newest> {
  return newest(context, { search, from: from && from / 1000, to: to && to / 1000 }, limit);
}

/** The newest messages from or to any of these addresses. */
export function recentMailWith(context: Context, addresses: string[], { limit = 5 } = {}): ReturnType<typeof newest> {
  return newest(context, { people: addresses }, limit);
}

/** The calendar text of a message's invitation. */
export async function invitationIn(context: Context, id: string): Promise<string> {
  return (await import('./invitation.ts')).invitationText(context, id);
}
