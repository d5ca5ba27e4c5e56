/** Phrases that name a stretch of time, such as "last week". As the bounds of a read they stand for its start and end. */
import { invalidInput, quote } from '../errors.ts';
import { addDays, type Day, dayOf, isDay, wallDay, weekdayOf } from './moment.ts';
import { type DateContext, parseMoment } from './parse.ts';
import { weekStartOf } from './week.ts';

/** In ISO form, as `startDate` and `endDate`. */
type Stretch = [start: string, end: string];
type Bounds = { startDate?: unknown; endDate?: unknown; changedSince?: unknown };

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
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

function daysOf(argument: string, text: string, today: Day): Stretch | undefined {
  const [, which = '', unit] = /^(?:(this|next|last) )?(week|weekend|month|quarter|year)$/.exec(text) ?? [];
  if (unit) return periodOf(unit, STEPS[which] ?? 0, today);

  const [, direction, count, length] = /^(last|past|next) ([1-9]\d{0,2}) (day|week)s?$/.exec(text) ?? [];
  const days = Number(count) * (length === 'week' ? 7 : 1);
  if (direction) return direction === 'next' ? [today, addDays(today, days - 1)] : [addDays(today, 1 - days), today];

  if (/^(19|2[01])\d\d$/.test(text)) return monthsFrom(Number(text), 0, 12);
  const [, quarter, ofYear = today.slice(0, 4)] = /^q([1-4])(?: (\d{4}))?$/.exec(text) ?? [];
  if (quarter) return monthsFrom(Number(ofYear), 3 * (Number(quarter) - 1), 3);
  const [, isoYear, isoMonth] = /^(\d{4})-(0[1-9]|1[0-2])$/.exec(text) ?? [];
  if (isoYear) return monthsFrom(Number(isoYear), Number(isoMonth) - 1);
  const [, name = '?', year] = /^([a-z]{3,9})(?: (\d{4}))?$/.exec(text) ?? [];
  const month = MONTHS.findIndex((each) => each.startsWith(name));
  if (month < 0) return undefined;
  if (year) return monthsFrom(Number(year), month);
  const ahead = (month + 13 - Number(today.slice(5, 7))) % 12;
  const [before, after] = [periodOf('month', ahead - 12, today), periodOf('month', ahead, today)];
  if (ahead <= NEAR_MONTHS || ahead >= 12 - NEAR_MONTHS) return ahead <= NEAR_MONTHS ? after : before;
  const readings = [before, after].map(([first]) => first.slice(0, 7)).join(' or ');
  throw invalidInput(argument, `${quote(text)} is ambiguous: it could be ${readings}. Give the one you mean.`);
}

/** "Monday afternoon", "this morning" or "tonight". */
async function partOfDay(argument: string, text: string, context: DateContext): Promise<Stretch | undefined> {
  const [, named = '', part = ''] = /^(|to|.+ )(morning|afternoon|evening|night)$/.exec(text) ?? [];
  const [from, to] = PARTS_OF_DAY[part] ?? [];
  if (!from) return undefined;
  const phrase = named.replace(/^(this |to)?$/, 'today').replace(/^last $/, 'yesterday');
  // Where the rest is no day, as in "8 in the evening", the whole is read as a time.
  const day = await parseMoment(argument, phrase, context).catch(() => undefined);
  if (day === undefined || !isDay(day)) return undefined;
  return [`${day}T${from}`, to ? `${day}T${to}` : `${addDays(day, 1)}T00:00`];
}

async function stretchOf(argument: string, given: unknown, context: DateContext): Promise<Stretch | undefined> {
  if (typeof given !== 'string') return undefined;
  const text = given
    .trim()
    .toLowerCase()
    .replace(/^(?:in )?(?:the )?/, '');
  return daysOf(argument, text, dayOf(context.now)) ?? partOfDay(argument, text, context);
}

/** A stretch as `startDate` alone is the whole of it. As `endDate` alone it only ends the range. */
export async function boundsOfStretches(
  { startDate, endDate, changedSince }: Bounds,
  context: DateContext,
): Promise<Bounds> {
  const start = await stretchOf('startDate', startDate, context);
  const end = await stretchOf('endDate', endDate, context);
  const since = await stretchOf('changedSince', changedSince, context);
  return {
    ...(start && { startDate: start[0], endDate: endDate ?? start[1] }),
    ...(end && { endDate: end[1] }),
    ...(since && { changedSince: since[0] }),
  };
}
