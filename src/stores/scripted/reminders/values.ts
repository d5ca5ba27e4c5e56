/** A reminder in the terms of Reminders.app's scripting, and what those cannot say. */
import { type Instant, isDay, startOf } from '../../../core/time/moment.ts';
import { HOUR } from '../../../core/time/zone.ts';
import type { Values } from '../../../macos/reminders/reminders.jxa.js';
import { isSameSavedText } from '../../../model/saved-text.ts';
import type { ReminderFields } from '../../../model/types.ts';
import type { Feature } from '../../store.ts';
import { OTHER_ROUTES } from '../writer.ts';

const ELSEWHERE = `Use the Reminders app, ${OTHER_ROUTES}.`;

export const REMINDERS_LACKS: Partial<Record<Feature, string>> = {
  alarms: `By script, a reminder with a time alerts at that time, and has no other alarm. ${ELSEWHERE}`,
  places: `Location alerts cannot be read or scripted. ${ELSEWHERE}`,
  zones: "Scripting has no time zones, so a due time is kept in the Mac's own.",
  reminderUrl: 'Scripting has no URL field. Put the link in the note.',
  reminderStart: `Scripting has no start date. ${ELSEWHERE}`,
  reminderRules: `Scripting has no repeat rules for reminders. ${ELSEWHERE}`,
  reminderLocation: 'Reminders does not keep a plain location. Put the place in the note.',
  collectionColors: `The store has no sure way to read a list's colour back. ${ELSEWHERE}`,
  accounts: 'A new list goes to the default account. Leave account out.',
};

export function alertsOf({ alarms = [], due }: ReminderFields): Instant[] {
  const times = alarms.flatMap(({ at, offset = 0 }) => at ?? (due === undefined ? [] : startOf(due) + offset * 1000));
  return times.sort((a, b) => a - b);
}

/** Why the change cannot be made in place: no script can move a reminder, or take a date off one. */
export function whyCopied(current: ReminderFields, wanted: ReminderFields): string | undefined {
  if (current.collectionId !== wanted.collectionId) return 'move a reminder';
  if (current.due !== undefined && wanted.due === undefined) return 'remove a due date';
  return current.alarms?.length && !wanted.alarms?.length ? 'remove an alert' : undefined;
}

/** The values to assign so that `current`, or else a new reminder, becomes `wanted`. Empty if nothing differs. */
export function reminderValues(wanted: ReminderFields, current?: ReminderFields): Values {
  const { title, notes = '', priority, isFlagged = false, due, isCompleted, completedAt } = wanted;
  const alert = alertsOf(wanted).at(-1);
  const values: Values = {};
  if (!current || !isSameSavedText(current.title, title)) values.name = title;
  if (!isSameSavedText(current?.notes, notes)) values.body = notes;
  if (priority !== (current?.priority ?? 0)) values.priority = priority;
  if (isFlagged !== (current?.isFlagged ?? false)) values.flagged = isFlagged;
  if (due !== undefined && due !== current?.due) {
    // Noon is on the same day even if the Mac's zone is not quite this process's.
    if (isDay(due)) values.alldayDueDate = startOf(due) + 12 * HOUR;
    else values.dueDate = due;
  }
  // A due time alone is not sure to alert.
  if (alert !== undefined && !(current && alertsOf(current).includes(alert))) values.remindMeDate = alert;
  if (isCompleted !== (current?.isCompleted ?? false)) values.completed = isCompleted;
  if (isCompleted && completedAt !== undefined && Math.abs(completedAt - (current?.completedAt ?? 0)) >= 1000)
    values.completionDate = completedAt;
  return values;
}
