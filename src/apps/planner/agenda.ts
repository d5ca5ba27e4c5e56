import type { ReadResult, ResultRecord } from '../../core/results/envelope.ts';
import { pageOf, type SortKey } from '../../core/results/page.ts';
import { policyOf } from '../../core/settings/policy.ts';
import { dayOf, endOf, isDay, startOf, type TimeRange } from '../../core/time/moment.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { EventRow, ReminderRow } from '../../model/types.ts';
import { storeNames } from '../../stores/open.ts';
import { eventKey, presentEvents } from '../calendar/index.ts';
import { openReminders, type Scope, viewOf } from '../collections/scope.ts';
import { dueIn, findWithProjected, overdueAt, presentReminders, sortKey } from '../reminders/index.ts';
import type { AgendaInput } from './inputs.ts';
import { clashesIn, clipped } from './ranges.ts';
import { conflictRecord, freeRecord, planningRecord } from './records.ts';
import { freeTime, gapsAfterTravel, hoursOf, PAGE_SIZE, planningWindow, readSchedule } from './schedule.ts';

/** How many overdue reminders are listed: of those outside the window, and of those that fell due earlier today. */
const PRESSING = 5;
const MISSED_TODAY = 8;

const SECTION = { count: 0, pressing: 1, timeline: 2 } as const;
/** The order of records that begin together. */
const RANK = { allDay: 0, dueThatDay: 1, event: 2, conflict: 3, due: 4, free: 5 } as const;

interface Line {
  key: SortKey;
  /** All of the record, or what the planner adds to that of `event` or `reminder`. */
  fields: ResultRecord;
  event?: EventRow;
  reminder?: ReminderRow;
}

/** One app's share of the agenda. */
interface Part {
  lines: Line[];
  /** Reads the stored item behind each of this app's lines on a page. */
  read(page: Line[]): Promise<[Line, ResultRecord | undefined][]>;
}

function lineReader<Row>(
  rowOf: (line: Line) => Row | undefined,
  present: (rows: Row[]) => Promise<(ResultRecord | undefined)[]>,
): Part['read'] {
  return async (page) => {
    const records = await present(page.map(rowOf).filter((row) => row !== undefined));
    return page.filter(rowOf).map((line, index) => [line, records[index]]);
  };
}

function colorOf(scope: Scope, row: { collectionId: string }): string | undefined {
  return scope.collection(row.collectionId)?.color;
}

async function eventPart(input: AgendaInput, window: TimeRange, context: Context): Promise<Part> {
  const hours = { ...hoursOf(input), includeWeekends: true };
  const schedule = await readSchedule(context, window, { calendars: input.calendars, withTravel: true });
  const { scope, rows, busy } = schedule;
  const gaps = gapsAfterTravel(schedule, context, (taken) => freeTime(window, taken, hours, context.now));
  const { maxResults } = policyOf(context.policy, 'calendar');
  const clashes = clashesIn(clipped(busy, window));
  const clashing = new Set(clashes.flatMap(({ members }) => members.map(({ row }) => row)));
  const lines: Line[] = [
    ...rows.map((event) => ({
      key: [SECTION.timeline, startOf(event.start), isDay(event.start) ? RANK.allDay : RANK.event, ...eventKey(event)],
      fields: { kind: 'event', hasConflict: clashing.has(event) || undefined, color: colorOf(scope, event) },
      event,
    })),
    ...clashes.map((clash) => ({
      key: [SECTION.timeline, clash.from, RANK.conflict],
      fields: conflictRecord(clash, maxResults),
    })),
    ...gaps.map((gap) => ({
      key: [SECTION.timeline, gap.from, RANK.free],
      fields: freeRecord(gap),
    })),
  ];
  const view = viewOf(scope, input.detail === true, input.detail);
  return {
    lines,
    read: lineReader(
      ({ event }) => event,
      (shown) => presentEvents(scope, shown, view),
    ),
  };
}

/** Flagged first, then by priority, then the latest to fall due: what has waited a year can wait a day. */
function mostPressing(rows: ReminderRow[], count: number): ReminderRow[] {
  return rows
    .map((row) => ({ row, urgency: row.isFlagged ? 0 : row.priority || 10, due: startOf(row.due ?? 0) }))
    .sort((a, b) => a.urgency - b.urgency || b.due - a.due || (a.row.id < b.row.id ? -1 : 1))
    .slice(0, count)
    .map(({ row }) => row);
}

async function reminderPart(input: AgendaInput, window: TimeRange, context: Context): Promise<Part> {
  const { now } = context;
  const scope = await openReminders(context);
  const [isOverdue, isInWindow] = [overdueAt(now), dueIn(window)];
  const query = { includeCompleted: false, due: { to: Math.max(window.to, now) } };
  const open = await findWithProjected(scope, query, window, ({ isCompleted }) => !isCompleted);
  const rows = open.filter((row) => isInWindow(row) || isOverdue(row));
  const isToday = dueIn({ from: startOf(dayOf(now)), to: endOf(dayOf(now)) });
  const isMissedToday = (row: ReminderRow): boolean => isToday(row) && isOverdue(row);
  const inWindow = rows.filter(isInWindow);
  const due = [
    ...inWindow.filter((row) => !isMissedToday(row)),
    ...mostPressing(inWindow.filter(isMissedToday), MISSED_TODAY),
  ];
  const pressing = mostPressing(
    rows.filter((row) => !isInWindow(row)),
    PRESSING,
  );
  const lineOf = (reminder: ReminderRow, key: SortKey): Line => ({
    key,
    fields: { kind: 'reminder', isOverdue: isOverdue(reminder) || undefined, color: colorOf(scope, reminder) },
    reminder,
  });
  const lines = [
    ...pressing.map((row, index) => lineOf(row, [SECTION.pressing, index])),
    ...due.map((row) => {
      const { due = 0 } = row;
      return lineOf(row, [SECTION.timeline, startOf(due), isDay(due) ? RANK.dueThatDay : RANK.due, ...sortKey(row)]);
    }),
  ];
  const count = rows.filter(isOverdue).length;
  const listed = pressing.length + due.filter(isOverdue).length;
  const listAll = listed < count ? 'reminders_read tasks with dueWithin: overdue' : undefined;
  if (count > 0) lines.push({ key: [SECTION.count], fields: { kind: 'overdue', count, listed, listAll } });
  const view = viewOf(scope, input.detail === true, input.detail);
  return {
    lines,
    read: lineReader(
      ({ reminder }) => reminder,
      (shown) => presentReminders(scope, shown, view),
    ),
  };
}

export async function readAgenda(input: AgendaInput, context: Context): Promise<ReadResult> {
  const { calendar, reminders } = context.policy.apps;
  const window = await planningWindow(input, context, 1);
  if (!calendar) context.warn('The calendar app is off, so there are no events, conflicts or free gaps here.');
  if (!reminders) context.warn('The reminders app is off, so there are no due or overdue reminders here.');
  // Only so many warnings are shown, and those about free time must be among them.
  const later: string[] = [];
  const parts = await Promise.all([
    ...(calendar ? [eventPart(input, window, context)] : []),
    ...(reminders ? [reminderPart(input, window, { ...context, warn: (text) => void later.push(text) })] : []),
  ]);
  later.forEach(context.warn);
  const page = await pageOf({
    input,
    defaultLimit: PAGE_SIZE,
    maxLimit: Math.min(...[calendar, reminders].flatMap((app) => app?.maxResults ?? [])),
    rows: parts.flatMap(({ lines }) => lines),
    keyOf: ({ key }) => key,
    async present(lines) {
      const stored = new Map((await Promise.all(parts.map((part) => part.read(lines)))).flat());
      return lines.map((line) => {
        if (!stored.has(line)) return line.fields;
        const record = stored.get(line);
        return (
          record && { kind: line.fields.kind, ...(input.detail ? record : planningRecord(record)), ...line.fields }
        );
      });
    },
  });
  return { store: storeNames(context.settings), ...page, window: window.shown };
}
