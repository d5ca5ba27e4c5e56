import stringWidth from 'string-width';
import { printable } from './terminal.ts';

const GAP = '  ';
const NARROWEST = 12;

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

/** The first row is the heading. To fit `room`, the widest columns shrink; `fixed` ones are useless when cut. */
export function table(rows: string[][], room: number, fixed: number[] = []): string {
  const cells = rows.map((row) => row.map((cell) => printable(cell).replaceAll('\n', ' ')));
  const widths = (cells[0] ?? []).map((_, column) => Math.max(...cells.map((row) => widthOf(row[column] ?? ''))));
  let excess = widths.reduce((sum, width) => sum + width + GAP.length, -GAP.length) - room;
  while (excess-- > 0) {
    const flexible = widths.map((width, column) => (fixed.includes(column) ? 0 : width));
    const widest = Math.max(...flexible);
    if (widest <= NARROWEST) break;
    widths[flexible.indexOf(widest)] = widest - 1;
  }
  return cells
    .map((row) =>
      widths
        .map((width, column) => pad(clip(row[column] ?? '', width), width))
        .join(GAP)
        .trimEnd(),
    )
    .join('\n');
}
