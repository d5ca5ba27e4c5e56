import { quote } from '../../core/errors.ts';
import { type Applied, type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import { fold } from '../../core/names.ts';
import type { ResultRecord } from '../../core/results/envelope.ts';
import { shortId } from '../../core/short-id.ts';
import { formatOptional } from '../../core/time/moment.ts';
import type { Context } from '../../core/tools/definition.ts';
import { patchBetween } from '../../model/patch.ts';
import type { Reminder, ReminderFields, ReminderRow } from '../../model/types.ts';
import type { ItemRef, SavedReminder } from '../../stores/store.ts';
import { changedFields, checkGone, checkSaved, evenIfPartial, requireChange } from '../shared/edits.ts';
import { openReminders, type ReminderScope, viewOf } from '../shared/scope.ts';
import { editedReminder } from './edit.ts';
import type { CreateInput, UpdateInput } from './inputs.ts';
import { findReminders, getReminder } from './read.ts';
import { reminderRecord } from './record.ts';

function recordOf(scope: ReminderScope, reminder: ReminderFields): ResultRecord {
  return reminderRecord(scope.redact(reminder), scope.titleOf(reminder), viewOf(scope, true));
}

/** Warns of open reminders with the same title in the same list, unless their due dates tell them apart. */
async function warnOfDuplicates(scope: ReminderScope, drafts: ReminderFields[]): Promise<void> {
  const keyOf = ({ collectionId, title }: ReminderRow | ReminderFields): string =>
    `${collectionId}\n${fold(title.trim())}`;
  const keys = new Set(drafts.map(keyOf));
  const lists = new Set(drafts.map(({ collectionId }) => collectionId));
  const query = { collectionId: lists.size === 1 ? [...lists][0] : undefined, includeCompleted: false };
  const namesakes = await findReminders(scope, query, (row) => !row.isCompleted && keys.has(keyOf(row)));
  for (const draft of drafts) {
    const twin = namesakes.find(
      (row) =>
        keyOf(row) === keyOf(draft) && (row.due === draft.due || row.due === undefined || draft.due === undefined),
    );
    if (twin)
      scope.context.warn(
        `This looks like a duplicate of the open ${scope.label(twin)} (id ${quote(shortId(twin.id))}).`,
      );
  }
}

function createStep(scope: ReminderScope, draft: ReminderFields): Step {
  const after = recordOf(scope, draft);
  return {
    verb: 'create',
    label: scope.label(draft),
    after,
    basis: draft,
    touches: [],
    async apply(): Promise<Applied> {
      const [reminder, stopped] = await evenIfPartial(scope.store.create(draft), (item: Reminder) => item);
      const record = recordOf(scope, reminder);
      const created = [{ recorder: scope.itemRecorder, ref: { id: reminder.id, withFlag: reminder.isFlagged } }];
      return { records: [record], created, failure: checkSaved(after, record, Object.keys(after), stopped) };
    },
  };
}

export async function planCreate(inputs: CreateInput[], context: Context): Promise<Plan> {
  const scope = await openReminders(context);
  if (inputs.some(({ targetList }) => !targetList)) await scope.learnDefault();
  const drafts = await planEach(inputs, (input) => {
    const empty = { collectionId: scope.target(input.targetList).id, title: '', priority: 0, isCompleted: false };
    return editedReminder<ReminderFields>(scope, empty, input);
  });
  await warnOfDuplicates(scope, drafts);
  return { store: scope.store.name, steps: drafts.map((draft) => createStep(scope, draft)) };
}

/** Some programs repeat a to-do from its start, with no due date. */
function dateOf({ due, start }: Reminder): string | undefined {
  return formatOptional(due ?? start);
}

/** The same id is open again afterwards, which would read as a failure unless the reply says what was completed. */
function repeatCompleted(scope: ReminderScope, before: Reminder, saved: SavedReminder, changed: string[]): Applied {
  const { reminder, completedCopy: copy } = saved;
  const [done, next] = [copy ?? before, reminder].map(dateOf);
  scope.context.warn(
    `This reminder repeats: the occurrence due ${done} is completed, and it is open again, due ${next}. Do not complete it again.`,
  );
  return {
    records: [
      {
        ...recordOf(scope, reminder),
        completedOccurrence: { id: copy && shortId(copy.id), dueDate: done },
        nextDueDate: next,
      },
    ],
    created: copy && [{ recorder: scope.itemRecorder, ref: { id: copy.id } }],
    movedTo: { id: reminder.id },
    changed,
  };
}

/** Saves only the fields that differ, and nothing if none does. */
export function reminderUpdateStep(scope: ReminderScope, current: Reminder, wanted: Reminder): Step {
  const patch = patchBetween<ReminderFields>(current, wanted);
  const [before, after] = [recordOf(scope, current), recordOf(scope, wanted)];
  const ref: ItemRef = { id: current.id, withFlag: 'isFlagged' in patch || undefined };
  scope.writable(current.collectionId);
  return {
    verb: 'update',
    label: scope.label(current),
    before,
    after,
    basis: [current, patch],
    touches: [{ recorder: scope.itemRecorder, ref }],
    async apply(): Promise<Applied> {
      if (Object.keys(patch).length === 0) return { records: [before], changed: [] };
      const [saved, stopped] = await evenIfPartial(
        scope.store.update(current.id, patch),
        (reminder: Reminder): SavedReminder => ({ reminder }),
      );
      saved.warnings?.forEach(scope.context.warn);
      const record = recordOf(scope, saved.reminder);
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

/** Native subtasks may share their parent's fate, so they are journalled with it, unless the call names them itself. */
function withSubtasks(scope: ReminderScope, step: Step, parent: Reminder, inputs: { id: string }[]): Step {
  const ids = (parent.nativeSubtasks ?? []).map(({ id }) => id).filter((id) => !inputs.some((each) => each.id === id));
  return {
    ...step,
    label: ids.length > 0 && step.verb === 'delete' ? `${step.label} and its ${ids.length} subtask(s)` : step.label,
    touches: [...ids.map((id) => ({ recorder: scope.itemRecorder, ref: { id } })), ...step.touches],
  };
}

export async function planUpdate(inputs: UpdateInput[], context: Context): Promise<Plan> {
  const scope = await openReminders(context);
  const steps = await planEach(inputs, async (input) => {
    requireChange(input, ['id']);
    const current = await getReminder(scope, input.id, input.flagged !== undefined);
    const wanted = await editedReminder(scope, current, input);
    const step = {
      ...reminderUpdateStep(scope, current, wanted),
      irreversible: await scope.checkWrite(current, wanted),
    };
    const spreads = wanted.collectionId !== current.collectionId || wanted.isCompleted !== current.isCompleted;
    return spreads ? withSubtasks(scope, step, current, inputs) : step;
  });
  return { store: scope.store.name, steps };
}

export async function planDelete(inputs: { id: string }[], context: Context): Promise<Plan> {
  const scope = await openReminders(context);
  const steps = await planEach(inputs, async (input): Promise<Step> => {
    const current = await getReminder(scope, input.id);
    const { id } = current;
    scope.writable(current.collectionId);
    const step: Step = {
      verb: 'delete',
      label: scope.label(current),
      before: recordOf(scope, current),
      basis: current,
      irreversible: [...(await scope.checkWrite(current, undefined)), ...scope.deletionLosses],
      touches: [{ recorder: scope.itemRecorder, ref: { id } }],
      async apply(): Promise<Applied> {
        await scope.store.delete(id);
        return { records: [{ id }], failure: checkGone(await scope.store.get([id])) };
      },
    };
    return withSubtasks(scope, step, current, inputs);
  });
  // A subtask goes before its parent, which would otherwise have taken it already.
  const rank = ({ before }: Step): number => Number(before?.parentId === undefined);
  return { store: scope.store.name, steps: steps.toSorted((a, b) => rank(a) - rank(b)) };
}
