/** Reading and writing one event object, and comparing two. */
import { withIanaZone } from '../../macos/zone-names.ts';
import { EVENT_FIELD_NAMES, savedGroups } from '../../model/fields.ts';
import type { Patch } from '../../model/patch.ts';
import type { CalendarEvent, EventFields } from '../../model/types.ts';
import type { HelperClient } from './client.ts';
import { difference, isEmpty } from './fields.ts';
import type { EventRef, HelperEvent } from './helper/protocol.ts';

/** What one occurrence can have of its own. */
export type OccurrenceFields = Omit<EventFields, 'collectionId' | 'rules'>;

const OCCURRENCE_FIELDS = EVENT_FIELD_NAMES.filter((name) => name !== 'collectionId' && name !== 'rules');

export function occurrenceFields(event: OccurrenceFields): OccurrenceFields {
  return Object.fromEntries(OCCURRENCE_FIELDS.map((name) => [name, event[name]])) as OccurrenceFields;
}

export function occurrenceDifference(have: OccurrenceFields, want: OccurrenceFields): Patch<EventFields> {
  return difference(have, want, savedGroups(OCCURRENCE_FIELDS));
}

export function eventDifference(have: EventFields, want: EventFields): Patch<EventFields> {
  return difference(have, want, savedGroups(EVENT_FIELD_NAMES));
}

export function fromHelperEvent({
  key: _key,
  isStale: _isStale,
  movedFirst: _moved,
  ...event
}: HelperEvent): CalendarEvent {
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
