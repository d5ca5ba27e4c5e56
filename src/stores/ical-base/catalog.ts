/** What the visible collections hold: a summary of each item for lists, and an index for lookups by id. */

import { isUtf8 } from 'node:buffer';
import { quote } from '../../core/errors.ts';
import { serialQueue } from '../../core/serial-queue.ts';
import { isShortId } from '../../core/short-id.ts';
import { parse } from '../../ical/format/document.ts';
import { type Bytes, unfold } from '../../ical/format/line.ts';
import { reasonOf } from '../../ical/format/unreadable.ts';
import { type Identity, titleOf } from '../../ical/items/fields.ts';
import { type IcalItem, type ItemType, itemsOf, shortHash } from '../../ical/items/item.ts';
import type { Backend, ResourceAddress, ResourceChange } from './backend.ts';

export interface CatalogEntry<Summary> extends ResourceAddress {
  uid: string;
  /** The UID, followed by a hash of the file's path if other items have that UID too, or it could pass for an id. */
  id: string;
  /** Missing if the item cannot be read. */
  summary?: Summary;
}

interface Contents<Summary> {
  entries: Map<string, CatalogEntry<Summary>[]>;
  /** The files that hold items of the other type. */
  others: Set<string>;
  /** Problems by file name. `isLost` means that some item in the file is not shown. */
  problems: Map<string, { text: string; isLost: boolean }[]>;
  /** The files that mention this store's type of item, whether they can be read or not. */
  ours: Set<string>;
}

const BEGINS = { VEVENT: /BEGIN *: *VEVENT/i, VTODO: /BEGIN *: *VTODO/i };

const MARKED = /^(.*)~[0-9a-f]{8}$/s;

/** Whoever writes a file chooses its UID, so a UID in the form of another item's id must not become an id. */
export function passesForId(uid: string): boolean {
  return isShortId(uid) || MARKED.test(uid);
}

export function idWithFileHash({ uid, collectionId, name }: ResourceAddress & { uid: string }): string {
  return `${uid}~${shortHash(`${collectionId}/${name}`, 8)}`;
}

export function nameInWarning(title: string | undefined, { collectionId, name }: ResourceAddress): string {
  const file = quote(`${collectionId}/${name}`);
  return title ? `The item ${quote(title)} in ${file}` : `The file ${file}`;
}

export class Catalog<Summary> {
  /** Goes up whenever any entry changes. */
  version = 0;
  private readonly contents = new Map<string, Contents<Summary>>();
  private readonly byUid = new Map<string, CatalogEntry<Summary>[]>();
  private readonly inTurn = serialQueue();
  private readonly backend: Backend;
  private readonly type: ItemType;
  private readonly summarize: (item: IcalItem, identity: Identity) => Summary;

  constructor(backend: Backend, type: ItemType, summarize: (item: IcalItem, identity: Identity) => Summary) {
    this.backend = backend;
    this.type = type;
    this.summarize = summarize;
  }

  /** Brings these collections up to date. */
  refresh(collectionIds: string[]): Promise<void> {
    return this.inTurn(async () => {
      for (const id of collectionIds) await this.load(id);
    });
  }

  /** Updates the catalog after one of our own writes. */
  record({ collectionId, name }: ResourceAddress, bytes?: Bytes): Promise<void> {
    return this.inTurn(async () => this.apply(collectionId, { name, bytes }));
  }

  keepOnly(collectionIds: string[]): void {
    for (const id of this.contents.keys()) if (!collectionIds.includes(id)) this.drop(id);
  }

  of(collectionId: string): Contents<Summary> {
    let contents = this.contents.get(collectionId);
    if (!contents) {
      contents = { entries: new Map(), others: new Set(), problems: new Map(), ours: new Set() };
      this.contents.set(collectionId, contents);
    }
    return contents;
  }

  /** An id with a hash works even after its UID has become unique. A bare UID that items share finds none. */
  lookUp(id: string): CatalogEntry<Summary> | undefined {
    const marked = this.byUid.get(MARKED.exec(id)?.[1] ?? '')?.find((entry) => idWithFileHash(entry) === id);
    const bare = this.byUid.get(id);
    return marked ?? (bare?.length === 1 ? bare[0] : undefined);
  }

  idAt({ collectionId, name }: ResourceAddress, uid: string): string {
    return (
      this.of(collectionId)
        .entries.get(name)
        ?.find((entry) => entry.uid === uid)?.id ?? uid
    );
  }

  private drop(collectionId: string): void {
    for (const name of this.of(collectionId).entries.keys()) this.apply(collectionId, { name });
    this.contents.delete(collectionId);
    this.backend.forget(collectionId);
  }

  private async load(collectionId: string): Promise<void> {
    try {
      for (const change of await this.backend.changes(collectionId)) this.apply(collectionId, change);
    } catch (error) {
      this.drop(collectionId);
      throw error;
    }
  }

  private apply(collectionId: string, { name, bytes, failure }: ResourceChange): void {
    this.version++;
    const { entries, others, problems, ours } = this.of(collectionId);
    const found: CatalogEntry<Summary>[] = [];
    const noted: { text: string; isLost: boolean }[] = [];
    const note = (title: string | undefined, text: string, isLost: boolean): void => {
      noted.push({ text: `${nameInWarning(title, { collectionId, name })} ${text}.`, isLost });
    };
    const namesOurs = bytes !== undefined && BEGINS[this.type].test(bytes);
    // Each store looks into the other's folders too, so a file of the other type is not parsed.
    let holdsOthers = !namesOurs && BEGINS[this.type === 'VTODO' ? 'VEVENT' : 'VTODO'].test(bytes ?? '');
    if (failure) note(undefined, `was left out: ${failure}`, true);
    try {
      for (const item of bytes === undefined || holdsOthers ? [] : itemsOf(parse(bytes), name)) {
        if (item.type !== this.type) {
          holdsOthers = true;
          continue;
        }
        const entry: CatalogEntry<Summary> = { collectionId, name, uid: item.uid, id: item.uid, summary: undefined };
        found.push(entry);
        try {
          entry.summary = this.summarize(item, entry);
        } catch (error) {
          note(titleOf(item), `was left out: ${reasonOf(error)}`, true);
        }
      }
    } catch (error) {
      note(undefined, `was left out: ${reasonOf(error)}`, true);
    }
    if (bytes && found.length > 0 && /[\x80-\xff]/.test(bytes) && !isUtf8(Buffer.from(unfold(bytes), 'latin1'))) {
      note(undefined, 'is not in UTF-8, so some of its letters are shown wrongly', false);
    }

    for (const entry of entries.get(name) ?? []) this.index(entry, false);
    for (const entry of found) this.index(entry, true);
    if (found.length > 0) entries.set(name, found);
    else entries.delete(name);
    if (holdsOthers) others.add(name);
    else others.delete(name);
    if (namesOurs) ours.add(name);
    else ours.delete(name);
    if (noted.length > 0) problems.set(name, noted);
    else problems.delete(name);
  }

  private index(entry: CatalogEntry<Summary>, isPresent: boolean): void {
    const known = this.byUid.get(entry.uid);
    const needsHash = passesForId(entry.uid);
    if (!known && isPresent && !needsHash) {
      this.byUid.set(entry.uid, [entry]);
      return;
    }
    const twins = isPresent ? [...(known ?? []), entry] : (known ?? []).filter((twin) => twin !== entry);
    for (const twin of twins) {
      if (twins.length === 1 && !needsHash) twin.id = twin.uid;
      else if (twin.id === twin.uid) twin.id = idWithFileHash(twin);
    }
    if (twins.length > 0) this.byUid.set(entry.uid, twins);
    else this.byUid.delete(entry.uid);
  }
}
