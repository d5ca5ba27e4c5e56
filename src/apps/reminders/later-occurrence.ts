/** Skipping or changing an occurrence of a repeating reminder that comes after the one now due. */
import { AppError, invalidInput, quote } from '../../core/errors.ts';
import type { Step } from '../../core/gate/plan.ts';
import { shortId } from '../../core/short-id.ts';
import {
  dayOf,
  daysBetween,
  daysLater,
  endOf,
  formatMoment,
  isDay,
  type Moment,
  startOf,
} from '../../core/time/moment.ts';
import { checkZone, parseMoment } from '../../core/time/parse.ts';
import { DAY } from '../../core/time/zone.ts';
import { expandRules } from '../../ical/time/series-rules.ts';
import { dayUnderNewRules, withDaysNamed } from '../../model/series/new-days.ts';
import type { Reminder } from '../../model/types.ts';
import type { ReminderScope } from '../collections/scope.ts';
import type { DeleteInput, UpdateInput } from './inputs.ts';
import { atOccurrence, duesIn, isRepeating } from './occurrences.ts';
import { reminderUpdateStep } from './steps.ts';

type Addressed = DeleteInput & { timezone?: string };

/** Whether a due date is the one that `occurrenceDate` gives. A bare date fits any time on that day. */
export async function occurrenceMatcher(
  { context }: ReminderScope,
  text: string,
  timezone?: string,
): Promise<[(due: Moment) => boolean, Moment]> {
  const zone = checkZone('timezone', timezone);
  const moment = await parseMoment('occurrenceDate', text, context, { zone });
  return [(due) => (isDay(due) || isDay(moment) ? dayOf(due, zone) === dayOf(moment, zone) : due === moment), moment];
}

function cannotHold({ store }: ReminderScope, { id, due = 0 }: Reminder): AppError {
  const skip = JSON.stringify({ action: 'delete', id: shortId(id), span: 'this-occurrence' });
  return new AppError(
    'unsupported',
    `The ${store.name} store holds only the occurrence due next, ${formatMoment(due)}, so a later one cannot be skipped or changed ahead of time. Nothing was written. Once it is the next, ${skip} skips it, and an update with that span moves it. Until then you can create a reminder of its own for the other date, or end this one with recurrence.endDate and create another that starts after the gap.`,
  );
}

/** The later due date that a call names. Gives `undefined` if it names none, or the one now due. */
export async function findLaterDue(
  scope: ReminderScope,
  current: Reminder,
  { occurrenceDate: text, span, timezone }: Addressed,
): Promise<Moment | undefined> {
  if (!text) return undefined;
  const [fits, moment] = await occurrenceMatcher(scope, text, timezone);
  const { due } = current;
  if (due !== undefined && fits(due)) return undefined;
  if (due === undefined || !isRepeating(current) || current.isCompleted)
    throw invalidInput(
      'occurrenceDate',
      `this reminder has no occurrence but its own${due === undefined ? '' : `, due ${formatMoment(due)}`}. Leave occurrenceDate out.`,
    );
  const [later] = duesIn(current, { from: startOf(moment) - DAY, to: endOf(moment) + DAY }, 100).filter(fits);
  if (later === undefined && current.rules) {
    throw new AppError(
      'not_found',
      `${quote(text)} is not an open occurrence of this reminder, which is next due ${formatMoment(due)}. Read the reminders around that day, and give a dueDate as listed.`,
    );
  }
  if (span === 'all-occurrences')
    throw invalidInput(
      'span',
      '"all-occurrences" counts from the occurrence now due. Leave out span for this one alone, or occurrenceDate for all.',
    );
  if (later === undefined) throw cannotHold(scope, current);
  return later;
}

/** As `findLaterDue`, for a call that changes or skips that occurrence. */
export async function laterDueNamed(
  scope: ReminderScope,
  current: Reminder,
  input: Addressed,
): Promise<Moment | undefined> {
  const later = await findLaterDue(scope, current, input);
  if (later !== undefined && !scope.store.skipsAhead) throw cannotHold(scope, current);
  return later;
}

/** A reminder, and the later due date of it that a call names, if any. */
interface Skip {
  current: Reminder;
  later?: Moment;
}

function duesSkipped({ id }: Reminder, skips: Skip[]): Moment[] {
  return skips.flatMap(({ current, later }) => (current.id === id && later !== undefined ? later : []));
}

/** The reminder without those of its later occurrences that `skips` names. */
export function withSkips(reminder: Reminder, skips: Skip[]): Reminder {
  const skippedDues = [...new Set([...(reminder.skippedDues ?? []), ...duesSkipped(reminder, skips)])];
  return skippedDues.length > 0 ? { ...reminder, skippedDues } : reminder;
}

/** One step for each reminder, however many of its later occurrences a bulk call skips. */
export function skipSteps(scope: ReminderScope, skips: Skip[]): Step[] {
  const reminders = new Map(skips.map(({ current }) => [current.id, current]));
  return [...reminders.values()].map((reminder) => {
    const step = reminderUpdateStep(scope, reminder, withSkips(reminder, skips));
    const dates = duesSkipped(reminder, skips).map((due) => formatMoment(due));
    return { ...step, label: `${step.label}, skipping ${dates.join(', ')}` };
  });
}

/**
 * Takes a reminder's skipped dates along to its new rule, as the planner does for an event. Mondays and Wednesdays skip
 * Monday 11 January. As Tuesdays and Wednesdays they skip the 12th, and as Mondays and Thursdays still the 11th.
 */
export function withSkipsFollowing(current: Reminder, wanted: Reminder, { dueDate, shift }: UpdateInput): Reminder {
  const { due, timeZone, rules } = wanted;
  if (!current.skippedDues || current.due === undefined || !current.rules || due === undefined || !rules) return wanted;
  const [from, to] = [dayOf(current.due, current.timeZone), dayOf(due, timeZone)];
  const namesDay = Boolean(dueDate ?? shift);
  const dayAfter = dayUnderNewRules(
    current.rules.map((rule) => withDaysNamed(rule, from)),
    rules.map((rule) => withDaysNamed(rule, to)),
    expandRules,
    namesDay ? { from, to } : undefined,
  );
  const skippedDues = current.skippedDues.map((skipped) =>
    daysLater(due, daysBetween(to, dayAfter(dayOf(skipped, current.timeZone))), timeZone),
  );
  const following = { ...wanted, skippedDues: skippedDues.filter((skipped) => skipped !== due) };
  // If the new rule's first day is a skipped one, the reminder is due after it, unless the call named that day.
  const [next] = skippedDues.includes(due) && !namesDay ? duesIn(following, {}, 1) : [];
  return next === undefined ? following : atOccurrence(following, next);
}
