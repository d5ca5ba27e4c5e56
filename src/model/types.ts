/** What every store reads and writes. All of it is plain JSON, and an unset field is absent. */
import type { Day, Instant, Moment } from '../core/time/moment.ts';

/**
 * Makes every field required, if only as `undefined`. Stores read into this type, so a new field does not compile until
 * each store has it.
 */
export type Complete<Fields> = { [Name in keyof Required<Fields>]: Fields[Name] };

/** A reminder list or a calendar. */
export interface Collection {
  id: string;
  title: string;
  /** `#RRGGBB`, in upper case. */
  color?: string;
  account?: string;
  accountType?: 'local' | 'exchange' | 'calDAV' | 'mobileMe' | 'subscribed' | 'birthdays';
  /** Whether its items can be changed. */
  writable: boolean;
  /** The collection itself cannot be renamed, recoloured or deleted. */
  immutable?: boolean;
  isDefault?: boolean;
  feed?: 'birthdays' | 'subscription';
  /** The store lists the collection but holds none of its items, as a CalDAV server does with a subscription. */
  isUnreadable?: boolean;
  /** Someone else owns it. These are their addresses, which a server may keep to itself. */
  sharedBy?: string[];
  /** The store lists only its items within a window of dates, so it may hold more. */
  hasUnlistedItems?: boolean;
  /** The availabilities that its events can have. */
  availabilities?: Availability[];
  /**
   * A hidden collection's name differs from this one's only in case, so the allowlist would match it if this one went.
   */
  shadowsHidden?: boolean;
}

export interface CollectionFields {
  title: string;
  color?: string;
  account?: string;
}

export interface Place {
  title: string;
  latitude?: number;
  longitude?: number;
  /** Metres. */
  radius?: number;
}

export interface LocationTrigger extends Place {
  proximity: 'enter' | 'leave';
}

/** Exactly one of `offset`, `at` and `trigger` is set. */
export interface Alarm {
  /** Seconds from an event's start or a reminder's due time; negative is before. */
  offset?: number;
  at?: Instant;
  trigger?: LocationTrigger;
  /** Absent means `display`. */
  type?: 'audio' | 'procedure' | 'email';
}

export interface Rule {
  /** The last three are only ever read. */
  frequency: 'daily' | 'weekly' | 'monthly' | 'yearly' | 'hourly' | 'minutely' | 'secondly';
  interval: number;
  /** The last day on which an occurrence may start, in the item's zone. */
  until?: Day;
  count?: number;
  /** `day` 1 is Sunday; `week` 2 is the second of the month or year, and -1 the last. */
  weekdays?: { day: number; week?: number }[];
  monthDays?: number[];
  months?: number[];
  weeks?: number[];
  yearDays?: number[];
  positions?: number[];
}

interface ItemFields {
  collectionId: string;
  title: string;
  notes?: string;
  url?: string;
  location?: string;
  /** An IANA name. Absent on all-day items and on floating ones, whose times are read in the user's zone. */
  timeZone?: string;
  alarms?: Alarm[];
  rules?: Rule[];
}

interface Bookkeeping {
  id: string;
  externalId?: string;
  createdAt?: Instant;
  modifiedAt?: Instant;
}

export interface ReminderFields extends ItemFields {
  due?: Moment;
  start?: Moment;
  /** 0 none, 1 to 4 high, 5 medium, 6 to 9 low. */
  priority: number;
  isCompleted: boolean;
  completedAt?: Instant;
  isFlagged?: boolean;
}

/** What only Reminders.app can give a reminder. It is no part of a snapshot, unless `ItemRef.withTags` asks. */
export interface Structure {
  nativeTags?: string[];
  section?: string;
  /** Absent too when the parent is in a hidden list. */
  parentId?: string;
  nativeSubtasks?: { id: string; title: string; isCompleted: boolean }[];
}

/** The part of `Structure` that Shortcuts can write. */
export type NativeWrites = Pick<Structure, 'nativeTags' | 'parentId'>;

export interface Reminder extends ReminderFields, Bookkeeping, Structure {
  /** Set by a store that can tell that the reminder repeats, but not by what rule. */
  isRecurring?: boolean;
  /** Later due dates that its rules give, but that another program deleted or completed ahead of time. */
  skippedDues?: Moment[];
  /** The wall time that its schedule gives, if the clocks skip that: 02:30 on 14 March, when `due` is 03:30. */
  scheduledWall?: number;
}

export type Availability = 'busy' | 'free' | 'tentative' | 'unavailable';

export interface EventFields extends ItemFields {
  /** Both are dates for an all-day event, and then `end` is the last day included. */
  start: Moment;
  end: Moment;
  /** Coordinates for `location`, whose text is its title. Changing `location` alone drops it. */
  place?: Place;
  /** Absent where the calendar has no such thing. */
  availability?: Availability;
}

export interface Participant {
  /** Absent where the address is no URL, as some of Exchange’s are. */
  url?: string;
  name?: string;
  status: 'unknown' | 'pending' | 'accepted' | 'declined' | 'tentative' | 'delegated' | 'completed' | 'inProcess';
  role: 'unknown' | 'required' | 'optional' | 'chair' | 'nonParticipant';
  type: 'unknown' | 'person' | 'room' | 'resource' | 'group';
  isCurrentUser: boolean;
  /** The server says that its last message to this person was not delivered. */
  isUnreached?: boolean;
}

/** A one-off event, or one occurrence of a series. Every occurrence has the series' `id` and `rules`. */
export interface CalendarEvent extends EventFields, Bookkeeping {
  /** Set on a series only: where the rule put this occurrence, before any move. */
  occurrence?: Moment;
  /** This occurrence was edited apart from its series. */
  isDetached?: boolean;
  status?: 'confirmed' | 'tentative' | 'canceled';
  /** This and `isDeclined` are known even when the people themselves are hidden. */
  hasAttendees?: boolean;
  /** The store cannot read `status` and `availability`, so their absence says nothing. */
  isStatusUnread?: boolean;
  isDeclined?: boolean;
  attendees?: Participant[];
  organizer?: Pick<Participant, 'url' | 'name'> & { isCurrentUser?: boolean };
  /** The links that the store holds for the event's call, apart from its text. */
  conferenceUrls?: string[];
  /** How long it takes to get there, on a store that shows it. */
  travelMinutes?: number;
  /** What Calendar.app's scripting calls this event's `uid`. */
  scriptingId?: string;
}

/**
 * Enough of a reminder to filter and sort by. `notes`, `alarms` and `rules` are sure to be there only if the query
 * asked.
 */
export type ReminderRow = Pick<
  Reminder,
  | 'id'
  | 'collectionId'
  | 'title'
  | 'due'
  | 'priority'
  | 'isCompleted'
  | 'isFlagged'
  | 'notes'
  | 'alarms'
  | 'rules'
  | 'isRecurring'
  | 'skippedDues'
  | 'scheduledWall'
  | 'timeZone'
  | 'completedAt'
  | 'modifiedAt'
> &
  Structure;

/**
 * Enough of an event to filter and sort by. `notes`, `location`, `url` and the people are sure to be there only with
 * `withText`.
 */
export type EventRow = Pick<
  CalendarEvent,
  | 'id'
  | 'occurrence'
  | 'collectionId'
  | 'title'
  | 'start'
  | 'end'
  | 'availability'
  | 'status'
  | 'isDeclined'
  | 'notes'
  | 'location'
  | 'url'
  | 'attendees'
  | 'organizer'
  | 'travelMinutes'
  | 'modifiedAt'
> & {
  /** An all-day event that is busy only because its file does not say otherwise, as in many holiday feeds. */
  isUnmarked?: boolean;
};
