/** Where a search for events looks, and in what order it lists them, when the question is not about one stretch of days. */
import type { SortKey } from '../../../core/results/page.ts';
import { addDays, dayOf, daysBetween, endOf, type Instant, startOf } from '../../../core/time/moment.ts';
import { closeRange, type Dates, parseRange, type Window, windowOf } from '../../../core/time/range.ts';
import type { EventRow } from '../../../model/types.ts';
import type { EventScope } from '../../collections/scope.ts';

/** Two years, a leap day included. */
const REACH_DAYS = 731;

/**
 * The window of a search. A side with no date reaches two years past today and the other date, or as far as the store
 * can list.
 */
export async function searchWindow(dates: Dates, { context, store }: EventScope): Promise<Window> {
  const range = await parseRange(dates, context);
  const given = closeRange(range, context.now, 1);
  if (range?.from !== undefined && range.to !== undefined) return given;
  const listed = await store.listedRange?.();
  const named = range?.to === undefined ? given.from : given.to - 1;
  const [earliest, latest] = [Math.min(named, context.now), Math.max(named, context.now)];
  const from = Math.max(startOf(addDays(dayOf(earliest), -REACH_DAYS)), listed?.from ?? Number.NEGATIVE_INFINITY);
  const to = Math.min(endOf(addDays(dayOf(latest), REACH_DAYS)), listed?.to ?? Number.POSITIVE_INFINITY);
  const window = windowOf(range?.from ?? from, range?.to ?? to);
  return window.from < window.to ? window : given;
}

/** The warning for a search that found nothing in a window that the caller did not choose. */
export function nothingWithin({ shown }: Window): string {
  return `No event matches from ${shown.startDate} to ${shown.endDate}. To look further, give startDate and endDate.`;
}

export function isOver({ end }: EventRow, now: Instant): boolean {
  return endOf(end) < now;
}

/** Keeps of each series only its last occurrence and its next one. */
export function lastAndNext(rows: EventRow[], now: Instant): EventRow[] {
  const nearest = new Map<string, EventRow>();
  for (const row of rows) {
    const isPast = isOver(row, now);
    const key = `${isPast} ${row.id}`;
    const rival = nearest.get(key);
    if (!rival || startOf(row.start) > startOf(rival.start) === isPast) nearest.set(key, row);
  }
  return [...nearest.values()];
}

/**
 * Sorts the nearest first, and at the same distance the future first. Distance is in whole days, so pages keep their
 * order.
 */
export function nearnessKey(now: Instant): (row: EventRow) => SortKey {
  const today = dayOf(now);
  return ({ start, end, id, occurrence }) => {
    const ahead = Math.max(0, daysBetween(today, dayOf(start)));
    const ago = Math.max(0, daysBetween(dayOf(end), today));
    return [ahead + ago, Number(ago > 0), ago > 0 ? -startOf(start) : startOf(start), id, occurrence ?? 0];
  };
}
