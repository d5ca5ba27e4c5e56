/** Which changes are too old to show, and which to delete, when the clock may be or have been wrong. */
import { DAY } from '../time/zone.ts';
import type { ChangeSummary } from './listing.ts';

const GRACE_DAYS = 7;

/**
 * How many of the oldest changes have expired at `now`. Changes are in the order of writing, which counts for more than
 * their dates. One that is dated 1970 but was written after yesterday's is still live. One that is dated 2040 expires
 * when the change that was written after it does.
 */
export function expiredCount(rows: ChangeSummary[], now: number, days: number): number {
  let count = 0;
  for (const [index, { at }] of rows.entries()) {
    if (at <= now - days * DAY) count = index + 1;
    else if (at <= now) break;
  }
  return count;
}

/** Whether `deletable` could give anything, judged by the oldest change alone. */
export function mayBeDeletable({ at }: ChangeSummary, now: number, days: number): boolean {
  return at <= now - days * DAY || at > now;
}

/**
 * The changes that had already expired at a write made a week or more ago, so that one wrong reading of the clock
 * deletes nothing. A change also stays as long as its writer said, since another client may keep a longer history.
 */
export function deletable(rows: ChangeSummary[], now: number, days: number): ChangeSummary[] {
  const weekOldWrite = rows.findLast(({ at }) => at <= now - GRACE_DAYS * DAY)?.at;
  if (weekOldWrite === undefined) return [];
  return rows
    .slice(0, expiredCount(rows, weekOldWrite, days))
    .filter(({ at, keepDays }) => at <= weekOldWrite - keepDays * DAY || at > now);
}
