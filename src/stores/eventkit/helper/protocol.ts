/** The helper's requests and replies. See vendor/event/Sources for the Swift side, and docs/contributing/helper.md. */

import { isObject } from '../../../core/json.ts';
import type { Day, Moment } from '../../../core/time/moment.ts';
import type { Access } from '../../../model/access.ts';
import type { Patch } from '../../../model/patch.ts';
import type {
  Alarm,
  CalendarEvent,
  Collection,
  CollectionFields,
  EventFields,
  EventRow,
  Reminder,
  ReminderFields,
  ReminderRow,
} from '../../../model/types.ts';
import type { EventQuery, IdQuery, ItemRef, ReminderQuery, SavedReminder } from '../../store.ts';
import {
  having,
  isCollection,
  isEvent,
  isFailure,
  isMoment,
  isNumber,
  isPermission,
  isReminder,
  isString,
  listOf,
  type ShapeCheck,
} from './shapes.ts';

export type Entity = 'reminders' | 'events';

/** The store that sends a request, and what it may see. */
export interface Caller {
  entity: Entity;
  /** With `forSnapshot`, alarms come with their sounds and addresses. */
  access: Access & { forSnapshot?: boolean };
}

export interface PermissionReport {
  entity: Entity;
  state: 'granted' | 'notAsked' | 'unanswered' | 'denied' | 'restricted' | 'writeOnly' | 'cannotAsk' | 'noSession';
  host?: string;
  /** The signing identifiers of the processes above the helper, and whether this macOS can prove who started it. */
  ancestry?: { identifiers: string[]; isProvable: boolean };
}

export interface Failure {
  kind: string;
  field?: string;
  permission?: PermissionReport;
  domain?: string;
  code?: number;
  /** For an ambiguous id, the ids of the visible copies that it fits. */
  ids?: string[];
}

/** In a snapshot, `action` is the alarm's sound or address. */
export type FullAlarm = Alarm & { action?: string };

export interface HelperEvent extends CalendarEvent {
  /** An edited occurrence's own id. */
  key?: string;
  /** The series' first occurrence is gone: `start` is still that occurrence's, and writes to the series itself fail. */
  isStale?: boolean;
  /** The key of a series' first occurrence, if that was moved: no times or rules can be written through the series. */
  movedFirst?: string;
}

/** A `key` needs the `collectionId` too, since copies of an event in other calendars have the same keys. */
export type EventRef = ItemRef & { near?: Moment; key?: string; collectionId?: string };

/** One item of a batch: as read back, or why it was refused and not written. */
export type BatchResult<Item> = { item: Item } | { error: Failure };

/** What one ref of a `lookUp` names. With neither an item nor an error, it names nothing. */
export interface LookedUp {
  item?: Reminder | HelperEvent;
  /** Changes whenever anything in `item` does. */
  version?: string;
  error?: Failure;
}

export interface Expectation {
  ref: EventRef;
  version: string;
}

/** What any write may carry. A reminder's ref has only an id. */
export interface WriteConditions {
  /** If one of these has another version now, nothing is written, and the failure is `changed`. */
  expect: Expectation[];
  /** These are read once the write is made, and come back beside its result. */
  thenRead: EventRef[];
}

export interface Occurrences {
  plain: Moment[];
  edited: HelperEvent[];
}

interface Collections {
  visible: Collection[];
  hiddenCount: number;
}

interface Operations {
  status: [undefined, PermissionReport[]];
  authorize: [undefined, true];
  collections: [undefined, Collections];
  saveCollection: [{ id?: string } & Patch<CollectionFields>, Collection];
  deleteCollection: [{ id: string }, true];
  contents: [{ id: string }, string[]];
  lookUp: [{ refs: EventRef[]; withCollections?: boolean }, { found: LookedUp[]; collections?: Collections }];
  findReminders: [ReminderQuery & { isWhole?: boolean }, ReminderRow[]];
  findAndCountReminders: [ReminderQuery, { rows: ReminderRow[]; earlierCount: number }];
  getReminders: [{ ids: string[] }, Reminder[]];
  saveReminder: [{ id?: string; patch: Patch<ReminderFields> }, SavedReminder];
  saveNewReminders: [{ patches: Patch<ReminderFields>[] }, BatchResult<Reminder>[]];
  deleteReminder: [{ id: string }, true];
  findEvents: [EventQuery, EventRow[]];
  getEvents: [{ refs: EventRef[] }, HelperEvent[]];
  eventIds: [IdQuery, { ids: string[]; stoppedAt?: Day }];
  /** `others` are more series of the same calendar, whose occurrences the scan fetches in any case. */
  occurrences: [
    { id: string; from: Moment; to: Moment; others?: string[] },
    Occurrences & { others?: Record<string, Occurrences> },
  ];
  saveEvent: [{ ref?: EventRef; future?: boolean; patch: Patch<EventFields> }, HelperEvent];
  saveNewEvents: [{ patches: Patch<EventFields>[] }, BatchResult<HelperEvent>[]];
  deleteEvent: [{ ref: EventRef; future?: boolean }, true];
}

export type Op = keyof Operations;
export type Params<Name extends Op> = Operations[Name][0];
export type Result<Name extends Op> = Operations[Name][1];

export function isWrite(op: Op): boolean {
  return op.startsWith('save') || op.startsWith('delete');
}

const done: ShapeCheck = (value) => value === true;

function batchOf(isItem: ShapeCheck): ShapeCheck {
  const [isSaved, isRefused] = [having({ item: isItem }), having({ error: isFailure })];
  return listOf((value) => isSaved(value) || isRefused(value));
}

function lookedUpIn(entity?: Entity): ShapeCheck {
  return listOf(having({}, { item: entity === 'events' ? isEvent : isReminder, version: isString, error: isFailure }));
}

const isCollections = having({ visible: listOf(isCollection), hiddenCount: isNumber });
const occurrences = { plain: listOf(isMoment), edited: listOf(isEvent) };
const isOccurrencesById: ShapeCheck = (value) => isObject(value) && Object.values(value).every(having(occurrences));

const RESULTS: Record<Op, (value: unknown, entity?: Entity) => boolean> = {
  status: listOf(isPermission),
  authorize: done,
  collections: isCollections,
  saveCollection: isCollection,
  deleteCollection: done,
  contents: listOf(isString),
  lookUp: (value, entity) => having({ found: lookedUpIn(entity) }, { collections: isCollections })(value),
  findReminders: listOf(isReminder),
  findAndCountReminders: having({ rows: listOf(isReminder), earlierCount: isNumber }),
  getReminders: listOf(isReminder),
  saveReminder: having({ reminder: isReminder }, { completedCopy: isReminder }),
  saveNewReminders: batchOf(isReminder),
  deleteReminder: done,
  findEvents: listOf(isEvent),
  getEvents: listOf(isEvent),
  eventIds: having({ ids: listOf(isString) }, { stoppedAt: isMoment }),
  occurrences: having(occurrences, { others: isOccurrencesById }),
  saveEvent: isEvent,
  saveNewEvents: batchOf(isEvent),
  deleteEvent: done,
};

export interface Reply<Name extends Op> {
  result: Result<Name>;
  thenRead?: LookedUp[];
}

/** Returns undefined for a line that is not a reply to `op`. */
export function parseReply<Name extends Op>(
  op: Name,
  line: string,
  entity?: Entity,
): Reply<Name> | { error: Failure } | undefined {
  try {
    const { result, thenRead, error } = JSON.parse(line);
    if (isFailure(error)) return { error };
    return RESULTS[op](result, entity) && lookedUpIn(entity)(thenRead ?? []) ? { result, thenRead } : undefined;
  } catch {
    return undefined;
  }
}
