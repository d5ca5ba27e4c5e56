/**
 * Which day of a new rule takes the place of each day of the old one. That decides where deleted and edited
 * occurrences go.
 *
 * A day that both rules give stays: when Monday, Wednesday and Friday become Monday, Thursday and Friday, a deleted
 * Monday 18 January stays deleted. The days that go are paired, in order, with those that come in the same week, month
 * or year, so a note on Wednesday 13 January goes to Thursday the 14th. If more go than come, or fewer, nothing says
 * which is which, and none is paired.
 */
import {
  addDays,
  addMonths,
  type Day,
  daysBetween,
  sinceMonday,
  wallDay,
  wallOf,
  weekdayOf,
} from '../../core/time/moment.ts';
import type { DayMove } from './move.ts';
import { type Expand, everyPeriod, type SeriesRule } from './series.ts';

const SUNDAY = 1;

/** The rule with the days that it takes from its first occurrence written out. */
export function withDaysNamed(rule: SeriesRule, first: Day): SeriesRule {
  const { frequency, weekdays, monthDays, weeks, yearDays, months } = rule;
  if (weekdays || monthDays || weeks || yearDays) return rule;
  const [, month = 1, date = 1] = first.split('-').map(Number);
  if (frequency === 'weekly') return { ...rule, weekdays: [{ day: weekdayOf(first) }] };
  if (frequency === 'monthly') return { ...rule, monthDays: [date] };
  return frequency === 'yearly' ? { ...rule, monthDays: [date], months: months ?? [month] } : rule;
}

function weekdaysOf({ frequency, weekdays, positions }: SeriesRule): number[] | undefined {
  const isByWeek = (frequency === 'weekly' || frequency === 'daily') && !positions;
  return isByWeek ? weekdays?.map(({ day }) => day).sort((a, b) => sinceMonday(a) - sinceMonday(b)) : undefined;
}

/** Sunday ends the week for some and begins it for others, so a move to or from it takes the shorter way. */
function daysInWeek(from: number, to: number): number {
  return from === SUNDAY || to === SUNDAY ? ((to - from + 10) % 7) - 3 : to - from;
}

function byWeekday(before: number[], after: number[], named: DayMove | undefined): (day: Day) => Day {
  let going = before.filter((day) => !after.includes(day));
  let coming = after.filter((day) => !before.includes(day));
  const offsets = new Map<number, number>();
  // A call that moves Wednesday 6 January to Friday the 8th has said where the Wednesdays go.
  if (named && going.includes(weekdayOf(named.from)) && coming.includes(weekdayOf(named.to))) {
    offsets.set(weekdayOf(named.from), daysBetween(named.from, named.to));
    going = going.filter((day) => day !== weekdayOf(named.from));
    coming = coming.filter((day) => day !== weekdayOf(named.to));
  }
  if (going.length === coming.length)
    for (const [index, day] of going.entries()) offsets.set(day, daysInWeek(day, coming[index] ?? day));
  return (day) => addDays(day, offsets.get(weekdayOf(day)) ?? 0);
}

function byPeriod(before: SeriesRule, after: SeriesRule, expand: Expand): (day: Day) => Day {
  const isYearly = before.frequency === 'yearly';
  return (day) => {
    const first = isYearly ? `${day.slice(0, 4)}-01-01` : `${day.slice(0, 7)}-01`;
    const [from, to] = [wallOf(first), wallOf(addMonths(first, isYearly ? 12 : 1)) - 1];
    const [old = [], now = []] = [before, after].map((rule) =>
      [...expand(from, [everyPeriod(rule)], from, to)].map(wallDay),
    );
    const going = old.filter((each) => !now.includes(each));
    const coming = now.filter((each) => !old.includes(each));
    return (going.length === coming.length && coming[going.indexOf(day)]) || day;
  };
}

/** Both lists of rules must name their days. A day that nothing takes the place of is given back as it is. */
export function dayUnderNewRules(
  before: SeriesRule[],
  after: SeriesRule[],
  expand: Expand,
  named?: DayMove,
): (day: Day) => Day {
  const [old, now] = [before[0], after[0]];
  if (!old || !now || before.length + after.length > 2) return (day) => day;
  const [oldDays, newDays] = [weekdaysOf(old), weekdaysOf(now)];
  if (oldDays && newDays) return byWeekday(oldDays, newDays, named);
  const isByPeriod = old.frequency === now.frequency && (old.frequency === 'monthly' || old.frequency === 'yearly');
  return isByPeriod ? byPeriod(old, now, expand) : (day) => day;
}
