/** What a calendar file says, in brief, for showing an invitation that came with a mail. */
import { type ResultRecord, withoutEmpty } from '../../core/results/envelope.ts';
import { formatMoment, formatOptional, isDay } from '../../core/time/moment.ts';
import { toEvent } from '../events/fields.ts';
import { firstInstance } from '../events/instances.ts';
import { readSeries } from '../events/series.ts';
import { reasonOf } from '../format/unreadable.ts';
import { scheduleWarning, titleOf } from '../items/fields.ts';
import type { IcalItem } from '../items/item.ts';
import { ruleText } from '../time/rule.ts';
import { readCalendarFile } from './file.ts';

const EVENTS_SHOWN = 10;

function summaryOf(item: IcalItem, method: string): ResultRecord {
  try {
    const series = readSeries(item);
    const event = toEvent(series, firstInstance(series), { id: '', collectionId: '' });
    return withoutEmpty({
      title: event.title,
      startDate: formatMoment(event.start),
      endDate: formatMoment(event.end),
      isAllDay: isDay(event.start) || undefined,
      occurrenceDate: series.master ? undefined : formatOptional(event.occurrence),
      location: event.location,
      organizer: event.organizer?.name ?? event.organizer?.url?.replace('mailto:', ''),
      repeats: series.rules.map(({ parts }) => ruleText(parts)).join(' '),
      status: method === 'CANCEL' ? 'canceled' : event.status,
      warning: scheduleWarning([series.anchor], series.rules),
    });
  } catch (error) {
    return withoutEmpty({ title: titleOf(item), warning: `This event cannot be read, because ${reasonOf(error)}.` });
  }
}

/** `total` counts the events that are not shown too. Throws `invalid_input` for text that is not iCalendar. */
export function summarizeCalendar(text: string): { method?: string; events: ResultRecord[]; total: number } {
  const { items, methodOf } = readCalendarFile(text);
  const events = items.filter(({ type }) => type === 'VEVENT');
  const method = (events[0] && methodOf(events[0]).toLowerCase()) || undefined;
  const shown = events.slice(0, EVENTS_SHOWN).map((item) => summaryOf(item, methodOf(item)));
  return { method, events: shown, total: events.length };
}
