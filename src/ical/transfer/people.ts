/** An imported item keeps its people under names that no server acts on, so that nobody is ever invited. */
import { type Component, componentsOf, isComponent, keywordOf, lineOf, setLine } from '../format/component.ts';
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

/** Renames an item's people, and makes plain alerts of alarms that would send mail or run a program. */
export function silence({ components }: IcalItem): { hadPeople: boolean; hadActions: boolean } {
  const found = { hadPeople: false, hadActions: false };
  for (const component of components) {
    if (rename(component, '', PREFIX)) found.hadPeople = true;
    for (const alarm of componentsOf(component, 'VALARM')) {
      rename(alarm, '', PREFIX);
      if (!['EMAIL', 'PROCEDURE'].includes(keywordOf(alarm, 'ACTION'))) continue;
      setLine(alarm, newLine('ACTION', 'DISPLAY'));
      if (!lineOf(alarm, 'DESCRIPTION')) setLine(alarm, newLine('DESCRIPTION', 'Reminder'));
      found.hadActions = true;
    }
  }
  return found;
}

/** Gives imported people their standard names back for an export, unless people have really been invited since. */
export function restorePeople({ components }: IcalItem): void {
  for (const component of components) if (!lineOf(component, 'ORGANIZER')) rename(component, PREFIX, '');
}

export function isSilenced(name: string): boolean {
  return name.startsWith(PREFIX);
}
