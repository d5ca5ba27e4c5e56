/** Phrases that name a stretch of time, such as "last week". As the bounds of a read they stand for its start and end. */
import { invalidInput, quote } from '../errors.ts';
import { NUMBER_WORDS } from '../plural.ts';
import {
  addDays,
  type Day,
  dayOf,
  formatMoment,
  type Instant,
  isDay,
  MONTH_NAMES,
  wallDay,
  weekdayOf,
} from './moment.ts';
import { type DateContext, type DateOptions, parseMoment } from './parse.ts';
import { weekStartOf } from './week.ts';
import { HOUR, MINUTE } from './zone.ts';

/** In ISO form, as `startDate` and `endDate`. */
type Stretch = [start: string, end: string];

const STEPS: Record<string, number> = { last: -1, next: 1 };
/** Further from today, a month with no year could as well be the other one of its name. */
const NEAR_MONTHS = 3;
/** A part of the day with no end runs to midnight. */
const PARTS_OF_DAY: Record<string, [from: string, to?: string]> = {
  morning: ['00:00', '12:00'],
  afternoon: ['12:00', '17:00'],
  evening: ['17:00'],
  night: ['17:00'],
};

/** `month` counts from 0, and may run over into other years. */
function monthsFrom(year: number, month: number, count = 1): Stretch {
  return [wallDay(Date.UTC(year, month, 1)), wallDay(Date.UTC(year, month + count, 0))];
}

function periodOf(unit: string, step: number, today: Day): Stretch {
  const [year = 0, month = 0] = today.split('-').map(Number);
  if (unit === 'month') return monthsFrom(year, month - 1 + step);
  if (unit === 'quarter') return monthsFrom(year, month - 1 - ((month - 1) % 3) + 3 * step, 3);
  if (unit === 'year') return monthsFrom(year + step, 0, 12);
  if (unit === 'week') {
    const first = addDays(weekStartOf(today), 7 * step);
    return [first, addDays(first, 6)];
  }
  const saturday = addDays(today, (weekdayOf(today) === 1 ? -1 : 7 - weekdayOf(today)) + 7 * step);
  return [saturday, addDays(saturday, 1)];
}

/** "Past 7 days" and "next 2 weeks" count today. "Past month" runs from the same date in the month before. */
function countedFrom(today: Day, isAhead: boolean, count: number, unit: string): Stretch {
  const sign = isAhead ? 1 : -1;
  const [year = 0, month = 0, date = 0] = today.split('-').map(Number);
  let other = addDays(today, sign * (count * (unit === 'week' ? 7 : 1) - 1));
  if (unit === 'month' || unit === 'year') {
    const [first, last] = monthsFrom(year, month - 1 + sign * count * (unit === 'year' ? 12 : 1));
    other = addDays(first, Math.min(date, Number(last.slice(8))) - 1);
  }
  return isAhead ? [today, other] : [other, today];
}

/** A month or quarter with no year: for an end the first from its start, and for the past the last that has begun. */
function inImpliedYear(inYear: (year: number) => Stretch, today: Day, options: DateOptions): Stretch | undefined {
  const from = options.after === undefined ? undefined : dayOf(options.after, options.zone);
  const year = Number((from ?? today).slice(0, 4));
  if (from) return inYear(inYear(year)[1] >= from ? year : year + 1);
  return options.isPast ? inYear(inYear(year)[0] <= today ? year : year - 1) : undefined;
}

function namedMonth(argument: string, text: string, today: Day, options: DateOptions): Stretch | undefined {
  const [, which, name = '?', year, ofYear] =
    /^(?:(this|last|next) )?([a-z]{3,9})\.?(?:,? (\d{4})| (?:of )?(this|last|next) year)?$/.exec(text) ?? [];
  const month = MONTH_NAMES.findIndex((each) => each.startsWith(name));
  if (month < 0) return undefined;
  if (year) return monthsFrom(Number(year), month);
  if (ofYear) return monthsFrom(Number(today.slice(0, 4)) + (STEPS[ofYear] ?? 0), month);
  const ahead = (month + 13 - Number(today.slice(5, 7))) % 12;
  const [before, after] = [periodOf('month', ahead - 12, today), periodOf('month', ahead, today)];
  if (which === 'last') return before;
  if (which === 'next') return periodOf('month', ahead || 12, today);
  const implied = inImpliedYear((each) => monthsFrom(each, month), today, options);
  if (implied) return implied;
  // In January, "this November" is the coming one.
  if (which === 'this')
    return before[0].slice(0, 4) === today.slice(0, 4) && ahead >= 12 - NEAR_MONTHS ? before : after;
  if (ahead <= NEAR_MONTHS || ahead >= 12 - NEAR_MONTHS) return ahead <= NEAR_MONTHS ? after : before;
  const readings = [before, after].map(([first]) => first.slice(0, 7)).join(' or ');
  throw invalidInput(argument, `${quote(text)} is ambiguous: it could be ${readings}. Give the one you mean.`);
}

function daysOf(argument: string, text: string, today: Day, options: DateOptions): Stretch | undefined {
  const [, which = '', unit] = /^(?:(this|next|last) )?(week|weekend|month|quarter|year)$/.exec(text) ?? [];
  if (unit) {
    const period = periodOf(unit, STEPS[which] ?? 0, today);
    // On a Monday, mail from "the weekend" is from the one just gone.
    return options.isPast && which !== 'next' && period[0] > today ? periodOf(unit, -1, today) : period;
  }
  const [, direction, count = 1, length] =
    /^(last|past|next) (?:([1-9]\d{0,2}) )?(day|week|month|year)s?$/.exec(text) ?? [];
  if (length && (direction === 'past' || /\d/.test(text)))
    return countedFrom(today, direction === 'next', Number(count), length);

  if (/^(19|2[01])\d\d$/.test(text)) return monthsFrom(Number(text), 0, 12);
  const [, quarter, ofYear] = /^q([1-4])(?: (\d{4}))?$/.exec(text) ?? [];
  if (quarter) {
    const inYear = (year: number): Stretch => monthsFrom(year, 3 * (Number(quarter) - 1), 3);
    return ofYear
      ? inYear(Number(ofYear))
      : (inImpliedYear(inYear, today, options) ?? inYear(Number(today.slice(0, 4))));
  }
  const [, isoYear, isoMonth] = /^(\d{4})-(0[1-9]|1[0-2])$/.exec(text) ?? [];
  return isoYear ? monthsFrom(Number(isoYear), Number(isoMonth) - 1) : namedMonth(argument, text, today, options);
}

/** "Past 24 hours" and "next hour" are real time from now, whatever the clocks do. */
function hoursOf(text: string, now: Instant, zone?: string): Stretch | undefined {
  const [, direction, count = 1, unit] = /^(last|past|next) (?:([1-9]\d{0,2}) )?(hour|minute)s?$/.exec(text) ?? [];
  if (!unit) return undefined;
  const length = Number(count) * (unit === 'hour' ? HOUR : MINUTE);
  const from = direction === 'next' ? now : now - length;
  // Times are shown in whole seconds, and the end must not fall short of what has just happened.
  return [formatMoment(from, zone), formatMoment(from + length + 999, zone)];
}

/** "Monday afternoon", "this morning" or "tonight". */
async function partOfDay(
  argument: string,
  text: string,
  context: DateContext,
  options: DateOptions,
): Promise<Stretch | undefined> {
  const [, named = '', part = ''] = /^(|to|.+ )(morning|afternoon|evening|night)$/.exec(text) ?? [];
  const [from, to] = PARTS_OF_DAY[part] ?? [];
  if (!from) return undefined;
  const phrase = named.replace(/^(this |to)?$/, 'today').replace(/^last $/, 'yesterday');
  // Where the rest is no day, as in "8 in the evening", the whole is read as a time.
  const day = await parseMoment(argument, phrase, context, options).catch(() => undefined);
  if (day === undefined || !isDay(day)) return undefined;
  return [`${day}T${from}`, to ? `${day}T${to}` : `${addDays(day, 1)}T00:00`];
}

/** Gives `undefined` for text that names no stretch. */
export async function stretchOf(
  argument: string,
  given: string,
  context: DateContext,
  options: DateOptions,
): Promise<Stretch | undefined> {
  const text = given
    .trim()
    .toLowerCase()
    .replace(/^(?:in |over |during )?(?:the )?/, '')
    .replace(/^coming (?=\w+ \w+s$)/, 'next ')
    .replace(/(?<=^(?:last|past|next) )[a-z]+(?= )/, (word) => String(NUMBER_WORDS.indexOf(word) + 1 || word));
  return (
    hoursOf(text, context.now, options.zone) ??
    daysOf(argument, text, dayOf(context.now, options.zone), options) ??
    partOfDay(argument, text, context, options)
  );
}
