/** The one parser of a read's `startDate` and `endDate`. */
import { AppError, invalidInput } from '../errors.ts';
import { LIMITS } from '../tools/arguments.ts';
import {
  addDays,
  dayOf,
  daysLater,
  endOf,
  formatMoment,
  type Instant,
  isDay,
  type Moment,
  startOf,
  type TimeRange,
} from './moment.ts';
import { type DateContext, type DateOptions, parseMoment } from './parse.ts';
import { stretchOf } from './stretches.ts';
import { DAY, MINUTE } from './zone.ts';

export interface Dates {
  startDate?: string;
  endDate?: string;
}

/** A side that is absent is open. */
export interface DateRange extends Partial<TimeRange> {
  /** The range as valid input, for a result's `window`: whole days come back as dates, the last one included. */
  shown: Dates;
}

export interface Window extends TimeRange {
  shown: Required<Dates>;
}

export type RangeOptions = Pick<DateOptions, 'zone' | 'isPast'>;

const DEFAULT_WINDOW_DAYS = 14;
const SINCE = /^\s*since\s+/i;

export function rangeOf(from: Instant | undefined, to: Instant | undefined, zone?: string): DateRange {
  const isWholeDays = [from, to].every((at) => at === undefined || startOf(dayOf(at, zone), zone) === at);
  const show = (at: Instant | undefined, days: number): string | undefined => {
    if (at === undefined) return undefined;
    return isWholeDays && from !== to ? addDays(dayOf(at, zone), days) : formatMoment(at, zone);
  };
  return { from, to, shown: { startDate: show(from, 0), endDate: show(to, -1) } };
}

export function windowOf(from: Instant, to: Instant, zone?: string): Window {
  return rangeOf(from, to, zone) as Window;
}

/** Where a date begins and, if it names a stretch such as "last week", where that ends. */
export async function parseBound(
  argument: string,
  text: string,
  context: DateContext,
  options: DateOptions,
): Promise<{ first: Moment; last?: Moment }> {
  const isSince = argument !== 'endDate' && SINCE.test(text);
  const [phrase, own] = isSince ? [text.replace(SINCE, ''), { ...options, isPast: true }] : [text, options];
  const [first = phrase, last] = (await stretchOf(argument, phrase, context, own)) ?? [];
  const parse = (date: string): Promise<Moment> => parseMoment(argument, date, context, own);
  return {
    first: await parse(first),
    last: isSince ? dayOf(context.now, own.zone) : last && (await parse(last)),
  };
}

function checkLength(from: Instant, to: Instant): void {
  if (to - from <= (LIMITS.windowYears * 365.25 + 2) * DAY) return;
  throw new AppError(
    'limit_exceeded',
    `The window from startDate to endDate is over the limit of ${LIMITS.windowYears} years. Read it in parts.`,
  );
}

/**
 * Gives `undefined` if there is no date. A bare `endDate` includes that day, and a stretch as `startDate` alone is the
 * whole of it. Pass `isPast` for things that are dated when they happen, such as mail.
 */
export async function parseRange(
  { startDate, endDate }: Dates,
  context: DateContext,
  options: RangeOptions = {},
): Promise<DateRange | undefined> {
  if (!startDate && !endDate) return undefined;
  const { zone, isPast } = options;
  const start = startDate ? await parseBound('startDate', startDate, context, options) : undefined;
  const end = endDate ? await parseBound('endDate', endDate, context, { ...options, after: start?.first }) : undefined;
  const last = end ? (end.last ?? end.first) : start?.last;
  const from = start && startOf(start.first, zone);
  const to = last === undefined ? undefined : endOf(last, zone);
  if (isPast && from !== undefined && from > context.now)
    context.warn(`startDate was read as ${formatMoment(start?.first ?? from, zone)}, which is still to come.`);
  // On 2 January, "january" to "march" may have meant last year's.
  else if (isPast && end && startOf(end.first, zone) > context.now && !/\d{4}/.test(endDate ?? ''))
    context.warn(`endDate was read as ${formatMoment(last ?? end.first, zone)}, which is still to come.`);
  if (from === undefined || to === undefined) return rangeOf(from, to, zone);
  if (to < from || (to === from && last !== undefined && isDay(last)))
    throw invalidInput('endDate', 'is before startDate.');
  if (!isPast) checkLength(from, to);
  // The same time twice asks what is on at that time.
  return rangeOf(from, to === from ? to + MINUTE : to, zone);
}

/** Closes an open side at `days` from the other, but a missing start is today at the latest. */
export function closeRange(range: DateRange | undefined, now: Instant, days: number, zone?: string): Window {
  const today = startOf(dayOf(now, zone), zone);
  const later = (at: Instant, count: number): Instant => startOf(daysLater(at, count, zone));
  const from = range?.from ?? (range?.to === undefined ? today : Math.min(later(range.to, -days), today));
  const to = range?.to ?? later(from, days);
  checkLength(from, to);
  return windowOf(from, to, zone);
}

/** A range with both ends, for a read of events. */
export async function parseWindow(dates: Dates, context: DateContext): Promise<Window> {
  return closeRange(await parseRange(dates, context), context.now, DEFAULT_WINDOW_DAYS);
}

export function isInRange(at: Instant, { from = -Infinity, to = Infinity }: Partial<TimeRange> = {}): boolean {
  return at >= from && at < to;
}
