// Generates Calendar.app's database, and changes it as the app would. For tests, the stand-in and the benchmark.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { tablesOf } from './database.mjs';
import { DAY, fromApple, instantAt, macZone, midnight, toApple, wallAt } from './wall-time.mjs';

const KEY = 'ROWID INTEGER PRIMARY KEY AUTOINCREMENT';
/** The columns that matter, and the indexes that macOS 26 has on them. */
const SCHEMA = `
  CREATE TABLE Store (${KEY}, name, type, disabled);
  CREATE TABLE Calendar (${KEY}, store_id, UUID, title, color, flags, supported_entity_types, subcal_url);
  CREATE TABLE CalendarItem (${KEY}, UUID TEXT, unique_identifier, calendar_id INTEGER, summary, description, url,
    conference_url, location_id INTEGER, start_date REAL, start_tz, end_date REAL, end_tz, all_day, has_recurrences,
    creation_date, last_modified, entity_type, hidden, phantom_master, status, availability, orig_item_id INTEGER,
    orig_date REAL, organizer_id INTEGER, travel_time);
  CREATE TABLE Recurrence (${KEY}, owner_id INTEGER, frequency, interval, count, end_date, specifier);
  CREATE TABLE ExceptionDate (${KEY}, owner_id INTEGER, date);
  CREATE TABLE OccurrenceCache (day REAL, event_id INTEGER, calendar_id INTEGER, occurrence_date REAL,
    occurrence_start_date REAL, occurrence_end_date REAL);
  CREATE TABLE Location (${KEY}, title, address, latitude, longitude, radius);
  CREATE TABLE Alarm (${KEY}, calendaritem_owner_id INTEGER, trigger_interval, default_alarm);
  CREATE TABLE Participant (${KEY}, owner_id INTEGER, entity_type INTEGER, email, status, role, is_self, identity_id INTEGER);
  CREATE TABLE Identity (display_name, address);
  CREATE TABLE _SqliteDatabaseProperties (key TEXT UNIQUE, value TEXT);
  ${[
    ...['CalendarItem (UUID)', 'CalendarItem (calendar_id)', 'CalendarItem (orig_item_id)', 'CalendarItem (orig_date)'],
    ...['CalendarItem (hidden, end_date, start_date)', 'Recurrence (owner_id)', 'ExceptionDate (owner_id)'],
    ...['OccurrenceCache (day, event_id, occurrence_date)', 'OccurrenceCache (event_id, occurrence_date)'],
    ...['OccurrenceCache (occurrence_date, event_id, occurrence_start_date)', 'Alarm (calendaritem_owner_id)'],
    ...['Participant (owner_id)', 'Participant (entity_type)'],
  ]
    .map((on, number) => `CREATE INDEX index${number} ON ${on};`)
    .join('')}`;
const FREQUENCIES = [undefined, 'DAILY', 'WEEKLY', 'MONTHLY', 'YEARLY'];
const LETTERS = { BYDAY: 'D', BYMONTHDAY: 'M', BYMONTH: 'O', BYSETPOS: 'S', BYWEEKNO: 'W' };

const CALENDAR_PATH = 'Group Containers/group.com.apple.calendar/Calendar.sqlitedb';
/** Two years either side of both today and the dates that tests name. */
export const CACHE = {
  from: Date.UTC(2025, 0, 1),
  to: midnight(Math.max(Date.UTC(2027, 0, 1), Date.now())) + 730 * DAY,
};

const newId = () => randomUUID().toUpperCase();
const zoneOf = ({ start_tz }) => (start_tz === '_float' || start_tz.startsWith('GMT') ? 'UTC' : start_tz);

function ruleColumns(text) {
  const parts = Object.fromEntries(text.split(';').map((part) => part.split('=')));
  const days = parts.BYDAY?.replace(/(^|,)(\d)/g, '$1+$2').replace(/(^|,)(?=[A-Z])/g, (comma) => `${comma}0`);
  const lists = Object.entries({ ...parts, BYDAY: days }).filter(([name, list]) => LETTERS[name] && list);
  const [, year, month, day, hour = 23, minute = 59, second = 59] =
    /(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)(\d\d))?/.exec(parts.UNTIL) ?? [];
  return {
    frequency: FREQUENCIES.indexOf(parts.FREQ),
    interval: Number(parts.INTERVAL ?? 1),
    count: Number(parts.COUNT ?? 0),
    end_date: year && toApple(Date.UTC(year, month - 1, day, hour, minute, second)),
    specifier: lists.map(([name, list]) => `${LETTERS[name]}=${list}`).join(';') || undefined,
  };
}

/** Without its end date. */
export function ruleText({ frequency, interval, count, specifier }) {
  const named = (letter) => Object.keys(LETTERS).find((name) => LETTERS[name] === letter);
  const lists = specifier
    ?.replace(/(\w)=/g, (_all, letter) => `${named(letter)}=`)
    .replace(/([=,])[0+](?=[A-Z\d])/g, '$1');
  return [`FREQ=${FREQUENCIES[frequency]}`, `INTERVAL=${interval}`, count && `COUNT=${count}`, lists]
    .filter(Boolean)
    .join(';');
}

function* wallTimes(rule, first) {
  const require = createRequire(import.meta.url);
  // ical.js ignores a position among days of the month.
  if (/BYMONTHDAY/.test(rule) && /BYSETPOS/.test(rule)) {
    const rruleString = `DTSTART:${first.replace(/[-:]/g, '')}Z\nRRULE:${rule}`;
    const times = new (require('rrule-temporal').RRuleTemporal)({ rruleString }).between(
      new Date(0),
      new Date(CACHE.to),
    );
    return yield* times.map((time) => time.toPlainDateTime().toString());
  }
  const ICAL = require('ical.js');
  const times = ICAL.Recur.fromString(rule).iterator(ICAL.Time.fromDateTimeString(first));
  for (let time = times.next(); time; time = times.next()) yield time;
}

/** The starts of an item's occurrences, counted as its own `start_date` is. */
function* startsOf(item, rule) {
  if (!rule) return yield item.start_date;
  const first = new Date(wallAt(fromApple(item.start_date), zoneOf(item))).toISOString().slice(0, 19);
  for (const time of wallTimes(ruleText(rule), first)) {
    const start = toApple(instantAt(Date.parse(`${time}Z`), zoneOf(item)));
    if (start > Math.min(rule.end_date ?? Infinity, toApple(CACHE.to))) return;
    yield start;
  }
}

/** A date is all-day, a time with no offset floats, and any other time is in `zone`. */
function timeColumns({ start, end = start, zone = macZone() }) {
  const [allDay, floats] = [!start.includes('T'), !/T.*(Z|[+-]\d\d:\d\d)$/.test(start)];
  const seconds = (text) => toApple(Date.parse(floats && !allDay ? `${text}Z` : text));
  const tz = floats ? '_float' : zone;
  return {
    start_date: seconds(start),
    end_date: seconds(end) + (allDay ? 86_399 : 0),
    all_day: +allDay,
    start_tz: tz,
    end_tz: tz,
  };
}

/** The database, which is made if it is not there, with its cache in `cacheZone`. Everything is named by its id. */
export function calendarStore(library, { cacheZone = 'America/New_York', path = CALENDAR_PATH } = {}) {
  const isNew = !existsSync(join(library, path));
  const tables = tablesOf(join(library, path));
  const { database, get, all, insert } = tables;
  if (isNew) {
    database.exec(SCHEMA);
    insert('Store', { name: 'iCloud', type: 2 });
    const properties = { Start: toApple(CACHE.from), End: toApple(CACHE.to), TimeZone: cacheZone };
    for (const [name, value] of Object.entries(properties))
      insert('_SqliteDatabaseProperties', { key: `OccurrenceCache${name}`, value });
  }
  const zone = get("SELECT value FROM _SqliteDatabaseProperties WHERE key = 'OccurrenceCacheTimeZone'")?.value;
  const item = (id) => get('SELECT * FROM CalendarItem WHERE UUID = ?', id);

  function cacheOccurrence(event, seconds) {
    const instant = (each) => (event.start_tz === '_float' ? instantAt(fromApple(each), zone) : fromApple(each));
    const [start, end] = [instant(seconds), instant(seconds + event.end_date - event.start_date)];
    const first = midnight(wallAt(start, zone));
    for (let wall = first; wall === first || instantAt(wall, zone) < end; wall += DAY) {
      const day = instantAt(wall, zone);
      if (day < CACHE.from - DAY || day > CACHE.to) continue;
      insert('OccurrenceCache', {
        ...{
          day: toApple(day),
          event_id: event.ROWID,
          calendar_id: event.calendar_id,
          occurrence_end_date: toApple(end),
        },
        occurrence_date: toApple(wall === first ? start : day),
        occurrence_start_date: wall === first ? null : toApple(start),
      });
    }
  }

  const store = {
    ...tables,
    item,
    ruleOf: (id) => get('SELECT * FROM Recurrence WHERE owner_id = ?', item(id).ROWID),
    /** Changes columns, and works out its occurrences again. */
    set(id, columns = {}) {
      const names = Object.keys(columns).map((name) => `${name} = ?, `);
      all(
        `UPDATE CalendarItem SET ${names.join('')} last_modified = ? WHERE UUID = ?`,
        ...Object.values(columns),
        toApple(Date.now()),
        id,
      );
      const event = item(id);
      const gone = all(
        'SELECT date FROM ExceptionDate WHERE owner_id = ? UNION SELECT orig_date FROM CalendarItem WHERE orig_item_id = ?',
        ...[event.ROWID, event.ROWID],
      );
      all('DELETE FROM OccurrenceCache WHERE event_id = ?', event.ROWID);
      for (const start of startsOf(event, store.ruleOf(id)))
        if (!gone.some(({ date }) => date === start)) cacheOccurrence(event, start);
    },
    addCalendar(title, { id = newId(), ...columns } = {}) {
      insert('Calendar', {
        store_id: 1,
        UUID: id,
        title,
        color: '#1BADF8FF',
        flags: 0,
        supported_entity_types: 4,
        ...columns,
      });
      return id;
    },
    addEvent(calendar, summary, { id = newId(), start, end, zone: itsZone, rule, place, ...columns }) {
      insert('CalendarItem', {
        ...{
          UUID: id,
          unique_identifier: newId(),
          summary,
          entity_type: 2,
          hidden: 0,
          has_recurrences: 0,
          availability: 0,
        },
        ...{ orig_item_id: 0, organizer_id: 0, creation_date: toApple(Date.now()) },
        calendar_id: get('SELECT ROWID FROM Calendar WHERE UUID = ?', calendar).ROWID,
        location_id: place ? insert('Location', place) : 0,
        ...timeColumns({ start, end, zone: itsZone }),
        ...columns,
      });
      if (rule) store.setRule(id, rule);
      else store.set(id);
      return id;
    },
    setRule(id, text) {
      all('DELETE FROM Recurrence WHERE owner_id = ?', item(id).ROWID);
      insert('Recurrence', { owner_id: item(id).ROWID, ...ruleColumns(text) });
      store.set(id, { has_recurrences: 1 });
    },
    /** Deletes the occurrence at `start`, or with `edited` gives it a row of its own. */
    except(id, start, edited) {
      const [{ ROWID, calendar_id }, date] = [item(id), timeColumns({ start }).start_date];
      const { title, ...times } = edited ?? {};
      const calendar = get('SELECT UUID FROM Calendar WHERE ROWID = ?', calendar_id).UUID;
      if (edited) store.addEvent(calendar, title, { ...times, orig_item_id: ROWID, orig_date: date });
      else insert('ExceptionDate', { owner_id: ROWID, date });
      store.set(id);
    },
    addAttendee(id, email, { name, ...columns } = {}) {
      const identity_id = insert('Identity', { display_name: name, address: `mailto:${email}` });
      return insert('Participant', {
        owner_id: item(id).ROWID,
        entity_type: 7,
        email,
        status: 0,
        identity_id,
        ...columns,
      });
    },
    remove(id) {
      const { ROWID } = item(id);
      all('DELETE FROM OccurrenceCache WHERE event_id = ?', ROWID);
      all('DELETE FROM CalendarItem WHERE ROWID = ?', ROWID);
    },
  };
  return store;
}
