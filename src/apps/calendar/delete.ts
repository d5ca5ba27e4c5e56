import { type Applied, type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import { formatOptional } from '../../core/time/moment.ts';
import type { Context } from '../../core/tools/definition.ts';
import { checkGone } from '../shared/read-back.ts';
import { type EventScope, openEvents } from '../shared/scope.ts';
import { consentFor } from './consent.ts';
import { withinGuestRights } from './guest-rights.ts';
import type { DeleteInput } from './inputs.ts';
import { writtenRecord } from './record.ts';
import { eventLabel, selectEvent } from './target.ts';

const OCCURRENCE_UNDO_LOSS = 'On this store, undo brings a deleted occurrence back as an event of its own.';

const SPANS = { single: undefined, occurrence: 'this-event', future: 'future-events', series: 'all-events' };

async function deleteStep(scope: EventScope, input: DeleteInput): Promise<Step> {
  const selection = await selectEvent(scope, input);
  const { reach, target, series, named = series } = selection;
  const { id, occurrence } = target;
  if (reach === 'series') scope.requireFeature('seriesRemoval', 'deleting a series');
  else if (reach !== 'single') scope.requireFeature('occurrenceWrites', 'deleting part of a series');
  const { consent, irreversible } = await consentFor(scope, selection);
  const losses = {
    single: scope.deletionLosses,
    series: scope.deletionLosses,
    future: [],
    occurrence: scope.store.cannotRestore ? [OCCURRENCE_UNDO_LOSS] : [],
  };
  return withinGuestRights(scope, selection, {
    verb: 'delete',
    label: eventLabel(scope, selection),
    before: writtenRecord(scope, occurrence === undefined ? series : named),
    basis: [series, named, reach],
    consent,
    irreversible: [...irreversible, ...(await scope.checkWrite(series, undefined)), ...losses[reach]],
    touches: [{ recorder: scope.itemRecorder, ref: reach === 'occurrence' ? target : { id } }],
    async apply(): Promise<Applied> {
      await scope.store.delete(target);
      const span = SPANS[reach];
      const left = await scope.store.get([{ id, occurrence }]);
      return { records: [{ id, occurrenceDate: formatOptional(occurrence), span }], failure: checkGone(left) };
    },
  });
}

export async function planDelete(inputs: DeleteInput[], context: Context): Promise<Plan> {
  const scope = await openEvents(context);
  return { store: scope.store.name, steps: await planEach(inputs, (input) => deleteStep(scope, input)) };
}
