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

export function outgoing(bytes: Bytes): Bytes {
  const document = parse(bytes);
  for (const calendar of containersOf(document)) remove(calendar, 'METHOD');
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
