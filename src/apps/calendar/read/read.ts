import { invalidInput } from '../../../core/errors.ts';
import type { ReadResult, ResultRecord } from '../../../core/results/envelope.ts';
import { pageOf, pageOfChunks, pageOfOne, type SortKey } from '../../../core/results/page.ts';
import { policyOf } from '../../../core/settings/policy.ts';
import { dayOf, endOf, isDay, overlaps, startOf } from '../../../core/time/moment.ts';
import { parseWindow } from '../../../core/time/range.ts';
import { DAY } from '../../../core/time/zone.ts';
import type { Context } from '../../../core/tools/definition.ts';
import type { CalendarEvent, EventRow } from '../../../model/types.ts';
import type { EventQuery, ItemRef } from '../../../stores/store.ts';
import { type EventScope, openEvents, type View, viewOf } from '../../collections/scope.ts';
import type { ReadInput } from '../inputs.ts';
import { eventRecord } from '../record.ts';
import { continuationId, continuationIds, pieceIds } from '../series/continuations.ts';
import { getEvent, getOccurrenceInPieces } from '../write/target.ts';
import { eventFilter } from './filter.ts';
import { lastAndNext, nearnessKey, nothingWithin, searchWindow } from './search.ts';

const PAGE_SIZE = 100;
const CHUNK_LENGTH = 732 * DAY;

export async function findEvents(
  scope: EventScope,
  { from, to, collectionId, withText }: EventQuery,
): Promise<EventRow[]> {
  const { rows, warnings } = await scope.store.find({ from, to, collectionId, withText });
  warnings.forEach(scope.context.warn);
  return scope.onlyVisible(
    rows.filter((row) => (!collectionId || row.collectionId === collectionId) && overlaps(row, { from, to })),
  );
}

/**
 * Finds events two years at a time, since the occurrences of a long window may not fit in memory. Each row comes once.
 */
export async function* findEventsInChunks(
  scope: EventScope,
  query: EventQuery,
  matches: (row: EventRow) => boolean = () => true,
): AsyncGenerator<EventRow[]> {
  for (let from = query.from; from < query.to; from += CHUNK_LENGTH) {
    const rows = await findEvents(scope, { ...query, from, to: Math.min(from + CHUNK_LENGTH, query.to) });
    yield rows.filter((row) => (from === query.from || startOf(row.start) >= from) && matches(row));
  }
}

/** Sorts by start, with all-day events first on their day. */
export function eventKey({ start, end, id, occurrence }: EventRow): SortKey {
  return [startOf(start), Number(!isDay(start)), endOf(end), id, occurrence ?? 0];
}

/** The records for one page of rows. Only these events are read in full. */
export async function presentEvents(
  scope: EventScope,
  rows: EventRow[],
  view: View,
): Promise<(ResultRecord | undefined)[]> {
  const keyOf = ({ id, occurrence }: ItemRef): string => `${occurrence} ${id}`;
  const refs = rows.map(({ id, occurrence, start }) => ({ id, occurrence, near: start }));
  const events = refs.length > 0 ? scope.onlyVisible(await scope.store.get(refs)) : [];
  const nextIds = await continuationIds(scope, events);
  const recordOf = (event: CalendarEvent): ResultRecord =>
    eventRecord({ ...event, continuesAs: nextIds.get(event.id) }, scope.titleOf(event), view);
  const records = new Map(events.map((event) => [keyOf(event), recordOf(event)]));
  return rows.map((row) => records.get(keyOf(row)));
}

async function readOne(scope: EventScope, input: ReadInput, series: CalendarEvent): Promise<ReadResult> {
  const event = input.occurrenceDate
    ? (await getOccurrenceInPieces(scope, series, input.occurrenceDate)).named
    : series;
  const continuesAs = await continuationId(scope, event);
  const record = eventRecord({ ...event, continuesAs }, scope.titleOf(event), viewOf(scope, true, input.detail));
  return { store: scope.store.name, ...(await pageOfOne(input, record)) };
}

export async function readEvents(input: ReadInput, context: Context): Promise<ReadResult> {
  if (input.occurrenceDate && !input.id)
    throw invalidInput('occurrenceDate', 'needs the id of its series. To list a day, use startDate and endDate.');
  const { search, myStatus, changedSince, endDate } = input;
  const scope = await openEvents(context);
  const named = input.id ? await getEvent(scope, input.id) : undefined;
  // With dates, the id of a series asks for its occurrences on them.
  const listsOccurrences = named?.occurrence !== undefined && !input.occurrenceDate && (input.startDate || endDate);
  if (named && !listsOccurrences) return readOne(scope, input, named);
  const ids = named && (await pieceIds(scope, named));
  const view = viewOf(scope, input.detail === true, input.detail);
  const isSearch = Boolean(search ?? myStatus ?? changedSince);
  const isUndated = isSearch && !input.startDate && !endDate;
  // An invitation to something that is over needs no answer.
  const startDate = input.startDate ?? (isUndated && myStatus === 'pending' ? dayOf(context.now) : undefined);
  const window = await (isSearch ? searchWindow({ startDate, endDate }, scope) : parseWindow(input, context));
  const { query, matches: passesFilters, shown: changed } = await eventFilter(scope, input);
  const matches = (row: EventRow): boolean => (ids?.includes(row.id) ?? true) && passesFilters(row);
  const about = { store: scope.store.name, window: { ...window.shown, ...changed } };
  const text = search ? (await import('./text-search.ts')).textSearch(search, view.seesDetails) : undefined;
  const chunks = findEventsInChunks(
    scope,
    { ...window, ...query },
    (row) => (text?.matches(row) ?? true) && matches(row),
  );
  const listed = (rows: EventRow[]): EventRow[] => (isUndated ? lastAndNext(rows, context.now) : rows);
  const explainEmpty = async (): Promise<void> => {
    const causes = await text?.explain(() => findEventsInChunks(scope, { ...window, ...query }, matches), listed);
    causes?.forEach(context.warn);
    if (!input.filterCalendar) text?.calendarHints(scope.collections).forEach(context.warn);
  };
  const request = {
    input,
    defaultLimit: PAGE_SIZE,
    maxLimit: policyOf(context.policy, 'calendar').maxResults,
    present: (shown: EventRow[]) => presentEvents(scope, shown, view),
  };
  if (!isUndated) {
    const page = await pageOfChunks({ ...request, keyOf: eventKey }, chunks);
    if (page.total === 0) await explainEmpty();
    return { ...about, ...page };
  }

  let all: EventRow[] = [];
  for await (const chunk of chunks) all = all.concat(chunk);
  const rows = listed(all);
  if (rows.length === 0) {
    context.warn(nothingWithin(window));
    await explainEmpty();
  }
  if (rows.length < all.length)
    context.warn('A series is listed only at its last and next occurrence. Give dates to list them all.');
  const page = await pageOf({ ...request, rows, keyOf: nearnessKey(context.now) });
  return { ...about, ...page };
}
