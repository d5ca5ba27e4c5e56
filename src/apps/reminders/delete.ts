import { type Applied, type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { Reminder } from '../../model/types.ts';
import { checkGone } from '../shared/read-back.ts';
import { openReminders, type ReminderScope } from '../shared/scope.ts';
import { noticingSubtasks } from '../shared/unseen-subtasks.ts';
import type { DeleteInput } from './inputs.ts';
import { isRepeating } from './occurrences.ts';
import { getReminder } from './read.ts';
import { writtenReminder } from './record.ts';
import { type DueReminder, withoutThisOccurrence } from './span.ts';
import { dateOf, reminderUpdateStep, withSubtasks } from './update.ts';

async function skipStep(scope: ReminderScope, current: Reminder, rest: Reminder): Promise<Step> {
  const step = reminderUpdateStep(scope, current, rest);
  return {
    ...step,
    label: `${step.label}, deleting the occurrence due ${dateOf(current)}`,
    irreversible: await scope.checkWrite(current, rest),
    apply: async () => ({ ...(await step.apply()), summary: 'Skipped one occurrence of the reminder.' }),
  };
}

export async function planDelete(inputs: DeleteInput[], context: Context): Promise<Plan> {
  const scope = await openReminders(context);
  const reminders = await planEach(inputs, async ({ id, span }) => ({ current: await getReminder(scope, id), span }));
  const named = reminders.map(({ current }) => current.id);
  const steps = await planEach(reminders, async ({ current, span }): Promise<Step> => {
    const { id } = current;
    scope.writable(current.collectionId);
    const repeats = isRepeating(current) && !current.isCompleted && current.due !== undefined;
    const rest = repeats && span === 'this-occurrence' && withoutThisOccurrence(scope, current as DueReminder);
    if (rest) return skipStep(scope, current, rest);
    if (repeats && !span)
      context.warn(
        `Every occurrence of the repeating ${scope.label(current)} goes. span "this-occurrence" skips only the one now due.`,
      );
    const step: Step = {
      verb: 'delete',
      label: scope.label(current),
      before: writtenReminder(scope, current),
      basis: current,
      irreversible: await scope.checkWrite(current, undefined),
      touches: [{ recorder: scope.itemRecorder, ref: { id } }],
      async apply(): Promise<Applied> {
        await scope.store.delete(id);
        return { records: [{ id }], failure: checkGone(await scope.store.get([id])) };
      },
    };
    return noticingSubtasks(scope, current, withSubtasks(scope, step, current, named), { records: [{ id }] });
  });
  // A subtask goes before its parent, which would otherwise have taken it already.
  const rank = ({ before }: Step): number => Number(before?.parentId === undefined);
  return { store: scope.store.name, steps: steps.toSorted((a, b) => rank(a) - rank(b)) };
}
