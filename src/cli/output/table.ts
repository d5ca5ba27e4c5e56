import stringWidth from 'string-width';
import { safeForTerminal } from './terminal.ts';

const GAP = '  ';
const NARROWEST = 12;
const COMFORTABLE = 20;

export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

export function clip(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let kept = '';
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if (widthOf(kept + segment) >= width) break;
    kept += segment;
  }
  return `${kept}…`;
}

export function pad(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - widthOf(text)));
}

function lengthOf(widths: number[]): number {
  return widths.reduce((sum, width) => sum + width + GAP.length, -GAP.length);
}

/** Narrows the widest columns until the row fits, or none can give more. */
function shrunk(natural: number[], room: number, fixed: number[]): number[] {
  const widths = natural.map((width, column) => (fixed.includes(column) ? width : Math.min(width, room)));
  while (lengthOf(widths) > room) {
    const flexible = widths.map((width, column) => (fixed.includes(column) ? 0 : width));
    const widest = Math.max(...flexible);
    if (widest <= NARROWEST) break;
    widths[flexible.indexOf(widest)] = widest - 1;
  }
  return widths;
}

/**
 * The first row is the heading, and `fixed` columns are useless when cut. Where that leaves too little `room`,
 * a fixed last column, the id, moves to a line of its own, and then columns are left off from the right.
 */
export function table(rows: string[][], room: number, fixed: number[] = []): string {
  const cells = rows.map((row) => row.map((cell) => safeForTerminal(cell).replaceAll('\n', ' ')));
  const natural = (cells[0] ?? []).map((_, column) => Math.max(...cells.map((row) => widthOf(row[column] ?? ''))));
  const last = natural.length - 1;
  let widths = shrunk(natural, room, fixed);
  const isCramped =
    lengthOf(widths) > room || widths.some((width, column) => width < Math.min(natural[column] ?? 0, COMFORTABLE));
  const below = isCramped && last > 0 && fixed.includes(last);
  if (below) widths = shrunk(natural.slice(0, last), room, fixed);
  while (lengthOf(widths) > room && widths.length > 2)
    widths = shrunk(natural.slice(0, widths.length - 1), room, fixed);
  const lineOf = (row: string[]): string =>
    widths
      .map((width, column) => pad(clip(row[column] ?? '', width), width))
      .join(GAP)
      .trimEnd();
  return cells
    .map((row, index) => (below && index > 0 && row[last] ? `${lineOf(row)}\n${GAP}${row[last]}` : lineOf(row)))
    .join('\n');
}
