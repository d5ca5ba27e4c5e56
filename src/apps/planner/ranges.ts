/** The arithmetic of free time and overlaps. A range does not include its end, so ranges that touch do not overlap. */
import { addDays, type Day, dayOf, joined, type TimeRange, weekdayOf } from '../../core/time/moment.ts';
import { fromWall, MINUTE } from '../../core/time/zone.ts';

export interface Hours {
  /** Minutes from midnight, on the wall clock. */
  start: number;
  end: number;
  includeWeekends: boolean;
  zone?: string;
}

export interface Clash<Member> extends TimeRange {
  members: Member[];
}

export function isWeekend(day: Day): boolean {
  return [1, 7].includes(weekdayOf(day));
}

export function clipped<Range extends TimeRange>(ranges: Range[], { from, to }: TimeRange): Range[] {
  return ranges
    .map((range) => ({ ...range, from: Math.max(range.from, from), to: Math.min(range.to, to) }))
    .filter((range) => range.from < range.to);
}

function inOrder<Range extends TimeRange>(ranges: Range[]): Range[] {
  return ranges.toSorted((a, b) => a.from - b.from || a.to - b.to);
}

/** The hours of each day, within a window. Hours from 00:00 to 24:00 run on over midnight. */
export function openHours(window: TimeRange, { start, end, includeWeekends, zone }: Hours): TimeRange[] {
  const ranges: TimeRange[] = [];
  const last = dayOf(window.to, zone);
  for (let day = dayOf(window.from, zone); day <= last; day = addDays(day, 1)) {
    const at = (minutes: number): number => fromWall(Date.parse(day) + minutes * MINUTE, zone);
    if (includeWeekends || !isWeekend(day)) ranges.push({ from: at(start), to: at(end) });
  }
  return joined(clipped(ranges, window));
}

/** What is left of `open`, which is in order, once `busy` is taken out. */
export function gapsIn(open: TimeRange[], busy: TimeRange[]): TimeRange[] {
  const taken = joined(busy);
  const gaps: TimeRange[] = [];
  let index = 0;
  for (let { from, to } of open) {
    for (let next = taken[index]; next && next.from < to; next = taken[++index]) {
      if (next.from > from) gaps.push({ from, to: next.from });
      from = Math.max(from, next.to);
      if (next.to > to) break;
    }
    if (from < to) gaps.push({ from, to });
  }
  return gaps;
}

/** Groups linked by overlaps. Each runs from when its first overlap begins to when its last one ends. */
export function clashesIn<Member extends TimeRange>(busy: Member[]): Clash<Member>[] {
  const groups: Clash<Member>[] = [];
  let reach = Number.NEGATIVE_INFINITY;
  for (const member of inOrder(busy)) {
    const group = groups.at(-1);
    if (group && member.from < reach) {
      if (group.members.length === 1) group.from = member.from;
      group.to = Math.max(group.to, Math.min(reach, member.to));
      group.members.push(member);
    } else groups.push({ from: member.from, to: member.from, members: [member] });
    reach = Math.max(reach, member.to);
  }
  return groups.filter(({ members }) => members.length > 1);
}
