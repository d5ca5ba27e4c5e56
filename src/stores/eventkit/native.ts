/** Adds what EventKit hides to its reminders: read from Reminders.app's database, and the flag written by script. */

import { AppError, quote, toAppError } from '../../core/errors.ts';
import { forgetReads } from '../../core/gate/apply/write-call.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { pollUntil } from '../../macos/poll.ts';
import { deletionNotices, placesOf } from '../../macos/reminders/notices.ts';
import { blameGroup, remindersRunner } from '../../macos/reminders/scripting.ts';
import { type NativeFields, readFlags, readNativeFields } from '../../macos/reminders/structure.ts';
import type { Access } from '../../model/access.ts';
import { subtasksText } from '../../model/subtasks.ts';
import type { Reminder } from '../../model/types.ts';
import { PartlySaved } from '../errors.ts';
import type { ItemRef, ReminderStore } from '../store.ts';
import { NativeReader, type NativeReading } from './native-reader.ts';
import type { EventKitReminders } from './reminders.ts';

const UNSEEN_MOVE =
  'Subtasks and sections made in the Reminders app cannot be seen without Full Disk Access. A move may part a reminder from them, and undo cannot restore that.';
const UNSEEN_RESTORE =
  'Without Full Disk Access, a deleted reminder comes back without any flag, tags, section or attachments that it had in the Reminders app.';

function marked<Row extends { id: string }>(row: Row, reading: NativeReading): Row {
  const marks = 'marks' in reading && reading.marks.get(row.id);
  return marks ? { ...row, ...marks } : row;
}

function moveNotices(title: string, marks: NativeFields = {}): string[] {
  const parted = [...placesOf(marks), ...(marks.nativeSubtasks ? [`its ${subtasksText(marks.nativeSubtasks)}`] : [])];
  return parted.length > 0
    ? [`Undo cannot restore what the move may part ${quote(title)} from: ${parted.join(', ')}.`]
    : [];
}

export function withStructure(plain: EventKitReminders, access: Access, { library, helper }: Settings): ReminderStore {
  const reader = new NativeReader(library, access.allowlist);
  const read = (ids: string[], withTags = access.details): Promise<NativeReading> =>
    reader.read((opened) => readNativeFields(opened, ids, withTags));
  /** Reminders whose last flag had not reached the database when we stopped waiting. */
  const lagging = new Set<string>();

  async function askFlag(id: string, flagged?: boolean): Promise<boolean> {
    const { read, write } = await remindersRunner(helper);
    if (flagged === undefined) return read('flag', { id, flagged }).catch(blameGroup);
    return write('flag', { id, flagged }).catch(blameGroup).finally(forgetReads);
  }

  async function storedFlag(id: string): Promise<boolean | undefined> {
    const reading = await read([id], false);
    const marks = 'marks' in reading ? reading.marks.get(id) : undefined;
    return marks && marks.isFlagged === true;
  }

  async function flagOf({ id, withFlag }: ItemRef): Promise<true | undefined> {
    const stored = lagging.has(id) ? undefined : await storedFlag(id);
    return (stored ?? (withFlag && (await askFlag(id)))) || undefined;
  }

  async function setFlag(id: string, flagged: boolean): Promise<void> {
    if ((await askFlag(id, flagged)) !== flagged)
      throw new AppError('not_saved', 'Reminders accepted the flag but did not keep it. Set it in the Reminders app.');
    const isStored = await pollUntil(async () => ((await storedFlag(id)) === !flagged ? undefined : true));
    if (isStored) lagging.delete(id);
    else lagging.add(id);
  }

  /** Sets the flag of a reminder that EventKit has already saved, so a failure is a partial save. */
  async function thenFlag(reminder: Reminder, flagged: boolean): Promise<Reminder> {
    try {
      await setFlag(reminder.id, flagged);
    } catch (error) {
      throw new PartlySaved(reminder, `Setting the flag failed: ${toAppError(error).message}`);
    }
    return { ...reminder, isFlagged: flagged || undefined };
  }

  return {
    ...plain,
    lacks: { ...plain.lacks, flags: undefined },
    cannotRestore:
      'sections, nesting and attachments from the Reminders app, its tags unless native tags are set up, and without Full Disk Access also its flag',
    async structureFault() {
      reader.allowPrompt();
      const reading = await read([]);
      return 'fault' in reading ? reading.fault() : undefined;
    },
    async dependents(id) {
      const reading = await read([id], false);
      return marked<NativeFields & { id: string }>({ id }, reading).nativeSubtasks?.map((each) => each.id) ?? [];
    },
    watchList: async (id) => ('fault' in (await read([])) ? plain.watchList(id) : undefined),
    async checkWrite(before, after) {
      if (!before || after?.collectionId === before.collectionId) return [];
      const reading = await read([before.id], true);
      if ('fault' in reading) return after ? [UNSEEN_MOVE] : [];
      return (after ? moveNotices : deletionNotices)(before.title, reading.marks.get(before.id));
    },

    async find(query) {
      const { rows, warnings, earlierCount } = await plain.find(query);
      if (query.withStructure) reader.allowPrompt();
      const reading = await (query.withStructure ? read(rows.map(({ id }) => id)) : reader.read(readFlags));
      if ('fault' in reading && query.withStructure && reading.isUnexpected) throw reading.fault();
      if ('fault' in reading) {
        const said = reading.isUnexpected
          ? [`Flags, tags, sections and subtasks are missing. ${reading.fault().message}`]
          : [];
        return { rows, earlierCount, warnings: [...warnings, ...said] };
      }
      const { length } = query.withStructure ? rows.filter(({ id }) => !reading.marks.has(id)) : [];
      const said = `${length} reminder(s) are not in the Reminders database, so their flags, tags, sections and parents are unknown, and the filter may have missed them.`;
      return {
        rows: rows.map((row) => marked(row, reading)),
        earlierCount,
        warnings: length > 0 ? [...warnings, said] : warnings,
      };
    },
    async get(ids, { withFlag } = {}) {
      const [found, reading] = await Promise.all([plain.get(ids), read(ids)]);
      const reminders = found.map((reminder) => marked(reminder, reading));
      for (const each of withFlag ? reminders : []) each.isFlagged = await flagOf({ id: each.id, withFlag });
      return reminders;
    },
    async create({ isFlagged, ...fields }) {
      const reminder = await plain.create(fields);
      return isFlagged ? thenFlag(reminder, true) : reminder;
    },
    async createMany(all) {
      const results = await plain.createMany(all.map(({ isFlagged: _, ...fields }) => fields));
      // A flag that cannot be set shows as missing from what is read back.
      for (const [index, result] of results.entries()) {
        if (all[index]?.isFlagged && !(result instanceof AppError))
          results[index] = await thenFlag(result, true).catch(() => result);
      }
      return results;
    },
    async update(id, { isFlagged, ...patch }) {
      if (isFlagged !== undefined && Object.keys(patch).length === 0) {
        await setFlag(id, Boolean(isFlagged));
        const [reminder] = await this.get([id]);
        if (reminder) return { reminder: { ...reminder, isFlagged: isFlagged || undefined } };
      }
      const saved = await plain.update(id, patch);
      const reminder = marked(saved.reminder, await read([saved.reminder.id]));
      return { ...saved, reminder: isFlagged === undefined ? reminder : await thenFlag(reminder, Boolean(isFlagged)) };
    },

    async snapshot(ref) {
      const snapshot = await plain.snapshot(ref);
      const isFlagged = snapshot && (await flagOf(ref));
      if (!snapshot || !(isFlagged || ref.withFlag)) return snapshot;
      return { ...snapshot, ref: { id: ref.id, withFlag: true }, item: { ...snapshot.item, isFlagged } };
    },
    async restore(wanted, current) {
      const { isFlagged = false, ...item } = wanted.item;
      const { ref } = await plain.restore({ ...wanted, item }, current);
      const warnings = !current && 'fault' in (await read([])) ? [UNSEEN_RESTORE] : undefined;
      if (isFlagged === Boolean(current?.item.isFlagged))
        return { ref: { ...ref, withFlag: current?.ref.withFlag }, warnings };
      try {
        await setFlag(ref.id, isFlagged);
        return { ref: { ...ref, withFlag: true } };
      } catch (error) {
        // An undo that failed can be tried again, but one that made the reminder anew would make it twice.
        const said = `The flag was not put back. ${toAppError(error).message}`;
        if (current) throw new AppError('outcome_unknown', said);
        return { ref, warnings: [said] };
      }
    },
  };
}
