/** The properties outside the model that a copy of an item takes along, and words for those that it does not. */
import { CONFERENCE_PROPERTIES } from '../events/conference.ts';
import { addLine, type Component, isComponent } from '../format/component.ts';
import { type Line, newLine, partsOf } from '../format/line.ts';
import { isSilenced } from '../transfer/people.ts';
import type { IcalItem } from './item.ts';
import { unshownIn } from './unshown.ts';

/** Without CLASS, the copy of a private event would be open to everyone who shares its calendar. */
const ALWAYS_COPIED = /^(CLASS|X-APPLE-TRAVEL-DURATION)$/;
const COPIED_DETAILS = /^(CATEGORIES|COLOR|COMMENT|CONTACT|RESOURCES|X-APPLE-TRAVEL-.*)$/;
/** A copy starts afresh, so it has no use for these. The model already shows the rest. */
const NOT_MISSED = ['STATUS', 'PERCENT-COMPLETE', 'EXRULE', 'X-ALT-DESC', ...CONFERENCE_PROPERTIES];

function wordsFor(name: string, component: Component): string[] {
  if (name === 'ATTACH') return ['its attachments'];
  // Between events, this only ties the pieces of a series together.
  if (name === 'RELATED-TO') return component.name === 'VTODO' ? ['its links to other reminders'] : [];
  if (isSilenced(name)) return name.endsWith('ATTENDEE') ? ['its attendees'] : [];
  return NOT_MISSED.includes(name) ? [] : ['what another program added to it'];
}

/** Hidden details are neither copied nor named. */
export function extrasIn(component: Component, seesDetails: boolean): { lines: Line[]; lost: string[] } {
  const isCopied = (name: string): boolean => ALWAYS_COPIED.test(name) || (seesDetails && COPIED_DETAILS.test(name));
  const missed = seesDetails ? unshownIn(component).filter(({ name }) => !isCopied(name)) : [];
  return {
    lines: component.children.filter((node): node is Line => !isComponent(node) && isCopied(node.name)),
    lost: [...new Set(missed.flatMap(({ name }) => wordsFor(name, component)))],
  };
}

export function withLines(item: IcalItem, lines: Line[] = []): IcalItem {
  for (const line of lines) {
    const { value, parameters } = partsOf(line);
    for (const component of item.components) addLine(component, newLine(line.name, value, parameters));
  }
  return item;
}
