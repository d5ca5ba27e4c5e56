/** A newer revision of a whole event. What the file did not change stays as the user has it. */
import { canonical, differingFields } from '../../../core/digest.ts';
import type { Applied, Step } from '../../../core/gate/plan.ts';
import type { ResultRecord } from '../../../core/results/envelope.ts';
import { CONFERENCE_PROPERTIES } from '../../../ical/events/conference.ts';
import { type Details, toEvent } from '../../../ical/events/fields.ts';
import { firstInstance } from '../../../ical/events/instances.ts';
import { readSeries } from '../../../ical/events/series.ts';
import { mergeRevision } from '../../../ical/transfer/merge.ts';
import type { EventWrites, ImportedFields } from '../../../ical/transfer/to-model.ts';
import type { CalendarEvent } from '../../../model/types.ts';
import type { Verbatim } from '../../../stores/verbatim.ts';
import { patchDetails, planDelete, writtenRecord } from '../../calendar/index.ts';
import type { EventScope } from '../../collections/scope.ts';
import { briefRecord, cancelSteps, extended, LeftOut, requireDelete, requireShown, updateStep } from './change.ts';
import { importStep } from './create.ts';
import { type Difference, joined, propertyDifference, updateReply } from './differences.ts';
import type { EarlierImport, ImportedItem } from './earlier.ts';
import { creationOf, type EventDestination, modelWrites, storableFields } from './event-creates.ts';
import { detailsMerger, eventPatch } from './event-merge.ts';
import type { IncomingItem } from './incoming.ts';
import { noteLost } from './losses.ts';
import { markOf, markPending } from './marks.ts';
import { occurrenceDifference } from './occurrence-differences.ts';
import { type Base, baseOf, changedByFile } from './revision.ts';

export type EarlierEvent = EarlierImport<CalendarEvent>;

export async function deleteEvent({ context }: EventScope, { id }: CalendarEvent): Promise<Step[]> {
  return (await planDelete([{ id, span: 'all-events' }], context)).steps;
}

function repeats({ item }: ImportedItem<CalendarEvent>): boolean {
  return item.occurrence !== undefined;
}

export function eventWriter(scope: EventScope): {
  scope: EventScope;
  recordOf: (event: CalendarEvent) => ResultRecord;
} {
  return { scope, recordOf: (event) => writtenRecord(scope, event) };
}

/** The update of the member that holds the user's own changes. */
interface Update extends ImportedItem<CalendarEvent> {
  destination: EventDestination;
  incoming: IncomingItem;
  earlier: EarlierEvent;
  base: Base;
  keepsSchedule: boolean;
}

/** The event with the file's fields where they are to change, and all that this changes. */
async function planned(
  { destination: { scope }, incoming, earlier, item: held, mark, base, keepsSchedule }: Update,
  given: ImportedFields & Partial<CalendarEvent>,
): Promise<{ details: Details; difference: Difference }> {
  const { start, end, timeZone, rules, occurrence = rules && start, status, conferenceUrls } = given;
  const details = detailsMerger(incoming.uid, base, incoming.revision, held)(given);
  const wanted = {
    ...held,
    ...details,
    ...(!keepsSchedule && { start, end, timeZone, rules, occurrence }),
    ...(scope.store.verbatim && { status, conferenceUrls }),
  };
  const whole = { before: writtenRecord(scope, held), after: writtenRecord(scope, wanted) };
  const difference = joined(
    whole,
    await propertyDifference(scope, { item: held, mark }, incoming),
    keepsSchedule ? joined() : await occurrenceDifference(scope, earlier, incoming, wanted, whole),
  );
  return { details, difference };
}

async function reviseText(update: Update, verbatim: Verbatim): Promise<Step> {
  const { destination, incoming, item: current, mark, base, keepsSchedule } = update;
  const { scope, report, imports } = destination;
  const { id } = current;
  const series = readSeries(incoming.item);
  const { difference } = await planned(update, toEvent(series, firstInstance(series), current));
  return updateStep(eventWriter(scope), { current, ref: { id } }, difference, async () => {
    markPending(destination, update, incoming);
    const { lost } = await verbatim.revise(id, (stored) =>
      mergeRevision(stored, incoming.item, {
        keepsSchedule,
        fileProperties: Object.keys(base.properties),
        details: (held, given) => detailsMerger(incoming.uid, base, incoming.revision, held)(given),
      }),
    );
    imports.set(id, { ...markOf(incoming, mark), ...(keepsSchedule && { occurrences: mark.occurrences }) });
    noteLost(lost, incoming, report);
    return { saved: (await scope.store.get([{ id }]))[0] };
  });
}

async function patchInPlace(update: Update, given: ImportedFields): Promise<Step> {
  const { destination, incoming, item: current, mark, keepsSchedule } = update;
  const { scope, imports } = destination;
  const fields = storableFields(destination, incoming, given);
  const { details, difference } = await planned(update, fields);
  const patch = eventPatch(current, details, keepsSchedule ? undefined : fields);
  const { id } = current;
  return updateStep(eventWriter(scope), { current, ref: { id } }, difference, async () => {
    markPending(destination, update, incoming);
    const saved = Object.keys(patch).length > 0 ? await patchDetails(scope, current, patch) : current;
    imports.set(saved.id, { ...markOf(incoming, mark), slot: mark.slot, occurrences: mark.occurrences });
    return { saved };
  });
}

/** The new events come first, so that a failure between the steps doubles something and loses nothing. */
async function replace(update: Update, writes: EventWrites, first: ImportedFields): Promise<Step[]> {
  const { destination, incoming, earlier, item: held, mark, base } = update;
  const { scope } = destination;
  const merge = detailsMerger(incoming.uid, base, incoming.revision, held);
  const withAlarms = (fields: ImportedFields): ImportedFields => {
    const { alarms } = merge(fields);
    return { ...fields, alarms: alarms?.length ? alarms : undefined };
  };
  const merged = (fields: ImportedFields): ImportedFields => ({
    ...fields,
    ...merge(fields),
    alarms: withAlarms(fields).alarms,
  });
  const creation = creationOf(
    destination,
    incoming,
    {
      ...writes,
      main: writes.main && merged(writes.main),
      edited: writes.edited.map(([slot, fields]) => [slot, withAlarms(fields)]),
      extra: writes.extra.map(([slot, fields]) => [
        slot,
        incoming.content.occurrences?.has(slot) ? withAlarms(fields) : merged(fields),
      ]),
    },
    (slot) => markOf(incoming, mark, slot),
  );
  const given = storableFields(destination, incoming, writes.main ?? first);
  const { difference } = await planned({ ...update, keepsSchedule: false }, given);
  const last = async ({ created = [] }: Applied): Promise<Partial<Applied>> => {
    const [saved] = await scope.store.get(created.slice(0, 1).map(({ ref }) => ref));
    return saved ? updateReply(briefRecord(scope, saved), difference, writtenRecord(scope, saved)) : {};
  };
  const create = extended(importStep(destination, creation, false), { last });
  const steps: Step[] = [{ ...create, verb: 'update', label: scope.label(held), ...difference }];
  for (const { item } of earlier.members) {
    for (const step of await deleteEvent(scope, item)) {
      const label = `${step.label}, which the updated event replaces`;
      steps.push({ ...extended(step, { last: () => ({ records: [] }) }), label });
    }
  }
  return steps;
}

/** Two series of one revision are the halves of a split. Those of two are what an interrupted update left. */
function wasSplit({ members }: EarlierEvent): boolean {
  const revisions = members.filter((each) => repeats(each) && !each.mark.isUnfinished).map(({ mark }) => mark.revision);
  return new Set(revisions.map((revision) => canonical(revision))).size < revisions.length;
}

export async function updateEvent(
  given: EventDestination,
  incoming: IncomingItem,
  earlier: EarlierEvent,
): Promise<Step[]> {
  const { scope, report } = given;
  const { members } = earlier;
  const [main = members[0]] = members.filter(repeats);
  if (!main) return [];
  if (wasSplit(earlier))
    throw new LeftOut('its series was split after it was imported. Delete both parts, and import again');
  const destination = { ...given, target: scope.writable(main.item.collectionId) };
  const base = baseOf(main.mark);
  const keepsSchedule = base.schedule === incoming.revision.schedule;
  const wasSeries = repeats(main) || members.length > 1;
  const update = { ...main, destination, incoming, earlier, base, keepsSchedule };
  requireShown(scope, changedByFile(base, incoming.revision));
  if (
    differingFields(base.properties, incoming.revision.properties).some((name) => CONFERENCE_PROPERTIES.includes(name))
  )
    requireShown(scope);
  const requireReshapeable = (): void => {
    requireShown(scope);
    requireDelete(scope, incoming);
    if (wasSeries)
      report.note("The series now has the file's occurrences, in place of any edited or deleted here", incoming.title);
  };
  const { verbatim } = scope.store;
  if (verbatim) {
    if (wasSeries && !keepsSchedule) requireReshapeable();
    return [await reviseText(update, verbatim)];
  }
  const writes = modelWrites(destination, incoming);
  const { first } = writes;
  if (!first) return cancelSteps({ ...destination, delete: (event) => deleteEvent(scope, event) }, incoming, earlier);
  const staysSingle = !wasSeries && !incoming.content.occurrences;
  if (writes.main && members.length === 1 && (staysSingle || keepsSchedule))
    return [await patchInPlace(update, writes.main)];
  requireReshapeable();
  return replace(update, writes, first);
}
