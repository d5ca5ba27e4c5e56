/** A store holds only the occurrence of a repeating reminder that is due next. The later ones are worked out here. */
import {
  dayOf,
  daysBetween,
  daysLater,
  type Instant,
  isDay,
  type Moment,
  startOf,
  type TimeRange,
} from '../../core/time/moment.ts';
import { DAY, localZone } from '../../core/time/zone.ts';
import { rulesFrom, startsAfter } from '../../ical/time/rule-days.ts';
import type { Reminder, ReminderRow } from '../../model/types.ts';
import { alarmsFollowing, timeFollowing } from '../items/alarms.ts';
import { isPast, withinRange } from './filters.ts';

type Repeating = Pick<ReminderRow, 'due' | 'timeZone' | 'rules' | 'skippedDues'>;

const MAX_REMEMBERED = 5_000;
/** Expanding rules is most of the time of a dated read, and the same days are asked about again and again. */
const expanded = new Map<string, Moment[]>();

export function isRepeating({ rules, isRecurring }: Pick<Reminder, 'rules' | 'isRecurring'>): boolean {
  return Boolean(rules?.length || isRecurring);
}

/** The reminder at a later occurrence, as if those before it had been completed. */
export function atOccurrence(reminder: Reminder, later: Moment): Reminder {
  const { due = later, start, timeZone, alarms, rules } = reminder;
  const isCounted = rules?.some(({ count }) => count);
  return {
    ...reminder,
    due: later,
    start:
      start &&
      (isDay(start) ? daysLater(start, daysBetween(dayOf(due), dayOf(later))) : timeFollowing(start, due, later)),
    alarms: alarmsFollowing(alarms, due, later),
    rules: isCounted ? rulesFrom({ start: due, timeZone, rules }, dayOf(later, timeZone)) : rules,
  };
}

/** The due dates after the stored one, in order. Some may lie up to a day outside the range. */
function* laterDues({ due, timeZone, rules, skippedDues }: Repeating, range: Partial<TimeRange>): Generator<Moment> {
  if (due === undefined || !rules?.length) return;
  const { from = startOf(due), to } = range;
  for (const later of startsAfter({ start: due, timeZone, rules }, from - DAY, to && to + DAY))
    if (!skippedDues?.includes(later)) yield later;
}

/** At most `limit` of the later due dates that lie in the range. */
export function duesIn(reminder: Repeating, range: Partial<TimeRange>, limit: number): Moment[] {
  const { due: first, timeZone, rules, skippedDues } = reminder;
  const key = JSON.stringify([first, timeZone, rules, skippedDues, range.from, range.to, limit, localZone()]);
  const known = expanded.get(key);
  if (known) return known;
  const isInRange = withinRange(range);
  const dues: Moment[] = [];
  for (const due of laterDues(reminder, range)) if (isInRange(due) && dues.push(due) === limit) break;
  if (expanded.size >= MAX_REMEMBERED) expanded.clear();
  expanded.set(key, dues);
  return dues;
}

/** The first later due date that is not overdue already. */
export function comingDue(reminder: Repeating, now: Instant): Moment | undefined {
  for (const due of laterDues(reminder, { from: now - DAY })) if (!isPast(due, now)) return due;
  return undefined;
}
