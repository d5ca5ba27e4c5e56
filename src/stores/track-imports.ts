/** Keeps the import record true through every later write: a mark is part of a snapshot, and follows its item's id. */
import { join } from 'node:path';
import { digest } from '../core/digest.ts';
import { type ImportMark, ImportRecord } from './import-record.ts';
import type { EventStore, ItemRef, ReminderStore, SavedEvent, SavedReminder, Snapshot, Store } from './store.ts';

type Target = string | ItemRef;
type MarkedSnapshot = Snapshot<unknown> & { imported?: ImportMark };

/** The methods that both kinds of store have, as far as ids go. */
interface Writes extends Pick<Store<unknown>, 'snapshot' | 'restore' | 'discard'> {
  update(target: Target, patch: object): Promise<SavedEvent | SavedReminder>;
  delete(target: Target): Promise<void>;
}

const records = new WeakMap<object, ImportRecord>();

export function importRecordOf(store: object): ImportRecord {
  const record = records.get(store);
  if (!record) throw new Error('The store was opened without an import record.');
  return record;
}

function refOf(target: Target): ItemRef {
  return typeof target === 'string' ? { id: target } : target;
}

function trackedWrites(plain: Writes, record: ImportRecord): Writes {
  const forget = ({ id, occurrence }: ItemRef): void => {
    if (occurrence === undefined) record.set(id, undefined);
  };
  return {
    async snapshot(ref, copies): Promise<MarkedSnapshot | undefined> {
      const snapshot = await plain.snapshot(ref, copies);
      const imported = snapshot && record.marks().get(snapshot.ref.id);
      return snapshot && imported ? { ...snapshot, imported } : snapshot;
    },
    async restore(wanted: MarkedSnapshot, current) {
      const { ref, imported } = wanted;
      const restored = await plain.restore(wanted, current);
      if (!imported) return restored;
      if (restored.ref.id !== ref.id) record.set(ref.id, ref.occurrence === undefined ? undefined : imported);
      for (const { id } of [restored.ref, ...(restored.copies ?? [])]) record.set(id, imported);
      return restored;
    },
    async update(target, patch) {
      const mark = record.marks().get(refOf(target).id);
      const saved = await plain.update(target, patch);
      // A move can change the id, and a split makes a second series.
      if (mark) record.set(('event' in saved ? saved.event : saved.reminder).id, mark);
      return saved;
    },
    async delete(target) {
      await plain.delete(target);
      forget(refOf(target));
    },
    async discard(current) {
      await plain.discard(current);
      forget(current.ref);
    },
  };
}

/** Wraps a store so that its writes keep the import record. `owner` tells this store's items from another's. */
export function withImportRecord<Opened extends EventStore | ReminderStore>(
  store: Opened,
  home: string,
  owner: unknown,
): Opened {
  const record = new ImportRecord(join(home, 'imports', `${digest(owner).slice(0, 16)}.jsonl`));
  // The wrapper inherits from the store, because a spread would drop the methods of a class.
  const wrapper: Opened = Object.assign(Object.create(store), trackedWrites(store, record));
  records.set(wrapper, record);
  return wrapper;
}
