/** Keeps the import record true through every later write: a mark is part of a snapshot, and follows its item's id. */
import { canonical } from '../core/digest.ts';
import type { Moment } from '../core/time/moment.ts';
import { asWhole } from '../model/series/series.ts';
import type { ImportMark } from './import-record.ts';
import type { ExpectedItem, ImportTracker } from './import-tracker.ts';
import type { EventStore, ItemRef, ReminderStore, Restored, Snapshot, Store } from './store.ts';

/** The fields by which an event or a reminder is found again. */
export interface Described {
  collectionId: string;
  title: string;
  start?: Moment;
  end?: Moment;
  due?: Moment;
}

type MarkedSnapshot<Kind> = Snapshot<Kind> & { imported?: ImportMark };
type Tracked = 'snapshot' | 'restore' | 'discard' | 'create' | 'update' | 'delete';

export function expected(item: Described, mark: ImportMark): ExpectedItem {
  const { collectionId, title, start, end, due } = item;
  return { collectionId, title, time: end === undefined ? due : start, mark };
}

/** An item that a file cancels keeps its mark, so that an older file does not bring it back. */
async function forget(imports: ImportTracker, { id, occurrence }: ItemRef): Promise<void> {
  if (occurrence === undefined && !(await imports.markOf(id))?.isCancelled) imports.set(id, undefined);
}

async function restoreMarked<Kind extends Described>(
  store: Store<Kind>,
  imports: ImportTracker,
  mark: ImportMark,
  [wanted, current]: Parameters<Store<Kind>['restore']>,
): Promise<Restored> {
  const { ref, item } = wanted;
  // The older mark is written first, so that after a crash the newer file can be imported again.
  const newer = current && (await imports.markOf(ref.id))?.revision;
  imports.set(ref.id, newer && canonical(newer) !== canonical(mark.revision) ? { ...mark, pending: newer } : mark);
  const write = (): Promise<Restored> => store.restore(wanted, current);
  const keepsId = store.verbatim !== undefined || current?.item.collectionId === item.collectionId;
  const restored = await (keepsId
    ? write()
    : imports.creating([{ ...expected(item, mark), isDerived: current !== undefined }], write, ({ ref }) => [ref.id]));
  for (const { id } of [restored.ref, ...(restored.copies ?? [])]) imports.set(id, mark);
  if (restored.ref.id !== ref.id) imports.set(ref.id, ref.occurrence === undefined ? undefined : mark);
  return restored;
}

function trackedUndo<Kind extends Described>(
  store: Store<Kind>,
  imports: ImportTracker,
): Pick<Store<Kind>, 'snapshot' | 'restore' | 'discard'> {
  return {
    async snapshot(...args): Promise<MarkedSnapshot<Kind> | undefined> {
      const snapshot = await store.snapshot(...args);
      const imported = snapshot && (await imports.markOf(snapshot.ref.id));
      return snapshot && imported ? { ...snapshot, imported } : snapshot;
    },
    async restore(wanted: MarkedSnapshot<Kind>, current) {
      await imports.recover();
      const { imported } = wanted;
      return imported ? restoreMarked(store, imports, imported, [wanted, current]) : store.restore(wanted, current);
    },
    async discard(current) {
      await imports.recover();
      await store.discard(current);
      if (current.ref.occurrence === undefined) imports.set(current.ref.id, undefined);
    },
  };
}

/** An update whose result takes the item's mark. `derived` gives the item that a move or a split will make, if any. */
async function updateMarked<Saved>(
  imports: ImportTracker,
  id: string,
  derived: () => Promise<Described | undefined>,
  write: () => Promise<Saved>,
  idOf: (saved: Saved) => string,
): Promise<Saved> {
  await imports.recover();
  const mark = await imports.markOf(id);
  if (!mark) return write();
  const item = await derived();
  if (item) return imports.creating([{ ...expected(item, mark), isDerived: true }], write, (saved) => [idOf(saved)]);
  const saved = await write();
  imports.set(idOf(saved), mark);
  return saved;
}

export function trackedReminders(store: ReminderStore, imports: ImportTracker): Pick<ReminderStore, Tracked> {
  return {
    ...trackedUndo(store, imports),
    create: (...args) => imports.recover().then(() => store.create(...args)),
    update(...args) {
      const [id, { collectionId, title, due }] = args;
      const moved = async (): Promise<Described | undefined> => {
        const [held] = collectionId ? await store.get([id]) : [];
        if (!held || !collectionId) return undefined;
        return { collectionId, title: title ?? held.title, due: due === null ? undefined : (due ?? held.due) };
      };
      return updateMarked(
        imports,
        id,
        moved,
        () => store.update(...args),
        ({ reminder }) => reminder.id,
      );
    },
    async delete(...args) {
      await imports.recover();
      await store.delete(...args);
      await forget(imports, { id: args[0] });
    },
  };
}

export function trackedEvents(store: EventStore, imports: ImportTracker): Pick<EventStore, Tracked | 'saveSeries'> {
  return {
    ...trackedUndo(store, imports),
    create: (...args) => imports.recover().then(() => store.create(...args)),
    update(...args) {
      const [{ id, occurrence }, patch] = args;
      const moved = async (): Promise<Described | undefined> => {
        const [held] = patch.collectionId ? await store.get([{ id, occurrence }]) : [];
        if (!held) return undefined;
        const { collectionId = held.collectionId, title = held.title, start = held.start } = patch;
        return { collectionId, title, start, end: held.end };
      };
      return updateMarked(
        imports,
        id,
        moved,
        () => store.update(...args),
        ({ event }) => event.id,
      );
    },
    async saveSeries(change) {
      const { before, after, later } = change;
      const { id, collectionId } = before.fields;
      const made = later ?? (after?.fields.collectionId === collectionId ? undefined : after);
      const saved = await updateMarked(
        imports,
        id,
        async () => made && asWhole(made),
        () => store.saveSeries(change),
        (result) => result.laterId ?? result.id ?? id,
      );
      if (!after) await forget(imports, { id });
      return saved;
    },
    async delete(...args) {
      await imports.recover();
      await store.delete(...args);
      await forget(imports, args[0]);
    },
  };
}
