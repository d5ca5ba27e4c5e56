/** What events and to-dos have in common. */

import { quote } from '../../core/errors.ts';
import type { Patch } from '../../model/patch.ts';
import type { Complete, EventFields } from '../../model/types.ts';
import { type Component, componentsOf, remove, setLine, setText, textOf } from '../format/component.ts';
import type { Time } from '../time/clock.ts';
import { isImpossible, type Recurrence } from '../time/rule.ts';
import { readStamp } from '../time/values.ts';
import { hasUnreadableAlarm } from './alarms.ts';
import { type IcalItem, isOverride } from './item.ts';
import { placeKey, placeLine, readPlace, STRUCTURED_LOCATION } from './place.ts';

/** Where an item is, which its file does not say. */
export interface Identity {
  id: string;
  collectionId: string;
}

/** Drops the fields that are undefined, since in the model an unset field is absent. */
export function withoutUndefined<Fields extends object>(fields: Fields): Fields {
  const present = {} as Fields;
  for (const name in fields) if (fields[name] !== undefined) present[name] = fields[name];
  return present;
}

export function readTexts(component: Component): Complete<Pick<EventFields, 'title' | 'notes' | 'url' | 'location'>> {
  return {
    title: textOf(component, 'SUMMARY') ?? '',
    notes: textOf(component, 'DESCRIPTION'),
    url: textOf(component, 'URL'),
    location: textOf(component, 'LOCATION'),
  };
}

export function readBookkeeping(
  component: Component,
  { uid, document }: IcalItem,
): { externalId: string; createdAt?: number; modifiedAt?: number } {
  return {
    externalId: uid,
    createdAt: readStamp(component, 'CREATED', document),
    modifiedAt: readStamp(component, 'LAST-MODIFIED', document),
  };
}

export function setTexts(
  component: Component,
  patch: Patch<Pick<EventFields, 'title' | 'notes' | 'url' | 'location' | 'place'>>,
): void {
  setText(component, 'SUMMARY', patch.title);
  // Outlook shows its HTML copy in preference, which would now be out of date.
  if (setText(component, 'DESCRIPTION', patch.notes)) remove(component, 'X-ALT-DESC');
  setText(component, 'URL', patch.url);

  const { place } = patch;
  const keepsPlace = place !== undefined && placeKey(place ?? undefined) === placeKey(readPlace(component));
  const location = patch.location === undefined && !keepsPlace ? place?.title : patch.location;
  const moved = setText(component, 'LOCATION', location);
  if (keepsPlace || (!moved && place === undefined)) return;
  remove(component, STRUCTURED_LOCATION, 'GEO');
  if (place) setLine(component, placeLine(place));
}

/** A warning about an item's zone or repeat rule, if the item can be shown but may be wrong. */
export function scheduleWarning(times: (Time | undefined)[], rules: Recurrence[]): string | undefined {
  const unknown = times.find((time) => time?.clock.isUnknown)?.clock.tzid;
  if (unknown) return `its time zone ${quote(unknown)} is unknown, so its times are read as local and may be wrong`;
  const fixed = times.find((time) => time?.clock.isOffsetOnly)?.clock.tzid;
  if (fixed) return `only the offset of its time zone ${quote(fixed)} is known, so it may be an hour off in summer`;
  return rules.some(isImpossible) ? 'its repeat rule fits no date, so it does not repeat' : undefined;
}

/** Warnings about the lines that were skipped or guessed at in reading an item. */
export function parseWarnings({ components, document }: IcalItem): string[] {
  const { repairs } = document;
  const repaired = repairs
    ? components.flatMap((each) => [each, ...componentsOf(each, 'VALARM')]).flatMap((each) => repairs.get(each) ?? [])
    : [];
  const losesAlarm = components.some((component) => hasUnreadableAlarm(component, document));
  return [...new Set(repaired), ...(losesAlarm ? ['an alarm whose time cannot be read was left out'] : [])];
}

export function titleOf({ components }: IcalItem): string {
  const main = components.find((component) => !isOverride(component)) ?? components[0];
  return (main && textOf(main, 'SUMMARY')) ?? '';
}
