/**
 * Deleting a series' last remaining occurrence deletes the series, so that occurrence's snapshot must hold the series
 * too. These functions tell which occurrences are not the last without scanning the series.
 */
import { addDays, dayOf, daysBetween, daysLater, type Moment } from '../../core/time/moment.ts';
import { firstDay, ruleDays } from '../../ical/time/rule-days.ts';
import type { EventRef, HelperEvent } from './helper/protocol.ts';

/** False if the series never ends, or still has a first occurrence that is another one. */
export function mayBeLastOccurrence(own: HelperEvent, occurrence: Moment): boolean {
  const ends = own.rules?.every(({ count, until }) => count || until) === true;
  return ends && (own.isStale === true || firstDay(own) === dayOf(occurrence, own.timeZone));
}

/** The occurrence that the rules put after this one, if that is within a year. It may have been deleted. */
export function nextOccurrence(own: HelperEvent, occurrence: Moment): EventRef | undefined {
  const day = dayOf(occurrence, own.timeZone);
  const [next] = ruleDays(own, addDays(day, 1), addDays(day, 366));
  return next
    ? { id: own.id, occurrence: daysLater(own.start, daysBetween(firstDay(own), next), own.timeZone) }
    : undefined;
}
