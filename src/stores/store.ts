/** The one interface between the apps and wherever reminders and events are kept. */

import type { AppError } from '../core/errors.ts';
import { ownCommand } from '../core/own-command.ts';
import type { StoreChoice } from '../core/settings/settings.ts';
import type { Day, Moment, TimeRange } from '../core/time/moment.ts';
import type { Line } from '../ical/format/line.ts';
import type { Patch } from '../model/patch.ts';
import type { SeriesChange } from '../model/series/change.ts';
import type { Series } from '../model/series/series.ts';
import type {
  CalendarEvent,
  Collection,
  CollectionFields,
  EventFields,
  EventRow,
  NativeWrites,
  Reminder,
  ReminderFields,
  ReminderRow,
} from '../model/types.ts';
import type { Verbatim } from './verbatim.ts';

export type StoreName = StoreChoice['kind'];

/** Something that not every store can do. */
export type Feature =
  | 'flags'
  | 'alarms'
  | 'places'
  | 'zones'
  | 'availability'
  | 'occurrenceWrites'
  | 'seriesRemoval'
  | 'weekStart'
  | 'skippedStart'
  | 'travelTime'
  | 'reminderUrl'
  | 'reminderStart'
  | 'reminderRules'
  | 'collectionWrites'
  | 'collectionColors'
  | 'accounts'
  | 'reminderLocation';

export interface Found<Row> {
  rows: Row[];
  /** A warning for each item that could not be read, naming it. */
  warnings: string[];
}

/** An item, or with `occurrence` one occurrence of it. */
export interface ItemRef {
  id: string;
  occurrence?: Moment;
  /** The reminder's flag is needed, even from a store that can read it only slowly. */
  withFlag?: boolean;
  /** A reminder's native tags are being written, so a snapshot must hold them. */
  withTags?: boolean;
}

/** An item's whole state, hidden fields included. It goes to the journal or back to the store, never to a caller. */
export interface Snapshot<Item> {
  ref: ItemRef;
  /** For a series, `hasAttendees` is set if any of its occurrences has some. */
  item: Item;
  /** A fingerprint of what `item` does not show, such as a series' edited occurrences. It holds no ids. */
  exceptions?: string;
  /** Whatever else this store needs to put the item back, as JSON. */
  storeData?: unknown;
}

/** What an item holds beyond the model's fields, for a copy of it. */
export interface Extras {
  /** The iCalendar properties that the copy takes along. */
  lines?: Line[];
  /** What the copy will lack, as in "its attachments". */
  lost: string[];
}

export interface Restored {
  /** Where the item is now. */
  ref: ItemRef;
  /** Occurrences that could only come back as events of their own. */
  copies?: OccurrenceCopy[];
  warnings?: string[];
}

/** An event of its own that stands in for a deleted occurrence. */
export interface OccurrenceCopy {
  occurrence: Moment;
  id: string;
}

/** Lookups by id read afresh, unless they are for rows that a find has just given. A write is one attempt, and is never retried. */
export interface Store<Item> {
  readonly name: StoreName;
  /** What the store cannot do, each with the reason and what to use instead. */
  readonly lacks: Partial<Record<Feature, string>>;
  /** What a deleted item loses when it is put back, as in "attachments and travel time". */
  readonly cannotRestore?: string;
  readonly verbatim?: Verbatim;

  /**
   * For limits that depend on the item. Asked while planning a create (no `before`), an update or a delete (no `after`):
   * throws if it cannot be done, and else gives what an undo could not bring back, as sentences.
   */
  checkWrite?(before: Item | undefined, after: Omit<Item, 'id'> | undefined): Promise<string[]>;
  /** Absent on a store that shows nothing beyond the model's fields. */
  extrasOf?(ref: ItemRef): Promise<Extras>;
  /** The items that are deleted with this one. */
  dependents?(id: string): Promise<string[]>;

  collections(): Promise<{ visible: Collection[]; hiddenCount: number }>;
  /** The default collection's id, on a store where asking is too slow for `collections`. */
  defaultCollection?(): Promise<string>;
  /** `id` asks for a deleted collection's id back, which a store may ignore. */
  createCollection(fields: CollectionFields, id?: string): Promise<Collection>;
  updateCollection(id: string, patch: Patch<Omit<CollectionFields, 'account'>>): Promise<Collection>;
  /** Deletes a collection with its items. Refuses if it holds any item that `contents` could not list. */
  deleteCollection(id: string): Promise<void>;
  /** The id of every item in a collection, a series once. */
  contents(collectionId: string): Promise<string[]>;

  /** For an id that has become ambiguous, because another collection now holds a copy: the id of the one in this collection. */
  idOfCopy?(id: string, collectionId: string): string;
  /** `copies` count as occurrences of the series. */
  snapshot(ref: ItemRef, copies?: OccurrenceCopy[]): Promise<Snapshot<Item> | undefined>;
  /**
   * Makes the item what `wanted` holds, in the collection `wanted.item.collectionId`: in place if `current` is given,
   * else anew. `wanted.ref` is the item's latest known address.
   */
  restore(wanted: Snapshot<Item>, current?: Snapshot<Item>): Promise<Restored>;
  /** Deletes what a snapshot was just taken of. */
  discard(current: Snapshot<Item>): Promise<void>;
  close(): Promise<void>;
}

/**
 * Creates several items with one commit. Gives each as read back, or why it was refused and not written, in the order
 * given. If it throws, any of them may exist.
 */
type CreateMany<Fields, Item> = (all: Fields[]) => Promise<(Item | AppError)[]>;

/** A store may return more than a query asks for; the app filters again. */
export interface ReminderQuery {
  collectionId?: string;
  includeCompleted: boolean;
  /** Only completed reminders are wanted, and of them only those completed within these bounds. */
  completed?: Partial<TimeRange>;
  due?: Partial<TimeRange>;
  /** Reminders that are due before this and do not repeat may be counted in `earlierCount`, and not listed. */
  countBefore?: number;
  /** Also the repeating reminders that are due before `due.from`, as a later occurrence may be in the range. */
  withEarlierRepeating?: boolean;
  withNotes?: boolean;
  withAlarms?: boolean;
  withRules?: boolean;
  /** The filter needs flags or `Structure`, so rows include them, with a warning if any are unknown. */
  withStructure?: boolean;
}

export interface FoundReminders extends Found<ReminderRow> {
  earlierCount?: number;
}

export interface SavedReminder {
  reminder: Reminder;
  /** Completing a repeating reminder moves it to its next due date and leaves this behind. */
  completedCopy?: Reminder;
  warnings?: string[];
}

/** What a list held before some deletes. */
export interface ListWatch {
  held: Snapshot<Reminder>[];
  /** The reminders of `held` that have gone since the last call. */
  gone(): Promise<Snapshot<Reminder>[]>;
}

export const SETUP_NATIVE_TAGS = `\`${ownCommand()} setup native-tags\``;

/** What a self-test showed that this Mac can write through Shortcuts. */
export interface NativeAbilities {
  setsTags?: boolean;
  clearsTags?: boolean;
  nests?: boolean;
  /** Why an earlier self-test no longer counts. */
  lapse?: string;
}

/** Writes return what was read back after saving. */
export interface ReminderStore extends Store<Reminder> {
  find(query: ReminderQuery): Promise<FoundReminders>;
  /** Reads reminders in the order asked, leaving out those not found. */
  get(ids: string[], options?: Pick<ItemRef, 'withFlag'> & { wereListed?: boolean }): Promise<Reminder[]>;
  /** Why flags and `Structure` cannot be read now, if so. Absent on a store whose reminders are not Apple's. */
  structureFault?(): Promise<AppError | undefined>;
  /** Present on a store that takes `NativeWrites`, which `checkWrite` refuses where they are not on. */
  nativeAbilities?(): Promise<NativeAbilities>;
  create(fields: ReminderFields & NativeWrites, extras?: Extras): Promise<Reminder>;
  /** Whether `update` takes `skippedDues`. Apple's stores hold only the occurrence that is due next. */
  readonly skipsAhead?: boolean;
  /** Changing `collectionId` moves it, which may change its id. */
  update(
    id: string,
    patch: Patch<ReminderFields & NativeWrites & Pick<Reminder, 'skippedDues'>>,
  ): Promise<SavedReminder>;
  delete(id: string): Promise<void>;
  /** Gives a watch only where subtasks cannot be seen before a delete takes them. */
  watchList?(collectionId: string): Promise<ListWatch | undefined>;
  createMany?: CreateMany<ReminderFields, Reminder>;
}

/** A search that goes from `from` to `to`, which may be earlier, and stops once it has met `limit` occurrences. */
export interface IdQuery {
  collectionId?: string;
  from: Moment;
  to: Moment;
  limit?: number;
}

export interface EventQuery extends TimeRange {
  collectionId?: string;
  withText?: boolean;
}

export interface SavedEvent {
  event: CalendarEvent;
  warnings?: string[];
}

/** The ids that a change to a series leaves. */
export interface SavedSeries {
  /** The id of `after`, which a move may have changed. Absent if the series is gone. */
  id?: string;
  laterId?: string;
  /** The ids of the occurrences that were set apart. */
  ownIds: string[];
  warnings?: string[];
}

export type InvitationAnswer = 'accepted' | 'tentative' | 'declined';

export interface EventStore extends Store<CalendarEvent> {
  /** The time for which `find` can answer, on a store where that has bounds. */
  listedRange?(): Promise<TimeRange | undefined>;
  /** One row for each occurrence that overlaps the range. */
  find(query: EventQuery): Promise<Found<EventRow>>;
  /** Present on a store that can list its events only by their occurrences. `stoppedAt` is the day that a limit ended on. */
  idsBetween?(query: IdQuery): Promise<{ ids: string[]; stoppedAt?: string }>;
  /**
   * Reads events in the order asked, leaving out those not found. A series asked for with no `occurrence` comes with
   * its own fields, at its first remaining occurrence. `near` is where a row just showed the occurrence.
   */
  get(refs: (ItemRef & { near?: Moment })[]): Promise<CalendarEvent[]>;
  create(fields: EventFields, extras?: Extras): Promise<CalendarEvent>;
  createMany?: CreateMany<EventFields, CalendarEvent>;
  /** Changes a one-off event, or one occurrence, which takes no `collectionId` or `rules`. `start` and `end` come together. */
  update(ref: ItemRef, patch: Patch<EventFields>): Promise<SavedEvent>;
  /** Deletes one occurrence, or else the whole event. */
  delete(ref: ItemRef): Promise<void>;
  /**
   * A series for the planner, hidden fields included, or nothing for a one-off event. A store that finds exceptions only
   * some years ahead looks at least as far as `upTo`.
   */
  series(id: string, upTo?: Day): Promise<Series | undefined>;
  /**
   * The series with these ids, and the others of their calendar that share a title or a link with one of them. Absent on
   * a store that has to list events to find them.
   */
  relatives?(collectionId: string, ids: string[]): Promise<Series[]>;
  /** Carries out what the planner gave for a series that `series` or `relatives` has just read. */
  saveSeries(change: SeriesChange): Promise<SavedSeries>;
  /** Saving an event that has attendees sends them a message, even if only its alarms changed. */
  readonly sendsEverySave?: boolean;
  /** Absent on a store that cannot send invitations. Returns the addresses that were newly invited, and reached. */
  invite?(event: CalendarEvent, addresses: string[]): Promise<string[]>;
  /** Answers an invitation, to one occurrence or to the whole event. Absent on a store that cannot. */
  respond?(ref: ItemRef, answer: InvitationAnswer): Promise<CalendarEvent>;
}
