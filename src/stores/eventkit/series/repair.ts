/** Repairs single occurrences after a write to the whole series, in which EventKit may keep, move or drop them. */
import type { Day } from '../../../core/time/moment.ts';
import type { EventFields } from '../../../model/types.ts';
import type { HelperClient } from '../client.ts';
import { type OccurrenceFields, occurrenceDifference, saveEvent } from '../event-calls.ts';
import { isEmpty } from '../fields.ts';
import { firstUnedited, type Horizon, loadSeries, type ScannedSeries, shiftedTo } from './scan.ts';
import { seriesNotSaved } from './write.ts';

interface WantedOccurrences {
  horizon: Horizon;
  days: Set<Day>;
  edits: Map<Day, OccurrenceFields>;
}

export function daysList(days: Day[]): string {
  return days.length > 5 ? `${days.slice(0, 5).join(', ')} and ${days.length - 5} more` : days.join(', ');
}

/** Reads a series back and throws if it did not take the write, so that `repairOccurrences` deletes nothing from it. */
export async function loadWritten(
  client: HelperClient,
  id: string,
  wanted: EventFields,
  wide: boolean,
): Promise<ScannedSeries> {
  const series = await loadSeries(client, id, wide);
  if (series?.own.start !== wanted.start) throw seriesNotSaved();
  // A series that has only edited occurrences does not show its own length.
  return firstUnedited(series) ? series : { ...series, own: { ...series.own, end: wanted.end } };
}

/**
 * Makes occurrences match `wanted`. Say that Mondays became Tuesdays, and EventKit dropped their exceptions. Tuesday 19
 * January is then deleted again, and the note of the 11th is written to the 12th.
 *
 * Returns the wanted days that are missing, since EventKit cannot bring back a deleted occurrence.
 */
export async function repairOccurrences(
  client: HelperClient,
  series: ScannedSeries,
  wanted: WantedOccurrences,
): Promise<Day[]> {
  const { own, slots, edits } = series;
  const isKnown = (day: Day): boolean =>
    [series.horizon, wanted.horizon].every(({ from, to }) => day >= from && day <= to);

  for (const [day, occurrence] of slots) {
    const edit = edits.get(day);
    const ref = { id: own.id, occurrence, key: edit?.key, collectionId: own.collectionId };
    if (!isKnown(day)) continue;
    if (!wanted.days.has(day)) {
      await client.ask('deleteEvent', { ref });
    } else if (edit || wanted.edits.has(day)) {
      const patch = occurrenceDifference(edit ?? shiftedTo(own, day), wanted.edits.get(day) ?? shiftedTo(own, day));
      if (!isEmpty(patch)) await saveEvent(client, ref, patch);
    }
  }
  return [...wanted.days].filter((day) => isKnown(day) && !slots.has(day)).sort();
}
