/** What a call copies: an event, one occurrence as an event of its own, or a series as a new series. */
import { AppError, quote } from '../../../core/errors.ts';
import { willRead } from '../../../core/gate/apply/write-call.ts';
import { shortId } from '../../../core/short-id.ts';
import { dayOf } from '../../../core/time/moment.ts';
import { type DateContext, parseMoment } from '../../../core/time/parse.ts';
import { parseShift } from '../../../core/time/shift.ts';
import { rulesFrom } from '../../../ical/time/rule-days.ts';
import { isSkippedByClocks } from '../../../model/series/clock-change.ts';
import { dependsOnWeekStart } from '../../../model/series/move.ts';
import { isOffRule } from '../../../model/series/off-rule.ts';
import { endingOf } from '../../../model/series/pieces.ts';
import {
  firstSlot,
  repeatsWithinDay,
  type Series,
  type SeriesRule,
  type Slot,
  scheduledAt,
  startAt,
} from '../../../model/series/series.ts';
import type { CalendarEvent } from '../../../model/types.ts';
import type { ItemRef } from '../../../stores/store.ts';
import type { EventScope } from '../../collections/scope.ts';
import { thatApply } from '../../items/copies/losses.ts';
import { onUsersClock } from '../../items/users-clock.ts';
import type { CopyInput } from '../inputs.ts';
import { reachedSeries, type repeatDetector } from '../series/reach.ts';
import { findSelection, getEvent } from '../write/target.ts';

export interface Original {
  /** It has rules only if its copy is to repeat. */
  event: CalendarEvent;
  ref: ItemRef;
  lost: string[];
}

function whichOccurrences({ id, title }: CalendarEvent): AppError {
  const items = JSON.stringify([{ id: shortId(id), occurrenceDate: '…' }]);
  return new AppError(
    'ambiguous',
    `${quote(title)} repeats, so say what to copy. For single occurrences, give items in place of ids, one for each with its occurrenceDate from the read, as in ${items}; the other arguments stay beside items. For a new series, give span "all-events".`,
  );
}

/** Whether a new series can be given this rule. Some can only be read. */
function isWritable(rule: SeriesRule): boolean {
  const hasOwnWeek = rule.weekStart !== undefined && dependsOnWeekStart(rule);
  return !repeatsWithinDay(rule) && !rule.excludes && !hasOwnWeek;
}

/** One piece of a series, from the slot `from` on, or else whole. */
function fromPiece(scope: EventScope, piece: Series, from?: Slot): Original {
  const { fields, rules, deleted, edits, added } = piece;
  if (rules.length === 0 || !rules.every(isWritable))
    throw new AppError(
      'unsupported',
      `${quote(fields.title)} repeats in a way that a new series cannot be given. Copy single occurrences, by giving items that each have an occurrenceDate.`,
    );
  const first = from ?? firstSlot(piece) ?? piece.anchor;
  if (isSkippedByClocks(piece, first))
    throw new AppError(
      'unsupported',
      `The clocks skip the usual time of ${quote(fields.title)} on ${dayOf(startAt(piece, first), fields.timeZone)}, so a series copied from there would repeat at the wrong time. Give the next occurrence as occurrenceDate, with span "future-events".`,
    );
  if (isOffRule(piece, first))
    throw new AppError(
      'unsupported',
      `The rule of ${quote(fields.title)} does not give ${dayOf(startAt(piece, first), fields.timeZone)}, so a series copied from there could repeat on the wrong days. Give a later occurrence as occurrenceDate, with span "future-events", and copy this one alone.`,
    );
  const event = scope.redact(scheduledAt(piece, first));
  const { start, timeZone } = fields;
  const isLater = (slot: Slot): boolean => slot >= first;
  const lost = {
    'the gaps left by deleted occurrences': deleted.some(isLater),
    'the changes to single occurrences': edits.some(({ slot }) => isLater(slot)),
    'its dates outside the rule': added.some(({ slot }) => isLater(slot)),
  };
  return {
    event: { ...event, rules: rulesFrom({ start, timeZone, rules: event.rules }, dayOf(event.start, timeZone)) },
    ref: { id: fields.id },
    lost: thatApply(lost),
  };
}

/**
 * Whether the pieces of a series, copied one by one, would not make one series. Each would take a given rule from its own
 * start. And months differ in length: 30 days after 15 January is the 14th, but 30 days after 15 February is the 17th.
 */
function piecesWouldDiverge({ rules }: Series, input: CopyInput): boolean {
  if (input.recurrence ?? input.recurrenceRules ?? input.clear?.includes('recurrence')) return true;
  const movesByDays = Boolean(input.startDate || (input.shift && parseShift(input.shift).days));
  return movesByDays && rules.some(({ frequency }) => frequency === 'monthly' || frequency === 'yearly');
}

/** The first piece, running to where the last one ends. */
function asOneSeries({ event, ref, lost }: Original, last: Series): Original {
  const ending = endingOf(last);
  const until = ending && dayOf(startAt(last, ending.last), event.timeZone);
  const rules = event.rules?.map((rule) => ({ ...rule, count: undefined, until }));
  return { event: { ...event, rules }, ref, lost: [...lost, 'what differs in the later pieces of its series'] };
}

/** Lets a store fetch the named occurrences together. A date that is at fault is reported when its item's turn comes. */
export async function willReadOccurrences(inputs: CopyInput[], { now }: DateContext): Promise<void> {
  for (const { id, occurrenceDate } of inputs) {
    const occurrence =
      occurrenceDate &&
      (await parseMoment('occurrenceDate', occurrenceDate, { now, warn() {} }).catch(() => undefined));
    if (occurrence) willRead([{ id, occurrence }]);
  }
}

/** A series that was split gives one original for each of its pieces, unless their copies would diverge. */
export async function originalsOf(
  scope: EventScope,
  input: CopyInput,
  isRepeat: ReturnType<typeof repeatDetector>,
): Promise<Original[]> {
  const event = await getEvent(scope, input.id);
  if (event.occurrence !== undefined && !input.occurrenceDate && input.span !== 'all-events')
    throw whichOccurrences(event);
  const selection = await findSelection(scope, event, input);
  const { reach, target, series, named = series } = selection;
  if (reach === 'single' || reach === 'occurrence')
    return [{ event: onUsersClock({ ...named, rules: undefined }), ref: target, lost: [] }];
  const reached = await reachedSeries(scope, selection);
  // With "all-events", several occurrences of one series still ask for one copy of it.
  const asked = reached.isFromNamed ? input : { ...input, occurrenceDate: undefined };
  if (isRepeat(asked, reached)) return [];
  const from = reached.isFromNamed ? reached.named : undefined;
  const originalOf = (piece: Series): Original =>
    fromPiece(scope, piece, piece === from?.piece ? from.slot : undefined);
  const [first, ...later] = reached.pieces;
  const last = later.at(-1);
  return first && last && piecesWouldDiverge(first, input)
    ? [asOneSeries(originalOf(first), last)]
    : reached.pieces.map(originalOf);
}
