/** The part of a text that shows why it matched. */
import { fold } from '../names.ts';
import { type Query, wantedLeaves } from './query.ts';
import { type Place, type Scanner, scannerOf } from './scan.ts';

const CHARACTERS_BEFORE = 60;
const PASSAGE_LENGTH = 180;
const LINES_COMPARED = 50;
const LONG_TEXT = 500;

/** The matches on the line that has the most of the query's words, and of several such lines the first. */
function bestPlaces(folded: string, scanners: Scanner[]): Place[] {
  const byLine = new Map<number, Place[]>();
  for (const { find } of scanners) {
    for (let count = 0, place = find(folded); place && count < LINES_COMPARED; count++) {
      const line = folded.lastIndexOf('\n', place.start);
      byLine.set(line, [...(byLine.get(line) ?? []), place]);
      const end = folded.indexOf('\n', place.end);
      place = end < 0 || scanners.length === 1 ? undefined : find(folded, end);
    }
  }
  return [...byLine].sort(([a, first], [b, second]) => second.length - first.length || a - b)[0]?.[1] ?? [];
}

/** Folding changes the length of some characters, so a place in the folded line is found in the line by bisection. */
function unfoldedOffset(line: string, offset: number): number {
  let [low, high] = [0, line.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (fold(line.slice(0, middle)).length > offset) high = middle;
    else low = middle;
  }
  return low;
}

function lineNumberAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length - 1;
}

function passageAt(text: string, folded: string, places: Place[]): string {
  const first = Math.min(...places.map(({ start }) => start));
  // A phrase can run on into the next line.
  const lastLine = lineNumberAt(folded, Math.max(...places.map(({ end }) => end)));
  const lines = text.split('\n', lastLine + 1).slice(lineNumberAt(folded, first));
  const line = lines.map((each) => each.replace(/\r$/, '')).join(' ');
  const offset = first - folded.lastIndexOf('\n', first) - 1;
  const start = line.length > PASSAGE_LENGTH ? Math.max(0, unfoldedOffset(line, offset) - CHARACTERS_BEFORE) : 0;
  const piece = line.slice(start, start + PASSAGE_LENGTH).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '');
  return `${start > 0 ? '…' : ''}${piece.trim()}${start + PASSAGE_LENGTH < line.length ? '…' : ''}`;
}

/** The line at `at` and the next one. */
function twoLinesAt(text: string, at: number): string {
  const end = text.indexOf('\n', text.indexOf('\n', at) + 1);
  return text.slice(text.lastIndexOf('\n', at) + 1, end > at ? end : undefined);
}

/** Gives the passage of a text, or `undefined` if none of the query's words is in it. */
export function passageFinder(query: Query): (text: string) => string | undefined {
  const scanners = wantedLeaves(query).map(scannerOf);
  const hint = new RegExp(scanners[0]?.hint ?? '', 'i');
  return (text) => {
    // The first likely line mostly has all the words, which spares folding the rest of a long text.
    const likely = text.length > LONG_TEXT ? text.search(hint) : -1;
    for (const part of likely < 0 ? [text] : [twoLinesAt(text, likely), text]) {
      const folded = fold(part);
      const places = bestPlaces(folded, scanners);
      if (places.length >= (part === text ? 1 : scanners.length)) return passageAt(part, folded, places);
    }
    return undefined;
  };
}
