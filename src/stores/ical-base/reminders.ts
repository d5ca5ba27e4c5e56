import { notFound } from '../../core/errors.ts';
import { endOf, startOf } from '../../core/time/moment.ts';
import { extrasIn, withLines } from '../../ical/items/extras.ts';
import { type Identity, parseWarnings, scheduleWarning } from '../../ical/items/fields.ts';
import type { IcalItem } from '../../ical/items/item.ts';
import { unshownDigest } from '../../ical/items/unshown.ts';
import { newReminder, updateReminder } from '../../ical/reminders/edit.ts';
import { reminderRow, type ToDo, toReminder } from '../../ical/reminders/read.ts';
import { currentToDo, scheduledWall, skippedDues } from '../../ical/reminders/repeat.ts';
import { type Access, withoutHidden } from '../../model/access.ts';
import type { Patch } from '../../model/patch.ts';
import type { Reminder, ReminderFields, ReminderRow } from '../../model/types.ts';
import type { Extras, Found, ItemRef, ReminderQuery, ReminderStore, SavedReminder } from '../store.ts';
import type { Backend } from './backend.ts';
import { type CatalogEntry, nameInWarning } from './catalog.ts';
import { IcalStore } from './store.ts';

interface Summary {
  row: ReminderRow;
  /** The start and end of the due date or time. */
  dueFrom: number;
  dueTo: number;
  doubts?: string;
}

/** Summaries as columns. */
interface Columns {
  rows: ReminderRow[];
  dueFrom: number[];
  dueTo: number[];
  doubts: string[];
}

interface Flattened {
  version: number;
  all: Columns;
  open: Columns;
}

function withSchedule(reminder: Reminder, toDo: ToDo): Reminder {
  const [skipped, wall] = [skippedDues(toDo), scheduledWall(toDo)];
  const scheduled = wall === undefined ? reminder : { ...reminder, scheduledWall: wall };
  return skipped ? { ...scheduled, skippedDues: skipped } : scheduled;
}

export class IcalReminders extends IcalStore<Reminder, Summary> implements ReminderStore {
  readonly skipsAhead = true;
  private readonly flat = new WeakMap<object, Flattened>();

  constructor(backend: Backend, access: Access) {
    super(backend, access, 'VTODO');
  }

  async find({
    collectionId,
    includeCompleted,
    due,
    withEarlierRepeating,
  }: ReminderQuery): Promise<Found<ReminderRow>> {
    const { groups, warnings } = await this.listed(collectionId);
    const { from, to } = due ?? {};
    let rows: ReminderRow[] = [];
    for (const { all, open } of groups.map((group) => this.flattened(group))) {
      const listing = includeCompleted ? all : open;
      for (const doubt of listing.doubts) warnings.push(doubt);
      const isWanted = (row: ReminderRow, index: number): boolean => {
        const isEarly = from !== undefined && !((listing.dueTo[index] ?? 0) >= from);
        if (isEarly && !(withEarlierRepeating && row.rules)) return false;
        return to === undefined || (listing.dueFrom[index] ?? 0) < to;
      };
      rows = rows.concat(due ? listing.rows.filter(isWanted) : listing.rows);
    }
    return { rows, warnings };
  }

  /** Walking thousands of entries is most of a warm read, so it is done once for each state of the catalog. */
  private flattened(group: Map<string, CatalogEntry<Summary>[]>): Flattened {
    const known = this.flat.get(group);
    if (known?.version === this.catalog.version) return known;
    const empty = (): Columns => ({ rows: [], dueFrom: [], dueTo: [], doubts: [] });
    const flat = { version: this.catalog.version, all: empty(), open: empty() };
    for (const entries of group.values()) {
      for (const entry of entries) {
        if (!entry.summary) continue;
        const { row, dueFrom, dueTo, doubts } = entry.summary;
        for (const listing of row.isCompleted ? [flat.all] : [flat.all, flat.open]) {
          listing.rows.push(row.id === entry.id ? row : { ...row, id: entry.id });
          listing.dueFrom.push(dueFrom);
          listing.dueTo.push(dueTo);
          if (doubts) listing.doubts.push(`${nameInWarning(row.title, entry)}: ${doubts}.`);
        }
      }
    }
    this.flat.set(group, flat);
    return flat;
  }

  get(ids: string[], options?: { wereListed?: boolean }): Promise<Reminder[]> {
    return this.readAll(
      ids.map((id) => ({ id })),
      options?.wereListed,
    );
  }

  async extrasOf({ id }: ItemRef): Promise<Extras> {
    return extrasIn(currentToDo(await this.items.openById(id)).component, this.access.details);
  }

  create(fields: ReminderFields, extras?: Extras): Promise<Reminder> {
    return this.add(fields.collectionId, () => withLines(newReminder(fields), extras?.lines));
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

  protected summarize(item: IcalItem, identity: Identity): Summary {
    const toDo = currentToDo(item);
    const row = withoutHidden(withSchedule(reminderRow(toDo, identity), toDo), this.access);
    return {
      row,
      dueFrom: row.due === undefined ? Number.NaN : startOf(row.due),
      dueTo: row.due === undefined ? Number.NaN : endOf(row.due),
      doubts: scheduleWarning([toDo.due, toDo.start], toDo.rules) ?? parseWarnings(item)[0],
    };
  }

  protected describe(item: IcalItem, identity: Identity): { item: Reminder; exceptions?: string } {
    const toDo = currentToDo(item);
    return { item: withSchedule(toReminder(toDo, identity), toDo), exceptions: unshownDigest(toDo.component) };
  }
}
