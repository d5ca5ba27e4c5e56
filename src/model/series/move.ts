/**
 * How rules follow when all their days move. If Monday 4 January goes to Tuesday the 5th, "Monday and Wednesday"
 * becomes "Tuesday and Thursday", "the 1st Monday" becomes "the 1st Tuesday", and "the 4th" becomes "the 5th".
 */
import { AppError } from '../../core/errors.ts';
import { addDays, addMonths, type Day, daysBetween, sinceMonday, wallDay, weekdayOf } from '../../core/time/moment.ts';
import type { Rule } from '../types.ts';

/** The occurrence that the rules put on `from` goes to `to`, and the rest of the series with it. */
export interface DayMove {
  from: Day;
  to: Day;
}

interface MovedRule {
  rule: Rule;
  dayAfter(day: Day): Day;
}

export interface MovedRules {
  rules: Rule[];
  /** Where an occurrence of the old rules now is. */
  dayAfter(day: Day): Day;
}

/**
 * The last day of February. EventKit takes no day of the month in a yearly rule, so this says "the last of any
 * weekday".
 */
export const LAST_OF_FEBRUARY = {
  months: [2],
  weekdays: [1, 2, 3, 4, 5, 6, 7].map((day) => ({ day })),
  positions: [-1],
};
const NO_DAYS = { weekdays: undefined, monthDays: undefined, positions: undefined };

const dateOf = (day: Day): number => Number(day.slice(8));
/** Months are counted from January 1900. */
const monthOf = (day: Day): number => 12 * (Number(day.slice(0, 4)) - 1900) + Number(day.slice(5, 7)) - 1;
const dayIn = (month: number, date: number): Day => wallDay(Date.UTC(1900, month, date));
const lengthOfMonth = (month: number): number => dateOf(dayIn(month + 1, 0));
/** Counts round a cycle that begins at 1, such as the weekdays or the months. */
export const rotated = (value: number, by: number, cycle: number): number =>
  ((((value - 1 + by) % cycle) + cycle) % cycle) + 1;

export function cannotFollow(): AppError {
  return new AppError(
    'unsupported',
    'This rule names specific days or times that cannot follow such a move. Pass a new recurrence with the new date.',
  );
}

/** The parts of a monthly rule that falls on this date, or on the last day of a month that is too short for it. */
export function monthlyOn(date: number): Pick<Rule, 'monthDays' | 'positions'> {
  if (date === 31) return { monthDays: [-1], positions: undefined };
  return date > 28
    ? { monthDays: [28, 29, 30].filter((each) => each <= date), positions: [-1] }
    : { monthDays: [date], positions: undefined };
}

/**
 * The one date of the month that a monthly or yearly rule asks for, if that is all it asks. It reads back what
 * `monthlyOn` and `LAST_OF_FEBRUARY` write: "the last of the 28th, 29th and 30th" is 30, and a month's last day is 31.
 * A negative date counts from the month's end, so -2 is 30 January and 27 February.
 */
function dateAskedBy({ weekdays, monthDays, positions }: Rule, occurrence: Day): number | undefined {
  const takesLast = String(positions) === '-1';
  if (weekdays) return takesLast && weekdays.length === 7 && !monthDays ? 31 : undefined;
  if (!monthDays) return dateOf(occurrence);
  const latest = Math.max(...monthDays);
  if (monthDays.length === 1) return latest === -1 ? 31 : latest;
  return takesLast && monthDays.includes(28) && monthDays.length === latest - 27 ? latest : undefined;
}

/** The week of the month, for a rule such as "2nd Tuesday". Negative counts back. */
function weekAskedBy({ frequency, weekdays = [], monthDays, months, positions = [] }: Rule): number | undefined {
  const isOneDay = weekdays.length === 1 && positions.length <= 1 && !monthDays && (frequency === 'monthly' || months);
  return isOneDay ? (weekdays[0]?.week ?? positions[0]) : undefined;
}

/** For a rule that gives one day in a month, which day that is. */
function dayByMonth(rule: Rule, occurrence: Day): ((month: number) => Day) | undefined {
  if (rule.frequency !== 'monthly' && rule.frequency !== 'yearly') return undefined;
  const [date, week, weekday = 0] = [dateAskedBy(rule, occurrence), weekAskedBy(rule), rule.weekdays?.[0]?.day];
  if (date)
    return (month) => (date < 0 ? dayIn(month + 1, date + 1) : dayIn(month, Math.min(date, lengthOfMonth(month))));
  if (!week) return undefined;
  return (month) => {
    const earliest = week > 0 ? dayIn(month, 7 * week - 6) : dayIn(month + 1, 7 * week + 1);
    return addDays(earliest, (weekday - weekdayOf(earliest) + 7) % 7);
  };
}

/** For a rule that gives one day in a month, its day in the month of `day`. `occurrence` is any day that it gives. */
export function dayInSameMonth(rule: Rule, occurrence: Day, day: Day): Day | undefined {
  return dayByMonth(rule, occurrence)?.(monthOf(day));
}

/** One rule for each day that this rule names. */
export function oneRuleADay<Kind extends Rule>(rule: Kind): Kind[] {
  const { weekdays, monthDays, positions } = rule;
  if (positions || (weekdays && monthDays)) return [rule];
  return (
    weekdays?.map((day) => ({ ...rule, weekdays: [day] })) ??
    monthDays?.map((date) => ({ ...rule, monthDays: [date] })) ?? [rule]
  );
}

/**
 * The day that takes this occurrence's place so many months later, for rules that count their days by the month. On the
 * 1st and 3rd Wednesday, a month after 20 January is 17 February.
 */
export function monthsLater([rule]: Rule[], occurrence: Day, months: number): Day | undefined {
  const days = (rule ? oneRuleADay(rule) : []).map((part) => dayByMonth(part, occurrence));
  const own = days.length === 1 ? days[0] : days.find((day) => day?.(monthOf(occurrence)) === occurrence);
  return own?.(monthOf(occurrence) + months);
}

/** A rule with several days in a month keeps them if it moves by whole months. The 6th and 20th stay the 6th and 20th. */
function movedByWholeMonths(rule: Rule, { from, to }: DayMove): MovedRule | undefined {
  const months = monthOf(to) - monthOf(from);
  if (monthsLater([rule], from, months) !== to) return undefined;
  const dayAfter = (day: Day): Day => monthsLater([rule], day, months) ?? addMonths(day, months);
  const lastUpTo = (until: Day): Day => {
    const days = oneRuleADay(rule).flatMap((part) =>
      [-1, 0].flatMap((back) => dayByMonth(part, from)?.(monthOf(until) + back) ?? []),
    );
    return days.sort().findLast((day) => day <= until) ?? until;
  };
  const until = rule.until && dayAfter(lastUpTo(rule.until));
  return { rule: { ...rule, until, months: rule.months?.map((month) => rotated(month, months, 12)) }, dayAfter };
}

/**
 * Moves a rule that gives one day in a month, and keeps its way of naming that day. From Tuesday 12 January to
 * Thursday the 21st, "the 12th" becomes "the 21st", and "the 2nd Tuesday" becomes "the 3rd Thursday".
 */
function movedByMonth(rule: Rule, { from, to }: DayMove): Rule {
  const [date, fromEnd] = [dateOf(to), dateOf(to) - lengthOfMonth(monthOf(to)) - 1];
  const moved = {
    ...rule,
    ...NO_DAYS,
    months: rule.months?.map((month) => rotated(month, monthOf(to) - monthOf(from), 12)),
  };
  const asked = dateAskedBy(rule, from);
  // A move to the day that the rule gives in another month, as from one last Friday to the next, keeps its days.
  if ((rule.weekdays || rule.monthDays) && dayInSameMonth(rule, from, to) === to)
    return { ...rule, months: moved.months };
  // Only a late date is counted back from the month's end: an early one would be missing from shorter months.
  const isLate = date > 14;
  if (asked === undefined) {
    const countsBack = date > 28 || (isLate && (weekAskedBy(rule) ?? 0) < 0);
    return {
      ...moved,
      weekdays: [{ day: weekdayOf(to), week: countsBack ? Math.floor(fromEnd / 7) : Math.ceil(date / 7) }],
    };
  }
  if (asked < 0 && isLate) return { ...moved, monthDays: [fromEnd] };
  // 28 February stands for the 31st too, so a rule on the 31st that is put off from January by a month stays on it.
  const kept = fromEnd === -1 && asked > date && monthOf(to) !== monthOf(from) ? asked : date;
  if (rule.frequency === 'monthly' && (kept > 28 || rule.monthDays)) return { ...moved, ...monthlyOn(kept) };
  if (to.endsWith('02-29') && (rule.months?.length ?? 1) === 1) return { ...moved, ...LAST_OF_FEBRUARY };
  return { ...moved, monthDays: rule.monthDays && [date] };
}

/**
 * Moves each day that a rule names by the same number of days, so "the 1st and 15th" can become "the 3rd and 17th".
 * It refuses where that would not hold in every month: the day after the 1st Monday is not always the 1st Tuesday, and
 * the day after the 28th is not always the 29th.
 */
function movedByDays(rule: Rule, { from, to }: DayMove): Rule {
  const days = daysBetween(from, to);
  const monthDays = rule.monthDays?.map((date) => (date > 0 && date <= 28 ? date + days : 0));
  const isCounted = rule.weekdays?.some(({ week }) => week) || (rule.positions && rule.frequency !== 'weekly');
  if (isCounted || monthDays?.some((date) => rule.weekdays || date < 1 || date > 28)) throw cannotFollow();
  return { ...rule, monthDays, weekdays: rule.weekdays?.map(({ day }) => ({ day: rotated(day, days, 7) })) };
}

function moveRule(rule: Rule, move: DayMove): MovedRule {
  const { from, to } = move;
  if (rule.weeks || rule.yearDays) throw cannotFollow();
  const byDays = (day: Day): Day => addDays(day, daysBetween(from, to));
  const before = dayByMonth(rule, from);
  const byWholeMonths = before ? undefined : movedByWholeMonths(rule, move);
  if (byWholeMonths) return byWholeMonths;
  const moved = before ? movedByMonth(rule, move) : movedByDays(rule, move);
  const after = dayByMonth(moved, to);
  const { until } = rule;
  if (!before || !after) return { rule: { ...moved, until: until && byDays(until) }, dayAfter: byDays };
  const byMonths = (month: number): Day => after(month + monthOf(to) - monthOf(from));
  // The end moves with the last occurrence, so that none is gained or lost. If "the 5th, until 10 March" goes to the
  // 20th, it ends on 20 March. If "the 20th, until 10 March" goes to the 5th, it ends on 5 February.
  const lastMonth = until && monthOf(until) - Number(before(monthOf(until)) > until);
  return {
    rule: { ...moved, until: typeof lastMonth === 'number' ? byMonths(lastMonth) : undefined },
    dayAfter: (day) => (before(monthOf(day)) === day ? byMonths(monthOf(day)) : byDays(day)),
  };
}

/** Throws `unsupported` for rules that cannot follow. */
export function moveRules(rules: Rule[], move: DayMove): MovedRules {
  const days = daysBetween(move.from, move.to);
  const moved = days === 0 ? [] : rules.map((rule) => moveRule(rule, move));
  return {
    rules: days === 0 ? rules : moved.map(({ rule }) => rule),
    dayAfter: moved[0]?.dayAfter ?? ((day) => addDays(day, days)),
  };
}

/** Whether the rule, made elsewhere, gives nothing in a month that is too short for this occurrence's date. */
export function skipsShortMonths({ frequency, weekdays, monthDays, positions }: Rule, occurrence: Day): boolean {
  if (weekdays || positions || monthDays?.some((date) => date < 0)) return false;
  return frequency === 'monthly' ? dateOf(occurrence) > 28 : frequency === 'yearly' && occurrence.endsWith('02-29');
}

/** Whether the rule skips weeks, and so needs its days to stay in one week. */
export function dependsOnWeekStart({ frequency, interval, weekdays = [], positions }: Rule): boolean {
  return frequency === 'weekly' && weekdays.length > 1 && (interval > 1 || positions !== undefined);
}

/**
 * Whether the move takes some of such a rule's days into the next week, and not the others. Saturday 9 and Sunday 10
 * January, put off by a day, are Sunday the 10th and Monday the 11th, which lie in two weeks.
 */
export function splitsWeek(rule: Rule, { from, to }: DayMove): boolean {
  const weeks = rule.weekdays?.map(({ day }) => Math.floor((sinceMonday(day) + daysBetween(from, to)) / 7));
  return dependsOnWeekStart(rule) && new Set(weeks).size > 1;
}
