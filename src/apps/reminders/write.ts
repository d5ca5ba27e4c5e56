import { AppError, invalidInput, quote } from '../../core/errors.ts';
import { type Applied, type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import { forbidden } from '../../core/gate/validate.ts';
import { fold } from '../../core/names.ts';
import type { ResultRecord } from '../../core/results/envelope.ts';
import { effectRefusal } from '../../core/settings/policy.ts';
import { shortId } from '../../core/short-id.ts';
import { formatOptional } from '../../core/time/moment.ts';
import type { Context } from '../../core/tools/definition.ts';
import { patchBetween } from '../../model/patch.ts';
import type { NativeWrites, Reminder, ReminderFields, ReminderRow } from '../../model/types.ts';
import type { ItemRef, SavedReminder } from '../../stores/store.ts';
import { changedFields, checkGone, checkSaved, evenIfPartial, requireChange } from '../shared/edits.ts';
import { removesOccurrences } from '../shared/rules.ts';
import { openReminders, type ReminderScope, viewOf } from '../shared/scope.ts';
import { noticingSubtasks } from '../shared/unseen-subtasks.ts';
import { editedReminder } from './edit.ts';
import { overdueAt } from './filters.ts';
import type { CreateInput, DeleteInput, UpdateInput } from './inputs.ts';
import { comingDue, isRepeating } from './occurrences.ts';
import { findReminders, getReminder } from './read.ts';
import { reminderRecord } from './record.ts';
import { changesRule, type Dated, moveFor, movesRepeating, spanNeeded, withoutThisOccurrence } from './span.ts';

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

async function createStep(scope: ReminderScope, draft: ReminderFields): Promise<Step> {
  await scope.checkWrite(undefined, draft);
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
  if (inputs.some(({ targetList, parentId }) => !targetList && !parentId)) await scope.learnDefault();
  const drafts = await planEach(inputs, async (input) => {
    const { targetList, parentId } = input;
    const list =
      parentId && !targetList ? (await getReminder(scope, parentId)).collectionId : scope.target(targetList).id;
    const empty = { collectionId: scope.writable(list).id, title: '', priority: 0, isCompleted: false };
    return editedReminder<ReminderFields>(scope, empty, input);
  });
  await warnOfDuplicates(scope, drafts);
  return { store: scope.store.name, steps: await planEach(drafts, (draft) => createStep(scope, draft)) };
}

/** Some programs repeat a to-do from its start, with no due date. */
function dateOf({ due, start }: Reminder): string | undefined {
  return formatOptional(due ?? start);
}

/** What to say of a repeating reminder that a completion has moved on, if only as far as another missed date. */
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

/** Shortcuts replaces the whole list, which would lose a tag that was added while a long call was running. */
async function requireSameTags(scope: ReminderScope, planned: Reminder): Promise<void> {
  if (String((await getReminder(scope, planned.id)).nativeTags) !== String(planned.nativeTags))
    throw new AppError('conflict', `The tags of the ${scope.label(planned)} have just changed. Repeat the call.`);
}

/** Saves only the fields that differ, and nothing if none does. */
export function reminderUpdateStep(scope: ReminderScope, current: Reminder, wanted: Reminder): Step {
  const patch = patchBetween<ReminderFields & NativeWrites>(current, wanted);
  const [before, after] = [recordOf(scope, current), recordOf(scope, wanted)];
  const ref: ItemRef = {
    id: current.id,
    withFlag: 'isFlagged' in patch || undefined,
    withTags: 'nativeTags' in patch || undefined,
  };
  scope.writable(current.collectionId);
  return {
    verb: 'update',
    label: scope.label(current),
    before,
    after,
    basis: [current, patch],
    isFinal: Object.keys(patch).join() === 'parentId' || undefined,
    touches: [{ recorder: scope.itemRecorder, ref }],
    async apply(): Promise<Applied> {
      if (Object.keys(patch).length === 0) return { records: [before], changed: [] };
      if (ref.withTags) await requireSameTags(scope, current);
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
function withSubtasks(scope: ReminderScope, step: Step, parent: Reminder, named: string[]): Step {
  const ids = (parent.nativeSubtasks ?? []).map(({ id }) => id).filter((id) => !named.includes(id));
  return {
    ...step,
    label: ids.length > 0 && step.verb === 'delete' ? `${step.label} and its ${ids.length} subtask(s)` : step.label,
    touches: [...ids.map((id) => ({ recorder: scope.itemRecorder, ref: { id } })), ...step.touches],
  };
}

/** The occurrence is made first, so that a failure half way leaves one too many rather than one too few. */
async function detachSteps(scope: ReminderScope, detached: ReminderFields, series: Step): Promise<Step[]> {
  scope.context.warn(
    `The moved occurrence of ${quote(detached.title)} becomes a reminder of its own, with a new id. The old id is the repeating reminder, at its next date.`,
  );
  return [await createStep(scope, detached), series];
}

/** Whether the new rules take occurrences away, which only a policy that allows deleting may do. */
function checkRemoval({ context }: ReminderScope, current: Reminder, wanted: Reminder): boolean {
  const start = current.due ?? current.start;
  if (start === undefined || current.isCompleted) return false;
  const removes = removesOccurrences({ ...current, start }, { ...wanted, start: wanted.due ?? start }, context.now);
  const refusal = removes && effectRefusal(context.policy, 'reminders', 'delete');
  if (refusal) throw forbidden('A change of rule that removes occurrences', refusal);
  return removes;
}

interface Edit {
  input: UpdateInput;
  current: Reminder;
  edited: Reminder;
}

async function updateSteps(scope: ReminderScope, { input, current, edited }: Edit, named: string[]): Promise<Step[]> {
  const isMove = movesRepeating(current, edited);
  if (isMove && input.span === 'this-occurrence' && changesRule(input))
    throw invalidInput('span', '"this-occurrence" keeps the schedule, so it cannot go with a change of recurrence.');
  const { wanted, detached } =
    isMove && input.span && !changesRule(input)
      ? moveFor(scope, current as Dated, edited as Dated, input.span)
      : { wanted: edited };
  const removes = changesRule(input) && checkRemoval(scope, current, wanted);
  const step = { ...reminderUpdateStep(scope, current, wanted), irreversible: await scope.checkWrite(current, wanted) };
  if (removes) step.label += ', deleting the occurrences that its new rule lacks';
  if (detached) return detachSteps(scope, detached, step);
  const spreads = wanted.collectionId !== current.collectionId || wanted.isCompleted !== current.isCompleted;
  return [spreads ? withSubtasks(scope, step, current, named) : step];
}

/** Neither `shift` nor a bare date says outright where the reminder ends up. */
function warnIfStillOverdue({ context }: ReminderScope, edits: Edit[]): void {
  const isOverdue = overdueAt(context.now);
  const { length } = edits.filter(
    ({ input, current, edited }) => (input.shift ?? input.dueDate) && isOverdue(current) && isOverdue(edited),
  );
  if (length > 0) context.warn(`Still overdue after the move: ${length} of ${edits.length}. See each dueDate.`);
}

export async function planUpdate(inputs: UpdateInput[], context: Context): Promise<Plan> {
  const scope = await openReminders(context);
  const edits = await planEach(inputs, async (input): Promise<Edit> => {
    requireChange(input, ['id', 'span']);
    const current = await getReminder(scope, input.id, input.flagged !== undefined || input.clear?.includes('flagged'));
    return { input, current, edited: await editedReminder(scope, current, input) };
  });
  const unclear = edits.filter(
    ({ input, current, edited }) => movesRepeating(current, edited) && !input.span && !changesRule(input),
  );
  if (unclear.length > 0) throw spanNeeded(unclear.map(({ current }) => scope.label(current)));
  warnIfStillOverdue(scope, edits);
  const named = edits.map(({ current }) => current.id);
  const steps = await planEach(edits, (edit) => updateSteps(scope, edit, named));
  return { store: scope.store.name, steps: steps.flat() };
}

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
    const rest = repeats && span === 'this-occurrence' && withoutThisOccurrence(scope, current as Dated);
    if (rest) return skipStep(scope, current, rest);
    if (repeats && !span)
      context.warn(
        `Every occurrence of the repeating ${scope.label(current)} goes. span "this-occurrence" skips only the one now due.`,
      );
    const step: Step = {
      verb: 'delete',
      label: scope.label(current),
      before: recordOf(scope, current),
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
