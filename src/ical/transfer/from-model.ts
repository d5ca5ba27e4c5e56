/** Items of a store that knows only the model, as iCalendar. */
import type { Moment } from '../../core/time/moment.ts';
import type { CalendarEvent, Reminder } from '../../model/types.ts';
import { detach, patchComponent } from '../events/edit-occurrence.ts';
import { instanceAt } from '../events/instances.ts';
import { newEvent } from '../events/one-off.ts';
import { peopleLines } from '../events/people.ts';
import { readSeries } from '../events/series.ts';
import { addLine, type Component, componentsOf, remove, setLine, setLines, setText } from '../format/component.ts';
import { newLine } from '../format/line.ts';
import type { IcalItem } from '../items/item.ts';
import { newReminder } from '../reminders/edit.ts';
import { timeOf } from '../time/clock.ts';
import { stampLine, timeLine } from '../time/values.ts';
import { NO_STAMP } from './standalone.ts';

/** How a series' occurrences differ from its rule. */
export interface Exceptions {
  deleted: Moment[];
  added: Moment[];
  edited: CalendarEvent[];
}

/** Replaces the stamps and ids that a new item gets, which would differ at each export. */
function identify(component: Component, uid: string, { createdAt, modifiedAt }: CalendarEvent | Reminder): void {
  setText(component, 'UID', uid);
  setLine(component, modifiedAt === undefined ? NO_STAMP : stampLine('DTSTAMP', modifiedAt));
  setLines(component, 'CREATED', createdAt === undefined ? [] : [stampLine('CREATED', createdAt)]);
  setLines(component, 'LAST-MODIFIED', modifiedAt === undefined ? [] : [stampLine('LAST-MODIFIED', modifiedAt)]);
  remove(component, 'SEQUENCE');
  for (const alarm of componentsOf(component, 'VALARM')) remove(alarm, 'UID', 'X-WR-ALARMUID');
}

function finishEvent(component: Component, uid: string, event: CalendarEvent): void {
  identify(component, uid, event);
  remove(component, 'STATUS', 'ORGANIZER', 'ATTENDEE');
  if (event.status)
    addLine(component, newLine('STATUS', event.status === 'canceled' ? 'CANCELLED' : event.status.toUpperCase()));
  for (const line of peopleLines(event)) addLine(component, line);
}

export function eventItem(event: CalendarEvent, uid: string, exceptions?: Exceptions): IcalItem {
  const item = { ...newEvent(event), uid };
  const { master, anchor } = readSeries(item);
  if (!master) return item;
  for (const slot of exceptions?.added ?? []) addLine(master.component, timeLine('RDATE', timeOf(slot, anchor.clock)));
  for (const slot of exceptions?.deleted ?? [])
    addLine(master.component, timeLine('EXDATE', timeOf(slot, anchor.clock)));
  finishEvent(master.component, uid, event);
  const series = readSeries(item);
  for (const edit of exceptions?.edited ?? []) {
    const instance = instanceAt(series, edit.occurrence ?? edit.start);
    if (!instance) continue;
    const component = detach(series, instance);
    const cleared = { notes: null, url: null, location: null, place: null, alarms: null, timeZone: null };
    const given = Object.entries(edit).filter(([, value]) => value !== undefined);
    patchComponent(series, component, instance, { ...cleared, ...Object.fromEntries(given) });
    finishEvent(component, uid, edit);
  }
  return item;
}

export function reminderItem(reminder: Reminder, uid: string): IcalItem {
  const item = { ...newReminder(reminder), uid };
  for (const component of item.components) {
    identify(component, uid, reminder);
    if (reminder.completedAt === undefined) remove(component, 'COMPLETED');
  }
  return item;
}
