/** The checklist tool. Each write is an update of the reminder's notes. */

import { AppError, invalidInput, notFound, quote } from '../../core/errors.ts';
import { type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import type { ReadResult, ResultRecord } from '../../core/results/envelope.ts';
import { pageOfOne } from '../../core/results/page.ts';
import { shortId } from '../../core/short-id.ts';
import { LIMITS } from '../../core/tools/arguments.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { Reminder } from '../../model/types.ts';
import { openReminders, type ReminderScope, viewOf } from '../collections/scope.ts';
import { requireNoteFits } from '../items/edits.ts';
import type { SubtaskInput } from './inputs.ts';
import {
  addSubtasks,
  editSubtask,
  readSubtasks,
  removeSubtask,
  reorderSubtasks,
  type Subtask,
} from './markup/checklist.ts';
import { needsRemindersApp, subtasksOf } from './native.ts';
import { getReminder } from './read.ts';
import { reminderUpdateStep } from './steps.ts';

interface Edit {
  notes: string;
  record: ResultRecord;
  changed?: string[];
}

interface Addressed {
  reminderId: string;
  subtaskId?: string;
  order?: string[];
}

interface Draft {
  reminder: Reminder;
  edits: Edit[];
}

export async function readChecklist(input: SubtaskInput<'read'>, context: Context): Promise<ReadResult> {
  const scope = await openReminders(context);
  if (!viewOf(scope, true, input.detail).seesDetails)
    throw invalidInput('detail', 'must be true to read a checklist in private mode.');
  const reminder = await getReminder(scope, input.reminderId);
  return {
    store: scope.store.name,
    ...(await pageOfOne(input, { parentTitle: reminder.title, subtasks: subtasksOf(reminder) })),
  };
}

function findSubtask(notes: string, id: string): Subtask {
  const subtask = readSubtasks(notes).find((each) => each.id === id);
  if (!subtask) throw notFound('Subtask', id);
  return subtask;
}

function stepFor(scope: ReminderScope, { reminder, edits }: Draft): Step {
  const notes = edits.at(-1)?.notes || undefined;
  requireNoteFits(notes, reminder.notes, LIMITS.note);
  const step = reminderUpdateStep(scope, reminder, { ...reminder, notes });
  const { seesDetails } = viewOf(scope, true);
  const records = edits.map(({ record }) => (seesDetails ? record : { ...record, title: undefined }));
  const changed = edits.some((edit) => edit.changed) ? edits.flatMap((edit) => edit.changed ?? []) : undefined;
  // The update checks the saved notes against the planned ones, so these records are what is stored.
  return {
    ...step,
    label: `the checklist of ${step.label}`,
    apply: async () => ({ ...(await step.apply()), records, changed }),
  };
}

function refuseNative({ nativeSubtasks }: Reminder, { subtaskId, order }: Addressed): void {
  const named = new Set([subtaskId ?? '', ...(order ?? [])].map(shortId));
  if (!nativeSubtasks?.some(({ id }) => named.has(shortId(id)))) return;
  throw needsRemindersApp(
    'reorder, unnest or edit a subtask made in the Reminders app through its parent',
    'It is a reminder of its own: complete, retitle or delete it with reminders_tasks and its id.',
  );
}

/** Edits of one reminder build on each other and are saved as one. */
async function planEdits<Input extends Addressed>(
  inputs: Input[],
  context: Context,
  edit: (notes: string, input: Input) => Edit,
): Promise<Plan> {
  const scope = await openReminders(context);
  const drafts = new Map<string, Draft>();
  await planEach(inputs, async (input) => {
    const draft = drafts.get(input.reminderId) ?? { reminder: await getReminder(scope, input.reminderId), edits: [] };
    refuseNative(draft.reminder, input);
    draft.edits.push(edit(draft.edits.at(-1)?.notes ?? draft.reminder.notes ?? '', input));
    drafts.set(input.reminderId, draft);
  });
  return { store: scope.store.name, steps: [...drafts.values()].map((draft) => stepFor(scope, draft)) };
}

function change(
  notes: string,
  before: Subtask,
  { title = before.title, isCompleted = before.isCompleted }: Partial<Subtask>,
): Edit {
  const changed = [
    ...(title === before.title ? [] : ['title']),
    ...(isCompleted === before.isCompleted ? [] : ['isCompleted']),
  ];
  return {
    notes: editSubtask(notes, before.id, { title, isCompleted }),
    record: { id: before.id, title, isCompleted },
    changed,
  };
}

export function planCreate(inputs: SubtaskInput<'create'>[], context: Context): Promise<Plan> {
  return planEdits(inputs, context, (notes, { title, completed = false }) => {
    const subtask = { id: context.newToken(), title, isCompleted: completed };
    return { notes: addSubtasks(notes, [subtask]), record: subtask };
  });
}

export function planUpdate(inputs: SubtaskInput<'update'>[], context: Context): Promise<Plan> {
  return planEdits(inputs, context, (notes, { subtaskId, title, completed }) => {
    if (title === undefined && completed === undefined) {
      throw new AppError(
        'invalid_input',
        'Nothing to update: give title or completed. A blank value never clears a field.',
      );
    }
    return change(notes, findSubtask(notes, subtaskId), { title, isCompleted: completed });
  });
}

export function planToggle(inputs: SubtaskInput<'one'>[], context: Context): Promise<Plan> {
  return planEdits(inputs, context, (notes, { subtaskId }) => {
    const subtask = findSubtask(notes, subtaskId);
    return change(notes, subtask, { isCompleted: !subtask.isCompleted });
  });
}

export function planDelete(inputs: SubtaskInput<'one'>[], context: Context): Promise<Plan> {
  return planEdits(inputs, context, (notes, { reminderId, subtaskId }) => ({
    notes: removeSubtask(notes, findSubtask(notes, subtaskId).id),
    record: { reminderId, subtaskId },
  }));
}

export function planReorder(inputs: SubtaskInput<'reorder'>[], context: Context): Promise<Plan> {
  return planEdits(inputs, context, (notes, { reminderId, order }) => {
    const ids = readSubtasks(notes).map(({ id }) => id);
    if (ids.toSorted().join() !== order.toSorted().join() || ids.length !== order.length) {
      throw invalidInput(
        'order',
        `must name each subtask id once: ${ids.slice(0, 100).map(quote).join(', ') || 'there are none'}.`,
      );
    }
    return { notes: reorderSubtasks(notes, order), record: { reminderId, order } };
  });
}
