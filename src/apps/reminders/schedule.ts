/** A reminder's dates, alarms and repeat rule, which have to change together. */

import { distinct } from '../../core/digest.ts';
import { invalidInput } from '../../core/errors.ts';
import {
  addDays,
  dayOf,
  daysBetween,
  daysLater,
  endOf,
  formatMoment,
  isDay,
  type Moment,
  startOf,
} from '../../core/time/moment.ts';
import { checkZone, type DateContext, parseMoment } from '../../core/time/parse.ts';
import { parseShift, shifted } from '../../core/time/shift.ts';
import { localZone, MINUTE } from '../../core/time/zone.ts';
import { requireUsualTime } from '../../model/series/clock-change.ts';
import type { Alarm, LocationTrigger, ReminderFields, Rule } from '../../model/types.ts';
import { alarmsFollowing, timeFollowing, toAlarms } from '../items/alarms.ts';
import { nameSameDays } from '../items/rules/compare.ts';
import { daysToFirstFit, toRules } from '../items/rules/parse.ts';
import { onUsersClock } from '../items/users-clock.ts';
import type { Clearable, EditInput } from './inputs.ts';

type Schedule = Pick<ReminderFields, 'due' | 'start' | 'timeZone' | 'alarms' | 'rules'>;
type ScheduleInput = Omit<EditInput, 'locationTrigger'> & { locationTrigger?: LocationTrigger };

function isTimed(moment: Moment | undefined): moment is number {
  return typeof moment === 'number';
}

/** Reminders keep time to the minute. A bare date only says which day, so `old` keeps its time unless `isAllDay`. */
async function dateAfter(
  argument: 'dueDate' | 'startDate',
  old: Moment | undefined,
  before: Schedule,
  input: ScheduleInput,
  context: DateContext,
): Promise<Moment | undefined> {
  const text = input[argument];
  if (text === undefined) return undefined;
  const zone = input.timezone;
  // A time alone stays on the reminder's day, if that day is still to come.
  const ownDay = before.due === undefined ? undefined : dayOf(before.due, zone);
  const day = ownDay && ownDay > dayOf(context.now, zone) ? ownDay : undefined;
  const setsSchedule = input.recurrence ?? input.recurrenceRules ?? (before.rules && input.span === 'all-occurrences');
  const isForSeries = argument === 'dueDate' && Boolean(setsSchedule) && !input.isAllDay;
  const moment = await parseMoment(argument, text, context, { zone, forWrite: true, day, isForSeries });
  if (input.isAllDay) return dayOf(moment, zone);
  if (!isDay(moment)) return Math.floor(moment / MINUTE) * MINUTE;
  const { timeZone } = zone === before.timeZone ? before : onUsersClock(before);
  return isTimed(old) ? daysLater(old, daysBetween(dayOf(old, zone), moment), timeZone) : moment;
}

async function dueAfter(before: Schedule, input: ScheduleInput, context: DateContext): Promise<Moment | undefined> {
  let due = (await dateAfter('dueDate', before.due, before, input, context)) ?? before.due;
  if (input.shift) {
    if (input.dueDate) throw invalidInput('shift', 'cannot go with dueDate. Give one or the other.');
    if (due === undefined) throw invalidInput('shift', 'moves a due date, and this reminder has none. Give dueDate.');
    due = shifted(due, parseShift(input.shift), onUsersClock(before).timeZone);
  }
  // "Every Saturday" names no date. The rule then moves today on to the first day that it gives.
  if (due === undefined)
    return input.recurrence || input.recurrenceRules ? dayOf(context.now, input.timezone) : undefined;
  if (input.isAllDay === false && isDay(due)) throw invalidInput('isAllDay', 'false needs a dueDate with a time.');
  return input.isAllDay ? dayOf(due, input.timezone) : due;
}

/** Reminders.app keeps a start that mirrors the due date. Left behind, it could come after it and fail the save. */
function movedStart(start: Moment | undefined, from: Moment | undefined, to: Moment | undefined): Moment | undefined {
  if (start === undefined || from === undefined || from === to) return start;
  if (to === undefined || startOf(start) === startOf(from)) return to;
  if (startOf(start) <= startOf(to)) return start;
  return isDay(start) ? addDays(start, daysBetween(dayOf(from), dayOf(to))) : timeFollowing(start, from, to);
}

/** EventKit does not alert at a due time without an alarm, and leaves alarms behind when the due date moves. */
function movedAlarms(alarms: Alarm[], from: Moment | undefined, to: Moment | undefined): Alarm[] {
  if (from === to) return alarms;
  if (to === undefined) return [];
  const isAtDue = ({ offset, at }: Alarm): boolean => isTimed(from) && (offset === 0 || at === from);
  const kept = isTimed(to) ? alarms : alarms.filter((alarm) => !isAtDue(alarm));
  const moved = (from === undefined ? kept : alarmsFollowing(kept, from, to)) ?? [];
  // A reminder that had a time and no alarm was silenced on purpose, so only a first time gets an alarm.
  return isTimed(to) && !isTimed(from) ? [...moved, { offset: 0 }] : moved;
}

async function alarmsAfter(
  before: Schedule,
  due: Moment | undefined,
  input: ScheduleInput,
  cleared: Set<Clearable>,
  context: DateContext,
): Promise<Alarm[]> {
  const given = await toAlarms(input.alarms, context);
  const isPlace = ({ trigger }: Alarm): boolean => trigger !== undefined;
  const isTime = (alarm: Alarm): boolean => !isPlace(alarm);
  const old = before.alarms ?? [];
  if (due === undefined && given?.some(({ offset }) => offset !== undefined)) {
    throw invalidInput('alarms', 'are counted from the due date, and this reminder has none. Give dueDate too.');
  }
  const times = cleared.has('alarms')
    ? []
    : (given?.filter(isTime) ?? movedAlarms(old.filter(isTime), before.due, due));
  let places = given?.some(isPlace) ? given.filter(isPlace) : old.filter(isPlace);
  if (input.locationTrigger) places = [{ trigger: input.locationTrigger }];
  if (cleared.has('locationTrigger')) places = [];
  const isUntouched =
    times.length + places.length === old.length && [...times, ...places].every((alarm) => old.includes(alarm));
  return isUntouched ? old : distinct([...times, ...places]);
}

/** New rules, and the due date moved on to the first day that they give. */
async function repeatAfter(
  before: Schedule,
  due: Moment | undefined,
  zone: string | undefined,
  input: ScheduleInput,
  context: DateContext,
): Promise<{ due?: Moment; rules?: Rule[] }> {
  if (due === undefined) return { rules: before.rules };
  const day = dayOf(due, zone);
  const kept = before.due !== undefined && day === dayOf(before.due, zone) ? before.rules : undefined;
  const rules = await toRules(input, kept, day, context, zone);
  // A postponed occurrence is off its rule's days, and stays there while those days stay.
  if (!rules || nameSameDays(rules, kept)) return { due, rules: rules ?? before.rules };
  const first = daysLater(due, daysToFirstFit(rules, day, context), zone);
  for (const from of [before.due ?? due, due]) requireUsualTime(from, first, zone);
  return { due: first, rules };
}

export async function scheduleAfter(
  before: Schedule,
  given: ScheduleInput,
  cleared: Set<Clearable>,
  context: DateContext,
): Promise<Schedule> {
  const input = { ...given, timezone: checkZone('timezone', given.timezone) };
  const zone = input.timezone ?? before.timeZone ?? localZone();
  const askedDue = cleared.has('dueDate') ? undefined : await dueAfter(before, input, context);
  const { due, rules } = await repeatAfter(before, askedDue, zone, input, context);
  const givenStart = await dateAfter('startDate', isTimed(due ?? 0) ? before.start : undefined, before, input, context);
  let start = cleared.has('startDate') ? undefined : (givenStart ?? movedStart(before.start, before.due, due));
  const datesChanged = due !== before.due || start !== before.start;
  if (datesChanged && start !== undefined && due !== undefined && startOf(start) > endOf(due) - Number(isDay(due))) {
    throw invalidInput(
      'startDate',
      `${formatMoment(start)} is after the due date, ${formatMoment(due)}. Change both, or clear startDate.`,
    );
  }
  // In EventKit and in iCalendar alike, the two are both dates or both times.
  if (datesChanged && start !== undefined && due !== undefined && isDay(start) !== isDay(due)) {
    if (isTimed(givenStart)) context.warn('startDate was kept as a date, because the due date has no time.');
    start = isDay(due) ? dayOf(start) : startOf(start);
  }
  const repeats =
    input.recurrence ??
    input.recurrenceRules ??
    (cleared.has('dueDate') && !cleared.has('recurrence') && before.rules?.length);
  if (repeats && due === undefined) {
    throw invalidInput('recurrence', 'a repeating reminder needs a due date. Give dueDate, or clear recurrence too.');
  }
  const hasTime = isTimed(due) || isTimed(start);
  if (input.timezone && !isTimed(due ?? start))
    context.warn('timezone was not kept: a reminder with no time has no zone.');
  const newZone = hasTime ? zone : undefined;
  return {
    due,
    start,
    timeZone: datesChanged || (input.timezone && isTimed(due ?? start)) ? newZone : before.timeZone,
    alarms: await alarmsAfter(before, due, input, cleared, context),
    rules: cleared.has('recurrence') ? undefined : rules,
  };
}
