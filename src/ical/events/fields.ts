/** Converts one event component to and from the model. */

import { addDays, isDay, type Moment, startOf } from '../../core/time/moment.ts';
import { MINUTE } from '../../core/time/zone.ts';
import type { Patch } from '../../model/patch.ts';
import type { Availability, CalendarEvent, Complete, EventFields, EventRow } from '../../model/types.ts';
import { type Component, keywordOf, lineOf, remove, setLine, textOf } from '../format/component.ts';
import type { Document } from '../format/document.ts';
import { newLine } from '../format/line.ts';
import { ifReadable } from '../format/unreadable.ts';
import { type AlarmBase, readAlarms, setAlarms } from '../items/alarms.ts';
import { type Identity, readBookkeeping, readTexts, setTexts, withoutUndefined } from '../items/fields.ts';
import { readPlace } from '../items/place.ts';
import { sameClock, type Time, timeOf } from '../time/clock.ts';
import { toModel } from '../time/rule.ts';
import { type Length, parseLength, totalMs } from '../time/syntax.ts';
import { readStamp, readTime, setTime } from '../time/values.ts';
import { readConferenceUrls } from './conference.ts';
import type { Instance } from './instances.ts';
import { readPeople } from './people.ts';
import { type EventPart, endOfLength, type Series } from './series.ts';

export type Details = Omit<EventFields, 'collectionId' | 'start' | 'end' | 'timeZone' | 'rules'>;

/** TRANSP knows only busy and free; Outlook's property has the other two. */
const BUSY_STATUS = 'X-MICROSOFT-CDO-BUSYSTATUS';
const BUSY_WORDS: Record<Availability, string> = {
  busy: 'BUSY',
  free: 'FREE',
  tentative: 'TENTATIVE',
  unavailable: 'OOF',
};
const STATUSES = new Map<string, CalendarEvent['status']>([
  ['CONFIRMED', 'confirmed'],
  ['TENTATIVE', 'tentative'],
  ['CANCELLED', 'canceled'],
]);

function isMarked(component: Component): boolean {
  return Boolean(keywordOf(component, 'TRANSP') || keywordOf(component, BUSY_STATUS));
}

function readAvailability(component: Component): Availability {
  const transparency = keywordOf(component, 'TRANSP');
  const word = keywordOf(component, BUSY_STATUS);
  if (transparency === 'TRANSPARENT' || (!transparency && word === BUSY_WORDS.free)) return 'free';
  if (word === BUSY_WORDS.tentative) return 'tentative';
  return word === BUSY_WORDS.unavailable ? 'unavailable' : 'busy';
}

function readTravelMinutes(component: Component): number | undefined {
  const text = keywordOf(component, 'X-APPLE-TRAVEL-DURATION');
  const ms = (text && ifReadable(() => totalMs(parseLength(text)))) || 0;
  return ms > 0 ? Math.ceil(ms / MINUTE) : undefined;
}

function alarmBase(length: Length, document: Document): AlarmBase {
  return { start: 0, end: totalMs(length), document };
}

function readLocation(component: Component): string | undefined {
  return textOf(component, 'LOCATION') ?? (readPlace(component)?.title || undefined);
}

export function readDetails({ component, length }: EventPart, document: Document): Complete<Details> {
  return {
    ...readTexts(component),
    location: readLocation(component),
    place: readPlace(component),
    availability: readAvailability(component),
    alarms: readAlarms(component, alarmBase(length, document)),
  };
}

export function eventRow(series: Series, { slot, part, start, end }: Instance, identity: Identity): EventRow {
  const { component } = part;
  const { attendees, organizer } = readPeople(component, series.owner);
  return withoutUndefined({
    id: identity.id,
    collectionId: identity.collectionId,
    occurrence: series.repeats ? slot.moment : undefined,
    title: textOf(component, 'SUMMARY') ?? '',
    start: start.moment,
    end,
    availability: readAvailability(component),
    isUnmarked: (isDay(end) && !isMarked(component)) || undefined,
    status: STATUSES.get(keywordOf(component, 'STATUS')),
    isDeclined: attendees?.find(({ isCurrentUser }) => isCurrentUser)?.status === 'declined' || undefined,
    notes: textOf(component, 'DESCRIPTION'),
    location: readLocation(component),
    url: textOf(component, 'URL'),
    attendees,
    organizer,
    travelMinutes: readTravelMinutes(component),
    modifiedAt: readStamp(component, 'LAST-MODIFIED', series.item.document),
  });
}

export function toEvent(series: Series, instance: Instance, identity: Identity): CalendarEvent {
  const { item, rules } = series;
  const { part, start, isDetached } = instance;
  const { isUnmarked: _, ...row } = eventRow(series, instance, identity);
  return withoutUndefined({
    ...row,
    ...readDetails(part, item.document),
    conferenceUrls: readConferenceUrls(part.component),
    hasAttendees: row.attendees && true,
    ...readBookkeeping(part.component, item),
    timeZone: start.clock.name,
    rules: rules.length > 0 ? rules.map(toModel) : undefined,
    isDetached,
  });
}

/** `length` is the event's own, after any change of its times. */
export function setDetails(component: Component, patch: Patch<Details>, length: Length, document: Document): void {
  setTexts(component, patch);
  if (patch.alarms !== undefined) setAlarms(component, patch.alarms ?? [], alarmBase(length, document));
  const availability = patch.availability === null ? 'busy' : patch.availability;
  if (availability && (availability !== readAvailability(component) || (patch.availability && !isMarked(component)))) {
    setLine(component, newLine('TRANSP', availability === 'free' ? 'TRANSPARENT' : 'OPAQUE'));
    setLine(component, newLine(BUSY_STATUS, BUSY_WORDS[availability]));
  }
}

/** Writes a start and the model's `end`. A DURATION that still fits is kept, and so is an end's own zone. */
export function setTimes(component: Component, start: Time, end: Moment, document: Document): void {
  const oldStart = readTime(component, 'DTSTART', document);
  const oldEnd = readTime(component, 'DTEND', document);
  setTime(component, 'DTSTART', start, document);
  const keepsClock = oldStart !== undefined && sameClock(oldStart.clock, start.clock);
  if (!keepsClock) remove(component, 'X-MICROSOFT-CDO-ALLDAYEVENT');
  const duration = !oldEnd && lineOf(component, 'DURATION') && parseLength(keywordOf(component, 'DURATION'));
  if (keepsClock && duration && endOfLength(start, duration) === end) return;
  const clock = keepsClock && oldEnd?.clock.name ? oldEnd.clock : start.clock;
  const exclusive = isDay(end) && isDay(start.moment) ? addDays(end, 1) : startOf(end);
  setTime(component, 'DTEND', timeOf(exclusive, clock), document);
  remove(component, 'DURATION');
}
