/** The steps that change or delete one stored reminder. */
import { AppError } from '../../core/errors.ts';
import type { Applied, Step } from '../../core/gate/plan.ts';
import { shortId } from '../../core/short-id.ts';
import { formatOptional } from '../../core/time/moment.ts';
import { patchBetween } from '../../model/patch.ts';
import type { NativeWrites, Reminder, ReminderFields } from '../../model/types.ts';
import type { ItemRef, SavedReminder } from '../../stores/store.ts';
import type { ReminderScope } from '../collections/scope.ts';
import { changedFields, checkGone, checkSaved, evenIfPartial } from '../items/read-back.ts';
import { overdueAt } from './filters.ts';
import { comingDue } from './occurrences.ts';
import { getReminder } from './read.ts';
import { writtenReminder } from './record.ts';

/** Some programs repeat a to-do from its start, with no due date. */
export function dateOf({ due, start }: Reminder): string | undefined {
  return formatOptional(due ?? start);
}

/** Advice on a repeating reminder that a completion has moved on, perhaps only to another missed date. */
function afterCompletion({ context }: ReminderScope, reminder: Reminder): string {
  if (!overdueAt(context.now)(reminder)) return 'Do not complete it again.';
  if (!reminder.rules) return 'That is still overdue. Completing it again marks that occurrence done too.';
  const coming = formatOptional(comingDue(reminder, context.now));
  const change = coming ? { dueDate: coming, span: 'this-occurrence' } : { completed: true, clear: ['recurrence'] };
  return `That is still overdue. To skip all that were missed, call ${JSON.stringify({ action: 'update', id: shortId(reminder.id), ...change })}.`;
}

/** The same id is open again afterwards, which would read as a failure unless the reply says what was completed. */
function repeatCompleted(scope: ReminderScope, before: Reminder, saved: SavedReminder, changed: string[]): Applied {
  const { reminder, completedCopy: copy } = saved;
  const [done, next] = [copy ?? before, reminder].map(dateOf);
  scope.context.warn(
    `This reminder repeats: the occurrence due ${done} is completed, and it is open again, due ${next}. ${afterCompletion(scope, reminder)}`,
  );
  return {
    records: [
      {
        ...writtenReminder(scope, reminder),
        completedOccurrence: { id: copy && shortId(copy.id), dueDate: done },
        nextDueDate: next,
      },
    ],
    created: copy && [{ recorder: scope.itemRecorder, ref: { id: copy.id } }],
    movedTo: { id: reminder.id },
    changed,
  };
}

/** Shortcuts replaces the whole list of tags, which would lose a tag that was added while a long call was running. */
async function requireSameTags(scope: ReminderScope, planned: Reminder): Promise<void> {
  if (String((await getReminder(scope, planned.id)).nativeTags) !== String(planned.nativeTags))
    throw new AppError('conflict', `The tags of the ${scope.label(planned)} have just changed. Repeat the call.`);
}

/** Saves only the fields that differ, and nothing if none does. */
export function reminderUpdateStep(scope: ReminderScope, current: Reminder, wanted: Reminder): Step {
  const patch = patchBetween<ReminderFields & NativeWrites>(current, wanted);
  const [before, after] = [writtenReminder(scope, current), writtenReminder(scope, wanted)];
  const ref: ItemRef = {
    id: current.id,
    withFlag: 'isFlagged' in patch || undefined,
    withTags: 'nativeTags' in patch || undefined,
  };
  scope.writable(current.collectionId);
  const changesNothing = Object.keys(patch).length === 0;
  return {
    verb: 'update',
    changesNothing,
    label: scope.label(current),
    before,
    after,
    basis: [current, patch],
    isFinal: Object.keys(patch).join() === 'parentId' || undefined,
    touches: [{ recorder: scope.itemRecorder, ref }],
    async apply(): Promise<Applied> {
      if (changesNothing) return { records: [before], changed: [] };
      if (ref.withTags) await requireSameTags(scope, current);
      const [saved, stopped] = await evenIfPartial(
        scope.store.update(current.id, patch),
        (reminder: Reminder): SavedReminder => ({ reminder }),
      );
      saved.warnings?.forEach(scope.context.warn);
      const record = writtenReminder(scope, saved.reminder);
      const asked = changedFields(before, after);
      // The completed copy may be slow to appear, and an error here would invite completing another occurrence.
      const hasAdvanced = patch.isCompleted && !saved.reminder.isCompleted && dateOf(saved.reminder) !== dateOf(wanted);
      if (hasAdvanced) return repeatCompleted(scope, wanted, saved, [...new Set([...asked, 'dueDate'])]);
      const movedTo = { ...ref, id: saved.reminder.id };
      return {
        records: [record],
        movedTo,
        changed: changedFields(before, record),
        failure: checkSaved(after, record, asked, stopped),
      };
    },
  };
}

/**
 * Native subtasks may be moved, completed or deleted with their parent, so they are journalled with it, unless the call
 * names them itself.
 */
export function withSubtasks(scope: ReminderScope, step: Step, parent: Reminder, named: string[]): Step {
  const ids = (parent.nativeSubtasks ?? []).map(({ id }) => id).filter((id) => !named.includes(id));
  return {
    ...step,
    label: ids.length > 0 && step.verb === 'delete' ? `${step.label} and its ${ids.length} subtask(s)` : step.label,
    touches: [...ids.map((id) => ({ recorder: scope.itemRecorder, ref: { id } })), ...step.touches],
  };
}

export async function reminderDeleteStep(scope: ReminderScope, current: Reminder): Promise<Step> {
  const { id } = current;
  return {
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
}
