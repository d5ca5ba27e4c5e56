/** What only Reminders.app's database shows: flags, tags, sections, and which reminder is whose subtask. */

import * as z from 'zod';
import type { Structure } from '../../model/types.ts';
import type { Database } from '../sqlite.ts';
import {
  HAS_ID,
  isLive,
  isVisible,
  ownership,
  type RemindersAccount,
  type RemindersDatabases,
  uuidOf,
  WANTED,
} from './database.ts';

export type NativeFields = Structure & { isFlagged?: boolean };

interface Nesting {
  key: number;
  hex: string;
  title: string | null;
  done: number | null;
  parentKey: number;
  parent: string;
}

const membership = z.object({ memberID: z.string(), groupID: z.string() }).optional().catch(undefined);
const memberships = z.object({ memberships: z.array(membership) });

function markSubtasks({ database, keys }: RemindersAccount, wanted: string, byKey: Map<number, NativeFields>): void {
  const rows = database.all<Nesting>(
    `SELECT r.Z_PK AS key, hex(r.ZIDENTIFIER) AS hex, r.ZTITLE AS title, r.ZCOMPLETED AS done,
       p.Z_PK AS parentKey, hex(p.ZIDENTIFIER) AS parent
     FROM ZREMCDREMINDER r JOIN ZREMCDREMINDER p ON p.Z_PK = r.ZPARENTREMINDER
     WHERE (r.Z_PK IN ${WANTED} OR r.ZPARENTREMINDER IN ${WANTED}) AND ${isVisible('r')} AND ${isVisible('p')}
     ORDER BY +r.Z_PK`,
    { lists: keys, wanted },
  );
  for (const { key, hex, title, done, parentKey, parent } of rows) {
    const [child, holder] = [byKey.get(key), byKey.get(parentKey)];
    if (child) child.parentId = uuidOf(parent);
    if (!holder) continue;
    holder.nativeSubtasks ??= [];
    holder.nativeSubtasks.push({ id: uuidOf(hex), title: title ?? '', isCompleted: done === 1 });
  }
}

function markTags({ database }: RemindersAccount, wanted: string, byKey: Map<number, NativeFields>): void {
  const { owner, isWanted } = ownership(database);
  const rows = database.all<{ key: number; name: string }>(
    `SELECT ${owner} AS key, h.ZNAME AS name FROM ZREMCDOBJECT o CROSS JOIN ZREMCDHASHTAGLABEL h ON h.Z_PK = o.ZHASHTAGLABEL
     WHERE ${isWanted} AND h.ZNAME IS NOT NULL AND ${isLive('o')} ORDER BY h.ZNAME`,
    { wanted },
  );
  for (const { key, name } of rows) {
    const marks = byKey.get(key);
    if (marks) marks.nativeTags = [...(marks.nativeTags ?? []), name];
  }
}

function membersIn(json: string): z.output<typeof membership>[] {
  try {
    return memberships.parse(JSON.parse(json)).memberships;
  } catch {
    return [];
  }
}

/** Section names by reminder id. A reminder has no such column: its list keeps the memberships, as JSON. */
function sectionsOf(database: Database, list: number): Map<string, string | undefined> {
  const column = database.optional('ZREMCDBASELIST', 'ZMEMBERSHIPSOFREMINDERSINSECTIONSASDATA', 'l');
  const { json } =
    database.get<{ json: string | null }>(
      `SELECT CAST(${column} AS TEXT) AS json FROM ZREMCDBASELIST l WHERE Z_PK = ?`,
      [list],
    ) ?? {};
  if (!json) return new Map();
  const sections = database.all<{ hex: string; name: string }>(
    `SELECT hex(s.ZIDENTIFIER) AS hex, s.ZDISPLAYNAME AS name FROM ZREMCDBASESECTION s WHERE s.ZLIST = ? AND ${isLive('s')}`,
    [list],
  );
  const names = new Map(sections.map(({ hex, name }) => [uuidOf(hex), name]));
  return new Map(
    membersIn(json).flatMap((each) =>
      each ? [[each.memberID.toUpperCase(), names.get(each.groupID.toUpperCase())]] : [],
    ),
  );
}

/** The native fields by reminder id. A reminder that is not in the databases is left out. */
export function readNativeFields(
  { accounts }: RemindersDatabases,
  ids: string[],
  withTags: boolean,
): Map<string, NativeFields> {
  const all = new Map<string, NativeFields>();
  for (const account of accounts) {
    const { database, keys } = account;
    const rows = database.all<{ key: number; hex: string; list: number; flagged: number | null }>(
      `SELECT r.Z_PK AS key, hex(r.ZIDENTIFIER) AS hex, r.ZLIST AS list, r.ZFLAGGED AS flagged FROM ZREMCDREMINDER r
       WHERE ${HAS_ID} AND ${isVisible('r')}`,
      { ids: JSON.stringify(ids), lists: keys },
    );
    if (rows.length === 0) continue;
    const sections = database.cached('sections', () => new Map<number, ReturnType<typeof sectionsOf>>());
    const byKey = new Map<number, NativeFields>();
    for (const { key, hex, list, flagged } of rows) {
      const id = uuidOf(hex);
      if (!sections.has(list)) sections.set(list, sectionsOf(database, list));
      const marks = { isFlagged: flagged === 1 || undefined, section: sections.get(list)?.get(id) };
      byKey.set(key, marks);
      all.set(id, marks);
    }
    const wanted = JSON.stringify([...byKey.keys()]);
    markSubtasks(account, wanted, byKey);
    if (withTags) markTags(account, wanted, byKey);
  }
  return all;
}

/** The flags alone, which is all that a listing sorts by. */
export function readFlags({ accounts }: RemindersDatabases): Map<string, NativeFields> {
  const sql = `SELECT hex(r.ZIDENTIFIER) AS hex FROM ZREMCDREMINDER r WHERE r.ZFLAGGED = 1 AND ${isVisible('r')}`;
  const rows = accounts.flatMap(({ database, keys }) =>
    database.cached(`flags ${keys}`, () => database.all<{ hex: string }>(sql, { lists: keys })),
  );
  return new Map(rows.map(({ hex }) => [uuidOf(hex), { isFlagged: true }]));
}
