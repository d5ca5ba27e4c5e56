/** Moving a repeating reminder: this occurrence alone, or the schedule with it. */
import { AppError, invalidInput, quote } from '../../core/errors.ts';
import {
  addDays,
  type Day,
  dayOf,
  daysBetween,
  daysLater,
  formatMoment,
  isDay,
  type Moment,
  startOf,
  wallOf,
} from '../../core/time/moment.ts';
import { parseShift } from '../../core/time/shift.ts';
import { DAY } from '../../core/time/zone.ts';
import { firstFittingDay } from '../../ical/time/rule-days.ts';
import { expandRules } from '../../ical/time/series-rules.ts';
import { patchBetween } from '../../model/patch.ts';
import { isPushedByClocks, requireUsualTime } from '../../model/series/clock-change.ts';
import { cannotFollow } from '../../model/series/move.ts';
import { NoRuleFits } from '../../model/series/move-one-day.ts';
import { withDaysNamed } from '../../model/series/new-days.ts';
import { namedMove, seriesShift } from '../../model/series/piece-moves.ts';
import { onItsOwnDay, retimed } from '../../model/series/retime.ts';
import { plainSeries, type Series, shownRules, slotOf, startAt } from '../../model/series/series.ts';
import type { NativeWrites, Reminder, ReminderFields, Rule } from '../../model/types.ts';
import type { ReminderScope } from '../collections/scope.ts';
import { alarmsFollowing } from '../items/alarms.ts';
import type { UpdateInput } from './inputs.ts';
import { atOccurrence, clockDelay, comingDue, duesIn, isRepeating } from './occurrences.ts';

export type DueReminder = Reminder & { due: Moment };

export interface MovedReminder {
  wanted: Reminder;
  /** The moved occurrence, if it has to become a reminder of its own. `wanted` is then the series at its next date. */
  detached?: ReminderFields & NativeWrites;
}

const DATE_FIELDS = ['due', 'start', 'alarms'];

export function movesRepeating(current: Reminder, wanted: Reminder): boolean {
  const isMoved = current.due !== undefined && wanted.due !== undefined && wanted.due !== current.due;
  return isMoved && isRepeating(current) && !current.isCompleted;
}

export function spanNeeded(labels: string[]): AppError {
  const named = labels.slice(0, 10).join(', ') + (labels.length > 10 ? ` and ${labels.length - 10} more` : '');
  return invalidInput(
    'span',
    `is needed to move what repeats: ${named}. Repeat the call with span: "this-occurrence" to move only the one now due and keep the schedule, or with span: "all-occurrences" to move the schedule too. Other reminders ignore span. Nothing was written.`,
  );
}

/** The reminder as a series of events of no length, which begins on the first day from its due date that its rules give. */
function asSeries({ due, timeZone, rules = [], skippedDues = [], ...reminder }: DueReminder): Series {
  const day = dayOf(due, timeZone);
  // An occurrence that was postponed is on a day that its rule does not give.
  const start = daysLater(due, daysBetween(day, firstFittingDay(rules, day) ?? day), timeZone);
  const series = plainSeries({ ...reminder, start, end: start, timeZone, rules }, expandRules);
  return {
    ...series,
    deleted: skippedDues.map((skipped) => slotOf(series, skipped)).filter((slot) => slot > series.anchor),
  };
}

function noRuleFits({ due }: DueReminder, wanted: DueReminder): AppError {
  return new AppError(
    'ambiguous',
    `This reminder falls on several days, and one rule cannot move only this one of them to ${dayOf(wanted.due)}. Nothing was written. To move all its days, give shift: "${daysBetween(dayOf(due), dayOf(wanted.due))}d" with span: "all-occurrences". To move only this occurrence, give that dueDate with span: "this-occurrence". For other days, give a recurrence.`,
  );
}

/** The series planner moves the rule and the skipped dates, so that a reminder moves as an event does. */
function moveSchedule(
  scope: ReminderScope,
  current: DueReminder,
  wanted: DueReminder,
  text: string | undefined,
): MovedReminder {
  if (!current.rules) return { wanted };
  const series = asSeries(current);
  const { due, timeZone } = wanted;
  requireUsualTime(current.due, due, timeZone);
  const shift = text ? seriesShift(parseShift(text)) : undefined;
  const keepsDay = dayOf(due) === dayOf(current.due);
  const times = {
    scheduled: { start: due, end: due, timeZone },
    shift,
    keepsDay,
    setsTimeOfDay: !shift || isDay(due) !== isDay(current.due),
    setsLength: false,
  };
  const asked = namedMove(series, series.anchor, times);
  // Say a reminder for Mondays was put off to Tuesday 12 January, and now gets a new time on that Tuesday. The
  // occurrence stays on the 12th, and the rule stays on Mondays.
  const isSameDay = dayOf(due, timeZone) === dayOf(current.due, current.timeZone);
  const move = isSameDay ? onItsOwnDay(asked) : asked;
  let moved: Series;
  try {
    moved = retimed(series, move).series;
  } catch (error) {
    throw error instanceof NoRuleFits ? noRuleFits(current, wanted) : error;
  }
  if (moved.rules.some(({ weekStart }) => weekStart)) throw cannotFollow();
  if (moved.deleted.length > 0 && !scope.store.skipsAhead) throw noRuleFits(current, wanted);
  // If Wednesday goes past Friday, then Friday is what is due next.
  const first = isSameDay ? due : moved.fields.start;
  const skippedDues = moved.deleted.length > 0 ? moved.deleted.map((slot) => startAt(moved, slot)) : undefined;
  const rescheduled = first === due ? wanted : atOccurrence({ ...wanted, rules: undefined }, first);
  return { wanted: { ...rescheduled, rules: shownRules(moved), skippedDues } };
}

/** The rule with the day that it took from the due date written out, so that the due date is free to move. */
function pinned(rule: Rule, day: Day): Rule {
  // EventKit takes no day of the month in a yearly rule.
  return rule.frequency === 'yearly' ? rule : withDaysNamed(rule, day);
}

/**
 * Rules under which the reminder itself can move, and still be due at `next` once it is completed. Rent is due monthly
 * on 28 January, and is put off to 2 February. With its rule spelt out as "the 28th", a tick then leads to 28 February.
 * Gives `undefined` if no such rules exist, as for a new time of day, which every later occurrence would take on.
 */
function rulesKeepingSchedule(current: DueReminder, wanted: DueReminder, next: Moment): Rule[] | undefined {
  const { due, start, timeZone, rules = [] } = current;
  const timeOfDay = (at: Moment): number | undefined => (isDay(at) ? undefined : wallOf(at, timeZone) % DAY);
  const changesOnlyDay =
    timeOfDay(wanted.due) === timeOfDay(due) &&
    clockDelay(current) === 0 &&
    Object.keys(patchBetween(current, wanted)).every((name) => DATE_FIELDS.includes(name)) &&
    JSON.stringify(alarmsFollowing(current.alarms, due, wanted.due) ?? []) === JSON.stringify(wanted.alarms ?? []) &&
    (wanted.start === undefined ? start === undefined : startOf(wanted.start) === startOf(wanted.due));
  // A count, or a rule that skips weeks or months, is reckoned from the due date.
  if (!changesOnlyDay || rules.some(({ interval, count }) => interval > 1 || count)) return undefined;
  const kept = rules.map((rule) => pinned(rule, dayOf(due, timeZone)));
  const namesItsDays = kept.every(
    ({ frequency, weekdays, monthDays }) => weekdays ?? monthDays ?? frequency === 'daily',
  );
  const following = namesItsDays && firstFittingDay(kept, addDays(dayOf(wanted.due, timeZone), 1));
  return following === dayOf(next, timeZone) ? kept : undefined;
}

function warnOfMissed({ context }: ReminderScope, current: DueReminder, next: Moment | undefined): void {
  const [first] = duesIn(current, {}, 1);
  if (first === undefined || first === next) return;
  const after = next === undefined ? 'It has no later ones' : `Its schedule goes on at ${formatMoment(next)}`;
  context.warn(
    `The missed occurrences of ${quote(current.title)}, from ${formatMoment(first)} until now, are skipped. ${after}.`,
  );
}

/**
 * The date at which the schedule goes on without the occurrence now due. To the user, missed occurrences are one
 * overdue reminder.
 */
function dueAfterThis(scope: ReminderScope, current: DueReminder): Moment | undefined {
  if (!current.rules) {
    throw new AppError(
      'unsupported',
      `The ${scope.store.name} store cannot read repeat rules, so it cannot change one occurrence and keep the schedule. Use the Reminders app, or span: "all-occurrences" for every one.`,
    );
  }
  const next = comingDue(current, scope.context.now);
  warnOfMissed(scope, current, next);
  return next;
}

/** The reminder as it is saved to go on at `next`. Its later occurrences will take their time from that date. */
function goingOnAt(current: DueReminder, next: Moment): Reminder {
  if (isPushedByClocks(current.due, next, current.timeZone)) {
    throw new AppError(
      'unsupported',
      `The clocks skip this reminder's time on ${dayOf(next, current.timeZone)}, when it is next due, so from that date it would repeat at the wrong time. Complete this occurrence instead, or move the schedule past that day with dueDate and span: "all-occurrences".`,
    );
  }
  return atOccurrence(current, next);
}

/** The reminder at its next date, if it has one. */
export function withoutThisOccurrence(scope: ReminderScope, current: DueReminder): Reminder | undefined {
  const next = dueAfterThis(scope, current);
  return next === undefined ? undefined : goingOnAt(current, next);
}

/** One changed occurrence as a reminder of its own. */
export function asOwnReminder(current: Reminder, wanted: Reminder): ReminderFields & NativeWrites {
  const { collectionId, title, notes, url, location, priority, isFlagged, isCompleted, completedAt } = wanted;
  const { due, start, timeZone, alarms } = wanted;
  const { nativeTags, parentId } = patchBetween(current, wanted);
  return {
    ...{ collectionId, title, notes, url, location, priority, isFlagged, isCompleted, completedAt },
    ...{ due, start, timeZone, alarms },
    ...{ nativeTags: nativeTags ?? undefined, parentId: parentId ?? undefined },
  };
}

function moveOccurrence(scope: ReminderScope, current: DueReminder, wanted: DueReminder): MovedReminder {
  const next = dueAfterThis(scope, current);
  if (next === undefined) return { wanted: { ...wanted, rules: undefined } };
  const series = atOccurrence(current, next);
  const isNextOccurrence =
    Object.keys(patchBetween(series, { ...wanted, start: series.start, rules: series.rules })).length === 0;
  if (isNextOccurrence) return { wanted: goingOnAt(current, next) };
  const rules = rulesKeepingSchedule(current, wanted, next);
  if (rules) return { wanted: { ...wanted, rules } };
  return { wanted: goingOnAt(current, next), detached: asOwnReminder(current, wanted) };
}

/** `wanted` is the reminder with its new due date and its old rules. */
export function moveFor(
  scope: ReminderScope,
  current: DueReminder,
  wanted: DueReminder,
  { span, shift }: UpdateInput,
): MovedReminder {
  const move =
    span === 'all-occurrences' ? moveSchedule(scope, current, wanted, shift) : moveOccurrence(scope, current, wanted);
  if ('rules' in patchBetween(current, move.wanted)) scope.requireFeature('reminderRules', 'this move');
  return move;
}
