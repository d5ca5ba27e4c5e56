/** The events around the times that a write plans, read with few requests and quick to look up by time. */
import { hasCode } from '../../../core/errors.ts';
import { endOf, overlaps, startOf, type TimeRange } from '../../../core/time/moment.ts';
import { DAY } from '../../../core/time/zone.ts';
import type { EventRow } from '../../../model/types.ts';
import type { EventScope } from '../../collections/scope.ts';
import { findEvents } from '../read/read.ts';
import { withLaterTravel } from '../travel.ts';
import type { Times } from './times.ts';

/** Reading the days between two ranges this close costs less than another request. */
const JOINED_GAP = 7 * DAY;

/** An event with no length takes up a moment. */
export function rangeOf({ start, end }: Times): TimeRange {
  return { from: startOf(start), to: Math.max(endOf(end), startOf(start) + 1) };
}

/** The ranges in order, joined where they are close. What the store cannot list is kept apart from what it can. */
function joined(ranges: TimeRange[], listed?: TimeRange): TimeRange[] {
  const isListed = ({ from, to }: TimeRange): boolean => !listed || (from >= listed.from && to <= listed.to);
  const windows: TimeRange[] = [];
  for (const range of ranges.toSorted((a, b) => a.from - b.from)) {
    const last = windows.at(-1);
    if (last && range.from - last.to <= JOINED_GAP && isListed(last) === isListed(range))
      last.to = Math.max(last.to, range.to);
    else windows.push({ ...range });
  }
  return windows;
}

/** The stored events around each of the planned events, whose ranges are in order. */
export async function eventsAround(scope: EventScope, planned: TimeRange[][]): Promise<EventRow[]> {
  const listed = planned.flat().length > 1 ? await scope.store.listedRange?.() : undefined;
  const wanted = planned.flatMap(([first, ...later]) => {
    const [from = 0, to = 0] = [later[0]?.from, later.at(-1)?.to];
    const rest = { from, to: Math.min(to, listed?.to ?? to) };
    return [...(first ? [first] : []), ...(rest.from < rest.to ? [rest] : [])];
  });
  let rows: EventRow[] = [];
  let previous: TimeRange | undefined;
  for (const range of joined(wanted, listed)) {
    try {
      const window = await withLaterTravel(scope, range);
      const found = await findEvents(scope, window);
      rows = rows.concat(found.filter((row) => !previous || !overlaps(row, previous)));
      previous = window;
    } catch (error) {
      // A store may be able to write at a date that it cannot list.
      if (!hasCode(error, 'unsupported')) throw error;
      scope.context.warn(`Overlaps were not checked. ${error.message}`);
    }
  }
  return rows;
}

function* daysOf({ from, to }: TimeRange): Generator<number> {
  for (let day = Math.floor(from / DAY); day * DAY < to; day++) yield day;
}

/** Holds things by the days that they touch, so that a look-up does not pass over all of them. */
export class Timeline<Entry extends TimeRange> {
  readonly #byDay = new Map<number, Entry[]>();

  add(entry: Entry): void {
    for (const day of daysOf(entry)) {
      const entries = this.#byDay.get(day);
      if (entries) entries.push(entry);
      else this.#byDay.set(day, [entry]);
    }
  }

  /** The entries that overlap any of the ranges, which are in order, each once. */
  *overlapping(ranges: TimeRange[]): Generator<Entry> {
    let coveredTo = Number.NEGATIVE_INFINITY;
    for (const { from, to } of ranges) {
      for (const day of daysOf({ from, to })) {
        for (const entry of this.#byDay.get(day) ?? []) {
          if (entry.from >= to || entry.to <= from || entry.from < coveredTo) continue;
          // An entry is taken on the day on which its overlap begins.
          if (Math.floor(Math.max(entry.from, from) / DAY) === day) yield entry;
        }
      }
      coveredTo = Math.max(coveredTo, to);
    }
  }
}
