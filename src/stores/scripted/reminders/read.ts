/** Reminders, as their databases hold them. */

import * as z from 'zod';
import { type Instant, type Moment, wallDay } from '../../../core/time/moment.ts';
import { DAY, fromWall } from '../../../core/time/zone.ts';
import {
  HAS_ID,
  isLive,
  isVisible,
  ownership,
  type RemindersAccount,
  uuidOf,
} from '../../../macos/reminders/database.ts';
import type { Access } from '../../../model/access.ts';
import type { Complete, Reminder, ReminderFields, ReminderRow } from '../../../model/types.ts';
import type { ReminderQuery } from '../../store.ts';
import { fromCoreData, optionalInstant, toCoreData, zoneNamed } from '../time.ts';

/** A reminder, and its features that a script could not give to a copy. */
export interface StoredReminder {
  reminder: Reminder;
  beyondScripts: string[];
}

interface Row {
  key: number;
  hex: string;
  list: number;
  title: string | null;
  notes: string | null;
  done: number | null;
  priority: number | null;
  flagged: number | null;
  due: number | null;
  shownAt: number | null;
  allDay: number | null;
  zone: string | null;
  doneAt: number | null;
  modified: number | null;
}

interface FullRow extends Row {
  created: number | null;
  hasStart: number | null;
  hasMore: number;
}

/** A row of `ZREMCDOBJECT` that belongs to a reminder: an alarm, a rule, an attachment or an assignment. */
interface Part {
  owner: number;
  isRule: number;
  isAlarm: number;
  components: string | null;
}

const TABLE = 'ZREMCDREMINDER';
const EXTRAS = ['ZICSURL', 'ZCONTACTHANDLES', 'ZUSERACTIVITY', 'ZDUEDATEDELTAALERTSDATA'];
const dateComponents = z.object({
  ...{ year: z.number(), month: z.number(), day: z.number(), hour: z.number(), minute: z.number() },
  timeZone: z.object({ identifier: z.string() }).optional(),
});

/** SQL for columns that some releases lack. */
function optionalIn({ database }: RemindersAccount): (name: string) => string {
  const known = database.columns(TABLE);
  return (name) => (known.includes(name) ? `r.${name}` : 'NULL');
}

function columns(optional: (name: string) => string, withNotes: boolean, people: boolean): string {
  return `r.Z_PK AS key, hex(r.ZIDENTIFIER) AS hex, r.ZLIST AS list, r.ZTITLE AS title,
    ${withNotes ? 'r.ZNOTES' : 'NULL'} AS notes, r.ZCOMPLETED AS done, r.ZPRIORITY AS priority, r.ZDUEDATE AS due,
    r.ZFLAGGED AS flagged, r.ZALLDAY AS allDay, ${optional('ZTIMEZONE')} AS zone,
    ${optional('ZDISPLAYDATEDATE')} AS shownAt, r.ZCOMPLETIONDATE AS doneAt,
    ${people ? 'r.ZLASTMODIFIEDDATE' : 'NULL'} AS modified`;
}

/** A date is midnight UTC. A time with no zone is taken for a wall time only if the app shows it as one. */
function dueOf({ due, allDay, zone, shownAt }: Row): Moment | undefined {
  if (due === null) return undefined;
  const at = fromCoreData(due);
  if (allDay) return wallDay(at);
  return !zone && optionalInstant(shownAt) === fromWall(at) ? fromWall(at) : at;
}

function rowOf({ lists }: RemindersAccount, row: Row): ReminderRow {
  const due = dueOf(row);
  return {
    id: uuidOf(row.hex),
    collectionId: lists.get(row.list) ?? '',
    title: row.title ?? '',
    notes: row.notes || undefined,
    due,
    timeZone: typeof due === 'number' ? zoneNamed(row.zone) : undefined,
    priority: row.priority ?? 0,
    isCompleted: row.done === 1,
    completedAt: row.done === 1 ? optionalInstant(row.doneAt) : undefined,
    isFlagged: row.flagged === 1 || undefined,
    modifiedAt: optionalInstant(row.modified),
  };
}

function partsOf({ database }: RemindersAccount, rows: Row[]): Map<number, Part[]> {
  const { owner, isWanted } = ownership(database);
  const parts = database.all<Part>(
    `SELECT ${owner} AS owner, o.ZFREQUENCY IS NOT NULL AS isRule,
       t.Z_PK IS NOT NULL AS isAlarm, CAST(t.ZDATECOMPONENTSDATA AS TEXT) AS components
     FROM ZREMCDOBJECT o LEFT JOIN ZREMCDOBJECT t ON t.Z_PK = o.ZTRIGGER
     WHERE ${isWanted} AND IFNULL(o.ZHASHTAGLABEL, 0) = 0 AND ${isLive('o')}`,
    { wanted: JSON.stringify(rows.map(({ key }) => key)) },
  );
  const byOwner = new Map<number, Part[]>();
  for (const part of parts) byOwner.set(part.owner, [...(byOwner.get(part.owner) ?? []), part]);
  return byOwner;
}

/** Only an alarm at a fixed time is read, and only if its JSON has the expected shape. */
function alertOf({ components }: Part): Instant | undefined {
  if (!components) return undefined;
  try {
    const { year, month, day, hour, minute, timeZone } = dateComponents.parse(JSON.parse(components));
    return fromWall(Date.UTC(year, month - 1, day, hour, minute), zoneNamed(timeZone?.identifier));
  } catch {
    return undefined;
  }
}

/** The row numbers of the reminders that have a repeat rule. */
function repeatingKeys({ database }: RemindersAccount): number[] {
  const sql = `SELECT ${ownership(database).owner} AS owner FROM ZREMCDOBJECT o WHERE o.ZFREQUENCY IS NOT NULL AND ${isLive('o')}`;
  return database.cached(repeatingKeys, () => database.all<{ owner: number }>(sql).map(({ owner }) => owner));
}

export function findIn(account: RemindersAccount, query: ReminderQuery, { details, people }: Access): ReminderRow[] {
  const { collectionId, includeCompleted, due, withNotes, withRules, withEarlierRepeating } = query;
  const lists = [...account.lists].flatMap(([key, id]) => (!collectionId || id === collectionId ? key : []));
  // Dates and wall times are stored as if in UTC, so the range is wider than asked.
  const range = due && { from: toCoreData((due.from ?? -9e15) - 2 * DAY), to: toCoreData((due.to ?? 9e15) + DAY) };
  const repeating = withEarlierRepeating ? repeatingKeys(account) : [];
  const isDue = '(r.ZDUEDATE BETWEEN :from AND :to OR r.Z_PK IN (SELECT value FROM json_each(:repeating)))';
  const rows = account.database.manyRows<Row>(
    [
      'key',
      'hex',
      'list',
      'title',
      'notes',
      'done',
      'priority',
      'due',
      'flagged',
      'allDay',
      'zone',
      'shownAt',
      'doneAt',
      'modified',
    ],
    `SELECT ${columns(optionalIn(account), details && withNotes === true, people)} FROM ${TABLE} r
     WHERE ${range ? `${isDue} AND` : ''} ${includeCompleted ? '' : 'r.ZCOMPLETED IS NOT 1 AND'}
       ${isVisible('r')} AND r.ZIDENTIFIER IS NOT NULL`,
    { lists: JSON.stringify(lists), ...(range && { ...range, repeating: JSON.stringify(repeating) }) },
  );
  if (!withRules) return rows.map((row) => rowOf(account, row));
  const keys = new Set(repeatingKeys(account));
  return rows.map((row) => ({ ...rowOf(account, row), isRecurring: keys.has(row.key) || undefined }));
}

function storedOf(account: RemindersAccount, row: FullRow, parts: Part[]): StoredReminder {
  const base = rowOf(account, row);
  const alerts = parts.flatMap((part) => alertOf(part) ?? []);
  const isRecurring = parts.some(({ isRule }) => isRule) || undefined;
  const beyond = {
    'its repeat rule': isRecurring,
    'some of its alarms': alerts.length > 1 || parts.filter(({ isAlarm }) => isAlarm).length > alerts.length,
    'its attachments or assignment': parts.some(({ isRule, isAlarm }) => !isRule && !isAlarm),
    'its start date': row.hasStart,
    'a link, person or early reminder': row.hasMore,
  };
  const reminder: Reminder & Complete<Omit<ReminderFields, keyof ReminderRow | 'start' | 'url' | 'location'>> =
    Object.assign(base, {
      alarms:
        alerts.length > 0 ? [...new Set(alerts)].map((at) => (at === base.due ? { offset: 0 } : { at })) : undefined,
      isRecurring,
      createdAt: optionalInstant(row.created),
    });
  return { reminder, beyondScripts: Object.entries(beyond).flatMap(([name, has]) => (has ? name : [])) };
}

export function readIn(account: RemindersAccount, ids: string[], { details, people }: Access): StoredReminder[] {
  const { database, keys } = account;
  const optional = optionalIn(account);
  const rows = database.all<FullRow>(
    `SELECT ${columns(optional, details, people)}, ${people ? 'r.ZCREATIONDATE' : 'NULL'} AS created,
       ${optional('ZSTARTDATE')} <> IFNULL(r.ZDUEDATE, 0) AS hasStart,
       COALESCE(${EXTRAS.map(optional).join(', ')}) IS NOT NULL AS hasMore
     FROM ${TABLE} r WHERE ${HAS_ID} AND ${isVisible('r')}`,
    { ids: JSON.stringify(ids), lists: keys },
  );
  if (rows.length === 0) return [];
  const parts = partsOf(account, rows);
  return rows.map((row) => storedOf(account, row, parts.get(row.key) ?? []));
}
