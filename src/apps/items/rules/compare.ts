/** What a change of repeat rules does to a series. */

import { canonical } from '../../../core/digest.ts';
import { forbidden } from '../../../core/gate/input/validate.ts';
import { type AppName, effectRefusal, type Policy } from '../../../core/settings/policy.ts';
import { addDays, type Day, dayOf, daysBetween, startOf } from '../../../core/time/moment.ts';
import { type Repeating, ruleDays } from '../../../ical/time/rule-days.ts';
import { expandRules } from '../../../ical/time/series-rules.ts';
import { moveRules } from '../../../model/series/move.ts';
import { dayUnderNewRules, withDaysNamed } from '../../../model/series/new-days.ts';
import { isEndless } from '../../../model/series/series.ts';
import type { Rule } from '../../../model/types.ts';

/** Whether the rules name the same days, whatever their intervals and ends. */
export function nameSameDays(some: Rule[] | undefined, others: Rule[] | undefined): boolean {
  const daysOf = (rules: Rule[] = []): string => canonical(rules.map(({ interval, until, count, ...days }) => days));
  return daysOf(some) === daysOf(others);
}

const COMPARED_DAYS = 5 * 366;

/**
 * Whether a series with `after`'s start and rules would lack occurrences that it had, beyond moving all its days or some
 * of them. This is for reminders and for undo, which have two states and no request to give to the planner.
 */
export function removesOccurrences(before: Repeating, after: Repeating, now: number): boolean {
  if (!before.rules?.length || canonical(before.rules) === canonical(after.rules)) return false;
  if (isEndless(before) && !isEndless(after)) return true;
  const [from, to] = [dayOf(before.start, before.timeZone), dayOf(after.start, after.timeZone)];
  const last = addDays(
    dayOf(Math.max(now, startOf(before.start))),
    isEndless(before) ? COMPARED_DAYS : 10 * COMPARED_DAYS,
  );
  let dayAfter = (day: Day): Day => addDays(day, daysBetween(from, to));
  try {
    ({ dayAfter } = moveRules(before.rules, { from, to }));
  } catch {
    // Rules that cannot follow a move are compared by a plain shift.
  }
  const kept = new Set(ruleDays(after, to, addDays(dayAfter(last), 31)));
  const named = ({ rules = [] }: Repeating, first: Day): Rule[] => rules.map((rule) => withDaysNamed(rule, first));
  const dayUnderNew = dayUnderNewRules(named(before, from), named(after, to), expandRules);
  const days = ruleDays(before, from, last);
  return [dayAfter, dayUnderNew].every((partnerOf) => days.some((day) => !kept.has(partnerOf(day))));
}

/** Only a policy that allows deleting may change a rule so that it gives fewer occurrences. */
export function requireMayRemoveOccurrences(policy: Policy, app: AppName): void {
  const refusal = effectRefusal(policy, app, 'delete');
  if (refusal) throw forbidden('A change of rule that removes occurrences', refusal);
}

/** A `recurrence` with a `frequency` is a whole rule, so it takes away an end that it does not repeat. */
export function lostEndWarning(before: Rule[] = [], after: Rule[] = []): string | undefined {
  const isLost = before.length > 0 && !isEndless({ rules: before }) && isEndless({ rules: after });
  return isLost
    ? 'The series had an end, and the new rule has none. To end it again, give recurrence with only endDate or occurrenceCount.'
    : undefined;
}
