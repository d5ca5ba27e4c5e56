/** An event or to-do with too many lines to parse. It keeps its bytes, so that its neighbours can still be edited. */
import type { Bytes, Line } from './line.ts';

/** The most lines that one VEVENT or VTODO may have, with its alarms. */
export const ENTRY_LINES = 20_000;
/** The name of a `Line` that stands for many which were not parsed. No property can have it. */
export const UNPARSED = '(unparsed)';

const ENTRY_END = /[\r\n](?:END *: *V(?:EVENT|TODO|CALENDAR)|BEGIN *: *V(?:EVENT|TODO))[ \t]*(?![^\r\n])/gi;
/** The properties by which a warning names an item. */
const NAMING = ['UID', 'SUMMARY', 'RECURRENCE-ID'];

/** The content of the entry that begins at `from`, with only the lines that name it parsed, and where it ends. */
export function skipEntry(
  bytes: Bytes,
  from: number,
  endOfLine: (start: number) => number,
): { children: Line[]; end: number } {
  ENTRY_END.lastIndex = from;
  const end = (ENTRY_END.exec(bytes)?.index ?? bytes.length - 1) + 1;
  // The search starts at the line end before the content.
  const content = bytes.slice(from - 1, end);
  const naming = NAMING.map((name) => ({ name, offset: content.search(new RegExp(`[\r\n]${name}[;:]`, 'i')) }));
  const children: Line[] = [];
  let at = from;
  for (const { name, offset } of naming.filter(({ offset }) => offset >= 0).sort((a, b) => a.offset - b.offset)) {
    const start = from + offset;
    children.push({ name: UNPARSED, raw: bytes.slice(at, start) });
    at = endOfLine(start);
    children.push({ name, raw: bytes.slice(start, at) });
  }
  return { children: [...children, { name: UNPARSED, raw: bytes.slice(at, end) }], end };
}
