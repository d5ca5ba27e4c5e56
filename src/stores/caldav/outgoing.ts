/** A resource's text as servers will take it. */
import { AppError } from '../../core/errors.ts';
import { setTimes } from '../../ical/events/fields.ts';
import { endOfLength, readSeries } from '../../ical/events/series.ts';
import { type Component, isComponent, lineOf, remove } from '../../ical/format/component.ts';
import { containersOf, parse, serialize } from '../../ical/format/document.ts';
import type { Bytes } from '../../ical/format/line.ts';
import { itemsOf } from '../../ical/items/item.ts';
import { withSpareCoordinates } from '../../ical/items/place.ts';
import { exceededLimit } from './limits.ts';

function protectPlaces(component: Component): void {
  component.children = component.children.map((node) => {
    if (!isComponent(node)) return withSpareCoordinates(node);
    protectPlaces(node);
    return node;
  });
}

/** RFC 5545 allows each of these once in an event or a to-do. */
const SINGLE_VALUED = new Set([
  ...['UID', 'DTSTAMP', 'CREATED', 'LAST-MODIFIED', 'SEQUENCE', 'RECURRENCE-ID', 'ORGANIZER', 'CLASS', 'STATUS'],
  ...['SUMMARY', 'DESCRIPTION', 'LOCATION', 'GEO', 'URL', 'PRIORITY', 'TRANSP'],
  ...['DTSTART', 'DTEND', 'DUE', 'DURATION', 'COMPLETED', 'PERCENT-COMPLETE'],
]);

/** Keeps the first, which is the one that is read. Cyrus doubles TRANSP in a guest's copy, and then refuses that copy. */
function dropRepeats(component: Component): void {
  const seen = new Set<string>();
  component.children = component.children.filter(
    ({ name }) => !SINGLE_VALUED.has(name) || (!seen.has(name) && seen.add(name)),
  );
}

export function outgoing(bytes: Bytes): Bytes {
  const document = parse(bytes);
  for (const calendar of containersOf(document)) remove(calendar, 'METHOD');
  for (const { components } of itemsOf(document, '')) components.forEach(dropRepeats);
  protectPlaces(document);
  const text = serialize({ ...document, lead: '' });
  const excess = exceededLimit(text);
  if (excess) throw new AppError('limit_exceeded', `The item is too large for CalDAV: ${excess}. Nothing was written.`);
  return text;
}

/** Gives every event a DTEND, in place of a DURATION or of no end. */
export function withEnds(bytes: Bytes): Bytes {
  const document = parse(bytes);
  for (const item of itemsOf(document, '').filter(({ type }) => type === 'VEVENT')) {
    const { master, overrides } = readSeries(item);
    for (const { component, start, length } of [...(master ? [master] : []), ...overrides.values()]) {
      if (lineOf(component, 'DTEND')) continue;
      remove(component, 'DURATION');
      setTimes(component, start, endOfLength(start, length), document);
    }
  }
  return serialize(document);
}
