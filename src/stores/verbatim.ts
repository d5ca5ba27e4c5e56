import type { Identity } from '../ical/items/fields.ts';
import type { IcalItem } from '../ical/items/item.ts';

/** `lost` names the fields that did not read back as they were given. */
export interface SavedText {
  id: string;
  lost: string[];
}

/** Import and export that lose nothing, on a store that keeps iCalendar text. */
export interface Verbatim {
  /** The visible items that have each UID. */
  uids(): Promise<Map<string, Identity[]>>;
  /** Whether a UID has the form of the ids that callers are given, and so cannot be an id itself. */
  passesForId(uid: string): boolean;
  /** The caller has found the collection writable, as listing them again for each item would slow a large import. */
  add(collectionId: string, item: IcalItem): Promise<SavedText>;
  /** `change` gets the stored item as a file of its own, hidden fields included, and gives what takes its place. */
  revise(id: string, change: (stored: IcalItem) => IcalItem): Promise<SavedText>;
  /** Reads each item as a file of its own, without hidden fields, leaving out those not found. */
  read(ids: string[]): Promise<IcalItem[]>;
}
