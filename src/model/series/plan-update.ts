/**
 * Plans a change to a whole series, or to one occurrence and all later ones. It is pure: it takes the series as stored,
 * and gives it as it will be. Stores only carry that out.
 *
 * A request is applied in steps: new times, new days or a new interval, a new end, and then the other fields. Last, each
 * edited occurrence follows its series, is set apart, or goes.
 */
import { canonical } from '../../core/digest.ts';
import { AppError, invalidInput } from '../../core/errors.ts';
import { type Day, dayOf, type Instant, wallDay } from '../../core/time/moment.ts';
import type { CalendarEvent, Rule } from '../types.ts';
import { contentOf, type Position, type Reached, reachedParts, type SeriesChange, unlessEmpty } from './change.ts';
import { countOverPieces, type End, partFrom, withOneEnd } from './cut.ts';
import { effectOf, noEffect } from './effect.ts';
import { following, holdsSomething, staysBehind } from './follow.ts';
import { skipsShortMonths } from './move.ts';
import { withNewRule, withoutStrays } from './new-rule.ts';
import { requireOffRuleDaysFollow } from './off-rule.ts';
import { type NewTimes, namedMove, pieceMove } from './piece-moves.ts';
import { withoutSlots } from './plan-delete.ts';
import { onItsOwnDay, type Rescheduled, retimed } from './retime.ts';
import {
  anchoredAt,
  type Edit,
  firstSlot,
  lastSlot,
  type Series,
  type Slot,
  scheduledAt,
  type Times,
} from './series.ts';

export interface NewRepeat {
  /** New days or a new frequency. An empty list stops the series repeating. */
  rules?: Rule[];
  interval?: number;
  end?: End;
}

export interface UpdateRequest {
  /** The occurrence that the new times are for. */
  named: Position;
  /** The call named that occurrence itself, so it takes the change even in fields that were edited in it alone. */
  isNamedOutright?: boolean;
  /** The occurrences before the named one are left alone. */
  isFromNamed?: boolean;
  times?: NewTimes;
  repeat?: NewRepeat;
  /** Gives an event the call's other fields, and these times. */
  withDetails(event: CalendarEvent, times: Times): CalendarEvent;
}

/** A reached part with its new schedule. Its edits are at their new slots, and still have their old fields. */
interface Draft extends Reached, Rescheduled {
  /** Absent if the part has no place in the new schedule. `series` then still says what its edits follow. */
  kept?: Series;
}

function timesOf({ start, end, timeZone }: Times): Times {
  return { start, end, timeZone };
}

/**
 * A new count or rule starts at the first occurrence that the person sees. If Mondays from 4 January have lost the 4th,
 * then "three times" is the 11th, the 18th and the 25th.
 */
function fromFirstShown(series: Series): Series {
  return partFrom(series, firstSlot(series) ?? series.anchor);
}

/**
 * A monthly rule from another program gives nothing in months that lack its day, so "the 31st, three times" from January
 * is January, March and May. On the 30th or 15th, February or April would use up that count, so such a rule refuses to
 * move. A request that brings a new end does not need the count, so it is turned into a last day first.
 */
function withoutFragileCount(series: Series): Series {
  const last = lastSlot(series);
  const isFragile = (rule: Rule): boolean => rule.count !== undefined && skipsShortMonths(rule, wallDay(series.anchor));
  if (last === undefined || !series.rules.some(isFragile)) return series;
  return { ...series, rules: series.rules.map((rule) => ({ ...rule, count: undefined, until: wallDay(last) })) };
}

/** What is left when a series stops repeating: its first occurrence, with any edit that it has. */
function firstAlone(series: Series): Series {
  const first = firstSlot(series) ?? series.anchor;
  const edits = series.edits.filter(({ slot }) => slot === first);
  return { ...anchoredAt(series, first), rules: [], deleted: [], added: [], edits };
}

/** Gives each reached part its new times, then its new rule, and then its new end. */
function rescheduled(parts: Reached[], { named, times, repeat = {} }: UpdateRequest): Draft[] {
  const { rules, interval, end } = repeat;
  const move = times && namedMove(named.piece, named.slot, times);
  const drafts = parts.map((reached): Draft => {
    const own = move && (reached.piece === named.piece ? move : pieceMove(reached.part, named.piece, move, times));
    if (!own) return { ...reached, series: reached.part, slotAfter: (slot) => slot };
    const part = end ? withoutFragileCount(reached.part) : reached.part;
    // With new days, the rule says where the series falls, and the new start only says where it begins.
    const moved = retimed(part, rules?.length ? onItsOwnDay(own) : own);
    if (!rules) requireOffRuleDaysFollow(part, moved, own);
    return { ...reached, ...moved };
  });
  if (rules?.length === 0)
    return drafts.map((draft, index) => ({ ...draft, kept: index === 0 ? firstAlone(draft.series) : undefined }));

  const timed = drafts.map(({ series }, index) =>
    index === 0 && (rules || interval || end?.count) ? fromFirstShown(series) : series,
  );
  const [from, to] = [wallDay(named.slot), wallDay(move?.to ?? named.slot)];
  const ruled =
    rules || interval ? withNewRule(timed, { rules, interval, named: { from: rules ? from : to, to } }) : undefined;
  const unended = ruled?.map((each) => each?.series) ?? timed;
  const sharedEnd = end ?? (ruled && countOverPieces(timed));
  const ended = sharedEnd ? withOneEnd(unended, sharedEnd) : unended;
  return drafts.map((draft, index): Draft => {
    const series = ended[index];
    const slotAfter = ruled?.[index]?.slotAfter ?? ((slot: Slot): Slot => slot);
    const hasBegun = series?.rules.every(({ until }) => !until || until >= wallDay(series.anchor));
    const kept = series && ruled ? (hasBegun ? withoutStrays(series) : undefined) : series;
    return { ...draft, kept, slotAfter: (slot) => slotAfter(draft.slotAfter(slot)) };
  });
}

/** A last day that every occurrence is past, for a series that stops repeating. */
const BEFORE_EVERY_DAY: Day = '0000-01-01';

/** The series' new last day, if the request ends it sooner than it would have ended. */
function soonerEnd(drafts: Draft[], { end, rules }: NewRepeat = {}): Day | undefined {
  const [before, after] = [drafts.at(-1)?.series, drafts.findLast(({ kept }) => kept)?.kept];
  if (rules?.length === 0) return BEFORE_EVERY_DAY;
  const [oldLast, newLast] = [before, after].map((series) => (end && series ? lastSlot(series) : undefined));
  if (!end || newLast === undefined) return undefined;
  const day = end.until ?? wallDay(newLast);
  return oldLast === undefined || wallDay(oldLast) > day ? day : undefined;
}

/** What becomes of the edited occurrences of a part. */
interface SortedEdits {
  /** Those that stay in the series, at their new slots and with their new fields. */
  placed: Edit[];
  setApart: Edit[];
  keptOwn: CalendarEvent[];
  /** Slots that are within the new end, but whose occurrences had been moved past it. */
  pastEnd: Slot[];
}

/**
 * Only ending a series sooner deletes edited occurrences: those that are shown after the new end. Any other edit that
 * has lost its slot is set apart. If Tuesdays become every other Tuesday from 5 January, a note on the 12th is kept in an
 * event of its own. If they end on the 10th, it goes.
 */
function sortEdits(draft: Draft, series: Series, request: UpdateRequest, lastDay: Day | undefined): SortedEdits {
  const { piece, part, kept, slotAfter } = draft;
  const { named, times, withDetails } = request;
  const sorted: SortedEdits = { placed: [], setApart: [], keptOwn: [], pastEnd: [] };
  for (const edit of part.edits) {
    const newSlot = kept?.edits.find(({ storedAt }) => storedAt === edit.storedAt)?.slot;
    const slot = newSlot ?? slotAfter(edit.slot);
    const [before, after] = [scheduledAt(part, edit.slot), scheduledAt(series, slot)];
    const isNamed = request.isNamedOutright && piece === named.piece && edit.slot === named.slot;
    const followed = following(edit.fields, before, after);
    const fields = isNamed ? withDetails(edit.fields, times?.own ?? timesOf(followed)) : followed;
    const isPastEnd = lastDay !== undefined && dayOf(fields.start, series.fields.timeZone) > lastDay;
    if (newSlot === undefined) {
      if (!isPastEnd && holdsSomething(edit, before)) sorted.setApart.push({ ...edit, slot, fields });
    } else if (isPastEnd && request.repeat?.end?.until) {
      sorted.pastEnd.push(slot);
    } else {
      sorted.placed.push({ ...edit, slot, fields });
      if (!isPastEnd && !isNamed && staysBehind(fields, before, after)) sorted.keptOwn.push(fields);
    }
  }
  return sorted;
}

function changeOf(draft: Draft, request: UpdateRequest, lastDay: Day | undefined, now: Instant): SeriesChange {
  const { piece, part, earlier, kept, slotAfter } = draft;
  const schedule = kept ?? draft.series;
  const series = { ...schedule, fields: request.withDetails(part.fields, timesOf(schedule.fields)) };
  const { placed, setApart, keptOwn, pastEnd } = sortEdits(draft, series, request, lastDay);
  const result = unlessEmpty(kept && withoutSlots({ ...series, edits: placed }, pastEnd));
  if (result && contentOf(result) === contentOf(part))
    return { before: piece, after: piece, setApart: [], effect: noEffect() };
  const effect = { ...effectOf(part, result, slotAfter, setApart, now), keptOwn };
  if (!earlier) return { before: piece, after: result, setApart, effect };
  return { before: piece, after: earlier.series, cut: earlier.cut, later: result, setApart, effect };
}

/**
 * A new last day touches no earlier occurrence, so a request for nothing else need not split the series. "From 18
 * January on, until 28 February" just ends it on 28 February.
 */
function onlyEnds({ named, times, repeat, withDetails }: UpdateRequest): boolean {
  const { fields } = named.piece;
  const hasDetails = canonical(withDetails(fields, timesOf(fields))) !== canonical(fields);
  return repeat?.end?.until !== undefined && !repeat.rules && !repeat.interval && !times && !hasDetails;
}

/** Gives one change for each piece that the request reaches, in order. */
export function planUpdating(pieces: Series[], request: UpdateRequest, now: Instant): SeriesChange[] {
  const { named, isFromNamed, repeat } = request;
  if (repeat && named.piece.isPartial)
    throw new AppError(
      'unsupported',
      'Only single occurrences of this series are stored here, so it has no rule to change.',
    );
  const from = onlyEnds(request) ? { ...named, slot: Number.NEGATIVE_INFINITY } : named;
  const drafts = rescheduled(reachedParts(pieces, isFromNamed ? from : undefined), request);
  if (!drafts.some(({ kept }) => unlessEmpty(kept)))
    throw invalidInput(
      'recurrence',
      `gives no date from ${wallDay(drafts[0]?.series.anchor ?? named.slot)} on. Check its days and its end.`,
    );
  const lastDay = soonerEnd(drafts, repeat);
  return drafts.map((draft) => changeOf(draft, request, lastDay, now));
}
