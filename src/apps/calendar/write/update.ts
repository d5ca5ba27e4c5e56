import { invalidInput } from '../../../core/errors.ts';
import { type Plan, planEach, type Step } from '../../../core/gate/plan.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { type EventScope, openEvents } from '../../collections/scope.ts';
import { requireChange } from '../../items/edits.ts';
import type { UpdateInput } from '../inputs.ts';
import { withinGuestRights } from '../people/guest-rights.ts';
import { inviteStep, thenInviting } from '../people/invite.ts';
import { myStatusOf } from '../people/people.ts';
import { respondStep } from '../people/respond.ts';
import { type ReachedSeries, reachedSeries, repeatDetector, selectionOf } from '../series/reach.ts';
import { seriesUpdateSteps } from '../series/update.ts';
import { eventUpdateStep } from './change.ts';
import { type PlannedEvent, warnOfClashes } from './clashes.ts';
import { ADDRESSING, type Selection, selectEvent } from './target.ts';

/** The name of the first argument other than `argument` that changes something. */
function changeBeside(input: UpdateInput, argument: 'attendees' | 'response'): string | undefined {
  const others = Object.entries(input).filter(([name]) => ![argument, ...ADDRESSING, 'timezone'].includes(name));
  return others.find(([, value]) => value)?.[0];
}

/** The step for one event or piece: its edit, if it has one, and then any invitations. */
function withInvitations(scope: EventScope, selection: Selection, attendees: string[], edit?: Step): Step {
  const step = edit ? thenInviting(scope, edit, selection.series, attendees) : inviteStep(scope, selection, attendees);
  return withinGuestRights(scope, selection, step);
}

async function eventSteps(
  scope: EventScope,
  selection: Selection,
  input: UpdateInput,
  planned: PlannedEvent[],
): Promise<Step> {
  const { attendees, response } = input;
  if (response) return respondStep(scope, selection, response);
  if (attendees && !changeBeside(input, 'attendees')) return withInvitations(scope, selection, attendees);
  const edit = await eventUpdateStep(scope, selection, input, planned);
  return attendees ? withInvitations(scope, selection, attendees, edit) : withinGuestRights(scope, selection, edit);
}

/** Answers and invitations reach every piece too, since each piece is a meeting of its own to the other people. */
async function seriesSteps(
  scope: EventScope,
  series: ReachedSeries,
  input: UpdateInput,
  planned: PlannedEvent[],
): Promise<Step[]> {
  const { attendees, response } = input;
  const { own, pieces } = series;
  if (response) {
    const invited = pieces.filter((piece) => piece === own || myStatusOf(piece.fields));
    return invited.map((piece) => respondStep(scope, selectionOf(scope, piece), response));
  }
  const edits =
    attendees && !changeBeside(input, 'attendees') ? [] : await seriesUpdateSteps(scope, series, input, planned);
  if (!attendees) return edits.map(({ step }) => step);
  return pieces.map((piece) => {
    const edit = edits.find(({ change }) => change.before === piece)?.step;
    return edit?.verb === 'delete' ? edit : withInvitations(scope, selectionOf(scope, piece), attendees, edit);
  });
}

export async function planUpdate(inputs: UpdateInput[], context: Context): Promise<Plan> {
  const scope = await openEvents(context);
  const planned: PlannedEvent[] = [];
  const isRepeat = repeatDetector();
  const steps = await planEach(inputs, async (input): Promise<Step[]> => {
    requireChange(input, ADDRESSING);
    const other = input.response && changeBeside(input, 'response');
    if (other)
      throw invalidInput('response', `must be alone in its call, but ${other} is also given. Make that change first.`);
    const selection = await selectEvent(scope, input);
    const { reach } = selection;
    if (input.attendees && (reach === 'occurrence' || reach === 'future'))
      throw invalidInput('attendees', 'people can be invited only to a whole series. Use span "all-events".');
    if (reach === 'single' || reach === 'occurrence' || (reach === 'future' && input.response))
      return [await eventSteps(scope, selection, input, planned)];
    const series = await reachedSeries(scope, selection);
    return isRepeat(input, series) ? [] : seriesSteps(scope, series, input, planned);
  });
  await warnOfClashes(scope, planned);
  return { store: scope.store.name, steps: steps.flat() };
}
