/** Which occurrences a call means. That is never guessed, since every occurrence of a series has the same id. */

import { AppError, hasCode, invalidInput, notFound, quote } from '../../core/errors.ts';
import {
  addDays,
  dayOf,
  daysBetween,
  endOf,
  formatMoment,
  isDay,
  type Moment,
  startOf,
  wallOf,
} from '../../core/time/moment.ts';
import { checkZone, parseMoment } from '../../core/time/parse.ts';
import { DAY, fromWall } from '../../core/time/zone.ts';
import { ruleDays } from '../../ical/time/rule-days.ts';
import type { CalendarEvent } from '../../model/types.ts';
import type { EventTarget } from '../../stores/store.ts';
import type { EventScope } from '../shared/scope.ts';
import type { DeleteInput, UpdateInput } from './inputs.ts';

/** The arguments that say which event is meant, and change nothing. */
export const ADDRESSING = ['id', 'occurrenceDate', 'span'];

export interface Selection {
  reach: 'single' | 'occurrence' | 'future' | 'series';
  target: EventTarget;
  /** The event as a whole, and the occurrence that was named, if one was. */
  series: CalendarEvent;
  named?: CalendarEvent;
}

export async function getEvent(scope: EventScope, id: string): Promise<CalendarEvent> {
  const [event] = scope.onlyVisible(await scope.store.get([{ id }]));
  if (!event) throw notFound('Event', id);
  return event;
}

/** The original starts that a bare date could mean in a timed series: the usual time that day, and those of any shown on it. */
async function slotsOn(scope: EventScope, series: CalendarEvent, day: string, zone?: string): Promise<Moment[]> {
  const { id, collectionId, timeZone } = series;
  const clock = ((wallOf(series.occurrence ?? series.start, timeZone) % DAY) + DAY) % DAY;
  const usual = [-DAY, 0, DAY].map((shift) => fromWall(wallOf(day) + shift + clock, timeZone));
  const { rows } = await scope.store.find({ from: startOf(day, zone), to: endOf(day, zone), collectionId });
  const listed = rows.flatMap((row) => (row.id === id && dayOf(row.start, zone) === day ? (row.occurrence ?? []) : []));
  return [...new Set([...usual.filter((slot) => dayOf(slot, zone) === day), ...listed])];
}

export async function getOccurrence(
  scope: EventScope,
  series: CalendarEvent,
  text: string,
  zone?: string,
): Promise<CalendarEvent> {
  const moment = await parseMoment('occurrenceDate', text, scope.context, { zone });
  const { id, start } = series;
  if (series.occurrence === undefined) {
    if (moment === start || ((isDay(moment) || isDay(start)) && dayOf(moment, zone) === dayOf(start, zone)))
      return series;
    throw invalidInput(
      'occurrenceDate',
      `this event does not repeat, and it starts at ${formatMoment(start)}. Leave occurrenceDate out.`,
    );
  }
  let slots = [moment];
  if (isDay(series.occurrence) && startOf(dayOf(moment)) === moment) slots = [dayOf(moment)];
  if (!isDay(series.occurrence) && isDay(moment)) slots = await slotsOn(scope, series, moment, zone);
  const [event, ...others] = scope.onlyVisible(await scope.store.get(slots.map((occurrence) => ({ id, occurrence }))));
  if (!event) {
    throw new AppError(
      'not_found',
      `${quote(text)} is not an occurrence of this series. Read the events around that day, and give an occurrenceDate exactly as listed.`,
    );
  }
  if (others.length > 0) {
    const each = [event, ...others]
      .slice(0, 5)
      .map(
        (one) => `${quote(formatMoment(one.occurrence ?? one.start))} for the one shown at ${formatMoment(one.start)}`,
      );
    throw new AppError(
      'ambiguous',
      `More than one occurrence could be meant by ${quote(text)}. Give occurrenceDate ${each.join(', or ')}.`,
    );
  }
  return event;
}

/**
 * The occurrence that new times refer to, when a call changes a whole series and gives no `occurrenceDate`: the one on
 * their day, or `undefined` for the first.
 */
export async function getOccurrenceMeant(
  scope: EventScope,
  series: CalendarEvent,
  { startDate, endDate, timezone }: UpdateInput,
): Promise<CalendarEvent | undefined> {
  const text = startDate ?? endDate;
  if (!text) return undefined;
  const options = { zone: checkZone('timezone', timezone), forWrite: true, day: dayOf(series.start) };
  // The dates are read again for the edit itself, which gives their warnings.
  const moment = await parseMoment(startDate ? 'startDate' : 'endDate', text, { ...scope.context, warn() {} }, options);
  const day = addDays(dayOf(moment), startDate ? 0 : daysBetween(dayOf(series.end), dayOf(series.start)));
  const [, second] = ruleDays({ ...series, timeZone: undefined }, dayOf(series.start), day);
  if (!second) return undefined;
  return getOccurrence(scope, series, day).catch((error) => {
    if (!hasCode(error, 'not_found')) throw error;
    throw new AppError(
      'ambiguous',
      `The series has no occurrence on ${day}, and beginning it there would drop its earlier ones. Add the occurrenceDate of the occurrence that moves to that time; span "future-events" leaves the earlier ones as they are.`,
    );
  });
}

export async function selectEvent(scope: EventScope, input: DeleteInput): Promise<Selection> {
  const series = await getEvent(scope, input.id);
  const { id } = series;
  const { span, occurrenceDate } = input;
  scope.writable(series.collectionId);
  const named = occurrenceDate
    ? await getOccurrence(scope, series, occurrenceDate, checkZone('timezone', input.timezone))
    : undefined;
  if (series.occurrence === undefined) return { reach: 'single', target: { id }, series };
  if (span === 'all-events') return { reach: 'series', target: { id }, series, named };
  if (!named) {
    throw new AppError(
      'ambiguous',
      'This event repeats, so say which occurrences: occurrenceDate alone for one; occurrenceDate with span "future-events" for it and all later ones; or span "all-events" for the whole series, past included.',
    );
  }
  const { occurrence } = named;
  if (span !== 'future-events') return { reach: 'occurrence', target: { id, occurrence }, series, named };
  if (startOf(occurrence ?? 0) <= startOf(series.occurrence)) return { reach: 'series', target: { id }, series, named };
  return { reach: 'future', target: { id, occurrence, future: true }, series, named };
}

export function eventLabel(scope: EventScope, { reach, series, named = series }: Selection): string {
  const when = formatMoment(named.start);
  if (reach === 'series') return `every occurrence of the ${scope.label(series)}`;
  if (reach === 'future') return `the ${scope.label(series)}, from ${when} on`;
  return `${reach === 'occurrence' ? 'one occurrence of the ' : ''}${scope.label(named)} at ${when}`;
}
