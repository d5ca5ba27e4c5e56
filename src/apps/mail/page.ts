import { byteBudget } from '../../core/results/budget.ts';
import type { ResultRecord } from '../../core/results/envelope.ts';
import { getMessages } from './messages.ts';
import type { Hit } from './query.ts';
import { rowRecords } from './row-record.ts';
import type { MailScope } from './scope.ts';

export const MESSAGES_A_PAGE = 50;

/** Records for a page of hits. With `full`, each has its text, and no file is read once the page is full. */
export async function presentMessages(
  scope: MailScope,
  hits: Hit[],
  full?: { thread?: number[] },
): Promise<(ResultRecord | undefined)[]> {
  const ids = hits.map(({ id }) => id);
  const messages = new Map(getMessages(scope, ids).map((message) => [message.id, message]));
  const fullRecord = full && (await import('./full-record.ts')).fullRecords(scope, full.thread);
  const recordOf = fullRecord ?? rowRecords(scope);
  const records: (ResultRecord | undefined)[] = [];
  const fits = byteBudget();
  for (const { id, passage } of hits) {
    const message = messages.get(id);
    const record = message && { ...(await recordOf(message)), passage: full ? undefined : passage };
    records.push(record);
    if (fullRecord && record && !fits(record)) break;
  }
  return records;
}
