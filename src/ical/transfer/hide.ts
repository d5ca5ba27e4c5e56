/** Removes hidden fields from an item. Any property might repeat a hidden field, so only known properties are kept. */
import type { Access } from '../../model/access.ts';
import { addLine, type Component, componentsOf, isComponent, type Node, newComponent } from '../format/component.ts';
import { type Line, newLine, partsOf } from '../format/line.ts';
import type { IcalItem } from '../items/item.ts';
import { NO_STAMP } from './standalone.ts';

const PLAIN = [
  ...['UID', 'SUMMARY', 'DTSTART', 'DTEND', 'DUE', 'DURATION', 'RRULE', 'EXRULE', 'RDATE', 'EXDATE', 'RECURRENCE-ID'],
  ...['STATUS', 'TRANSP', 'X-MICROSOFT-CDO-BUSYSTATUS', 'PRIORITY', 'COMPLETED', 'X-FLAGGED'],
];
const DETAILS = ['DESCRIPTION', 'URL', 'LOCATION', 'GEO', 'X-APPLE-STRUCTURED-LOCATION'];
const PEOPLE = ['ATTENDEE', 'ORGANIZER', 'CREATED', 'LAST-MODIFIED', 'DTSTAMP', 'SEQUENCE'];
const ALARM = ['TRIGGER', 'REPEAT', 'DURATION', 'X-APPLE-PROXIMITY'];
const PARAMETERS =
  /^(TZID|VALUE|RANGE|RELATED|CN|PARTSTAT|ROLE|CUTYPE|X-(TZID|EXACT-TEXT|TITLE|APPLE-RADIUS|COORDINATES))$/;

function linesAmong({ children }: Component, names: string[]): Line[] {
  return children.flatMap((node) => {
    if (isComponent(node) || !names.includes(node.name)) return [];
    const { parameters, value } = partsOf(node);
    return newLine(
      node.name,
      value,
      Object.fromEntries(Object.entries(parameters).filter(([name]) => PARAMETERS.test(name))),
    );
  });
}

export function removeHidden({ components }: IcalItem, { details, people }: Pick<Access, 'details' | 'people'>): void {
  if (details && people) return;
  const places = details ? ['X-APPLE-STRUCTURED-LOCATION'] : [];
  const alert = [newLine('ACTION', 'DISPLAY'), newLine('DESCRIPTION', 'Reminder')];
  for (const component of components) {
    const alarms: Node[] = componentsOf(component, 'VALARM').map((alarm) =>
      newComponent('VALARM', [...alert, ...linesAmong(alarm, [...ALARM, ...places])]),
    );
    component.children = [
      ...linesAmong(component, [...PLAIN, ...(details ? DETAILS : []), ...(people ? PEOPLE : [])]),
      ...alarms,
    ];
    if (!people) addLine(component, NO_STAMP);
  }
}
