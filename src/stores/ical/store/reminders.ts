import { notFound } from '../../../core/errors.ts';
import { endOf, startOf } from '../../../core/time/moment.ts';
import { withoutHidden } from '../../access.ts';
import type { Patch, Reminder, ReminderFields } from '../../model.ts';
import type { Access, Found, ReminderQuery, ReminderRow, ReminderStore, SavedReminder } from '../../store.ts';
import { doubtsAbout, type Identity } from '../items/fields.ts';
import type { Item } from '../items/item.ts';
import { unshownDigest } from '../items/unshown.ts';
import { newReminder, updateReminder } from '../reminders/edit.ts';
import { reminderRow, toReminder } from '../reminders/read.ts';
import { currentToDo } from '../reminders/repeat.ts';
import type { Backend } from './backend.ts';
import { IcalStore } from './base.ts';
import { nameInWarning } from './catalog.ts';

interface Summary {
  row: ReminderRow;
  /** The span of its due date or time. */
  dueFrom: number;
  dueTo: number;
  doubts?: string;
}

export class IcalReminders extends IcalStore<Reminder, Summary> implements ReminderStore {
  constructor(backend: Backend, access: Access) {
    super(backend, access, 'VTODO');
  }

  async find({ collectionId, includeCompleted, due }: ReminderQuery): Promise<Found<ReminderRow>> {
    const { groups, warnings } = await this.listed(collectionId);
    const { from, to } = due ?? {};
    const rows: ReminderRow[] = [];
    for (const group of groups) {
      for (const entries of group.values()) {
        for (const entry of entries) {
          if (!entry.summary) continue;
          const { row, dueFrom, dueTo, doubts } = entry.summary;
          if (row.isCompleted && !includeCompleted) continue;
          if (doubts) warnings.push(`${nameInWarning(row.title, entry)}: ${doubts}.`);
          if ((from !== undefined && !(dueTo >= from)) || (to !== undefined && !(dueFrom < to))) continue;
          rows.push(row.id === entry.id ? row : { ...row, id: entry.id });
        }
      }
    }
    return { rows, warnings };
  }

  get(ids: string[], options?: { wereListed?: boolean }): Promise<Reminder[]> {
    return this.readAll(
      ids.map((id) => ({ id })),
      options?.wereListed,
    );
  }

  create(fields: ReminderFields): Promise<Reminder> {
    return this.add(fields.collectionId, () => newReminder(fields));
  }

  async update(id: string, patch: Patch<ReminderFields>): Promise<SavedReminder> {
    const { saved, added } = await this.edit(id, (item) => ({
      collectionId: patch.collectionId,
      added: updateReminder(item, patch),
    }));
    if (!saved) throw notFound('Reminder', id);
    const reminder = await this.readBack(saved);
    return added ? { reminder, completedCopy: await this.readBack(added) } : { reminder };
  }

  async delete(id: string): Promise<void> {
    await this.items.remove(await this.writable(id));
  }

  protected summarize(item: Item, identity: Identity): Summary {
    const toDo = currentToDo(item);
    const row = withoutHidden(reminderRow(toDo, identity), this.access);
    return {
      row,
      dueFrom: row.due === undefined ? Number.NaN : startOf(row.due),
      dueTo: row.due === undefined ? Number.NaN : endOf(row.due),
      doubts: doubtsAbout([toDo.due, toDo.start], toDo.rules),
    };
  }

  protected describe(item: Item, identity: Identity): { item: Reminder; exceptions?: string } {
    const toDo = currentToDo(item);
    return { item: toReminder(toDo, identity), exceptions: unshownDigest(toDo.component) };
  }
}
