/** A newer revision of a whole event. What the file did not change stays as the user has it. */
import type { Step } from '../../../core/gate/plan.ts';
import type { Details } from '../../../ical/events/fields.ts';
import { mergeRevision } from '../../../ical/transfer/merge.ts';
import type { EventWrites, ImportedFields } from '../../../ical/transfer/to-model.ts';
import { type Patch, patchBetween } from '../../../model/patch.ts';
import type { CalendarEvent, EventFields } from '../../../model/types.ts';
import type { Revision } from '../../../stores/import-record.ts';
import type { Verbatim } from '../../../stores/verbatim.ts';
import { planDelete } from '../../calendar/index.ts';
import type { EventScope } from '../../shared/scope.ts';
import { cancelSteps, followedBy, LeftOut, requireDelete, requireShown, updateStep } from './change.ts';
import { importStep } from './create.ts';
import type { EarlierImport, ImportedItem } from './earlier.ts';
import { creationOf, type EventDestination, modelWrites, storableFields } from './event-creates.ts';
import type { IncomingItem } from './incoming.ts';
import { noteLost } from './losses.ts';
import { markOf, setMark } from './marks.ts';
import { changedByFile, mergedAlarms } from './revision.ts';

export type EarlierEvent = EarlierImport<CalendarEvent>;
type Merge = (given: Details) => Details;

const DETAIL_NAMES = ['title', 'notes', 'url', 'location', 'place', 'availability'] as const;

/** Gives the file's fields where it changed them since `base`, and the user's elsewhere. */
export function detailsMerger(uid: string, base: Revision, next: Revision, held: Details): Merge {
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

export async function deleteEvent({ context }: EventScope, { id }: CalendarEvent): Promise<Step[]> {
  return (await planDelete([{ id, span: 'all-events' }], context)).steps;
}

function repeats({ item }: ImportedItem<CalendarEvent>): boolean {
  return item.occurrence !== undefined;
}

function reviseText(
  { scope, report }: EventDestination,
  verbatim: Verbatim,
  incoming: IncomingItem,
  { item: current, mark }: ImportedItem<CalendarEvent>,
  keepsSchedule: boolean,
): Step {
  const { uid, revision, title, shown } = incoming;
  const { id } = current;
  return updateStep(scope, { current, ref: { id } }, { title, ...(!keepsSchedule && shown) }, async () => {
    const { lost } = await verbatim.revise(id, (stored) =>
      mergeRevision(stored, incoming.item, {
        keepsSchedule,
        fileProperties: Object.keys(mark.revision.properties),
        details: (held, given) => detailsMerger(uid, mark.revision, revision, held)(given),
      }),
    );
    setMark(
      scope,
      id,
      keepsSchedule ? { ...markOf(incoming, mark), occurrences: mark.occurrences } : markOf(incoming, mark),
    );
    noteLost(lost, incoming, report);
    return { saved: (await scope.store.get([{ id }]))[0] };
  });
}

function patchInPlace(
  destination: EventDestination,
  incoming: IncomingItem,
  { item: current, mark }: ImportedItem<CalendarEvent>,
  given: ImportedFields,
  keepsSchedule: boolean,
): Step {
  const { scope } = destination;
  const fields = storableFields(destination, incoming, given);
  const wanted = detailsMerger(incoming.uid, mark.revision, incoming.revision, current)(fields);
  const patch = eventPatch(current, wanted, keepsSchedule ? undefined : fields);
  const { id } = current;
  const after = { title: wanted.title, ...(!keepsSchedule && incoming.shown) };
  return updateStep(scope, { current, ref: { id } }, after, async () => {
    const saved = Object.keys(patch).length > 0 ? (await scope.store.update({ id }, patch)).event : current;
    setMark(scope, saved.id, { ...markOf(incoming, mark), slot: mark.slot, occurrences: mark.occurrences });
    return { saved };
  });
}

/** The new events come first, so that a failure between the steps doubles something and loses nothing. */
async function replace(
  destination: EventDestination,
  incoming: IncomingItem,
  { members }: EarlierEvent,
  { item: held, mark }: ImportedItem<CalendarEvent>,
  writes: EventWrites,
): Promise<Step[]> {
  const { scope } = destination;
  const merge = detailsMerger(incoming.uid, mark.revision, incoming.revision, held);
  const withAlarms = (fields: ImportedFields): ImportedFields => {
    const { alarms } = merge(fields);
    return { ...fields, alarms: alarms?.length ? alarms : undefined };
  };
  const merged = (fields: ImportedFields): ImportedFields => ({
    ...fields,
    ...merge(fields),
    alarms: withAlarms(fields).alarms,
  });
  const creation = creationOf(destination, incoming, {
    ...writes,
    main: writes.main && merged(writes.main),
    edited: writes.edited.map(([slot, fields]) => [slot, withAlarms(fields)]),
    extra: writes.extra.map(([slot, fields]) => [
      slot,
      incoming.content.occurrences?.has(slot) ? withAlarms(fields) : merged(fields),
    ]),
  });
  const create = importStep(destination, creation, (slot) => markOf(incoming, mark, slot), false);
  const steps = [followedBy(create, (records) => records.map((record) => ({ ...record, result: 'updated' })))];
  for (const { item } of members)
    steps.push(...(await deleteEvent(scope, item)).map((step) => followedBy(step, () => [])));
  return steps;
}

export async function updateEvent(
  given: EventDestination,
  incoming: IncomingItem,
  earlier: EarlierEvent,
): Promise<Step[]> {
  const { scope, report } = given;
  const { members } = earlier;
  const [main = members[0], ...later] = members.filter(repeats);
  if (!main) return [];
  if (later.length > 0)
    throw new LeftOut('its series was split after it was imported. Delete both parts, and import again');
  const destination = { ...given, target: scope.writable(main.item.collectionId) };
  const base = main.mark.revision;
  const keepsSchedule = base.schedule === incoming.revision.schedule;
  const wasSeries = repeats(main) || members.length > 1;
  requireShown(scope, changedByFile(base, incoming.revision));
  const requireReshapeable = (): void => {
    requireShown(scope);
    requireDelete(scope, incoming);
    if (wasSeries)
      report.note("The series now has the file's occurrences, in place of any edited or deleted here", incoming.title);
  };
  const { verbatim } = scope.store;
  if (verbatim) {
    if (wasSeries && !keepsSchedule) requireReshapeable();
    return [reviseText(destination, verbatim, incoming, main, keepsSchedule)];
  }
  const writes = modelWrites(destination, incoming);
  const { first } = writes;
  if (!first) return cancelSteps({ scope, delete: (event) => deleteEvent(scope, event) }, incoming, earlier);
  const staysSingle = !wasSeries && !incoming.content.occurrences;
  if (writes.main && members.length === 1 && (staysSingle || keepsSchedule))
    return [patchInPlace(destination, incoming, main, writes.main, keepsSchedule)];
  requireReshapeable();
  return replace(destination, incoming, earlier, main, writes);
}
