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

/** The resource name under which a backend reports that a whole collection cannot be listed. */
export const WHOLE_COLLECTION = '';

/** With neither `bytes` nor `failure`, the resource is gone. */
export interface ResourceChange {
  name: string;
  bytes?: Bytes;
  /** Why the resource could not be read. */
  failure?: string;
}

export interface BackendCollection {
  collection: Collection;
  /** The types of item that the collection is for. Absent if only its contents can tell. */
  types?: ItemType[];
}

/** The owner of a backend's account. */
export interface Owner {
  addresses: string[];
  /** Saving an event sends its invitations. */
  schedules: boolean;
  /** It does so even if only alarms changed. */
  sendsEverySave: boolean;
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
  /** Drops everything cached of other collections than these, which alone may be read. */
  keepOnly?(collectionIds: string[]): void;

  /** Lists the collections, with the best candidate for the default first. */
  listCollections(): Promise<BackendCollection[]>;
  /** Returns the new collection's id, which is `id` if that is free. */
  createCollection(type: ItemType, fields: CollectionFields, id?: string): Promise<string>;
  updateCollection(id: string, patch: Patch<Omit<CollectionFields, 'account'>>): Promise<void>;
  /** Records a collection's types. With none, the collection is deleted unless that would lose something. */
  setTypes?(id: string, types: ItemType[]): Promise<void>;
  /** In place of `setTypes`: deletes a collection in one step, if it holds no resource but those named. */
  deleteCollection?(id: string, names: Set<string>): Promise<void>;

  /** The resources that may have changed since the last call, our own writes included. At first, all. */
  changes(collectionId: string): Promise<Iterable<ResourceChange>>;
  /** Makes the next `changes` start from nothing. */
  forget(collectionId: string): void;
  /** Reads a resource as it is now, or as it was at the last `expire` with our own writes since. */
  read(address: ResourceAddress): Promise<Resource | undefined>;
  /** A name that was deleted before may be refused, as by Nextcloud's trash bin. */
  readonly retiresNames?: boolean;
  /** A name for a new resource: `wanted` if that is safe and free. */
  freeName(collectionId: string, wanted: string): Promise<string>;
  /** Writes a resource if it still is `expected`. Without `expected`, writes only if the resource does not exist. */
  put(address: ResourceAddress, bytes: Bytes, expected?: Resource): Promise<Resource>;
  remove(expected: Resource): Promise<void>;
  move(expected: Resource, to: ResourceAddress): Promise<Resource>;
  close(): Promise<void>;
}
