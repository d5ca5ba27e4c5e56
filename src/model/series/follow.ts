/** An edited occurrence follows a change to its series in each field in which it did not differ from the series. */
import { canonical } from '../../core/digest.ts';
import { isDay, type Moment, wallOf } from '../../core/time/moment.ts';
import { FOLLOWING_FIELDS, type FollowingField, savedGroups } from '../fields.ts';
import type { EventFields } from '../types.ts';

type Compared = Pick<EventFields, FollowingField | 'start' | 'end'>;

/** An event's length in milliseconds. For an all-day event, from its first day to its last. */
export function lengthOf({ start, end }: Pick<EventFields, 'start' | 'end'>): number {
  return isDay(start) || isDay(end) ? wallOf(end) - wallOf(start) : end - start;
}

/** `before` is what the series alone gave for this occurrence, and `newStart` is where it puts it now. */
export function whatFollows(
  edit: Compared,
  before: Compared,
  newStart: Moment,
): { details: FollowingField[]; start: boolean; length: boolean } {
  const isShared = (name: FollowingField): boolean => canonical(edit[name]) === canonical(before[name]);
  const start = edit.start === before.start;
  const hadLength = isDay(edit.start) === isDay(before.start) && lengthOf(edit) === lengthOf(before);
  const keepsKind = isDay(edit.start) === isDay(newStart);
  return {
    details: savedGroups(FOLLOWING_FIELDS).flatMap((group) => (group.every(isShared) ? group : [])),
    start,
    length: keepsKind ? hadLength : start,
  };
}
