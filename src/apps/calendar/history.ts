import type { HistoryAdapter } from '../../core/journal/history-adapter.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { CalendarEvent } from '../../model/types.ts';
import { collectionHistory } from '../shared/history/collections.ts';
import { itemHistory } from '../shared/history/items.ts';
import { eventRecord } from './record.ts';

export function eventHistory(context: Context): HistoryAdapter {
  return itemHistory<CalendarEvent>(context, {
    app: 'calendar',
    record: eventRecord,
    summaryFields: ['calendar', 'startDate'],
  });
}

export function calendarHistory(context: Context): HistoryAdapter {
  return collectionHistory(context, 'calendar');
}
