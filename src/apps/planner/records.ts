/** The planner's records. They hold what planning needs; a read by id, or `detail`, gives the rest. */
import { type ResultRecord, withoutEmpty } from '../../core/results/envelope.ts';
import { previewed, previewOf } from '../../core/results/split-record.ts';
import { formatMoment, type TimeRange } from '../../core/time/moment.ts';
import { MINUTE } from '../../core/time/zone.ts';
import type { Clash } from './ranges.ts';
import type { Booking } from './schedule.ts';

const KEPT = new Set([
  'id',
  'calendar',
  'startDate',
  'endDate',
  'isAllDay',
  'travelMinutes',
  'occurrenceDate',
  'availability',
  'status',
  'isDeclined',
  'myStatus',
  'joinUrl',
  'otherJoinUrls',
  'list',
  'dueDate',
  'priority',
  'isFlagged',
  'isProjected',
]);
const KEPT_SHORT = new Set(['title', 'location']);
const TITLES_NAMED = 5;

/** An event's or reminder's record without its notes, people, alarms and rules. */
export function planningRecord(record: ResultRecord): ResultRecord {
  const kept: ResultRecord = {};
  for (const [name, value] of Object.entries(record)) {
    if (KEPT.has(name)) kept[name] = value;
    else if (KEPT_SHORT.has(name)) Object.assign(kept, previewed(name, String(value)));
  }
  return kept;
}

export function freeRecord({ from, to }: TimeRange, zone?: string): ResultRecord {
  const minutes = Math.floor((to - from) / MINUTE);
  return { kind: 'free', startDate: formatMoment(from, zone), endDate: formatMoment(to, zone), minutes };
}

/** The first few titles, each cut short. */
export function titlesOf(rows: { title: string }[]): string[] {
  return rows.slice(0, TITLES_NAMED).map(({ title }) => previewOf(title) ?? title);
}

export function conflictRecord({ from, to, members }: Clash<Booking>, maxResults: number): ResultRecord {
  return withoutEmpty({
    kind: 'conflict',
    startDate: formatMoment(from),
    endDate: formatMoment(to),
    count: members.length,
    titles: titlesOf(members.slice(0, maxResults).map(({ row }) => row)),
  });
}
