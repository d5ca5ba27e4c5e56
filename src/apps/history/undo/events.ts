import type { HistoryAdapter } from '../../../core/journal/history-adapter.ts';
import type { Context } from '../../../core/tools/definition.ts';
import type { CalendarEvent } from '../../../model/types.ts';
import { eventRecord } from '../../calendar/index.ts';
import { collectionHistory } from './collections.ts';
import { itemHistory } from './items.ts';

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
