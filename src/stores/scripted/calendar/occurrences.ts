/** Which events fall when, from Calendar's own expansion in `OccurrenceCache`. */

import { type Moment, startOf } from '../../../core/time/moment.ts';
import { DAY, HOUR, offsetAt } from '../../../core/time/zone.ts';
import type { Access } from '../../../model/access.ts';
import type { EventRow } from '../../../model/types.ts';
import type { EventQuery, Found } from '../../store.ts';
import { optionalInstant, toCoreData } from '../time.ts';
import { type CalendarDatabase, requireCovered } from './database.ts';
import { peopleOf } from './people.ts';
import { cachedMoment, endFrom, itemMoment, TIME_COLUMNS, type TimeColumns } from './times.ts';

/** An occurrence that was deleted, or edited into the row `key`. */
interface Exception {
  occurrence: Moment;
  key: number | null;
}

export interface SeriesRow extends TimeColumns {
  key: number;
}

interface Row extends SeriesRow {
  id: string;
  calendar: number;
  title: string | null;
  cachedStart: number;
  repeats: number | null;
  replaces: number | null;
  isHidden: number;
  isDeclined: number;
  travelMinutes: number | null;
  notes?: string | null;
  location?: string | null;
  url?: string | null;
  modified?: number | null;
  hasAttendees?: number;
  organizer?: number | null;
}

const COLUMNS = 'key id calendar title starts ends zone allDay cachedStart repeats replaces isHidden isDeclined'.split(
  ' ',
) as (keyof Row)[];

const LOCATION = '(SELECT title FROM Location WHERE ROWID = i.location_id)';
export const IS_SHOWN = 'i.entity_type = 2 AND i.hidden IS NOT 1 AND i.phantom_master IS NOT 1';
export const IS_VISIBLE = '+i.calendar_id IN (SELECT value FROM json_each(:calendars))';
export const IS_DECLINED = `EXISTS (SELECT 1 FROM Participant p
  WHERE p.owner_id = i.ROWID AND +p.entity_type = 7 AND p.is_self = 1 AND p.status = 2)`;
export const HAS_ATTENDEES = 'EXISTS (SELECT 1 FROM Participant p WHERE p.owner_id = i.ROWID AND +p.entity_type = 7)';
/** Joins `m`, the series of the edited occurrence `i`. An occurrence with no series stands as its own event. */
export const JOIN_SERIES = `LEFT JOIN CalendarItem m
  ON m.ROWID = i.orig_item_id AND i.orig_date IS NOT NULL AND m.hidden IS NOT 1 AND m.phantom_master IS NOT 1`;

/** The column is in seconds, and older databases lack it. */
export function travelMinutesIn({ database }: CalendarDatabase): string {
  return `NULLIF(MAX(CAST((${database.optional('CalendarItem', 'travel_time', 'i')} + 59) / 60 AS INTEGER), 0), 0)`;
}

export function storedExceptions({ database }: CalendarDatabase, series: SeriesRow): Exception[] {
  return database
    .all<{ date: number; key: number | null }>(
      `SELECT orig_date AS date, ROWID AS key FROM CalendarItem WHERE orig_item_id = :series AND orig_date IS NOT NULL
       UNION ALL SELECT date, NULL FROM ExceptionDate WHERE owner_id = :series`,
      { series: series.key },
    )
    .map(({ date, key }) => ({ occurrence: itemMoment(series, date), key }));
}

/** The starts that the cache has for a series, in order: all, or those around one moment. */
export function cachedStarts({ database, cache }: CalendarDatabase, series: SeriesRow, near?: Moment): Moment[] {
  const [from, to] = near === undefined ? [-9e15, 9e15] : [startOf(near) - 2 * DAY, startOf(near) + 2 * DAY];
  return database
    .all<{ start: number }>(
      `SELECT DISTINCT COALESCE(occurrence_start_date, occurrence_date) AS start FROM OccurrenceCache
       WHERE event_id = ? AND occurrence_date BETWEEN ? AND ? ORDER BY start`,
      [series.key, toCoreData(from), toCoreData(to)],
    )
    .map(({ start }) => cachedMoment(series, start, cache.zone));
}

/** The occurrence that the row `key` was edited from, which is dated as its series is. */
function replaced({ database }: CalendarDatabase, key: number): Moment | undefined {
  const series = database.get<TimeColumns & { date: number }>(
    `SELECT ${TIME_COLUMNS}, e.orig_date AS date FROM CalendarItem e JOIN CalendarItem i ON i.ROWID = e.orig_item_id
     WHERE e.ROWID = ?`,
    [key],
  );
  return series && itemMoment(series, series.date);
}

/** The cache has a row for each day that an occurrence touches, and only `day` is worth searching by. */
function cachedRows(
  library: CalendarDatabase,
  { from, to, collectionId, withText }: EventQuery,
  { details, people }: Access,
): Row[] {
  const calendars = [...library.calendars].flatMap(([key, id]) => (!collectionId || id === collectionId ? key : []));
  const slack = (at: number): number => Math.abs(offsetAt(at) - offsetAt(at, library.cache.zone));
  const extras = Object.entries({
    travelMinutes: travelMinutesIn(library),
    ...(people && { modified: 'i.last_modified' }),
    ...(people && withText && { organizer: 'i.organizer_id', hasAttendees: HAS_ATTENDEES }),
    ...(details && withText && { notes: 'i.description', url: 'i.url', location: LOCATION }),
  }) as [keyof Row, string][];
  return library.database.manyRows<Row>(
    [...COLUMNS, ...extras.map(([name]) => name)],
    `SELECT i.ROWID AS key, COALESCE(m.UUID, i.UUID) AS id, i.calendar_id AS calendar, i.summary AS title,
       ${TIME_COLUMNS}, o.cachedStart, i.has_recurrences AS repeats, m.ROWID AS replaces,
       NOT (${IS_SHOWN}) AS isHidden, ${IS_DECLINED} AS isDeclined ${extras.map(([name, sql]) => `, ${sql} AS ${name}`).join('')}
     FROM (SELECT DISTINCT event_id, COALESCE(occurrence_start_date, occurrence_date) AS cachedStart
           FROM OccurrenceCache WHERE day > :from AND day < :to) o
     CROSS JOIN CalendarItem i ON i.ROWID = o.event_id ${JOIN_SERIES}
     WHERE i.entity_type = 2 AND ${IS_VISIBLE}`,
    {
      calendars: JSON.stringify(calendars),
      from: toCoreData(from - DAY - HOUR - slack(from)),
      to: toCoreData(to + slack(to)),
    },
  );
}

export function findOccurrences(library: CalendarDatabase, query: EventQuery, access: Access): Found<EventRow> {
  requireCovered(library, query);
  const exceptions = new Map<number, Set<Moment>>();
  // The cache is believed to leave out deleted and edited occurrences, but that is not documented.
  const isException = (series: SeriesRow, start: Moment): boolean => {
    const known =
      exceptions.get(series.key) ?? new Set(storedExceptions(library, series).map((each) => each.occurrence));
    exceptions.set(series.key, known);
    return known.has(start);
  };
  const people = new Map<number, ReturnType<typeof peopleOf>>();
  const peopleAt = ({ key, organizer = null }: Row): ReturnType<typeof peopleOf> => {
    const known = people.get(key) ?? peopleOf(library.database, { key, organizer });
    people.set(key, known);
    return known;
  };
  const cached = cachedRows(library, query, access);
  const rows: EventRow[] = [];
  for (const row of cached) {
    const isSeries = row.repeats && !row.replaces;
    const start = isSeries ? cachedMoment(row, row.cachedStart, library.cache.zone) : itemMoment(row, row.starts);
    if (row.isHidden || (isSeries && isException(row, start))) continue;
    rows.push({
      id: row.id,
      occurrence: isSeries ? start : row.replaces ? replaced(library, row.key) : undefined,
      collectionId: library.calendars.get(row.calendar) ?? '',
      title: row.title ?? '',
      start,
      end: endFrom(row, start),
      isDeclined: row.isDeclined === 1 || undefined,
      travelMinutes: row.travelMinutes ?? undefined,
      notes: row.notes ?? undefined,
      location: row.location ?? undefined,
      url: row.url || undefined,
      modifiedAt: optionalInstant(row.modified ?? null),
      ...(row.hasAttendees || row.organizer ? peopleAt(row) : undefined),
    });
  }
  const hidden = cached.filter(({ isHidden }) => isHidden).length;
  const said = `${hidden} event(s) around then, which Calendar's database marks as hidden, were left out.`;
  return { rows, warnings: hidden > 0 ? [said] : [] };
}
