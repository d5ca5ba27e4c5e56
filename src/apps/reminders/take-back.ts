/**
 * Taking back the completion of a repeating reminder. Rent due on 1 February is ticked, and the same id is then open
 * and due on 1 March, beside a completed copy. Reopening that id makes it due on 1 February again, and deletes the copy.
 */
import { AppError } from '../../core/errors.ts';
import { forbidden } from '../../core/gate/input/validate.ts';
import { effectRefusal } from '../../core/settings/policy.ts';
import { type Instant, type Moment, startOf } from '../../core/time/moment.ts';
import { startsAfter } from '../../ical/time/rule-days.ts';
import { withoutEnd } from '../../model/series/series.ts';
import type { Reminder } from '../../model/types.ts';
import type { ReminderScope } from '../collections/scope.ts';
import type { UpdateInput } from './inputs.ts';
import { occurrenceMatcher } from './later-occurrence.ts';
import { atOccurrence, isRepeating } from './occurrences.ts';
import { findReminders, getReminder } from './read.ts';
import type { DueReminder } from './span.ts';

/** Two reminders of one title, such as morning and evening pills, leave their copies in turn. */
const COPIES_TRIED = 10;
const ADDRESSING = ['id', 'span', 'occurrenceDate'];

export function asksToReopen(current: Reminder, { completed, clear }: UpdateInput): current is DueReminder {
  const isAsked = completed === false || clear?.includes('completed') === true;
  return isAsked && isRepeating(current) && !current.isCompleted && current.due !== undefined;
}

/** Beside other changes, `completed: false` may only repeat what a read showed, and must not delete last month's tick. */
export function asksNothingElse({ completed: _, clear = [], ...others }: UpdateInput): boolean {
  const given = Object.entries(others).filter(([name, value]) => value !== undefined && !ADDRESSING.includes(name));
  return given.length === 0 && clear.every((name) => name === 'completed');
}

/**
 * How many occurrences lie from `earlier` up to the one now due, if completing `earlier` would lead straight there.
 * Another app may pass over the ones that were missed: rent due on 1 January and ticked on 10 March is due on 1 April.
 */
function stepsFrom(earlier: Moment, completedAt: Instant, current: DueReminder): number | undefined {
  const { due, timeZone, rules, skippedDues } = current;
  const endless = rules?.map(withoutEnd);
  let steps = 1;
  for (const next of startsAfter({ start: earlier, timeZone, rules: endless }, startOf(earlier))) {
    if (next === due) return steps;
    const wasPassedOver = skippedDues?.includes(next) || startOf(next) <= completedAt;
    if (!wasPassedOver || startOf(next) > startOf(due)) return undefined;
    steps += 1;
  }
  return undefined;
}

/** The copy that the last completion left, and the reminder as it was before that. */
export async function lastCompletion(
  scope: ReminderScope,
  current: DueReminder,
  { occurrenceDate }: UpdateInput,
): Promise<{ copy: Reminder; reopened: Reminder } | undefined> {
  const { collectionId, title, due, rules } = current;
  if (!rules)
    throw new AppError(
      'unsupported',
      `The ${scope.store.name} store cannot read repeat rules, so it cannot tell which completion was the last. Undo that change in history, or use the Reminders app.`,
    );
  const [isNamed] = occurrenceDate ? await occurrenceMatcher(scope, occurrenceDate) : [() => true];
  const query = { collectionId, includeCompleted: true, due: { to: startOf(due) } };
  const rows = await findReminders(
    scope,
    query,
    (row) => row.isCompleted && row.title === title && row.collectionId === collectionId,
  );
  const earlier = rows.flatMap(({ id, due: was, completedAt = 0 }) =>
    was !== undefined && startOf(was) < startOf(due) && isNamed(was) ? { id, was, completedAt } : [],
  );
  for (const { id, was, completedAt } of earlier
    .sort((a, b) => startOf(b.was) - startOf(a.was))
    .slice(0, COPIES_TRIED)) {
    const steps = stepsFrom(was, completedAt, current);
    if (steps === undefined) continue;
    const refusal = effectRefusal(scope.context.policy, 'reminders', 'delete');
    if (refusal) throw forbidden('Taking back a completion, which deletes its completed copy,', refusal);
    const counted = rules.map((rule) => (rule.count ? { ...rule, count: rule.count + steps } : rule));
    return {
      copy: await getReminder(scope, id),
      reopened: { ...atOccurrence({ ...current, rules: undefined }, was), rules: counted },
    };
  }
  return undefined;
}
