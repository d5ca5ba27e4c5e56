/** What a patch, given for one occurrence, means for the series and for its other edited occurrences. */

import { addDays, type Day, dayOf, daysBetween, isDay, wallOf } from '../../../core/time/moment.ts';
import { fromWall } from '../../../core/time/zone.ts';
import { applyPatch, type Patch } from '../../../model/patch.ts';
import { lengthOf, whatFollows } from '../../../model/series/follow.ts';
import type { EventFields } from '../../../model/types.ts';
import type { OccurrenceFields } from '../event-calls.ts';
import { endAfter, shiftedTo } from './scan.ts';

/** `base` is the series on the day of `shown`, the occurrence whose new times the patch gives. */
export function seriesAfter(base: EventFields, shown: OccurrenceFields, patch: Patch<EventFields>): EventFields {
  const next = applyPatch(base, patch);
  if (patch.start === undefined) return next;
  const from = shown.start;
  const changesKind = isDay(next.start) !== isDay(base.start) || isDay(next.start) !== isDay(from);
  const days = daysBetween(dayOf(from, base.timeZone), dayOf(next.start, next.timeZone));
  if (changesKind || isDay(next.start)) {
    const moved = shiftedTo(next, addDays(dayOf(base.start, base.timeZone), days));
    const keepsLength = !changesKind && lengthOf(next) === lengthOf(shown);
    return keepsLength ? { ...moved, end: endAfter(moved.start, lengthOf(base)) } : moved;
  }
  const wall = wallOf(base.start, base.timeZone) + wallOf(next.start, next.timeZone) - wallOf(from, base.timeZone);
  const start = from === base.start ? next.start : fromWall(wall, next.timeZone);
  return { ...next, start, end: start + lengthOf(lengthOf(next) === lengthOf(shown) ? base : next) };
}

export function editAfter(edit: OccurrenceFields, before: EventFields, after: EventFields): OccurrenceFields {
  const follows = whatFollows(edit, before, after.start);
  const start = follows.start ? after.start : edit.start;
  const takesZone = isDay(start) === isDay(after.start) && (edit.timeZone === before.timeZone || isDay(start));
  return {
    ...edit,
    ...Object.fromEntries(follows.details.map((name) => [name, after[name]])),
    start,
    end: endAfter(start, lengthOf(follows.length ? after : edit)),
    timeZone: takesZone ? after.timeZone : edit.timeZone,
  };
}

export function daysList(days: Day[]): string {
  return days.length > 5 ? `${days.slice(0, 5).join(', ')} and ${days.length - 5} more` : days.join(', ');
}
