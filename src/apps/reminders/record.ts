import { type ResultRecord, withoutEmpty } from '../../core/results/envelope.ts';
import { previewed } from '../../core/results/split-record.ts';
import { shortId } from '../../core/short-id.ts';
import { formatMoment, formatOptional, startOf } from '../../core/time/moment.ts';
import type { Reminder, ReminderFields } from '../../model/types.ts';
import type { View } from '../collections/scope.ts';
import { type ReminderScope, viewOf } from '../collections/scope.ts';
import { alarmRecords, triggerRecord } from '../items/alarms.ts';
import { ruleRecords } from '../items/rules/record.ts';
import { subtasksOf, tagsOf } from './native.ts';

function detailsOf(reminder: ReminderFields, detail: boolean): ResultRecord {
  const { notes, url, location } = reminder;
  const subtasks = subtasksOf(reminder);
  const completed = subtasks.filter(({ isCompleted }) => isCompleted).length;
  const total = subtasks.length;
  return {
    ...(detail ? { notes } : previewed('notes', notes)),
    url,
    location,
    tags: tagsOf(reminder),
    subtasks,
    subtaskProgress: total > 0 ? { completed, total, percentage: Math.round((100 * completed) / total) } : undefined,
  };
}

function skippedDates({ due = 0, skippedDues = [] }: Partial<Reminder>): string[] {
  const coming = skippedDues.filter((skipped) => startOf(skipped) > startOf(due));
  return [...new Set(coming)].sort((a, b) => startOf(a) - startOf(b)).map((skipped) => formatMoment(skipped));
}

export function reminderRecord(
  reminder: ReminderFields & Partial<Reminder>,
  list: string,
  { detail, seesDetails }: View,
): ResultRecord {
  return {
    id: reminder.id && shortId(reminder.id),
    title: reminder.title,
    ...withoutEmpty({
      list,
      isCompleted: reminder.isCompleted,
      dueDate: formatOptional(reminder.due),
      startDate: formatOptional(reminder.start),
      completionDate: formatOptional(reminder.completedAt),
      priority: detail ? reminder.priority : reminder.priority || undefined,
      isFlagged: reminder.isFlagged || undefined,
      section: reminder.section,
      parentId: reminder.parentId && shortId(reminder.parentId),
      ...(seesDetails && detailsOf(reminder, detail)),
      alarms: alarmRecords(reminder.alarms, { detail, seesDetails }),
      locationTrigger: triggerRecord(reminder.alarms?.find(({ trigger }) => trigger)?.trigger, seesDetails),
      recurrenceRules: ruleRecords(reminder.rules),
      skippedDates: skippedDates(reminder),
      isRecurring: reminder.isRecurring,
      ...(detail && {
        timeZone: reminder.timeZone,
        storeId: reminder.id,
        listId: reminder.collectionId,
        externalId: reminder.externalId,
        creationDate: formatOptional(reminder.createdAt),
        lastModifiedDate: formatOptional(reminder.modifiedAt),
      }),
    }),
  };
}

export function writtenReminder(scope: ReminderScope, reminder: ReminderFields): ResultRecord {
  return reminderRecord(scope.redact(reminder), scope.titleOf(reminder), viewOf(scope, true));
}
