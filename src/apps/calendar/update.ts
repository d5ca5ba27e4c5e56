import { invalidInput } from '../../core/errors.ts';
import { type Applied, type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import { dayOf } from '../../core/time/moment.ts';
import type { Context } from '../../core/tools/definition.ts';
import { type Patch, patchBetween } from '../../model/patch.ts';
import type { CalendarEvent, EventFields } from '../../model/types.ts';
import type { SavedEvent } from '../../stores/store.ts';
import { changedFields, checkSaved, evenIfPartial, requireChange } from '../shared/edits.ts';
import { type EventScope, openEvents } from '../shared/scope.ts';
import { warnOfClashes } from './busy.ts';
import { consentFor } from './consent.ts';
import { editedEvent } from './edit.ts';
import type { UpdateInput } from './inputs.ts';
import { inviteStep } from './invite.ts';
import { writtenRecord } from './record.ts';
import { ADDRESSING, eventLabel, type Selection, select } from './target.ts';
import { endFor, shiftedSeries, type Times, timesAfter } from './times.ts';

/** The named occurrence as the series alone would give it, without any edits of its own. */
function asScheduled({ series, named = series }: Selection): CalendarEvent {
  const start = named.occurrence ?? named.start;
  return { ...series, start, end: endFor(start, series) ?? start, occurrence: named.occurrence };
}

function changesTimes({ startDate, endDate, timezone, isAllDay }: UpdateInput): boolean {
  return [startDate, endDate, timezone, isAllDay].some((value) => value !== undefined);
}

/** Dates in a call are those of the occurrence that it names, even when the whole series follows. */
async function seriesTimes(scope: EventScope, selection: Selection, input: UpdateInput): Promise<Times> {
  const { series, named } = selection;
  const scheduled = asScheduled(selection);
  const moved = await timesAfter(scheduled, input, scope.context);
  if (named) return shiftedSeries(series, scheduled.start, moved);
  if (dayOf(moved.start) !== dayOf(series.start)) {
    scope.context.warn(
      `The whole series now begins on ${dayOf(moved.start)} instead of ${dayOf(series.start)}, so its earlier occurrences move too.`,
    );
  }
  return moved;
}

async function currentAndWanted(
  scope: EventScope,
  selection: Selection,
  input: UpdateInput,
): Promise<[CalendarEvent, CalendarEvent]> {
  const { reach, series, named = series } = selection;
  const current = { single: series, series, occurrence: named, future: asScheduled(selection) }[reach];
  let times: Times = { start: current.start, end: current.end, timeZone: current.timeZone };
  if (changesTimes(input)) {
    if (reach === 'future' && (named.start !== current.start || named.end !== current.end)) {
      throw invalidInput(
        'occurrenceDate',
        'names an occurrence that was moved on its own. To change the times of later ones, start from one that was not.',
      );
    }
    times =
      reach === 'series' ? await seriesTimes(scope, selection, input) : await timesAfter(current, input, scope.context);
  }
  if (reach !== 'occurrence') return [current, await editedEvent(scope, current, times, input)];
  if (input.recurrence || input.recurrenceRules || input.clearRecurrence || input.clear?.includes('recurrence')) {
    throw invalidInput(
      'recurrence',
      'one occurrence has no rule of its own. Add span "future-events" or "all-events".',
    );
  }
  return [
    current,
    { ...(await editedEvent(scope, { ...current, rules: undefined }, times, input)), rules: current.rules },
  ];
}

function patchFor(
  { reach }: Selection,
  current: CalendarEvent,
  wanted: CalendarEvent,
  input: UpdateInput,
): Patch<EventFields> {
  const patch = patchBetween<EventFields>(current, wanted);
  if (patch.collectionId && (reach === 'occurrence' || reach === 'future')) {
    throw invalidInput('targetCalendar', 'only a whole series can move to another calendar. Use span "all-events".');
  }
  const isRuleGiven = Boolean(input.recurrence ?? input.recurrenceRules);
  if (reach === 'future' && patch.rules && !isRuleGiven && current.rules?.some(({ count }) => count)) {
    throw invalidInput(
      'recurrence',
      'is needed too, with the number of occurrences left: the later ones move to another day.',
    );
  }
  // A store would otherwise divide an unchanged count between the two halves of the series.
  if (reach === 'future' && isRuleGiven && wanted.rules?.some(({ count }) => count)) patch.rules = wanted.rules;
  if (patch.location && wanted.place) patch.place = wanted.place;
  return 'start' in patch || 'end' in patch || 'timeZone' in patch
    ? { ...patch, start: wanted.start, end: wanted.end }
    : patch;
}

async function updateStep(scope: EventScope, input: UpdateInput): Promise<Step> {
  requireChange(input, ADDRESSING);
  const selection = await select(scope, input);
  if (input.attendees) return inviteStep(scope, selection, input);
  const { reach, target, series, named } = selection;
  if (reach === 'series' && (input.clearRecurrence || input.clear?.includes('recurrence')))
    scope.requireFeature('seriesRemoval', 'clearing recurrence');
  const [current, wanted] = await currentAndWanted(scope, selection, input);
  const patch = patchFor(selection, current, wanted, input);
  if (reach === 'occurrence' || reach === 'future')
    scope.requireFeature('occurrenceWrites', 'a change to part of a series');
  const isChange = Object.keys(patch).length > 0;
  const losses = await scope.checkWrite(current, wanted);
  const { consent, irreversible } = await consentFor(scope, selection);
  if (patch.start !== undefined) await warnOfClashes(scope, wanted, series.id);
  const [before, after] = [writtenRecord(scope, current), writtenRecord(scope, wanted)];
  // An occurrence keeps what was edited in it alone, so those fields prove nothing about the write.
  const ownEdits = reach === 'future' && named ? changedFields(before, writtenRecord(scope, named)) : [];
  const asked = changedFields(before, after);
  const recorder = scope.itemRecorder;
  return {
    verb: 'update',
    label: eventLabel(scope, selection),
    before,
    after,
    basis: [series, named, patch],
    ...(isChange && { consent, irreversible: [...irreversible, ...losses] }),
    touches: [{ recorder, ref: reach === 'occurrence' ? target : { id: series.id } }],
    async apply(): Promise<Applied> {
      if (!isChange) return { records: [before], changed: [] };
      const [{ event, warnings }, stopped] = await evenIfPartial(
        scope.store.update(target, patch),
        (item: CalendarEvent): SavedEvent => ({ event: item }),
      );
      warnings?.forEach(scope.context.warn);
      const record = writtenRecord(scope, event);
      const failure = checkSaved(
        after,
        record,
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

export async function planUpdate(inputs: UpdateInput[], context: Context): Promise<Plan> {
  const scope = await openEvents(context);
  return { store: scope.store.name, steps: await planEach(inputs, (input) => updateStep(scope, input)) };
}
