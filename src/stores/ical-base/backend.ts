/** Where iCalendar resources are kept. A backend knows nothing of what is inside them. */

import type { Bytes } from '../../ical/format/line.ts';
import type { ItemType } from '../../ical/items/item.ts';
import type { Patch } from '../../model/patch.ts';
import type { Collection, CollectionFields } from '../../model/types.ts';
import type { StoreName } from '../store.ts';

export interface ResourceAddress {
  collectionId: string;
  name: string;
}

export interface Resource extends ResourceAddress {
  bytes: Bytes;
  /** For a backend that needs more than the bytes to make a write conditional, such as an ETag. */
  version?: string;
}

/** The name under which a failure stands when a collection cannot be listed at all. */
export const WHOLE_COLLECTION = '';

/** With neither `bytes` nor `failure`, the resource is gone. */
export interface ResourceChange {
  name: string;
  bytes?: Bytes;
  /** Why it could not be read. */
  failure?: string;
}

export interface BackendCollection {
  collection: Collection;
  /** The types of item that it is for. Absent if only its contents can tell. */
  types?: ItemType[];
}

/** Whose account it is. */
export interface Owner {
  addresses: string[];
  /** Saving an event sends its invitations. */
  schedules: boolean;
}

/** A write whose condition fails throws `conflict`, and changes nothing. */
export interface Backend {
  readonly name: StoreName;
  /** Whether a collection can hold only the types that it is for. */
  readonly enforcesTypes: boolean;
  /** Known once `listCollections` has answered. A folder does not say whose it is. */
  readonly owner?: Owner;

  /** A new call begins, and must not be answered from what an earlier one saw without checking it. */
  expire?(): void;
  /** These collections alone may be read, so nothing of any other is to be kept. */
  keepOnly?(collectionIds: string[]): void;

  /** Best candidate for the default first. */
  listCollections(): Promise<BackendCollection[]>;
  /** Returns its id, which is `id` if that can be had. */
  createCollection(type: ItemType, fields: CollectionFields, id?: string): Promise<string>;
  updateCollection(id: string, patch: Patch<Omit<CollectionFields, 'account'>>): Promise<void>;
  /** Records what a collection is for. With no types it is deleted, as far as that loses nothing. */
  setTypes?(id: string, types: ItemType[]): Promise<void>;
  /** In place of `setTypes`: deletes a collection in one step, if it holds no resource but those named. */
  deleteCollection?(id: string, names: Set<string>): Promise<void>;

  /** What may differ since the last call for this collection, our own writes included; at first, everything. */
  changes(collectionId: string): Promise<Iterable<ResourceChange>>;
  /** Makes the next `changes` start from nothing. */
  forget(collectionId: string): void;
  /** As it is now, or as it was at the last `expire` together with our own writes since. */
  read(address: ResourceAddress): Promise<Resource | undefined>;
  /** A name for a new resource: `wanted` if that is safe and free. */
  freeName(collectionId: string, wanted: string): Promise<string>;
  /** New resources with these contents are about to be put. It changes nothing that a reader can see. */
  prepare?(collectionId: string, contents: Bytes[]): void;
  /** On condition that it is still `expected`, or with none that it does not exist. */
  put(address: ResourceAddress, bytes: Bytes, expected?: Resource): Promise<Resource>;
  remove(expected: Resource): Promise<void>;
  move(expected: Resource, to: ResourceAddress): Promise<Resource>;
  close(): Promise<void>;
}
