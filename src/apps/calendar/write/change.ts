/** An update of a one-off event, or of one occurrence of a series. */
import { invalidInput } from '../../../core/errors.ts';
import type { Applied, Step } from '../../../core/gate/plan.ts';
import { eventPatchBetween } from '../../../model/patch.ts';
import type { CalendarEvent } from '../../../model/types.ts';
import type { SavedEvent } from '../../../stores/store.ts';
import type { EventScope } from '../../collections/scope.ts';
import { attendeeConsent } from '../../items/consent.ts';
import { changesRule } from '../../items/edits.ts';
import { changedFields, checkSaved, evenIfPartial } from '../../items/read-back.ts';
import type { UpdateInput } from '../inputs.ts';
import { isOwnChange } from '../people/consent.ts';
import { writtenRecord } from '../record.ts';
import type { PlannedEvent } from './clashes.ts';
import { editedEvent } from './edit.ts';
import { eventLabel, onlyWholeSeriesMoves, type Selection } from './target.ts';
import { changesTimes, timesAfter } from './times.ts';

export async function eventUpdateStep(
  scope: EventScope,
  selection: Selection,
  input: UpdateInput,
  planned: PlannedEvent[],
): Promise<Step> {
  const { reach, target, series, named: current = series } = selection;
  const isOccurrence = reach === 'occurrence';
  if (isOccurrence && changesRule(input))
    throw invalidInput(
      'recurrence',
      'one occurrence has no rule of its own. Add span "future-events" or "all-events".',
    );
  const { start, end, timeZone } = current;
  const times = changesTimes(input) ? await timesAfter(current, input, scope.context) : { start, end, timeZone };
  const wanted = await editedEvent(scope, current, times, input);
  const patch = eventPatchBetween(current, wanted);
  if (isOccurrence && patch.collectionId) throw onlyWholeSeriesMoves();
  if (isOccurrence) scope.requireFeature('occurrenceWrites', 'a change to part of a series');
  const losses = await scope.checkWrite(current, wanted);
  const { consent, irreversible } = isOwnChange(scope, selection, patch)
    ? attendeeConsent()
    : attendeeConsent(series, current);
  if (patch.start !== undefined || patch.rules) planned.push({ fields: wanted, replaces: target });
  const [before, after] = [writtenRecord(scope, current), writtenRecord(scope, wanted)];
  const changesNothing = Object.keys(patch).length === 0;
  return {
    verb: 'update',
    label: eventLabel(scope, selection),
    before,
    after,
    basis: [series, current, patch],
    changesNothing,
    consent,
    irreversible: [...irreversible, ...losses],
    touches: [{ recorder: scope.itemRecorder, ref: target }],
    async apply(): Promise<Applied> {
      if (changesNothing) return { records: [before], changed: [] };
      const [{ event, warnings }, stopped] = await evenIfPartial(
        scope.store.update(target, patch),
        (item: CalendarEvent): SavedEvent => ({ event: item }),
      );
      warnings?.forEach(scope.context.warn);
      const record = writtenRecord(scope, event);
      return {
        records: [record],
        changed: changedFields(before, record).filter((name) => name !== 'occurrenceDate'),
        failure: checkSaved(after, record, changedFields(before, after), stopped),
        movedTo: isOccurrence ? undefined : { id: event.id },
      };
    },
  };
}
