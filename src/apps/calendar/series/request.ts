/** Turns the arguments of an update into a request for the series planner. */
import { canonical } from '../../../core/digest.ts';
import { AppError } from '../../../core/errors.ts';
import { shortId } from '../../../core/short-id.ts';
import { addDays, type Day, dayOf, daysBetween, formatMoment, isDay, wallDay } from '../../../core/time/moment.ts';
import { checkZone, parseMoment } from '../../../core/time/parse.ts';
import { parseShift } from '../../../core/time/shift.ts';
import type { Position } from '../../../model/series/change.ts';
import { haveSameTimes } from '../../../model/series/follow.ts';
import { type NewTimes, seriesShift } from '../../../model/series/piece-moves.ts';
import type { NewRepeat, UpdateRequest } from '../../../model/series/plan-update.ts';
import {
  firstSlot,
  liveSlots,
  occurrenceAt,
  type Series,
  scheduledAt,
  shownRules,
} from '../../../model/series/series.ts';
import type { EventScope } from '../../collections/scope.ts';
import { toNewRepeat } from '../../items/rules/parse.ts';
import { ruleRecords } from '../../items/rules/record.ts';
import type { UpdateInput } from '../inputs.ts';
import { detailsEditor } from '../write/edit.ts';
import { changesTimes, endFor, onDay, type Times, timesAfter } from '../write/times.ts';
import type { ReachedSeries } from './reach.ts';

const DAYS_OF_WEEK = 7;

function startDayOf({ start, timeZone }: Times): Day {
  return dayOf(start, timeZone);
}

function firstOf(piece: Series): Position {
  return { piece, slot: firstSlot(piece) ?? piece.anchor };
}

/** The occurrences of a piece that are shown on a day, or that the series put there. */
function positionsOn(piece: Series, day: Day): Position[] {
  const near = [
    ...liveSlots(piece, Date.parse(addDays(day, -1)), Date.parse(addDays(day, 2))),
    ...piece.edits.map(({ slot }) => slot),
  ];
  const isOnDay = (slot: number): boolean =>
    [scheduledAt, occurrenceAt].some((at) => dayOf(at(piece, slot).start) === day);
  return [...new Set(near)]
    .filter((slot) => !piece.deleted.includes(slot) && isOnDay(slot))
    .map((slot) => ({ piece, slot }));
}

/**
 * The occurrence that new dates are for, when a call changes a whole series and gives no `occurrenceDate`: the one on
 * their day. For Tuesdays from 5 January, a start of 19 January at 10:00 puts every Tuesday at 10:00, and does not
 * begin the series two weeks later. Gives `undefined` if the dates are for the first occurrence, as 6 January would be.
 */
async function occurrenceMeant(
  { context }: EventScope,
  { own, pieces }: ReachedSeries,
  input: UpdateInput,
): Promise<Position | undefined> {
  const { startDate, endDate, timezone } = input;
  const text = startDate ?? endDate;
  if (!text) return undefined;
  const first = scheduledAt(own, firstOf(own).slot);
  const options = { zone: checkZone('timezone', timezone), forWrite: true, day: dayOf(first.start) };
  // The dates are read again for the edit itself, which gives their warnings.
  const moment = await parseMoment(startDate ? 'startDate' : 'endDate', text, { ...context, warn() {} }, options);
  const day = addDays(dayOf(moment), startDate ? 0 : daysBetween(dayOf(first.end), dayOf(first.start)));
  const [, second] = liveSlots(own);
  const isBeforeSecond = second === undefined || day < dayOf(scheduledAt(own, second).start);
  const [found, ...others] = pieces.flatMap((piece) =>
    piece === own && isBeforeSecond ? [] : positionsOn(piece, day),
  );
  if (found && others.length === 0) return found;
  // A date long before a later piece is not a new date for that piece's first occurrence.
  const isNearStart = pieces[0] === own || daysBetween(day, dayOf(first.start)) < DAYS_OF_WEEK;
  if (!found && isBeforeSecond && isNearStart) return undefined;
  const why = found
    ? `The series has more than one occurrence on ${day}.`
    : `The series has no occurrence on ${day}, and beginning it there would drop its earlier ones.`;
  throw new AppError(
    'ambiguous',
    `${why} Add the occurrenceDate of the occurrence that moves to that time; span "future-events" leaves the earlier ones as they are.`,
  );
}

/** Dates in a call are those of the occurrence that it names, even when the whole series follows. */
async function newTimes(
  { context }: EventScope,
  { piece, slot }: Position,
  isNamed: boolean,
  input: UpdateInput,
): Promise<NewTimes> {
  const { startDate, endDate, durationMinutes, isAllDay, timezone: zone } = input;
  const [before, shown] = [scheduledAt(piece, slot), occurrenceAt(piece, slot)];
  const own = isNamed && !haveSameTimes(shown, before) ? await timesAfter(shown, input, context) : undefined;
  let scheduled = await timesAfter(before, startDate || !own ? input : { ...input, endDate: undefined }, context);
  if (own && !startDate && endDate) scheduled = { ...scheduled, end: endFor(scheduled.start, own) ?? scheduled.end };
  // Monday's occurrence was moved to Tuesday. A new time on that Tuesday changes the series' time, and not its days.
  if (own && !input.shift && startDayOf(own) === startDayOf(shown)) scheduled = onDay(scheduled, startDayOf(before));
  const given =
    startDate &&
    (await parseMoment(
      'startDate',
      startDate,
      { ...context, warn() {} },
      { zone, forWrite: true, day: dayOf(before.start, zone), isForSeries: !isAllDay },
    ));
  const ownZone = checkZone('timezone', zone);
  return {
    scheduled,
    own,
    shift: input.shift ? seriesShift(parseShift(input.shift)) : undefined,
    keepsDay: dayOf(scheduled.start, ownZone) === dayOf(before.start, ownZone),
    setsTimeOfDay: typeof given === 'number' || isAllDay === true || isDay(scheduled.start) !== isDay(before.start),
    setsLength: Boolean(endDate ?? durationMinutes),
  };
}

/**
 * A rule that is read from one piece and written back carries that piece's end. After a split on 2 February, the first
 * piece's rule ends on the 1st. Taken as the end of the whole series, that would delete February and all that follows.
 */
function refuseCopiedEnd({ rules, interval, end }: NewRepeat, piece: Series, reached: Series[]): void {
  const { until, count } = piece.rules[0] ?? {};
  const next = reached[reached.indexOf(piece) + 1];
  const isCopied =
    (end?.until && end.until === until && next) || (end?.count && end.count === count && reached.length > 1);
  if (!isCopied || !(rules || interval)) return;
  const { id, occurrence } = scheduledAt(next ?? piece, firstOf(next ?? piece).slot);
  const rest = {
    action: 'delete',
    id: shortId(id),
    occurrenceDate: formatMoment(occurrence ?? 0),
    span: 'future-events',
  };
  throw new AppError(
    'ambiguous',
    `This series is stored in pieces, and that is the end of one piece only. To keep the end of the whole series, give recurrence without frequency, endDate and occurrenceCount. ${next ? `To end it there, first call ${JSON.stringify(rest)}.` : 'To change the end, do that in a call of its own.'}`,
  );
}

async function newRepeat(
  scope: EventScope,
  series: ReachedSeries,
  named: Position,
  times: NewTimes | undefined,
  input: UpdateInput,
): Promise<NewRepeat | undefined> {
  if (input.clearRecurrence || input.clear?.includes('recurrence')) return { rules: [] };
  const { piece, slot } = named;
  const reached = series.pieces.slice(series.isFromNamed ? series.pieces.indexOf(piece) : 0);
  const day = times ? startDayOf(times.scheduled) : wallDay(slot);
  const first = wallDay(series.isFromNamed ? slot : firstOf(reached[0] ?? piece).slot);
  const old = shownRules(piece);
  const days = { named: day, first: first === wallDay(slot) || day < first ? day : first };
  const given = await toNewRepeat(input, old, days, scope.context, (times?.scheduled ?? piece.fields).timeZone);
  if (!given) return undefined;
  refuseCopiedEnd(given, piece, reached);
  const hasInterval = reached.every((each) => shownRules(each)?.every(({ interval }) => interval === given.interval));
  const repeat = hasInterval ? { ...given, interval: undefined } : given;
  // A rule that is written back as it was read must change nothing. Say "five times" from 4 January has lost the 4th.
  // Taken as a new count, it would start again on the 11th and gain a week, so the rule is first compared with the old.
  const { until, count } = repeat.end ?? old?.[0] ?? {};
  const asked = (repeat.rules ?? old)?.map((rule) => ({
    ...rule,
    interval: repeat.interval ?? rule.interval,
    until,
    count,
  }));
  const isWhole = reached.length === 1 && first === wallDay(firstOf(piece).slot);
  const isAsStored = isWhole && day === wallDay(slot) && canonical(ruleRecords(asked)) === canonical(ruleRecords(old));
  return isAsStored ? undefined : repeat;
}

export async function updateRequest(
  scope: EventScope,
  series: ReachedSeries,
  input: UpdateInput,
): Promise<UpdateRequest> {
  const outright = series.named ?? (await occurrenceMeant(scope, series, input));
  const named = outright ?? firstOf(series.own);
  const times = changesTimes(input) ? await newTimes(scope, named, outright !== undefined, input) : undefined;
  return {
    named,
    isNamedOutright: outright !== undefined,
    isFromNamed: series.isFromNamed,
    times,
    repeat: await newRepeat(scope, series, named, times, input),
    withDetails: await detailsEditor(scope, input),
  };
}
