/**
 * A series keeps its time on the clock, also when a move begins or ends on a day when the clocks change. The examples
 * are in New York, where the clocks go from 02:00 to 03:00 on Sunday 14 March 2027.
 */
import { dayOf, daysBetween, daysLater, type Moment, wallOf } from '../../core/time/moment.ts';
import { skippedSeriesTime } from '../../core/time/parse.ts';
import { DAY } from '../../core/time/zone.ts';
import { momentOf, type Series, type Slot, slotOf, timeOfDay } from './series.ts';

/** The slot at 02:30 on 14 March is one. Its occurrence begins at 03:30. */
export function isSkippedByClocks(series: Series, slot: Slot): boolean {
  return slotOf(series, momentOf(series, slot)) !== slot;
}

/**
 * The slot nearest to `to` that has the time of day of `wanted`. Sundays at 02:30 that move by a week reach 14 March at
 * 03:30, but the series stays at 02:30. Saturdays at 09:00 that move by 24 hours reach it at 10:00, but stay at 09:00.
 */
export function atTimeOfDay(to: Slot, wanted: Slot): Slot {
  return wanted + DAY * Math.round((to - wanted) / DAY);
}

/** Whether `to` is whole days from `from`, and has another time of day only because the clocks skip that of `from`. */
export function isPushedByClocks(from: Moment, to: Moment, zone?: string): boolean {
  const isMovedByDays = to === daysLater(from, daysBetween(dayOf(from, zone), dayOf(to, zone)), zone);
  return isMovedByDays && timeOfDay(wallOf(to, zone)) !== timeOfDay(wallOf(from, zone));
}

/**
 * Refuses to begin something that repeats at `to`, if the clocks pushed it there from the time of day of `from`. A
 * reminder or a new event takes its time from its first date, so Sundays at 02:30 from 14 March would all be at 03:30.
 */
export function requireUsualTime(from: Moment, to: Moment, zone?: string): void {
  if (isPushedByClocks(from, to, zone)) throw skippedSeriesTime(dayOf(to, zone));
}
