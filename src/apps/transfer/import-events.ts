import { differingFields } from '../../core/digest.ts';
import { AppError } from '../../core/errors.ts';
import type { Plan } from '../../core/gate/plan.ts';
import { dayOf, formatMoment, startOf } from '../../core/time/moment.ts';
import { DAY } from '../../core/time/zone.ts';
import type { Context } from '../../core/tools/definition.ts';
import { firstInstance } from '../../ical/events/instances.ts';
import { readSeries } from '../../ical/events/series.ts';
import { reasonOf } from '../../ical/format/unreadable.ts';
import { doubtsAbout } from '../../ical/items/fields.ts';
import { type EventWrites, type ImportedFields, writesFor } from '../../ical/transfer/to-model.ts';
import type { Collection, EventRow } from '../../model/types.ts';
import { writtenRecord } from '../calendar/index.ts';
import { type EventScope, openEvents } from '../shared/scope.ts';
import { ALREADY_THERE, type ImportWrite, type IncomingItem, planImport } from './import.ts';
import type { EventImportInput } from './inputs.ts';
import { dropUnsupported, duplicateKey, duplicateMatcher, noteUnsaved } from './losses.ts';
import type { ImportReport } from './report.ts';

const NEEDS = { alarms: 'alarms', place: 'places', timeZone: 'zones', availability: 'availability' } as const;

interface Destination {
  scope: EventScope;
  target: Collection;
  report: ImportReport;
}

/** Asks month by month, and only where the file has events. */
async function rowsNear({ scope, target }: Destination, wanted: ImportedFields[]): Promise<EventRow[]> {
  const rows: EventRow[] = [];
  let to = Number.NEGATIVE_INFINITY;
  for (const from of wanted.map(({ start }) => startOf(start)).sort((a, b) => a - b)) {
    if (from < to) continue;
    to = from + 31 * DAY;
    const found = await scope.store.find({ from, to, collectionId: target.id });
    for (const row of found.rows)
      if (row.collectionId === target.id && startOf(row.start) >= from && startOf(row.start) < to) rows.push(row);
  }
  return rows;
}

function eventKey({ title, start, end }: Pick<ImportedFields, 'title' | 'start' | 'end'>): string {
  return duplicateKey(title, start, end);
}

function writeOf({ scope, target, report }: Destination, incoming: IncomingItem, writes: EventWrites): ImportWrite {
  const { store } = scope;
  const { fit, tell } = dropUnsupported<ImportedFields>(scope, NEEDS, incoming);
  const placed = (given: ImportedFields): ImportedFields & { collectionId: string } => {
    const { availability, ...fields } = fit(given);
    const isKept = availability && (target.availabilities?.includes(availability) ?? true);
    if (availability && availability !== 'busy' && !isKept)
      report.note(`This calendar cannot show time as ${availability}`, incoming.title);
    return { ...fields, ...(isKept && { availability }), collectionId: target.id };
  };
  const [main, extra] = [writes.main && placed(writes.main), writes.extra.map(([, fields]) => placed(fields))];
  const edited = writes.edited.map(([occurrence, fields]) => ({ occurrence, fields: placed(fields) }));
  tell(report);
  const create = async (fields: ReturnType<typeof placed>, made: (id: string) => void): Promise<string> => {
    await scope.checkWrite(undefined, fields);
    const event = await store.create(fields);
    made(event.id);
    noteUnsaved(writtenRecord(scope, fields), writtenRecord(scope, event), incoming, report);
    return event.id;
  };
  const run: ImportWrite['run'] = async (made) => {
    if (main) {
      const id = await create(main, made);
      for (const { occurrence, fields } of edited) {
        const names = differingFields<Partial<ImportedFields>>(
          { ...main, start: undefined, end: undefined, rules: undefined },
          fields,
        );
        const patch = Object.fromEntries(names.map((name) => [name, fields[name] ?? null]));
        await store.update({ id, occurrence }, patch);
      }
      for (const occurrence of writes.deleted) await store.delete({ id, occurrence });
    }
    for (const fields of extra) await create(fields, made);
  };
  return { incoming, run };
}

/** No UID can be set here, so an event is there already if one has its title and its first times. */
async function throughModel(destination: Destination, incomingItems: IncomingItem[]): Promise<ImportWrite[]> {
  const { scope, report } = destination;
  // A series that the store could not edit, keep in its zone, or delete again at an undo, goes in as single events.
  const { occurrenceWrites, zones, seriesRemoval } = scope.store.lacks;
  const keepsSeries = !(occurrenceWrites || zones || seriesRemoval);
  const planned: [IncomingItem, EventWrites, ImportedFields][] = [];
  for (const incoming of incomingItems) {
    try {
      const writes = writesFor(readSeries(incoming.item), keepsSeries);
      if (writes.hasCancelled) report.note('Left out what is cancelled, which this store cannot mark', incoming.title);
      if (writes.first) planned.push([incoming, writes, writes.first]);
    } catch (error) {
      report.note(`Left out, because ${reasonOf(error)}`, incoming.title);
    }
  }
  const isThere = duplicateMatcher(
    (
      await rowsNear(
        destination,
        planned.map(([, , first]) => first),
      )
    ).map(eventKey),
  );
  return planned.flatMap(([incoming, writes, first]) => {
    const { title } = incoming;
    if (isThere(eventKey(first))) {
      report.note(ALREADY_THERE, title);
      return [];
    }
    if (writes.extra.length > 0) report.note('Some occurrences became events of their own', title);
    if (writes.nearestZone)
      report.note(
        `The file's time zone became the nearest known one, ${writes.nearestZone}, so some times differ`,
        title,
      );
    if (writes.differsAfter)
      report.note(`Occurrences after ${dayOf(writes.differsAfter)} may differ from the file`, title);
    return writeOf(destination, incoming, writes);
  });
}

export async function planEventImport([input]: EventImportInput[], context: Context): Promise<Plan> {
  if (!input) throw new AppError('invalid_input', 'There is nothing to import.');
  const scope = await openEvents(context);
  if (!input.targetCalendar) await scope.learnDefault();
  const target = scope.target(input.targetCalendar);
  return planImport(input.ics, {
    type: 'VEVENT',
    scope,
    target,
    check(item) {
      const series = readSeries(item);
      const { start, end } = firstInstance(series);
      const shown = { startDate: formatMoment(start.moment), endDate: formatMoment(end) };
      return { shown, doubts: doubtsAbout([series.anchor], series.rules) };
    },
    throughModel: (incomingItems, report) => throughModel({ scope, target, report }, incomingItems),
  });
}
