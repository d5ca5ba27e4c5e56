/** Which reminders a read matches, and in what order. */

import { invalidInput } from '../../core/errors.ts';
import { fold, sameName } from '../../core/names.ts';
import type { SortKey } from '../../core/results/page.ts';
import {
  addDays,
  dayOf,
  endOf,
  type Instant,
  isDay,
  type Moment,
  startOf,
  type TimeRange,
} from '../../core/time/moment.ts';
import type { DateContext } from '../../core/time/parse.ts';
import { weekOf } from '../../core/time/week.ts';
import type { ReminderRow } from '../../model/types.ts';
import type { ReadInput } from './inputs.ts';
import { tagName } from './markup/tags.ts';
import { tagsOf } from './native.ts';

/** With `isProjected`, a later occurrence of a repeating reminder, whose `due` is not the stored one. */
export type ListedRow = ReminderRow & { isProjected?: true };
export type ReminderFilter = (row: ListedRow) => boolean;

const PRIORITIES = { none: [0, 0], high: [1, 4], medium: [5, 5], low: [6, 9] } as const;
const [EARLIEST, LATEST] = [Date.parse('0001-01-02'), Date.parse('9999-12-30')];
const NEVER = 9e15;
const TITLE_KEY_LENGTH = 40;

export function dueRange(dueWithin: ReadInput['dueWithin'], now: Instant): Partial<TimeRange> | undefined {
  if (dueWithin === 'this-week') return weekOf(now);
  if (dueWithin === 'overdue') return { to: now };
  if (dueWithin !== 'today' && dueWithin !== 'tomorrow') return undefined;
  const day = addDays(dayOf(now), dueWithin === 'today' ? 0 : 1);
  return { from: startOf(day), to: endOf(day) };
}

/** A date is not past until that day is over. */
export function isPast(due: Moment, now: Instant): boolean {
  return isDay(due) ? due < dayOf(now) : due < now;
}

/** A reminder is overdue once, however many of its occurrences were missed. */
export function overdueAt(now: Instant): ReminderFilter {
  const today = dayOf(now);
  return ({ due, isCompleted, isProjected }) =>
    due !== undefined && !isCompleted && !isProjected && (isDay(due) ? due < today : due < now);
}

/** Gives a test of whether a moment is in the range. A bare date is in any range that touches its day. */
export function withinRange({ from = EARLIEST, to = LATEST }: Partial<TimeRange>): (moment: Moment) => boolean {
  const [firstDay, lastDay] = [dayOf(from), dayOf(to - 1)];
  return (moment) => (isDay(moment) ? moment >= firstDay && moment <= lastDay : moment >= from && moment < to);
}

export function dueIn(range: Partial<TimeRange>): ReminderFilter {
  const isInRange = withinRange(range);
  return ({ due }) => due !== undefined && isInRange(due);
}

function dueFilter(dueWithin: NonNullable<ReadInput['dueWithin']>, now: Instant): ReminderFilter {
  const { from, to } = dueRange(dueWithin, now) ?? {};
  if (to === undefined) return ({ due }) => due === undefined;
  return from === undefined ? overdueAt(now) : dueIn({ from, to });
}

/** Beside `completed: true`, "today" and "this-week" ask what was finished then. */
export function completionRange({ completed, dueWithin }: ReadInput, now: Instant): Partial<TimeRange> | undefined {
  return completed && (dueWithin === 'today' || dueWithin === 'this-week') ? dueRange(dueWithin, now) : undefined;
}

/** `window` bounds the due date, or in a read of completed reminders the date of completion. */
export function dateFilter(
  input: ReadInput,
  context: DateContext,
  window: Partial<TimeRange> | undefined,
): ReminderFilter {
  const finished = completionRange(input, context.now);
  const filters = input.dueWithin
    ? [finished ? completedIn(finished, context) : dueFilter(input.dueWithin, context.now)]
    : [];
  if (window) filters.push(input.completed ? completedIn(window, context) : dueIn(window));
  return (row) => filters.every((filter) => filter(row));
}

function completedIn(window: Partial<TimeRange>, { warn }: DateContext): ReminderFilter {
  const isInWindow = withinRange(window);
  return ({ completedAt }) => {
    if (completedAt === undefined) warn('Completed reminders that record no date of completion are left out.');
    return completedAt !== undefined && isInWindow(completedAt);
  };
}

/** Completing a reminder is a change, so `changedSince` includes completed ones unless told not to. */
export function includesCompleted({ completed, showCompleted, changedSince }: ReadInput): boolean {
  return completed || (showCompleted ?? (completed === undefined && changedSince !== undefined));
}

/** Every filter of a read except its search and those on dates. */
export function reminderFilter(input: ReadInput, seesNotes: boolean): ReminderFilter {
  const { filterTags, filterPriority, filterSection } = input;
  const filters: ReminderFilter[] = [];
  if (input.completed) filters.push(({ isCompleted }) => isCompleted);
  if (!includesCompleted(input)) filters.push(({ isCompleted }) => !isCompleted);
  if (filterPriority) {
    const [least, most] = PRIORITIES[filterPriority];
    filters.push(({ priority }) => priority >= least && priority <= most);
  }
  if (input.filterRecurring) filters.push(({ rules, isRecurring }) => Boolean(rules?.length || isRecurring));
  if (input.filterFlagged) filters.push(({ isFlagged }) => isFlagged === true);
  if (filterSection) filters.push(({ section }) => section !== undefined && sameName(section, filterSection));
  if (input.parentId) filters.push(({ parentId }) => parentId === input.parentId);
  if (input.filterLocationBased) filters.push(({ alarms }) => alarms?.some(({ trigger }) => trigger) === true);
  if (filterTags) {
    if (!seesNotes) throw invalidInput('filterTags', 'looks at notes, which in private mode needs detail: true.');
    const wanted = filterTags.map(tagName);
    filters.push((row) => {
      const tags = tagsOf(row);
      return wanted.every((tag) => tags.includes(tag));
    });
  }
  return (row) => filters.every((filter) => filter(row));
}

export function newestCompletedFirst({ completedAt = 0, id }: ReminderRow): SortKey {
  return [-completedAt, id];
}

/** Sorts open before completed, then by the chosen field, with the other fields to break ties. */
export function sortKey(row: ReminderRow, sort: ReadInput['sort'] = 'due'): SortKey {
  const due = row.due === undefined ? NEVER : startOf(row.due);
  const priority = row.priority || 10;
  const title = fold(row.title.slice(0, TITLE_KEY_LENGTH));
  const done = Number(row.isCompleted);
  if (sort === 'title') return [done, title, due, row.id];
  return sort === 'priority' ? [done, priority, due, title, row.id] : [done, due, priority, title, row.id];
}
