/** A reminder's dates, alarms and repeat rule, which have to change together. */
import { invalidInput } from '../../core/errors.ts';
import {
  addDays,
  dayOf,
  daysBetween,
  endOf,
  formatMoment,
  isDay,
  type Moment,
  startOf,
} from '../../core/time/moment.ts';
import { type DateContext, parseMoment } from '../../core/time/parse.ts';
import { localZone, MINUTE } from '../../core/time/zone.ts';
import type { Alarm, ReminderFields } from '../../model/types.ts';
import { alarmsFollowing, distinctAlarms, follow, toAlarms, toTrigger } from '../shared/alarms.ts';
import { toRules } from '../shared/rules.ts';
import type { Clearable, EditInput } from './inputs.ts';

type Schedule = Pick<ReminderFields, 'due' | 'start' | 'timeZone' | 'alarms' | 'rules'>;

function isTimed(moment: Moment | undefined): moment is number {
  return typeof moment === 'number';
}

/** Reminders keep time to the minute. */
async function parseMinute(
  argument: string,
  text: string | undefined,
  context: DateContext,
): Promise<Moment | undefined> {
  if (text === undefined) return undefined;
  const moment = await parseMoment(argument, text, context, { forWrite: true });
  return isDay(moment) ? moment : Math.floor(moment / MINUTE) * MINUTE;
}

/** Reminders.app keeps a start that mirrors the due date. Left behind, it could come after it and fail the save. */
function movedStart(start: Moment | undefined, from: Moment | undefined, to: Moment | undefined): Moment | undefined {
  if (start === undefined || from === undefined || from === to) return start;
  if (to === undefined || startOf(start) === startOf(from)) return to;
  if (startOf(start) <= startOf(to)) return start;
  return isDay(start) ? addDays(start, daysBetween(dayOf(from), dayOf(to))) : follow(start, from, to);
}

/** EventKit does not alert at a due time without an alarm, and leaves alarms behind when the due date moves. */
function movedAlarms(alarms: Alarm[], from: Moment | undefined, to: Moment | undefined): Alarm[] {
  if (from === to) return alarms;
  if (to === undefined) return [];
  const isAtDue = ({ offset, at }: Alarm): boolean => isTimed(from) && (offset === 0 || at === from);
  const kept = isTimed(to) ? alarms : alarms.filter((alarm) => !isAtDue(alarm));
  const moved = (from === undefined ? kept : alarmsFollowing(kept, from, to)) ?? [];
  // One that was timed and silent was made so on purpose.
  return isTimed(to) && !isTimed(from) ? [...moved, { offset: 0 }] : moved;
}

async function alarmsAfter(
  before: Schedule,
  due: Moment | undefined,
  input: EditInput,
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
  if (input.locationTrigger) places = [{ trigger: toTrigger(input.locationTrigger) }];
  if (cleared.has('locationTrigger')) places = [];
  const isUntouched =
    times.length + places.length === old.length && [...times, ...places].every((alarm) => old.includes(alarm));
  return isUntouched ? old : distinctAlarms([...times, ...places]);
}

export async function scheduleAfter(
  before: Schedule,
  input: EditInput,
  cleared: Set<Clearable>,
  context: DateContext,
): Promise<Schedule> {
  const due = cleared.has('dueDate')
    ? undefined
    : ((await parseMinute('dueDate', input.dueDate, context)) ?? before.due);
  const givenStart = await parseMinute('startDate', input.startDate, context);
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
  const zone = isTimed(due) || isTimed(start) ? (before.timeZone ?? localZone()) : undefined;
  const repeats =
    input.recurrence ??
    input.recurrenceRules ??
    (cleared.has('dueDate') && !cleared.has('recurrence') && before.rules?.length);
  if (repeats && due === undefined) {
    throw invalidInput('recurrence', 'a repeating reminder needs a due date. Give dueDate, or clear recurrence too.');
  }
  const rules = due === undefined ? undefined : await toRules(input, dayOf(due, zone), context, zone);
  const until = before.rules?.[0]?.until;
  if (
    due !== before.due &&
    due !== undefined &&
    until &&
    dayOf(due, zone) > until &&
    !rules &&
    !cleared.has('recurrence')
  ) {
    context.warn(
      `The new due date is after the rule's end, ${until}, so the reminder will not repeat again. Give recurrence to change that.`,
    );
  }
  return {
    due,
    start,
    timeZone: datesChanged ? zone : before.timeZone,
    alarms: await alarmsAfter(before, due, input, cleared, context),
    rules: cleared.has('recurrence') ? undefined : (rules ?? before.rules),
  };
}
