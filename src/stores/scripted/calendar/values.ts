/** An event in the terms of Calendar.app's scripting, and what those cannot say. */
import { quote } from '../../../core/errors.ts';
import { endOf, isDay, startOf } from '../../../core/time/moment.ts';
import { localZone } from '../../../core/time/zone.ts';
import { isSameSavedText } from '../../../model/saved-text.ts';
import type { CalendarEvent, EventFields } from '../../../model/types.ts';
import type { Feature } from '../../store.ts';
import { cannotScript } from '../writer.ts';
import type { Texts, Times } from './calendar.jxa.js';
import type { EventExtras } from './read.ts';
import { recurrenceText, ruleKey } from './rules.ts';

const ELSEWHERE = 'Use the Calendar app, the icloud store, or the eventkit store from a terminal client.';

export const CALENDAR_LACKS: Partial<Record<Feature, string>> = {
  alarms: `The store has no sure way to read an event's alarms back, so it sets none. ${ELSEWHERE}`,
  places: 'Scripting has no coordinates. Give the address as location.',
  zones: `Scripting has no time zones. Give times with their offset, as in 2027-03-10T09:00+09:00, and leave timezone out.`,
  availability: `Availability cannot be read or scripted. ${ELSEWHERE}`,
  occurrenceWrites: `A script can change a series only as a whole (span "all-events"). ${ELSEWHERE}`,
  seriesRemoval: `A script cannot delete a series or take its rule away. ${ELSEWHERE}`,
  weekStart:
    'The store cannot read back the day on which the weeks of a rule begin. Move each weekday as a series of its own.',
  skippedStart: 'Calendar would repeat it at the later time. Start on another day.',
  collectionWrites: `Scripting is unreliable for calendars themselves. ${ELSEWHERE}`,
};

export const SERIES_STAYS =
  'This cannot be undone here: a script cannot delete a series or take its rule away. Only the Calendar app can.';

/** Calendar keeps whole seconds. */
function timesOf({ start, end }: EventFields): Times {
  const second = (at: number): number => Math.floor(at / 1000) * 1000;
  return { start: second(startOf(start)), end: second(endOf(end)) - (isDay(end) ? 1000 : 0), allDay: isDay(start) };
}

/** The values to assign so that `current`, or else a new event, becomes `wanted`. Empty if nothing differs. */
export function eventValues(wanted: EventFields, current?: EventFields): { times?: Times; texts: Texts } {
  const texts: Texts = {};
  const href = (url?: string): string | undefined => (url && URL.canParse(url) ? new URL(url).href : url);
  if (!current || !isSameSavedText(current.title, wanted.title)) texts.summary = wanted.title;
  if (!isSameSavedText(current?.notes, wanted.notes)) texts.description = wanted.notes ?? '';
  if (!isSameSavedText(current?.location, wanted.location)) texts.location = wanted.location ?? '';
  if (href(current?.url) !== href(wanted.url)) texts.url = wanted.url ?? '';
  if (wanted.rules?.length && (!current || ruleKey(current) !== ruleKey(wanted)))
    texts.recurrence = recurrenceText(wanted);
  const times = timesOf(wanted);
  return current && JSON.stringify(timesOf(current)) === JSON.stringify(times) ? { texts } : { times, texts };
}

export function requireWritableRule({ rules = [] }: EventFields): void {
  if (rules.length > 1 || rules[0]?.weeks || rules[0]?.yearDays)
    throw cannotScript('a script writes one rule, without weeksOfYear or daysOfYear', 'Calendar');
}

/** Throws if scripting cannot make the change, or could only by losing something. */
export function checkUpdate(current: CalendarEvent, extras: EventExtras, wanted: EventFields): string[] {
  const { times, texts } = eventValues(wanted, current);
  const isSeries = current.occurrence !== undefined;
  if (texts.recurrence) requireWritableRule(wanted);
  if (isSeries && (times || texts.recurrence)) {
    if (current.rules?.length !== 1)
      throw cannotScript("this series' rule cannot be read, so the series cannot be rescheduled", 'Calendar');
    if (extras.exceptions)
      throw cannotScript(
        'rescheduling this series could lose its edited occurrences, or bring back deleted ones',
        'Calendar',
      );
  }
  const notices = !isSeries && texts.recurrence ? [SERIES_STAYS] : [];
  if (current.collectionId !== wanted.collectionId) {
    if (isSeries)
      throw cannotScript('a script moves an event by copying and deleting it, and cannot delete a series', 'Calendar');
    if (extras.beyondScripts.length > 0)
      throw cannotScript(
        `a script moves an event by copying it, which would lose ${extras.beyondScripts.join(', ')}`,
        'Calendar',
      );
    return [...notices, 'A script can only move an event by making a copy, so it gets a new id and creation date.'];
  }
  const lost = [
    ...(current.place && texts.location !== undefined ? ['coordinates'] : []),
    ...(times?.allDay && !isDay(current.start) && current.timeZone !== localZone() ? ['time zone'] : []),
  ];
  return [...notices, ...lost.map((name) => `Undo cannot give ${quote(current.title)} its ${name} back.`)];
}
