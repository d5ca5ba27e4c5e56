import { quote } from '../../core/errors.ts';
import { type Applied, type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import { fold } from '../../core/names.ts';
import { shortId } from '../../core/short-id.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { Reminder, ReminderFields, ReminderRow } from '../../model/types.ts';
import type { Extras } from '../../stores/store.ts';
import { openReminders, type ReminderScope } from '../collections/scope.ts';
import { warnIfLongPast } from '../items/edits.ts';
import { checkSaved, evenIfPartial } from '../items/read-back.ts';
import { editedReminder } from './edit.ts';
import type { CreateInput } from './inputs.ts';
import { findReminders, getReminder } from './read.ts';
import { writtenReminder } from './record.ts';

/** Warns of open reminders with the same title in the same list, unless their due dates tell them apart. */
export async function warnOfDuplicates(scope: ReminderScope, drafts: ReminderFields[]): Promise<void> {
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

export async function createStep(scope: ReminderScope, draft: ReminderFields, extras?: Extras): Promise<Step> {
  await scope.checkWrite(undefined, draft);
  const after = writtenReminder(scope, draft);
  return {
    verb: 'create',
    label: scope.label(draft),
    after,
    basis: draft,
    touches: [],
    async apply(): Promise<Applied> {
      const [reminder, stopped] = await evenIfPartial(scope.store.create(draft, extras), (item: Reminder) => item);
      const record = writtenReminder(scope, reminder);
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
  for (const { due, isCompleted } of drafts) if (!isCompleted) warnIfLongPast('dueDate', due, context);
  await warnOfDuplicates(scope, drafts);
  return { store: scope.store.name, steps: await planEach(drafts, (draft) => createStep(scope, draft)) };
}
