/** When an event starts and ends after an edit. */

import { invalidInput } from '../../core/errors.ts';
import { addDays, type Day, dayOf, daysBetween, daysLater, isDay, type Moment } from '../../core/time/moment.ts';
import { checkZone, type DateContext, parseMoment } from '../../core/time/parse.ts';
import { localZone } from '../../core/time/zone.ts';
import type { Availability, EventFields } from '../../model/types.ts';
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
  const givenStart = await given('startDate');
  let start = givenStart ?? before?.start;
  if (start === undefined) throw invalidInput('startDate', 'is required');
  let end = await given('endDate', start);
  const areBothDates = [givenStart, end].every((each) => each !== undefined && isDay(each));
  if (before && !input.isAllDay && !areBothDates) {
    // A bare date only says which day: the event keeps its time.
    const keepingTime = (moment: Moment, old: Moment): Moment =>
      isDay(moment) ? daysLater(old, daysBetween(dayOf(old, zone), moment), before.timeZone) : moment;
    start = keepingTime(start, before.start);
    end &&= keepingTime(end, before.end);
  }
  end ??= endFor(start, before ?? { start: dayOf(start), end: dayOf(start) });
  if (input.isAllDay) end ??= start;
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

/** The same event on another day of its own zone. */
export function onDay(times: Times, day: Day): Times {
  const start = daysLater(times.start, daysBetween(dayOf(times.start, times.timeZone), day), times.timeZone);
  return { start, end: endFor(start, times) ?? start, timeZone: times.timeZone };
}

/** As in Calendar.app, an all-day event leaves the day free. */
export function usualAvailability({ start }: Times): Availability {
  return isDay(start) ? 'free' : 'busy';
}
