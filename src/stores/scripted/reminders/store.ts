/** Reminders for a host that macOS denies EventKit: read from the databases, written by script. */

import { AppError, notFound, quote } from '../../../core/errors.ts';
import type { Settings } from '../../../core/settings/settings.ts';
import { pollUntil } from '../../../macos/poll.ts';
import { openRemindersDatabases, type RemindersDatabases } from '../../../macos/reminders/database.ts';
import { deletionNotices, placesOf } from '../../../macos/reminders/notices.ts';
import { type RemindersRunner, remindersRunner } from '../../../macos/reminders/scripting.ts';
import { readNativeFields } from '../../../macos/reminders/structure.ts';
import type { Access } from '../../../model/access.ts';
import { applyPatch } from '../../../model/patch.ts';
import { subtasksText } from '../../../model/subtasks.ts';
import type { Reminder, ReminderFields, ReminderRow } from '../../../model/types.ts';
import type { ReminderQuery, ReminderStore, SavedReminder } from '../../store.ts';
import { cannotScript, putByScript, removeByScript, type Writer } from '../writer.ts';
import { inList, listMethods } from './lists.ts';
import { findIn, readIn, type StoredReminder } from './read.ts';
import { alertsOf, REMINDERS_LACKS, reminderValues, whyCopied } from './values.ts';

/** Throws if scripting cannot make the change, or could only by losing something. */
function checkUpdate({ reminder, beyondScripts }: StoredReminder, wanted: ReminderFields): string[] {
  const why = whyCopied(reminder, wanted);
  const [alerts, wantedAlerts] = [alertsOf(reminder), alertsOf(wanted)];
  if (!why && Math.max(alerts.length, wantedAlerts.length) > 1 && alerts.join() !== wantedAlerts.join())
    throw cannotScript('the reminder would have several alarms to set, and a script can set only one', 'Reminders');
  const { nativeSubtasks, nativeTags } = reminder;
  const lost = [
    ...(nativeSubtasks ? [`its ${subtasksText(nativeSubtasks)}`] : []),
    ...(nativeTags ? ['its tags from the Reminders app'] : []),
    ...placesOf(reminder),
    ...beyondScripts,
  ];
  if (why && lost.length > 0)
    throw cannotScript(`a script can only ${why} by making a copy, which would lose ${lost.join(', ')}`, 'Reminders');
  if (why) return [`A script can only ${why} by making a copy, so it gets a new id and creation date.`];
  const blocksUndo = lost.length > 0 && whyCopied(wanted, reminder);
  return blocksUndo
    ? [`This cannot be undone here, as a script cannot ${blocksUndo} from ${quote(reminder.title)} without loss.`]
    : [];
}

export function openScriptedReminders(access: Access, { library, helper }: Settings): ReminderStore {
  const everything = { ...access, details: true, people: true };
  const open = (): Promise<RemindersDatabases> => openRemindersDatabases(library, access.allowlist);
  const runner = (): Promise<RemindersRunner> => remindersRunner(helper);

  async function find(query: ReminderQuery): Promise<ReminderRow[]> {
    const opened = await open();
    const rows = opened.accounts.flatMap((each) => findIn(each, query, access));
    if (!query.withStructure) return rows;
    const marks = readNativeFields(
      opened,
      rows.map(({ id }) => id),
      access.details,
    );
    return rows.map((row) => Object.assign(row, marks.get(row.id)));
  }

  async function read(ids: string[], seen: Access): Promise<StoredReminder[]> {
    const opened = await open();
    const marks = readNativeFields(opened, ids, seen.details);
    const found = new Map(
      opened.accounts.flatMap((each) => readIn(each, ids, seen)).map((each) => [each.reminder.id, each]),
    );
    for (const [id, { reminder }] of found) Object.assign(reminder, marks.get(id));
    return ids.flatMap((id) => found.get(id) ?? []);
  }

  async function existing(id: string): Promise<StoredReminder> {
    const [stored] = await read([id], everything);
    if (!stored) throw notFound('Reminder', id);
    return stored;
  }

  const writer: Writer<ReminderFields, Reminder> = {
    app: 'Reminders',
    read: async (id) => (await read([id], everything))[0]?.reminder,
    async send(wanted, current) {
      const [opened, { write }] = await Promise.all([open(), runner()]);
      const values = reminderValues(wanted, current);
      const list = wanted.collectionId;
      return inList(
        opened,
        list,
        current ? write('update', { id: current.id, values }) : write('create', { list, values }),
      );
    },
    sendDelete: async ({ id, collectionId }) =>
      inList(await open(), collectionId, (await runner()).write('remove', { id })),
    holds: (item, wanted) => !whyCopied(item, wanted) && Object.keys(reminderValues(wanted, item)).length === 0,
    needsCopy: (current, wanted) => whyCopied(current, wanted) !== undefined,
  };

  /** Completes a repeating reminder, which Reminders advances to its next date, leaving a completed copy behind. */
  async function completeRepeating(current: Reminder): Promise<SavedReminder> {
    const { id, collectionId, title, due } = current;
    const twins = async (): Promise<string[]> =>
      (await find({ collectionId, includeCompleted: true }))
        .filter((row) => row.isCompleted && row.title === title && row.due === due)
        .map((row) => row.id);
    const known = await twins();
    await writer.send({ ...current, isCompleted: true }, current);
    const saved = await pollUntil(async () => {
      const [done] = (await twins()).filter((each) => !known.includes(each));
      const reminder = await writer.read(id);
      if (!reminder || done === undefined) return undefined;
      if (done === id) return { reminder };
      return reminder.due === due ? undefined : { reminder, completedCopy: await writer.read(done) };
    });
    if (saved) return saved;
    throw new AppError(
      'outcome_unknown',
      'This reminder repeats, and the database does not show its completion yet. Read it: if its due date has moved on, do not complete it again.',
    );
  }

  const discard = async (id: string): Promise<void> => removeByScript(writer, (await existing(id)).reminder);

  return {
    name: 'scripted',
    lacks: REMINDERS_LACKS,
    cannotRestore: 'its creation date, and the colour, icon, sections and sharing of a deleted list',
    ...listMethods(open, runner),
    contents: async (collectionId) => (await find({ collectionId, includeCompleted: true })).map(({ id }) => id),
    structureFault: async () => undefined,
    dependents: async (id) => (await writer.read(id))?.nativeSubtasks?.map((each) => each.id) ?? [],
    async checkWrite(before, after) {
      if (!before) return [];
      const stored = await existing(before.id);
      return after ? checkUpdate(stored, after) : deletionNotices(before.title, stored.reminder, stored.beyondScripts);
    },

    extrasOf: async ({ id }) => ({ lost: access.details ? (await existing(id)).beyondScripts : [] }),

    find: async (query) => ({ rows: await find(query), warnings: [] }),
    get: async (ids) => (await read(ids, access)).map(({ reminder }) => reminder),
    create: (fields) => putByScript(writer, fields),
    async update(id, patch) {
      const { reminder: current } = await existing(id);
      const wanted = applyPatch<ReminderFields>(current, patch);
      if (!(current.isRecurring && patch.isCompleted)) return { reminder: await putByScript(writer, wanted, current) };
      return completeRepeating(await putByScript(writer, { ...wanted, isCompleted: false }, current));
    },
    delete: discard,

    async snapshot({ id }) {
      const found = await writer.read(id);
      if (!found) return undefined;
      const { nativeTags: _tags, nativeSubtasks: _subtasks, section: _section, parentId: _parent, ...item } = found;
      return { ref: { id }, item };
    },
    async restore({ item }, current) {
      const { id } = await putByScript(writer, item, current && (await existing(current.ref.id)).reminder);
      return { ref: { id } };
    },
    discard: ({ ref }) => discard(ref.id),
    close: async () => {},
  };
}
