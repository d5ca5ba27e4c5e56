/** Writes to an event of which other people hold copies. */
import { canonical } from '../../core/digest.ts';
import { AppError } from '../../core/errors.ts';
import type { Moment } from '../../core/time/moment.ts';
import {
  addLine,
  type Component,
  isComponent,
  lineOf,
  linesOf,
  type Node,
  setLine,
  setLines,
} from '../format/component.ts';
import { newLine, partsOf } from '../format/line.ts';
import { type IcalItem, isOverride, sequenceOf, touch } from '../items/item.ts';
import { readTime, stampLine } from '../time/values.ts';
import { addressOf, failureCode, isOwner, setAnswers } from './people.ts';
import { readSeries } from './series.ts';

function isGuest({ components }: IcalItem, addresses: string[]): boolean {
  const [organizer] = components.flatMap((component) => linesOf(component, 'ORGANIZER'));
  return organizer !== undefined && addresses.length > 0 && !isOwner(organizer, addresses);
}

/** The component of `item` for the same slot, or the master for a master. */
function sameSlot(component: Component, item: IcalItem): Component | undefined {
  const slotOf = (each: Component): Moment | undefined => readTime(each, 'RECURRENCE-ID', item.document)?.moment;
  const slot = slotOf(component);
  return item.components.find((other) => slotOf(other) === slot);
}

function counterpart(component: Component, item: IcalItem): Component | undefined {
  return sameSlot(component, item) ?? item.components.find((other) => !isOverride(other));
}

export function hasAttendees({ components }: IcalItem): boolean {
  return components.some((component) => lineOf(component, 'ATTENDEE'));
}

const NOT_SENT = ['VALARM', 'DTSTAMP', 'LAST-MODIFIED', 'SEQUENCE'];

/** What the attendees' copies would say, in whatever order and spelling a server stores it. */
export function sharedText(components: Component[]): string {
  const textOf = (node: Node): string => {
    if (isComponent(node)) return sharedText([node]);
    const { parameters, value } = partsOf(node);
    return canonical([node.name, { ...parameters, 'SCHEDULE-STATUS': undefined }, value]);
  };
  const linesIn = ({ children }: Component): string[] =>
    children.flatMap((node) => (NOT_SENT.includes(node.name) ? [] : textOf(node)));
  return components
    .map((component) => linesIn(component).sort().join('\n'))
    .sort()
    .join('\n\n');
}

export function setSequence(component: Component, sequence: number): void {
  setLine(component, newLine('SEQUENCE', String(sequence)));
}

/** Gives the attendees of `component` the answers that they have in `answered`. */
export function keepAnswers(component: Component, answered: Component): void {
  const replies = new Map(linesOf(answered, 'ATTENDEE').map((line) => [addressOf(line), line]));
  const attendees = linesOf(component, 'ATTENDEE').map((line) => replies.get(addressOf(line)) ?? line);
  setLines(component, 'ATTENDEE', attendees);
}

/**
 * Restores the stored SEQUENCE where a new one must not be sent. A server that schedules refuses a new SEQUENCE from a
 * guest, and sends the organiser's to every attendee, even if only alarms changed.
 */
export function keepSequence(item: IcalItem, stored: IcalItem, addresses: string[]): void {
  if (!isGuest(stored, addresses) && sharedText(item.components) !== sharedText(stored.components)) return;
  for (const component of item.components) {
    const old = counterpart(component, stored);
    if (old) setLines(component, 'SEQUENCE', linesOf(old, 'SEQUENCE'));
  }
}

/** Overrides that an EXDATE hides. Their answer is only that of the delete. */
function hiddenOverrides(item: IcalItem): Component[] {
  const { overrides, excluded } = readSeries(item);
  return [...overrides].flatMap(([slot, { component }]) => (excluded.has(slot) ? component : []));
}

/** An undo is a new revision to the attendees, who would ignore a lower SEQUENCE. Their replies since then stay. */
export function asNewRevision(item: IcalItem, stored: IcalItem | undefined, addresses: string[]): void {
  if (!hasAttendees(item)) return;
  // The cancellation of a deleted event took a number too.
  const latest = Math.max(...[...item.components, ...(stored?.components ?? [])].map(sequenceOf)) + (stored ? 0 : 1);
  const deleted = stored ? hiddenOverrides(stored) : [];
  for (const component of item.components) {
    const old = stored && sameSlot(component, stored);
    if (old && !deleted.includes(old)) keepAnswers(component, old);
    setLine(component, stampLine('DTSTAMP', Date.now()));
    // SOGo sends only the part that changed, and then ignores answers to any other whose number rose.
    const isSame = old && sharedText([old]) === sharedText([component]);
    if (!isGuest(item, addresses)) setSequence(component, isSame ? sequenceOf(old) : latest + 1);
  }
  if (stored) keepSequence(item, stored, addresses);
}

/** Returns the addresses that were not invited already. The server sends the invitations when the event is saved. */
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
    for (const address of invited) {
      const lines = linesOf(component, 'ATTENDEE');
      const known = lines.find((line) => isOwner(line, [`mailto:${address}`]));
      if (known && !failureCode(known)) continue;
      const parameters = known
        ? { ...partsOf(known).parameters, 'SCHEDULE-STATUS': undefined, 'SCHEDULE-FORCE-SEND': 'REQUEST' }
        : { PARTSTAT: 'NEEDS-ACTION', RSVP: 'TRUE' };
      const line = newLine('ATTENDEE', `mailto:${address}`, parameters);
      if (known) component.children[component.children.indexOf(known)] = line;
      else addLine(component, line);
      added.add(address);
    }
    touch(component);
  }
  return [...added];
}

/** The server sends the answer to the organiser when the event is saved. */
export function setAnswer(component: Component, answer: string, addresses: string[]): void {
  setAnswers(component, answer.toUpperCase(), (line) => isOwner(line, addresses));
  touch(component);
}
