import { type Instant, isDay, type Moment, wallDay } from '../../core/time/moment.ts';
import { DAY, fromWall, toWall } from '../../core/time/zone.ts';

/** How a date or time in a file is to be read: as a date, as floating, in UTC or in a zone. */
export interface Clock {
  kind: 'date' | 'floating' | 'utc' | 'zoned';
  /** The zone's name as the file spells it. */
  tzid?: string;
  /** The IANA name, if there is one. */
  name?: string;
  /** Nothing defines `tzid`, so it is read as the user's zone. */
  isUnknown?: boolean;
  /** `tzid` states an offset beside a place that is unknown, and that may have summer time. */
  isOffsetOnly?: boolean;
  toWall(at: Instant): number;
  toMoment(wall: number): Moment;
}

/** A time in both forms, since a wall time may fall in a clock-change gap, and an instant in a repeated hour. */
export interface Time {
  wall: number;
  moment: Moment;
  clock: Clock;
}

export const FLOATING: Clock = { kind: 'floating', toWall: (at) => toWall(at), toMoment: (wall) => fromWall(wall) };
export const DATE: Clock = { kind: 'date', toWall: FLOATING.toWall, toMoment: wallDay };
export const UTC: Clock = { kind: 'utc', name: 'UTC', toWall: (at) => at, toMoment: (wall) => wall };

export function namedClock(name: string, tzid = name): Clock {
  return { kind: 'zoned', tzid, name, toWall: (at) => toWall(at, name), toMoment: (wall) => fromWall(wall, name) };
}

export function sameClock(a: Clock, b: Clock): boolean {
  return a.kind === b.kind && a.tzid === b.tzid;
}

export function midnight(wall: number): number {
  return Math.floor(wall / DAY) * DAY;
}

export function timeAt(wall: number, clock: Clock): Time {
  return { wall: clock.kind === 'date' ? midnight(wall) : wall, moment: clock.toMoment(wall), clock };
}

/** A moment's time on `clock`. A date ignores the clock. */
export function timeOf(moment: Moment, clock: Clock): Time {
  if (isDay(moment)) return { wall: Date.parse(moment), moment, clock: DATE };
  const timed = clock.kind === 'date' ? FLOATING : clock;
  return { wall: timed.toWall(moment), moment, clock: timed };
}

/** The clock for a patched value: `current`, unless the patch names another zone or removes the zone. */
export function clockFor(moment: Moment, zone: string | null | undefined, current: Clock = FLOATING): Clock {
  if (isDay(moment)) return DATE;
  if (zone === undefined) return current.kind === 'date' ? FLOATING : current;
  if (zone === null) return FLOATING;
  if (zone === current.name) return current;
  return zone === 'UTC' ? UTC : namedClock(zone);
}

/** Which instance of a series that begins at `start` an EXDATE, RDATE or RECURRENCE-ID means. */
export function alignTo(start: Time, time: Time): Time {
  // Exchange names a day of an all-day series by a zoned midnight, so the written date counts.
  if (start.clock.kind === 'date' || time.clock.kind === 'floating') return timeAt(time.wall, start.clock);
  if (time.clock.kind === 'date') return timeAt(time.wall + start.wall - midnight(start.wall), start.clock);
  return sameClock(time.clock, start.clock) ? time : timeOf(time.moment, start.clock);
}
