import { AppError, type ErrorCode, notFound } from '../../core/errors.ts';
import { startOf } from '../../core/time/moment.ts';
import type { CalendarEvent, Collection } from '../../model/types.ts';
import { scriptRunner } from '../osascript.ts';
import script from './invite.jxa.js';

const REFUSALS = {
  missing: ['not_found', 'Calendar.app does not show this event yet. Open Calendar, let it sync, and try again.'],
  different: ['conflict', 'Calendar.app shows this event with another title or start. Read it again, and try again.'],
  ambiguous: ['ambiguous', 'Calendar.app has more than one event with this id, title and start. Invite people there.'],
} satisfies Record<string, [ErrorCode, string]>;

/** `EventStore.invite`, for any store whose events are Calendar.app's. */
export async function inviteByScript(
  store: { collections(): Promise<{ visible: Collection[] }> },
  event: CalendarEvent,
  addresses: string[],
  deadline: { timeoutMs: number },
): Promise<string[]> {
  const calendar = (await store.collections()).visible.find(({ id }) => id === event.collectionId);
  if (!calendar || !event.scriptingId) throw notFound('Event', event.id);
  const outcome = await scriptRunner('Calendar', script, deadline).write('invite', {
    uid: event.scriptingId,
    calendar: calendar.title,
    title: event.title,
    start: startOf(event.occurrence ?? event.start),
    repeats: event.occurrence !== undefined,
    addresses,
  });
  if ('refused' in outcome) {
    const [code, reason] = REFUSALS[outcome.refused];
    throw new AppError(code, `Nobody was invited. ${reason}`);
  }
  if (outcome.unconfirmed.length > 0) {
    throw new AppError(
      'outcome_unknown',
      `Calendar.app took the request, but does not list ${outcome.unconfirmed.join(', ')} on the event. Its account may not support invitations. Look at the event in Calendar before repeating this.`,
    );
  }
  return outcome.invited;
}
