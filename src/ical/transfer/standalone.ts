/** One item as a file of its own, spelled as every server and program will take it. */
import {
  addLine,
  type Component,
  componentsOf,
  isComponent,
  keywordOf,
  lineOf,
  linesOf,
  type Node,
  newComponent,
  remove,
  setLine,
  setText,
} from '../format/component.ts';
import { containersOf, type Document } from '../format/document.ts';
import { type Line, newLine, partsOf } from '../format/line.ts';
import { unescapeText } from '../format/text.ts';
import { type IcalItem, newDocument } from '../items/item.ts';
import { currentToDo } from '../reminders/repeat.ts';
import { clockForTzid, tzidOf, zoneBlocks } from '../time/zones.ts';
import { renamed, tidyLine, writeFlaggedDaysAsDates } from './tidy.ts';

const zonesByDocument = new WeakMap<Document, Map<string, Line>>();

/** One file may hold thousands of items, and is searched for its zones once. */
function zonesOf(document: Document): Map<string, Line> {
  let zones = zonesByDocument.get(document);
  if (!zones) {
    zones = new Map(
      zoneBlocks(document)
        .toReversed()
        .map((block) => [tzidOf(block), tidyZone(block)]),
    );
    zonesByDocument.set(document, zones);
  }
  return zones;
}

function tidyZone({ name, raw }: Line): Line {
  const lines = raw
    .split(/[\r\n]+/)
    .map((line) => line.replace(/^(BEGIN:.*|END:.*|[\w-]+)/i, (word) => word.trim().toUpperCase()));
  return { name, raw: `${lines.filter((line) => line.trim()).join('\r\n')}\r\n` };
}

export function mapLines(component: Component, change: (line: Line) => Line | undefined): Component {
  const children = component.children.flatMap((node): Node | [] =>
    isComponent(node) ? mapLines(node, change) : (change(node) ?? []),
  );
  return newComponent(component.name, children);
}

export function zoneOf(line: Line): string | undefined {
  return /;\s*TZID/i.test(line.raw) ? partsOf(line).parameters.TZID : undefined;
}

export function lineInZone(line: Line, tzid: string): Line {
  const { parameters, value } = partsOf(line);
  return newLine(line.name, value, { ...parameters, TZID: tzid });
}

const instancesByDocument = new WeakMap<Document, Map<string, Line[]>>();

/** The RECURRENCE-ID lines of a file's to-dos, by UID in upper case. A file is searched for them once. */
function toDoInstancesOf(document: Document): Map<string, Line[]> {
  let instances = instancesByDocument.get(document);
  if (!instances) {
    instances = new Map();
    for (const toDo of containersOf(document).flatMap((container) => componentsOf(container, 'VTODO'))) {
      const uid = keywordOf(toDo, 'UID');
      if (!instances.has(uid)) instances.set(uid, []);
      instances.get(uid)?.push(...linesOf(toDo, 'RECURRENCE-ID'));
    }
    instancesByDocument.set(document, instances);
  }
  return instances;
}

/** An instance that was done or edited apart becomes a to-do of its own, so its series must skip that date. */
function separateToDo(source: IcalItem, item: IcalItem, component: Component): void {
  remove(component, 'RECURRENCE-ID');
  if (!lineOf(component, 'RRULE') || source.madeUp) return;
  for (const line of toDoInstancesOf(source.document).get(source.uid.toUpperCase()) ?? [])
    addLine(component, renamed(line, 'EXDATE'));
  currentToDo(item, true);
}

/** A copy under the UID given, with the zones that it uses. A zone that is not defined takes its IANA name. */
export function standalone(source: IcalItem, uid = source.uid): IcalItem {
  const zones = zonesOf(source.document);
  const used = new Set<Line>();
  const tidy = (written: Line): Line | undefined => {
    const line = tidyLine(written);
    const tzid = line && zoneOf(line);
    if (!tzid) return line;
    const block = zones.get(unescapeText(tzid).trim());
    if (block) {
      used.add(block);
      return line;
    }
    const { name, isOffsetOnly } = clockForTzid(tzid, newDocument([]));
    return name && name !== tzid && !isOffsetOnly ? lineInZone(line, name) : line;
  };
  const components = source.components.map((component) => mapLines(component, tidy));
  const item: IcalItem = { type: source.type, uid, components, document: newDocument([...used, ...components]) };
  for (const component of components) {
    setText(component, 'UID', uid);
    if (!lineOf(component, 'DTSTAMP')) setLine(component, NO_STAMP);
    if (item.type === 'VTODO') separateToDo(source, item, component);
  }
  if (item.type === 'VEVENT') writeFlaggedDaysAsDates(item);
  return item;
}

/** The format demands a DTSTAMP. This fixed stamp tells nothing, and keeps every export the same. */
export const NO_STAMP = newLine('DTSTAMP', '19700101T000000Z');
