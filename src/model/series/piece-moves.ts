/**
 * What new times for one occurrence mean to each piece of its series. The pieces may differ: say that a meeting was on
 * Tuesdays at 09:00 until 1 February, and has been on Thursdays at 10:00 since. Through Tuesday 5 January:
 *
 * - a start of 11:00 puts both pieces at 11:00, each on its own day;
 * - a start of Wednesday puts both on Wednesdays, each at its own time;
 * - a shift of an hour or of a day moves each by that much.
 */
import {
  addDays,
  type Day,
  daysBetween,
  isDay,
  sinceMonday,
  wallDay,
  wallOf,
  weekdayOf,
} from '../../core/time/moment.ts';
import type { Shift } from '../../core/time/shift.ts';
import { atTimeOfDay } from './clock-change.ts';
import { type DayMove, dayInSameMonth, monthsLater } from './move.ts';
import { givesDay, namesSeveralDays } from './move-one-day.ts';
import { type SlotMove, withTimesLike } from './retime.ts';
import {
  endAfter,
  lengthOf,
  momentOf,
  type Series,
  type Slot,
  scheduledAt,
  slotOf,
  slotOn,
  type Times,
  timeOfDay,
} from './series.ts';

/** New times for the occurrence that a call names, and what the call said outright. */
export interface NewTimes {
  /** Its new times, as if it had never been edited. */
  scheduled: Times;
  /** Its new times, if it had been moved on its own and so would not follow its series. */
  own?: Times;
  /** The call gave a length of time to move by. `months` is set if that was whole months and nothing else. */
  shift?: { months?: number; elapsed: number };
  /**
   * The day is the same to the caller. On the series' own clock it may not be, and then all its days move. A caller in
   * New York who moves Monday 11 January from 08:00 to 20:00 moves a series in Berlin from Monday to Tuesday at 02:00.
   */
  keepsDay: boolean;
  setsTimeOfDay: boolean;
  setsLength: boolean;
}

export function seriesShift({ months, days, elapsed }: Shift): NonNullable<NewTimes['shift']> {
  return { months: days === 0 && elapsed === 0 ? months : undefined, elapsed };
}

/** The move of the occurrence that the call names, in that occurrence's own piece. */
export function namedMove(series: Series, from: Slot, times: NewTimes): SlotMove {
  const like = times.scheduled;
  const keepsZone = like.timeZone === series.fields.timeZone;
  const staysPut = keepsZone && like.start === scheduledAt(series, from).start;
  let to = staysPut ? from : slotOf(withTimesLike(series, like), like.start);
  if (keepsZone && !times.setsTimeOfDay) to = atTimeOfDay(to, from + (times.shift?.elapsed ?? 0));
  // A month after the 2nd Tuesday of January is the 2nd Tuesday of February, whatever its date.
  const byRule = times.shift?.months && monthsLater(series.rules, wallDay(from), times.shift.months);
  if (byRule) to = wallOf(byRule) + timeOfDay(to);
  return { from, to, like, movesEveryDay: times.shift !== undefined || times.keepsDay };
}

/** The day of `piece` that stands for `day` of another piece: the one in the same month, or in the same week. */
function counterpart(piece: Series, day: Day): Day | undefined {
  const [rule] = piece.rules;
  const first = wallDay(piece.anchor);
  if (!rule || namesSeveralDays(piece)) return rule && givesDay(piece, rule, day) ? day : undefined;
  if (rule.frequency !== 'weekly') return dayInSameMonth(rule, first, day) ?? day;
  return addDays(day, sinceMonday(weekdayOf(first)) - sinceMonday(weekdayOf(day)));
}

/** Which day of `piece` moves, and where to. A move from its first day to its first day leaves its days alone. */
function dayMoveOf(piece: Series, named: Series, move: DayMove, { shift, keepsDay }: NewTimes): DayMove {
  const first = wallDay(piece.anchor);
  const from = counterpart(piece, move.from);
  const days = daysBetween(move.from, move.to);
  if (from === move.from) return move;
  if (shift || keepsDay)
    return {
      from: first,
      to: (shift?.months && monthsLater(piece.rules, first, shift.months)) || addDays(first, days),
    };
  // If only one of several days moves, a piece that does not have that day stays.
  return from && days !== 0 && !namesSeveralDays(named) ? { from, to: move.to } : { from: first, to: first };
}

/** The move that `piece` makes when the piece `named` makes `move`. The top of this file has examples. */
export function pieceMove(piece: Series, named: Series, move: SlotMove, times: NewTimes): SlotMove {
  const days = dayMoveOf(piece, named, { from: wallDay(move.from), to: wallDay(move.to) }, times);
  const from = slotOn(piece, days.from);
  const own = piece.fields;
  const takesTime = times.setsTimeOfDay && !times.shift;
  const changesZone = move.like.timeZone !== named.fields.timeZone && !isDay(own.start);
  const { start, timeZone } = takesTime ? move.like : own;
  const isSameKind = isDay(start) === isDay(move.like.start);
  const takesLength = isSameKind && (times.setsLength || isDay(start) !== isDay(own.start));
  const like = { start, end: endAfter(start, lengthOf(takesLength ? move.like : own)), timeZone };
  if (takesTime) return { ...move, from, to: wallOf(days.to) + timeOfDay(move.to), like };
  if (changesZone && !times.shift) {
    // A new zone alone keeps each piece's instants: 09:00 in London on 5 January becomes 10:00 in Berlin.
    const zoned = { ...like, timeZone: move.like.timeZone };
    const instant = momentOf(piece, times.keepsDay ? from : slotOn(piece, days.to));
    return { ...move, from, to: slotOf(withTimesLike(piece, zoned), instant), like: zoned };
  }
  const later = isDay(own.start) ? 0 : timeOfDay(move.to) - timeOfDay(move.from);
  return {
    ...move,
    from,
    to: slotOn(piece, days.to) + later,
    like: changesZone ? { ...like, timeZone: move.like.timeZone } : like,
  };
}
