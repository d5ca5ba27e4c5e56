/** A vdir: one folder for each collection, one `.ics` file for each item. */

import { existsSync, lstatSync, renameSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { AppError, quote, systemCode } from '../../core/errors.ts';
import { changeInFolder, syncFolder } from '../../core/files.ts';
import { storeWrite } from '../../core/gate/apply/write-ahead.ts';
import type { Bytes } from '../../ical/format/line.ts';
import { type ItemType, newUid } from '../../ical/items/item.ts';
import type { Patch } from '../../model/patch.ts';
import type { CollectionFields } from '../../model/types.ts';
import type { Backend, BackendCollection, Resource, ResourceAddress, ResourceChange } from '../ical-base/backend.ts';
import { readFile, writeFile } from './files.ts';
import {
  createFolder,
  describeFolder,
  ensureRoot,
  isPlainName,
  readCollections,
  removeFolder,
  writeTypes,
} from './folders.ts';
import { isItemName, Tracker } from './tracker.ts';

export interface VdirOptions {
  root: string;
  /** Whether a missing root is ours to create. */
  ownsRoot: boolean;
}

function within(folder: string, name: string): string {
  if (!isPlainName(name)) throw new AppError('store_error', `${quote(name)} cannot be a name in the store's folder.`);
  return join(folder, name);
}

export class VdirBackend implements Backend {
  readonly name = 'local';
  readonly enforcesTypes = false;
  private readonly options: VdirOptions;
  private readonly trackers = new Map<string, Tracker>();

  constructor(options: VdirOptions) {
    this.options = options;
  }

  expire(): void {
    for (const tracker of this.trackers.values()) tracker.expire();
  }

  async listCollections(): Promise<BackendCollection[]> {
    ensureRoot(this.options.root, this.options.ownsRoot);
    return readCollections(this.options.root);
  }

  async createCollection(type: ItemType, fields: CollectionFields, wantedId?: string): Promise<string> {
    // Deleting a list leaves its folder if that holds anything else.
    const left = (await this.listCollections()).find(({ collection }) => collection.id === wantedId);
    if (left?.types && !left.types.includes(type)) {
      const { id, title } = left.collection;
      if (left.types.length === 0)
        describeFolder(this.folder(id), { title: fields.title, color: fields.color ?? null });
      if (left.types.length === 0 || title === fields.title) {
        writeTypes(this.folder(id), [...left.types, type]);
        return id;
      }
    }
    const id =
      wantedId && isPlainName(wantedId) && !existsSync(this.folder(wantedId)) ? wantedId : newUid().slice(0, 12);
    createFolder(this.folder(id), type, fields);
    return id;
  }

  async updateCollection(id: string, patch: Patch<Omit<CollectionFields, 'account'>>): Promise<void> {
    for (const [name, value] of Object.entries(patch))
      await storeWrite(async () => describeFolder(this.folder(id), { [name]: value }));
  }

  async setTypes(id: string, types: ItemType[]): Promise<void> {
    if (types.length > 0) writeTypes(this.folder(id), types);
    else removeFolder(this.folder(id));
  }

  changes(collectionId: string): Promise<Iterable<ResourceChange>> {
    return this.tracker(collectionId).changes();
  }

  forget(collectionId: string): void {
    this.trackers.get(collectionId)?.close();
    this.trackers.delete(collectionId);
  }

  async read({ collectionId, name }: ResourceAddress): Promise<Resource | undefined> {
    const file = readFile(this.path({ collectionId, name }));
    return file && { collectionId, name, bytes: file.bytes };
  }

  async freeName(collectionId: string, name: string): Promise<string> {
    const isFree = isPlainName(name) && isItemName(name) && !this.isTaken({ collectionId, name });
    return isFree ? name : `${newUid()}.ics`;
  }

  async put({ collectionId, name }: ResourceAddress, bytes: Bytes, expected?: Resource): Promise<Resource> {
    const address = { collectionId, name };
    this.tracker(collectionId).report(name);
    writeFile(this.path(address), bytes, () => this.expect(address, expected));
    return { ...address, bytes };
  }

  async remove(expected: Resource): Promise<void> {
    this.tracker(expected.collectionId).report(expected.name);
    changeInFolder(this.folder(expected.collectionId), 'removed', () => {
      this.expect(expected, expected);
      unlinkSync(this.path(expected));
    });
  }

  async move(expected: Resource, to: ResourceAddress): Promise<Resource> {
    for (const { collectionId, name } of [expected, to]) this.tracker(collectionId).report(name);
    this.expect(expected, expected);
    this.expect(to, undefined);
    try {
      renameSync(this.path(expected), this.path(to));
    } catch (error) {
      if (systemCode(error) !== 'EXDEV') throw error;
      await this.put(to, expected.bytes);
      await this.remove(expected);
    }
    for (const { collectionId } of [to, expected]) syncFolder(this.folder(collectionId));
    return { ...to, bytes: expected.bytes };
  }

  async close(): Promise<void> {
    for (const tracker of this.trackers.values()) tracker.close();
  }

  private folder(id: string): string {
    return within(this.options.root, id);
  }

  private path({ collectionId, name }: ResourceAddress): string {
    return within(this.folder(collectionId), name);
  }

  private isTaken(address: ResourceAddress): boolean {
    return lstatSync(this.path(address), { throwIfNoEntry: false }) !== undefined;
  }

  private tracker(collectionId: string): Tracker {
    const tracker = this.trackers.get(collectionId) ?? new Tracker(this.folder(collectionId));
    this.trackers.set(collectionId, tracker);
    return tracker;
  }

  /** Compares the bytes, which unlike a time stamp cannot miss a change. */
  private expect(address: ResourceAddress, expected: Resource | undefined): void {
    if (expected ? readFile(this.path(address))?.bytes === expected.bytes : !this.isTaken(address)) return;
    throw new AppError(
      'conflict',
      'Another program changed the item at the same moment, so nothing was written. Read it again, then repeat the change.',
    );
  }
}
