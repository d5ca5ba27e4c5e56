/**
 * What a guest may change in their copy of someone else's meeting, on every store (RFC 6638, section 3.2.2.1). Any other
 * change would reach nobody, and leave the guest with a meeting that the organiser does not hold.
 */
import { AppError } from '../../../core/errors.ts';
import type { Step } from '../../../core/gate/plan.ts';
import type { EventScope } from '../../collections/scope.ts';
import { changedFields } from '../../items/read-back.ts';
import type { Selection } from '../write/target.ts';
import { isInvitation } from './people.ts';

/** The record fields that belong to the guest's own copy. */
const GUEST_FIELDS = ['alarms', 'availability', 'calendar', 'isDetached'];

const WHAT_A_GUEST_CAN_DO =
  'A guest can give a response, set alarms or availability, or delete, each for one occurrence or for all. For anything else, ask the organiser.';

function refusal(action: string): AppError {
  return new AppError(
    'unsupported',
    `Someone else organises this event, and only they can ${action}. Nothing was written. ${WHAT_A_GUEST_CAN_DO}`,
  );
}

/** Returns the planned update, invitation or delete, or throws if it is not the user's to make. */
export function withinGuestRights(scope: EventScope, { reach, series, named }: Selection, step: Step): Step {
  const calendar = scope.collection(series.collectionId);
  if (![series, named].some((event) => event && isInvitation(event, calendar))) return step;
  const { verb, before = {}, after = before } = step;
  const changed = changedFields(before, after);
  if (verb === 'invite' || changed.includes('attendees')) throw refusal('invite people to it');
  const theirs = changed.filter((name) => !GUEST_FIELDS.includes(name));
  if (theirs.length > 0) throw refusal(`change its ${theirs.join(', ')}`);
  if (reach === 'future' && (verb === 'delete' || changed.length > 0))
    throw refusal('split or end its series, as span "future-events" would');
  return step;
}
