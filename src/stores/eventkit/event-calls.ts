/** Reading and writing one event object, and comparing two. */
import { withIanaZone } from '../../macos/zone-names.ts';
import { EVENT_FIELD_NAMES, savedGroups } from '../../model/fields.ts';
import type { Patch } from '../../model/patch.ts';
import type { CalendarEvent, EventFields } from '../../model/types.ts';
import type { HelperClient } from './client.ts';
import { groupedPatch, isEmpty } from './fields.ts';
import type { EventRef, HelperEvent } from './helper/protocol.ts';

/** The fields in which one occurrence can differ from its series. */
export type OccurrenceFields = Omit<EventFields, 'collectionId' | 'rules'>;

const OCCURRENCE_FIELDS = EVENT_FIELD_NAMES.filter((name) => name !== 'collectionId' && name !== 'rules');

export function occurrenceFields(event: OccurrenceFields): OccurrenceFields {
  return Object.fromEntries(OCCURRENCE_FIELDS.map((name) => [name, event[name]])) as OccurrenceFields;
}

export function occurrenceDifference(have: OccurrenceFields, want: OccurrenceFields): Patch<EventFields> {
  return groupedPatch(have, want, savedGroups(OCCURRENCE_FIELDS));
}

export function eventDifference(have: EventFields, want: EventFields): Patch<EventFields> {
  return groupedPatch(have, want, savedGroups(EVENT_FIELD_NAMES));
}

export function fromHelperEvent({
  key: _key,
  isStale: _isStale,
  movedFirst: _moved,
  ...event
}: HelperEvent): CalendarEvent {
  return withIanaZone(event);
}

/** Reads one event. A series is returned at its own start, even if that occurrence is gone. */
export async function fetchEvent(client: HelperClient, ref: EventRef): Promise<HelperEvent | undefined> {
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

/** Creates an event, and removes any default alarms that it inherited from its calendar. */
export async function createExactly(client: HelperClient, fields: EventFields): Promise<CalendarEvent> {
  const { collectionId, rules } = fields;
  const created = await saveEvent(client, undefined, { ...occurrenceFields(fields), collectionId, rules });
  const rest = groupedPatch<EventFields>(created, fields, [['alarms']]);
  return isEmpty(rest) ? created : saveEvent(client, { id: created.id }, rest);
}
