/** Reading the dates that callers give. */
import { AppError, invalidInput, quote } from '../errors.ts';
import { LIMITS } from '../tools/arguments.ts';
import {
  addDays,
  type Day,
  dayOf,
  endOf,
  formatMoment,
  type Instant,
  isDay,
  type Moment,
  startOf,
  type TimeRange,
  wallOf,
} from './moment.ts';
import { DAY, fromWall, isZone, MINUTE, resolveWall, signedOffset } from './zone.ts';

export interface DateContext {
  now: Instant;
  warn(text: string): void;
}

export interface DateOptions {
  /** For a time with no offset. The user's zone if absent. */
  zone?: string;
  /** In a write, a date with no year is the next such day. */
  forWrite?: boolean;
  /** For an end, its start: "6pm", "friday" and "2 January" are then the first such from there. */
  after?: Moment;
  /** The day that an item is on already: a time that names no day stays on it. */
  day?: Day;
}

const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:[.,]\d{1,9})? ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;
const DEFAULT_WINDOW_DAYS = 14;

export function checkZone(argument: string, zone: string | undefined): string | undefined {
  if (zone === undefined) return undefined;
  // Intl takes BST for Bangladesh, and EST for a zone with no summer time.
  const isAbbreviation = /^[a-z]{2,4}$/i.test(zone) && !/^(UTC|GMT)$/i.test(zone);
  if (isAbbreviation || /^[+-]/.test(zone) || !isZone(zone)) {
    throw invalidInput(argument, `${quote(zone)} is not a time zone name. Give an IANA name such as "Europe/Paris".`);
  }
  // Stores match zone names by case. Intl also swaps some for older aliases, so only its spelling is taken.
  const spelled = new Intl.DateTimeFormat('en-US', { timeZone: zone }).resolvedOptions().timeZone;
  return spelled.toLowerCase() === zone.toLowerCase() ? spelled : zone;
}

function offsetMilliseconds(offset: string): number | undefined {
  const [, sign, hours, minutes] = /^([+-])(\d\d):?(\d\d)?$/.exec(offset) ?? [];
  if (Number(hours) > 18 || Number(minutes) > 59) return undefined;
  return signedOffset(sign, hours, minutes);
}

/** The instant that a clock time stands for, with a warning when the clocks change around it. */
function resolveClock(argument: string, wall: number, context: DateContext, zone?: string): Instant {
  const { at, oddity } = resolveWall(wall, zone);
  const reading = formatMoment(at, zone);
  if (oddity === 'gap')
    context.warn(`${argument} falls in the hour that the clocks skip, so it was moved forward to ${reading}.`);
  if (oddity === 'repeated')
    context.warn(`${argument} happens twice as the clocks go back; the first, ${reading}, was taken.`);
  return at;
}

export async function parseMoment(
  argument: string,
  text: string,
  context: DateContext,
  options: DateOptions = {},
): Promise<Moment> {
  const iso = ISO.test(text.trim())
    ? text.trim()
    : (await import('./phrases.ts')).isoOfPhrase(argument, text, context, options);
  const [, day = '', clock, seconds = ':00', offset] = ISO.exec(iso) ?? [];
  const written = `${day}T${clock ?? '00:00'}${seconds}`;
  const wall = Date.parse(`${written}Z`);
  const shift = offsetMilliseconds(offset ?? 'Z');
  // Date.parse rolls 30 February into March, so the result is checked against what was written.
  if (Number.isNaN(wall) || !new Date(wall).toISOString().startsWith(written) || shift === undefined) {
    throw invalidInput(argument, `${quote(text)} is not a real date or time.`);
  }
  if (day < '1900' || day >= '2201') throw invalidInput(argument, `${quote(text)} is outside the years 1900 to 2200.`);
  if (!clock) return day;
  return offset ? wall - shift : resolveClock(argument, wall, context, options.zone);
}

export interface Window extends TimeRange {
  /** The window as valid input: whole days come back as dates, the last one included. */
  shown: { startDate: string; endDate: string };
}

export function windowOf(from: Instant, to: Instant, zone?: string): Window {
  const isMidnight = (at: Instant): boolean => startOf(dayOf(at, zone), zone) === at;
  const shown =
    from < to && isMidnight(from) && isMidnight(to)
      ? { startDate: dayOf(from, zone), endDate: addDays(dayOf(to, zone), -1) }
      : { startDate: formatMoment(from, zone), endDate: formatMoment(to, zone) };
  return { from, to, shown };
}

/** A bare `endDate` includes that day. A missing bound lies `days` from the other, but a missing start is today at the latest. */
export async function parseWindow(
  { startDate, endDate }: { startDate?: string; endDate?: string },
  context: DateContext,
  { days = DEFAULT_WINDOW_DAYS, zone }: { days?: number; zone?: string } = {},
): Promise<Window> {
  const start = startDate === undefined ? undefined : await parseMoment('startDate', startDate, context, { zone });
  const end =
    endDate === undefined ? undefined : await parseMoment('endDate', endDate, context, { zone, after: start });
  const shifted = (at: Instant, count: number): Instant => fromWall(wallOf(at, zone) + count * DAY, zone);
  const from =
    start === undefined && end !== undefined
      ? Math.min(shifted(endOf(end, zone), -days), startOf(dayOf(context.now, zone), zone))
      : startOf(start ?? dayOf(context.now, zone), zone);
  const to = end === undefined ? shifted(from, days) : endOf(end, zone);
  if (to < from || (to === from && end !== undefined && isDay(end)))
    throw invalidInput('endDate', 'is before startDate.');
  if (to - from > (LIMITS.windowYears * 365.25 + 2) * DAY) {
    throw new AppError(
      'limit_exceeded',
      `The window from startDate to endDate is over the limit of ${LIMITS.windowYears} years. Read it in parts.`,
    );
  }
  // The same time twice asks what is on at that time.
  return windowOf(from, to === from ? to + MINUTE : to, zone);
}
