/** Which days each button leads to. */
import { addDays, type Day, daysBetween } from '../../../core/time/moment.ts';
import { weekStartOf } from '../../../core/time/week.ts';

export interface Range {
  first: Day;
  days: number;
}

export interface Position extends Range {
  /** In a view of one day, the days from which it was opened. */
  openedFrom?: Range;
}

export type Jump = 'earlier' | 'later' | 'today' | 'day' | 'week' | { day: Day };

export const WEEK = 7;
const WORKING_WEEK = 5;

export function holds(outer: Range, { first, days }: Range): boolean {
  const offset = daysBetween(outer.first, first);
  return offset >= 0 && offset + days <= outer.days;
}

/** A working week or more moves by whole weeks, so that it keeps its weekdays. */
function stepOf({ days }: Range): number {
  return days < WORKING_WEEK ? days : Math.ceil(days / WEEK) * WEEK;
}

function stepped(range: Range, steps: number): Range {
  return { first: addDays(range.first, steps * stepOf(range)), days: range.days > WEEK ? stepOf(range) : range.days };
}

/** The range, moved by whole steps until it holds the day, and widened if it would fall just short. */
function around(range: Range, day: Day): Range {
  const moved = stepped(range, Math.floor(daysBetween(range.first, day) / stepOf(range)));
  return [range, moved].find((each) => holds(each, { first: day, days: 1 })) ?? { ...moved, days: stepOf(range) };
}

export function moved(from: Position, move: Jump, today: Day, firstWeekday: number): Position {
  const openedFrom = from.days > 1 ? from : from.openedFrom;
  if (move === 'earlier' || move === 'later') return { ...from, ...stepped(from, move === 'later' ? 1 : -1) };
  if (move === 'today') return { ...from, ...around(from, today) };
  if (move === 'day')
    return { first: holds(from, { first: today, days: 1 }) ? today : from.first, days: 1, openedFrom };
  if (move !== 'week') return { first: move.day, days: 1, openedFrom };
  if (openedFrom && (from.days === 1 || from.days >= WORKING_WEEK)) return around(openedFrom, from.first);
  return { first: weekStartOf(from.first, firstWeekday), days: WEEK };
}
