// Generates Reminders.app's databases, and changes them as the app would. For tests, the stand-in and the benchmark.
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { capturedSchema, tablesOf } from './database.mjs';
import { macZone, toApple, wallAt } from './wall-time.mjs';

const OWN = 'Z_PK INTEGER PRIMARY KEY, Z_ENT, ZMARKEDFORDELETION, ZIDENTIFIER';
const OWNERS = ['ZREMINDER', 'ZREMINDER1', 'ZREMINDER2', 'ZREMINDER3', 'ZREMINDER4', 'ZREMINDER5'];
/** The columns that matter, for where the schema captured on a Mac is not at hand. */
const SCHEMA = `
  CREATE TABLE ZREMCDBASELIST (${OWN}, ZNAME, ZISGROUP, ZPARENTLIST, ZSMARTLISTTYPE, ZDAISREADONLY, ZMEMBERSHIPSOFREMINDERSINSECTIONSASDATA);
  CREATE TABLE ZREMCDBASESECTION (${OWN}, ZLIST INTEGER, ZDISPLAYNAME);
  CREATE TABLE ZREMCDHASHTAGLABEL (Z_PK INTEGER PRIMARY KEY, ZNAME);
  CREATE TABLE ZREMCDOBJECT (${OWN}, ${OWNERS.map((name) => `${name} INTEGER`)}, ZHASHTAGLABEL INTEGER, ZTRIGGER INTEGER,
    ZDATECOMPONENTSDATA, ZLATITUDE, ZFREQUENCY, ZINTERVAL, ZFILENAME);
  CREATE TABLE ZREMCDREMINDER (${OWN}, ZLIST INTEGER, ZPARENTREMINDER INTEGER, ZTITLE, ZNOTES, ZCOMPLETED, ZCOMPLETIONDATE,
    ZPRIORITY, ZFLAGGED, ZDUEDATE, ZALLDAY, ZTIMEZONE, ZDISPLAYDATEDATE, ZSTARTDATE, ZCREATIONDATE, ZLASTMODIFIEDDATE);
  CREATE INDEX ZREMCDREMINDER_ZLIST_INDEX ON ZREMCDREMINDER (ZLIST);
  CREATE UNIQUE INDEX Z_REMCDReminder_UNIQUE_identifier ON ZREMCDREMINDER (ZIDENTIFIER);`;
/** Core Data indexes every relationship; the captured schema is an extract. */
const INDEXES = OWNERS.map(
  (name) => `CREATE INDEX IF NOT EXISTS ZREMCDOBJECT_${name}_INDEX ON ZREMCDOBJECT (${name});`,
);

export const LIVE = 'IFNULL(ZMARKEDFORDELETION, 0) = 0';
export const bytesOf = (id) => Buffer.from(id.replaceAll('-', ''), 'hex');
export const idOf = ({ ZIDENTIFIER }) =>
  Buffer.from(ZIDENTIFIER)
    .toString('hex')
    .toUpperCase()
    .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
const newId = () => randomUUID().toUpperCase();

export const remindersFolder = (library) =>
  join(library, 'Group Containers/group.com.apple.reminders/Container_v1/Stores');

/** A folder that only a process with Full Disk Access can list. */
export const protectedFolder = (library) => join(library, 'Safari');

/** `due` is a date, which is kept as midnight UTC, or milliseconds. */
export function dueColumns(due, zone = macZone()) {
  const isDate = typeof due === 'string';
  return { ZDUEDATE: toApple(isDate ? Date.parse(due) : due), ZALLDAY: +isDate, ZTIMEZONE: isDate ? null : zone };
}

/** One account's database, which is made if it is not there. Everything is named by its id. */
export function remindersStore(library, { account = '0A', captured = true } = {}) {
  const path = join(remindersFolder(library), `Data-${account}.sqlite`);
  const isNew = !existsSync(path);
  const tables = tablesOf(path);
  const { database, get, all, insert } = tables;
  if (isNew) database.exec(((captured && capturedSchema('reminders/reminders-macos-26')) || SCHEMA) + INDEXES.join(''));
  if (isNew) mkdirSync(protectedFolder(library), { recursive: true });
  const keyOf = (table, id) => get(`SELECT Z_PK FROM ${table} WHERE ZIDENTIFIER = ?`, bytesOf(id)).Z_PK;
  const reminderKey = (id) => keyOf('ZREMCDREMINDER', id);

  const store = {
    ...tables,
    set(table, id, columns) {
      const names = Object.keys(columns).map((name) => `${name} = ?`);
      all(`UPDATE ${table} SET ${names} WHERE ZIDENTIFIER = ?`, ...Object.values(columns), bytesOf(id));
    },
    addList(name, { id = newId(), ...columns } = {}) {
      insert('ZREMCDBASELIST', { ZIDENTIFIER: bytesOf(id), ZNAME: name, ZMARKEDFORDELETION: 0, ...columns });
      return id;
    },
    addGroupedList: (name) =>
      store.addList(name, { ZPARENTLIST: keyOf('ZREMCDBASELIST', store.addList('Group', { ZISGROUP: 1 })) }),
    addReminder(list, title, { id = newId(), due, zone, alerts = [], tags = [], parent, ...columns } = {}) {
      const now = toApple(Date.now());
      insert('ZREMCDREMINDER', {
        ...{ ZIDENTIFIER: bytesOf(id), ZLIST: keyOf('ZREMCDBASELIST', list), ZTITLE: title, ZMARKEDFORDELETION: 0 },
        ...{ ZCOMPLETED: 0, ZPRIORITY: 0, ZFLAGGED: 0, ZCREATIONDATE: now, ZLASTMODIFIEDDATE: now },
        ZPARENTREMINDER: parent && reminderKey(parent),
        ...(due !== undefined && dueColumns(due, zone)),
        ...columns,
      });
      for (const at of alerts) store.addAlert(id, at, zone);
      for (const tag of tags) store.addTag(id, tag);
      return id;
    },
    /** An alarm, rule or attachment. Each kind has its own column for the reminder. */
    addPart: (id, owner, columns) => insert('ZREMCDOBJECT', { [owner]: reminderKey(id), ...columns }),
    addAlert(id, at, identifier = macZone()) {
      const [year, month, day, hour, minute] = new Date(wallAt(at, identifier)).toISOString().split(/\D/).map(Number);
      const data = Buffer.from(JSON.stringify({ year, month, day, hour, minute, timeZone: { identifier } }));
      store.addPart(id, 'ZREMINDER', { ZTRIGGER: insert('ZREMCDOBJECT', { ZDATECOMPONENTSDATA: data }) });
    },
    addPlaceAlert: (id) => store.addPart(id, 'ZREMINDER', { ZTRIGGER: insert('ZREMCDOBJECT', { ZLATITUDE: 52 }) }),
    addRule: (id) => store.addPart(id, 'ZREMINDER4', { ZFREQUENCY: 1, ZINTERVAL: 1 }),
    addTag(id, name, columns) {
      const label = get('SELECT Z_PK FROM ZREMCDHASHTAGLABEL WHERE ZNAME = ?', name)?.Z_PK;
      store.addPart(id, 'ZREMINDER3', {
        ZHASHTAGLABEL: label ?? insert('ZREMCDHASHTAGLABEL', { ZNAME: name }),
        ...columns,
      });
    },
    nest: (id, parent) => store.set('ZREMCDREMINDER', id, { ZPARENTREMINDER: reminderKey(parent) }),
    addSection(list, name, members, columns) {
      const [groupID, key] = [newId(), keyOf('ZREMCDBASELIST', list)];
      insert('ZREMCDBASESECTION', { ZIDENTIFIER: bytesOf(groupID), ZLIST: key, ZDISPLAYNAME: name, ...columns });
      const column = 'ZMEMBERSHIPSOFREMINDERSINSECTIONSASDATA';
      const { json } = get(`SELECT CAST(${column} AS TEXT) AS json FROM ZREMCDBASELIST WHERE Z_PK = ?`, key);
      const memberships = [
        ...(JSON.parse(json)?.memberships ?? []),
        ...members.map((memberID) => ({ memberID, groupID })),
      ];
      store.set('ZREMCDBASELIST', list, { [column]: Buffer.from(JSON.stringify({ memberships })) });
    },
    /** Leaves a tombstone with no list, and takes the subtasks too. */
    remove(id) {
      const key = reminderKey(id);
      all(
        'UPDATE ZREMCDREMINDER SET ZMARKEDFORDELETION = 1, ZLIST = NULL WHERE Z_PK = ? OR ZPARENTREMINDER = ?',
        key,
        key,
      );
    },
    /** Takes in the stand-in EventKit's lists and reminders: on a Mac the two are one store. */
    mirror({ calendars, reminders }) {
      const has = (table, id) => get(`SELECT 1 FROM ${table} WHERE ZIDENTIFIER = ?`, bytesOf(id));
      for (const { id, title, holds } of calendars)
        if (holds.includes('reminders') && !has('ZREMCDBASELIST', id)) store.addList(title, { id });
      for (const row of all(`SELECT ZIDENTIFIER FROM ZREMCDREMINDER WHERE ${LIVE}`))
        if (!reminders.some(({ id }) => id === idOf(row))) store.remove(idOf(row));
      for (const { id, calendar, title, completed } of reminders) {
        if (!has('ZREMCDREMINDER', id)) store.addReminder(calendar, title, { id });
        store.set('ZREMCDREMINDER', id, {
          ZTITLE: title,
          ZCOMPLETED: +Boolean(completed),
          ZLIST: keyOf('ZREMCDBASELIST', calendar),
        });
      }
    },
  };
  return store;
}
