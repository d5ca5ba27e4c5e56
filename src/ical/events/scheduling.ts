/** Writes to an event of which other people hold copies. */
import { AppError } from '../../core/errors.ts';
import {
  addLine,
  type Component,
  isComponent,
  keywordOf,
  lineOf,
  linesOf,
  type Node,
  setLine,
  setLines,
} from '../format/component.ts';
import { newLine, partsOf, unfold } from '../format/line.ts';
import { type IcalItem, isOverride, sequenceOf, touch } from '../items/item.ts';
import { stampLine } from '../time/values.ts';
import { addressOf, isOwner } from './people.ts';

function isGuest({ components }: IcalItem, addresses: string[]): boolean {
  const [organizer] = components.flatMap((component) => linesOf(component, 'ORGANIZER'));
  return organizer !== undefined && addresses.length > 0 && !isOwner(organizer, addresses);
}

function counterpart(component: Component, { components }: IcalItem): Component | undefined {
  const slot = keywordOf(component, 'RECURRENCE-ID');
  return (
    components.find((other) => keywordOf(other, 'RECURRENCE-ID') === slot) ??
    components.find((other) => !isOverride(other))
  );
}

export function hasAttendees({ components }: IcalItem): boolean {
  return components.some((component) => lineOf(component, 'ATTENDEE'));
}

const NOT_SENT = ['VALARM', 'DTSTAMP', 'LAST-MODIFIED', 'SEQUENCE'];

/** What the attendees' copies would say. */
function sharedText({ components }: IcalItem): string {
  const textOf = (node: Node): string => (isComponent(node) ? node.children.map(textOf).join('\n') : unfold(node.raw));
  return components
    .flatMap(({ children }) => children.filter(({ name }) => !NOT_SENT.includes(name)).map(textOf))
    .join('\n');
}

/**
 * Restores the stored SEQUENCE where a new one must not be sent. A server that schedules refuses a new SEQUENCE from a
 * guest, and sends the organiser's to every attendee, even if only alarms changed.
 */
export function keepSequence(item: IcalItem, stored: IcalItem, addresses: string[]): void {
  if (!isGuest(stored, addresses) && sharedText(item) !== sharedText(stored)) return;
  for (const component of item.components) {
    const old = counterpart(component, stored);
    if (old) setLines(component, 'SEQUENCE', linesOf(old, 'SEQUENCE'));
  }
}

/** An undo is a new revision to the attendees, who would ignore a lower SEQUENCE. Their replies since then stay. */
export function asNewRevision(item: IcalItem, stored: IcalItem | undefined, addresses: string[]): void {
  if (!hasAttendees(item)) return;
  // The cancellation of a deleted event took a number too.
  const latest = Math.max(...[...item.components, ...(stored?.components ?? [])].map(sequenceOf)) + (stored ? 0 : 1);
  for (const component of item.components) {
    const old = stored && counterpart(component, stored);
    const replies = new Map((old ? linesOf(old, 'ATTENDEE') : []).map((line) => [addressOf(line), line]));
    const attendees = linesOf(component, 'ATTENDEE').map((line) => replies.get(addressOf(line)) ?? line);
    setLines(component, 'ATTENDEE', attendees);
    setLine(component, stampLine('DTSTAMP', Date.now()));
    if (!isGuest(item, addresses)) setLine(component, newLine('SEQUENCE', String(latest + 1)));
  }
  if (stored) keepSequence(item, stored, addresses);
}

/** Returns the addresses that were not attendees already. The server sends the invitations when the event is saved. */
export function addAttendees(item: IcalItem, invited: string[], addresses: string[]): string[] {
  const own = addresses.find((address) => /^mailto:/i.test(address));
  if (!own) throw new AppError('unsupported', 'The CalDAV account has no e-mail address to invite people from.');
  if (isGuest(item, addresses)) {
    throw new AppError('unsupported', 'Someone else organises this event, and only they can invite people to it.');
  }
  const added = new Set<string>();
  for (const component of item.components) {
    if (!lineOf(component, 'ORGANIZER')) {
      addLine(component, newLine('ORGANIZER', own));
      addLine(component, newLine('ATTENDEE', own, { ROLE: 'CHAIR', PARTSTAT: 'ACCEPTED' }));
    }
    const known = linesOf(component, 'ATTENDEE').map((line) => addressOf(line).toLowerCase());
    for (const address of invited.filter((each) => !known.includes(`mailto:${each.toLowerCase()}`))) {
      addLine(component, newLine('ATTENDEE', `mailto:${address}`, { PARTSTAT: 'NEEDS-ACTION', RSVP: 'TRUE' }));
      added.add(address);
    }
    touch(component);
  }
  return [...added];
}

/** The server sends the answer to the organiser when the event is saved. */
export function setAnswer(component: Component, answer: string, addresses: string[]): void {
  const lines = linesOf(component, 'ATTENDEE').map((line) => {
    if (!isOwner(line, addresses)) return line;
    const { parameters, value } = partsOf(line);
    return newLine('ATTENDEE', value, { ...parameters, PARTSTAT: answer.toUpperCase(), RSVP: undefined });
  });
  setLines(component, 'ATTENDEE', lines);
  touch(component);
}
