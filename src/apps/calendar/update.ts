import { invalidInput, toAppError } from '../../core/errors.ts';
import { type Applied, type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import { startOf } from '../../core/time/moment.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { CalendarEvent } from '../../model/types.ts';
import { PartlySaved } from '../../stores/errors.ts';
import type { SavedEvent } from '../../stores/store.ts';
import { attendeeConsent } from '../shared/consent.ts';
import { changesRule, requireChange } from '../shared/edits.ts';
import { changedFields, checkSaved, evenIfPartial } from '../shared/read-back.ts';
import { nameSameDays, removesOccurrences, requireMayRemoveOccurrences } from '../shared/rules/compare.ts';
import { type EventScope, openEvents } from '../shared/scope.ts';
import { changeFor } from './change.ts';
import { type PlannedEvent, warnOfClashes } from './clashes.ts';
import { consentFor, isOwnChange } from './consent.ts';
import { withinGuestRights } from './guest-rights.ts';
import type { UpdateInput } from './inputs.ts';
import { inviteStep, thenInviting } from './invite.ts';
import { writtenRecord } from './record.ts';
import { respondStep } from './respond.ts';
import { ADDRESSING, eventLabel, getOccurrenceMeant, type Selection, selectEvent } from './target.ts';

/** The name of the first argument other than `argument` that changes something. */
function changeBeside(input: UpdateInput, argument: 'attendees' | 'response'): string | undefined {
  const others = Object.entries(input).filter(([name]) => ![argument, ...ADDRESSING, 'timezone'].includes(name));
  return others.find(([, value]) => value)?.[0];
}

/** A series that no longer skips short months may now begin before the occurrence that was its first. */
async function atWantedStart(scope: EventScope, saved: CalendarEvent, wanted: CalendarEvent): Promise<CalendarEvent> {
  if (saved.occurrence === undefined || startOf(saved.start) >= startOf(wanted.start)) return saved;
  const [occurrence] = await scope.store.get([{ id: saved.id, occurrence: wanted.start }]);
  return occurrence ? { ...saved, start: occurrence.start, end: occurrence.end } : saved;
}

async function editStep(
  scope: EventScope,
  selection: Selection,
  input: UpdateInput,
  planned: PlannedEvent[],
): Promise<Step> {
  const { reach, target, series, named } = selection;
  if (reach === 'series' && (input.clearRecurrence || input.clear?.includes('recurrence')))
    scope.requireFeature('seriesRemoval', 'clearing recurrence');
  const { current, wanted, patch, move, ownTimes } = await changeFor(scope, selection, input);
  const removes = reach !== 'single' && changesRule(input) && removesOccurrences(current, wanted, scope.context.now);
  if (removes) requireMayRemoveOccurrences(scope.context.policy, 'calendar');
  if (
    removes &&
    reach === 'series' &&
    startOf(series.start) < scope.context.now &&
    !nameSameDays(current.rules, wanted.rules)
  )
    scope.context.warn('This removes past occurrences too. An occurrenceDate with span "future-events" keeps them.');
  if (reach === 'occurrence' || reach === 'future')
    scope.requireFeature('occurrenceWrites', 'a change to part of a series');
  const isChange = Object.keys(patch).length > 0 || (ownTimes !== undefined && ownTimes.start !== named?.start);
  const losses = await scope.checkWrite(current, wanted);
  const { consent, irreversible } =
    isOwnChange(scope, selection, patch) && !ownTimes ? attendeeConsent() : await consentFor(scope, selection);
  if (patch.start !== undefined) planned.push({ fields: wanted, replaces: target });
  const [before, after] = [writtenRecord(scope, current), writtenRecord(scope, wanted)];
  // An occurrence keeps the fields that were edited in it alone, so those prove nothing about the write.
  const ownEdits = reach === 'future' && named ? changedFields(before, writtenRecord(scope, named)) : [];
  // Only the store knows how much of a count is left for the later part.
  if (reach === 'future' && move && current.rules?.some(({ count }) => count)) ownEdits.push('recurrenceRules');
  const asked = changedFields(before, after);
  const recorder = scope.itemRecorder;
  const save = async (): Promise<SavedEvent> => {
    const saved = await scope.store.update({ ...target, move }, patch);
    if (ownTimes) {
      const { occurrence, ...times } = ownTimes;
      await scope.store.update({ id: saved.event.id, occurrence }, times).catch((error) => {
        throw new PartlySaved(
          saved.event,
          `The occurrence that was named did not move with its series. ${toAppError(error).message}`,
        );
      });
    }
    return saved;
  };
  return {
    verb: 'update',
    label: eventLabel(scope, selection) + (removes ? ', deleting the occurrences that its new rule lacks' : ''),
    before,
    after,
    basis: [series, named, patch],
    ...(isChange && { consent, irreversible: [...irreversible, ...losses] }),
    touches: [{ recorder, ref: reach === 'occurrence' ? target : { id: series.id } }],
    async apply(): Promise<Applied> {
      if (!isChange) return { records: [before], changed: [] };
      const [{ event, warnings }, stopped] = await evenIfPartial(
        save(),
        (item: CalendarEvent): SavedEvent => ({ event: item }),
      );
      warnings?.forEach(scope.context.warn);
      const record = writtenRecord(scope, event);
      const failure = checkSaved(
        after,
        reach === 'series' && move ? writtenRecord(scope, await atWantedStart(scope, event, wanted)) : record,
        asked.filter((name) => !ownEdits.includes(name)),
        stopped,
      );
      if (reach === 'future') {
        scope.context.warn('The series was split: this and later occurrences now have the id in the record.');
        return {
          records: [record],
          changed: asked,
          failure,
          created: event.id === series.id ? [] : [{ recorder, ref: { id: event.id } }],
        };
      }
      const changed = changedFields(before, record).filter((name) => name !== 'occurrenceDate');
      return { records: [record], changed, failure, movedTo: reach === 'occurrence' ? undefined : { id: event.id } };
    },
  };
}

async function updateStep(scope: EventScope, input: UpdateInput, planned: PlannedEvent[]): Promise<Step> {
  requireChange(input, ADDRESSING);
  const { response } = input;
  const other = response && changeBeside(input, 'response');
  if (other)
    throw invalidInput('response', `must be alone in its call, but ${other} is also given. Make that change first.`);
  const selection = await selectEvent(scope, input);
  if (selection.reach === 'series') selection.named ??= await getOccurrenceMeant(scope, selection.series, input);
  if (response) return respondStep(scope, selection, response);
  return withinGuestRights(scope, selection, await changeStep(scope, selection, input, planned));
}

async function changeStep(
  scope: EventScope,
  selection: Selection,
  input: UpdateInput,
  planned: PlannedEvent[],
): Promise<Step> {
  const { attendees } = input;
  if (!attendees) return editStep(scope, selection, input, planned);
  if (selection.reach === 'occurrence' || selection.reach === 'future')
    throw invalidInput('attendees', 'people can be invited only to a whole series. Use span "all-events".');
  if (!changeBeside(input, 'attendees')) return inviteStep(scope, selection, attendees);
  return thenInviting(scope, await editStep(scope, selection, input, planned), selection.series, attendees);
}

export async function planUpdate(inputs: UpdateInput[], context: Context): Promise<Plan> {
  const scope = await openEvents(context);
  const planned: PlannedEvent[] = [];
  const steps = await planEach(inputs, (input) => updateStep(scope, input, planned));
  await warnOfClashes(scope, planned);
  return { store: scope.store.name, steps };
}
