import { invalidInput } from '../../../core/errors.ts';
import { type Applied, type Plan, planEach, type Step } from '../../../core/gate/plan.ts';
import { dayOf, formatOptional, startOf, type TimeRange } from '../../../core/time/moment.ts';
import { checkZone } from '../../../core/time/parse.ts';
import { isInRange, parseRange } from '../../../core/time/range.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { planDeletion, planSkipping } from '../../../model/series/plan-delete.ts';
import { type EventScope, openEvents } from '../../collections/scope.ts';
import { attendeeConsent } from '../../items/consent.ts';
import { checkGone } from '../../items/read-back.ts';
import type { DeleteInput } from '../inputs.ts';
import { withinGuestRights } from '../people/guest-rights.ts';
import { writtenRecord } from '../record.ts';
import type { Direction } from '../series/pieces.ts';
import { reachedSeries, repeatDetector } from '../series/reach.ts';
import { pieceSteps } from '../series/steps.ts';
import { eventLabel, type Selection, selectEvent } from './target.ts';

const OCCURRENCE_UNDO_LOSS = 'On this store, undo brings a deleted occurrence back as an event of its own.';

/** Deletes a one-off event, or one occurrence. */
async function eventDeleteStep(scope: EventScope, selection: Selection): Promise<Step> {
  const { reach, target, series, named = series } = selection;
  const { id, occurrence } = target;
  const isOccurrence = reach === 'occurrence';
  if (isOccurrence) scope.requireFeature('occurrenceWrites', 'deleting part of a series');
  const { consent, irreversible } = attendeeConsent(series, named);
  const losses = isOccurrence ? scope.deletionLosses.map(() => OCCURRENCE_UNDO_LOSS) : scope.deletionLosses;
  return withinGuestRights(scope, selection, {
    verb: 'delete',
    label: eventLabel(scope, selection),
    before: writtenRecord(scope, named),
    basis: [series, named, reach],
    consent,
    irreversible: [...irreversible, ...(await scope.checkWrite(series, undefined)), ...losses],
    touches: [{ recorder: scope.itemRecorder, ref: target }],
    async apply(): Promise<Applied> {
      await scope.store.delete(target);
      const record = { id, occurrenceDate: formatOptional(occurrence), span: isOccurrence ? 'this-event' : undefined };
      return { records: [record], failure: checkGone(await scope.store.get([target])) };
    },
  });
}

/** The stretch of time to skip, if the call gives one. A default for either end would delete what nobody named. */
async function stretchOf(input: DeleteInput, context: Context): Promise<TimeRange | undefined> {
  const { occurrenceDate, span } = input;
  const range = await parseRange(input, context, { zone: checkZone('timezone', input.timezone) });
  if (!range) return undefined;
  const { from, to } = range;
  if (from === undefined || to === undefined) {
    throw invalidInput(
      from === undefined ? 'startDate' : 'endDate',
      'is needed too, to skip the occurrences between the two. For one occurrence give occurrenceDate, and add span "future-events" for it and all later ones.',
    );
  }
  if (occurrenceDate || (span && span !== 'this-event'))
    throw invalidInput(
      occurrenceDate ? 'occurrenceDate' : 'span',
      'cannot go with startDate and endDate, which skip the occurrences between them. Give one or the other.',
    );
  return { from, to };
}

function warnOfNothingIn(scope: EventScope, { series }: Selection, { from, to }: TimeRange): void {
  scope.context.warn(
    `The ${scope.label(series)} has no occurrence that begins from ${dayOf(from)} to ${dayOf(to - 1)}.`,
  );
}

function asSkip(step: Step): Step {
  return {
    ...step,
    apply: async () => ({ ...(await step.apply()), summary: 'Skipped the occurrences on those dates.' }),
  };
}

async function planDeleting(inputs: DeleteInput[], context: Context, directions?: Direction[]): Promise<Plan> {
  const scope = await openEvents(context);
  const isRepeat = repeatDetector();
  const steps = await planEach(inputs, async (input): Promise<Step[]> => {
    const stretch = await stretchOf(input, context);
    const selection = await selectEvent(
      scope,
      stretch ? { ...input, span: 'all-events' } : input,
      directions?.length !== 0,
    );
    const { reach, isFromNamed } = selection;
    if (stretch && reach === 'single' && !isInRange(startOf(selection.series.start), stretch)) {
      warnOfNothingIn(scope, selection, stretch);
      return [];
    }
    if (reach === 'single' || reach === 'occurrence') return [await eventDeleteStep(scope, selection)];

    const series = await reachedSeries(scope, selection, directions, stretch && dayOf(stretch.to));
    if (isRepeat(input, series)) return [];
    const changes = stretch
      ? planSkipping(series.pieces, stretch, context.now)
      : planDeletion(series.pieces, isFromNamed ? series.named : undefined, context.now);
    if (stretch && changes.every(({ effect }) => effect.gone.length === 0)) {
      warnOfNothingIn(scope, selection, stretch);
      return [];
    }
    const span = reach === 'future' ? 'future-events' : 'all-events';
    const steps = await pieceSteps(scope, series, changes, stretch ? {} : { span });
    return steps.map(({ step }) => (stretch ? asSkip(step) : step));
  });
  return { store: scope.store.name, steps: steps.flat() };
}

export function planDelete(inputs: DeleteInput[], context: Context): Promise<Plan> {
  return planDeleting(inputs, context);
}

/** As `planDelete`, but each id reaches only its own piece. A file may cancel nothing but what came from it. */
export function planDeleteById(inputs: DeleteInput[], context: Context): Promise<Plan> {
  return planDeleting(inputs, context, []);
}
