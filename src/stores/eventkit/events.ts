import { notFound } from '../../core/errors.ts';
import { dayOf, overlaps } from '../../core/time/moment.ts';
import { withIanaZone } from '../../macos/zone-names.ts';
import type { Patch } from '../../model/patch.ts';
import type { CalendarEvent, EventFields } from '../../model/types.ts';
import type { EventStore, EventTarget, SavedEvent } from '../store.ts';
import type { HelperClient } from './client.ts';
import { collectionMethods } from './collections.ts';
import { fetchEvent, fromHelperEvent, saveEvent } from './event-calls.ts';
import { restoreEvent } from './event-restore.ts';
import { snapshotEvent } from './event-snapshots.ts';
import type { EventRef } from './helper/protocol.ts';
import { atFirstOccurrence, type ScannedSeries, scanSeries } from './series/scan.ts';
import { updateSeries } from './series/update.ts';
import { endSeries, seriesNotSaved } from './series/write.ts';

async function get(client: HelperClient, asked: EventRef[]): Promise<CalendarEvent[]> {
  if (asked.length === 0) return [];
  const refs = asked.map(({ id, occurrence, near }) => ({ id, occurrence, near }));
  const events: CalendarEvent[] = [];
  for (const event of await client.ask('getEvents', { refs })) {
    const series = event.isStale ? await scanSeries(client, withIanaZone(event)) : undefined;
    if (series?.slots.size !== 0) events.push(fromHelperEvent(series ? atFirstOccurrence(series) : event));
  }
  return events;
}

/** Scans the series if the target covers more than one occurrence. `from` is the first day that the target covers. */
async function seriesOf(
  client: HelperClient,
  target: EventTarget,
): Promise<{ series: ScannedSeries; from?: string } | undefined> {
  const { id, occurrence, future } = target;
  if (occurrence !== undefined && !future) return undefined;
  const own = await fetchEvent(client, { id });
  if (!own || (occurrence !== undefined && !(await fetchEvent(client, { id, occurrence }))))
    throw notFound('Event', id);
  if (!own.rules) return undefined;
  const from = occurrence === undefined ? undefined : dayOf(occurrence, own.timeZone);
  return { series: await scanSeries(client, own, false, from), from };
}

async function update(client: HelperClient, target: EventTarget, patch: Patch<EventFields>): Promise<SavedEvent> {
  const unredacted = client.withAllFields();
  const found = await seriesOf(unredacted, target);
  if (!found) return { event: await saveEvent(client, { id: target.id, occurrence: target.occurrence }, patch) };
  const { id, warnings } = await updateSeries(unredacted, found.series, found.from, patch, target.move);
  const [first] = await get(client, [{ id }]);
  if (!first) throw seriesNotSaved();
  const [occurrence] = found.from ? await get(client, [{ id, occurrence: first.occurrence }]) : [];
  return { event: occurrence ?? first, ...(warnings.length > 0 && { warnings }) };
}

async function remove(client: HelperClient, target: EventTarget): Promise<void> {
  const found = await seriesOf(client, target);
  if (found) await endSeries(client, found.series, found.from);
  else await client.ask('deleteEvent', { ref: { id: target.id, occurrence: target.occurrence } });
}

export function eventKitEvents(client: HelperClient): EventStore {
  const unredacted = client.withAllFields();
  return {
    ...collectionMethods(client),
    lacks: {
      weekStart: 'EventKit cannot choose the day on which its weeks begin. Move each weekday as a series of its own.',
    },
    cannotRestore: 'attendees, attachments and travel time',

    async find(query) {
      const rows = await client.ask('findEvents', query);
      return { rows: rows.filter((row) => overlaps(row, query)), warnings: [] };
    },
    get: (refs) => get(client, refs),
    create: (fields) => saveEvent(client, undefined, fields),
    createMany: (patches) => client.createMany('saveNewEvents', { patches }, fromHelperEvent),
    update: (target, patch) => update(client, target, patch),
    delete: (target) => remove(unredacted, target),

    idOfCopy: (id, collectionId) => `${id}/CALENDAR=${collectionId}`,
    snapshot: (ref, copies = []) => snapshotEvent(unredacted, ref, copies),
    restore: (wanted, current) => restoreEvent(unredacted, wanted, current),
    discard: ({ ref }) => remove(unredacted, ref),
  };
}
