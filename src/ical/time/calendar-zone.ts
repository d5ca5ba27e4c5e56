/** X-WR-TIMEZONE, which says in what zone a calendar's floating times are meant. */
import { localZone } from '../../core/time/zone.ts';
import { isComponent, type Node, textOf } from '../format/component.ts';
import { containersOf, type Document, TAKES_CALENDAR_ZONE } from '../format/document.ts';
import { type Line, newLine, partsOf } from '../format/line.ts';

const FLOATING_TIME = /^\s*[\d-]+T[\d:]+\s*$/i;

/** A floating time with its zone written out. Any other line stays as it is. */
export function withZoneWritten(line: Line, zone: string): Line {
  const { parameters, value } = partsOf(line);
  return parameters.TZID || !FLOATING_TIME.test(value)
    ? line
    : newLine(line.name, value, { ...parameters, TZID: zone });
}

/** A floating time that is new, or comes from another file, would change its meaning under this calendar's zone. */
export function keepFloatingMeanings(document: Document): void {
  for (const calendar of containersOf(document).slice(1)) {
    const zone = textOf(calendar, 'X-WR-TIMEZONE')?.trim() || undefined;
    const settle = (node: Node): typeof node =>
      isComponent(node) || node.calendarZone === zone || !TAKES_CALENDAR_ZONE.includes(node.name)
        ? node
        : withZoneWritten(node, node.calendarZone ?? localZone());
    for (const entry of calendar.children) if (isComponent(entry)) entry.children = entry.children.map(settle);
  }
}
