/** Giving a series new times by way of one of its occurrences. Deleted and edited occurrences move with their slots. */
import { type Day, daysBetween, isDay, wallDay, wallOf } from '../../core/time/moment.ts';
import { DAY } from '../../core/time/zone.ts';
import {
  cannotFollow,
  type DayMove,
  dependsOnWeekStart,
  moveRules,
  rotated,
  skipsShortMonths,
  splitsWeek,
} from './move.ts';
import { type MovedDays, moveOneDay, namesSeveralDays } from './move-one-day.ts';
import {
  endAfter,
  lengthOf,
  momentOf,
  repeatsWithinDay,
  type Series,
  type SeriesRule,
  type Slot,
  slotOn,
  type Times,
  timeOfDay,
} from './series.ts';

const MONDAY = 2;

/** The occurrence at the slot `from` goes to `to`, which is on the clock of `like`. */
export interface SlotMove {
  from: Slot;
  to: Slot;
  /** Gives the series its new length and zone, and says whether it is all-day. */
  like: Times;
  /** Every day of the rule moves along. Otherwise only the day of `from` does, where the rule names several. */
  movesEveryDay: boolean;
}

/** A series after a change, and where each of its old slots now is. The new series need not give that slot. */
export interface Rescheduled {
  series: Series;
  slotAfter(slot: Slot): Slot;
}

/** The clock of a zone without a name lasts until the series gets another zone, or becomes all-day. */
export function withTimesLike(series: Series, { start, end, timeZone }: Times): Pick<Series, 'clock' | 'fields'> {
  const keepsClock = !isDay(start) && timeZone === series.fields.timeZone;
  return { clock: keepsClock ? series.clock : undefined, fields: { ...series.fields, start, end, timeZone } };
}

/**
 * Every other weekend, put off by a day, is Sunday and Monday. In weeks that begin on Monday those two are in different
 * weeks, so the rule's week has to begin a day later too.
 */
function withWeekMoved(rule: SeriesRule, old: SeriesRule | undefined, move: DayMove): SeriesRule {
  if (!old || !dependsOnWeekStart(old) || !(old.weekStart || splitsWeek(old, move))) return rule;
  return { ...rule, weekStart: rotated(old.weekStart ?? MONDAY, daysBetween(move.from, move.to), 7) };
}

function moveEveryDay(series: Series, move: DayMove): MovedDays {
  const isMoved = move.from !== move.to;
  // "The 31st, three times" from January is January, March and May. On the 15th, February would use up one of the three.
  if (isMoved && series.rules.some((rule) => rule.count && skipsShortMonths(rule, move.from))) throw cannotFollow();
  const { rules, dayAfter } = moveRules(series.rules, move);
  return {
    rules: isMoved ? rules.map((rule, index) => withWeekMoved(rule, series.rules[index], move)) : rules,
    first: dayAfter(wallDay(series.anchor)),
    dayAfter,
    surplus: [],
  };
}

/** Puts each of a series' exceptions at its new slot. */
export function withExceptionsMoved(series: Series, slotAfter: (slot: Slot) => Slot): Series {
  return {
    ...series,
    deleted: series.deleted.map(slotAfter),
    added: series.added.map((added) => ({ ...added, slot: slotAfter(added.slot) })),
    edits: series.edits.map((edit) => ({ ...edit, slot: slotAfter(edit.slot) })),
  };
}

/**
 * Tuesdays at 09:00 skip 12 January. If 5 January goes to Wednesday at 10:00, the series is on Wednesdays at 10:00, and
 * skips the 13th.
 */
export function retimed(series: Series, { from, to, like, movesEveryDay }: SlotMove): Rescheduled {
  const move = { from: wallDay(from), to: wallDay(to) };
  const changesKind = isDay(like.start) !== isDay(series.fields.start);
  const later = timeOfDay(to) - timeOfDay(from);
  if (series.rules.some((rule) => (changesKind && repeatsWithinDay(rule)) || (later !== 0 && rule.namesTimes)))
    throw cannotFollow();
  const isOneDay = !movesEveryDay && move.from !== move.to && namesSeveralDays(series);
  const { rules, first, dayAfter, surplus } = isOneDay ? moveOneDay(series, move) : moveEveryDay(series, move);

  const onDay = (day: Day, old: Slot): Slot => wallOf(day) + (changesKind ? timeOfDay(to) : timeOfDay(old) + later);
  const slotAfter = (slot: Slot): Slot => onDay(dayAfter(wallDay(slot)), slot);
  const anchor = onDay(first, series.anchor);
  const { clock, fields } = withTimesLike(series, like);
  const staysPut = anchor === series.anchor && !changesKind && fields.timeZone === series.fields.timeZone;
  const start = staysPut ? series.fields.start : momentOf({ clock, fields }, anchor);
  const moved = withExceptionsMoved(series, slotAfter);
  const keepsLengths = !changesKind && lengthOf(like) === lengthOf(series.fields);
  return {
    series: {
      ...moved,
      ...{ anchor, rules, clock },
      fields: { ...fields, start, end: endAfter(start, lengthOf(like)) },
      deleted: [...moved.deleted, ...surplus.map((day) => slotOn({ anchor }, day))],
      added: keepsLengths ? moved.added : moved.added.map(({ slot }) => ({ slot })),
    },
    slotAfter,
  };
}

/** The same move, as a change of time alone. */
export function onItsOwnDay(move: SlotMove): SlotMove {
  return { ...move, to: move.to + DAY * daysBetween(wallDay(move.to), wallDay(move.from)) };
}
