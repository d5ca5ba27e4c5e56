/** What lasts a day or more is one bar across its days, as a trip from Friday evening to Sunday night. */
import type { AgendaEntry, Block, DayLayout } from '../day-layout.ts';

const DAY_MS = 24 * 60 * 60_000;

export interface Bar {
  entry: AgendaEntry;
  /** The indexes of its first and last day among those given. */
  first: number;
  last: number;
  /** Bars that share a day have different lanes. */
  lane: number;
}

function isLong({ startDate = '', endDate = '' }: AgendaEntry): boolean {
  return Date.parse(endDate) - Date.parse(startDate) >= DAY_MS;
}

/** The day's timed events that are not part of a bar. */
export function blocksOf({ events }: DayLayout): Block[] {
  return events.filter(({ entry }) => !isLong(entry));
}

export function barsOf(days: DayLayout[]): Bar[] {
  const bars = new Map<AgendaEntry, Bar>();
  for (const [index, { allDay, events }] of days.entries()) {
    for (const entry of [...allDay, ...events.map((block) => block.entry).filter(isLong)])
      bars.set(entry, { entry, first: bars.get(entry)?.first ?? index, last: index, lane: 0 });
  }
  const laneEnds: number[] = [];
  return [...bars.values()]
    .sort((a, b) => a.first - b.first || b.last - a.last)
    .map((bar) => {
      const free = laneEnds.findIndex((last) => last < bar.first);
      const lane = free < 0 ? laneEnds.length : free;
      laneEnds[lane] = bar.last;
      return { ...bar, lane };
    });
}
