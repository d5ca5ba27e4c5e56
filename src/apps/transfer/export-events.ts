import { invalidInput, toAppError } from '../../core/errors.ts';
import type { ReadResult } from '../../core/results/envelope.ts';
import { dayOf, overlaps, startOf, type TimeRange } from '../../core/time/moment.ts';
import { parseWindow } from '../../core/time/range.ts';
import { DAY } from '../../core/time/zone.ts';
import type { Context } from '../../core/tools/definition.ts';
import { readSeries } from '../../ical/events/series.ts';
import type { IcalItem } from '../../ical/items/item.ts';
import { type Exceptions, eventItem } from '../../ical/transfer/from-model.ts';
import { instancesBySlot } from '../../ical/transfer/to-model.ts';
import type { CalendarEvent, EventRow } from '../../model/types.ts';
import { findEvents, getEvent, pieceIds } from '../calendar/index.ts';
import { type EventScope, openEvents } from '../collections/scope.ts';
import { continuedExport, exportResult, fileOf, uidMaker } from './export.ts';
import type { EventExportInput } from './inputs.ts';

const YEAR = 366 * DAY;
const YEARS_AHEAD = 4;
const ROW_FIELDS = ['title', 'notes', 'location', 'availability', 'status'] as const;

/** The range that a store can still list when it cannot reach distant dates. */
function nearToday(now: number): TimeRange {
  return { from: startOf(dayOf(now - YEAR)), to: startOf(dayOf(now + YEAR)) };
}

function daysOf({ from, to }: TimeRange): string {
  return `${dayOf(from)} to ${dayOf(to - 1)}`;
}

function ifUnsupported<Result>(instead: () => Promise<Result>): (error: unknown) => Promise<Result> {
  return (error) => (toAppError(error).code === 'unsupported' ? instead() : Promise.reject(error));
}

/** A row does not show alarms or a URL, so the occurrences in `closely` are also read in full. */
async function exceptionsOf(
  scope: EventScope,
  event: CalendarEvent,
  rows: EventRow[],
  { horizon, closely }: { horizon: TimeRange; closely: TimeRange },
): Promise<Exceptions> {
  const ruled = instancesBySlot(readSeries(eventItem(event, event.id)), horizon);
  const differs = (row: EventRow): boolean => {
    const usual = ruled.get(row.occurrence ?? row.start);
    return (
      row.start !== usual?.start.moment || row.end !== usual.end || ROW_FIELDS.some((name) => row[name] !== event[name])
    );
  };
  const suspects = rows.filter((row) => differs(row) || overlaps(row, closely));
  const unlisted = new Set(ruled.keys());
  for (const row of rows) unlisted.delete(row.occurrence ?? row.start);
  // An occurrence that is not listed was deleted, or moved beyond the horizon.
  const refs = [...suspects, ...[...unlisted].map((occurrence) => ({ occurrence, start: undefined }))];
  const found = scope.onlyVisible(
    await scope.store.get(refs.map(({ occurrence, start }) => ({ id: event.id, occurrence, near: start }))),
  );
  for (const { occurrence, start } of found) unlisted.delete(occurrence ?? start);
  return {
    deleted: [...unlisted],
    added: rows.flatMap(({ occurrence, start }) => (ruled.has(occurrence ?? start) ? [] : (occurrence ?? start))),
    edited: found.filter((each) => each.isDetached || differs(each)),
  };
}

/** Exports from a store with no iCalendar text, finding exceptions by comparing occurrences with the rule. */
async function throughModel(scope: EventScope, ids: string[], window?: TimeRange): Promise<IcalItem[]> {
  const { now, warn } = scope.context;
  const events = scope.onlyVisible(await scope.store.get(ids.toSorted().map((id) => ({ id }))));
  const series = events.filter(({ rules }) => rules?.length);
  const starts = series.map(({ start }) => startOf(start)).sort((a, b) => a - b);
  const today = startOf(dayOf(now));
  const to = Math.max(window?.to ?? 0, Math.max(today, starts.at(-1) ?? 0) + YEARS_AHEAD * YEAR);
  const closely = window ?? { from: today - YEAR / 12, to: today + YEAR };
  const rows = new Map(series.map(({ id }): [string, EventRow[]] => [id, []]));
  const list = async (range: TimeRange): Promise<TimeRange> => {
    for (const listed of rows.values()) listed.length = 0;
    for (const collectionId of new Set(series.map((event) => event.collectionId))) {
      for (const row of await findEvents(scope, { ...range, collectionId, withText: true }))
        rows.get(row.id)?.push(row);
    }
    return range;
  };
  const wide = { from: (starts[0] ?? 0) - YEAR, to };
  const horizon = await list(wide).catch(ifUnsupported(() => list(window ?? nearToday(now))));
  if (horizon !== wide) {
    warn(`Changes to single occurrences outside ${daysOf(horizon)} are not in the file.`);
  } else if (series.some(({ rules }) => rules?.some(({ count, until }) => !count && (!until || until > dayOf(to))))) {
    warn(`Changes to single occurrences after ${dayOf(to)} are not in the file.`);
  }
  const uidOf = uidMaker();
  const items: IcalItem[] = [];
  for (const event of events) {
    const listed = rows.get(event.id);
    const exceptions = listed && (await exceptionsOf(scope, event, listed, { horizon, closely }));
    const uid = uidOf(event);
    items.push(eventItem(event, uid, exceptions));
  }
  return items;
}

async function idsIn(
  scope: EventScope,
  { id, filterCalendar }: EventExportInput,
  window?: TimeRange,
): Promise<string[]> {
  if (id) return pieceIds(scope, await getEvent(scope, id));
  const only = filterCalendar ? scope.named(filterCalendar) : undefined;
  if (window)
    return [...new Set((await findEvents(scope, { ...window, collectionId: only?.id })).map((row) => row.id))];
  const { now } = scope.context;
  const ids: string[][] = [];
  for (const { id } of only ? [only] : scope.collections.filter(({ feed }) => !feed))
    ids.push(await scope.store.contents(id));
  // This find is made only for its warnings, which name the items that cannot be read.
  await findEvents(scope, { from: now, to: now + 1, collectionId: only?.id });
  return ids.flat();
}

export async function exportEvents(input: EventExportInput, context: Context): Promise<ReadResult> {
  const { id, startDate, endDate, filterCalendar } = input;
  if (id && (startDate || filterCalendar))
    throw invalidInput('id', 'exports one event. Leave out the dates and filterCalendar.');
  const window = !id && (startDate || endDate) ? await parseWindow(input, context) : undefined;
  const scope = await openEvents(context);
  const next = continuedExport(input);
  if (next) return { store: scope.store.name, ...next, window: window?.shown };
  const ids = await idsIn(scope, input, window);
  const file = await fileOf(scope, ids, input.detail, () => throughModel(scope, ids, window));
  return { ...exportResult(scope, file, input), window: window?.shown };
}
