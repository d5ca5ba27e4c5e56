/** When an event starts and ends after an edit. */
import { invalidInput } from '../../core/errors.ts';
import { addDays, type Day, dayOf, daysBetween, isDay, type Moment, wallDay, wallOf } from '../../core/time/moment.ts';
import { checkZone, type DateContext, parseMoment } from '../../core/time/parse.ts';
import { fromWall, localZone } from '../../core/time/zone.ts';
import type { Availability, EventFields, Rule } from '../../model/types.ts';
import type { EditInput } from './inputs.ts';

export type Times = Pick<EventFields, 'start' | 'end' | 'timeZone'>;

/** An event that ends at midnight does not touch the day that begins then. */
function lastDay({ start, end }: Times, zone?: string): Day {
  return isDay(end) ? end : dayOf(end === start ? end : end - 1, zone);
}

/** The end of an event as long as `times` that begins at `start`. */
export function endFor(start: Moment, times: Times): Moment | undefined {
  if (isDay(start)) return addDays(start, daysBetween(dayOf(times.start), lastDay(times)));
  return isDay(times.start) || isDay(times.end) ? undefined : start + times.end - times.start;
}

export async function timesAfter(before: Times | undefined, input: EditInput, context: DateContext): Promise<Times> {
  const zone = checkZone('timezone', input.timezone);
  const given = async (argument: 'startDate' | 'endDate', after?: Moment): Promise<Moment | undefined> => {
    const text = input[argument];
    return text === undefined ? undefined : parseMoment(argument, text, context, { zone, forWrite: true, after });
  };
  let start = (await given('startDate')) ?? before?.start;
  if (start === undefined) throw invalidInput('startDate', 'is required');
  let end = (await given('endDate', start)) ?? endFor(start, before ?? { start: dayOf(start), end: dayOf(start) });
  if (end === undefined) throw invalidInput('endDate', 'is required for an event with a time.');
  if (input.isAllDay) [start, end] = [dayOf(start, zone), lastDay({ start, end }, zone)];
  if (isDay(start) !== isDay(end)) {
    throw invalidInput(
      'endDate',
      'startDate and endDate must both be bare dates (an all-day event) or both have times.',
    );
  }
  if (input.isAllDay === false && isDay(start))
    throw invalidInput('isAllDay', 'false needs startDate and endDate with times.');
  if (end < start) throw invalidInput('endDate', 'is before startDate.');
  if (isDay(start)) {
    if (zone) context.warn('timezone was not used: an all-day event has no zone.');
    return { start, end, timeZone: undefined };
  }
  // A floating event stays floating. Any other gets a named zone, so that a series keeps its clock time all year.
  return { start, end, timeZone: zone ?? (before && !isDay(before.start) ? before.timeZone : localZone()) };
}

export function repeatsByMonths(rules: Rule[] | undefined): boolean {
  return (
    rules?.some(({ frequency, weekdays }) => (frequency === 'monthly' || frequency === 'yearly') && !weekdays) === true
  );
}

/** Months differ in length, so a series that repeats by them moves by months and to a day of the month. */
export function dayFollowing(day: Day, from: Day, to: Day, rules: Rule[] | undefined): Day {
  if (!repeatsByMonths(rules) || from === to) return addDays(day, daysBetween(from, to));
  const months = (each: Day): number => 12 * Number(each.slice(0, 4)) + Number(each.slice(5, 7)) - 1;
  return wallDay(Date.UTC(1900, months(day) + months(to) - months(from) - 1900 * 12, Number(to.slice(8))));
}

/** The series' own times when the occurrence at `slot` moves to `moved`: the same shift, on the wall clock. */
export function shiftedSeries(series: Times & Pick<EventFields, 'rules'>, slot: Moment, moved: Times): Times {
  const [first, from, to] = [
    dayOf(series.start, series.timeZone),
    dayOf(slot, series.timeZone),
    dayOf(moved.start, moved.timeZone),
  ];
  const day = dayFollowing(first, from, to, series.rules);
  if (day !== addDays(first, daysBetween(from, to)) && day.slice(8) !== to.slice(8)) {
    throw invalidInput(
      'startDate',
      `the series begins in a month that has no day ${to.slice(8)}. Give span "future-events", or the new first date with no occurrenceDate.`,
    );
  }
  const clock = wallOf(moved.start, moved.timeZone) - wallOf(to);
  const start = isDay(moved.start) ? day : fromWall(wallOf(day) + clock, moved.timeZone);
  return { start, end: endFor(start, moved) ?? start, timeZone: moved.timeZone };
}

/** As in Calendar.app, an all-day event leaves the day free. */
export function usualAvailability({ start }: Times): Availability {
  return isDay(start) ? 'free' : 'busy';
}
