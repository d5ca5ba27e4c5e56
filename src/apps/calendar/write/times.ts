/** When an event starts and ends after an edit. */

import { invalidInput } from '../../../core/errors.ts';
import { addDays, type Day, dayOf, daysBetween, daysLater, isDay, type Moment } from '../../../core/time/moment.ts';
import { checkZone, type DateContext, parseMoment } from '../../../core/time/parse.ts';
import { parseShift, shifted } from '../../../core/time/shift.ts';
import { DAY, HOUR, localZone, MINUTE } from '../../../core/time/zone.ts';
import { lengthOf, type Times } from '../../../model/series/series.ts';
import type { Availability, EventFields } from '../../../model/types.ts';
import { onUsersClock } from '../../items/users-clock.ts';
import type { EditInput } from '../inputs.ts';

export type { Times };

export function changesTimes({ startDate, endDate, durationMinutes, shift, timezone, isAllDay }: EditInput): boolean {
  return [startDate, endDate, durationMinutes, shift, timezone, isAllDay].some((each) => each !== undefined);
}

/** An event that ends at midnight does not touch the day that begins then. */
function lastDay({ start, end }: Times, zone?: string): Day {
  return isDay(end) ? end : dayOf(end === start ? end : end - 1, zone);
}

/** The end of an event as long as `times` that begins at `start`. */
export function endFor(start: Moment, times: Times): Moment | undefined {
  if (isDay(start)) return addDays(start, daysBetween(dayOf(times.start), lastDay(times)));
  return isDay(times.start) || isDay(times.end) ? undefined : start + times.end - times.start;
}

type Before = Times & Pick<EventFields, 'rules'>;
type Asked = { start: Moment; end?: Moment };

function shiftedTimes(before: Before, text: string, { startDate, endDate }: EditInput): Asked {
  if (startDate ?? endDate)
    throw invalidInput('shift', `cannot go with ${startDate ? 'startDate' : 'endDate'}. Give only one.`);
  const move = (moment: Moment): Moment => shifted(moment, parseShift(text), onUsersClock(before).timeZone);
  // An event of several days still ends at its hour if the clocks change during it. A series has one length for all its
  // occurrences.
  const keepsEndClock = !before.rules && lengthOf(before) >= DAY;
  return { start: move(before.start), end: keepsEndClock ? move(before.end) : undefined };
}

/** A bare date says only which day, and a bare time only which hour: the event keeps the other. */
async function givenTimes(
  before: Times | undefined,
  { startDate, endDate, isAllDay, recurrence, recurrenceRules }: EditInput,
  context: DateContext,
  zone: string | undefined,
): Promise<Asked> {
  const options = { zone, forWrite: true };
  const day = before && dayOf(before.start, zone);
  const isForSeries = Boolean(recurrence ?? recurrenceRules) && !isAllDay;
  const start = startDate
    ? await parseMoment('startDate', startDate, context, { ...options, day, isForSeries })
    : before?.start;
  if (start === undefined) throw invalidInput('startDate', 'is required');
  const end = endDate ? await parseMoment('endDate', endDate, context, { ...options, after: start }) : undefined;
  if (!before || isAllDay || (startDate && isDay(start) && end !== undefined && isDay(end))) return { start, end };
  const { timeZone } = zone === before.timeZone ? before : onUsersClock(before);
  const keepingTime = (moment: Moment, old: Moment): Moment =>
    isDay(moment) ? daysLater(old, daysBetween(dayOf(old, zone), moment), timeZone) : moment;
  return { start: keepingTime(start, before.start), end: end && keepingTime(end, before.end) };
}

export async function timesAfter(before: Before | undefined, input: EditInput, context: DateContext): Promise<Times> {
  const zone = checkZone('timezone', input.timezone);
  let { start, end } =
    before && input.shift ? shiftedTimes(before, input.shift, input) : await givenTimes(before, input, context, zone);
  if (input.durationMinutes) {
    if (isDay(start) || input.isAllDay) throw invalidInput('durationMinutes', 'needs a startDate with a time.');
    const stated = start + input.durationMinutes * MINUTE;
    if (input.endDate && end !== stated)
      throw invalidInput('durationMinutes', 'does not agree with endDate. Give only one.');
    end = stated;
  }
  end ??= before && endFor(start, before);
  end ??= isDay(start) || input.isAllDay ? start : start + HOUR;
  if (input.isAllDay) [start, end] = [dayOf(start, zone), lastDay({ start, end }, zone)];
  if (isDay(start) !== isDay(end)) {
    throw invalidInput(
      'endDate',
      'startDate and endDate must both be bare dates (an all-day event) or both have times.',
    );
  }
  if (input.isAllDay === false && isDay(start)) throw invalidInput('isAllDay', 'false needs a startDate with a time.');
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
