import { byteBudget } from '../../core/results/budget.ts';
import type { ResultRecord } from '../../core/results/envelope.ts';
import { getMessages, messageRecord } from './messages.ts';
import type { Hit } from './query.ts';
import type { MailScope } from './scope.ts';

export const PAGE_SIZE = 50;

/** Records for a page of hits. With `full`, each has its text, and no file is read once the page is full. */
export async function presentMessages(
  scope: MailScope,
  hits: Hit[],
  full?: { withQuotes: boolean },
): Promise<(ResultRecord | undefined)[]> {
  const ids = hits.map(({ id }) => id);
  const messages = new Map(getMessages(scope, ids).map((message) => [message.id, message]));
  const fullRecord = full && (await import('./full-record.ts')).fullRecords(scope, full);
  const records: (ResultRecord | undefined)[] = [];
  const fits = byteBudget();
  for (const id of ids) {
    const message = messages.get(id);
    const record = message && (fullRecord ? await fullRecord(message) : messageRecord(scope, message));
    records.push(record);
    if (fullRecord && record && !fits(record)) break;
  }
  return records;
}
