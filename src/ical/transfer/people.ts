/** An imported item keeps its people under names that no server acts on, so that nobody is ever invited. */
import { type Component, componentsOf, isComponent, lineOf, setLine, wordOf } from '../format/component.ts';
import { newLine } from '../format/line.ts';
import type { IcalItem } from '../items/item.ts';
import { renamed } from './tidy.ts';

const PREFIX = 'X-IMPORTED-';
const PEOPLE = ['ATTENDEE', 'ORGANIZER'];

function rename(component: Component, from: string, to: string): boolean {
  let found = false;
  component.children = component.children.map((node) => {
    const name = PEOPLE.find((each) => from + each === node.name);
    if (!name || isComponent(node)) return node;
    found = true;
    return renamed(node, to + name);
  });
  return found;
}

/** Says what it found: people, and alarms that would send mail or run a program, which become plain alerts. */
export function silence({ components }: IcalItem): { hadPeople: boolean; hadActions: boolean } {
  const found = { hadPeople: false, hadActions: false };
  for (const component of components) {
    if (rename(component, '', PREFIX)) found.hadPeople = true;
    for (const alarm of componentsOf(component, 'VALARM')) {
      rename(alarm, '', PREFIX);
      if (!['EMAIL', 'PROCEDURE'].includes(wordOf(alarm, 'ACTION'))) continue;
      setLine(alarm, newLine('ACTION', 'DISPLAY'));
      if (!lineOf(alarm, 'DESCRIPTION')) setLine(alarm, newLine('DESCRIPTION', 'Reminder'));
      found.hadActions = true;
    }
  }
  return found;
}

/** For an export. An event to which people have really been invited since keeps those. */
export function unsilence({ components }: IcalItem): void {
  for (const component of components) if (!lineOf(component, 'ORGANIZER')) rename(component, PREFIX, '');
}

export function isSilenced(name: string): boolean {
  return name.startsWith(PREFIX);
}
