/** What Cyrus needs, so that the organiser's and the guests' copies agree. It merges a message into a copy part by part. */
import { type Moment, startOf } from '../../../core/time/moment.ts';
import { DAY } from '../../../core/time/zone.ts';
import { detach, removeOverrides } from '../../../ical/events/edit-occurrence.ts';
import { firstInstance, instanceAt, nextSlot } from '../../../ical/events/instances.ts';
import { answerIn, isOwner, setAnswers } from '../../../ical/events/people.ts';
import { hasAttendees, setSequence } from '../../../ical/events/scheduling.ts';
import { type EventPart, endOfLength, readSeries, type Series } from '../../../ical/events/series.ts';
import { type Component, copyOf, keywordOf, linesOf, setLine, setLines } from '../../../ical/format/component.ts';
import { newLine, partsOf } from '../../../ical/format/line.ts';
import { addComponent, sequenceOf } from '../../../ical/items/item.ts';
import {
  addedRestatements,
  addedSlots,
  changedSlots,
  copyOfSeries,
  deletedOnlyIn,
  droppedSlots,
  type MeetingWrite,
  newsSlots,
  partsBySlot,
} from './meeting-write.ts';
import type { ServerRules } from './rules.ts';

/** The default of Cyrus's setting `caldav_historical_age`. */
const SILENT_AFTER = 7 * DAY;

function timing({ start, length, component }: EventPart): string {
  const dates = ['RDATE', 'EXDATE'].flatMap((name) =>
    linesOf(component, name).map((line) => name + partsOf(line).value),
  );
  const rule = keywordOf(component, 'RRULE').split(';');
  return [start.moment, endOfLength(start, length), ...rule.sort(), ...dates.sort()].join();
}

/** Cyrus asks the guests again after any change of times, but leaves their old answers in the organiser's copy. */
function resetAnswers(write: MeetingWrite, wanted: Series): void {
  const before = partsBySlot(write.stored);
  const isMasterChanged = changedSlots(write).includes(undefined);
  for (const [slot, part] of partsBySlot(wanted)) {
    const old = before.get(slot);
    // Cyrus compares a new override with its series itself, unless it sends the whole series.
    if (old ? timing(old) !== timing(part) : isMasterChanged)
      setAnswers(part.component, 'NEEDS-ACTION', (line) => !isOwner(line, write.addresses));
  }
}

/** The guests would keep an override whose date has left the series, so it is sent once more, as cancelled. */
function withCancelledOverrides(write: MeetingWrite, stored: Series, wanted: Series): Series[] {
  const slots = droppedSlots(write).filter((slot) => !instanceAt(wanted, slot));
  if (slots.length === 0) return [];
  const interim = copyOfSeries(wanted);
  for (const [slot, old] of stored.overrides) {
    if (!slots.includes(slot)) continue;
    const isTheEvent = !wanted.repeats && slot === wanted.anchor.moment;
    const component = isTheEvent ? detach(interim, firstInstance(interim)) : copyOf(old.component);
    setSequence(component, Math.max(...[old.component, ...wanted.item.components].map(sequenceOf)) + 1);
    if (isTheEvent) continue;
    setLine(component, newLine('STATUS', 'CANCELLED'));
    addComponent(interim.item, component, stored.item.document);
  }
  return [interim];
}

/** A guest's EXDATE alone is sent as their answer to the whole series, so the occurrence is declined beside it. */
function withDeclines({ addresses }: MeetingWrite, stored: Series, wanted: Series): Series[] {
  const deleted = deletedOnlyIn(wanted, stored).flatMap((slot) => instanceAt(stored, slot) ?? []);
  const plain = deleted.filter(({ isDetached }) => !isDetached);
  if (plain.length === 0) return [];
  const interim = copyOfSeries(wanted);
  for (const instance of plain) setAnswers(detach(interim, instance), 'DECLINED', (line) => isOwner(line, addresses));
  return [interim];
}

/** Has the server send this part, although it sees no change in it. */
function forceSend(component: Component, { role, addresses }: MeetingWrite): void {
  const [name, message] = role === 'guest' ? ['ORGANIZER', 'REPLY'] : ['ATTENDEE', 'REQUEST'];
  const lines = linesOf(component, name).map((line) => {
    const { parameters, value } = partsOf(line);
    return isOwner(line, addresses) ? line : newLine(name, value, { ...parameters, 'SCHEDULE-FORCE-SEND': message });
  });
  setLines(component, name, lines);
}

/** A deleted invitation was declined. If it comes back unanswered, Cyrus sees no answer to send. */
function takeBackDeclines(write: MeetingWrite, wanted: Series): void {
  const revived = deletedOnlyIn(write.stored, wanted);
  for (const [slot, { component }] of partsBySlot(wanted)) {
    const comesBack = !write.stored || (slot !== undefined && revived.includes(slot));
    if (comesBack && answerIn(component, write.addresses) === 'NEEDS-ACTION') forceSend(component, write);
  }
}

/**
 * A guest's copy keeps an override as cancelled after its date has left the series. Cyrus answers for that one at
 * every save, and so puts the occurrence back into the organiser's copy.
 */
function leftoverSlots(series: Series | undefined): Moment[] {
  if (!series?.master) return [];
  const plain = { ...series, overrides: new Map() };
  return [...series.overrides].flatMap(([slot, { component }]) =>
    keywordOf(component, 'STATUS') === 'CANCELLED' && !instanceAt(plain, slot) ? slot : [],
  );
}

function withoutLeftovers({ role }: MeetingWrite, series: Series): Series | undefined {
  const slots = role === 'guest' ? leftoverSlots(series) : [];
  if (slots.length === 0) return undefined;
  const copy = copyOfSeries(series);
  removeOverrides(copy, ({ moment }) => slots.includes(moment));
  return readSeries(copy.item);
}

/** Cyrus repeats a guest's declines at every save, so one with no news of a real occurrence must send nothing. */
function isSilent(write: MeetingWrite): boolean {
  const leftovers = new Set<Moment | undefined>([write.stored, write.wanted].flatMap(leftoverSlots));
  return write.role === 'guest' && [...newsSlots(write), ...addedSlots(write)].every((slot) => leftovers.has(slot));
}

function isLongPast(series: Series | undefined, slots: ReturnType<typeof changedSlots>): boolean {
  if (!series) return true;
  const cutoff = Date.now() - SILENT_AFTER;
  const isWhole = slots.length === 0 || slots.includes(undefined);
  if (isWhole && nextSlot(series, cutoff)) return false;
  const parts = [...partsBySlot(series)].filter(([slot]) => isWhole || slots.includes(slot));
  return parts.every(([, { start, length }]) => startOf(endOfLength(start, length)) < cutoff);
}

export const cyrus: ServerRules = {
  withoutLeftovers,
  isSilent,

  stages(write, wanted) {
    const { stored, role } = write;
    // An override that only one copy has would miss the series' later answers, or outlive its date.
    const added = addedSlots(write).flatMap((slot) => wanted.overrides.get(slot)?.component ?? []);
    for (const component of role === 'guest' ? added : addedRestatements(write)) forceSend(component, write);
    if (role === 'organizer') resetAnswers(write, wanted);
    else takeBackDeclines(write, wanted);
    const interims = stored ? (role === 'guest' ? withDeclines : withCancelledOverrides)(write, stored, wanted) : [];
    return [...interims, wanted];
  },

  beforeDelete({ isShared, role }, stored) {
    if (!isShared || role !== 'organizer') return undefined;
    const cancelled = copyOfSeries(stored);
    for (const component of cancelled.item.components) {
      setLine(component, newLine('STATUS', 'CANCELLED'));
      setSequence(component, sequenceOf(component) + 1);
    }
    return cancelled;
  },

  shortfall(write) {
    const { stored, wanted, role, isShared } = write;
    if (isSilent(write)) return 'Only this copy changed, as the organiser has cancelled that occurrence.';
    if (isShared && role === 'guest')
      return "Perhaps only this copy changed, as it is in someone else's calendar. Tell the others yourself.";
    if (isShared && !(stored && hasAttendees(stored.item)))
      return "This server sends the invitations in the user's name, but cannot bring the answers to a calendar that someone else owns.";
    const slots = changedSlots(write);
    if (isLongPast(wanted, slots) && (slots.includes(undefined) || !wanted ? isLongPast(stored, slots) : true))
      return 'Only this copy changed, as this server sends no messages about what ended over a week ago.';
    const isOneOccurrence = slots.length > 0 && !slots.includes(undefined) && stored && wanted;
    if (role === 'guest' && isOneOccurrence && wanted.rules.some(({ count }) => count))
      return "The organiser was sent this answer, but perhaps only this copy changed: this server does not enter an answer to one occurrence of a counted series in the organiser's calendar.";
    if (role === 'organizer' && wanted && !wanted.repeats && stored?.overrides.has(wanted.anchor.moment))
      return "This server keeps the guests' copies apart as an edited occurrence, so later changes may reach only this copy.";
    return undefined;
  },
};
