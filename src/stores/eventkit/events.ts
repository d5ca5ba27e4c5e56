import { overlaps } from '../../core/time/moment.ts';
import { withIanaZone } from '../../macos/zone-names.ts';
import type { CalendarEvent } from '../../model/types.ts';
import type { EventStore, ItemRef } from '../store.ts';
import type { HelperClient } from './client.ts';
import { collectionMethods } from './collections.ts';
import { fromHelperEvent, saveEvent } from './event-calls.ts';
import { restoreEvent } from './event-restore.ts';
import { snapshotEvent } from './event-snapshots.ts';
import type { EventRef } from './helper/protocol.ts';
import { scanUpTo, toPlannerSeries } from './series/read.ts';
import { atFirstOccurrence, loadSeries, scanSeries } from './series/scan.ts';
import { saveSeries } from './series/update.ts';
import { endSeries } from './series/write.ts';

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

async function remove(client: HelperClient, { id, occurrence }: ItemRef): Promise<void> {
  const series = occurrence === undefined ? await loadSeries(client, id) : undefined;
  if (series) await endSeries(client, series);
  else await client.ask('deleteEvent', { ref: { id, occurrence } });
}

export function eventKitEvents(client: HelperClient): EventStore {
  const unredacted = client.withAllFields();
  return {
    ...collectionMethods(client),
    lacks: {
      travelTime: 'EventKit does not show it.',
      weekStart: 'EventKit cannot choose the day on which its weeks begin. Move each weekday as a series of its own.',
      skippedStart:
        'EventKit would repeat it at the later time. Start on another day, and change that occurrence alone.',
    },
    cannotRestore: 'attendees, attachments and travel time',

    async find(query) {
      const rows = await client.ask('findEvents', query);
      return { rows: rows.filter((row) => overlaps(row, query)), warnings: [] };
    },
    get: (refs) => get(client, refs),
    create: (fields) => saveEvent(client, undefined, fields),
    createMany: (patches) => client.createMany('saveNewEvents', { patches }, fromHelperEvent),
    update: async ({ id, occurrence }, patch) => ({ event: await saveEvent(client, { id, occurrence }, patch) }),
    delete: (ref) => remove(unredacted, ref),
    async series(id, upTo) {
      const scanned = await scanUpTo(unredacted, id, upTo);
      return scanned?.slots.size === 0 && scanned.own.isStale ? undefined : scanned && toPlannerSeries(scanned);
    },
    saveSeries: (change) => saveSeries(unredacted, change),

    idOfCopy: (id, collectionId) => `${id}/CALENDAR=${collectionId}`,
    snapshot: (ref, copies = []) => snapshotEvent(unredacted, ref, copies),
    restore: (wanted, current) => restoreEvent(unredacted, wanted, current),
    discard: ({ ref }) => remove(unredacted, ref),
  };
}
