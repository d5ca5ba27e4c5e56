/** Finding one item afresh, and writing it wherever it belongs without disturbing what shares its file. */
import { AppError, NOTHING_WRITTEN, notFound, quote, toAppError } from '../../core/errors.ts';
import { rollBack, storeWrite, willCreate } from '../../core/gate/apply/write-ahead.ts';
import { shortId } from '../../core/short-id.ts';
import { type Document, parse, serialize } from '../../ical/format/document.ts';
import type { Bytes } from '../../ical/format/line.ts';
import { Unreadable } from '../../ical/format/unreadable.ts';
import type { Identity } from '../../ical/items/fields.ts';
import {
  type IcalItem,
  type ItemType,
  insert,
  isShared,
  itemsOf,
  newUid,
  pinUid,
  positionOf,
  removeComponents,
} from '../../ical/items/item.ts';
import { excludeFromSeries } from '../../ical/reminders/repeat.ts';
import type { Collection } from '../../model/types.ts';
import type { Backend, Resource, ResourceAddress } from './backend.ts';
import { type Catalog, idWithFileHash } from './catalog.ts';
import type { Collections } from './collections.ts';

/** An item as it is stored right now. */
export interface Located extends Identity {
  uid: string;
  resource: Resource;
}

/** An item as a file of its own. `position` is its place in the file `name`, if it shared that file with others. */
export interface SerializedItem {
  uid: string;
  name: string;
  bytes: Bytes;
  position?: number;
}

export class ItemRepository<Summary> {
  private readonly backend: Backend;
  private readonly type: ItemType;
  private readonly catalog: Catalog<Summary>;
  private readonly collections: Collections<Summary>;
  /** One file may hold thousands of items, and a page of them should parse it once. */
  private lastParsed?: { name: string; bytes: Bytes; items: IcalItem[] };

  constructor(backend: Backend, type: ItemType, catalog: Catalog<Summary>, collections: Collections<Summary>) {
    this.backend = backend;
    this.type = type;
    this.catalog = catalog;
    this.collections = collections;
  }

  /** Finds items, in the order asked. Collections are listed again only if some id is not where the index has it. */
  async locate(ids: string[]): Promise<{ found: (Located | undefined)[]; visible: Collection[] }> {
    const { visible } = await this.collections.allowed();
    const found: (Located | undefined)[] = [];
    const files = new Map<string, Resource | undefined>();
    let isRefreshed = false;
    for (const id of ids) {
      let located = await this.readIndexed(id, files);
      if (!located && !isRefreshed) {
        await this.catalog.refresh(visible.map((collection) => collection.id));
        isRefreshed = true;
        files.clear();
        located = await this.readIndexed(id, files);
      }
      found.push(located);
    }
    return { found, visible };
  }

  /** The item with this id, as `open` gives it. */
  async openById(id: string): Promise<IcalItem> {
    const [located] = (await this.locate([id])).found;
    if (!located) throw notFound(this.type === 'VTODO' ? 'Reminder' : 'Event', id);
    return this.open(located.uid, located.resource);
  }

  /** Parses an item for reading only: the result is shared between calls. */
  peek(uid: string, { name, bytes }: Resource): IcalItem | undefined {
    if (this.lastParsed?.name !== name || this.lastParsed.bytes !== bytes) {
      this.lastParsed = { name, bytes, items: itemsOf(parse(bytes), name) };
    }
    return this.lastParsed.items.find((item) => item.type === this.type && item.uid === uid);
  }

  /** Parses an item anew each time, so that the caller may change it. */
  open(uid: string, { name, bytes }: Pick<Resource, 'name' | 'bytes'>): IcalItem {
    const items = itemsOf(parse(bytes), name);
    const item = items.find((candidate) => candidate.type === this.type && candidate.uid === uid);
    if (!item) throw new Unreadable('it is no longer in its file');
    // Which of two items keeps the UID that they share depends on their order, which this write may change.
    for (const other of items) if (other.madeUp === 'repeated') pinUid(other);
    return item;
  }

  async put(address: ResourceAddress, uid: string, bytes: Bytes, expected?: Resource): Promise<Located> {
    const resource = await storeWrite(() => this.backend.put(address, bytes, expected));
    await this.catalog.record(resource, resource.bytes);
    return { id: this.catalog.idAt(resource, uid), collectionId: address.collectionId, uid, resource };
  }

  /** The file name for an item that may have been deleted before. A trash bin, as Nextcloud's, refuses the old name. */
  nameForReturning(name: string): string {
    return this.backend.retiresNames ? `${newUid()}.ics` : name;
  }

  /** Adds an item to the file that it shared, or else to a new file. `moving` is the item that it replaces. */
  async add(collectionId: string, serialized: SerializedItem, moving?: Located): Promise<Located> {
    const { uid, position } = serialized;
    const shared = position !== undefined && (await this.backend.read({ collectionId, name: serialized.name }));
    if (!shared) {
      const name = await this.backend.freeName(collectionId, serialized.name);
      this.announce({ collectionId, name }, uid, moving);
      return this.put({ collectionId, name }, uid, this.bytesAs(name, serialized));
    }
    const document = parse(shared.bytes);
    if (itemsOf(document, shared.name).some((item) => item.type === this.type && item.uid === uid)) {
      throw new AppError('conflict', 'The item is already there, so nothing was written. Read it again.');
    }
    insert(document, this.open(uid, serialized), position);
    this.announce(shared, uid, moving);
    return this.put(shared, uid, serialize(document), shared);
  }

  /** Replaces a stored item with `serialized`, and moves it to `collectionId` if that differs. */
  async replace(current: Located, collectionId: string, serialized: SerializedItem): Promise<Located> {
    const { uid, resource } = current;
    const item = this.open(uid, resource);
    if (collectionId === current.collectionId) {
      const wanted = { name: resource.name, bytes: this.bytesAs(resource.name, serialized) };
      const bytes = isShared(item) ? serialize(swapped(item, this.open(uid, wanted))) : wanted.bytes;
      return { ...(await this.put(resource, uid, bytes, resource)), id: current.id };
    }
    if (isShared(item) || serialized.position !== undefined) {
      const added = await this.add(collectionId, serialized, current);
      await this.orRollBack(added, () => this.remove(current));
      return { ...added, id: this.catalog.idAt(added.resource, uid) };
    }
    await this.collections.keepType(current.collectionId);
    const name = await this.backend.freeName(collectionId, serialized.name);
    this.announce({ collectionId, name }, uid, current);
    const moved = await storeWrite(() => this.backend.move(resource, { collectionId, name }));
    await this.catalog.record(resource);
    const bytes = this.bytesAs(name, serialized);
    // A server may have respelled what it moved, which is no reason to write it again.
    return this.put(moved, uid, bytes === resource.bytes ? moved.bytes : bytes, moved);
  }

  async remove(located: Located): Promise<void> {
    await this.collections.keepType(located.collectionId);
    await this.removeFromResource(located.uid, located.resource);
  }

  async removeFromResource(uid: string, resource: Resource): Promise<void> {
    const item = this.open(uid, resource);
    let rest: Bytes | undefined;
    if (isShared(item)) {
      if (item.type === 'VTODO') excludeFromSeries(item);
      removeComponents(item, item.components);
      rest = serialize(item.document);
    }
    await storeWrite<unknown>(() =>
      rest === undefined ? this.backend.remove(resource) : this.backend.put(resource, rest, resource),
    );
    await this.catalog.record(resource, rest);
  }

  /** A change to two files adds first, so that a crash between them doubles something and loses nothing. */
  async orRollBack<Result>(added: Located | undefined, finish: () => Promise<Result>): Promise<Result> {
    try {
      return await finish();
    } catch (error) {
      const { code, message } = toAppError(error);
      // If the second write may have landed, the first is the only copy of what that took away.
      if (!added || code === 'outcome_unknown') throw error;
      await rollBack(() => this.remove(added)).catch(() => {
        throw new AppError(
          'outcome_unknown',
          `The change stopped half way: its new part was saved as id ${quote(shortId(added.id))}, and the original is unchanged, so both now show. ${message.replace(NOTHING_WRITTEN, '')}`,
        );
      });
      throw error;
    }
  }

  /** Tells the journal of a new item, whose id has a file hash if its UID is taken, as it is during a move. */
  private announce(address: ResourceAddress, uid: string, moving?: Located): void {
    willCreate({
      subject: this.type === 'VTODO' ? 'reminder' : 'event',
      collectionId: address.collectionId,
      id: moving || this.catalog.lookUp(uid) ? idWithFileHash({ ...address, uid }) : uid,
      from: moving?.id,
      original: moving && idWithFileHash({ ...moving.resource, uid }),
    });
  }

  /** A made-up UID depends on the file's name, so under another name it must be written down. */
  private bytesAs(name: string, serialized: SerializedItem): Bytes {
    if (name === serialized.name) return serialized.bytes;
    const item = this.open(serialized.uid, serialized);
    pinUid(item);
    return serialize(item.document);
  }

  /** `files` holds what this lookup has already read. */
  private async readIndexed(id: string, files: Map<string, Resource | undefined>): Promise<Located | undefined> {
    const entry = this.catalog.lookUp(id);
    if (!entry) return undefined;
    const { uid, collectionId, name } = entry;
    const path = `${collectionId}/${name}`;
    const resource = files.get(path) ?? (await this.backend.read(entry));
    files.set(path, resource);
    return resource && this.peek(uid, resource) && { id, collectionId, uid, resource };
  }
}

function swapped(old: IcalItem, wanted: IcalItem): Document {
  const position = positionOf(old);
  removeComponents(old, old.components);
  insert(old.document, wanted, position);
  return old.document;
}
