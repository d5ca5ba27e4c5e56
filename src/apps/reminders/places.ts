/** A place that is given by its title alone is taken from a reminder that already has it. */
import { AppError, invalidInput, quote } from '../../core/errors.ts';
import { chooseFrom, sameName } from '../../core/names.ts';
import type { LocationTrigger } from '../../model/types.ts';
import { type ReminderScope, viewOf } from '../collections/scope.ts';
import { toTrigger } from '../items/alarms.ts';
import { NEVER_GUESS, WITHOUT_COORDINATES } from '../items/impossible/advice.ts';
import type { EditInput } from './inputs.ts';
import { findReminders } from './read.ts';

/** About 100 metres: two pins that were dropped on one building. */
const SAME_PLACE_DEGREES = 0.001;

const placesByCall = new WeakMap<ReminderScope, Promise<LocationTrigger[]>>();

/** The places that reminders have, those of open reminders first. */
async function knownPlaces(scope: ReminderScope): Promise<LocationTrigger[]> {
  const rows = await findReminders(scope, { includeCompleted: true, withAlarms: true }, ({ alarms }) => !!alarms);
  return rows
    .sort((a, b) => Number(a.isCompleted) - Number(b.isCompleted) || (a.id < b.id ? -1 : 1))
    .flatMap(({ alarms = [] }) => alarms.flatMap(({ trigger }) => (trigger?.latitude === undefined ? [] : trigger)));
}

function isSamePlace(a: LocationTrigger, b: LocationTrigger): boolean {
  return (['latitude', 'longitude'] as const).every(
    (axis) => Math.abs((a[axis] ?? 0) - (b[axis] ?? 0)) < SAME_PLACE_DEGREES,
  );
}

export async function triggerFor(
  scope: ReminderScope,
  input: NonNullable<EditInput['locationTrigger']>,
): Promise<LocationTrigger> {
  const { title, latitude, longitude, radius, proximity = 'enter' } = input;
  // Two zeros are what a model fills in when it knows no coordinates.
  if (latitude || longitude) {
    if (latitude !== undefined && longitude !== undefined) return toTrigger({ ...input, latitude, longitude });
    throw invalidInput('locationTrigger', 'takes both latitude and longitude, or neither. Never guess one.');
  }
  if (!viewOf(scope, true).seesDetails)
    throw invalidInput(
      'locationTrigger',
      `has no coordinates, and the settings hide other reminders' places. ${NEVER_GUESS}. Give a dueDate, or ask the user to choose the place in the Reminders app.`,
    );
  const loading = placesByCall.get(scope) ?? knownPlaces(scope);
  placesByCall.set(scope, loading);
  const places = await loading;
  const [place, ...namesakes] = places.filter((each) => sameName(each.title, title));
  if (!place) {
    const known = [...new Set(places.map((each) => each.title))];
    throw new AppError(
      'not_found',
      `No reminder has a place named ${quote(title)}. ${known.length > 0 ? `${chooseFrom(known)} ` : ''}${WITHOUT_COORDINATES}`,
    );
  }
  const other = namesakes.find((each) => !isSamePlace(each, place));
  if (other) {
    const choices = [place, other].map((each) => `latitude ${each.latitude}, longitude ${each.longitude}`);
    throw new AppError('ambiguous', `More than one place is named ${quote(title)}. Give ${choices.join(', or ')}.`);
  }
  return { ...place, radius: radius || place.radius, proximity };
}
