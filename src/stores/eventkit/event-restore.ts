/** Putting an event back as a snapshot holds it. */
import { notFound } from '../../core/errors.ts';
import { dayOf, type Moment } from '../../core/time/moment.ts';
import { ruleDays } from '../../ical/time/rule-days.ts';
import type { CalendarEvent } from '../../model/types.ts';
import { seriesChanged } from '../errors.ts';
import type { ItemRef, OccurrenceCopy, Restored, Snapshot } from '../store.ts';
import type { HelperClient } from './client.ts';
import {
  createExactly,
  eventDifference,
  fetchEvent,
  type OccurrenceFields,
  occurrenceDifference,
  saveEvent,
} from './event-calls.ts';
import { type EventStoreData, patternOf, snapshotEvent } from './event-snapshots.ts';
import { daysList, loadWritten, repairOccurrences } from './series/repair.ts';
import { scanSeries, shiftedTo } from './series/scan.ts';
import { removeEdits, rewriteSeries } from './series/write.ts';

type MissingOccurrence = [Moment, OccurrenceFields];

function unpack({ item, storeData }: Snapshot<CalendarEvent>): { fields: CalendarEvent; storeData: EventStoreData } {
  const kept = (storeData ?? {}) as EventStoreData;
  const { start, end } = kept.series ?? item;
  return { fields: { ...item, start, end, alarms: kept.alarms ?? item.alarms }, storeData: kept };
}

/** Deleted occurrences return as separate events, as rebuilding the series would lose its attachments. */
async function restoreAsCopies(
  client: HelperClient,
  collectionId: string,
  missing: MissingOccurrence[],
): Promise<Omit<Restored, 'ref'>> {
  if (missing.length === 0) return {};
  const copies: OccurrenceCopy[] = [];
  for (const [occurrence, fields] of missing) {
    const { id } = await createExactly(client, { ...fields, collectionId, rules: undefined });
    copies.push({ occurrence, id });
  }
  const days = daysList(missing.map(([occurrence]) => dayOf(occurrence)));
  const warning = `Calendar cannot put a deleted occurrence back into its series, so ${days} came back as ${missing.length > 1 ? 'events of their' : 'an event of its'} own.`;
  return { copies, warnings: [warning] };
}

async function restoreOccurrence(
  client: HelperClient,
  wanted: Snapshot<CalendarEvent>,
  occurrence: Moment,
  current?: Snapshot<CalendarEvent>,
): Promise<Restored> {
  const { fields, storeData } = unpack(wanted);
  const { collectionId } = fields;
  if (current) {
    const ref = { ...current.ref, near: current.item.start };
    await saveEvent(client, ref, occurrenceDifference(unpack(current).fields, fields));
    return { ref: current.ref };
  }
  if (storeData.whole && !(await snapshotEvent(client, { id: wanted.ref.id }, []))) {
    const { ref } = await restoreWhole(client, { ...storeData.whole, item: { ...storeData.whole.item, collectionId } });
    return { ref: { id: ref.id, occurrence } };
  }
  const series = await fetchEvent(client, { id: wanted.ref.id });
  if (!series || patternOf(series) !== storeData.pattern) throw seriesChanged();
  const restored = await restoreAsCopies(client, collectionId, [[occurrence, fields]]);
  return { ...restored, ref: restored.copies?.map(({ id }) => ({ id }))[0] ?? wanted.ref };
}

async function restoreWhole(client: HelperClient, wanted: Snapshot<CalendarEvent>, at?: ItemRef): Promise<Restored> {
  const { fields, storeData } = unpack(wanted);
  const live = at && (await fetchEvent(client, { id: at.id }));
  if (at && !live) throw notFound('Event', at.id);
  const ending = live?.rules && !fields.rules ? await scanSeries(client, live) : undefined;
  const id = live ? await rewriteSeries(client, live, fields) : (await createExactly(client, fields)).id;
  if (ending) await removeEdits(client, ending, '', fields.collectionId);

  const missing: MissingOccurrence[] = [...(storeData.strays ?? [])];
  if (storeData.series) {
    const { horizon, gaps, extras } = storeData.series;
    const days = new Set([...ruleDays(fields, horizon.from, horizon.to), ...extras]);
    for (const gap of gaps) days.delete(gap);
    const edits = new Map(storeData.series.edits);
    // New times or rules can leave an edited occurrence outside the series' days, where only a wide scan finds it.
    const isRescheduled = live !== undefined && (id !== live.id || 'start' in eventDifference(live, fields));
    const written = await loadWritten(client, id, fields, isRescheduled);
    for (const day of await repairOccurrences(client, written, { horizon, days, edits })) {
      missing.push([shiftedTo(fields, day).start, edits.get(day) ?? shiftedTo(fields, day)]);
    }
  }
  return { ref: { id }, ...(await restoreAsCopies(client, fields.collectionId, missing)) };
}

export async function restoreEvent(
  client: HelperClient,
  wanted: Snapshot<CalendarEvent>,
  current?: Snapshot<CalendarEvent>,
): Promise<Restored> {
  const { occurrence } = current?.ref ?? wanted.ref;
  const restored = await (occurrence === undefined
    ? restoreWhole(client, wanted, current?.ref)
    : restoreOccurrence(client, wanted, occurrence, current));
  if (current || !wanted.item.hasAttendees) return restored;
  const warning = 'EventKit cannot add attendees, so the event came back without them.';
  return { ...restored, warnings: [...(restored.warnings ?? []), warning] };
}
