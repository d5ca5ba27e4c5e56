/** Calendar.app's database, the calendars in it that the allowlist lets be read, and how far its cache reaches. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { AppError } from '../../../core/errors.ts';
import type { Allowlist } from '../../../core/names.ts';
import { formatMoment, type TimeRange } from '../../../core/time/moment.ts';
import { type Database, openDatabase } from '../../../macos/sqlite.ts';
import { visibleCollections } from '../../../model/access.ts';
import { shownTitle } from '../../../model/placeholders.ts';
import type { Collection } from '../../../model/types.ts';
import { fromCoreData, zoneNamed } from '../time.ts';
import { OTHER_ROUTES } from '../writer.ts';

export interface CalendarDatabase {
  database: Database;
  visible: Collection[];
  hiddenCount: number;
  /** The ids of the visible calendars, by `ROWID`. */
  calendars: Map<number, string>;
  /** The ids of writable calendars that share their name with another, which no script can tell apart. */
  namesakes: Set<string>;
  /** What `OccurrenceCache` covers, and the zone in which its days and floating times were worked out. */
  cache: { range?: TimeRange; zone?: string };
}

interface Row {
  key: number;
  id: string;
  title: string | null;
  color: string | null;
  flags: number | null;
  feed: string | null;
  account: string | null;
  type: number;
}

/** The database has been at the first path since macOS 15.1. */
const PATHS = ['Group Containers/group.com.apple.calendar/Calendar.sqlitedb', 'Calendars/Calendar.sqlitedb'] as const;
const ACCOUNT_TYPES: Record<number, Collection['accountType']> = {
  0: 'local',
  1: 'exchange',
  2: 'calDAV',
  4: 'subscribed',
};
/** The account of the calendars that the system fills: birthdays, and suggestions such as "Found in Mail". */
const GENERATED = 5;
/** The account of the calendar that mirrors dated reminders, notes and all. */
const REMINDERS_MIRROR = 6;
/** Bits of a calendar's flags. `INTERNAL` is inferred from the rows that have it, none of which the app shows. */
const [READ_ONLY, INTERNAL] = [1, 2];
const [EVENTS, TASKS] = [4, 8];

function collectionOf({ id, title, color, flags, feed: url, account, type }: Row): Collection {
  // Only the title tells birthdays from suggestions, so a translated one gets no type rather than a wrong one.
  const accountType = type === GENERATED && /birthday/i.test(title ?? '') ? 'birthdays' : ACCOUNT_TYPES[type];
  const isSubscribed = url || accountType === 'subscribed';
  // A suggestion, like a birthday, takes up no time.
  const feed = type === GENERATED ? 'birthdays' : isSubscribed ? 'subscription' : undefined;
  return {
    id,
    title: shownTitle(title ?? ''),
    color: /^#[\da-f]{6}/i.exec(color ?? '')?.[0].toUpperCase(),
    account: account ?? undefined,
    accountType,
    writable: !feed && !((flags ?? 0) & READ_ONLY),
    feed,
    availabilities: [],
  };
}

function cacheOf(database: Database): CalendarDatabase['cache'] {
  const property = (key: string): string | undefined =>
    database.get<{ value: string }>('SELECT value FROM _SqliteDatabaseProperties WHERE key = ?', [key])?.value;
  const bound = (key: string, extreme: 'min' | 'max'): number | null | undefined =>
    Number(property(key)) ||
    database.get<{ day: number | null }>(`SELECT ${extreme}(day) AS day FROM OccurrenceCache`)?.day;
  const [from, to] = [bound('OccurrenceCacheStart', 'min'), bound('OccurrenceCacheEnd', 'max')];
  return {
    range: from && to ? { from: fromCoreData(from), to: fromCoreData(to) } : undefined,
    zone: zoneNamed(property('OccurrenceCacheTimeZone')),
  };
}

function readCalendars(database: Database, allowlist: Allowlist): CalendarDatabase {
  const rows = database.all<Row>(
    `SELECT c.ROWID AS key, c.UUID AS id, c.title, c.color, c.flags, c.subcal_url AS feed, s.name AS account, s.type
     FROM Calendar c JOIN Store s ON s.ROWID = c.store_id
     WHERE s.disabled IS NOT 1 AND s.type IS NOT ${REMINDERS_MIRROR} AND IFNULL(c.flags, 0) & ${INTERNAL} = 0
       AND c.UUID IS NOT NULL AND c.supported_entity_types & ${EVENTS | TASKS} IS NOT ${TASKS}`,
  );
  const all = rows.map(collectionOf);
  const writable = all.filter((calendar) => calendar.writable);
  // Neither the database nor scripting names the default calendar, so it is known only when there is no choice.
  if (writable.length === 1 && writable[0]) writable[0].isDefault = true;
  const { visible, hiddenCount } = visibleCollections(all, allowlist);
  const hasNamesake = (one: Collection): boolean =>
    writable.some((other) => other !== one && other.title === one.title);
  return {
    database,
    visible,
    hiddenCount,
    calendars: new Map(rows.filter((row) => visible.some(({ id }) => id === row.id)).map(({ key, id }) => [key, id])),
    namesakes: new Set(writable.filter(hasNamesake).map(({ id }) => id)),
    cache: cacheOf(database),
  };
}

export async function openCalendarDatabase(library: string, allowlist: Allowlist): Promise<CalendarDatabase> {
  const path = PATHS.find((each) => existsSync(join(library, each))) ?? PATHS[0];
  const database = await openDatabase('Calendar', join(library, path));
  return database.cached(allowlist ?? 'library', () => readCalendars(database, allowlist));
}

/** Refuses a range that Calendar's cache does not cover, where repeating events would be silently missing. */
export function requireCovered({ cache: { range } }: CalendarDatabase, { from, to }: TimeRange): void {
  if (range && from >= range.from && to <= range.to) return;
  const covered = range
    ? `lists events only from ${formatMoment(range.from)} to ${formatMoment(range.to)}. Ask within that range`
    : 'has not listed its events yet. Open Calendar and try again';
  throw new AppError('unsupported', `Calendar's database ${covered}, ${OTHER_ROUTES}.`);
}
