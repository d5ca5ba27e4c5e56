/** What the reminder store and the event store share. */

import * as z from 'zod';
import { AppError, notFound, quote } from '../../core/errors.ts';
import { asNewRevision, hasAttendees, keepSequence } from '../../ical/events/scheduling.ts';
import { serialize } from '../../ical/format/document.ts';
import type { Identity } from '../../ical/items/fields.ts';
import {
  type IcalItem,
  type ItemType,
  isShared,
  pinUid,
  positionOf,
  serializeForSave,
  withoutOtherItems,
} from '../../ical/items/item.ts';
import { type Access, withoutHidden } from '../../model/access.ts';
import type { Patch } from '../../model/patch.ts';
import { holderOf } from '../../model/sharing.ts';
import type { Collection, CollectionFields } from '../../model/types.ts';
import type { ItemRef, Restored, Snapshot, Store, StoreName } from '../store.ts';
import type { Verbatim } from '../verbatim.ts';
import { type Backend, WHOLE_COLLECTION } from './backend.ts';
import { Catalog, type CatalogEntry } from './catalog.ts';
import { Collections, mustBeWritable } from './collections.ts';
import { ItemRepository, type Located, type SerializedItem } from './item-repository.ts';
import { verbatimOf } from './verbatim.ts';

const REMEMBERED_ITEMS = 500;
const REMEMBERED_BYTES = 16_000;

function unreadable({ title }: Collection): string {
  return `The calendar ${quote(title)} is a subscription whose events the server does not hold, so they cannot be read here and are not counted.`;
}

function keyOf({ id, occurrence }: ItemRef): string {
  return `${occurrence} ${id}`;
}

/** The outcome of an edit: where the item goes, or that it is gone, and any item made beside it. */
export interface Edit {
  collectionId?: string;
  isGone?: boolean;
  added?: IcalItem;
}

const serializedItem = z.object({
  uid: z.string(),
  name: z.string(),
  bytes: z.string(),
  position: z.number().optional(),
});

export function serializedIn({ storeData }: Snapshot<unknown>): SerializedItem {
  const { data } = serializedItem.safeParse(storeData);
  if (data) return data;
  throw new AppError('store_error', 'The history entry does not hold this item as this store saved it.');
}

export abstract class IcalStore<Model extends Identity, Summary> implements Store<Model> {
  readonly name: StoreName;
  readonly lacks = {};
  readonly verbatim: Verbatim;
  protected readonly access: Access;
  protected readonly items: ItemRepository<Summary>;
  protected readonly backend: Backend;
  private readonly type: ItemType;
  protected readonly catalog: Catalog<Summary>;
  private readonly visibleCollections: Collections<Summary>;
  /** The catalog replaces an item's entry when its file changes. */
  private readonly lastRead = new Map<string, { entry: CatalogEntry<Summary>; model: Model }>();

  constructor(backend: Backend, access: Access, type: ItemType) {
    this.name = backend.name;
    this.access = access;
    this.backend = backend;
    this.type = type;
    this.catalog = new Catalog(backend, type, (item, identity) => this.summarize(item, identity));
    this.visibleCollections = new Collections(backend, type, access.allowlist, this.catalog);
    this.items = new ItemRepository(backend, type, this.catalog, this.visibleCollections);
    const contentOf = (item: IcalItem): object => {
      const state = this.describe(item, { id: '', collectionId: '' }, { id: '' });
      return { ...state?.item, createdAt: 0, modifiedAt: 0, occurrences: state?.exceptions };
    };
    this.verbatim = verbatimOf({
      access,
      catalog: this.catalog,
      collections: this.visibleCollections,
      items: this.items,
      contentOf,
    });
  }

  /** What `find` needs of an item, which the catalog keeps in memory. */
  protected abstract summarize(item: IcalItem, identity: Identity): Summary;
  /** An item's whole state, hidden fields included. */
  protected abstract describe(
    item: IcalItem,
    identity: Identity,
    ref: ItemRef,
  ): Omit<Snapshot<Model>, 'ref'> | undefined;

  collections(): Promise<{ visible: Collection[]; hiddenCount: number }> {
    this.backend.expire?.();
    return this.visibleCollections.list();
  }

  async createCollection(fields: CollectionFields, id?: string): Promise<Collection> {
    return this.visibleCollections.afterWrite(await this.backend.createCollection(this.type, fields, id));
  }

  async updateCollection(id: string, patch: Patch<Omit<CollectionFields, 'account'>>): Promise<Collection> {
    await this.visibleCollections.writable(id);
    await this.backend.updateCollection(id, patch);
    return this.visibleCollections.afterWrite(id);
  }

  async deleteCollection(id: string): Promise<void> {
    const collection = await this.visibleCollections.get(id);
    // Deleting a shared collection only takes it out of this account, which needs no right to write it.
    if (collection.sharedBy) return this.backend.deleteCollection?.(id, new Set());
    const { title } = mustBeWritable(collection);
    await this.catalog.refresh([id]);
    const { entries, problems } = this.catalog.of(id);
    const lost = [...problems.values()].flat().find(({ isLost }) => isLost);
    if (lost) {
      throw new AppError('store_error', `${quote(title)} was not deleted. ${lost.text} Repair or remove that first.`);
    }
    if (this.backend.deleteCollection) return this.backend.deleteCollection(id, new Set(entries.keys()));
    for (const entry of [...entries.values()].flat()) {
      const resource = await this.backend.read(entry);
      if (resource) await this.items.removeFromResource(entry.uid, resource);
    }
    await this.visibleCollections.retire(id);
  }

  async contents(collectionId: string): Promise<string[]> {
    const collection = await this.visibleCollections.get(collectionId);
    if (collection.isUnreadable) throw new AppError('unsupported', unreadable(collection));
    const { groups } = await this.listed(collectionId);
    return groups.flatMap((group) => [...group.values()].flat().flatMap(({ id, summary }) => (summary ? id : [])));
  }

  async snapshot(ref: ItemRef): Promise<Snapshot<Model> | undefined> {
    const [located] = (await this.items.locate([ref.id])).found;
    if (!located) return undefined;
    const item = this.items.open(located.uid, located.resource);
    const state = this.describe(item, located, ref);
    const { uid, resource } = located;
    const storeData: SerializedItem = isShared(item)
      ? { uid, name: resource.name, bytes: serialize(withoutOtherItems(item)), position: positionOf(item) }
      : { uid, name: resource.name, bytes: resource.bytes };
    const address = ref.occurrence === undefined ? { id: ref.id } : { id: ref.id, occurrence: ref.occurrence };
    return state && { ref: address, ...state, storeData };
  }

  async restore(wanted: Snapshot<Model>, current?: Snapshot<Model>): Promise<Restored> {
    const collection = await this.visibleCollections.writable(wanted.item.collectionId);
    const { id } = collection;
    const located = current && (await this.writable(current.ref.id));
    const serialized = this.revised(serializedIn(wanted), holderOf(collection, this.ownAddresses), located);
    const saved = await (located
      ? this.items.replace(located, id, serialized)
      : this.items.add(id, { ...serialized, name: this.items.nameForReturning(serialized.name) }));
    return { ref: { ...wanted.ref, id: saved.id } };
  }

  async discard(current: Snapshot<Model>): Promise<void> {
    await this.items.remove(await this.writable(current.ref.id));
  }

  close(): Promise<void> {
    return this.backend.close();
  }

  protected get ownAddresses(): string[] {
    return this.backend.owner?.addresses ?? [];
  }

  /** The entries of one visible collection or of all, by file. All are refreshed, because ids depend on each other. */
  protected async listed(
    collectionId?: string,
  ): Promise<{ groups: Map<string, CatalogEntry<Summary>[]>[]; warnings: string[] }> {
    const { visible, foreign } = await this.visibleCollections.allowed();
    const ids = visible.map(({ id }) => id);
    await this.catalog.refresh(ids);
    const chosen = ids
      .filter((id) => id === (collectionId ?? id) && (!foreign.includes(id) || this.catalog.of(id).ours.size > 0))
      .map((id) => ({ id, ...this.catalog.of(id) }));
    const shut = chosen.find(({ problems }) => problems.has(WHOLE_COLLECTION));
    if (shut) {
      throw new AppError(
        'store_error',
        `This user may not read the folder ${quote(shut.id)}. Change its permissions, or name another list or calendar.`,
      );
    }
    return {
      groups: chosen.map(({ entries }) => entries),
      warnings: [
        ...visible.filter(({ id, isUnreadable }) => isUnreadable && id === (collectionId ?? id)).map(unreadable),
        ...chosen.flatMap(({ problems }) => [...problems.values()].flat().map(({ text }) => text)),
      ],
    };
  }

  /** With `wereListed`, a find has just checked the items' files, so an unchanged file is not opened again. */
  protected async readAll(refs: ItemRef[], wereListed = false): Promise<Model[]> {
    // The entries are taken first, so that if a write lands meanwhile, the older item is not cached under the newer
    // entry.
    const entries = refs.map(({ id }) => this.catalog.lookUp(id));
    const models = refs.map((ref, index) => {
      const known = wereListed ? this.lastRead.get(keyOf(ref)) : undefined;
      return known?.entry === entries[index] ? known?.model : undefined;
    });
    const unknown = refs.flatMap((ref, index) => (models[index] ? [] : { ref, index }));
    const found = unknown.length > 0 ? (await this.items.locate(unknown.map(({ ref }) => ref.id))).found : [];
    for (const [position, { ref, index }] of unknown.entries()) {
      const [located, entry] = [found[position], entries[index]];
      const model = located && this.read(located, ref);
      models[index] = model;
      if (this.lastRead.size >= REMEMBERED_ITEMS) this.lastRead.clear();
      if (model && entry && located.resource.bytes.length <= REMEMBERED_BYTES)
        this.lastRead.set(keyOf(ref), { entry, model });
    }
    return models.filter((model) => model !== undefined);
  }

  protected async readBack(located: Located, ref?: ItemRef): Promise<Model> {
    const model = this.read(located, ref);
    if (!model) throw new AppError('not_saved', 'The change was written but does not read back. Read the item again.');
    return model;
  }

  protected async writable(id: string): Promise<Located> {
    const { found, visible } = await this.items.locate([id]);
    const [located] = found;
    const collection = visible.find((candidate) => candidate.id === located?.collectionId);
    if (!located || !collection) throw notFound(this.type === 'VTODO' ? 'Reminder' : 'Event', id);
    mustBeWritable(collection);
    return located;
  }

  protected async add(collectionId: string, make: () => IcalItem): Promise<Model> {
    await this.visibleCollections.writable(collectionId);
    return this.readBack(await this.items.add(collectionId, this.serialized(make())));
  }

  /** `change` gets a parse of its own, so a refusal leaves nothing half edited, and the addresses of the calendar's owner. */
  protected async edit(
    id: string,
    change: (item: IcalItem, holder: string[]) => Edit,
  ): Promise<{ saved?: Located; added?: Located }> {
    const current = await this.writable(id);
    const { uid, resource } = current;
    const holder = this.backend.owner
      ? holderOf(await this.visibleCollections.get(current.collectionId), this.ownAddresses)
      : [];
    const item = this.items.open(uid, resource);
    pinUid(item);
    const { collectionId = current.collectionId, isGone, added: made } = change(item, holder);
    if (hasAttendees(item)) keepSequence(item, this.items.open(uid, resource), holder);
    const kept = collectionId === current.collectionId ? item.document : withoutOtherItems(item);
    if (!isGone) this.describe(item, current, { id });
    const bytes = isGone ? undefined : serializeForSave(kept);
    const extra = made && this.serialized(made);
    const moves = collectionId !== current.collectionId;
    if (moves) await this.visibleCollections.writable(collectionId);
    const added = extra && (await this.items.add(collectionId, extra));
    const saved = await this.items.orRollBack(added, async () => {
      if (bytes === undefined) return void (await this.items.remove(current));
      if (moves) return this.items.replace(current, collectionId, { uid, name: resource.name, bytes });
      return { ...(await this.items.put(resource, uid, bytes, resource)), id };
    });
    return { saved, added };
  }

  private revised(serialized: SerializedItem, addresses: string[], current?: Located): SerializedItem {
    const item = this.items.open(serialized.uid, serialized);
    if (!hasAttendees(item)) return serialized;
    asNewRevision(item, current && this.items.open(current.uid, current.resource), addresses);
    return { ...serialized, bytes: serialize(item.document) };
  }

  /** Reads the item before serializing it, so that nothing unreadable is ever written. */
  private serialized(item: IcalItem): SerializedItem {
    this.describe(item, { id: item.uid, collectionId: '' }, { id: item.uid });
    return { uid: item.uid, name: `${item.uid}.ics`, bytes: serializeForSave(item.document) };
  }

  private read(located: Located, ref: ItemRef = located): Model | undefined {
    const item = this.items.peek(located.uid, located.resource);
    const state = item && this.describe(item, located, ref);
    return state && withoutHidden(state.item, this.access);
  }
}
