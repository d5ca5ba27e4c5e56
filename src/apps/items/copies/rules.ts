/** The repeat rules of a copy that begins on another day than its original. */
import { cannotFollow, type DayMove, moveRules, splitsWeek } from '../../../model/series/move.ts';
import type { Rule } from '../../../model/types.ts';
import type { RuleInput } from '../inputs.ts';

export function movedRules(rules: Rule[], move: DayMove): Rule[] {
  if (rules.some((rule) => splitsWeek(rule, move))) throw cannotFollow();
  return moveRules(rules, move).rules;
}

/** Such a rule replaces the original's, which then need not be able to follow the move. */
export function namesOwnDays({ frequency, daysOfWeek, daysOfMonth }: RuleInput = {}): boolean {
  return Boolean(frequency && (daysOfWeek ?? daysOfMonth));
}
