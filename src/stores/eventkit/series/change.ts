/** What a patch, given for one occurrence, means for the series and for its other edited occurrences. */

import { addDays, type Day, dayOf, daysBetween, isDay, wallOf } from '../../../core/time/moment.ts';
import { fromWall } from '../../../core/time/zone.ts';
import { applyPatch, type Patch } from '../../../model/patch.ts';
import type { EventFields } from '../../../model/types.ts';
import { DETAIL_GROUPS, type OccurrenceFields } from '../event-calls.ts';
import { same } from '../fields.ts';
import { endAfter, lengthOf, placed } from './series.ts';

/** `base` is the series on the day of `shown`, the occurrence whose new times the patch gives. */
export function seriesAfter(base: EventFields, shown: OccurrenceFields, patch: Patch<EventFields>): EventFields {
  const next = applyPatch(base, patch);
  if (patch.start === undefined) return next;
  const from = shown.start;
  const changesKind = isDay(next.start) !== isDay(base.start) || isDay(next.start) !== isDay(from);
  const days = daysBetween(dayOf(from, base.timeZone), dayOf(next.start, next.timeZone));
  if (changesKind || isDay(next.start)) {
    const moved = placed(next, addDays(dayOf(base.start, base.timeZone), days));
    const keepsLength = !changesKind && lengthOf(next) === lengthOf(shown);
    return keepsLength ? { ...moved, end: endAfter(moved.start, lengthOf(base)) } : moved;
  }
  const wall = wallOf(base.start, base.timeZone) + wallOf(next.start, next.timeZone) - wallOf(from, base.timeZone);
  const start = from === base.start ? next.start : fromWall(wall, next.timeZone);
  return { ...next, start, end: start + lengthOf(lengthOf(next) === lengthOf(shown) ? base : next) };
}

/** An edited occurrence takes each change to something in which it did not differ from its series. */
export function editAfter(edit: OccurrenceFields, before: EventFields, after: EventFields): OccurrenceFields {
  const result = { ...edit };
  for (const group of DETAIL_GROUPS) {
    if (!group.every((name) => same(edit[name], before[name]))) continue;
    for (const name of group) Object.assign(result, { [name]: after[name] });
  }
  const follows = edit.start === before.start;
  const start = follows ? after.start : edit.start;
  const isSeriesKind = isDay(start) === isDay(after.start);
  const hadLength = isDay(edit.start) === isDay(before.start) && lengthOf(edit) === lengthOf(before);
  const takesLength = isSeriesKind && (hadLength || isDay(start) !== isDay(edit.start));
  const takesZone = isSeriesKind && (edit.timeZone === before.timeZone || isDay(start));
  return {
    ...result,
    start,
    end: endAfter(start, lengthOf(takesLength ? after : edit)),
    timeZone: takesZone ? after.timeZone : edit.timeZone,
  };
}

export function daysList(days: Day[]): string {
  return days.length > 5 ? `${days.slice(0, 5).join(', ')} and ${days.length - 5} more` : days.join(', ');
}
