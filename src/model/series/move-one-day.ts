/**
 * Moving one of the several days that a rule names. On Monday, Wednesday and Friday, a move of Wednesday 6 January to
 * Thursday makes the rule Monday, Thursday and Friday. On the 1st and 15th, a move of 15 January to the 20th leaves the
 * 1st alone.
 */
import { type Day, daysBetween, wallDay, wallOf } from '../../core/time/moment.ts';
import { type DayMove, moveRules, oneRuleADay } from './move.ts';
import {
  everyPeriod,
  lastSlot,
  periodOf,
  ruledSlots,
  type Series,
  type SeriesRule,
  type Slot,
  slotOn,
  withoutEnd,
} from './series.ts';

/** No single rule gives the days that the move would leave. The caller knows which calls to offer instead. */
export class NoRuleFits extends Error {}

/** A series' days after a move. */
export interface MovedDays {
  rules: SeriesRule[];
  first: Day;
  dayAfter(day: Day): Day;
  /** Days that the new rules give and that the series must not gain. */
  surplus: Day[];
}

const PERIODS_COMPARED = 26;

export function namesSeveralDays({ rules }: Series): boolean {
  return rules.filter(({ excludes }) => !excludes).flatMap(oneRuleADay).length > 1;
}

export function givesDay({ expand }: Series, rule: SeriesRule, day: Day): boolean {
  const [given] = expand(wallOf(day), [everyPeriod(rule)], wallOf(day), wallOf(day));
  return given !== undefined;
}

/** The rule with the one day moved, and where that puts each of its days. */
function movedRule(series: Series, rule: SeriesRule, move: DayMove): [SeriesRule, (day: Day) => Day] {
  const parts = oneRuleADay(everyPeriod(rule));
  const moving = parts.find((part) => givesDay(series, part, move.from));
  // A move by a week or more could as well mean that the whole series is put off.
  if (!moving || Math.abs(daysBetween(move.from, move.to)) >= (rule.frequency === 'monthly' ? 28 : 7))
    throw new NoRuleFits();
  const { rules, dayAfter } = moveRules([moving], move);
  const all = parts.map((part) => (part === moving ? (rules[0] ?? part) : part));
  const merged = rule.weekdays
    ? { ...rule, weekdays: all.flatMap(({ weekdays }) => weekdays ?? []) }
    : { ...rule, monthDays: all.flatMap(({ monthDays }) => monthDays ?? []) };
  return [merged, (day) => (givesDay(series, moving, day) ? dayAfter(day) : day)];
}

/** Works out the days that a person expects, and then checks that the new rule gives just those. */
export function moveOneDay(series: Series, move: DayMove): MovedDays {
  const [rule, ...others] = series.rules;
  if (!rule || others.length > 0) throw new NoRuleFits();
  const period = periodOf([rule]);
  const end = lastSlot({ ...series, added: [] });
  const exceptions = [...series.deleted, ...series.edits.map(({ slot }) => slot)];
  const last = end ?? Math.max(series.anchor, ...exceptions) + PERIODS_COMPARED * period;
  const [merged, dayAfter] = movedRule(series, rule, move);

  const old = [...ruledSlots(series, undefined, last)];
  const expected = new Set(old.map((slot) => slotOn(series, dayAfter(wallDay(slot)))));
  const [first = series.anchor, ...rest] = [...expected].sort((a, b) => a - b);
  const final = rest.at(-1) ?? first;
  const endless = { ...series, anchor: first, rules: [withoutEnd(merged)] };
  const given = [...ruledSlots(endless, undefined, final)];
  const surplus = given.filter((slot) => !expected.has(slot));
  // At either end the order of the days may change. If the last Wednesday, the 27th, goes to Saturday, the rule passes
  // Friday the 29th on its way, and that one day is deleted. Anywhere else a surplus means that the rule is wrong.
  const isAtAnEnd = (slot: Slot): boolean => slot < first + period || slot > final - period;
  if (expected.size < old.length || given.length - surplus.length < expected.size || !surplus.every(isAtAnEnd))
    throw new NoRuleFits();

  // The old last day stays if it still ends the series at the same occurrence. If the series ran until Wednesday the
  // 27th, and that day goes to Thursday, it now runs until the 28th.
  const [next = Number.POSITIVE_INFINITY] = ruledSlots(endless, final + 1);
  const keepsUntil = rule.until && rule.until >= wallDay(final) && slotOn(series, rule.until) < next;
  const until = rule.until && (keepsUntil ? rule.until : wallDay(final));
  return {
    rules: [{ ...merged, until, count: rule.count && given.length }],
    first: wallDay(first),
    dayAfter,
    surplus: surplus.filter((slot) => end !== undefined || slot < first + period).map(wallDay),
  };
}
