/** A patch is the fields that a write changes. */
import { canonical, differingFields } from '../core/digest.ts';
import { isDay } from '../core/time/moment.ts';
import { EVENT_FIELD_NAMES } from './fields.ts';
import type { EventFields } from './types.ts';

/** `null` removes a field, and an absent one is left exactly as it is. */
export type Patch<Fields> = { [Name in keyof Fields]?: Fields[Name] | (undefined extends Fields[Name] ? null : never) };

/** An empty text or list is the same as none. */
function orAbsent(value: unknown): unknown {
  return value === '' || (Array.isArray(value) && value.length === 0) ? undefined : (value ?? undefined);
}

export function patchBetween<Fields extends object>(before: Fields, after: Fields): Patch<Fields> {
  const names = differingFields(before, after).filter(
    (name) => canonical(orAbsent(before[name])) !== canonical(orAbsent(after[name])),
  );
  return Object.fromEntries(names.map((name) => [name, orAbsent(after[name]) ?? null])) as Patch<Fields>;
}

/** As `patchBetween`, with the fields that a store takes only together: a start and its end, a location and its place. */
export function eventPatchBetween(before: EventFields, after: EventFields): Patch<EventFields> {
  const pick = (event: EventFields): EventFields =>
    Object.fromEntries(EVENT_FIELD_NAMES.map((name) => [name, event[name]])) as unknown as EventFields;
  const patch = patchBetween(pick(before), pick(after));
  if (patch.location && after.place) patch.place = after.place;
  return 'start' in patch || 'end' in patch || 'timeZone' in patch
    ? { ...patch, start: after.start, end: after.end }
    : patch;
}

/** The fields as a store holds them once it has saved the patch. */
export function applyPatch<Fields extends Partial<EventFields>>(fields: Fields, patch: Patch<Partial<Fields>>): Fields {
  const given = Object.entries(patch).filter(([, value]) => value !== undefined);
  const removed = given.flatMap(([name, value]) => (name !== 'title' && orAbsent(value) === undefined ? name : []));
  const kept = [...Object.entries(fields), ...given].filter(([name]) => !removed.includes(name));
  const result = Object.fromEntries(kept) as Fields;
  if (patch.place && result.place) {
    result.location = patch.location ?? result.place.title;
    result.place = { ...result.place, title: result.location };
  } else if (result.location !== fields.location) {
    delete result.place;
  }
  if (result.end !== undefined && isDay(result.end)) delete result.timeZone;
  return result;
}
