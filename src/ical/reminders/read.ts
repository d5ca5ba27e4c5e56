import { startOf } from '../../core/time/moment.ts';
import type { Complete, Reminder, ReminderFields, ReminderRow } from '../../model/types.ts';
import { type Component, keywordOf, lineOf, textOf } from '../format/component.ts';
import { Unreadable } from '../format/unreadable.ts';
import { type AlarmBase, readAlarms } from '../items/alarms.ts';
import { type Identity, readBookkeeping, readTexts, withoutUndefined } from '../items/fields.ts';
import type { IcalItem } from '../items/item.ts';
import { checkLimits } from '../items/limits.ts';
import { FLOATING, type Time, timeAt } from '../time/clock.ts';
import { type Recurrence, readRules, toModel } from '../time/rule.ts';
import { parseLength, totalMs } from '../time/syntax.ts';
import { readStamp, readTime } from '../time/values.ts';

export const FLAG = 'X-FLAGGED';

/** A to-do with its times read. */
export interface ToDo {
  item: IcalItem;
  component: Component;
  due?: Time;
  start?: Time;
  /** As in Apple's Reminders, rules count from the due date. */
  rules: Recurrence[];
  alarmBase: AlarmBase;
}

export const NO_ANCHOR = timeAt(0, FLOATING);

export function readToDo(item: IcalItem, component = item.components.at(-1)): ToDo {
  if (!component) throw new Unreadable('it is empty');
  checkLimits(item);
  const { document } = item;
  const start = readTime(component, 'DTSTART', document);
  let due = readTime(component, 'DUE', document);
  if (!due && start && lineOf(component, 'DURATION')) {
    due = timeAt(start.wall + totalMs(parseLength(keywordOf(component, 'DURATION'))), start.clock);
  }
  const rules = lineOf(component, 'RRULE') ? readRules(component, due ?? start ?? NO_ANCHOR) : [];
  const lead = start && due ? startOf(start.moment) - startOf(due.moment) : 0;
  return { item, component, due, start, rules, alarmBase: { start: lead, end: 0, document } };
}

/** Programs mark completion with STATUS or with COMPLETED. A cancelled to-do counts as completed, as in todoman. */
export function isCompleted(component: Component): boolean {
  const status = keywordOf(component, 'STATUS');
  return status === 'COMPLETED' || status === 'CANCELLED' || keywordOf(component, 'COMPLETED') !== '';
}

/** The fields that lists are filtered and sorted by. */
export function reminderRow({ item, component, due, start, rules, alarmBase }: ToDo, identity: Identity): Reminder {
  const priority = Number.parseInt(keywordOf(component, 'PRIORITY'), 10);
  const notes = textOf(component, 'DESCRIPTION');
  const row: Reminder = {
    id: identity.id,
    collectionId: identity.collectionId,
    title: textOf(component, 'SUMMARY') ?? '',
    priority: priority >= 1 && priority <= 9 ? priority : 0,
    isCompleted: isCompleted(component),
  };
  const alarms = readAlarms(component, alarmBase);
  const timeZone = due?.clock.name ?? start?.clock.name;
  const completedAt = readStamp(component, 'COMPLETED', item.document);
  const modifiedAt = readStamp(component, 'LAST-MODIFIED', item.document);
  if (due) row.due = due.moment;
  if (timeZone) row.timeZone = timeZone;
  if (completedAt !== undefined) row.completedAt = completedAt;
  if (modifiedAt !== undefined) row.modifiedAt = modifiedAt;
  if (notes) row.notes = notes;
  if (alarms) row.alarms = alarms;
  if (rules.length > 0) row.rules = rules.map(toModel);
  if (keywordOf(component, FLAG) === 'TRUE') row.isFlagged = true;
  return row;
}

export function toReminder(toDo: ToDo, identity: Identity): Reminder {
  const { item, component, start } = toDo;
  const beyondRow: Complete<Omit<ReminderFields, keyof ReminderRow>> = {
    ...readTexts(component),
    start: start?.moment,
  };
  return withoutUndefined({ ...reminderRow(toDo, identity), ...beyondRow, ...readBookkeeping(component, item) });
}
