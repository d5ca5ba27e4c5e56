import { byteBudget } from '../../../core/results/budget.ts';
import type { ResultRecord } from '../../../core/results/envelope.ts';
import type { Origin } from '../content/headers.ts';
import { getMessages } from '../envelope-index/messages.ts';
import type { Hit } from '../envelope-index/query.ts';
import type { MailScope } from '../envelope-index/scope.ts';
import { rowRecords } from './row-record.ts';

export const MESSAGES_A_PAGE = 50;

/** What a search has learned of a hit. */
export interface HitDetails {
  origin?: Origin;
  passage?: string;
  /** The names of the attachments whose text has words of the search. */
  matchingAttachments?: string[];
}

/** Records for a page of hits. With `full`, each has its text. No file is read once the page is full. */
export async function presentMessages(
  scope: MailScope,
  hits: Hit[],
  full?: { thread?: number[] },
  detailsOf?: (id: number) => Promise<HitDetails>,
): Promise<(ResultRecord | undefined)[]> {
  const ids = hits.map(({ id }) => id);
  const messages = new Map(getMessages(scope, ids).map((message) => [message.id, message]));
  const fullRecord = full && (await import('./full-record.ts')).fullRecords(scope, full.thread);
  const rowRecord = rowRecords(scope);
  const records: (ResultRecord | undefined)[] = [];
  const fits = byteBudget();
  for (const id of ids) {
    const message = messages.get(id);
    const { origin, passage, matchingAttachments } = (message && (await detailsOf?.(id))) ?? {};
    const record = message && {
      ...(fullRecord ? await fullRecord(message) : rowRecord(message, origin)),
      // A full record has the body, but not the text of its attachments.
      passage: full && !matchingAttachments ? undefined : passage,
      matchingAttachments,
    };
    records.push(record);
    if (record && !fits(record)) break;
  }
  return records;
}
