/** Changing a whole series, or one occurrence and all later ones. Edits and gaps move with the series. */

import type { Day } from '../../../core/time/moment.ts';
import { firstDay, rulesFrom } from '../../../ical/time/rule-days.ts';
import { applyPatch, type Patch } from '../../../model/patch.ts';
import { type DayMove, moveRules } from '../../../model/series/move.ts';
import type { EventFields } from '../../../model/types.ts';
import type { HelperClient } from '../client.ts';
import { eventDifference, type OccurrenceFields, occurrenceDifference } from '../event-calls.ts';
import { isEmpty, isSameJson } from '../fields.ts';
import { daysList, editAfter, seriesAfter } from './change.ts';
import { loadWritten, repairOccurrences } from './repair.ts';
import { atFirstOccurrence, type ScannedSeries, shiftedTo } from './scan.ts';
import { removeEdits, rewriteSeries, splitSeries } from './write.ts';

/**
 * The series' new fields at its new start, and where each old day now is. `origin` is the part of the series that
 * changes, at its start; `day` is that of the occurrence the caller saw.
 */
function changeOf(
  origin: EventFields,
  day: Day,
  shown: OccurrenceFields,
  patch: Patch<EventFields>,
  move?: DayMove,
): { own: EventFields; dayAfter(day: Day): Day } {
  const after = seriesAfter(shiftedTo(origin, day), shown, patch);
  const isNewRule = patch.rules !== undefined && !isSameJson(patch.rules, origin.rules);
  const { rules, dayAfter } = moveRules(
    isNewRule ? [] : (origin.rules ?? []),
    move ?? { from: day, to: firstDay(after) },
  );
  // A new rule counts from the occurrence that the caller saw, which is not the start if that was deleted.
  return { own: isNewRule ? after : { ...shiftedTo(after, dayAfter(firstDay(origin))), rules }, dayAfter };
}

/** Changes a series, or its occurrences from the day `from` on. Returns the id of the series that has the change. */
export async function updateSeries(
  client: HelperClient,
  series: ScannedSeries,
  from: Day | undefined,
  patch: Patch<EventFields>,
  move?: DayMove,
): Promise<{ id: string; warnings: string[] }> {
  const { own, slots, edits, ruled } = series;
  const day = from ?? firstDay(atFirstOccurrence(series));
  const isWhole = !from || ![...slots.keys()].some((earlier) => earlier < from);
  const origin = isWhole ? own : { ...shiftedTo(own, day), rules: rulesFrom(own, day) };
  const shown = (from ? edits.get(from) : undefined) ?? shiftedTo(own, day);
  const change = changeOf(origin, day, shown, patch, move);

  const id = await (isWhole ? rewriteSeries(client, own, change.own) : splitSeries(client, series, day, change.own));
  if (!change.own.rules) {
    await removeEdits(client, series, day, change.own.collectionId);
    return { id, warnings: [] };
  }

  const isChanged = (old: Day): boolean => isWhole || old >= day;
  // If EventKit shows days that the rules do not give, the two disagree, and what looks like a gap may be none.
  const isRuled = new Set(ruled);
  const knowsGaps = [...slots.keys()].every((old) => isRuled.has(old) || edits.has(old));
  const gaps = knowsGaps ? ruled.filter((old) => isChanged(old) && !slots.has(old)) : [];
  if (gaps.length === 0 && ![...edits.keys()].some(isChanged)) return { id, warnings: [] };

  const written = await loadWritten(client, id, change.own, edits.size > 0);
  const days = new Set([...written.ruled, ...[...written.slots.keys()].filter((now) => !written.edits.has(now))]);
  for (const gap of gaps) days.delete(change.dayAfter(gap));
  // A change to neither times nor rules deletes nothing from the series, whatever the rules seem to give.
  if (id === own.id && !('start' in eventDifference(own, change.own)))
    for (const now of written.slots.keys()) days.add(now);
  const wantedEdits = new Map<Day, OccurrenceFields>();
  const dropped: Day[] = [];
  for (const [old, edit] of edits) {
    if (!isChanged(old)) continue;
    const now = change.dayAfter(old);
    const after =
      old === from ? applyPatch(edit, patch) : editAfter(edit, shiftedTo(own, old), shiftedTo(written.own, now));
    // If the edit's new day is missing while EventKit still holds the edit under another day, the edit stays there.
    const held = [...written.edits].find(([, { key }]) => key === edit.key)?.[0];
    const home = days.has(now) && !written.slots.has(now) && held && !days.has(held) ? held : now;
    if (days.has(now)) wantedEdits.set(home, after);
    else if (!isEmpty(occurrenceDifference(edit, shiftedTo(own, old)))) dropped.push(old);
    if (home !== now) days.add(home).delete(now);
  }
  const missing = await repairOccurrences(client, written, { horizon: series.horizon, days, edits: wantedEdits });
  const warnings = [
    dropped.length > 0 &&
      `The new rule has no place for the edited occurrences of ${daysList(dropped)}, so they are gone.`,
    knowsGaps && missing.length > 0 && `Calendar keeps ${daysList(missing)} deleted, so the series skips those days.`,
  ];
  return { id, warnings: warnings.filter((warning) => warning !== false) };
}
