/** The helper's requests and replies. See vendor/event/Sources for the Swift side, and docs/contributing/helper.md. */

import type { Moment } from '../../../core/time/moment.ts';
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
import type { EventQuery, ItemRef, ReminderQuery, SavedReminder } from '../../store.ts';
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

interface Operations {
  status: [undefined, PermissionReport[]];
  authorize: [undefined, true];
  collections: [undefined, { visible: Collection[]; hiddenCount: number }];
  saveCollection: [{ id?: string } & Patch<CollectionFields>, Collection];
  deleteCollection: [{ id: string }, true];
  contents: [{ id: string }, string[]];
  findReminders: [ReminderQuery & { isWhole?: boolean }, ReminderRow[]];
  getReminders: [{ ids: string[] }, Reminder[]];
  saveReminder: [{ id?: string; patch: Patch<ReminderFields> }, SavedReminder];
  saveNewReminders: [{ patches: Patch<ReminderFields>[] }, BatchResult<Reminder>[]];
  deleteReminder: [{ id: string }, true];
  findEvents: [EventQuery, EventRow[]];
  getEvents: [{ refs: EventRef[] }, HelperEvent[]];
  occurrences: [{ id: string; from: Moment; to: Moment }, { plain: Moment[]; edited: HelperEvent[] }];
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

const RESULTS: Record<Op, ShapeCheck> = {
  status: listOf(isPermission),
  authorize: done,
  collections: having({ visible: listOf(isCollection), hiddenCount: isNumber }),
  saveCollection: isCollection,
  deleteCollection: done,
  contents: listOf(isString),
  findReminders: listOf(isReminder),
  getReminders: listOf(isReminder),
  saveReminder: having({ reminder: isReminder }, { completedCopy: isReminder }),
  saveNewReminders: batchOf(isReminder),
  deleteReminder: done,
  findEvents: listOf(isEvent),
  getEvents: listOf(isEvent),
  occurrences: having({ plain: listOf(isMoment), edited: listOf(isEvent) }),
  saveEvent: isEvent,
  saveNewEvents: batchOf(isEvent),
  deleteEvent: done,
};

/** Returns undefined for a line that is not a reply to `op`. */
export function parseReply<Name extends Op>(
  op: Name,
  line: string,
): { result: Result<Name> } | { error: Failure } | undefined {
  try {
    const { result, error } = JSON.parse(line);
    if (isFailure(error)) return { error };
    return RESULTS[op](result) ? { result } : undefined;
  } catch {
    return undefined;
  }
}
