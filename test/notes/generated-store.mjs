// Writes a NoteStore.sqlite with the columns and indexes that matter, for the tests and the benchmark.
import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';

const { DatabaseSync } = createRequire(import.meta.url)('@photostructure/sqlite');

export const STORE_PATH = 'Group Containers/group.com.apple.notes/NoteStore.sqlite';
const ENTITIES = {
  ICCloudSyncingObject: 2,
  ICAttachment: 4,
  ICInlineAttachment: 8,
  ICNote: 12,
  ICAccount: 14,
  ICFolder: 15,
};
const COLUMNS = `ZMARKEDFORDELETION ZISPASSWORDPROTECTED ZFOLDER ZFOLDERTYPE ZPARENT ZOWNER ZNOTE ZNOTE1 ZMEDIA
  ZCREATIONDATE3 ZMODIFICATIONDATE1 ZTITLE ZTITLE1 ZTITLE2 ZNAME ZTYPEUTI ZTYPEUTI1 ZALTTEXT ZFILENAME ZURLSTRING
  ZSUMMARY ZMERGEABLEDATA1`.split(/\s+/);
/** A real store has over 200 columns, and each makes a row slower to read. */
const PADDING = Array.from({ length: 185 }, (_, index) => `ZOTHER${index}`);

/** Protobuf from `{ field: value }`, where a list is a repeated field and an object a message. */
export function encode(message) {
  const writer = new BinaryWriter();
  for (const [field, values] of Object.entries(message)) {
    for (const value of [values].flat().filter((each) => each !== undefined)) {
      if (typeof value === 'number') writer.tag(Number(field), WireType.Varint).int32(value);
      else {
        const bytes =
          typeof value === 'string' ? Buffer.from(value) : value instanceof Uint8Array ? value : encode(value);
        writer.tag(Number(field), WireType.LengthDelimited).bytes(bytes);
      }
    }
  }
  return writer.finish();
}

/** Each run is its text, or `[text, fields]`. `history` stands for the edit records between text and runs. */
export function body(runs, history) {
  const pairs = runs.map((run) => [run].flat());
  const text = pairs.map(([piece]) => piece).join('');
  const styles = pairs.map(([piece, fields]) => ({ 1: piece.length, ...fields }));
  return gzipSync(encode({ 1: 0, 2: { 1: 0, 3: { 2: text, 3: history, 5: styles } } }));
}

export function generatedStore(library) {
  const path = join(library, STORE_PATH);
  mkdirSync(dirname(path), { recursive: true });
  const database = new DatabaseSync(path);
  const typed = COLUMNS.map((name, index) => `${name} ${index < 11 ? 'INTEGER' : ''}`);
  database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
    CREATE TABLE Z_METADATA (Z_UUID); INSERT INTO Z_METADATA VALUES ('STORE');
    CREATE TABLE Z_PRIMARYKEY (Z_ENT, Z_NAME, Z_MAX);
    INSERT INTO Z_PRIMARYKEY VALUES ${Object.entries(ENTITIES).map(([name, number]) => `(${number}, '${name}', 0)`)};
    CREATE TABLE ZICNOTEDATA (Z_PK INTEGER PRIMARY KEY, Z_OPT INTEGER DEFAULT 1, ZNOTE INTEGER UNIQUE, ZDATA BLOB);
    CREATE TABLE ZICCLOUDSYNCINGOBJECT (Z_PK INTEGER PRIMARY KEY, Z_ENT INTEGER, ${PADDING}, ZIDENTIFIER UNIQUE, ${typed});
    ${['Z_ENT', 'ZFOLDER', 'ZNOTE', 'ZNOTE1'].map((name) => `CREATE INDEX i${name} ON ZICCLOUDSYNCINGOBJECT (${name});`).join('')}`);
  const run = (sql, ...values) => database.prepare(sql).run(...values);

  function insert(entity, fields) {
    const given = Object.entries({ Z_ENT: ENTITIES[entity], ...fields }).filter(([, value]) => value !== undefined);
    const sql = `INSERT INTO ZICCLOUDSYNCINGOBJECT (${given.map(([name]) => name)}) VALUES (${given.map(() => '?')})`;
    const key = Number(run(sql, ...given.map(([, value]) => value)).lastInsertRowid);
    run('UPDATE Z_PRIMARYKEY SET Z_MAX = ? WHERE Z_ENT = 2', key);
    return { key, id: `x-coredata://STORE/${entity}/p${key}` };
  }

  let clock = 800_000_000;
  return {
    database,
    insert,
    note(folder, title, data, fields) {
      clock += 60;
      const dates = { ZCREATIONDATE3: clock, ZMODIFICATIONDATE1: clock };
      const note = insert('ICNote', { ZFOLDER: folder.key, ZTITLE1: title, ...dates, ...fields });
      run('INSERT INTO ZICNOTEDATA (ZNOTE, ZDATA) VALUES (?, ?)', note.key, data);
      return note;
    },
    tag: (note, ZIDENTIFIER, ZALTTEXT) =>
      insert('ICInlineAttachment', {
        ZNOTE1: note.key,
        ZIDENTIFIER,
        ZALTTEXT,
        ZTYPEUTI1: 'com.apple.notes.inlinetextattachment.hashtag',
      }),
    rewrite: (note, data) => run('UPDATE ZICNOTEDATA SET ZDATA = ?, Z_OPT = Z_OPT + 1 WHERE ZNOTE = ?', data, note.key),
    set: ({ key }, column, value) => run(`UPDATE ZICCLOUDSYNCINGOBJECT SET ${column} = ? WHERE Z_PK = ?`, value, key),
  };
}
