/**
 * A planner result sorted into days, for the page and the terminal. It runs in a browser too.
 * Days and clock times are read from the text of the dates, so that the viewer's own zone changes nothing.
 */
import { addDays, type Day } from '../../core/time/moment.ts';

/** The fields of a planner record that get drawn. */
export interface AgendaEntry {
  kind?: 'event' | 'reminder' | 'free' | 'conflict' | 'overdue';
  id?: string;
  occurrenceDate?: string;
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
  myStatus?: string;
  joinUrl?: string;
  travelMinutes?: number;
  priority?: number;
  isAllDay?: boolean;
  isDeclined?: boolean;
  isFlagged?: boolean;
  isOverdue?: boolean;
  isProjected?: boolean;
  hasConflict?: boolean;
  count?: number;
  /** For a gap, the titles of events that lie in it and take up no time. */
  during?: string[];
  events?: AgendaEntry[];
}

export interface Agenda {
  now: string;
  window: { startDate: string; endDate: string };
  records: AgendaEntry[];
  /** The zone that was asked for, if one was. */
  timezone?: unknown;
  nextCursor?: string;
  warnings?: string[];
}

/** What the server writes into the page. */
export interface PageData {
  /** Set for a page that stands alone. Without it, the page asks its host for an agenda. */
  agenda?: Agenda;
  canTick?: boolean;
  /** The weekday on which a week starts, with Sunday as 1. */
  firstWeekday: number;
}

/** The part of an entry that falls on one day, in minutes on that day's clock. */
export interface Block {
  entry: AgendaEntry;
  from: number;
  to: number;
}

export interface DayLayout {
  day: Day;
  /** The minutes of the day that the agenda's window covers. */
  covered: { from: number; to: number };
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
  /** The overdue reminders that the agenda lists. They are in none of `days`. */
  overdue: AgendaEntry[];
}

export const DAY_MINUTES = 24 * 60;

export function dayIn(date: string): Day {
  return date.slice(0, 10);
}

export function minutesIn(date: string): number {
  return Number(date.slice(11, 13)) * 60 + Number(date.slice(14, 16));
}

export function entryTitle({ title, titlePreview }: AgendaEntry): string {
  return title || titlePreview || '(no title)';
}

export function dueMinutes({ dueDate = '' }: AgendaEntry): number | undefined {
  return dueDate.length > 10 ? minutesIn(dueDate) : undefined;
}

export function isUrgent({ isFlagged, priority = 0 }: AgendaEntry): boolean {
  return isFlagged === true || (priority >= 1 && priority <= 4);
}

/** Why an event may not take place, or not with the user. */
export function attendanceOf({ status, myStatus, isDeclined }: AgendaEntry): string | undefined {
  if (status === 'canceled') return 'cancelled';
  if (isDeclined || myStatus === 'declined') return 'declined';
  if (myStatus === 'pending') return 'unanswered';
  return status === 'tentative' || myStatus === 'tentative' ? 'tentative' : undefined;
}

export function isCalledOff(entry: AgendaEntry): boolean {
  return ['cancelled', 'declined'].includes(attendanceOf(entry) ?? '');
}

/** Whether a block is part of something that began on an earlier day, or goes on to a later one. */
export function continuationOf(
  { startDate = '', endDate = '' }: AgendaEntry,
  day: Day,
): [before: boolean, after: boolean] {
  return [dayIn(startDate) < day, lastDayOf(startDate, endDate) > day];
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

function minutesOn(day: Day, start: string, end: string): { from: number; to: number } {
  const from = day === dayIn(start) ? minutesIn(start) : 0;
  // As the clocks go back, an event can end at an earlier clock time than it began.
  return { from, to: Math.max(from, day === dayIn(end) && end.length > 10 ? minutesIn(end) : DAY_MINUTES) };
}

function place(entry: AgendaEntry, days: DayLayout[]): void {
  const { startDate, endDate } = entry;
  if (!startDate || !endDate) return;
  const last = lastDayOf(startDate, endDate);
  for (const layout of days.filter(({ day }) => day >= dayIn(startDate) && day <= last)) {
    const { from, to } = minutesOn(layout.day, startDate, endDate);
    if (entry.kind === 'free') layout.free.push({ entry, from, to });
    else if (entry.isAllDay || to - from === DAY_MINUTES) layout.allDay.push(entry);
    else layout.events.push({ entry, from, to });
  }
}

export function layoutOf({ window, records }: Agenda, mostDays = Number.POSITIVE_INFINITY): AgendaLayout {
  const { startDate, endDate } = window;
  const days: DayLayout[] = [];
  const last = lastDayOf(startDate, endDate);
  for (let day = dayIn(startDate); day <= last && days.length < mostDays; day = addDays(day, 1))
    days.push({ day, covered: minutesOn(day, startDate, endDate), allDay: [], due: [], events: [], free: [] });
  const byDay = new Map(days.map((each) => [each.day, each]));
  const layout: AgendaLayout = { days, isCut: !byDay.has(last), overdueCount: 0, overdue: [] };
  for (const entry of records) {
    if (entry.kind === 'overdue') layout.overdueCount = entry.count ?? 0;
    if (entry.kind === 'event' || entry.kind === 'free') place(entry, days);
    if (entry.kind === 'reminder')
      (entry.isOverdue ? layout.overdue : byDay.get(dayIn(entry.dueDate ?? ''))?.due)?.push(entry);
    for (const event of entry.events ?? []) place({ ...event, kind: 'event', hasConflict: true }, days);
  }
  return layout;
}

/** The agenda cuts long titles and locations short. This is the call that reads an entry whole, if it was cut. */
export function callForWhole(entry: AgendaEntry): [tool: string, args: Record<string, unknown>] | undefined {
  const { kind, id, occurrenceDate, titlePreview, locationPreview } = entry;
  if (!titlePreview && !locationPreview) return undefined;
  return kind === 'reminder'
    ? ['reminders_read', { action: 'tasks', id }]
    : ['calendar_read', { action: 'events', id, occurrenceDate }];
}

export function restoreCutText(entry: AgendaEntry, whole: AgendaEntry = {}): void {
  if (whole.title) Object.assign(entry, { title: whole.title, titlePreview: undefined });
  if (whole.location) Object.assign(entry, { location: whole.location, locationPreview: undefined });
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
