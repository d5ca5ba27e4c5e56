import type { HistoryAdapter } from '../../core/journal/history-adapter.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { Reminder } from '../../model/types.ts';
import { collectionHistory } from '../shared/history/collections.ts';
import { itemHistory } from '../shared/history/items.ts';
import { reminderRecord } from './record.ts';

export function reminderHistory(context: Context): HistoryAdapter {
  return itemHistory<Reminder>(context, {
    app: 'reminders',
    record: reminderRecord,
    summaryFields: ['list', 'dueDate', 'startDate'],
  });
}

export function listHistory(context: Context): HistoryAdapter {
  return collectionHistory(context, 'reminders');
}
