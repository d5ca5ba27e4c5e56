/** The repeat rules of a copy that begins on another day than its original. */
import { dayOf, daysBetween, type Moment } from '../../../core/time/moment.ts';
import { parseShift } from '../../../core/time/shift.ts';
import { cannotFollow, type DayMove, monthsLater, moveRules, splitsWeek } from '../../../model/series/move.ts';
import { seriesShift } from '../../../model/series/piece-moves.ts';
import type { Rule } from '../../../model/types.ts';
import type { RuleInput } from '../inputs.ts';

export function movedRules(rules: Rule[], move: DayMove): Rule[] {
  if (rules.some((rule) => splitsWeek(rule, move))) throw cannotFollow();
  return moveRules(rules, move).rules;
}

/** Whole months count by the rule, as in an update: a year after the 2nd Tuesday, 12 January 2027, is 11 January 2028. */
export function shiftByRule(
  shift: string | undefined,
  { rules, timeZone }: { rules?: Rule[]; timeZone?: string },
  first: Moment | undefined,
): string | undefined {
  const months = shift && seriesShift(parseShift(shift)).months;
  if (!months || !rules || first === undefined) return shift;
  const from = dayOf(first, timeZone);
  const to = monthsLater(rules, from, months);
  return to ? `${daysBetween(from, to)}d` : shift;
}

/** Such a rule replaces the original's, which then need not be able to follow the move. */
export function namesOwnDays({ frequency, daysOfWeek, daysOfMonth }: RuleInput = {}): boolean {
  return Boolean(frequency && (daysOfWeek ?? daysOfMonth));
}
