/** Reading and writing one event object, and comparing two. */
import type { CalendarEvent, EventFields, Patch } from '../../model/types.ts';
import type { HelperClient } from './client.ts';
import { difference, isEmpty, withIanaZone } from './fields.ts';
import type { EventRef, HelperEvent } from './helper/protocol.ts';

/** What one occurrence can have of its own. */
export type OccurrenceFields = Omit<EventFields, 'collectionId' | 'rules'>;

export const DETAIL_GROUPS: (keyof OccurrenceFields)[][] = [
  ['title'],
  ['notes'],
  ['url'],
  ['location', 'place'],
  ['alarms'],
  ['availability'],
];
const TIMES: (keyof OccurrenceFields)[] = ['start', 'end', 'timeZone'];

export function occurrenceFields(event: OccurrenceFields): OccurrenceFields {
  const { title, notes, url, location, place, alarms, availability, start, end, timeZone } = event;
  return { title, notes, url, location, place, alarms, availability, start, end, timeZone };
}

export function occurrenceDifference(have: OccurrenceFields, want: OccurrenceFields): Patch<EventFields> {
  return difference(have, want, [...DETAIL_GROUPS, TIMES]);
}

/** The rules go with the times, since EventKit keeps their end as an instant that does not follow. */
export function eventDifference(have: EventFields, want: EventFields): Patch<EventFields> {
  return difference(have, want, [...DETAIL_GROUPS, ['collectionId'], [...TIMES, 'rules']]);
}

export function fromHelperEvent({ key: _key, isStale: _isStale, ...event }: HelperEvent): CalendarEvent {
  return withIanaZone(event);
}

/** A series comes at its own start, even if that occurrence is gone. */
export async function readEvent(client: HelperClient, ref: EventRef): Promise<HelperEvent | undefined> {
  const [event] = await client.ask('getEvents', { refs: [ref] });
  return event && withIanaZone(event);
}

export async function saveEvent(
  client: HelperClient,
  ref: EventRef | undefined,
  patch: Patch<EventFields>,
  future?: boolean,
): Promise<CalendarEvent> {
  return fromHelperEvent(await client.ask('saveEvent', { ref, future, patch }));
}

/** A new event can inherit its calendar's default alarms, which one that is put back must not keep. */
export async function createExactly(client: HelperClient, fields: EventFields): Promise<CalendarEvent> {
  const { collectionId, rules } = fields;
  const created = await saveEvent(client, undefined, { ...occurrenceFields(fields), collectionId, rules });
  const rest = difference<EventFields>(created, fields, [['alarms']]);
  return isEmpty(rest) ? created : saveEvent(client, { id: created.id }, rest);
}
