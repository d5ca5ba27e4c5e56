/** Giving the pieces of a series new days or a new interval. Each piece keeps the stretch of time that it covered. */
import { addDays, type Day, wallDay, wallOf } from '../../core/time/moment.ts';
import { DAY } from '../../core/time/zone.ts';
import type { Rule } from '../types.ts';
import type { DayMove } from './move.ts';
import { dayUnderNewRules, withDaysNamed } from './new-days.ts';
import { type Rescheduled, withExceptionsMoved } from './retime.ts';
import {
  anchoredAt,
  everyPeriod,
  firstSlot,
  lastSlot,
  ruledSlots,
  type Series,
  type SeriesRule,
  type Slot,
  slotBeyond,
  slotOn,
  timeOfDay,
} from './series.ts';

export interface NewRule {
  /** The new rules. If they name no day, they take that of `named.to`. Absent if only the interval changes. */
  rules?: Rule[];
  interval?: number;
  /** The day of the occurrence that the call names, and the day that the call gives it. They may be the same. */
  named: DayMove;
}

/** One piece under the new rule, before its first day is known. */
interface Draft {
  piece: Series;
  rules: SeriesRule[];
  /** `rules` with their days written out. */
  spelt: SeriesRule[];
  dayAfter(day: Day): Day;
  begins: Day;
}

/** Numbers the days, weeks, months or years, so that an interval of 2 is every other number. */
function periodNumber({ frequency, weekStart = 2 }: SeriesRule, day: Day): number {
  const [year = 0, month = 0] = day.split('-').map(Number);
  const days = wallOf(day) / DAY;
  // Day 0, 1 January 1970, was a Thursday, which is weekday 5.
  const numbers = {
    daily: days,
    weekly: Math.floor((days + 5 - weekStart) / 7),
    monthly: 12 * year + month,
    yearly: year,
  };
  return frequency in numbers ? numbers[frequency as keyof typeof numbers] : 0;
}

function draftOf(piece: Series, { rules: given, interval, named }: NewRule, isFirst: boolean): Draft {
  const first = wallDay(firstSlot(piece) ?? piece.anchor);
  const own = piece.rules.filter(({ excludes }) => !excludes);
  const { until, count, weekStart } = own[0] ?? {};
  // One rule keeps the piece's end, which the call may then replace. Several rules bring their own ends.
  const kept = given?.length === 1 ? { until, count, weekStart } : {};
  const rules =
    given?.map((rule) => ({ ...rule, ...kept })) ??
    own.map((rule) => ({ ...rule, interval: interval ?? rule.interval }));
  const spelt = rules.map((rule) => withDaysNamed(rule, given ? named.to : wallDay(piece.anchor)));
  const old = own.map((rule) => withDaysNamed(rule, wallDay(piece.anchor)));
  const isMove = named.from !== named.to;
  const dayAfter = dayUnderNewRules(old, spelt, piece.expand, isMove ? named : undefined);
  // A piece that began on Tuesday 2 February and goes to Mondays begins on the 1st. The series as a whole reaches
  // back like that only if the call gives it a new day.
  const earliest = (isMove || !isFirst) && dayAfter(first) < first ? dayAfter(first) : first;
  const begins = !isMove ? earliest : first === named.from ? named.to : dayAfter(first);
  return { piece, rules: [...rules, ...piece.rules.filter(({ excludes }) => excludes)], spelt, dayAfter, begins };
}

/**
 * The first slot from the draft's beginning on that its rules give, in step with the day `inStepWith`. Every other
 * Tuesday, in step with 5 January, a piece that begins on 26 January has its first slot on 2 February.
 */
function anchorOf({ piece, spelt, begins }: Draft, inStepWith: Day | undefined): Slot | undefined {
  const from = slotOn(piece, begins);
  const [rule] = spelt;
  for (const slot of piece.expand(from, spelt.map(everyPeriod), from)) {
    if (!rule || !inStepWith || spelt.length > 1) return slot;
    if ((periodNumber(rule, wallDay(slot)) - periodNumber(rule, inStepWith)) % rule.interval === 0) return slot;
  }
  return undefined;
}

/**
 * The last day of a piece that another follows, which is usually the day before that one begins. But a pause between
 * the two stays. If Tuesdays ended on 19 January and go on from Friday the 29th, the first piece runs until the 25th,
 * and so does not gain Tuesday the 26th.
 */
function lastDayOf({ piece }: Draft, next: Draft): Day {
  const missed = slotBeyond(piece, lastSlot(piece) ?? piece.anchor);
  return addDays(missed !== undefined && wallDay(missed) < next.begins ? wallDay(missed) : next.begins, -1);
}

/**
 * Where each old slot now is. Most go where `dayAfter` says, but the occurrence that the call names may have no place
 * there. Say weekly Tuesdays become "the 20th of each month", with Tuesday 5 January moved to the 20th. No day of the new
 * rule stands for Tuesdays, but the call has said where that one goes, so its edit goes to 20 January.
 */
function slotsAfter({ piece, dayAfter }: Draft, series: Series, { from, to }: DayMove): (slot: Slot) => Slot {
  const gives = (each: Series, day: Day): boolean =>
    [...ruledSlots(each, slotOn(each, day), slotOn(each, day))].length > 0;
  const isCarried = gives(piece, from) && !gives(series, dayAfter(from)) && gives(series, to) && !gives(piece, to);
  return (slot) => {
    const day = wallDay(slot);
    const usual = dayAfter(day);
    if (isCarried && day === from) return wallOf(to) + timeOfDay(slot);
    return isCarried && usual === to ? slot : wallOf(usual) + timeOfDay(slot);
  };
}

/**
 * Gives `undefined` for a piece in whose stretch the new rule gives no day.
 *
 * Tuesdays from 5 January were split on 26 January. Every other week, the first piece has 5 and 19 January, and the
 * second begins on 2 February, so that the rhythm goes on across the split.
 */
export function withNewRule(pieces: Series[], change: NewRule): (Rescheduled | undefined)[] {
  const drafts = pieces.map((piece, index) => draftOf(piece, change, index === 0));
  const [head] = drafts;
  if (!head) return [];
  const [old, now] = [head.piece.rules[0], head.rules[0]];
  // Every other Tuesday that becomes every other Monday stays in the same weeks.
  const keepsWeeks =
    change.named.from === change.named.to && old?.frequency === now?.frequency && old?.interval === now?.interval;
  const first = anchorOf(head, keepsWeeks ? wallDay(head.piece.anchor) : undefined);
  return drafts.map((draft, index) => {
    const next = drafts[index + 1];
    const anchor = index === 0 || first === undefined ? first : anchorOf(draft, wallDay(first));
    const until = next && lastDayOf(draft, next);
    if (anchor === undefined || (until && wallDay(anchor) > until)) return undefined;
    const rules = draft.rules.map((rule) => (until && !rule.excludes ? { ...rule, until, count: undefined } : rule));
    const series = { ...anchoredAt(draft.piece, anchor), rules };
    const slotAfter = slotsAfter(draft, series, change.named);
    return { series: { ...withExceptionsMoved(series, slotAfter), added: series.added }, slotAfter };
  });
}

/** The series without the deleted and edited occurrences for which its rules have no slot. */
export function withoutStrays(series: Series): Series {
  const slots = [...series.deleted, ...series.edits.map(({ slot }) => slot)];
  if (slots.length === 0) return series;
  const given = new Set([
    ...ruledSlots(series, Math.min(...slots), Math.max(...slots)),
    ...series.added.map(({ slot }) => slot),
  ]);
  const deleted = series.deleted.filter((slot) => given.has(slot));
  // Deleting a slot from the set as it is taken gives each slot to one edit at most.
  const edits = series.edits.filter(({ slot, isRange }) => (isRange || !deleted.includes(slot)) && given.delete(slot));
  return { ...series, deleted, edits };
}
