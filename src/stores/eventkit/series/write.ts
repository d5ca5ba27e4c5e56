/** Writes to a series as a whole. No write goes through an edited or deleted occurrence, which EventKit mishandles. */
import { AppError } from '../../../core/errors.ts';
import { addDays, type Day, daysBetween, type Moment, wallOf } from '../../../core/time/moment.ts';
import { firstDay } from '../../../ical/time/rule-days.ts';
import type { Patch } from '../../../model/patch.ts';
import { timeOfDay } from '../../../model/series/series.ts';
import type { EventFields } from '../../../model/types.ts';
import type { HelperClient } from '../client.ts';
import { createExactly, eventDifference, fetchEvent, saveEvent } from '../event-calls.ts';
import { isEmpty } from '../fields.ts';
import type { HelperEvent } from '../helper/protocol.ts';
import { firstUnedited, loadSeries, type ScannedSeries, scanSeries, shiftedTo } from './scan.ts';

export function seriesNotSaved(): AppError {
  return new AppError(
    'not_saved',
    'EventKit reported success, but the series does not show the change. Read it again before you retry.',
  );
}

/** Deletes edited occurrences that were left behind in `collectionId` when their series was deleted or ended. */
export async function removeEdits(
  client: HelperClient,
  series: ScannedSeries,
  from: Day = '',
  collectionId = series.own.collectionId,
): Promise<void> {
  for (const [day, { id, key }] of series.edits) {
    const ref = { id, key, collectionId };
    if (day >= from && (await fetchEvent(client, ref))) await client.ask('deleteEvent', { ref });
  }
}

/**
 * Deletes the occurrences from `day` on; with no day, all of them.
 *
 * To end Mondays before 18 January, EventKit is asked to delete that occurrence and all later ones. If the 18th was
 * edited, it cannot be used for that, so the rule is given the 17th as its last day instead. The same goes for an
 * occurrence at 02:30 that the clocks push to 03:30, which a rule that ends just before 03:30 may still give.
 */
export async function endSeries(client: HelperClient, series: ScannedSeries, day: Day = ''): Promise<void> {
  const { own, slots, edits } = series;
  const { id } = own;
  const isWhole = ![...slots.keys()].some((earlier) => earlier < day);
  const next = firstUnedited(series, day);
  const handle = firstUnedited(series);
  const clockOf = (moment: Moment): number => timeOfDay(wallOf(moment, own.timeZone));
  const isUnusable = edits.has(day) || (next?.day === day && clockOf(next.slot) !== clockOf(own.start));
  if (isWhole && !own.isStale) {
    await client.ask('deleteEvent', { ref: { id } });
  } else if (!isWhole && isUnusable && (!own.isStale || (handle && handle.day === [...slots.keys()][0]))) {
    const rules = own.rules?.map((rule) => ({ ...rule, count: undefined, until: addDays(day, -1) }));
    await rewriteSeries(client, own, { ...own, rules });
  } else if (next) {
    await client.ask('deleteEvent', { ref: { id, occurrence: next.slot }, future: true });
  }
  await removeEdits(client, series, day);
}

/**
 * Writes a series whose first occurrence was deleted, and returns its id. If Mondays from 4 January have lost the 4th,
 * the write goes through the 11th, for it and all later ones. EventKit may split the series there, and whatever it leaves
 * under the old id is deleted.
 */
async function writeThroughOccurrence(client: HelperClient, own: HelperEvent, wanted: EventFields): Promise<string> {
  const series = await scanSeries(client, own);
  const handle = firstUnedited(series);
  if (!handle) {
    const { id } = await createExactly(client, wanted);
    await endSeries(client, series);
    return id;
  }
  const ref = { id: own.id, occurrence: handle.slot };
  // A move to another calendar is written alone, since it changes the id too and would hide a split.
  if (own.collectionId !== wanted.collectionId) {
    return (await saveEvent(client, ref, { collectionId: wanted.collectionId }, true)).id;
  }
  const there = shiftedTo(wanted, addDays(handle.day, daysBetween(firstDay(own), firstDay(wanted))));
  const { id } = await saveEvent(client, ref, eventDifference(shiftedTo(own, handle.day), there), true);
  const remainder = id === own.id ? undefined : await loadSeries(client, own.id);
  if (remainder) await endSeries(client, remainder);
  return id;
}

function timesOf({ start, end, timeZone }: EventFields): Patch<EventFields> {
  return { start, end, timeZone: timeZone ?? null };
}

/**
 * EventKit gives a series no new times or rules while its first occurrence is moved, so that occurrence is moved back
 * for the write. A write through a later occurrence would split the series, change its id and invite everyone again.
 */
async function writeThroughSeries(client: HelperClient, own: HelperEvent, patch: Patch<EventFields>): Promise<string> {
  const first = { id: own.id, key: own.movedFirst, collectionId: own.collectionId };
  const moved = first.key && patch.start !== undefined ? await fetchEvent(client, first) : undefined;
  if (moved) await saveEvent(client, first, timesOf(own));
  try {
    const { id, collectionId } = await saveEvent(client, { id: own.id }, patch);
    Object.assign(first, { id, collectionId });
    return id;
  } finally {
    if (moved && (await fetchEvent(client, first))) await saveEvent(client, first, timesOf(moved));
  }
}

/** Gives an event or a whole series these fields, and returns its id. What becomes of exceptions is up to EventKit. */
export async function rewriteSeries(client: HelperClient, event: HelperEvent, wanted: EventFields): Promise<string> {
  let own: HelperEvent | undefined = event;
  // At most: a move, a write that splits, and one that takes the new series back to the start.
  for (let writes = 0; own && writes < 3; writes += 1) {
    const patch = eventDifference(own, wanted);
    if (isEmpty(patch)) break;
    if (!own.isStale) return writeThroughSeries(client, own, patch);
    own = await fetchEvent(client, { id: await writeThroughOccurrence(client, own, wanted) });
  }
  if (!own) throw seriesNotSaved();
  return own.id;
}

/**
 * Ends the series before `day`, and returns the id of a new series with the `wanted` fields.
 *
 * If Mondays are cut at 18 January and that occurrence was edited, the split goes through the 25th. The earlier half is
 * then ended on the 17th, and the later half is taken back to start on the 18th.
 */
export async function splitSeries(
  client: HelperClient,
  series: ScannedSeries,
  day: Day,
  wanted: EventFields,
): Promise<string> {
  const { own } = series;
  const handle = firstUnedited(series, day);
  if (!handle) {
    const { id } = await createExactly(client, wanted);
    await endSeries(client, series, day);
    return id;
  }
  const there = shiftedTo(wanted, addDays(handle.day, daysBetween(day, firstDay(wanted))));
  const patch = eventDifference(shiftedTo(own, handle.day), there);
  // Only a change makes EventKit split. The title is put right below.
  const change = isEmpty(patch) ? { title: `${own.title}.` } : patch;
  const later = await saveEvent(client, { id: own.id, occurrence: handle.slot }, change, true);
  if (later.id === own.id) throw seriesNotSaved();

  // Both halves are read back: EventKit can leave occurrences in the earlier one, and cut the later one short.
  const earlier = await loadSeries(client, own.id, series.edits.size > 0);
  if (earlier) await (earlier.ruled.some((left) => left >= day) ? endSeries : removeEdits)(client, earlier, day);
  return rewriteSeries(client, (await fetchEvent(client, { id: later.id })) ?? later, wanted);
}
