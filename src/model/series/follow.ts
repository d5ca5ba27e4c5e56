/**
 * An edited occurrence follows a change to its series in each field in which it did not differ from the series.
 *
 * "Gym" is at 09:00 in Hall A, and the one on 11 January was moved to Hall B. If the series becomes "Swim" at 10:00 in
 * the pool, then 11 January is "Swim" at 10:00 in Hall B.
 */
import { canonical } from '../../core/digest.ts';
import { isDay } from '../../core/time/moment.ts';
import { FOLLOWING_FIELDS, type FollowingField, savedGroups } from '../fields.ts';
import type { CalendarEvent } from '../types.ts';
import { type Edit, endAfter, lengthOf, type Times } from './series.ts';

function isSame(name: FollowingField, a: CalendarEvent, b: CalendarEvent): boolean {
  return canonical(a[name]) === canonical(b[name]);
}

export function haveSameTimes(a: Times, b: Times): boolean {
  return a.start === b.start && a.end === b.end;
}

/** `before` and `after` are what the series alone gives for this occurrence, before and after its change. */
export function following(edit: CalendarEvent, before: CalendarEvent, after: CalendarEvent): CalendarEvent {
  const shared = savedGroups(FOLLOWING_FIELDS).filter((group) => group.every((name) => isSame(name, edit, before)));
  const followsStart = edit.start === before.start;
  const start = followsStart ? after.start : edit.start;
  const hadLength = isDay(edit.start) === isDay(before.start) && lengthOf(edit) === lengthOf(before);
  // A length in hours means nothing to an all-day event, so an edit that changes its kind takes the series' length.
  const followsLength = isDay(edit.start) === isDay(after.start) ? hadLength : followsStart;
  const followsZone = isDay(start) === isDay(after.start) && (edit.timeZone === before.timeZone || isDay(start));
  return {
    ...edit,
    ...Object.fromEntries(shared.flat().map((name) => [name, after[name]])),
    start,
    end: endAfter(start, lengthOf(followsLength ? after : edit)),
    timeZone: followsZone ? after.timeZone : edit.timeZone,
  };
}

/** Whether the series changed in some field, and the edited occurrence kept a value of its own there. */
export function staysBehind(edit: CalendarEvent, before: CalendarEvent, after: CalendarEvent): boolean {
  const keepsDetail = FOLLOWING_FIELDS.some((name) => !isSame(name, before, after) && !isSame(name, edit, after));
  return keepsDetail || (!haveSameTimes(before, after) && !haveSameTimes(edit, after));
}

/** Whether anything would be lost with this edit. One that was changed back, or that was cancelled, holds nothing. */
export function holdsSomething({ fields, holdsMore }: Edit, scheduled: CalendarEvent): boolean {
  const differs =
    !haveSameTimes(fields, scheduled) || FOLLOWING_FIELDS.some((name) => !isSame(name, fields, scheduled));
  return fields.status !== 'canceled' && (differs || holdsMore === true);
}
