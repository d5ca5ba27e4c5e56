/**
 * Dates as people type them. A phrase is a day, a time of day and a zone, each of which may have several readings.
 * It is accepted only if all of it is understood and one reading is left. Where a convention chose, a warning says so.
 */
import { invalidInput, quote } from '../errors.ts';
import { addDays, type Day, dayOf, formatMoment, type Instant, startOf } from './moment.ts';
import type { DateContext, DateOptions } from './parse.ts';
import { takeClock } from './phrases/clocks.ts';
import { type DayReading, elapsedBy, readDay } from './phrases/days.ts';
import { wholeLocalDate } from './phrases/languages.ts';
import { UnreadablePhrase } from './phrases/unreadable.ts';
import { takeZone } from './phrases/zones.ts';
import { fromWall } from './zone.ts';

interface Reading {
  /** The possible readings, in ISO form. */
  choices: string[];
  doubts: (string | undefined)[];
}

function tidy(text: string): string {
  return text
    .toLowerCase()
    .replace(/\b([ap])\.m\b\.?/g, '$1m')
    .replaceAll('’', "'")
    .replaceAll(',', ' ')
    .replace(/\s+/g, ' ')
    .replace(/^ ?(?:due )?(?:by |on )?|[ .!]+$/g, '');
}

function isoOfWall(wall: number): string {
  return new Date(wall).toISOString().slice(0, 19).replace(/:00$/, '');
}

/** With no day named, an end is the first such time from its start, a write means the next, and the past the last. */
function unnamedDay(now: Instant, options: DateOptions, passedBy: (day: Day, at: Instant) => boolean): DayReading {
  const { zone, forWrite, isPast, after } = options;
  if (options.day) return { days: [options.day] };
  const earliest = after === undefined ? now : startOf(after, zone);
  const first = dayOf(earliest, zone);
  if (after === undefined && isPast && !passedBy(first, now))
    return { days: [addDays(first, -1)], doubt: 'names no day' };
  if (after === undefined && !forWrite) return { days: [first] };
  // Two days on, for a time in a zone where it is already tomorrow.
  const day = [first, addDays(first, 1)].find((each) => !passedBy(each, earliest)) ?? addDays(first, 2);
  return { days: [day], doubt: after !== undefined && day === first ? undefined : 'names no day' };
}

function read(phrase: string, now: Instant, options: DateOptions): Reading {
  const { zone, after, isPast, forWrite = false } = options;
  const elapsed = elapsedBy(tidy(phrase));
  if (elapsed !== undefined) return { choices: [formatMoment(now - (now % 1_000) + elapsed, zone)], doubts: [] };

  const { rest: unzoned, instantsAt } = takeZone(phrase);
  const { rest, clock } = takeClock(tidy(unzoned), forWrite);
  const today = dayOf(now, zone);
  const dayContext = { today, from: after === undefined ? undefined : dayOf(after, zone), forWrite, isPast };
  if (!clock) {
    if (instantsAt) throw new UnreadablePhrase();
    const { days, doubt } = readDay(rest, { ...dayContext, isOver: false });
    return { choices: days, doubts: [doubt] };
  }

  const wallsOn = (day: Day): number[] => clock.times.map((time) => Date.parse(day) + time);
  const passedBy = (day: Day, at: Instant): boolean =>
    wallsOn(day).every((wall) => Math.max(...(instantsAt?.(wall, zone) ?? [fromWall(wall, zone)])) < at);
  const { days, doubt } = rest
    ? readDay(rest, { ...dayContext, isOver: passedBy(today, now) })
    : unnamedDay(now, options, passedBy);
  if (clock.isVague && days.some((day) => passedBy(day, now))) throw UnreadablePhrase.vague();
  const choices = days
    .flatMap(wallsOn)
    .flatMap((wall) => instantsAt?.(wall, zone).map((at) => formatMoment(at, zone)) ?? isoOfWall(wall));
  return { choices, doubts: [doubt, clock.doubt] };
}

/** A phrase that is no date in English may be one in the language of the user's locale. */
async function readInAnyLanguage(phrase: string, now: Instant, options: DateOptions): Promise<Reading> {
  let failure: unknown;
  try {
    const reading = read(phrase, now, options);
    if (reading.choices.length > 0) return reading;
  } catch (error) {
    failure = error;
  }
  const local = await wholeLocalDate(phrase, dayOf(now, options.zone), !options.isPast);
  if (!local) throw failure ?? new UnreadablePhrase();
  const { choices, doubts } = read([local.day, local.part, local.time].filter(Boolean).join(' '), now, options);
  return { choices, doubts: local.isVague ? ['may name more than one day', ...doubts] : doubts };
}

/** The phrase in ISO form, which the caller then checks and resolves like any other date. */
export async function isoOfPhrase(
  argument: string,
  text: string,
  context: DateContext,
  options: DateOptions,
): Promise<string> {
  try {
    const { choices, doubts } = await readInAnyLanguage(text.normalize('NFKC').trim(), context.now, options);
    const [iso, ...others] = new Set(choices);
    if (iso === undefined) throw new UnreadablePhrase();
    if (others.length > 0) throw UnreadablePhrase.ambiguous([iso, ...others]);
    const doubt = doubts.filter(Boolean).join(' and ');
    if (doubt) context.warn(`${argument} ${quote(text)} ${doubt}; it was read as ${iso}.`);
    return iso;
  } catch (error) {
    throw error instanceof UnreadablePhrase ? invalidInput(argument, `${quote(text)} ${error.message}`) : error;
  }
}
