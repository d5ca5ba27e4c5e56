/** A table as lines. A table of data keeps its columns, and a table that only lays out a page leaves no mark. */

export interface Cell {
  lines: string[];
  columns: number;
  rows: number;
  holdsTable: boolean;
}

const MAX_COLUMNS = 100;
const BETWEEN = ' | ';

function textLines({ lines }: Cell): string[] {
  return lines.filter(Boolean);
}

function holdsData(rows: Cell[][]): boolean {
  return (
    rows.filter(({ length }) => length > 1).length > 1 &&
    rows.some((row) => row.filter(({ lines }) => lines.length > 0).length > 1) &&
    !rows.flat().some((cell) => cell.holdsTable && textLines(cell).length > 1)
  );
}

/** Puts each text in the column where its cell starts. Returns undefined for a table too wide to be data. */
function gridOf(rows: Cell[][]): string[][] | undefined {
  const freeFromRow: number[] = [];
  const grid: string[][] = [];
  for (const [index, row] of rows.entries()) {
    const texts: string[] = [];
    let column = 0;
    for (const cell of row) {
      while ((freeFromRow[column] ?? 0) > index) column++;
      const end = column + cell.columns;
      if (end > MAX_COLUMNS) return undefined;
      texts[column] = textLines(cell).join('; ').trim();
      while (column < end) freeFromRow[column++] = index + cell.rows;
    }
    grid.push(texts);
  }
  return grid;
}

function layoutLines(row: Cell[]): string[] {
  const texts = row.length > 1 ? row.map(textLines) : [];
  if (texts.length === 0 || texts.some(({ length }) => length > 1)) return row.flatMap(({ lines }) => lines);
  return texts.some(({ length }) => length > 0) ? [texts.flat().join(BETWEEN)] : [];
}

export function tableLines(rows: Cell[][]): string[] {
  const grid = holdsData(rows) ? gridOf(rows) : undefined;
  if (!grid) return rows.flatMap(layoutLines);
  // A column that is empty throughout is only a gap.
  const used = [...new Set(grid.flatMap((row) => row.flatMap((text, column) => (text ? column : []))))];
  used.sort((a, b) => a - b);
  return grid.flatMap((row) => {
    const texts = used.map((column) => row[column] ?? '');
    while (texts.at(-1) === '') texts.pop();
    return texts.join(BETWEEN).trimStart() || [];
  });
}
