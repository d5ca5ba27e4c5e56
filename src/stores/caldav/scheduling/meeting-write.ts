/** One write to an event that has attendees, as the server will see it. */
import type { Moment } from '../../../core/time/moment.ts';
import { detach } from '../../../ical/events/edit-occurrence.ts';
import { instanceAt } from '../../../ical/events/instances.ts';
import { answerIn, roleIn } from '../../../ical/events/people.ts';
import { hasAttendees, sharedText } from '../../../ical/events/scheduling.ts';
import { type EventPart, readSeries, type Series } from '../../../ical/events/series.ts';
import { type Component, copyOf } from '../../../ical/format/component.ts';
import { parse } from '../../../ical/format/document.ts';
import type { Bytes } from '../../../ical/format/line.ts';
import { itemsOf } from '../../../ical/items/item.ts';
import type { Scheduler } from './servers.ts';

export interface MeetingWrite {
  /** Absent for a create. */
  stored?: Series;
  /** Absent for a delete. */
  wanted?: Series;
  /** The addresses of the person for whom the server acts in this calendar. */
  addresses: string[];
  /** That person's part in the meeting. With none, the server sends nothing. */
  role?: 'organizer' | 'guest';
  scheduler?: Scheduler;
  /** Someone else owns the calendar. */
  isShared: boolean;
}

export function eventIn(bytes: Bytes | undefined): Series | undefined {
  const item = bytes === undefined ? undefined : itemsOf(parse(bytes), '').find(({ type }) => type === 'VEVENT');
  return item && readSeries(item);
}

/** A copy that can be changed without changing the original. */
export function copyOfSeries({ item }: Series): Series {
  const document = copyOf(item.document);
  const [copy = item] = itemsOf({ ...item.document, children: document.children }, '').filter(
    ({ uid }) => uid === item.uid,
  );
  return readSeries(copy);
}

/** Returns undefined if the resource is not a meeting, before or after the write. */
export function meetingWrite(
  texts: { stored?: Bytes; wanted?: Bytes },
  account: Pick<MeetingWrite, 'addresses' | 'scheduler' | 'isShared'>,
): MeetingWrite | undefined {
  if (![texts.stored, texts.wanted].some((text) => /^ATTENDEE/im.test(text ?? ''))) return undefined;
  const [stored, wanted] = [eventIn(texts.stored), eventIn(texts.wanted)];
  const meeting = [wanted, stored].find((series) => series && hasAttendees(series.item));
  return meeting && { stored, wanted, ...account, role: roleIn(meeting.item, account.addresses) };
}

/** The master, under the key `undefined`, and the overrides. */
export function partsBySlot(series: Series | undefined): Map<Moment | undefined, EventPart> {
  const parts = new Map<Moment | undefined, EventPart>(series?.overrides);
  return series?.master ? parts.set(undefined, series.master) : parts;
}

/** The slots of the parts that the write adds, or changes in a way that the others should learn of. */
export function changedSlots({ stored, wanted, role, addresses }: MeetingWrite): (Moment | undefined)[] {
  const before = partsBySlot(stored);
  const told = (part: EventPart | undefined): string | undefined =>
    part && (role === 'guest' ? answerIn(part.component, addresses) : sharedText([part.component]));
  return [...partsBySlot(wanted)].flatMap(([slot, part]) => {
    const old = before.get(slot) ?? (role === 'guest' ? stored?.master : undefined);
    return told(old) === told(part) ? [] : [slot];
  });
}

/** The overrides that the write adds, but that tell the others nothing new, as one that only holds an alarm. */
export function addedRestatements({ stored, wanted }: MeetingWrite): Component[] {
  return [...(wanted?.overrides ?? [])].flatMap(([slot, { component }]) => {
    const plain = stored && !stored.overrides.has(slot) && instanceAt(stored, slot);
    return plain && sharedText([detach(copyOfSeries(stored), plain)]) === sharedText([component]) ? component : [];
  });
}

/** The slots that `series` has deleted, and `other` has not. */
export function deletedOnlyIn(series: Series | undefined, other: Series | undefined): Moment[] {
  return other ? [...(series?.excluded.keys() ?? [])].filter((slot) => !other.excluded.has(slot)) : [];
}

/** The slots of the overrides that the write removes. */
export function droppedSlots({ stored, wanted }: MeetingWrite): Moment[] {
  return wanted ? [...(stored?.overrides.keys() ?? [])].filter((slot) => !wanted.overrides.has(slot)) : [];
}

/** The slots of the overrides that the write adds to a stored series. */
export function addedSlots({ stored, wanted }: MeetingWrite): Moment[] {
  return stored ? [...(wanted?.overrides.keys() ?? [])].filter((slot) => !stored.overrides.has(slot)) : [];
}

/** The slots of which the others should learn. Of alarms, or a guest's availability, they need not. */
export function newsSlots(write: MeetingWrite): (Moment | undefined)[] {
  const { stored, wanted } = write;
  const deletions = [...deletedOnlyIn(stored, wanted), ...deletedOnlyIn(wanted, stored)];
  return wanted ? [...changedSlots(write), ...droppedSlots(write), ...deletions] : [undefined];
}
