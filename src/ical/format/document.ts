/** A file as a tree of its own lines: `serialize(parse(bytes))` is `bytes`. */
import { quote } from '../../core/errors.ts';
import { continuesText, endsInSoftBreak } from './broken-lines.ts';
import { type Component, isComponent, type Node, textOf } from './component.ts';
import { type Bytes, foldLine, type Line, partsOf, unfold } from './line.ts';
import { ENTRY_LINES, skipEntry } from './oversized.ts';
import { overLimit, Unreadable } from './unreadable.ts';

export interface Document extends Component {
  /** A byte-order mark and blank space before the first line. */
  lead: Bytes;
  lineEnd: string;
  /** The components that have a malformed line or lack their END, each with a description of how that was handled. */
  repairs?: Map<Component, string>;
}

/** The properties that take the calendar's X-WR-TIMEZONE. An item's other times are read on their clock. */
export const TAKES_CALENDAR_ZONE = ['DTSTART', 'DUE'];

const LEAD = /^(?:\xef\xbb\xbf|[ \t\r\n])*/;
const LINE_END = /[\r\n](?![ \t\r\n])/g;
const ZONE_END = /[\r\n](?:(END:VTIMEZONE)|BEGIN:V)/gi;
const NAME = /^[\w.-]+(?= *[;:])/;
const COMPONENT_NAME = /^[A-Z][\w-]*$/;
const MAX_DEPTH = 16;
const FILE_LINES = 1_000_000;
const FILE_ENTRIES = 100_000;

function endOfLine(bytes: Bytes, from: number): number {
  LINE_END.lastIndex = from;
  return LINE_END.test(bytes) ? LINE_END.lastIndex : bytes.length;
}

function endOfZone(bytes: Bytes, from: number): number {
  ZONE_END.lastIndex = from;
  if (!ZONE_END.exec(bytes)?.[1]) throw new Unreadable('a VTIMEZONE has no END line');
  return endOfLine(bytes, ZONE_END.lastIndex);
}

function nameOf(raw: Bytes): string {
  for (let at = 0; ; at++) {
    const code = raw.charCodeAt(at);
    if (code === 58 || code === 59) return raw.slice(0, at);
    // Nearly every name is capitals and hyphens, and needs no more work.
    if (!((code >= 65 && code <= 90) || code === 45)) return NAME.exec(unfold(raw))?.[0].toUpperCase() ?? '';
  }
}

function componentName(line: Line): string {
  return partsOf(line).value.trim().toUpperCase();
}

function noteRepair(document: Document, component: Component, repair: string): void {
  document.repairs ??= new Map();
  document.repairs.set(component, repair);
}

/** `line` ends at `end` in `bytes`. A slice joins it to the line before without copying either. */
function addProperty(document: Document, open: Component, line: Line, bytes: Bytes, end: number): void {
  const last = open.children.at(-1);
  const previous = last && !isComponent(last) ? last : undefined;
  const isSoft = previous !== undefined && endsInSoftBreak(previous);
  if (previous && (isSoft || continuesText(previous, line))) {
    const raw = bytes.slice(end - line.raw.length - previous.raw.length, end);
    open.children[open.children.length - 1] = { name: previous.name, raw };
    if (!isSoft) noteRepair(document, open, `a line that is not a property was read as more of its ${previous.name}`);
    return;
  }
  if (line.name === '' && open !== document) noteRepair(document, open, 'a line that is not a property was skipped');
  open.children.push(line);
}

function isEntry(name: string): boolean {
  return name === 'VEVENT' || name === 'VTODO';
}

/** The index in `stack` of the first open component that this line shows to lack its END. */
function unclosedFrom(stack: Component[], line: Line, name: string): number {
  if (line.name === 'END') return stack.findLastIndex((component) => component.name === name) + 1;
  const entry = isEntry(name) ? stack.findIndex((component) => isEntry(component.name)) : -1;
  return entry < 0 ? stack.length : entry;
}

function applyCalendarZone(calendar: Component): void {
  const calendarZone = textOf(calendar, 'X-WR-TIMEZONE')?.trim();
  if (!calendarZone) return;
  for (const entry of calendar.children.filter(isComponent))
    entry.children = entry.children.map((node) =>
      TAKES_CALENDAR_ZONE.includes(node.name) ? { ...node, calendarZone } : node,
    );
}

/** A VTIMEZONE is most of a typical file and seldom needed, so it stays one `Line` of that name. */
export function parse(bytes: Bytes): Document {
  const lead = bytes.startsWith('B') ? '' : (LEAD.exec(bytes)?.[0] ?? '');
  const lineEnd = /\r\n|\r|\n/.exec(bytes)?.[0] ?? '\r\n';
  const document: Document = { name: '', children: [], lead, lineEnd };
  const stack: Component[] = [];
  const open = (): Component => stack.at(-1) ?? document;
  let lineCount = 0;
  let entryCount = 0;
  /** The last event or to-do that began: where its content starts, and how many lines came before. */
  let entry: { component: Component; from: number; linesBefore: number } | undefined;
  for (let start = lead.length, end = 0; start < bytes.length; start = end) {
    if (++lineCount > FILE_LINES) throw overLimit(FILE_LINES, 'lines in one file');
    if (entry && lineCount - entry.linesBefore > ENTRY_LINES + 1 && stack.includes(entry.component)) {
      const skipped = skipEntry(bytes, entry.from, (at) => endOfLine(bytes, at));
      entry.component.children = skipped.children;
      stack.length = stack.indexOf(entry.component) + 1;
      [end, lineCount, entry] = [skipped.end, entry.linesBefore, undefined];
      continue;
    }
    end = endOfLine(bytes, start);
    const raw = bytes.slice(start, end);
    const line = { name: nameOf(raw), raw };
    const name = line.name === 'BEGIN' || line.name === 'END' ? componentName(line) : undefined;
    // A component's name is one word, so "End: 5 pm" is a line of some text.
    if (name === undefined || !COMPONENT_NAME.test(name)) {
      addProperty(document, open(), name === undefined ? line : { name: '', raw }, bytes, end);
      continue;
    }
    const kept = unclosedFrom(stack, line, name);
    if (line.name === 'END' && kept === 0) throw new Unreadable('its BEGIN and END lines do not match');
    if (kept < stack.length)
      for (const unclosed of stack.splice(kept)) noteRepair(document, unclosed, 'a missing END line was assumed');
    if (line.name === 'END') {
      open().end = line;
      if (name === 'VCALENDAR') applyCalendarZone(open());
      stack.pop();
    } else if (name === 'VTIMEZONE') {
      end = endOfZone(bytes, end - 1);
      open().children.push({ name, raw: bytes.slice(start, end) });
    } else {
      const component: Component = { name, begin: line, end: undefined, children: [] };
      open().children.push(component);
      if (isEntry(name)) entry = { component, from: end, linesBefore: lineCount };
      if (isEntry(name) && ++entryCount > FILE_ENTRIES) throw overLimit(FILE_ENTRIES, 'events and to-dos in one file');
      if (stack.push(component) > MAX_DEPTH) throw new Unreadable(`it is nested more than ${MAX_DEPTH} levels deep`);
    }
  }
  if (stack.length > 0) throw new Unreadable(`it stops before the end of its ${quote(open().name)}`);
  if (!document.children.some(isComponent)) throw new Unreadable('it is not iCalendar text in UTF-8');
  return document;
}

export function serialize(document: Document): Bytes {
  const pieces: Bytes[] = [];
  const write = (node: Node | undefined): void => {
    if (!node) return;
    if (isComponent(node)) {
      for (const child of [node.begin, ...node.children, node.end]) write(child);
      return;
    }
    const last = pieces.at(-1)?.at(-1);
    if (last && last !== '\n' && last !== '\r') pieces.push(document.lineEnd);
    pieces.push(node.isNew ? foldLine(node.raw, document.lineEnd) : node.raw);
  };
  write(document);
  return document.lead + pieces.join('');
}

/** The components that may hold items and zones: each VCALENDAR, and the document itself. */
export function containersOf(document: Document): Component[] {
  const containers: Component[] = [document];
  for (const node of document.children) if (node.name === 'VCALENDAR' && isComponent(node)) containers.push(node);
  return containers;
}
