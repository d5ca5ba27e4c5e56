/** Small searches for tools that span apps. They find nothing while the mail app is off. */
import type { ResultRecord } from '../../core/results/envelope.ts';
import { shortened } from '../../core/results/split-record.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Instant } from '../../core/time/moment.ts';
import type { Context } from '../../core/tools/definition.ts';
import { getMessages, messageRecord } from './messages.ts';
import { type Filter, findMessages } from './query.ts';
import { openMail } from './scope.ts';

async function newest(
  context: Context,
  filter: Omit<Filter, 'mailboxes'>,
  limit: number,
): Promise<{ records: ResultRecord[]; total: number }> {
  if (!context.policy.apps.mail) return { records: [], total: 0 };
  const scope = await openMail(context);
  const count = Math.min(limit, policyOf(context.policy, 'mail').maxResults);
  const { hits, total } = findMessages(scope, { ...filter, mailboxes: scope.visible }, count);
  const ids = hits.map(({ id }) => id);
  return { records: getMessages(scope, ids).map((message) => shortened(messageRecord(scope, message))), total };
}

/** The newest messages with all these words in their subject or sender. */
export function searchMail(context: Context, search: string, limit = 5): ReturnType<typeof newest> {
  return newest(context, { search }, limit);
}

/** The newest messages from or to any of these addresses. */
export function recentMailWith(
  context: Context,
  addresses: string[],
  { limit = 5, since }: { limit?: number; since?: Instant } = {},
): ReturnType<typeof newest> {
  return newest(context, { people: addresses, from: since && since / 1000 }, limit);
}
