import { isDay } from '../../core/time/moment.ts';
import type { Collection, EventRow } from '../../model/types.ts';

/**
 * Whether an event takes up its time. Free, cancelled and declined ones do not, nor do birthdays and the all-day
 * events of a subscribed feed. Any other all-day event does if it is marked busy or unavailable.
 */
export function isBusy(
  row: Pick<EventRow, 'start' | 'availability' | 'status' | 'isDeclined' | 'isUnmarked'>,
  calendar: Collection | undefined,
): boolean {
  if (row.availability === 'free' || row.status === 'canceled' || row.isDeclined || calendar?.feed === 'birthdays')
    return false;
  return (
    !isDay(row.start) ||
    (!calendar?.feed && !row.isUnmarked && (row.availability === 'busy' || row.availability === 'unavailable'))
  );
}
