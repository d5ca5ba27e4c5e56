/** What an update makes of the event, occurrence or series that it selects. */

import { invalidInput } from '../../core/errors.ts';
import { dayOf } from '../../core/time/moment.ts';
import { type Patch, patchBetween } from '../../model/patch.ts';
import { cannotFollow, type DayMove, moveRules, skipsShortMonths, splitsWeek } from '../../model/series/move.ts';
import type { CalendarEvent, EventFields } from '../../model/types.ts';
import { changesRule } from '../shared/edits.ts';
import type { EventScope } from '../shared/scope.ts';
import { editedEvent } from './edit.ts';
import type { UpdateInput } from './inputs.ts';
import type { Selection } from './target.ts';
import { endFor, onDay, type Times, timesAfter } from './times.ts';

export interface EventChange {
  current: CalendarEvent;
  wanted: CalendarEvent;
  patch: Patch<EventFields>;
  /** Set when the series moves to other days, and its rules only follow. */
  move?: DayMove;
  /** The new times of a named occurrence that had been moved on its own, and so would not follow its series. */
  ownTimes?: Times & { occurrence: CalendarEvent['start'] };
}

/** The named occurrence as the series alone would give it, without any edits of its own. */
function asScheduled({ series, named = series }: Selection): CalendarEvent {
  const start = named.occurrence ?? named.start;
  return { ...series, start, end: endFor(start, series) ?? start, occurrence: named.occurrence };
}

function startDayOf({ start, timeZone }: Times): string {
  return dayOf(start, timeZone);
}

/** Dates in a call are those of the occurrence that it names, even when the whole series follows. */
async function seriesTimes(
  scope: EventScope,
  selection: Selection,
  input: UpdateInput,
): Promise<{ times: Times } & Pick<EventChange, 'move' | 'ownTimes'>> {
  const { reach, series, named = series } = selection;
  const scheduled = asScheduled(selection);
  const wasMoved = named.start !== scheduled.start || named.end !== scheduled.end;
  if (wasMoved && reach === 'future') {
    throw invalidInput(
      'occurrenceDate',
      'names an occurrence that was moved on its own. To change the times of later ones, start from one that was not.',
    );
  }
  const own = wasMoved ? await timesAfter(named, input, scope.context) : undefined;
  let moved = await timesAfter(
    scheduled,
    input.startDate || !own ? input : { ...input, endDate: undefined },
    scope.context,
  );
  if (own && !input.startDate && input.endDate) moved = { ...moved, end: endFor(moved.start, own) ?? moved.end };
  // A new time on the day where that occurrence is shown changes the series' time, and not its days.
  if (own && !input.shift && startDayOf(own) === startDayOf(named)) moved = onDay(moved, startDayOf(scheduled));
  const move = { from: startDayOf(scheduled), to: startDayOf(moved) };
  const { dayAfter } = moveRules(changesRule(input) ? [] : (series.rules ?? []), move);
  return {
    times: reach === 'future' ? moved : onDay(moved, dayAfter(startDayOf(series))),
    move: move.from === move.to || changesRule(input) ? undefined : move,
    ownTimes: own && !changesRule(input) ? { ...own, occurrence: moved.start } : undefined,
  };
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
  // A store would otherwise divide an unchanged count between the two halves of the series.
  if (reach === 'future' && changesRule(input) && wanted.rules?.some(({ count }) => count)) {
    if (input.recurrence && !input.recurrence.occurrenceCount)
      throw invalidInput('recurrence', 'needs an occurrenceCount or endDate for the later part of a counted series.');
    patch.rules = wanted.rules;
  }
  if (patch.location && wanted.place) patch.place = wanted.place;
  return 'start' in patch || 'end' in patch || 'timeZone' in patch
    ? { ...patch, start: wanted.start, end: wanted.end }
    : patch;
}

export async function changeFor(scope: EventScope, selection: Selection, input: UpdateInput): Promise<EventChange> {
  const { reach, series, named = series } = selection;
  const current = { single: series, series, occurrence: named, future: asScheduled(selection) }[reach];
  if (reach === 'occurrence' && changesRule(input)) {
    throw invalidInput(
      'recurrence',
      'one occurrence has no rule of its own. Add span "future-events" or "all-events".',
    );
  }
  const changesTimes = [
    input.startDate,
    input.endDate,
    input.durationMinutes,
    input.shift,
    input.timezone,
    input.isAllDay,
  ].some((each) => each !== undefined);
  const { times, move, ownTimes }: Awaited<ReturnType<typeof seriesTimes>> =
    changesTimes && (reach === 'series' || reach === 'future')
      ? await seriesTimes(scope, selection, input)
      : {
          times: changesTimes
            ? await timesAfter(current, input, scope.context)
            : { start: current.start, end: current.end, timeZone: current.timeZone },
        };
  const wanted = await editedEvent(scope, current, times, input);
  const patch = patchFor(selection, current, wanted, input);
  if (move && current.rules) {
    if (current.rules.some((rule) => splitsWeek(rule, move)))
      scope.requireFeature('weekStart', 'this move of a series that skips weeks');
    wanted.rules = moveRules(current.rules, move).rules;
    const skipping = current.rules.filter((rule) => skipsShortMonths(rule, move.from));
    // The months that it gains would use up its count, perhaps before the occurrence that was named.
    if (skipping.some(({ count }) => count)) throw cannotFollow();
    if (skipping.length > 0)
      scope.context.warn('This series skipped the months that lack its day. It no longer skips any.');
    const until = wanted.rules[0]?.until;
    if (until) scope.context.warn(`The end of the series moved with it, to ${until}, so that no occurrence is lost.`);
  }
  return { current, wanted, patch, move, ownTimes };
}
