/** What an event's fields become, given its times. A create is an edit of an empty event. */

import { distinct } from '../../../core/digest.ts';
import { AppError, invalidInput, quote } from '../../../core/errors.ts';
import { addDays, dayOf } from '../../../core/time/moment.ts';
import { localZone } from '../../../core/time/zone.ts';
import { LIMITS } from '../../../core/tools/arguments.ts';
import { requireUsualTime } from '../../../model/series/clock-change.ts';
import type { Collection, EventFields } from '../../../model/types.ts';
import type { Feature } from '../../../stores/store.ts';
import type { EventScope } from '../../collections/scope.ts';
import { alarmsFollowing, toAlarms } from '../../items/alarms.ts';
import { clearedFields, refusePreview, requireNoteFits } from '../../items/edits.ts';
import { daysToFirstFit, toRules } from '../../items/rules/parse.ts';
import { checkUrl } from '../../items/url.ts';
import type { Clearable, EditInput } from '../inputs.ts';
import { onDay, type Times, usualAvailability } from './times.ts';

const CONTRADICTIONS: Partial<Record<Clearable, string[]>> = {
  alarms: ['addAlarms'],
  recurrence: ['recurrenceRules'],
  location: ['structuredLocation'],
};

const FEATURES: Record<string, Feature> = {
  alarms: 'alarms',
  addAlarms: 'alarms',
  structuredLocation: 'places',
  availability: 'availability',
};

/** EventKit keeps one text for both, so a place's title is the location. */
function placeAfter(
  before: EventFields,
  input: EditInput,
  cleared: Set<Clearable>,
): Pick<EventFields, 'location' | 'place'> {
  if (cleared.has('location')) return { location: undefined, place: undefined };
  const { structuredLocation: given, location } = input;
  if (!given) {
    const keepsPlace = !cleared.has('structuredLocation') && (location ?? before.location) === before.location;
    return { location: location ?? before.location, place: keepsPlace ? before.place : undefined };
  }
  if ((given.latitude === undefined) !== (given.longitude === undefined)) {
    throw invalidInput('structuredLocation', 'takes latitude and longitude together.');
  }
  const title = location ?? given.title;
  return {
    location: title,
    place: given.latitude || given.longitude ? { ...given, title, radius: given.radius || undefined } : undefined,
  };
}

function notesAfter(
  { notes: before }: EventFields,
  { note, appendNote }: EditInput,
  cleared: Set<Clearable>,
): string | undefined {
  refusePreview(note, before);
  const text = cleared.has('note') ? undefined : (note ?? before);
  const notes = text && appendNote ? `${text}${text.endsWith('\n') ? '' : '\n'}${appendNote}` : (appendNote ?? text);
  requireNoteFits(notes, before, LIMITS.note);
  return notes;
}

/** A default availability is recomputed when an event switches between timed and all-day. */
function availabilityAfter(
  before: EventFields,
  times: Times,
  { availabilities }: Collection,
): EventFields['availability'] {
  const usual = usualAvailability(times);
  return before.availability === usualAvailability(before) && availabilities?.includes(usual)
    ? usual
    : before.availability;
}

/** Gives an event these times, and what the call says of every other field but its rules. */
export type DetailsEditor = <Fields extends EventFields>(before: Fields, times: Times) => Fields;

function requireAvailability({ title, availabilities }: Collection, { availability }: EditInput): void {
  if (!availability || !availabilities || availabilities.includes(availability)) return;
  const choices = availabilities.join(', ') || 'none';
  throw new AppError(
    'unsupported',
    `The calendar ${quote(title)} cannot mark an event ${availability}. It has: ${choices}.`,
  );
}

export async function detailsEditor(scope: EventScope, input: EditInput): Promise<DetailsEditor> {
  const cleared = clearedFields(input, CONTRADICTIONS);
  scope.requireFeaturesFor(input, cleared, FEATURES);
  const [given, added] = [await toAlarms(input.alarms, scope.context), await toAlarms(input.addAlarms, scope.context)];
  return (before, times) => {
    const isAnotherZone = times.timeZone !== localZone() || times.timeZone !== (before.timeZone ?? localZone());
    if (input.timezone && times.timeZone && isAnotherZone) scope.requireFeature('zones', 'timezone');
    const calendar = input.targetCalendar ? scope.target(input.targetCalendar) : scope.writable(before.collectionId);
    requireAvailability(calendar, input);
    const kept = given ?? alarmsFollowing(before.alarms, before.start, times.start);
    const alarms = given || added ? distinct([...(kept ?? []), ...(added ?? [])]) : kept;
    return {
      ...before,
      ...times,
      ...placeAfter(before, input, cleared),
      collectionId: calendar.id,
      title: input.title ?? before.title,
      notes: notesAfter(before, input, cleared),
      url: cleared.has('url') ? undefined : (checkUrl(input.url) ?? before.url),
      availability: input.availability ?? availabilityAfter(before, times, calendar),
      alarms: cleared.has('alarms') ? undefined : alarms,
    };
  };
}

/** For a new event, a copy, a one-off event or one occurrence. A stored series goes through the planner. */
export async function editedEvent<Fields extends EventFields>(
  scope: EventScope,
  before: Fields,
  asked: Times,
  input: EditInput,
): Promise<Fields> {
  const day = dayOf(asked.start, asked.timeZone);
  const rules = await toRules(input, before.rules, day, scope.context, asked.timeZone);
  const delay = rules ? daysToFirstFit(rules, day, scope.context) : 0;
  const times = delay ? onDay(asked, addDays(day, delay)) : asked;
  if (rules) for (const { start } of [before, asked]) requireUsualTime(start, times.start, times.timeZone);
  const withDetails = await detailsEditor(scope, input);
  return { ...withDetails(before, times), rules: rules ?? before.rules };
}
