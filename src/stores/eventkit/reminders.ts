import { AppError } from '../../core/errors.ts';
import { withIanaZone } from '../../macos/zone-names.ts';
import { REMINDER_FIELD_NAMES, savedGroups } from '../../model/fields.ts';
import type { Patch } from '../../model/patch.ts';
import type { Reminder, ReminderFields } from '../../model/types.ts';
import type { ReminderStore, SavedReminder, Snapshot } from '../store.ts';
import type { HelperClient } from './client.ts';
import { collectionMethods } from './collections.ts';
import { difference, isEmpty, setAlarmsAside } from './fields.ts';
import type { FullAlarm } from './helper/protocol.ts';

const LACKS = {
  flags: 'EventKit cannot read or set a reminder’s flag. Use a priority or a tag instead.',
  reminderLocation: 'Reminders does not keep a plain location. Use locationTrigger, or put the place in the note.',
};

/** EventKit has no flag, which `native.ts` writes by script. */
const FIELD_GROUPS = savedGroups(REMINDER_FIELD_NAMES.filter((name) => name !== 'isFlagged' && name !== 'location'));

async function save(
  client: HelperClient,
  id: string | undefined,
  patch: Patch<ReminderFields>,
): Promise<SavedReminder> {
  if (patch.isFlagged) throw new AppError('unsupported', LACKS.flags);
  if (patch.location) throw new AppError('unsupported', LACKS.reminderLocation);
  const { reminder, completedCopy } = await client.ask('saveReminder', { id, patch });
  return { reminder: withIanaZone(reminder), ...(completedCopy && { completedCopy: withIanaZone(completedCopy) }) };
}

/** Completing a reminder that repeats would move it on, so it gets its rules only once it is complete. */
async function putBack(client: HelperClient, wanted: ReminderFields, current?: Reminder): Promise<Reminder> {
  const isCompleting = wanted.isCompleted && !current?.isCompleted;
  const first = { ...wanted, location: undefined, rules: isCompleting ? undefined : wanted.rules };
  const { reminder } = await save(
    client,
    current?.id,
    current ? difference<ReminderFields>(current, first, FIELD_GROUPS) : first,
  );
  const rest = difference(reminder, wanted, [['rules']]);
  return isEmpty(rest) ? reminder : (await save(client, reminder.id, rest)).reminder;
}

function fieldsOf<Item extends ReminderFields>({ item, native }: Snapshot<Item>): Item {
  return { ...item, ...(native as { alarms: FullAlarm[] } | undefined) };
}

export function eventKitReminders(client: HelperClient): ReminderStore {
  const remove = async (id: string): Promise<void> => {
    await client.ask('deleteReminder', { id });
  };
  return {
    ...collectionMethods(client),
    lacks: LACKS,
    cannotRestore: 'the flag, tags, subtasks and attachments added in the Reminders app',

    find: async (query) => ({ rows: await client.ask('findReminders', query), warnings: [] }),
    get: async (ids) => (ids.length > 0 ? (await client.ask('getReminders', { ids })).map(withIanaZone) : []),
    async create(fields) {
      if (!(fields.isCompleted && fields.rules?.length)) return (await save(client, undefined, fields)).reminder;
      return client.inSteps(async (steps) => {
        const { id } = (await save(steps, undefined, { ...fields, rules: undefined })).reminder;
        return (await save(client, id, { rules: fields.rules })).reminder;
      });
    },
    update: (id, patch) => save(client, id, patch),
    delete: remove,

    async snapshot({ id }) {
      const [found] = await client.withAllFields().ask('getReminders', { ids: [id] });
      if (!found) return undefined;
      const { item, alarms } = setAlarmsAside(withIanaZone(found));
      return { ref: { id }, item, ...(alarms && { native: { alarms } }) };
    },
    async restore(wanted, current) {
      const { id } = await client.inSteps((steps) => putBack(steps, fieldsOf(wanted), current && fieldsOf(current)));
      return { ref: { id } };
    },
    discard: ({ ref }) => remove(ref.id),
  };
}
