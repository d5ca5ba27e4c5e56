import { AppError } from '../../core/errors.ts';
import { forgetReads } from '../../core/gate/apply/write-call.ts';
import { withIanaZone } from '../../macos/zone-names.ts';
import { REMINDER_FIELD_NAMES, savedGroups } from '../../model/fields.ts';
import type { Patch } from '../../model/patch.ts';
import type { Reminder, ReminderFields, Rule } from '../../model/types.ts';
import type { FoundReminders, ListWatch, ReminderQuery, ReminderStore, SavedReminder, Snapshot } from '../store.ts';
import type { HelperClient } from './client.ts';
import { collectionMethods } from './collections.ts';
import { groupedPatch, isEmpty, setAlarmsAside } from './fields.ts';
import type { FullAlarm } from './helper/protocol.ts';

export type EventKitReminders = ReminderStore & Required<Pick<ReminderStore, 'createMany' | 'watchList'>>;

const LACKS = {
  flags: 'EventKit cannot read or set a reminder’s flag. Use a priority or a tag instead.',
  reminderLocation: 'Reminders does not keep a plain location. Use locationTrigger, or put the place in the note.',
};

const UNDATED_COMPLETIONS = 'Any that record no date of completion are left out.';

/** EventKit has no flag, which `native.ts` writes by script. */
const FIELD_GROUPS = savedGroups(REMINDER_FIELD_NAMES.filter((name) => name !== 'isFlagged' && name !== 'location'));

function refusalOf({ isFlagged, location }: Patch<ReminderFields>): AppError | undefined {
  if (isFlagged) return new AppError('unsupported', LACKS.flags);
  return location ? new AppError('unsupported', LACKS.reminderLocation) : undefined;
}

async function save(
  client: HelperClient,
  id: string | undefined,
  patch: Patch<ReminderFields>,
): Promise<SavedReminder> {
  const refusal = refusalOf(patch);
  if (refusal) throw refusal;
  const { reminder, completedCopy } = await client.ask('saveReminder', { id, patch });
  return { reminder: withIanaZone(reminder), ...(completedCopy && { completedCopy: withIanaZone(completedCopy) }) };
}

/** Completing a repeating reminder would advance it, so a restored reminder gets its rules after completion. */
async function putBack(client: HelperClient, wanted: ReminderFields, current?: Reminder): Promise<Reminder> {
  const isCompleting = wanted.isCompleted && !current?.isCompleted;
  const first = { ...wanted, location: undefined, rules: isCompleting ? undefined : wanted.rules };
  const { reminder } = await save(
    client,
    current?.id,
    current ? groupedPatch<ReminderFields>(current, first, FIELD_GROUPS) : first,
  );
  const rest = groupedPatch(reminder, wanted, [['rules']]);
  return isEmpty(rest) ? reminder : (await save(client, reminder.id, rest)).reminder;
}

function fieldsOf<Item extends ReminderFields>({ item, storeData }: Snapshot<Item>): Item {
  return { ...item, ...(storeData as { alarms: FullAlarm[] } | undefined) };
}

/** Completing a repeating reminder would advance it, so a reminder created complete gets its rules afterwards. */
function lateRules({ isCompleted, rules }: ReminderFields): Rule[] | undefined {
  return isCompleted && rules?.length ? rules : undefined;
}

function withoutLateRules(fields: ReminderFields): ReminderFields {
  return lateRules(fields) ? { ...fields, rules: undefined } : fields;
}

async function addLateRules(client: HelperClient, created: Reminder, fields: ReminderFields): Promise<Reminder> {
  const rules = lateRules(fields);
  return rules ? (await save(client, created.id, { rules })).reminder : created;
}

async function createMany(client: HelperClient, all: ReminderFields[]): Promise<(Reminder | AppError)[]> {
  const patches = all.filter((fields) => !refusalOf(fields)).map(withoutLateRules);
  const saved = await client.createMany('saveNewReminders', { patches }, withIanaZone);
  const results: (Reminder | AppError)[] = [];
  for (const fields of all) {
    const result = refusalOf(fields) ?? (saved.shift() as Reminder | AppError);
    results.push(result instanceof AppError ? result : await addLateRules(client, result, fields));
  }
  return results;
}

async function find(client: HelperClient, query: ReminderQuery): Promise<FoundReminders> {
  const { rows, earlierCount } =
    query.countBefore === undefined
      ? { rows: await client.ask('findReminders', query), earlierCount: 0 }
      : await client.ask('findAndCountReminders', query);
  // EventKit's bounds leave such reminders out, so only fetching every completed one would show whether there are any.
  const isBounded = (query.completed?.from ?? query.completed?.to) !== undefined;
  return { rows: rows.map(withIanaZone), earlierCount, warnings: isBounded ? [UNDATED_COMPLETIONS] : [] };
}

function snapshotOf(reminder: Reminder): Snapshot<Reminder> {
  const { item, alarms } = setAlarmsAside(withIanaZone(reminder));
  return { ref: { id: item.id }, item, ...(alarms && { storeData: { alarms } }) };
}

/** EventKit lists subtasks as plain reminders, so a deleted subtask shows only by being missing afterwards. */
async function watchList(client: HelperClient, collectionId: string): Promise<ListWatch> {
  const query = { collectionId, includeCompleted: true, isWhole: true };
  const held = ((await client.withAllFields().ask('findReminders', query)) as Reminder[]).map(snapshotOf);
  const left = new Map(held.map((snapshot) => [snapshot.ref.id, snapshot]));
  return {
    held,
    async gone() {
      const present = new Set(await client.ask('contents', { id: collectionId }));
      const ids = [...left.keys()].filter((id) => !present.has(id));
      const moved = new Set((await client.ask('getReminders', { ids })).map(({ id }) => id));
      const gone = ids.flatMap((id) => (moved.has(id) ? [] : (left.get(id) ?? [])));
      for (const id of ids) left.delete(id);
      return gone;
    },
  };
}

export function eventKitReminders(client: HelperClient): EventKitReminders {
  const remove = async (id: string): Promise<void> => {
    await client.ask('deleteReminder', { id });
  };
  return {
    ...collectionMethods(client),
    lacks: LACKS,
    cannotRestore: 'the flag, tags, subtasks and attachments added in the Reminders app',

    find: (query) => find(client, query),
    get: async (ids) => (ids.length > 0 ? (await client.ask('getReminders', { ids })).map(withIanaZone) : []),
    create: async (fields) =>
      addLateRules(client, (await save(client, undefined, withoutLateRules(fields))).reminder, fields),
    update: (id, patch) => save(client, id, patch),
    createMany: (all) => createMany(client, all),
    delete: remove,
    watchList: (collectionId) => watchList(client, collectionId),

    async snapshot({ id, withFlag, withTags }) {
      // A flag or a tag is written by a script, which cannot confirm that the reminder is still as it was read.
      if (withFlag || withTags) forgetReads();
      const [found] = await client.withAllFields().ask('getReminders', { ids: [id] });
      return found && snapshotOf(found);
    },
    async restore(wanted, current) {
      const { id } = await putBack(client.withAllFields(), fieldsOf(wanted), current && fieldsOf(current));
      return { ref: { id } };
    },
    discard: ({ ref }) => remove(ref.id),
  };
}
