/** Reading the dates that callers give. */
import { AppError, invalidInput, quote } from '../errors.ts';
import { type Day, formatMoment, type Instant, type Moment, wallDay } from './moment.ts';
import { isZone, resolveWall, signedOffset } from './zone.ts';

export interface DateContext {
  now: Instant;
  warn(text: string): void;
}

export interface DateOptions {
  /** For a time with no offset. The user's zone if absent. */
  zone?: string;
  /** In a write, a date with no year is the next such day. */
  forWrite?: boolean;
  /** For things that have happened, such as mail: "wednesday" and "11 March" are then the last such day. */
  isPast?: boolean;
  /** For an end, its start: "6pm", "friday" and "2 January" are then the first such from there. */
  after?: Moment;
  /** The day that an item is on already: a time that names no day stays on it. */
  day?: Day;
  /** Every occurrence of a series will take this time, so one that the clocks skip is refused, and not moved forward. */
  isForSeries?: boolean;
}

const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:[.,]\d{1,9})? ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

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

export function skippedSeriesTime(day: Day): AppError {
  return new AppError(
    'unsupported',
    `The clocks skip the series' time on ${day}, so from that date it would repeat at the wrong time. Start it on another day.`,
  );
}

/** The instant that a clock time stands for, with a warning when the clocks change around it. */
function resolveClock(
  argument: string,
  wall: number,
  context: DateContext,
  { zone, isForSeries }: DateOptions,
): Instant {
  const { at, oddity } = resolveWall(wall, zone);
  if (oddity === 'gap' && isForSeries) throw skippedSeriesTime(wallDay(wall));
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
    : await (await import('./phrases.ts')).isoOfPhrase(argument, text, context, options);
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
  return offset ? wall - shift : resolveClock(argument, wall, context, options);
}
