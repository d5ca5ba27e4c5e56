/** Keeps the import record true through every later write: a mark is part of a snapshot, and follows its item's id. */
import { join } from 'node:path';
import { digest } from '../core/digest.ts';
import { type ImportMark, ImportRecord } from './import-record.ts';
import type { EventStore, ItemRef, ReminderStore, SavedEvent, SavedReminder, Snapshot, Store } from './store.ts';

type Target = string | ItemRef;
type MarkedSnapshot = Snapshot<unknown> & { imported?: ImportMark };

/** The methods that both kinds of store have, as far as ids go. */
interface Writes extends Pick<Store<unknown>, 'snapshot' | 'restore' | 'discard'> {
  update(target: Target, ...rest: unknown[]): Promise<SavedEvent | SavedReminder>;
  delete(target: Target, ...rest: unknown[]): Promise<unknown>;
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

function track(store: Writes, record: ImportRecord): void {
  const plain: Writes = {
    snapshot: store.snapshot.bind(store),
    restore: store.restore.bind(store),
    discard: store.discard.bind(store),
    update: store.update.bind(store),
    delete: store.delete.bind(store),
  };
  const forget = ({ id, occurrence }: ItemRef): void => {
    if (occurrence === undefined) record.set(id, undefined);
  };
  store.snapshot = async (...args): Promise<MarkedSnapshot | undefined> => {
    const snapshot = await plain.snapshot(...args);
    const imported = snapshot && record.marks().get(snapshot.ref.id);
    return snapshot && imported ? { ...snapshot, imported } : snapshot;
  };
  store.restore = async (...args) => {
    const { ref, imported }: MarkedSnapshot = args[0];
    const restored = await plain.restore(...args);
    if (!imported) return restored;
    if (restored.ref.id !== ref.id) record.set(ref.id, ref.occurrence === undefined ? undefined : imported);
    for (const { id } of [restored.ref, ...(restored.copies ?? [])]) record.set(id, imported);
    return restored;
  };
  store.update = async (target, ...rest) => {
    const mark = record.marks().get(refOf(target).id);
    const saved = await plain.update(target, ...rest);
    // A move can change the id, and a split makes a second series.
    if (mark) record.set(('event' in saved ? saved.event : saved.reminder).id, mark);
    return saved;
  };
  store.delete = async (target, ...rest) => {
    const result = await plain.delete(target, ...rest);
    forget(refOf(target));
    return result;
  };
  store.discard = async (...args) => {
    const result = await plain.discard(...args);
    forget(args[0].ref);
    return result;
  };
}

/** `owner` is whatever tells this store's items from another's. */
export function trackImports<Opened extends EventStore | ReminderStore>(
  store: Opened,
  home: string,
  owner: unknown,
): Opened {
  const record = new ImportRecord(join(home, 'imports', `${digest(owner).slice(0, 16)}.jsonl`));
  records.set(store, record);
  track(store, record);
  return store;
}
