/** The events and to-dos in a file, and adding, taking out and stamping them. */
import { hash, randomBytes } from 'node:crypto';
import { dropJoiningStrays } from '../format/broken-lines.ts';
import {
  type Component,
  copyOf,
  isComponent,
  keywordOf,
  lineOf,
  type Node,
  newComponent,
  setLine,
  setText,
  textOf,
} from '../format/component.ts';
import { containersOf, type Document, serialize } from '../format/document.ts';
import { type Bytes, newLine } from '../format/line.ts';
import { keepFloatingMeanings } from '../time/calendar-zone.ts';
import { stampLine } from '../time/values.ts';
import { addZoneBlock, defineZones, tzidOf, zoneBlocks } from '../time/zones.ts';

export type ItemType = 'VEVENT' | 'VTODO';

/** An event with its overrides, or one to-do. */
export interface IcalItem {
  type: ItemType;
  uid: string;
  /** Why `uid` was made from the item's content: the file gives no UID, or gives the same UID to another item. */
  madeUp?: 'missing' | 'repeated';
  components: Component[];
  document: Document;
}

export function shortHash(text: string, length: number): string {
  return hash('sha256', text).slice(0, length);
}

/** A UID of 80 random bits, which is unique enough and takes half the tokens of a UUID. */
export function newUid(): string {
  return randomBytes(10).toString('hex');
}

export function isOverride(component: Component): boolean {
  return lineOf(component, 'RECURRENCE-ID') !== undefined;
}

export function itemsOf(document: Document, fileName: string): IcalItem[] {
  const items = new Map<string, IcalItem>();
  const lastMadeUp = new Map<string, string>();
  const withMaster = new Set<string>();
  for (const container of containersOf(document)) {
    for (const component of container.children) {
      const type = component.name;
      if ((type !== 'VEVENT' && type !== 'VTODO') || !isComponent(component)) continue;
      const written = textOf(component, 'UID')?.trim();
      const overrides = isOverride(component);
      // An instance of a to-do that was completed or edited apart is a reminder of its own.
      let uid =
        written && type === 'VTODO' && overrides ? `${written}_${keywordOf(component, 'RECURRENCE-ID')}` : written;
      const known = uid ? items.get(type + uid) : undefined;
      if (known && (overrides || !withMaster.has(type + uid))) {
        if (!overrides) withMaster.add(type + uid);
        known.components.push(component);
        continue;
      }
      const madeUp = known ? 'repeated' : uid ? undefined : 'missing';
      if (known || !uid) {
        const content = [fileName, ...['SUMMARY', 'DTSTART', 'DUE'].map((name) => keywordOf(component, name))].join();
        uid = lastMadeUp.get(type + content) ?? shortHash(content, 20);
        while (items.has(type + uid)) uid = shortHash(uid, 20);
        lastMadeUp.set(type + content, uid);
      }
      if (!overrides) withMaster.add(type + uid);
      items.set(type + uid, { type, uid, madeUp, components: [component], document });
    }
  }
  return [...items.values()];
}

/** Writes a made-up UID into the item, so that its id outlasts the edit. */
export function pinUid(item: IcalItem): void {
  if (item.madeUp) for (const component of item.components) setText(component, 'UID', item.uid);
}

function newCalendar(children: Node[]): Component {
  const header = [newLine('VERSION', '2.0'), newLine('PRODID', '-//apple-events-mcp//EN')];
  return newComponent('VCALENDAR', [...header, ...children]);
}

export function newDocument(children: Node[]): Document {
  return { name: '', children: [newCalendar(children)], lead: '', lineEnd: '\r\n' };
}

export function newItem(type: ItemType): { item: IcalItem; component: Component } {
  const uid = newUid();
  const now = Date.now();
  const stamps = ['DTSTAMP', 'CREATED', 'LAST-MODIFIED'].map((name) => stampLine(name, now));
  const component = newComponent(type, [newLine('UID', uid), ...stamps]);
  return { item: { type, uid, components: [component], document: newDocument([component]) }, component };
}

/** A copy of the item under a new UID, in a file of its own with the same zones. */
export function duplicate(item: IcalItem): IcalItem {
  const uid = newUid();
  const components = item.components.map(copyOf);
  for (const component of components) setText(component, 'UID', uid);
  const calendar = newCalendar([...zoneBlocks(item.document), ...components]);
  return { type: item.type, uid, components, document: { ...item.document, lead: '', children: [calendar] } };
}

export function sequenceOf(component: Component): number {
  return Number.parseInt(keywordOf(component, 'SEQUENCE'), 10) || 0;
}

/** Marks a component as edited now, with a new SEQUENCE. */
export function touch(component: Component): void {
  const now = Date.now();
  setLine(component, stampLine('DTSTAMP', now));
  setLine(component, stampLine('LAST-MODIFIED', now));
  setLine(component, newLine('SEQUENCE', String(sequenceOf(component) + 1)));
}

function isEntry(node: Node): node is Component {
  return isComponent(node) && node.name !== 'VCALENDAR';
}

/** Whether the item's file holds anything else: another item, a journal entry, or free and busy times. */
export function isShared({ document, components }: IcalItem): boolean {
  return containersOf(document).some(({ children }) =>
    children.some((node) => isEntry(node) && !components.includes(node)),
  );
}

/** The item's file without the other things in it. */
export function withoutOtherItems(item: IcalItem): Document {
  const keep = (container: Component): Node[] =>
    container.children.flatMap((node): Node[] => {
      if (isEntry(node)) return item.components.includes(node) ? [node] : [];
      return [isComponent(node) ? { ...node, children: keep(node) } : node];
    });
  return { ...item.document, children: keep(item.document) };
}

/** Where the item's first component stands among its neighbours. */
export function positionOf({ document, components }: IcalItem): number {
  const places = containersOf(document).map(({ children }) =>
    children.findIndex((node) => isComponent(node) && components.includes(node)),
  );
  return Math.max(...places);
}

export function removeComponents(item: IcalItem, unwanted: Component[]): void {
  const gone = new Set<unknown>(unwanted);
  for (const container of containersOf(item.document)) {
    container.children = container.children.filter((node) => !gone.has(node));
  }
  item.components = item.components.filter((component) => !gone.has(component));
}

/** Adds components, and the zones that their own file defines and this one does not. */
export function insert(document: Document, from: Pick<IcalItem, 'components' | 'document'>, position?: number): void {
  const calendar = containersOf(document).at(-1) ?? document;
  const first = calendar.children.findIndex(isComponent);
  const at = position === undefined || first < 0 ? calendar.children.length : Math.max(position, first);
  calendar.children.splice(at, 0, ...from.components);
  if (from.document === document) return;
  const defined = zoneBlocks(document).map(tzidOf);
  for (const block of zoneBlocks(from.document)) if (!defined.includes(tzidOf(block))) addZoneBlock(calendar, block);
}

export function addComponent(item: IcalItem, component: Component, source = item.document): void {
  insert(item.document, { components: [component], document: source });
  item.components.push(component);
}

/** The bytes to save for an edited file: inside a VCALENDAR, with its zones defined. */
export function serializeForSave(document: Document): Bytes {
  if (containersOf(document).length === 1) document.children = [newCalendar(document.children)];
  if (document.repairs) dropJoiningStrays(document);
  keepFloatingMeanings(document);
  defineZones(document);
  return serialize(document);
}
