/**
 * A planner result sorted into days, for the page and the terminal. It runs in a browser too.
 * Days and clock times are read from the text of the dates, so that the viewer's own zone changes nothing.
 */
import { addDays, type Day } from '../../core/time/moment.ts';

/** The fields of a planner record that get drawn. */
export interface AgendaEntry {
  kind?: 'event' | 'reminder' | 'free' | 'conflict' | 'overdue';
  title?: string;
  titlePreview?: string;
  calendar?: string;
  list?: string;
  color?: string;
  location?: string;
  locationPreview?: string;
  startDate?: string;
  endDate?: string;
  dueDate?: string;
  availability?: string;
  status?: string;
  priority?: number;
  isAllDay?: boolean;
  isDeclined?: boolean;
  isFlagged?: boolean;
  isOverdue?: boolean;
  hasConflict?: boolean;
  count?: number;
  events?: AgendaEntry[];
}

export interface Agenda {
  now: string;
  window: { startDate: string; endDate: string };
  records: AgendaEntry[];
  nextCursor?: string;
  warnings?: string[];
}

/** The part of an entry that falls on one day, in minutes on that day's clock. */
export interface Block {
  entry: AgendaEntry;
  from: number;
  to: number;
}

export interface DayLayout {
  day: Day;
  /** All-day events, and timed ones that cover the whole day. */
  allDay: AgendaEntry[];
  due: AgendaEntry[];
  events: Block[];
  free: Block[];
}

export interface AgendaLayout {
  days: DayLayout[];
  /** The window goes on after the last of `days`. */
  isCut: boolean;
  overdueCount: number;
  /** Overdue reminders that belong to none of `days`. */
  pressing: AgendaEntry[];
  conflictCount: number;
}

const DAY_MINUTES = 24 * 60;

export function dayIn(date: string): Day {
  return date.slice(0, 10);
}

export function minutesIn(date: string): number {
  return Number(date.slice(11, 13)) * 60 + Number(date.slice(14, 16));
}

export function entryTitle({ title, titlePreview }: AgendaEntry): string {
  return title || titlePreview || '(no title)';
}

export function isCalledOff({ status, isDeclined }: AgendaEntry): boolean {
  return status === 'canceled' || isDeclined === true;
}

export function durationText(minutes: number): string {
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  return [hours > 0 && `${hours}h`, (rest > 0 || hours === 0) && `${rest}m`].filter(Boolean).join(' ');
}

/** Something that ends at midnight does not touch the day that begins then. */
function lastDayOf(start: string, end: string): Day {
  const endsAtMidnight = end.length > 10 && minutesIn(end) === 0 && dayIn(end) > dayIn(start);
  return endsAtMidnight ? addDays(dayIn(end), -1) : dayIn(end);
}

function place(entry: AgendaEntry, days: DayLayout[]): void {
  const { startDate, endDate } = entry;
  if (!startDate || !endDate) return;
  const last = lastDayOf(startDate, endDate);
  for (const plan of days.filter(({ day }) => day >= dayIn(startDate) && day <= last)) {
    const from = plan.day === dayIn(startDate) ? minutesIn(startDate) : 0;
    // As the clocks go back, an event can end at an earlier clock time than it began.
    const to = Math.max(from, plan.day === dayIn(endDate) ? minutesIn(endDate) : DAY_MINUTES);
    if (entry.kind === 'free') plan.free.push({ entry, from, to });
    else if (entry.isAllDay || to - from === DAY_MINUTES) plan.allDay.push(entry);
    else plan.events.push({ entry, from, to });
  }
}

export function layoutOf({ window, records }: Agenda, mostDays = Number.POSITIVE_INFINITY): AgendaLayout {
  const days: DayLayout[] = [];
  const last = lastDayOf(window.startDate, window.endDate);
  for (let day = dayIn(window.startDate); day <= last && days.length < mostDays; day = addDays(day, 1))
    days.push({ day, allDay: [], due: [], events: [], free: [] });
  const byDay = new Map(days.map((each) => [each.day, each]));
  const plan: AgendaLayout = { days, isCut: !byDay.has(last), overdueCount: 0, pressing: [], conflictCount: 0 };
  for (const entry of records) {
    if (entry.kind === 'overdue') plan.overdueCount = entry.count ?? 0;
    if (entry.kind === 'event' || entry.kind === 'free') place(entry, days);
    if (entry.kind === 'reminder') {
      const day = byDay.get(dayIn(entry.dueDate ?? ''));
      if (day) day.due.push(entry);
      else if (entry.isOverdue) plan.pressing.push(entry);
    }
    if (entry.kind === 'conflict') {
      plan.conflictCount++;
      for (const event of entry.events ?? []) place({ ...event, kind: 'event', hasConflict: true }, days);
    }
  }
  return plan;
}

/** The whole hours that hold every block, and at least a working day. */
export function hoursShown(days: DayLayout[]): { first: number; last: number } {
  const blocks = days.flatMap(({ events, free }) => [...events, ...free]);
  return {
    first: blocks.reduce((hour, { from }) => Math.min(hour, Math.floor(from / 60)), 8),
    last: Math.min(
      24,
      blocks.reduce((hour, { from, to }) => Math.max(hour, Math.ceil(Math.max(to, from + 1) / 60)), 18),
    ),
  };
}
