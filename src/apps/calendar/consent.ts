import type { Step } from '../../core/gate/plan.ts';
import type { CalendarEvent } from '../../model/types.ts';
import type { EventScope } from '../shared/scope.ts';
import type { Selection } from './target.ts';

export const ATTENDEES_TOLD = 'The attendees may be told of this change, and an undo cannot take that message back.';

/** A change to an event that other people attend reaches them. */
export function attendeeConsent(
  ...events: (Pick<CalendarEvent, 'hasAttendees'> | undefined)[]
): Required<Pick<Step, 'consent' | 'irreversible'>> {
  return events.some((event) => event?.hasAttendees)
    ? { consent: ['updates'], irreversible: [ATTENDEES_TOLD] }
    : { consent: [], irreversible: [] };
}

/** People can be invited to a single occurrence, so a write to many must look at them all. */
export async function consentFor(
  { store }: EventScope,
  { reach, series, named }: Selection,
): Promise<ReturnType<typeof attendeeConsent>> {
  const isMany = (reach === 'series' || reach === 'future') && !series.hasAttendees;
  return attendeeConsent(series, named, isMany ? (await store.snapshot({ id: series.id }))?.item : undefined);
}
