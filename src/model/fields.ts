/**
 * The one table of what each field of a reminder or an event means to policy, undo and series. A field that is added
 * to `types.ts` does not compile until it has a row here.
 */
import type { CalendarEvent, EventFields, EventRow, Reminder, ReminderFields } from './types.ts';

export type FieldName = keyof Reminder | keyof CalendarEvent | keyof EventRow;

interface FieldRules {
  /** Which setting hides the field: the one for details, or private mode's for people. */
  hiddenAs: 'detail' | 'people' | 'never';
  /** Whether a later change to the field makes an undo refuse. */
  undoCompares: boolean;
  /** Whether an edited occurrence takes its series' new value, unless it has a value of its own. */
  followsSeries: boolean;
  /** A store may choose a `derived` value, so a save is not checked against it. `bookkeeping` is no change at all. */
  role?: 'derived' | 'bookkeeping';
  /** The field's name in a record, where that differs. */
  recordName?: string;
  /** Record fields that only restate this one in another form. */
  restatedAs?: readonly string[];
  /** The field with which this one is saved and compared, because one has no meaning without the other. */
  savedWith?: FieldName;
}

const PLAIN = { hiddenAs: 'never', undoCompares: true, followsSeries: false } as const;
const FOLLOWING = { ...PLAIN, followsSeries: true } as const;
const DETAIL = { ...FOLLOWING, hiddenAs: 'detail' } as const;
const UNCOMPARED = { ...PLAIN, undoCompares: false } as const;

const COMMON_FIELDS = {
  collectionId: { ...PLAIN, restatedAs: ['listId', 'calendarId'] },
  title: FOLLOWING,
  notes: { ...DETAIL, restatedAs: ['subtaskProgress'] },
  url: { ...DETAIL, restatedAs: ['joinUrl', 'otherJoinUrls'] },
  location: DETAIL,
  alarms: FOLLOWING,
  start: { ...PLAIN, recordName: 'startDate', restatedAs: ['startDateISO'] },
  timeZone: { ...PLAIN, role: 'derived', savedWith: 'start' },
  // EventKit keeps a rule's end as an instant, which does not follow the start.
  rules: { ...PLAIN, recordName: 'recurrenceRules', savedWith: 'start' },
} as const;

const REMINDER_FIELDS = {
  ...COMMON_FIELDS,
  due: { ...PLAIN, recordName: 'dueDate', savedWith: 'start' },
  priority: PLAIN,
  isCompleted: PLAIN,
  completedAt: { ...PLAIN, role: 'derived', recordName: 'completionDate', savedWith: 'isCompleted' },
  isFlagged: PLAIN,
} as const satisfies Record<keyof ReminderFields, FieldRules>;

const EVENT_FIELDS = {
  ...COMMON_FIELDS,
  end: { ...PLAIN, recordName: 'endDate', restatedAs: ['endDateISO'], savedWith: 'start' },
  place: { ...DETAIL, recordName: 'structuredLocation', savedWith: 'location' },
  availability: FOLLOWING,
} as const satisfies Record<keyof EventFields, FieldRules>;

const FIELDS: Record<FieldName, FieldRules> = {
  ...REMINDER_FIELDS,
  ...EVENT_FIELDS,
  // The rest are only ever read.
  id: { ...UNCOMPARED, role: 'derived', restatedAs: ['storeId'] },
  externalId: { ...UNCOMPARED, role: 'bookkeeping' },
  scriptingId: { ...UNCOMPARED, role: 'bookkeeping' },
  createdAt: { ...UNCOMPARED, hiddenAs: 'people', role: 'bookkeeping', recordName: 'creationDate' },
  modifiedAt: { ...UNCOMPARED, hiddenAs: 'people', role: 'bookkeeping', recordName: 'lastModifiedDate' },
  nativeTags: { ...PLAIN, hiddenAs: 'detail' },
  nativeSubtasks: PLAIN,
  section: PLAIN,
  parentId: PLAIN,
  isRecurring: PLAIN,
  skippedDues: { ...PLAIN, recordName: 'skippedDates' },
  scheduledWall: { ...UNCOMPARED, role: 'bookkeeping' },
  occurrence: { ...UNCOMPARED, role: 'derived', recordName: 'occurrenceDate' },
  isDetached: { ...UNCOMPARED, role: 'bookkeeping' },
  conferenceUrls: { ...UNCOMPARED, hiddenAs: 'detail' },
  // Undo notices a new travel time by the fingerprint of an item's other properties.
  travelMinutes: { ...UNCOMPARED, role: 'bookkeeping' },
  isUnmarked: UNCOMPARED,
  isStatusUnread: UNCOMPARED,
  hasAttendees: PLAIN,
  attendees: { ...PLAIN, hiddenAs: 'people' },
  // Replies to an invitation are other people's doing, and an event that was put back has no organiser on some stores.
  status: { ...UNCOMPARED, role: 'derived' },
  isDeclined: { ...UNCOMPARED, restatedAs: ['myStatus'] },
  organizer: { ...UNCOMPARED, hiddenAs: 'people' },
};

function namesIn<Name extends FieldName>(table: Record<Name, FieldRules>): Name[] {
  return Object.keys(table) as Name[];
}

export const REMINDER_FIELD_NAMES = namesIn(REMINDER_FIELDS);
export const EVENT_FIELD_NAMES = namesIn(EVENT_FIELDS);

export type FollowingField = {
  [Name in keyof EventFields]-?: (typeof EVENT_FIELDS)[Name]['followsSeries'] extends true ? Name : never;
}[keyof EventFields];

export const FOLLOWING_FIELDS = EVENT_FIELD_NAMES.filter((name): name is FollowingField => FIELDS[name].followsSeries);

export function fieldsWhere(test: (rules: FieldRules) => boolean): FieldName[] {
  return namesIn(FIELDS).filter((name) => test(FIELDS[name]));
}

/** As `fieldsWhere`, by the names that records use. */
export function recordFieldsWhere(test: (rules: FieldRules) => boolean): string[] {
  return fieldsWhere(test).map((name) => FIELDS[name].recordName ?? name);
}

export const RESTATED_FIELDS = Object.values(FIELDS).flatMap(({ restatedAs }) => restatedAs ?? []);

/** These fields, in the groups that are saved together. */
export function savedGroups<Name extends FieldName>(names: readonly Name[]): Name[][] {
  const groups = new Map<FieldName, Name[]>();
  for (const name of names) {
    const leader = FIELDS[name].savedWith ?? name;
    groups.set(leader, [...(groups.get(leader) ?? []), name]);
  }
  return [...groups.values()];
}
