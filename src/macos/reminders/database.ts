/** The databases of Reminders.app, one for each account, and the lists in them that the allowlist lets be read. */

import { join } from 'node:path';
import type { Allowlist } from '../../core/names.ts';
import { visibleCollections } from '../../model/access.ts';
import { shownTitle } from '../../model/placeholders.ts';
import type { Collection } from '../../model/types.ts';
import { listFolder, storeMissing } from '../disk-access.ts';
import { type Database, openDatabase } from '../sqlite.ts';

export interface RemindersAccount {
  database: Database;
  /** The ids of the account's visible lists, by `Z_PK`. */
  lists: Map<number, string>;
  /** The keys of `lists` as JSON, which a query binds to `:lists`. */
  keys: string;
}

export interface RemindersDatabases {
  accounts: RemindersAccount[];
  visible: Collection[];
  hiddenCount: number;
  /** The ids of the lists that are inside a group. */
  grouped: Set<string>;
}

interface List {
  key: number;
  isGrouped: boolean;
  collection: Collection;
}

export function storesFolder(library: string): string {
  return join(library, 'Group Containers/group.com.apple.reminders/Container_v1/Stores');
}

/** SQL: the row has not been deleted. */
export function isLive(alias: string): string {
  return `IFNULL(${alias}.ZMARKEDFORDELETION, 0) = 0`;
}

/** SQL: the reminder is live, and in a visible list. The `+` stops SQLite from preferring the index of lists. */
export function isVisible(alias: string): string {
  return `${isLive(alias)} AND +${alias}.ZLIST IN (SELECT value FROM json_each(:lists))`;
}

/** SQL: the reminder `r` has one of the ids bound to `:ids`. */
export const HAS_ID = "r.ZIDENTIFIER IN (SELECT unhex(value, '-') FROM json_each(:ids))";
/** SQL: the reminder keys bound to `:wanted`. */
export const WANTED = '(SELECT value FROM json_each(:wanted))';

/** SQL for the reminder that the `ZREMCDOBJECT` row `o` belongs to. Each kind of row has its own indexed column. */
export function ownership(database: Database): { owner: string; isWanted: string } {
  return database.cached('ownership', () => {
    const columns = database.columns('ZREMCDOBJECT').filter((name) => /^ZREMINDER\d*$/.test(name));
    return {
      owner: database.family('ZREMCDOBJECT', 'ZREMINDER', 'o'),
      isWanted: `(${columns.map((name) => `o.${name} IN ${WANTED}`).join(' OR ')})`,
    };
  });
}

/** The id that EventKit gives, from `hex(ZIDENTIFIER)`. Its text form in the database can be NULL. */
export function uuidOf(hex: string): string {
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
}

function listsIn(database: Database): List[] {
  const optional = (name: string): string => database.optional('ZREMCDBASELIST', name, 'l');
  return database
    .all<{ key: number; hex: string; title: string; parent: number | null; readOnly: number | null }>(
      `SELECT l.Z_PK AS key, hex(l.ZIDENTIFIER) AS hex, l.ZNAME AS title, ${optional('ZDAISREADONLY')} AS readOnly,
         ${optional('ZPARENTLIST')} AS parent
       FROM ZREMCDBASELIST l
       WHERE ${isLive('l')} AND l.ZNAME IS NOT NULL AND l.ZIDENTIFIER IS NOT NULL
         AND IFNULL(${optional('ZISGROUP')}, 0) = 0 AND ${optional('ZSMARTLISTTYPE')} IS NULL`,
    )
    .map(({ key, hex, title, parent, readOnly }) => ({
      key,
      isGrouped: Boolean(parent),
      collection: {
        id: uuidOf(hex),
        title: shownTitle(title),
        writable: !readOnly,
        ...(readOnly ? { immutable: true } : {}),
      },
    }));
}

export async function openRemindersDatabases(library: string, allowlist: Allowlist): Promise<RemindersDatabases> {
  const folder = storesFolder(library);
  const names = listFolder('Reminders', folder).filter((name) => /^Data-.*\.sqlite$/.test(name));
  if (names.length === 0) throw storeMissing('Reminders', folder);
  const databases = await Promise.all(names.map((name) => openDatabase('Reminders', join(folder, name))));
  // An unused account's file may have no table of lists. If no file has one, reading them reports the unknown layout.
  const withLists = databases.filter((database) => database.tables().includes('ZREMCDBASELIST'));
  const used = withLists.length > 0 ? withLists : databases.filter((database) => database.tables().length > 0);
  const files = used.map((database) => ({ database, all: database.cached('lists', () => listsIn(database)) }));
  const { visible, hiddenCount } = visibleCollections(
    files.flatMap(({ all }) => all.map(({ collection }) => collection)),
    allowlist,
  );
  const ids = new Set(visible.map(({ id }) => id));
  const accounts = files.flatMap(({ database, all }) => {
    const lists = new Map(all.flatMap(({ key, collection: { id } }) => (ids.has(id) ? [[key, id] as const] : [])));
    return lists.size > 0 ? { database, lists, keys: JSON.stringify([...lists.keys()]) } : [];
  });
  const grouped = new Set(
    files.flatMap(({ all }) => all.flatMap((list) => (list.isGrouped ? list.collection.id : []))),
  );
  return { accounts, visible, hiddenCount, grouped };
}
