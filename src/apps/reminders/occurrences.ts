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
import { DAY, fromWall, localZone, toWall } from '../../core/time/zone.ts';
import { rulesFrom, startsAfter } from '../../ical/time/rule-days.ts';
import type { Reminder, ReminderRow } from '../../model/types.ts';
import { alarmsFollowing, timeFollowing } from '../items/alarms.ts';
import { isPast, withinRange } from './filters.ts';

type Repeating = Pick<ReminderRow, 'due' | 'timeZone' | 'rules' | 'skippedDues' | 'scheduledWall'>;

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

/** How much later than its schedule the clocks have put the occurrence now due: an hour, if 02:30 became 03:30. */
export function clockDelay({ due, timeZone, scheduledWall }: Repeating): number {
  if (scheduledWall === undefined || fromWall(scheduledWall, timeZone) !== due) return 0;
  return toWall(due, timeZone) - scheduledWall;
}

/** The due dates after the stored one, in order. Some may lie up to a day outside the range. */
function* laterDues(reminder: Repeating, range: Partial<TimeRange>): Generator<Moment> {
  const { due, timeZone, rules, skippedDues } = reminder;
  if (due === undefined || !rules?.length) return;
  const { from = startOf(due), to } = range;
  const delay = clockDelay(reminder);
  for (const start of startsAfter({ start: due, timeZone, rules }, from - DAY, to && to + DAY)) {
    const later = delay && !isDay(start) ? fromWall(toWall(start, timeZone) - delay, timeZone) : start;
    if (!skippedDues?.includes(later)) yield later;
  }
}

/** At most `limit` of the later due dates that lie in the range. */
export function duesIn(reminder: Repeating, range: Partial<TimeRange>, limit: number): Moment[] {
  const { due: first, timeZone, rules, skippedDues, scheduledWall } = reminder;
  const key = JSON.stringify([
    first,
    scheduledWall,
    timeZone,
    rules,
    skippedDues,
    range.from,
    range.to,
    limit,
    localZone(),
  ]);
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
