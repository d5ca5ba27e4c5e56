/** Merging a file's new values with the user's own. */
import type { Details } from '../../../ical/events/fields.ts';
import type { ImportedFields } from '../../../ical/transfer/to-model.ts';
import { type Patch, patchBetween } from '../../../model/patch.ts';
import type { CalendarEvent, EventFields } from '../../../model/types.ts';
import type { Revision } from '../../../stores/import-record.ts';
import { type Base, changedByFile, mergedAlarms } from './revision.ts';

type Merge = (given: Details) => Details;

const DETAIL_NAMES = ['title', 'notes', 'url', 'location', 'place', 'availability'] as const;

/** Gives the file's fields where it changed them since `base`, and the user's elsewhere. */
export function detailsMerger(uid: string, base: Base, next: Revision, held: Details): Merge {
  const changed = changedByFile(base, next);
  // Coordinates belong to their location.
  const isChanged = (name: string): boolean =>
    changed.includes(name) || (name === 'place' && changed.includes('location'));
  return (given) => ({
    title: given.title,
    ...Object.fromEntries(DETAIL_NAMES.map((name) => [name, (isChanged(name) ? given : held)[name]])),
    alarms: mergedAlarms(uid, base, held.alarms, given.alarms),
  });
}

/** The patch that turns `held` into `wanted`. Pass `times` only if they change. */
export function eventPatch(held: CalendarEvent, wanted: Details, times?: ImportedFields): Patch<EventFields> {
  const patch = patchBetween<EventFields>(held, { ...held, ...wanted });
  return times ? { ...patch, start: times.start, end: times.end, timeZone: times.timeZone ?? null } : patch;
}
