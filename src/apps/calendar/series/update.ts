/** An update of a whole series, or of one occurrence and all later ones. */
import { AppError } from '../../../core/errors.ts';
import { shortId } from '../../../core/short-id.ts';
import { dayOf, daysBetween, formatMoment, type Instant, startOf, wallDay } from '../../../core/time/moment.ts';
import { DAY } from '../../../core/time/zone.ts';
import { applyPatch, type Patch } from '../../../model/patch.ts';
import type { SeriesChange } from '../../../model/series/change.ts';
import { skipsShortMonths } from '../../../model/series/move.ts';
import { NoRuleFits } from '../../../model/series/move-one-day.ts';
import { planUpdating, type UpdateRequest } from '../../../model/series/plan-update.ts';
import { firstSlot, scheduledAt, startAt } from '../../../model/series/series.ts';
import type { CalendarEvent, EventFields } from '../../../model/types.ts';
import type { EventScope } from '../../collections/scope.ts';
import { lostEndWarning, requireMayRemoveOccurrences } from '../../items/rules/compare.ts';
import type { UpdateInput } from '../inputs.ts';
import type { PlannedEvent } from '../write/clashes.ts';
import { getEvent, onlyWholeSeriesMoves } from '../write/target.ts';
import type { ReachedSeries } from './reach.ts';
import { updateRequest } from './request.ts';
import { type PieceStep, pieceSteps, reachedPart } from './steps.ts';

const CHECKED_AHEAD = 366 * DAY;

function noRuleFits({ named, times, isFromNamed }: UpdateRequest): AppError {
  const { id, start, timeZone } = scheduledAt(named.piece, named.slot);
  const to = times?.scheduled.start ?? start;
  const one = { action: 'update', id: shortId(id), occurrenceDate: formatMoment(start) };
  const all = {
    ...one,
    span: isFromNamed ? 'future-events' : 'all-events',
    shift: `${daysBetween(dayOf(start, timeZone), dayOf(to, timeZone))}d`,
  };
  return new AppError(
    'ambiguous',
    `This series falls on several days, and one rule cannot move only this one of them to ${dayOf(to)}. Nothing was written. To move all its days, call ${JSON.stringify(all)}. To move only this occurrence, call ${JSON.stringify({ ...one, startDate: formatMoment(to) })}. For other days, give a recurrence.`,
  );
}

/** Says what a move did to the rule beyond its days, and where a new rule begins. */
function ruleWarnings(
  { named, times, repeat }: UpdateRequest,
  change: SeriesChange,
  { isFirst, isLast }: { isFirst: boolean; isLast: boolean },
  now: Instant,
): string[] {
  const [part, result] = [reachedPart(change), change.cut === undefined ? change.after : change.later];
  const [old, rule] = [part.rules[0], result?.rules[0]];
  if (!result || !old || !rule) return [];
  const [oldFirst, first] = [part, result].map((series) => wallDay(firstSlot(series) ?? series.anchor));
  const asked =
    times && oldFirst === wallDay(named.slot) ? dayOf(times.scheduled.start, times.scheduled.timeZone) : oldFirst;
  const losesPast =
    change.cut === undefined && repeat?.rules && change.effect.gone.some(({ start }) => startOf(start) < now);
  return [
    losesPast && 'This removes past occurrences too. An occurrenceDate with span "future-events" keeps them.',
    repeat?.rules &&
      isFirst &&
      asked &&
      wallDay(result.anchor) > asked &&
      `The rule does not give ${asked}, so the series starts on the first day that it gives, ${first}.`,
    !repeat?.rules &&
      skipsShortMonths(old, wallDay(part.anchor)) &&
      !skipsShortMonths(rule, wallDay(result.anchor)) &&
      'This series skipped the months that lack its day. It no longer skips any.',
    lostEndWarning(part.rules, result.rules),
    !repeat &&
      isLast &&
      rule.until !== old.until &&
      `The end of the series moved with it, to ${rule.until}, so that no occurrence is lost.`,
  ].filter((warning) => typeof warning === 'string');
}

/** The times that the change newly takes up: the first, and those of the coming year. */
function plannedEvent({ before, cut, effect }: SeriesChange, now: Instant): PlannedEvent | undefined {
  const [fields, ...later] = [...effect.moved.map(({ to }) => to), ...effect.appeared].sort(
    (a, b) => startOf(a.start) - startOf(b.start),
  );
  const replaces = {
    id: before.fields.id,
    occurrence: cut === undefined ? undefined : startAt(before, cut),
    future: true,
  };
  if (!fields) return undefined;
  const from = Math.max(now, startOf(fields.start));
  return {
    fields,
    replaces,
    times: [
      fields,
      ...later.filter(({ start }) => startOf(start) >= from - DAY && startOf(start) < from + CHECKED_AHEAD),
    ],
  };
}

export async function seriesUpdateSteps(
  scope: EventScope,
  series: ReachedSeries,
  input: UpdateInput,
  planned: PlannedEvent[],
): Promise<PieceStep[]> {
  const { now, policy, warn } = scope.context;
  const request = await updateRequest(scope, series, input);
  let changes: SeriesChange[];
  try {
    changes = planUpdating(series.pieces, request, now);
  } catch (error) {
    throw error instanceof NoRuleFits ? noRuleFits(request) : error;
  }
  for (const [index, change] of changes.entries()) {
    if (change.later && change.later.fields.collectionId !== change.before.fields.collectionId)
      throw onlyWholeSeriesMoves();
    if (change.effect.gone.length > 0) requireMayRemoveOccurrences(policy, 'calendar');
    ruleWarnings(request, change, { isFirst: index === 0, isLast: index === changes.length - 1 }, now).forEach(warn);
    const event = plannedEvent(change, now);
    if (event) planned.push(event);
  }
  return pieceSteps(scope, series, changes);
}

/** Saves a patch of an event's details at once. In a series, edited occurrences follow it, and other pieces do not. */
export async function patchDetails(
  scope: EventScope,
  { id, occurrence }: CalendarEvent,
  patch: Patch<EventFields>,
): Promise<CalendarEvent> {
  const piece = occurrence === undefined ? undefined : await scope.store.series(id);
  if (!piece) return (await scope.store.update({ id }, patch)).event;
  const request = {
    named: { piece, slot: piece.anchor },
    withDetails: (event: CalendarEvent) => applyPatch<CalendarEvent>(event, patch),
  };
  const [change] = planUpdating([piece], request, scope.context.now);
  return getEvent(scope, (change && (await scope.store.saveSeries(change)).id) ?? id);
}
