/** Which reminders a read matches, and in what order. */

import { invalidInput } from '../../core/errors.ts';
import { fold, sameName } from '../../core/names.ts';
import type { SortKey } from '../../core/results/page.ts';
import { searchFor } from '../../core/search.ts';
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
import { weekOf } from '../../core/time/week.ts';
import type { ReminderRow } from '../../model/types.ts';
import type { ReadInput } from './inputs.ts';
import { tagName } from './markup/tags.ts';
import { tagsOf } from './native.ts';

type Filter = (row: ReminderRow) => boolean;

const PRIORITIES = { none: [0, 0], high: [1, 4], medium: [5, 5], low: [6, 9] } as const;
const NEVER = 9e15;
const TITLE_KEY_LENGTH = 40;

export function dueRange(dueWithin: ReadInput['dueWithin'], now: Instant): Partial<TimeRange> | undefined {
  if (dueWithin === 'this-week') return weekOf(now);
  if (dueWithin === 'overdue') return { to: now };
  if (dueWithin !== 'today' && dueWithin !== 'tomorrow') return undefined;
  const day = addDays(dayOf(now), dueWithin === 'today' ? 0 : 1);
  return { from: startOf(day), to: endOf(day) };
}

/** Something due on a date is not overdue until that day is over. */
export function overdueAt(now: Instant): Filter {
  const today = dayOf(now);
  return ({ due, isCompleted }) => due !== undefined && !isCompleted && (isDay(due) ? due < today : due < now);
}

/** Something due on a date is in any range that touches that day. */
export function dueIn({ from, to }: TimeRange): Filter {
  const [firstDay, lastDay] = [dayOf(from), dayOf(to - 1)];
  const isIn = (due: Moment): boolean => (isDay(due) ? due >= firstDay && due <= lastDay : due >= from && due < to);
  return ({ due }) => due !== undefined && isIn(due);
}

function dueFilter(dueWithin: NonNullable<ReadInput['dueWithin']>, now: Instant): Filter {
  const { from, to } = dueRange(dueWithin, now) ?? {};
  if (to === undefined) return ({ due }) => due === undefined;
  return from === undefined ? overdueAt(now) : dueIn({ from, to });
}

export function filterFor(input: ReadInput, now: Instant, window: TimeRange | undefined, seesNotes: boolean): Filter {
  const { search, filterTags, filterPriority, filterSection, dueWithin } = input;
  const filters: Filter[] = [];
  if (!input.showCompleted) filters.push(({ isCompleted }) => !isCompleted);
  if (dueWithin) filters.push(dueFilter(dueWithin, now));
  if (window) filters.push(dueIn(window));
  if (filterPriority) {
    const [least, most] = PRIORITIES[filterPriority];
    filters.push(({ priority }) => priority >= least && priority <= most);
  }
  if (input.filterRecurring) filters.push(({ rules, isRecurring }) => Boolean(rules?.length || isRecurring));
  if (input.filterFlagged) filters.push(({ isFlagged }) => isFlagged === true);
  if (filterSection) filters.push(({ section }) => section !== undefined && sameName(section, filterSection));
  if (input.parentId) filters.push(({ parentId }) => parentId === input.parentId);
  if (input.filterLocationBased) filters.push(({ alarms }) => alarms?.some(({ trigger }) => trigger) === true);
  if (search) {
    const holds = searchFor(search);
    filters.push(({ title, notes }) => holds(title) || (seesNotes && holds(notes)));
  }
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

/** Open before completed, then by the chosen field, with the others to break ties. */
export function sortKey(row: ReminderRow, sort: ReadInput['sort'] = 'due'): SortKey {
  const due = row.due === undefined ? NEVER : startOf(row.due);
  const priority = row.priority || 10;
  const title = fold(row.title.slice(0, TITLE_KEY_LENGTH));
  const done = Number(row.isCompleted);
  if (sort === 'title') return [done, title, due, row.id];
  return sort === 'priority' ? [done, priority, due, title, row.id] : [done, due, priority, title, row.id];
}
