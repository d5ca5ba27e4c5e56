/**
 * EventKit takes days of the month only in a monthly rule, months and days of the year only in a yearly one, and no
 * part at all in a daily one. Most other rules have a form within those limits that gives the same dates.
 */
import type { Day } from '../../core/time/moment.ts';
import type { Rule } from '../../model/types.ts';
import { withoutUndefined } from '../items/fields.ts';

const EVERY_WEEKDAY = [1, 2, 3, 4, 5, 6, 7].map((day) => ({ day }));
const EVERY_MONTH = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const MONTH_LENGTHS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const PER_DAY: Partial<Record<Rule['frequency'], number>> = { hourly: 24, minutely: 1_440, secondly: 86_400 };

interface Start {
  month: number;
  monthDay: number;
  weekday: number;
}

/** A date as days of the year, if that is fixed. After February the count is from the end, to avoid the leap day. */
function yearDaysOf(month: number, monthDay: number): number[] | undefined {
  const length = MONTH_LENGTHS[month - 1] ?? 0;
  if (Math.abs(monthDay) > length) return month === 2 && Math.abs(monthDay) === 29 ? undefined : [];
  const before = MONTH_LENGTHS.slice(0, month - 1).reduce((sum, each) => sum + each, 0);
  const yearDay = before + (monthDay > 0 ? monthDay : length + 1 + monthDay);
  return [month > 2 || (month === 2 && monthDay < 0) ? yearDay - 366 : yearDay];
}

/** The 8th to the 14th hold the second of each weekday. */
function weekOf(monthDays: number[]): number | undefined {
  const weeks = new Set(monthDays.map((day) => Math.sign(day) * Math.ceil(Math.abs(day) / 7)));
  return new Set(monthDays).size === 7 && weeks.size === 1 ? [...weeks][0] : undefined;
}

function fromYearly(rule: Rule, start: Start): Rule | undefined {
  const { monthDays, weekdays, months = EVERY_MONTH, interval, positions } = rule;
  if (!monthDays) return rule;
  if (rule.weeks || rule.yearDays) return undefined;
  const rest = { ...rule, monthDays: undefined, months };
  if (!weekdays && monthDays.join() === String(start.monthDay)) return rest;
  const isNumbered = weekdays?.some(({ week }) => week);
  const week = weekOf(monthDays);
  if (weekdays && week && !isNumbered) return { ...rest, weekdays: weekdays.map(({ day }) => ({ day, week })) };
  if (months.join() === String(start.month))
    return { ...rule, frequency: 'monthly', interval: 12 * interval, months: undefined };
  if (isNumbered) return undefined;
  if (!rule.months && interval === 1 && !positions) return { ...rule, frequency: 'monthly' };
  const days = months.flatMap((month) => monthDays.map((monthDay) => yearDaysOf(month, monthDay)));
  const yearDays = [...new Set(days.flatMap((each) => each ?? []))];
  return days.includes(undefined) || yearDays.length === 0 ? undefined : { ...rest, months: undefined, yearDays };
}

function fromMonthly(rule: Rule, start: Start): Rule | undefined {
  const { interval, positions } = rule;
  if (!rule.months) return rule;
  const months = rule.months.filter((month) => (month - start.month) % interval === 0);
  // A position counts within a month here, and would count within the year.
  if (12 % interval !== 0 || months.length === 0 || (positions && months.length > 1)) return undefined;
  return fromYearly({ ...rule, frequency: 'yearly', interval: 1, months }, start);
}

function fromDailyOrWeekly(rule: Rule, start: Start): Rule | undefined {
  const { frequency, months, monthDays, interval } = rule;
  const isWeekly = frequency === 'weekly';
  if (!months && !monthDays && (isWeekly || !(rule.weekdays || rule.positions))) return rule;
  if (interval > 1 || rule.positions || (isWeekly && monthDays)) return undefined;
  if (monthDays) return fromMonthly({ ...rule, frequency: 'monthly' }, start);
  const weekdays = rule.weekdays ?? (isWeekly ? [{ day: start.weekday }] : EVERY_WEEKDAY);
  return { ...rule, frequency: months ? 'yearly' : 'weekly', weekdays };
}

function rewritten(rule: Rule, start: Start): Rule | undefined {
  const { frequency, interval } = rule;
  if (frequency === 'yearly') return fromYearly(rule, start);
  if (rule.weeks || rule.yearDays) return undefined;
  if (frequency === 'monthly') return fromMonthly(rule, start);
  if (rule.weekdays?.some(({ week }) => week)) return undefined;
  const days = interval / (PER_DAY[frequency] ?? 1);
  if (!Number.isInteger(days)) return undefined;
  return fromDailyOrWeekly({ ...rule, frequency: frequency === 'weekly' ? frequency : 'daily', interval: days }, start);
}

/** A rule within EventKit's limits that gives the same dates for a series starting on `day`, if there is one. */
export function equivalentRule(rule: Rule, day: Day): Rule | undefined {
  const date = new Date(day);
  const start = { month: date.getUTCMonth() + 1, monthDay: date.getUTCDate(), weekday: date.getUTCDay() + 1 };
  const equal = rewritten(rule, start);
  // EventKit takes one end, and the importer deletes whatever the count gives beyond the date.
  return equal && withoutUndefined({ ...equal, until: equal.count ? undefined : equal.until });
}
