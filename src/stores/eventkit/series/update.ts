/** Changing a whole series, or one occurrence and all later ones. Edits and gaps move with the series. */

import { addDays, type Day, daysBetween } from '../../../core/time/moment.ts';
import { applyPatch, type Patch } from '../../../model/patch.ts';
import type { EventFields } from '../../../model/types.ts';
import type { HelperClient } from '../client.ts';
import { type OccurrenceFields, occurrenceDifference } from '../event-calls.ts';
import { isEmpty, same } from '../fields.ts';
import { daysList, editAfter, seriesAfter } from './change.ts';
import { conform, loadWritten } from './conform.ts';
import { removeEdits, reshape, splitSeries } from './reshape.ts';
import { firstDay, nearestRuleDay, rulesFrom, rulesMovedTo } from './rules.ts';
import { atFirstOccurrence, placed, type ScannedSeries } from './series.ts';

interface Change {
  /** The series' new fields, at its new start. */
  own: EventFields;
  /** Where an occurrence of the old series is in the new one. */
  dayAfter(day: Day): Promise<Day>;
}

/** Whether the rules, but for where they end, are those that the move alone would give. */
async function isSamePattern(before: EventFields, after: EventFields): Promise<boolean> {
  const pattern = (rules: EventFields['rules']): unknown => rules?.map(({ until: _, ...rule }) => rule);
  const moved = await rulesMovedTo(before, firstDay(after)).catch(() => undefined);
  return [moved, before.rules].some((rules) => same(pattern(rules), pattern(after.rules)));
}

/** `origin` is the part of the series that changes, at its start; `day` is that of the occurrence the caller saw. */
async function changeOf(
  origin: EventFields,
  day: Day,
  shown: OccurrenceFields,
  patch: Patch<EventFields>,
): Promise<Change> {
  const after = seriesAfter(placed(origin, day), shown, patch);
  const days = daysBetween(day, firstDay(after));
  const moved = placed(after, addDays(firstDay(origin), days));
  if (patch.rules === undefined) moved.rules = await rulesMovedTo(origin, firstDay(moved));
  else if (!(await isSamePattern(origin, moved))) {
    // A new rule counts from the occurrence that the caller saw, which is not the start if that was deleted.
    return { own: after, dayAfter: async (old) => addDays(old, days) };
  }
  return { own: moved, dayAfter: async (old) => (days === 0 ? old : nearestRuleDay(moved, addDays(old, days))) };
}

/** With `from`, only from that day on. Returns the id of the series that has the change. */
export async function updateSeries(
  client: HelperClient,
  series: ScannedSeries,
  from: Day | undefined,
  patch: Patch<EventFields>,
): Promise<{ id: string; warnings: string[] }> {
  const { own, slots, edits, ruled } = series;
  const day = from ?? firstDay(atFirstOccurrence(series));
  const isWhole = !from || ![...slots.keys()].some((earlier) => earlier < from);
  const origin = isWhole ? own : { ...placed(own, day), rules: await rulesFrom(own, day) };
  const shown = (from ? edits.get(from) : undefined) ?? placed(own, day);
  const change = await changeOf(origin, day, shown, patch);

  const id = await (isWhole ? reshape(client, own, change.own) : splitSeries(client, series, day, change.own));
  if (!change.own.rules) {
    await removeEdits(client, series, day);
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
  for (const gap of gaps) days.delete(await change.dayAfter(gap));
  const wantedEdits = new Map<Day, OccurrenceFields>();
  const dropped: Day[] = [];
  for (const [old, edit] of edits) {
    if (!isChanged(old)) continue;
    const now = await change.dayAfter(old);
    const after = old === from ? applyPatch(edit, patch) : editAfter(edit, placed(own, old), placed(written.own, now));
    // If its new day is missing while EventKit still holds it under another, that one stays.
    const held = [...written.edits].find(([, { key }]) => key === edit.key)?.[0];
    const home = days.has(now) && !written.slots.has(now) && held && !days.has(held) ? held : now;
    if (days.has(now)) wantedEdits.set(home, after);
    else if (!isEmpty(occurrenceDifference(edit, placed(own, old)))) dropped.push(old);
    if (home !== now) days.add(home).delete(now);
  }
  const missing = await conform(client, written, { horizon: series.horizon, days, edits: wantedEdits });
  const warnings = [
    dropped.length > 0 &&
      `The new rule has no place for the edited occurrences of ${daysList(dropped)}, so they are gone.`,
    knowsGaps && missing.length > 0 && `Calendar keeps ${daysList(missing)} deleted, so the series skips those days.`,
  ];
  return { id, warnings: warnings.filter((warning) => warning !== false) };
}
