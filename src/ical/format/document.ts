/** A file as a tree of its own lines: `serialize(parse(bytes))` is `bytes`. */
import { quote } from '../../core/errors.ts';
import { type Component, isComponent, type Node } from './component.ts';
import { type Bytes, foldLine, type Line, partsOf, unfold } from './line.ts';
import { Unreadable } from './unreadable.ts';

export interface Document extends Component {
  /** A byte-order mark and blank space before the first line. */
  lead: Bytes;
  lineEnd: string;
  /** The first line inside a component that is no property, as when a text was broken over lines by hand. */
  strayLine?: Bytes;
}

const LEAD = /^(?:\xef\xbb\xbf|[ \t\r\n])*/;
const LINE_END = /[\r\n](?![ \t\r\n])/g;
const ZONE_END = /[\r\n](?:(END:VTIMEZONE)|BEGIN:V)/gi;
const NAME = /^[\w.-]+(?= *[;:])/;
const MAX_DEPTH = 16;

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

/** A VTIMEZONE is most of a typical file and seldom needed, so it stays one `Line` of that name. */
export function parse(bytes: Bytes): Document {
  const lead = bytes.startsWith('B') ? '' : (LEAD.exec(bytes)?.[0] ?? '');
  const lineEnd = /\r\n|\r|\n/.exec(bytes)?.[0] ?? '\r\n';
  const document: Document = { name: '', children: [], lead, lineEnd };
  const outer: Component[] = [];
  let open: Component = document;
  for (let start = lead.length, end = 0; start < bytes.length; start = end) {
    end = endOfLine(bytes, start);
    const raw = bytes.slice(start, end);
    const line = { name: nameOf(raw), raw };
    if (line.name === 'BEGIN') {
      const name = componentName(line);
      if (name === 'VTIMEZONE') {
        end = endOfZone(bytes, end - 1);
        open.children.push({ name, raw: bytes.slice(start, end) });
        continue;
      }
      const component: Component = { name, begin: line, end: undefined, children: [] };
      open.children.push(component);
      if (outer.push(open) > MAX_DEPTH) throw new Unreadable(`it is nested more than ${MAX_DEPTH} levels deep`);
      open = component;
    } else if (line.name === 'END') {
      const parent = outer.pop();
      if (!parent || componentName(line) !== open.name) throw new Unreadable('its BEGIN and END lines do not match');
      open.end = line;
      open = parent;
    } else {
      if (line.name === '' && open !== document) document.strayLine ??= raw;
      open.children.push(line);
    }
  }
  if (open !== document) throw new Unreadable(`it stops before the end of its ${quote(open.name)}`);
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

/** Where items and zones may stand: in each VCALENDAR, or with none round them. */
export function containersOf(document: Document): Component[] {
  const containers: Component[] = [document];
  for (const node of document.children) if (node.name === 'VCALENDAR' && isComponent(node)) containers.push(node);
  return containers;
}
