/** The hours that the grid and the strips share. The axis is even, so that a position always means a time. */
import { type Block, DAY_MINUTES, type DayLayout } from '../day-layout.ts';

/** In minutes of the day. */
export interface Span {
  from: number;
  to: number;
}

export const HOUR = 60;
const WORKING_DAY = { from: 8 * HOUR, to: 18 * HOUR };

/** The whole hours that hold every block, and a working day or else the hours that were asked for. */
export function axisOf(days: DayLayout[], blocks: Block[]): Span {
  const from = Math.min(...days.map(({ covered }) => covered.from));
  const to = Math.max(...days.map(({ covered }) => covered.to));
  const least = {
    from: from > 0 ? from : Math.min(WORKING_DAY.from, to),
    to: to < DAY_MINUTES ? to : Math.max(WORKING_DAY.to, from),
  };
  const first = blocks.reduce((minute, block) => Math.min(minute, block.from), least.from);
  const last = blocks.reduce((minute, block) => Math.max(minute, block.to, block.from + 1), least.to);
  return { from: Math.floor(first / HOUR) * HOUR, to: Math.min(DAY_MINUTES, Math.ceil(last / HOUR) * HOUR) };
}

/** The hours from the axis's start, up to but without its end. */
export function hoursOf({ from, to }: Span): number[] {
  return Array.from({ length: (to - from) / HOUR }, (_, index) => from + index * HOUR);
}

/** The CSS variables that put a span on the axis, as shares of its length. */
export function placeOn(axis: Span, { from, to }: Span): { start: string; length: string } {
  const share = (minutes: number): string => `${(100 * minutes) / (axis.to - axis.from)}%`;
  return { start: share(from - axis.from), length: share(to - from) };
}
