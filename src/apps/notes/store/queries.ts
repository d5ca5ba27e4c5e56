/** The SQL over NoteStore.sqlite. Entity numbers and column suffixes differ between releases, so both are looked up. */
import { CORE_DATA_EPOCH, type Database } from '../../../macos/sqlite.ts';
import type { Folder } from '../folders.ts';
import type { NoteRow } from '../source.ts';

const OBJECTS = 'ZICCLOUDSYNCINGOBJECT';
const TABLE_TYPE = 'com.apple.notes.table';
/** Recently Deleted, smart folders, and a kind whose meaning is unknown. A note put in one would show nowhere. */
const UNLISTED_FOLDER_TYPES = [1, 2, 3];

export interface StoredNote extends NoteRow {
  key: number;
  createdAt: number;
  /** Changes with every save of the body. */
  revision: string;
}

export interface StoredAttachment {
  noteKey: number;
  identifier: string;
  type: string | null;
  name: string | null;
  url: string | null;
  /** A table's cells, one to a line. */
  cells: string | null;
  /** The text that Notes recognised in handwriting or a picture. */
  recognised: string;
  /** For a link to a note, its address. */
  token: string | null;
}

interface FolderRow {
  key: number;
  parent: number | null;
  name: string;
  account: string;
  isDefault: number;
}

type RawNote = [
  key: number,
  folder: number,
  title: string,
  locked: number,
  made: number,
  saved: number,
  revision: string,
];

export function noteKey(id: string): number {
  return Number(/\/p(\d+)$/.exec(id)?.[1] ?? -1);
}

export class NoteQueries {
  readonly #database: Database;
  readonly #uuid: string;

  constructor(database: Database) {
    this.#database = database;
    this.#uuid = database.get<{ uuid: string }>('SELECT Z_UUID AS uuid FROM Z_METADATA')?.uuid ?? '';
  }

  /** The id by which scripting knows a note or folder. */
  #id(entity: 'ICNote' | 'ICFolder', key: number): string {
    return `x-coredata://${this.#uuid}/${entity}/p${key}`;
  }

  #column(alias: string, name: string, required = true): string {
    return this.#database.family(OBJECTS, name, alias, { required });
  }

  #isLive(alias: string, ...entities: string[]): string {
    const numbers = this.#database.entities(...entities);
    return `${alias}.Z_ENT IN (${numbers}) AND IFNULL(${this.#column(alias, 'ZMARKEDFORDELETION')}, 0) = 0`;
  }

  #instant(name: string): string {
    return `CAST((IFNULL(${this.#column('n', name)}, 0) + ${CORE_DATA_EPOCH}) * 1000 AS INTEGER)`;
  }

  /** Lists folders, parents first. The subfolders of a deleted folder are left out. */
  folders(): Folder[] {
    const rows = this.#database.all<FolderRow>(
      `SELECT f.Z_PK AS key, f.ZPARENT AS parent, IFNULL(${this.#column('f', 'ZTITLE')}, '') AS name,
         IFNULL(${this.#column('a', 'ZNAME')}, '') AS account, f.ZIDENTIFIER LIKE 'DefaultFolder-%' AS isDefault
       FROM ${OBJECTS} f LEFT JOIN ${OBJECTS} a ON a.Z_PK = f.ZOWNER
       WHERE ${this.#isLive('f', 'ICFolder')} AND IFNULL(f.ZFOLDERTYPE, 0) NOT IN (${UNLISTED_FOLDER_TYPES})
         AND ${this.#column('f', 'ZSMARTFOLDERQUERYJSON', false)} IS NULL`,
    );
    const under = (parentKey: number | null, above: string[]): Folder[] =>
      rows
        .filter(({ parent }) => (parent || null) === parentKey)
        .flatMap(({ key, name, account, isDefault }) => {
          const path = [...above, name];
          const parentId = parentKey === null ? undefined : this.#id('ICFolder', parentKey);
          return [
            { id: this.#id('ICFolder', key), account, path, parentId, isDefault: !!isDefault },
            ...under(key, path),
          ];
        });
    return under(null, []);
  }

  /** Rows without a title are placeholders, not notes. */
  notes(folderIds: string[], key?: number): StoredNote[] {
    const [title, folder] = [this.#column('n', 'ZTITLE'), this.#column('n', 'ZFOLDER')];
    const rows = this.#database.tuples<RawNote>(
      `n.Z_PK, ${folder}, CAST(${title} AS TEXT), n.ZISPASSWORDPROTECTED,
         ${this.#instant('ZCREATIONDATE')}, ${this.#instant('ZMODIFICATIONDATE')},
         printf('%d %d %d', d.Z_PK, d.Z_OPT, length(d.ZDATA))`,
      `FROM ${OBJECTS} n LEFT JOIN ZICNOTEDATA d ON d.ZNOTE = n.Z_PK
       WHERE ${this.#isLive('n', 'ICNote')} AND ${title} IS NOT NULL
         AND ${folder} IN (SELECT value FROM json_each(?)) ${key === undefined ? '' : 'AND n.Z_PK = ?'}`,
      [JSON.stringify(folderIds.map(noteKey)), ...(key === undefined ? [] : [key])],
    );
    const folderOf = new Map(folderIds.map((id) => [noteKey(id), id]));
    return rows.map(([key, folder, title, isLocked, createdAt, modifiedAt, revision]) => ({
      id: this.#id('ICNote', key),
      folderId: folderOf.get(folder) ?? '',
      key,
      title,
      isLocked: Boolean(isLocked),
      createdAt,
      modifiedAt,
      revision,
    }));
  }

  /** The address that opens the note in Notes. */
  link(key: number): string | undefined {
    const { identifier } =
      this.#database.get<{ identifier: string | null }>(
        `SELECT ZIDENTIFIER AS identifier FROM ${OBJECTS} WHERE Z_PK = ?`,
        [key],
      ) ?? {};
    return identifier ? `notes://showNote?identifier=${encodeURIComponent(identifier)}` : undefined;
  }

  /** The key of the row that `applenotes:note/UUID` or `notes://showNote?identifier=UUID` names, visible or not. */
  linkedKey(link: string): number | undefined {
    const [, identifier] = /^(?:apple|mobile)?notes:(?:note\/|\/\/showNote\?identifier=)([\w-]+)/i.exec(link) ?? [];
    if (!identifier) return undefined;
    // A link has the identifier in lower case, and the row mostly in upper case.
    const sql = `SELECT Z_PK AS key FROM ${OBJECTS} WHERE ZIDENTIFIER IN (?1, upper(?1), lower(?1))`;
    return this.#database.get<{ key: number }>(sql, [identifier])?.key;
  }

  /** Whether the database has heard of this note yet, wherever it is now. */
  hasSaved(id: string): boolean {
    const last = this.#database.get<{ key: number }>('SELECT max(Z_MAX) AS key FROM Z_PRIMARYKEY WHERE Z_NAME = ?', [
      'ICCloudSyncingObject',
    ]);
    return id !== this.#id('ICNote', noteKey(id)) || noteKey(id) <= (last?.key ?? Number.POSITIVE_INFINITY);
  }

  /** The compressed bodies cross from SQLite as one value, since a buffer for each costs as much as inflating it. */
  bodies(noteKeys: number[]): Map<number, Uint8Array> {
    const all = this.#database.get<{ sizes: string; joined: Uint8Array | null }>(
      `SELECT json_group_array(json_array(ZNOTE, length(ZDATA))) AS sizes, CAST(group_concat(ZDATA, '') AS BLOB) AS joined
       FROM ZICNOTEDATA WHERE ZNOTE IN (SELECT value FROM json_each(?)) AND typeof(ZDATA) = 'blob'`,
      [JSON.stringify(noteKeys)],
    );
    const sizes: [key: number, size: number][] = JSON.parse(all?.sizes ?? '[]');
    const joined = all?.joined ?? new Uint8Array();
    let end = 0;
    return new Map(
      sizes.map(([key, size]) => {
        end += size;
        return [key, joined.subarray(end - size, end)];
      }),
    );
  }

  attachments(noteKeys: number[]): StoredAttachment[] {
    const optional = (name: string): string => this.#column('a', name, false);
    const [note, type] = [this.#column('a', 'ZNOTE'), this.#column('a', 'ZTYPEUTI')];
    const rows = this.#database.all<StoredAttachment & { key: number }>(
      `SELECT a.Z_PK AS key, ${note} AS noteKey, IFNULL(a.ZIDENTIFIER, '') AS identifier, ${type} AS type, ${optional('ZURLSTRING')} AS url,
         COALESCE(${optional('ZALTTEXT')}, ${this.#column('m', 'ZFILENAME')}, ${optional('ZTITLE')}) AS name,
         CASE ${type} WHEN '${TABLE_TYPE}' THEN ${optional('ZSUMMARY')} END AS cells,
         ${this.#recognised()} AS recognised, ${optional('ZTOKENCONTENTIDENTIFIER')} AS token
       FROM ${OBJECTS} a LEFT JOIN ${OBJECTS} m ON m.Z_PK = a.ZMEDIA
       WHERE ${this.#isLive('a', 'ICAttachment', 'ICInlineAttachment')} AND ${note} IN (SELECT value FROM json_each(?))`,
      [JSON.stringify(noteKeys)],
    );
    // The pages of a scan are attachments of the one that stands in the note.
    const byKey = new Map(rows.map((row) => [row.key, row]));
    const parent = optional('ZPARENTATTACHMENT');
    const scans = rows.flatMap(({ key, type }) => (/paper|drawing|gallery/.test(type ?? '') ? key : []));
    const pages =
      scans.length === 0
        ? []
        : this.#database.all<{ key: number; text: string }>(
            `SELECT ${parent} AS key, ${this.#recognised()} AS text FROM ${OBJECTS} a
       WHERE ${this.#isLive('a', 'ICAttachment')} AND ${parent} IN (SELECT value FROM json_each(?)) ORDER BY a.Z_PK`,
            [JSON.stringify(scans)],
          );
    for (const { key, text } of pages) {
      const row = byKey.get(key);
      if (row && !row.recognised.includes(text)) row.recognised = `${row.recognised}\n${text}`.trim();
    }
    return rows;
  }

  #recognised(): string {
    const text = (name: string): string => `IFNULL(${this.#column('a', name, false)}, '')`;
    return `trim(${text('ZHANDWRITINGSUMMARY')} || char(10) || ${text('ZOCRSUMMARY')}, char(9, 10, 32))`;
  }

  tableData({ identifier, type }: StoredAttachment): Uint8Array | undefined {
    if (type !== TABLE_TYPE) return undefined;
    const sql = `SELECT CAST(${this.#column('a', 'ZMERGEABLEDATA')} AS BLOB) AS data FROM ${OBJECTS} a WHERE a.ZIDENTIFIER = ?`;
    return this.#database.get<{ data: Uint8Array | null }>(sql, [identifier])?.data ?? new Uint8Array();
  }
}
