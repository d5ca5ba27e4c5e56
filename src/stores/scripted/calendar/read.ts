/** Whole events, by id. Availability, status and alarms are left out: what their numbers mean is not known. */

import { endOf, type Moment, startOf } from '../../../core/time/moment.ts';
import { localZone } from '../../../core/time/zone.ts';
import type { SqlParameters } from '../../../macos/sqlite.ts';
import type { Access } from '../../../model/access.ts';
import type { CalendarEvent, Complete, EventFields } from '../../../model/types.ts';
import type { ItemRef } from '../../store.ts';
import { optionalInstant, zoneNamed } from '../time.ts';
import { type CalendarDatabase, requireCovered } from './database.ts';
import {
  cachedStarts,
  HAS_ATTENDEES,
  IS_DECLINED,
  IS_SHOWN,
  IS_VISIBLE,
  JOIN_SERIES,
  type SeriesRow,
  storedExceptions,
  travelMinutesIn,
} from './occurrences.ts';
import { peopleOf } from './people.ts';
import { type RuleRow, ruleOf } from './rules.ts';
import { endFrom, itemMoment, TIME_COLUMNS } from './times.ts';

interface Row extends SeriesRow {
  id: string;
  calendar: number;
  title: string | null;
  repeats: number | null;
  isDeclined: number;
  hasAttendees: number;
  travelMinutes: number | null;
  notes?: string | null;
  url?: string | null;
  conference?: string | null;
  location?: string | null;
  latitude?: number | null;
  longitude?: number | null;
  radius?: number | null;
  externalId: string | null;
  organizer?: number | null;
  created?: number | null;
  modified?: number | null;
}

const DETAILS =
  ', i.description AS notes, i.url, i.conference_url AS conference, l.title AS location, l.latitude, l.longitude, l.radius';
const PEOPLE = ', i.organizer_id AS organizer, i.creation_date AS created, i.last_modified AS modified';
const BY_IDS = 'i.UUID IN (SELECT value FROM json_each(:ids)) AND m.ROWID IS NULL';

function rowsWhere(
  library: CalendarDatabase,
  { details, people }: Omit<Access, 'allowlist'>,
  test: string,
  values: SqlParameters,
): Row[] {
  return library.database.all<Row>(
    `SELECT i.ROWID AS key, i.UUID AS id, i.calendar_id AS calendar, i.summary AS title, ${TIME_COLUMNS},
       i.has_recurrences AS repeats, i.unique_identifier AS externalId, ${IS_DECLINED} AS isDeclined,
       ${HAS_ATTENDEES} AS hasAttendees, ${travelMinutesIn(library)} AS travelMinutes
       ${details ? DETAILS : ''} ${people ? PEOPLE : ''}
     FROM CalendarItem i ${JOIN_SERIES} LEFT JOIN Location l ON l.ROWID = i.location_id
     WHERE ${test} AND ${IS_SHOWN} AND ${IS_VISIBLE}`,
    { ...values, calendars: JSON.stringify([...library.calendars.keys()]) },
  );
}

export function eventIdsIn(library: CalendarDatabase, collectionId: string): string[] {
  const rows = rowsWhere(library, { details: false, people: false }, 'm.ROWID IS NULL', {});
  return rows.flatMap(({ id, calendar }) => (library.calendars.get(calendar) === collectionId ? id : []));
}

function eventOf({ database, calendars }: CalendarDatabase, row: Row, access: Access, start: Moment): CalendarEvent {
  const { latitude, longitude, organizer = null } = row;
  const place = {
    title: row.location ?? '',
    latitude: latitude ?? 0,
    longitude: longitude ?? 0,
    radius: row.radius || undefined,
  };
  const event: CalendarEvent & Complete<Omit<EventFields, 'alarms' | 'availability' | 'rules'>> = {
    id: row.id,
    scriptingId: row.id,
    externalId: row.externalId ?? undefined,
    collectionId: calendars.get(row.calendar) ?? '',
    title: row.title ?? '',
    start,
    end: endFrom(row, start),
    timeZone: row.allDay ? undefined : zoneNamed(row.zone),
    notes: row.notes || undefined,
    url: row.url || undefined,
    conferenceUrls: row.conference ? [row.conference] : undefined,
    location: row.location || undefined,
    place: latitude || longitude ? place : undefined,
    hasAttendees: row.hasAttendees === 1 || undefined,
    travelMinutes: row.travelMinutes ?? undefined,
    isStatusUnread: true,
    isDeclined: row.isDeclined === 1 || undefined,
    createdAt: optionalInstant(row.created ?? null),
    modifiedAt: optionalInstant(row.modified ?? null),
  };
  const hasPeople = access.people && (row.hasAttendees || organizer);
  return hasPeople ? Object.assign(event, peopleOf(database, { key: row.key, organizer })) : event;
}

function rulesOf({ database }: CalendarDatabase, series: Row): CalendarEvent['rules'] {
  const rules = database
    .all<RuleRow>(
      'SELECT frequency, interval, count, end_date AS until, specifier FROM Recurrence WHERE owner_id = ?',
      [series.key],
    )
    .flatMap((row) => ruleOf(row, series, itemMoment(series, series.starts)) ?? []);
  return rules.length > 0 ? rules : undefined;
}

/** With no `occurrence`, the series itself, at the first occurrence that it still has. */
function readOccurrence(
  library: CalendarDatabase,
  series: Row,
  access: Access,
  occurrence?: Moment,
): CalendarEvent | undefined {
  const exceptions = storedExceptions(library, series);
  const exceptionAt = (moment: Moment) => exceptions.find((each) => each.occurrence === moment);
  const at = (start: Moment): CalendarEvent =>
    Object.assign(eventOf(library, series, access, start), { occurrence: start, rules: rulesOf(library, series) });
  if (occurrence === undefined) {
    const first = itemMoment(series, series.starts);
    if (exceptionAt(first)?.key !== null) return at(first);
    return at(cachedStarts(library, series).find((start) => !exceptionAt(start)) ?? first);
  }
  const exception = exceptionAt(occurrence);
  if (exception) {
    const [row] = rowsWhere(library, access, 'i.ROWID = :key', { key: exception.key });
    const own = { id: series.id, occurrence, isDetached: true, rules: rulesOf(library, series) };
    return row && { ...eventOf(library, row, access, itemMoment(row, row.starts)), ...own };
  }
  if (cachedStarts(library, series, occurrence).includes(occurrence)) return at(occurrence);
  requireCovered(library, { from: startOf(occurrence), to: endOf(occurrence) });
  return undefined;
}

export function readStoredEvents(library: CalendarDatabase, refs: ItemRef[], access: Access): CalendarEvent[] {
  const ids = JSON.stringify(refs.map(({ id }) => id));
  const rows = new Map(rowsWhere(library, access, BY_IDS, { ids }).map((row) => [row.id, row]));
  return refs.flatMap(({ id, occurrence }) => {
    const row = rows.get(id);
    if (row?.repeats) return readOccurrence(library, row, access, occurrence) ?? [];
    return row && occurrence === undefined ? eventOf(library, row, access, itemMoment(row, row.starts)) : [];
  });
}

/** What a write has to know beyond the event's fields. */
export interface EventExtras {
  /** The series' deleted and edited occurrences, as `Snapshot.exceptions` holds them. */
  exceptions?: string;
  /** The event's features that a script could not give to a copy. */
  beyondScripts: string[];
}

export function extrasOf(library: CalendarDatabase, event: CalendarEvent): EventExtras {
  const { database } = library;
  const optional = (name: string): string => database.optional('CalendarItem', name, 'i');
  const row = database.get<SeriesRow & Record<'alarms' | 'files' | 'travel' | 'call' | 'marks', number | null>>(
    `SELECT i.ROWID AS key, ${TIME_COLUMNS},
       EXISTS (SELECT 1 FROM Alarm WHERE calendaritem_owner_id = i.ROWID AND default_alarm IS NOT 1) AS alarms,
       ${optional('has_attachment')} AS files, ${optional('travel_time')} AS travel, i.conference_url <> '' AS call,
       i.availability OR ${optional('privacy_level')} AS marks
     FROM CalendarItem i WHERE i.UUID = ?`,
    [event.id],
  );
  if (!row) return { beyondScripts: [] };
  const beyond = {
    'its attendees': event.hasAttendees,
    'its alarms': row.alarms,
    'its attachments': row.files,
    'its travel time': row.travel,
    'its video call': row.call,
    'its availability or privacy setting': row.marks,
    'its coordinates': event.place,
    'its time zone': !row.allDay && event.timeZone !== localZone(),
  };
  const exceptions = storedExceptions(library, row).map(
    ({ occurrence, key }) => `${occurrence} ${key ? 'edited' : 'deleted'}`,
  );
  return {
    exceptions: exceptions.sort().join() || undefined,
    beyondScripts: Object.entries(beyond).flatMap(([name, has]) => (has ? name : [])),
  };
}
