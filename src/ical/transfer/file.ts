/** Reads the items of an .ics file, and writes items as one. */
import { AppError } from '../../core/errors.ts';
import { type Component, isComponent, keywordOf, setLine } from '../format/component.ts';
import { containersOf, type Document, parse } from '../format/document.ts';
import { foldLine, fromBytes, type Line, newLine, toBytes } from '../format/line.ts';
import { textLine, unescapeText } from '../format/text.ts';
import { Unreadable } from '../format/unreadable.ts';
import { type IcalItem, isOverride, itemsOf, newDocument, serializeForSave, shortHash } from '../items/item.ts';
import { clockForTzid, tzidOf, zoneBlocks } from '../time/zones.ts';
import { lineInZone, mapLines, zoneOf } from './standalone.ts';

const KNOWN = ['VCALENDAR', 'VEVENT', 'VTODO', 'VTIMEZONE'];

export interface CalendarFile {
  items: IcalItem[];
  /** The names of the components that are neither events nor to-dos. */
  others: string[];
  /** The VCALENDAR in which a component stands. Files that were joined have several. */
  calendarOf(component: Component): Component | undefined;
  /** The METHOD, such as REQUEST or CANCEL, of the calendar in which an item stands. It may be empty. */
  methodOf(item: Pick<IcalItem, 'components'>): string;
}

function notICalendar(reason: string): AppError {
  return new AppError('invalid_input', `The calendar text cannot be read: ${reason}. Nothing was imported.`);
}

/** Text that was copied from a page or a terminal may have the same blanks at the end of every line. */
function withoutPadding(text: string): string {
  const padding = /^BEGIN:V\w+([ \t]{1,80})$/im.exec(text)?.[1];
  return padding ? text.replace(new RegExp(`${padding}$`, 'gm'), '') : text;
}

function parseFile(text: string): Document {
  // The format forbids control characters, and a line of nothing but spaces would continue the line before it.
  const bytes = toBytes(withoutPadding(text).replace(/[^\P{Cc}\t\r\n]/gu, '')).replace(
    /([\r\n])[ \t]+(?=[\r\n]+(?![ \t\r\n])|$)/g,
    '$1',
  );
  try {
    return parse(bytes);
  } catch (error) {
    throw error instanceof Unreadable ? notICalendar(error.reason) : error;
  }
}

export function readCalendarFile(text: string): CalendarFile {
  const document = parseFile(text);
  const others: string[] = [];
  const sources = new Map<Component, { calendar: Component; method: string }>();
  for (const container of containersOf(document)) {
    const source = { calendar: container, method: keywordOf(container, 'METHOD') };
    for (const component of container.children.filter(isComponent)) {
      if (!KNOWN.includes(component.name)) others.push(component.name);
      sources.set(component, source);
      // In files that were joined, a cancelled occurrence may follow its live series.
      if (source.method === 'CANCEL' && isOverride(component)) setLine(component, newLine('STATUS', 'CANCELLED'));
    }
  }
  return {
    items: itemsOf(document, ''),
    others,
    calendarOf: (component) => sources.get(component)?.calendar,
    methodOf({ components }) {
      const main = components.find((component) => !isOverride(component)) ?? components.at(-1);
      return (main && sources.get(main)?.method) ?? '';
    },
  };
}

function withTzid({ name, raw }: Line, tzid: string): Line {
  return {
    name,
    raw: raw.replace(/^TZID[;:].*(\r\n[ \t].*)*\r\n/m, () => foldLine(textLine('TZID', tzid).raw, '\r\n')),
  };
}

/** Joins standalone items into one file. Two items may define one zone name differently, as Exchange's do. */
export function writeCalendarFile(items: IcalItem[]): string {
  const zones = new Map<string, Line>();
  const components: Component[] = [];
  for (const { document, components: own } of items) {
    const newNames = new Map<string, string>();
    for (const block of zoneBlocks(document)) {
      const tzid = tzidOf(block);
      const known = zones.get(tzid);
      if (!known) zones.set(tzid, block);
      if (!known || known.raw === block.raw || clockForTzid(tzid, document).name) continue;
      const name = `${tzid} ${shortHash(block.raw, 6)}`;
      newNames.set(tzid, name);
      zones.set(name, withTzid(block, name));
    }
    const rezoned = (line: Line): Line => {
      const name = newNames.get(unescapeText(zoneOf(line) ?? '').trim());
      return name ? lineInZone(line, name) : line;
    };
    for (const component of own) components.push(newNames.size > 0 ? mapLines(component, rezoned) : component);
  }
  return fromBytes(serializeForSave(newDocument([...zones.values(), ...components])));
}
