/** An event's times. Its own row and the cache of occurrences count all-day and floating times differently. */
import { isDay, type Moment, wallDay, wallOf } from '../../../core/time/moment.ts';
import { DAY, toWall } from '../../../core/time/zone.ts';
import { type Clock, DATE, FLOATING, midnight, namedClock, UTC } from '../../../ical/time/clock.ts';
import { fromCoreData, zoneNamed } from '../time.ts';

/** Columns of `CalendarItem`. */
export interface TimeColumns {
  starts: number;
  ends: number | null;
  zone: string | null;
  allDay: number | null;
}

export const TIME_COLUMNS = 'i.start_date AS starts, i.end_date AS ends, i.start_tz AS zone, i.all_day AS allDay';

function isFloating({ zone }: TimeColumns): boolean {
  return zone === '_float';
}

export function rowClock(item: TimeColumns): Clock {
  if (item.allDay) return DATE;
  const zone = zoneNamed(item.zone);
  return isFloating(item) ? FLOATING : zone ? namedClock(zone) : UTC;
}

/** A date of the event's own row, or of an exception to it. Floating ones are wall times written as if in UTC. */
export function itemMoment(item: TimeColumns, seconds: number): Moment {
  const at = fromCoreData(seconds);
  if (isFloating(item)) return rowClock(item).toMoment(at);
  return item.allDay ? wallDay(toWall(at, zoneNamed(item.zone) ?? 'UTC')) : at;
}

/** A start in the cache, where floating times are instants in `cacheZone`, unless they plainly are wall times. */
export function cachedMoment(item: TimeColumns, seconds: number, cacheZone: string | undefined): Moment {
  const at = fromCoreData(seconds);
  if (!item.allDay && !isFloating(item)) return at;
  const usual = item.allDay ? 0 : fromCoreData(item.starts) - midnight(fromCoreData(item.starts));
  const wall = toWall(at, cacheZone);
  return rowClock(item).toMoment(wall - midnight(wall) !== usual && at - midnight(at) === usual ? at : wall);
}

/** The end of the event, or of its occurrence that begins at `start`. */
export function endFrom(item: TimeColumns, start: Moment): Moment {
  const length = Math.max(0, fromCoreData(item.ends ?? item.starts) - fromCoreData(item.starts));
  // The last day ends at 23:59:59 or at the next midnight.
  if (isDay(start)) return wallDay(Date.parse(start) + Math.max(0, Math.round(length / DAY) - 1) * DAY);
  return isFloating(item) ? FLOATING.toMoment(wallOf(start) + length) : start + length;
}
