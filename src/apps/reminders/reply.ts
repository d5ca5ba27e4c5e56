import type { ResultRecord } from '../../core/results/envelope.ts';
import type { ReplyView } from '../../core/tools/definition.ts';
import { itemReply } from '../items/replies.ts';
import { findChecklist } from './markup/checklist.ts';
import { removeBlock } from './markup/lines.ts';

/**
 * The reply gives the checklist as `subtasks`, so it is left out of `notes`, unless it holds lines that are not
 * subtasks.
 */
export function reminderReply(record: ResultRecord, view: ReplyView): ResultRecord {
  const shown = itemReply(record, view);
  const notes = typeof shown.notes === 'string' && !view.detail ? shown.notes : '';
  const checklist = findChecklist(notes);
  if (!checklist || checklist.items.length < checklist.inner.length) return shown;
  return { ...shown, notes: removeBlock(notes, checklist) || undefined };
}
