/** A converted Office file as plain text, with the same marks for tables, links and struck text as a message has. */
import type { Block, Document, Inline, List, Table } from '@firecrawl/anydoc-wasm';

const ROMAN_DIGITS = {
  m: 1_000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
};
/** Word repeats a letter after z, and a list that claims to start higher than this gets digits. */
const HIGHEST_IN_LETTERS = 4_000;

function inlineText({ kind, text = '', style, content, target, noteId, checked }: Inline): string {
  if (kind === 'lineBreak') return '\n';
  if (kind === 'checkbox') return checked ? '☒ ' : '☐ ';
  if (kind === 'noteRef') return `[^${noteId}]`;
  if (kind !== 'link') return style?.strike ? text.replace(/\S(?:.*\S)?/s, '~~$&~~') : text;
  const words = lineText(content);
  return target?.kind === 'external' && !target.value.endsWith(words) ? `${words} (${target.value})` : words;
}

function lineText(inlines: Inline[] = []): string {
  return inlines.map(inlineText).join('');
}

function romanNumeral(number: number): string {
  const [digit, value] = Object.entries(ROMAN_DIGITS).find(([, each]) => each <= number) ?? [];
  return value ? digit + romanNumeral(number - value) : '';
}

/** A contract refers to its clauses by these. */
function markerOf({ marker }: List, number: number): string {
  if (marker === 'bullet') return '-';
  if (marker === 'decimal' || number < 1 || number > HIGHEST_IN_LETTERS) return `${number}.`;
  const letters = marker.endsWith('Roman')
    ? romanNumeral(number)
    : String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
  return `${marker.startsWith('upper') ? letters.toUpperCase() : letters}.`;
}

function listText(list: List): string {
  const items = list.items.map(({ blocks, markerLabel }, index) => {
    const text = blocksText(blocks, '\n').replaceAll('\n', '\n  ');
    return `${markerLabel ?? markerOf(list, list.start + index)} ${text}`;
  });
  return items.join('\n');
}

function tableText({ kind, grid }: Table): string {
  if (kind === 'layout') return blocksText(grid.flat().flatMap(({ cell }) => cell?.blocks ?? []));
  const rows = grid.flatMap((row) => {
    const texts = row.map(({ cell }) => blocksText(cell?.blocks).trim().replace(/\n+/g, '; ').replaceAll('|', '\\|'));
    while (texts.at(-1) === '') texts.pop();
    return texts.join(' | ').trimStart() || [];
  });
  return rows.join('\n');
}

function blockText({ kind, level = 1, content, list, table, blocks, text }: Block): string {
  if (list) return listText(list);
  if (table) return tableText(table);
  if (blocks) return blocksText(blocks).replace(/^/gm, '> ');
  const line = text ?? lineText(content);
  return line && kind === 'heading' ? `${'#'.repeat(level)} ${line}` : line;
}

function blocksText(blocks: Block[] = [], between = '\n\n'): string {
  return blocks.map(blockText).filter(Boolean).join(between);
}

export function documentText({ blocks, notes }: Document): string {
  return [blocksText(blocks), ...notes.map((note) => `[^${note.id}]: ${blocksText(note.blocks).trim()}`)].join('\n\n');
}

/** A workbook's Markdown is only headings and tables, so dropping the tables' frames and escapes leaves its text. */
export function workbookText(markdown: string): string {
  return markdown
    .replace(/^\|(?: (?:---)? \|)+\n/gm, '')
    .replace(/^\| (.*) \|$/gm, (_row, cells: string) =>
      cells
        .replaceAll('<br>', '; ')
        .replace(/(?<![ |])[ |]+$/, '')
        .trimStart(),
    )
    .replace(/\\([!-/:-@[-`{}~])/g, '$1')
    .replaceAll('&amp;', '&');
}
