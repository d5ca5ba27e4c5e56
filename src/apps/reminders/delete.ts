import { type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { Reminder } from '../../model/types.ts';
import { openReminders, type ReminderScope } from '../collections/scope.ts';
import { noticingSubtasks } from '../items/unseen-subtasks.ts';
import type { DeleteInput } from './inputs.ts';
import { laterDueNamed, skipSteps, withSkips } from './later-occurrence.ts';
import { isRepeating } from './occurrences.ts';
import { getReminder } from './read.ts';
import { type DueReminder, withoutThisOccurrence } from './span.ts';
import { dateOf, reminderDeleteStep, reminderUpdateStep, withSubtasks } from './steps.ts';

function asSkip(step: Step): Step {
  return {
    ...step,
    apply: async () => ({ ...(await step.apply()), summary: 'Skipped one occurrence of the reminder.' }),
  };
}

async function skipStep(scope: ReminderScope, current: Reminder, rest: Reminder): Promise<Step> {
  const step = reminderUpdateStep(scope, current, rest);
  const label = `${step.label}, deleting the occurrence due ${dateOf(current)}`;
  return asSkip({ ...step, label, irreversible: await scope.checkWrite(current, rest) });
}

export async function planDelete(inputs: DeleteInput[], context: Context): Promise<Plan> {
  const scope = await openReminders(context);
  const reminders = await planEach(inputs, async (input) => {
    const current = await getReminder(scope, input.id);
    const span = input.span ?? (input.occurrenceDate ? 'this-occurrence' : undefined);
    return { current, span, later: await laterDueNamed(scope, current, input) };
  });
  const named = reminders.map(({ current }) => current.id);
  const own = await planEach(reminders, async ({ current, span, later }): Promise<Step | []> => {
    if (later !== undefined) return [];
    const { id } = current;
    scope.writable(current.collectionId);
    const repeats = isRepeating(current) && !current.isCompleted && current.due !== undefined;
    const rest =
      repeats &&
      span === 'this-occurrence' &&
      withoutThisOccurrence(scope, withSkips(current, reminders) as DueReminder);
    if (rest) return skipStep(scope, current, rest);
    if (repeats && !span)
      context.warn(
        `Every occurrence of the repeating ${scope.label(current)} goes. span "this-occurrence" skips only the one now due.`,
      );
    const step = await reminderDeleteStep(scope, current);
    return noticingSubtasks(scope, current, withSubtasks(scope, step, current, named), { records: [{ id }] });
  });
  // Where a call also skips the occurrence now due, that step has taken the later ones along.
  const written = reminders.flatMap(({ current, later }) => (later === undefined ? current.id : []));
  const ahead = reminders.filter(({ current }) => !written.includes(current.id));
  const steps = [...own.flat(), ...skipSteps(scope, ahead).map(asSkip)];
  // A subtask goes before its parent, which would otherwise have taken it already.
  const rank = ({ before }: Step): number => Number(before?.parentId === undefined);
  return { store: scope.store.name, steps: steps.toSorted((a, b) => rank(a) - rank(b)) };
}
