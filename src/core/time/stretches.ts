/** Phrases that name several days, such as "last week". As the bounds of a read they stand for their first and last day. */
import { invalidInput, quote } from '../errors.ts';
import { addDays, type Day, wallDay, weekdayOf } from './moment.ts';
import { weekStartOf } from './week.ts';

type Stretch = [first: Day, last: Day];
type Bounds = { startDate?: unknown; endDate?: unknown };

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const STEPS: Record<string, number> = { last: -1, next: 1 };
/** Further from today, a month with no year could as well be the other one of its name. */
const NEAR_MONTHS = 3;

/** `month` counts from 0, and may run over into other years. */
function monthsFrom(year: number, month: number, count = 1): Stretch {
  return [wallDay(Date.UTC(year, month, 1)), wallDay(Date.UTC(year, month + count, 0))];
}

function periodOf(unit: string, step: number, today: Day): Stretch {
  const [year = 0, month = 0] = today.split('-').map(Number);
  if (unit === 'month') return monthsFrom(year, month - 1 + step);
  if (unit === 'year') return monthsFrom(year + step, 0, 12);
  if (unit === 'week') {
    const first = addDays(weekStartOf(today), 7 * step);
    return [first, addDays(first, 6)];
  }
  const saturday = addDays(today, (weekdayOf(today) === 1 ? -1 : 7 - weekdayOf(today)) + 7 * step);
  return [saturday, addDays(saturday, 1)];
}

function stretchOf(argument: string, given: unknown, today: Day): Stretch | undefined {
  if (typeof given !== 'string') return undefined;
  const text = given
    .trim()
    .toLowerCase()
    .replace(/^(?:in )?(?:the )?/, '');
  const [, which = '', unit] = /^(?:(this|next|last) )?(week|weekend|month|year)$/.exec(text) ?? [];
  if (unit) return periodOf(unit, STEPS[which] ?? 0, today);

  const [, direction, count, length] = /^(last|past|next) ([1-9]\d{0,2}) (day|week)s?$/.exec(text) ?? [];
  const days = Number(count) * (length === 'week' ? 7 : 1);
  if (direction) return direction === 'next' ? [today, addDays(today, days - 1)] : [addDays(today, 1 - days), today];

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
  throw invalidInput(argument, `${quote(given)} is ambiguous: it could be ${readings}. Give the one you mean.`);
}

/** A stretch as `startDate` alone is the whole of it. As `endDate` alone it only ends the range. */
export function boundsOfStretches({ startDate, endDate }: Bounds, today: Day): Bounds {
  const [start, end] = [stretchOf('startDate', startDate, today), stretchOf('endDate', endDate, today)];
  return { ...(start && { startDate: start[0], endDate: endDate ?? start[1] }), ...(end && { endDate: end[1] }) };
}
