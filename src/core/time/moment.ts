import { DAY, fromWall, MINUTE, offsetAt, toWall } from './zone.ts';

/** A calendar date with no time or zone, as `2027-03-10`. */
export type Day = string;
/** Milliseconds since 1970 UTC. */
export type Instant = number;
/** A bare date stays a date all the way to the store and back. */
export type Moment = Day | Instant;

export function isDay(moment: Moment): moment is Day {
  return typeof moment === 'string';
}

export function wallDay(wall: number): Day {
  return new Date(wall).toISOString().slice(0, 10);
}

/** The wall time of a moment; for a date, its midnight. */
export function wallOf(moment: Moment, zone?: string): number {
  return isDay(moment) ? Date.parse(moment) : toWall(moment, zone);
}

export function dayOf(moment: Moment, zone?: string): Day {
  return isDay(moment) ? moment : wallDay(toWall(moment, zone));
}

export function addDays(day: Day, count: number): Day {
  return wallDay(Date.parse(day) + count * DAY);
}

/** The same date so many months on, or the last day of a month that is too short: 31 January, then 28 February. */
export function addMonths(day: Day, count: number): Day {
  const [year = 0, month = 0, date = 0] = day.split('-').map(Number);
  return wallDay(Math.min(Date.UTC(year, month - 1 + count, date), Date.UTC(year, month + count, 0)));
}

export function daysBetween(from: Day, to: Day): number {
  return (Date.parse(to) - Date.parse(from)) / DAY;
}

/** 1 is Sunday, as in EventKit. */
export function weekdayOf(day: Day): number {
  return new Date(day).getUTCDay() + 1;
}

/** A weekday's place in a week that begins on Monday: 0 for Monday, and 6 for Sunday. */
export function sinceMonday(weekday: number): number {
  return (weekday + 5) % 7;
}

export const WEEKDAY_NAMES = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

/** In lower case, as phrases are read. */
export const MONTH_NAMES =
  'january february march april may june july august september october november december'.split(' ');

export function weekdayName(day: Day): string {
  return WEEKDAY_NAMES[weekdayOf(day) - 1] ?? '';
}

/** The instant at which a moment begins. */
export function startOf(moment: Moment, zone?: string): Instant {
  return isDay(moment) ? fromWall(Date.parse(moment), zone) : moment;
}

/** The instant at which a moment is over: for a date, the next midnight. */
export function endOf(moment: Moment, zone?: string): Instant {
  return isDay(moment) ? fromWall(Date.parse(moment) + DAY, zone) : moment;
}

export interface TimeRange {
  from: Instant;
  /** Not included. */
  to: Instant;
}

/** Something of no length is in a range if it starts there. */
export function overlaps(item: { start: Moment; end: Moment }, range: TimeRange): boolean {
  const start = startOf(item.start);
  return start < range.to && (endOf(item.end) > range.from || start >= range.from);
}

/** `2027-03-10` or `2027-03-10T09:00:00-05:00`; both are valid input. */
export function formatMoment(moment: Moment, zone?: string): string {
  if (isDay(moment)) return moment;
  const offset = offsetAt(moment, zone);
  const minutes = Math.abs(offset) / MINUTE;
  const pad = (value: number): string => String(value).padStart(2, '0');
  const clock = new Date(moment + offset).toISOString().slice(0, 19);
  return `${clock}${offset < 0 ? '-' : '+'}${pad(Math.floor(minutes / 60))}:${pad(minutes % 60)}`;
}

export function formatOptional(moment: Moment | undefined): string | undefined {
  return moment === undefined ? undefined : formatMoment(moment);
}

/** So many days later, at the same time on the zone's clock. */
export function daysLater(moment: Moment, days: number, zone?: string): Moment {
  if (days === 0) return moment;
  return isDay(moment) ? addDays(moment, days) : fromWall(toWall(moment, zone) + days * DAY, zone);
}

/** The ranges in order, with those that overlap or touch joined. */
export function joined(ranges: TimeRange[]): TimeRange[] {
  const result: TimeRange[] = [];
  for (const { from, to } of ranges.toSorted((a, b) => a.from - b.from)) {
    const last = result.at(-1);
    if (last && from <= last.to) last.to = Math.max(last.to, to);
    else result.push({ from, to });
  }
  return result;
}
