/** `groupBy: "sender"`: how many of the matches each address sent. */
import { digest } from '../../../core/digest.ts';
import { type Page, pageOf } from '../../../core/results/page.ts';
import { policyOf } from '../../../core/settings/policy.ts';
import { formatMoment } from '../../../core/time/moment.ts';
import { formatAddress } from '../envelope-index/messages.ts';
import type { Hit } from '../envelope-index/query.ts';
import type { MailScope } from '../envelope-index/scope.ts';
import type { SearchInput } from '../inputs.ts';
import { MESSAGES_A_PAGE } from '../read/page.ts';

interface Sender {
  address: string | null;
  name: string | null;
  messages: number;
  unread: number;
  newest: number | null;
}

/** The most messages first. Each address has the name and the date of its newest message. */
export function pageOfSenders({ index, context }: MailScope, input: SearchInput, hits: Hit[]): Promise<Page> {
  // Beside max(), SQLite takes the other columns from the row that has the maximum.
  const senders = index.manyRows<Sender>(
    ['address', 'name', 'messages', 'unread', 'newest'],
    `SELECT a.address, a.comment AS name, count(*) AS messages, sum(m.read = 0) AS unread, max(m.date_received) AS newest
     FROM json_each(?) hit CROSS JOIN messages m ON m.ROWID = hit.value LEFT JOIN addresses a ON a.ROWID = m.sender
     GROUP BY lower(a.address)`,
    [JSON.stringify(hits.map(({ id }) => id))],
  );
  return pageOf({
    input,
    defaultLimit: MESSAGES_A_PAGE,
    maxLimit: policyOf(context.policy, 'mail').maxResults,
    rows: senders.map((sender) => ({ ...sender, key: digest(sender.address?.toLowerCase() ?? '').slice(0, 12) })),
    keyOf: ({ messages, newest, key }) => [-messages, -(newest ?? 0), key],
    present: (rows) =>
      rows.map(({ address, name, messages, unread, newest }) => ({
        from: formatAddress(address, name) || undefined,
        messages,
        unread: unread || undefined,
        date: newest ? formatMoment(newest * 1000) : undefined,
      })),
  });
}
