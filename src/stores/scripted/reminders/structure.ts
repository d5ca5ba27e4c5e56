/** What only Reminders.app's database shows: flags, tags, sections, and which reminder is whose subtask. */
import * as z from 'zod';
import { quote } from '../../../core/errors.ts';
import type { Structure } from '../../model.ts';
import { type Account, isLive, isVisible, type Library, uuidOf } from './library.ts';

export type Marks = Structure & { isFlagged?: boolean };
type Mark = (id: string) => Marks;

const SUBTASKS_NAMED = 3;
const membership = z.object({ memberID: z.string(), groupID: z.string() }).optional().catch(undefined);
const memberships = z.object({ memberships: z.array(membership) });

function markFlags({ database, keys }: Account, mark: Mark): void {
  const sql = `SELECT hex(r.ZIDENTIFIER) AS hex FROM ZREMCDREMINDER r WHERE r.ZFLAGGED = 1 AND ${isVisible('r')}`;
  for (const { hex } of database.all<{ hex: string }>(sql, { lists: keys })) mark(uuidOf(hex)).isFlagged = true;
}

function markSubtasks({ database, keys }: Account, mark: Mark): void {
  const rows = database.all<{ hex: string; parent: string; title: string | null; done: number | null }>(
    `SELECT hex(r.ZIDENTIFIER) AS hex, hex(p.ZIDENTIFIER) AS parent, r.ZTITLE AS title, r.ZCOMPLETED AS done
     FROM ZREMCDREMINDER r JOIN ZREMCDREMINDER p ON p.Z_PK = r.ZPARENTREMINDER
     WHERE r.ZPARENTREMINDER > 0 AND ${isVisible('r')} AND ${isVisible('p')}
     ORDER BY r.ZPARENTREMINDER, r.Z_PK`,
    { lists: keys },
  );
  for (const { hex, parent, title, done } of rows) {
    const id = uuidOf(hex);
    const holder = mark(uuidOf(parent));
    mark(id).parentId = uuidOf(parent);
    holder.nativeSubtasks ??= [];
    holder.nativeSubtasks.push({ id, title: title ?? '', isCompleted: done === 1 });
  }
}

function markTags({ database, keys }: Account, mark: Mark): void {
  const rows = database.all<{ hex: string; name: string }>(
    `SELECT hex(r.ZIDENTIFIER) AS hex, h.ZNAME AS name
     FROM ZREMCDOBJECT o JOIN ZREMCDHASHTAGLABEL h ON h.Z_PK = o.ZHASHTAGLABEL
     JOIN ZREMCDREMINDER r ON r.Z_PK = ${database.family('ZREMCDOBJECT', 'ZREMINDER', 'o')}
     WHERE o.ZHASHTAGLABEL > 0 AND h.ZNAME IS NOT NULL AND ${isLive('o')} AND ${isVisible('r')}
     ORDER BY h.ZNAME`,
    { lists: keys },
  );
  for (const { hex, name } of rows) {
    const marks = mark(uuidOf(hex));
    marks.nativeTags = [...(marks.nativeTags ?? []), name];
  }
}

function membersIn(json: string): z.output<typeof membership>[] {
  try {
    return memberships.parse(JSON.parse(json)).memberships;
  } catch {
    return [];
  }
}

/** A reminder has no column for its section: its list keeps the memberships, as JSON. Older releases have neither. */
function markSections({ database, keys }: Account, mark: Mark): void {
  if (!database.tables().includes('ZREMCDBASESECTION')) return;
  const column = database.optional('ZREMCDBASELIST', 'ZMEMBERSHIPSOFREMINDERSINSECTIONSASDATA', 'l');
  const lists = database.all<{ key: number; json: string }>(
    `SELECT l.Z_PK AS key, CAST(${column} AS TEXT) AS json FROM ZREMCDBASELIST l
     WHERE json IS NOT NULL AND l.Z_PK IN (SELECT value FROM json_each(:lists))`,
    { lists: keys },
  );
  for (const { key, json } of lists) {
    const sections = database.all<{ hex: string; name: string }>(
      `SELECT hex(s.ZIDENTIFIER) AS hex, s.ZDISPLAYNAME AS name FROM ZREMCDBASESECTION s
       WHERE s.ZLIST = ? AND ${isLive('s')}`,
      [key],
    );
    const names = new Map(sections.map(({ hex, name }) => [uuidOf(hex), name]));
    // A membership can outlast the reminder's stay in the list.
    const held = database.all<{ hex: string }>('SELECT hex(ZIDENTIFIER) AS hex FROM ZREMCDREMINDER WHERE ZLIST = ?', [
      key,
    ]);
    const ids = new Set(held.map(({ hex }) => uuidOf(hex)));
    for (const member of membersIn(json)) {
      const [id = '', section] = [member?.memberID.toUpperCase(), names.get(member?.groupID.toUpperCase() ?? '')];
      if (section && ids.has(id)) mark(id).section = section;
    }
  }
}

function marksIn(account: Account, withTags: boolean): Map<string, Marks> {
  const { database, keys } = account;
  return database.cached(`marks ${keys} ${withTags}`, () => {
    const all = new Map<string, Marks>();
    const mark: Mark = (id) => {
      const marks = all.get(id) ?? {};
      all.set(id, marks);
      return marks;
    };
    for (const read of [markFlags, markSubtasks, markSections, ...(withTags ? [markTags] : [])]) read(account, mark);
    return all;
  });
}

/** A lookup by reminder id. Most reminders have no marks, so all of them are read at once and kept until a commit. */
export function readMarks({ accounts }: Library, withTags: boolean): (id: string) => Marks | undefined {
  const maps = accounts.map((account) => marksIn(account, withTags));
  return (id) => maps.find((marks) => marks.has(id))?.get(id);
}

/** Those of `ids` that the databases do not hold, about which the absence of marks says nothing. */
export function strangersAmong({ accounts }: Library, ids: string[]): string[] {
  return accounts.reduce((left, { database, keys }) => {
    const rows = database.all<{ id: string }>(
      `SELECT j.value AS id FROM json_each(:ids) j WHERE NOT EXISTS
         (SELECT 1 FROM ZREMCDREMINDER r WHERE r.ZIDENTIFIER = unhex(j.value, '-') AND ${isVisible('r')})`,
      { ids: JSON.stringify(left), lists: keys },
    );
    return rows.map(({ id }) => id);
  }, ids);
}

/** As in `2 subtasks ("Tent", "Stove")`. */
export function subtasksText(subtasks: NonNullable<Structure['nativeSubtasks']>): string {
  const named = subtasks.slice(0, SUBTASKS_NAMED).map(({ title }) => quote(title));
  const more = subtasks.length > named.length ? ', …' : '';
  return `${subtasks.length} subtask${subtasks.length === 1 ? '' : 's'} (${named.join(', ')}${more})`;
}

/** Where it sits in its list. These words go to the journal, so they name no parent and no tag. */
export function placesOf({ section, parentId }: Marks = {}): string[] {
  return [...(section ? [`the section ${quote(section)}`] : []), ...(parentId ? ['its place under its parent'] : [])];
}

/** What the undo of a deletion cannot bring back. `others` is what else the store knows that it would lose. */
export function deletionNotices(title: string, marks: Marks = {}, others: string[] = []): string[] {
  const lost = [...placesOf(marks), ...(marks.nativeTags ? ['its tags from the Reminders app'] : []), ...others];
  const { nativeSubtasks } = marks;
  return [
    ...(nativeSubtasks
      ? [
          `Undo cannot nest subtasks again, and brings them back as ordinary reminders: deleting ${quote(title)} takes its ${subtasksText(nativeSubtasks)}.`,
        ]
      : []),
    ...(lost.length > 0 ? [`Undo brings ${quote(title)} back without ${lost.join(', ')}.`] : []),
  ];
}
