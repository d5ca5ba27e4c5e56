/** Which changes are too old to show, and which to delete, when the clock may be or have been wrong. */
import { DAY } from '../time/zone.ts';
import type { Summary } from './listing.ts';

const GRACE_DAYS = 7;

/**
 * How many of the oldest changes have expired at `now`. One that follows a live change is live whatever its date, and
 * one dated in the future expires with the change after it.
 */
export function expiredCount(rows: Summary[], now: number, days: number): number {
  let count = 0;
  for (const [index, { at }] of rows.entries()) {
    if (at <= now - days * DAY) count = index + 1;
    else if (at <= now) break;
  }
  return count;
}

/** Whether `deletable` could give anything, judged by the oldest change alone. */
export function mayBeDeletable({ at }: Summary, now: number, days: number): boolean {
  return at <= now - days * DAY || at > now;
}

/**
 * The changes that had expired by the time of a write made a week ago. One reading of the clock therefore deletes
 * nothing. Another client may have been promised a longer history, so a change also stays as long as its writer said.
 */
export function deletable(rows: Summary[], now: number, days: number): Summary[] {
  const witness = rows.findLast(({ at }) => at <= now - GRACE_DAYS * DAY)?.at;
  if (witness === undefined) return [];
  return rows
    .slice(0, expiredCount(rows, witness, days))
    .filter(({ at, keepDays }) => at <= witness - keepDays * DAY || at > now);
}
