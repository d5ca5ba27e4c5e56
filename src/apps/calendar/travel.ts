/** Travel time, which Calendar shows before an event and counts as busy. It is only ever read. */
import { isDay, type TimeRange } from '../../core/time/moment.ts';
import { DAY, MINUTE } from '../../core/time/zone.ts';
import type { EventRow } from '../../model/types.ts';
import type { EventScope } from '../collections/scope.ts';
import { isBusy } from './busy.ts';

/** A longer journey counts for this long, since only so much more of the calendar is read. */
const LONGEST_TRAVEL = DAY;

/** The time that it takes to get to an event, if the user is going. */
export function travelTo(scope: EventScope, row: EventRow): TimeRange | undefined {
  const { start, travelMinutes } = row;
  if (!travelMinutes || isDay(start) || !isBusy(row, scope.collection(row.collectionId))) return undefined;
  return { from: start - Math.min(travelMinutes * MINUTE, LONGEST_TRAVEL), to: start };
}

/** The range, made long enough to hold the later events whose travel time begins in it. */
export async function withLaterTravel({ store }: EventScope, { from, to }: TimeRange): Promise<TimeRange> {
  if (store.lacks.travelTime) return { from, to };
  const listedTo = (await store.listedRange?.())?.to ?? Number.POSITIVE_INFINITY;
  return { from, to: Math.max(to, Math.min(to + LONGEST_TRAVEL, listedTo)) };
}
