/** What the planner's actions share: the window, the events in it, and the time that they take up. */

import { invalidInput, quote } from '../../core/errors.ts';
import { namesText } from '../../core/names.ts';
import { dayOf, endOf, overlaps, startOf, type TimeRange } from '../../core/time/moment.ts';
import { closeRange, type Dates, parseRange, type Window } from '../../core/time/range.ts';
import { MINUTE } from '../../core/time/zone.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { EventRow } from '../../model/types.ts';
import { findEvents, isBusy, travelTo, withLaterTravel } from '../calendar/index.ts';
import { type EventScope, openEvents } from '../collections/scope.ts';
import { gapsIn, type Hours, openHours } from './ranges.ts';

export const WEEK_DAYS = 7;
export const PAGE_SIZE = 100;
const USUAL_GAP_MINUTES = 30;

export interface Booking extends TimeRange {
  row: EventRow;
}

export interface Schedule {
  scope: EventScope;
  rows: EventRow[];
  busy: Booking[];
  /** The journeys to events, which may themselves lie after the range. Empty unless `withTravel` asked for them. */
  travel: Booking[];
}

/** A plan starts today unless told otherwise, even when only its end is given. `hasEnd` says that the caller chose it. */
export async function planningWindow(
  { startDate, endDate }: Dates,
  context: Context,
  days: number,
  zone?: string,
): Promise<Window & { hasEnd: boolean }> {
  const range = await parseRange({ startDate: startDate ?? dayOf(context.now, zone), endDate }, context, { zone });
  return { ...closeRange(range, context.now, days, zone), hasEnd: range?.to !== undefined };
}

/** The working hours, by default from 09:00 to 17:00. A single bound outside those hours runs to its end of the day. */
export function hoursOf(given: { dayStart?: string; dayEnd?: string }): Pick<Hours, 'start' | 'end'> {
  const dayStart = given.dayStart ?? (given.dayEnd && given.dayEnd <= '09:00' ? '00:00' : '09:00');
  const dayEnd = given.dayEnd ?? (dayStart >= '17:00' ? '24:00' : '17:00');
  if (dayEnd <= dayStart)
    throw invalidInput('dayEnd', `${dayEnd} is not after dayStart, ${dayStart}. The end of the day is 24:00.`);
  const minutes = (clock: string): number => Number(clock.slice(0, 2)) * 60 + Number(clock.slice(3));
  return { start: minutes(dayStart), end: minutes(dayEnd) };
}

interface ScheduleOptions {
  calendars?: string[];
  withText?: boolean;
  withTravel?: boolean;
  /** What follows for the answer when some events were not counted. */
  consequence?: string;
}

/** Warns of whatever was not counted, since time that looks free may then not be. */
export async function readSchedule(
  context: Context,
  range: TimeRange,
  { calendars, withText, withTravel, consequence = 'time that looks free may be taken' }: ScheduleOptions,
): Promise<Schedule> {
  const problems: string[] = [];
  const scope = await openEvents({ ...context, warn: (text) => void problems.push(text) });
  const chosen = calendars && new Set(calendars.map((name) => scope.named(name).id));
  const found = await findEvents(scope, {
    ...(withTravel ? await withLaterTravel(scope, range) : range),
    withText,
    collectionId: chosen?.size === 1 ? [...chosen][0] : undefined,
  });
  if (scope.hiddenCount > 0) context.warn(`Calendars outside the allowlist were not counted, so ${consequence}.`);
  if (problems.length > 0) context.warn(`Some events could not be read in full, so ${consequence}.`);
  problems.forEach(context.warn);
  const counted = found.filter(({ collectionId }) => !chosen || chosen.has(collectionId));
  const rows = counted.filter((row) => overlaps(row, range));
  const busy = rows
    .filter((row) => isBusy(row, scope.collection(row.collectionId)))
    .map((row) => ({ row, from: startOf(row.start), to: endOf(row.end) }))
    .filter(({ from, to }) => from < to);
  const travel = (withTravel ? counted : []).flatMap((row) => {
    const journey = travelTo(scope, row);
    return journey ? { row, ...journey } : [];
  });
  return { scope, rows, busy, travel };
}

/** The free gaps that are long enough, from the next full minute on. */
export function freeTime(
  window: TimeRange,
  busy: TimeRange[],
  hours: Hours,
  now: number,
  leastMinutes = USUAL_GAP_MINUTES,
): TimeRange[] {
  const ahead = { from: Math.max(window.from, Math.ceil(now / MINUTE) * MINUTE), to: window.to };
  return gapsIn(openHours(ahead, hours), busy).filter(({ from, to }) => to - from >= leastMinutes * MINUTE);
}

/** The gaps that `gapsAround` finds once travel time is taken out too. A warning names the journeys that made a difference. */
export function gapsAfterTravel(
  { busy, travel }: Schedule,
  { warn }: Context,
  gapsAround: (taken: TimeRange[]) => TimeRange[],
): TimeRange[] {
  const gaps = gapsAround(busy);
  if (travel.length === 0) return gaps;
  const lengthOf = (ranges: TimeRange[]): number => ranges.reduce((sum, { from, to }) => sum + to - from, 0);
  const left = gapsAround([...busy, ...travel]);
  if (lengthOf(left) === lengthOf(gaps)) return gaps;
  const inGaps = travel.filter(({ from, to }) => gaps.some((gap) => gap.from < to && from < gap.to));
  const names = (inGaps.length > 0 ? inGaps : travel).map(
    ({ row }) => `${row.travelMinutes} min to ${quote(row.title)}`,
  );
  warn(`Travel time is not counted as free: ${namesText([...new Set(names)])}.`);
  return left;
}
