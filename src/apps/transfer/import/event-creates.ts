/** New events on a store that knows only the model. */
import { differingFields } from '../../../core/digest.ts';
import { dayOf, type Moment, startOf } from '../../../core/time/moment.ts';
import { DAY } from '../../../core/time/zone.ts';
import { readSeries } from '../../../ical/events/series.ts';
import { reasonOf } from '../../../ical/format/unreadable.ts';
import { type EventWrites, type ImportedFields, writesFor } from '../../../ical/transfer/to-model.ts';
import type { CalendarEvent, EventFields, EventRow } from '../../../model/types.ts';
import type { ImportMark } from '../../../stores/import-record.ts';
import { expected } from '../../../stores/track-imports.ts';
import { writtenRecord } from '../../calendar/index.ts';
import type { EventScope } from '../../collections/scope.ts';
import { batchedCreations, type PendingItem } from './create.ts';
import type { Destination } from './importer.ts';
import type { IncomingItem, NewItem } from './incoming.ts';
import { dropUnsupported, duplicateKey, duplicateMatcher, noteUnsaved } from './losses.ts';
import { newMark } from './marks.ts';
import { ALREADY_THERE } from './report.ts';

export type EventDestination = Destination<EventScope>;

const NEEDS = { alarms: 'alarms', place: 'places', timeZone: 'zones', availability: 'availability' } as const;

export function modelWrites({ scope, report }: EventDestination, { item, title }: IncomingItem): EventWrites {
  // A series that the store could not edit, keep in its zone, or delete again at an undo, goes in as single events.
  const { occurrenceWrites, zones, seriesRemoval } = scope.store.lacks;
  const writes = writesFor(readSeries(item), !(occurrenceWrites || zones || seriesRemoval));
  if (writes.hasCancelled) report.note('Left out what is cancelled, which this store cannot mark', title);
  return writes;
}

/** The fields that the target calendar can hold. The others are noted in the report. */
export function storableFields(
  { scope, target, report }: EventDestination,
  incoming: IncomingItem,
  given: ImportedFields,
): EventFields {
  const { availability, ...fields } = dropUnsupported(scope, NEEDS, given, incoming, report);
  const isKept = availability && (target.availabilities?.includes(availability) ?? true);
  if (availability && availability !== 'busy' && !isKept)
    report.note(`This calendar cannot show time as ${availability}`, incoming.title);
  return { ...fields, ...(isKept && { availability }), collectionId: target.id };
}

function noteSaved(
  { scope, report }: EventDestination,
  incoming: IncomingItem,
  asked: EventFields,
  saved: CalendarEvent,
): void {
  noteUnsaved(writtenRecord(scope, asked), writtenRecord(scope, saved), incoming, report);
}

/** `markFor` gives the mark of the series, or with a slot that of the event which stands for that occurrence. */
export function creationOf(
  destination: EventDestination,
  incoming: IncomingItem,
  writes: EventWrites,
  markFor: (slot?: Moment) => ImportMark,
): PendingItem {
  const { scope, report, imports } = destination;
  const { store } = scope;
  const { title } = incoming;
  const fit = (fields: ImportedFields): EventFields => storableFields(destination, incoming, fields);
  const main = writes.main && fit(writes.main);
  const extra = writes.extra.map(([slot, fields]) => ({ slot, fields: fit(fields) }));
  const edited = writes.edited.map(([occurrence, fields]) => ({ occurrence, fields: fit(fields) }));
  if (extra.length > 0 && !incoming.isPartial) report.note('Some occurrences became events of their own', title);
  if (writes.nearestZone)
    report.note(
      `The file's time zone became the nearest known one, ${writes.nearestZone}, so some times differ`,
      title,
    );
  if (writes.differsAfter)
    report.note(`Occurrences after ${dayOf(writes.differsAfter)} may differ from the file`, title);
  const run: PendingItem['run'] = async (made) => {
    const isUnfinished = Number(main !== undefined) + extra.length + edited.length + writes.deleted.length > 1;
    const marks = new Map<string, ImportMark>();
    const create = async (fields: EventFields, slot?: EventFields['start']): Promise<string> => {
      await scope.checkWrite(undefined, fields);
      const mark = markFor(slot);
      const item = expected(fields, isUnfinished ? { ...mark, isUnfinished } : mark);
      const event = await imports.creating(
        [item],
        () => store.create(fields),
        ({ id }) => [id],
      );
      made(event.id);
      marks.set(event.id, mark);
      noteSaved(destination, incoming, fields, event);
      return event.id;
    };
    if (main) {
      const id = await create(main);
      const usual = { ...main, start: undefined, end: undefined, rules: undefined };
      for (const { occurrence, fields } of edited) {
        const names = differingFields<Partial<EventFields>>(usual, fields);
        await store.update({ id, occurrence }, Object.fromEntries(names.map((name) => [name, fields[name] ?? null])));
      }
      for (const occurrence of writes.deleted) await store.delete({ id, occurrence });
    }
    for (const { slot, fields } of extra) await create(fields, slot);
    for (const [id, mark] of marks) imports.set(id, mark);
  };
  return { incoming, run };
}

/** The target's events near the file's, read month by month and only where the file has events. */
async function rowsNear({ scope, target }: EventDestination, wanted: ImportedFields[]): Promise<EventRow[]> {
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

/** An event counts as already there if the target has one with its title and first times, even if no import made it. */
export async function createThroughModel(destination: EventDestination, all: NewItem[]): Promise<PendingItem[]> {
  const { report } = destination;
  const planned = all.flatMap((incoming) => {
    try {
      const writes = modelWrites(destination, incoming);
      return writes.first ? { incoming, writes, first: writes.first } : [];
    } catch (error) {
      report.note(`Left out, because ${reasonOf(error)}`, incoming.title);
      return [];
    }
  });
  const firsts = planned.map(({ first }) => first);
  const isThere = duplicateMatcher((await rowsNear(destination, firsts)).map(eventKey));
  const simple: { incoming: NewItem; fields: EventFields }[] = [];
  const others: PendingItem[] = [];
  for (const { incoming, writes, first } of planned) {
    const { main, edited, deleted, extra, nearestZone } = writes;
    const isOneWrite = edited.length + deleted.length + extra.length === 0 && !nearestZone;
    if (isThere(eventKey(first))) report.note(ALREADY_THERE, incoming.title);
    else if (main && isOneWrite) simple.push({ incoming, fields: storableFields(destination, incoming, main) });
    else others.push(creationOf(destination, incoming, writes, (slot) => newMark(destination, incoming, slot)));
  }
  const batched = batchedCreations(destination, simple, (incoming, asked, saved) =>
    noteSaved(destination, incoming, asked, saved),
  );
  return [...batched, ...others];
}
