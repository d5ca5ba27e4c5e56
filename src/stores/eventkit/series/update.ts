/** Carries out a planned change to a series: one write for the whole, and then repairs to single occurrences. */
import { notFound } from '../../../core/errors.ts';
import { type Day, wallDay } from '../../../core/time/moment.ts';
import type { SeriesChange } from '../../../model/series/change.ts';
import { occurrenceAt, type Series, scheduledAt } from '../../../model/series/series.ts';
import type { EventFields } from '../../../model/types.ts';
import type { SavedSeries } from '../../store.ts';
import type { HelperClient } from '../client.ts';
import { createExactly, eventDifference, type OccurrenceFields } from '../event-calls.ts';
import { isEmpty } from '../fields.ts';
import { lastExceptionDay, scanUpTo } from './read.ts';
import { daysList, loadWritten, repairOccurrences } from './repair.ts';
import type { ScannedSeries } from './scan.ts';
import { endSeries, removeEdits, rewriteSeries, splitSeries } from './write.ts';

/** A series that no longer repeats is its one occurrence, with any edit that it has. */
function ownFields(series: Series): EventFields {
  return (series.rules.length > 0 ? scheduledAt : occurrenceAt)(series, series.anchor);
}

/**
 * Whether EventKit shows the series only on days that we expect from its rules.
 *
 * A rule from another account can begin its weeks on Sunday, which EventKit does not tell us. Every other Sunday and
 * Monday then falls on days that we do not expect, and the days that we do expect look deleted though nobody deleted
 * them. So if EventKit showed days that the rules do not give, no deletion is carried over to a new schedule.
 */
function followsRules({ ruled, slots, edits }: ScannedSeries): boolean {
  const isRuled = new Set(ruled);
  return [...slots.keys()].every((day) => isRuled.has(day) || edits.has(day));
}

/**
 * The days on which the written series should occur. After a new title, those are the days that EventKit shows. After a
 * new schedule, they are worked out from the new rules, because EventKit may have kept an exception on its old day: if
 * Mondays became Tuesdays, an edit that is still under Monday 11 January does not make the 11th a day of the series.
 */
function wantedDays(old: ScannedSeries, written: ScannedSeries, wanted: Series, keepsSchedule: boolean): Set<Day> {
  const shown = [...written.slots.keys()].filter((day) => keepsSchedule || !written.edits.has(day));
  const days = new Set([
    ...(keepsSchedule ? [] : written.ruled),
    ...shown,
    ...wanted.edits.map(({ slot }) => wallDay(slot)),
  ]);
  if (keepsSchedule || followsRules(old)) for (const slot of wanted.deleted) days.delete(wallDay(slot));
  return days;
}

/** Makes the written series' occurrences what the plan says, and returns warnings for those that cannot be. */
async function repair(
  client: HelperClient,
  old: ScannedSeries,
  written: ScannedSeries,
  wanted: Series,
  keepsSchedule: boolean,
): Promise<string[]> {
  const days = wantedDays(old, written, wanted, keepsSchedule);
  const edits = new Map<Day, OccurrenceFields>();
  for (const { slot, storedAt, fields } of wanted.edits) {
    const day = wallDay(slot);
    const key = old.edits.get(wallDay(storedAt))?.key;
    const held = [...written.edits].find(([, edit]) => edit.key === key)?.[0];
    // EventKit may keep exceptions on their old days. Say that a daily series moves by a day, and the edit of the 11th
    // should go to the 12th, which stays deleted. It is then left under the 11th, with its new times, and not lost.
    const home = !written.slots.has(day) && held && !days.has(held) ? held : day;
    edits.set(home, fields);
    if (home !== day) days.add(home).delete(day);
  }
  const missing = await repairOccurrences(client, written, { horizon: old.horizon, days, edits });
  return missing.length > 0 && followsRules(old)
    ? [`Calendar keeps ${daysList(missing)} deleted, so the series skips those days.`]
    : [];
}

/** Writes `wanted` over the whole series, or from the day `cut` on as a new one. */
async function write(
  client: HelperClient,
  old: ScannedSeries,
  wanted: Series,
  cut?: Day,
): Promise<{ id: string; warnings: string[] }> {
  const { own, slots, edits, ruled } = old;
  const fields = ownFields(wanted);
  const id = await (cut ? splitSeries(client, old, cut, fields) : rewriteSeries(client, own, fields));
  if (!fields.rules) {
    await removeEdits(client, old, cut, fields.collectionId);
    return { id, warnings: [] };
  }
  const hadExceptions = [...edits.keys(), ...ruled.filter((day) => !slots.has(day))].some((day) => day >= (cut ?? ''));
  if (!hadExceptions && wanted.deleted.length === 0) return { id, warnings: [] };
  const patch = eventDifference(own, fields);
  const keepsSchedule = id === own.id && !('start' in patch);
  const written =
    !cut && isEmpty(patch) ? old : await loadWritten(client, id, fields, edits.size > 0 && !keepsSchedule);
  return { id, warnings: await repair(client, old, written, wanted, keepsSchedule) };
}

export async function saveSeries(
  client: HelperClient,
  { before, after, cut, later, setApart }: SeriesChange,
): Promise<SavedSeries> {
  const { id, collectionId } = before.fields;
  const cutDay = cut === undefined ? undefined : wallDay(cut);
  const old = await scanUpTo(
    client,
    id,
    [cutDay ?? '', lastExceptionDay(before), after ? lastExceptionDay(after) : ''].sort().at(-1),
  );
  if (!old) throw notFound('Event', id);
  // These come first, so that a failure half way leaves an occurrence twice, and loses none.
  const ownIds: string[] = [];
  for (const { fields } of setApart)
    ownIds.push(
      (await createExactly(client, { ...fields, collectionId: (later ?? after)?.fields.collectionId ?? collectionId }))
        .id,
    );

  if (later) {
    const written = await write(client, old, later, cutDay);
    return { id, laterId: written.id, ownIds, warnings: written.warnings };
  }
  if (after && !cutDay) return { ...(await write(client, old, after)), ownIds };
  await endSeries(client, old, after && cutDay);
  // An earlier occurrence that was moved past the new end goes too.
  for (const slot of after?.deleted ?? []) {
    const edit = old.edits.get(wallDay(slot));
    if (edit)
      await client.ask('deleteEvent', { ref: { id, occurrence: edit.occurrence, key: edit.key, collectionId } });
  }
  return { id: after && id, ownIds };
}
