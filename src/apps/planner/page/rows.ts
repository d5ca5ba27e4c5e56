/**
 * The rows of the grid. Every start and end in the week is a line, and a row grows until the text in it fits.
 * So the axis stretches where the week is busy, no title is cut, and the order in time is always true.
 */
import { type Block, DAY_MINUTES, type DayLayout } from '../day-layout.ts';
import { drawnEnd } from './columns.ts';

export interface Rows {
  /** The minute of each line, in order. */
  lines: number[];
  /** The lines on the hour. A line that `isSkipped` starts a run of hours in which nothing starts or ends. */
  hours: { minute: number; isSkipped: boolean }[];
  /** Each row's least height, in pixels. */
  heights: number[];
}

const HOUR = 60;
const USUAL = { from: 8 * HOUR, to: 18 * HOUR };
/** The least height of a usual hour, of an early or late one, and of a run of skipped ones. */
const PIXELS = { usual: 44, other: 28, skipped: 14 };

/** The minutes that are always shown: a working day, or else the hours that were asked for. */
function leastShown(days: DayLayout[]): { from: number; to: number } {
  const from = Math.min(...days.map(({ covered }) => covered.from));
  const to = Math.max(...days.map(({ covered }) => covered.to));
  return { from: from > 0 ? from : Math.min(USUAL.from, to), to: to < DAY_MINUTES ? to : Math.max(USUAL.to, from) };
}

export function gridRows(days: DayLayout[], blocks: Block[], now: number | undefined): Rows {
  if (blocks.length === 0) return { lines: [], hours: [], heights: [] };
  const least = leastShown(days);
  const edges = blocks.flatMap((block) => [block.from, drawnEnd(block)]);
  const isUsual = (hour: number): boolean => hour + HOUR > least.from && hour < least.to;
  const isUsed = (hour: number): boolean =>
    isUsual(hour) ||
    blocks.some((block) => [block.from, drawnEnd(block) - 1].some((at) => at >= hour && at < hour + HOUR));
  const used = Array.from({ length: DAY_MINUTES / HOUR }, (_, index) => index * HOUR).filter(isUsed);
  const bounds = [...new Set(used.flatMap((hour) => [hour, hour + HOUR]))];
  const shownNow = now !== undefined && now > Math.min(...bounds) && now < Math.max(...bounds) ? [now] : [];
  const lines = [...new Set([...bounds, ...edges, ...shownNow])].sort((a, b) => a - b);
  const heights = lines.slice(1).map((line, index) => {
    const from = lines[index] ?? 0;
    const hour = from - (from % HOUR);
    return used.includes(hour) ? ((line - from) / HOUR) * PIXELS[isUsual(hour) ? 'usual' : 'other'] : PIXELS.skipped;
  });
  const hours = bounds.slice(0, -1).map((minute) => ({ minute, isSkipped: !used.includes(minute) }));
  return { lines, hours, heights };
}
