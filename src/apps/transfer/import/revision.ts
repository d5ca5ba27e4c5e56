/** What a file said of an item, as hashes. Comparing two revisions tells the file's changes from the user's own. */
import { differingFields } from '../../../core/digest.ts';
import type { Moment } from '../../../core/time/moment.ts';
import type { Component } from '../../../ical/format/component.ts';
import { newDocument, sequenceOf, shortHash } from '../../../ical/items/item.ts';
import { unshownByName } from '../../../ical/items/unshown.ts';
import { readStamp } from '../../../ical/time/values.ts';
import type { Alarm } from '../../../model/types.ts';
import type { ImportMark, Revision } from '../../../stores/import-record.ts';

export interface ItemContent {
  /** The item's components, starting with the one that gives its fields. */
  components: Component[];
  start?: Moment;
  /** The item's times, rules and edited occurrences. */
  schedule?: unknown;
  /** The other fields, by the model's names. */
  fields: Record<string, unknown>;
  alarms?: Alarm[];
  occurrences?: Map<Moment, ItemContent>;
}

/** Stamps are in UTC, and need no zone of any file. */
const NO_ZONES = newDocument([]);

/** Salted with the UID, so that the record does not show which items share a title or a time. */
export function hashOf(uid: string, value: unknown): string {
  return shortHash(JSON.stringify([uid, value]), 12);
}

function alarmHash(uid: string, { offset, at, trigger }: Alarm): string {
  return hashOf(uid, [offset, at, trigger?.proximity, trigger?.title]);
}

function stampOf(component: Component): number {
  return readStamp(component, 'LAST-MODIFIED', NO_ZONES) ?? readStamp(component, 'DTSTAMP', NO_ZONES) ?? 0;
}

export function revisionOf(uid: string, { components, start, schedule, fields, alarms = [] }: ItemContent): Revision {
  const [main] = components;
  const properties = Object.entries(unshownByName(main ? [main] : []));
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && value !== '');
  return {
    sequence: main ? sequenceOf(main) : 0,
    stamp: components.reduce((latest, component) => Math.max(latest, stampOf(component)), 0),
    start: start === undefined ? undefined : hashOf(uid, start),
    schedule: hashOf(uid, schedule),
    fields: Object.fromEntries(given.map(([name, value]) => [name, hashOf(uid, value)])),
    alarms: alarms.map((alarm) => alarmHash(uid, alarm)),
    properties: Object.fromEntries(properties.map(([name, meanings]) => [name, hashOf(uid, meanings)])),
  };
}

function sameTitle(a: Revision, b: Revision): boolean {
  return a.fields.title === b.fields.title;
}

export function sameIdentity(a: Revision, b: Revision): boolean {
  return a.start === b.start && sameTitle(a, b);
}

/** Two items with no title do not count as having one in common. The same goes for a time. */
export function keepsTitle(a: Revision, b: Revision): boolean {
  return a.fields.title !== undefined && sameTitle(a, b);
}

export function keepsStart(a: Revision, b: Revision): boolean {
  return a.start !== undefined && a.start === b.start;
}

export function isAlike(a: Revision, b: Revision): boolean {
  return keepsTitle(a, b) || keepsStart(a, b);
}

export function identityOf({ start, fields }: Revision): string {
  return `${start} ${fields.title}`;
}

export function sameContent(a: Revision, b: Revision): boolean {
  const text = ({ fields, alarms, properties }: Revision): string => JSON.stringify([fields, alarms, properties]);
  return a.schedule === b.schedule && text(a) === text(b);
}

/** What the stored item has from earlier files. `maybeAlarms` are those that it may or may not have been given. */
export type Base = Revision & { maybeAlarms?: string[] };

/** No hash equals this, so a field that has it takes the next file's value. */
const IN_DOUBT = '?';

export function baseOf({ revision, pending, isUnfinished }: ImportMark): Base {
  const schedule = isUnfinished || (pending && pending.schedule !== revision.schedule) ? IN_DOUBT : revision.schedule;
  if (!pending) return { ...revision, schedule };
  const inDoubt = differingFields(revision.fields, pending.fields).map((name) => [name, IN_DOUBT]);
  return {
    ...revision,
    schedule,
    fields: { ...revision.fields, ...Object.fromEntries(inDoubt) },
    alarms: revision.alarms.filter((alarm) => pending.alarms.includes(alarm)),
    maybeAlarms: [...revision.alarms, ...pending.alarms],
    properties: { ...revision.properties, ...pending.properties },
  };
}

/** The fields that the file changed. All others stay as the user has them. */
export function changedByFile(earlier: Revision, next: Revision): string[] {
  return differingFields(earlier.fields, next.fields);
}

/** The file's new alarms, without those that the user removed and with those that the user added. */
export function mergedAlarms(uid: string, earlier: Base, held: Alarm[] = [], given: Alarm[] = []): Alarm[] {
  const hash = (alarm: Alarm): string => alarmHash(uid, alarm);
  const { alarms: fromFile, maybeAlarms = fromFile } = earlier;
  const [heldHashes, givenHashes] = [new Set(held.map(hash)), new Set(given.map(hash))];
  const kept = held.filter((alarm) => !maybeAlarms.includes(hash(alarm)) || givenHashes.has(hash(alarm)));
  return [...kept, ...given.filter((alarm) => !fromFile.includes(hash(alarm)) && !heldHashes.has(hash(alarm)))];
}
