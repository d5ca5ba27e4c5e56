import type { Step } from '../../core/gate/plan.ts';
import type { CalendarEvent } from '../../model/types.ts';

export const ATTENDEES_TOLD = 'The attendees may be told of this change, and an undo cannot take that message back.';

/** A change to an event that other people attend reaches them. */
export function attendeeConsent(
  ...events: (Pick<CalendarEvent, 'hasAttendees'> | undefined)[]
): Required<Pick<Step, 'consent' | 'irreversible'>> {
  return events.some((event) => event?.hasAttendees)
    ? { consent: ['updates'], irreversible: [ATTENDEES_TOLD] }
    : { consent: [], irreversible: [] };
}
