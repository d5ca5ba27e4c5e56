/** Answering an invitation. */
import { AppError, invalidInput } from '../../../core/errors.ts';
import type { Applied, Step } from '../../../core/gate/plan.ts';
import type { InvitationAnswer } from '../../../stores/store.ts';
import type { EventScope } from '../../collections/scope.ts';
import { checkSaved } from '../../items/read-back.ts';
import { writtenRecord } from '../record.ts';
import { eventLabel, type Selection } from '../write/target.ts';
import { myStatusOf } from './people.ts';

const ANSWER_IS_FINAL =
  'The organiser is told of this answer, so undo does not cover it. To change it, give another response.';

export function respondStep(scope: EventScope, selection: Selection, response: InvitationAnswer): Step {
  const { store } = scope;
  const { reach, target, series, named = series } = selection;
  const respond = store.respond?.bind(store);
  if (!respond) {
    throw new AppError(
      'unsupported',
      `The ${store.name} store cannot answer invitations. Only the Calendar app can: open the event there.`,
    );
  }
  if (reach === 'future')
    throw invalidInput('response', 'answers one occurrence or the whole series. Leave span out, or use "all-events".');
  const current = reach === 'series' ? series : named;
  if (!myStatusOf(current))
    throw invalidInput('response', 'answers an invitation, but the user is not among the guests of this event.');
  if (scope.collection(current.collectionId)?.sharedBy?.length)
    throw invalidInput(
      'response',
      "answers the user's own copy, but this one is in someone else's calendar. Read again, and use the id in the user's own.",
    );
  const attendees = current.attendees?.map((each) => (each.isCurrentUser ? { ...each, status: response } : each));
  const before = writtenRecord(scope, current);
  const after = writtenRecord(scope, { ...current, attendees, isDeclined: response === 'declined' });
  // Occurrences of a series can hold answers of their own, which only the store sees.
  const isChange = myStatusOf(current) !== response || reach === 'series';
  return {
    verb: 'update',
    changesNothing: !isChange,
    label: `${eventLabel(scope, selection)}, answering its invitation as ${response}`,
    before,
    after,
    basis: current,
    ...(isChange && { consent: ['updates'], irreversible: [ANSWER_IS_FINAL], isFinal: true }),
    touches: [{ recorder: scope.itemRecorder, ref: target }],
    async apply(): Promise<Applied> {
      if (!isChange) return { records: [before], changed: [] };
      const event = await respond(target, response);
      const record = writtenRecord(scope, event);
      const failure = checkSaved({ response }, { id: record.id, response: myStatusOf(event) }, ['response']);
      return { summary: 'Answered the invitation.', records: [record], changed: ['myStatus'], failure };
    },
  };
}
