// What Notes stores of a note, and the saving of the stand-in's notes to a generated NoteStore.sqlite.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { body, encode, STORE_PATH } from '../../../notes/generated-store.mjs';

const { DatabaseSync } = createRequire(import.meta.url)('@photostructure/sqlite');

const HEADINGS = { h1: 0, h2: 1, h3: 2 };
const keyOf = (id) => Number(id.split('/p').at(-1));

/** HTML as lines of `{ style, indent, pieces: [[text, run fields]], table }`. A list's `start` is not honoured. */
export function linesOfHtml(html, decode) {
  const [lines, open] = [[], []];
  const inside = (...names) => open.findLast(({ name }) => names.includes(name));
  let isLineOpen = false;
  function add(text) {
    if (inside('table')) return inside('td', 'th') && lines.at(-1).table.at(-1).at(-1).push(text);
    if (!isLineOpen) {
      const lists = open.filter(({ name }) => name === 'ul' || name === 'ol');
      const style = lists.length ? { ul: 100, ol: 102 }[lists.at(-1).name] : HEADINGS[inside('h1', 'h2', 'h3')?.name];
      lines.push({ style, indent: Math.max(0, lists.length - 1), pieces: [] });
      isLineOpen = true;
    }
    const weight = (inside('b', 'strong') ? 1 : 0) + (inside('i', 'em') ? 2 : 0);
    return lines.at(-1).pieces.push([text, { 5: weight, 7: inside('strike', 'del') && 1, 9: inside('a')?.href }]);
  }
  for (const [piece, closes, name] of html.matchAll(/<(\/?)(\w+)[^>]*>|[^<]+/g)) {
    if (/^(div|p|li|ul|ol|h\d|table)$/.test(name)) isLineOpen = false;
    if (!name) {
      if (isLineOpen || /[^ \n]/.test(piece)) add(decode(piece.replace(/[ \n]+/g, ' ')));
    } else if (name === 'br') add(isLineOpen ? '\u2028' : '');
    else if (closes) open.pop();
    else {
      if (name === 'table') lines.push({ pieces: [], table: [] });
      if (name === 'tr') lines.at(-1).table.push([]);
      if (name === 'td' || name === 'th') lines.at(-1).table.at(-1).push([]);
      open.push({ name, href: decode(/href="([^"]*)/.exec(piece)?.[1] ?? '') || undefined });
      if (name === 'li') add('');
    }
  }
  return lines;
}

/** Adds lines to what the note stores: its `runs`, as `body` in generated-store.mjs takes them, and its `tables`. */
export function storeLines(note, lines) {
  const [lastText, lastFields] = [note.runs.at(-1) ?? '\n'].flat();
  if (!lastText.endsWith('\n')) note.runs.push(['\n', { 2: lastFields?.[2] }]);
  for (const { style, indent, pieces, table } of lines) {
    const identifier = `TABLE-${keyOf(note.id)}-${note.runs.length}`;
    if (table) note.tables = { ...note.tables, [identifier]: table.map((row) => row.map((cell) => cell.join(''))) };
    const all = [...(table ? [['\ufffc', { 12: { 1: identifier } }]] : pieces), ['\n']];
    note.runs.push(...all.map(([text, fields]) => [text, { ...fields, 2: { 1: style, 4: indent } }]));
  }
  note.isUnsaved = true;
}

function tableData(cells) {
  const objects = [];
  const add = (object) => ({ 6: objects.push(object) - 1 });
  const dictionary = (pairs) => ({ 1: pairs.map(([key, value]) => ({ 1: key, 2: value })) });
  const [rows, columns] = [cells.map((_, row) => `row ${row}`), cells[0].map((_, column) => `column ${column}`)];
  const uuids = [...rows, ...columns];
  const uuid = (name) => add({ 13: { 1: 1, 3: { 2: { 2: uuids.indexOf(name) } } } });
  const axis = (names) => add({ 16: { 1: { 1: { 2: names.map((name) => ({ 2: name })) } } } });
  const column = (x) => add({ 6: dictionary(rows.map((name, y) => [uuid(name), add({ 10: { 2: cells[y][x] } })])) });
  const parts = [axis(rows), axis(columns), add({ 6: dictionary(columns.map((name, x) => [uuid(name), column(x)])) })];
  add({ 13: { 1: 0, 3: parts.map((part, key) => ({ 1: key, 2: part })) } });
  const [keys, types] = [['crRows', 'crColumns', 'cellColumns'], ['com.apple.notes.ICTable']];
  return gzipSync(encode({ 2: { 3: { 3: objects, 4: keys, 5: types, 6: uuids } } }));
}

/** Saves every folder and note that is marked `isUnsaved`. */
export function saveToDatabase(state, nameOf) {
  const database = new DatabaseSync(join(state.library, STORE_PATH));
  database.exec('PRAGMA busy_timeout = 10000; PRAGMA synchronous = OFF; BEGIN IMMEDIATE');
  const upsert = (table, unique, row) => {
    const names = Object.keys(row);
    const sql = `INSERT INTO ${table} (${names}) VALUES (${names.map(() => '?')})
      ON CONFLICT (${unique}) DO UPDATE SET ${names.map((name) => `${name} = excluded.${name}`)}`;
    database.prepare(sql).run(...Object.values(row));
  };
  const save = (row) => upsert('ZICCLOUDSYNCINGOBJECT', 'Z_PK', row);
  const unsaved = (all) => all.filter((each) => each.isUnsaved && delete each.isUnsaved);
  for (const { id, name, account } of unsaved(state.folders))
    save({ Z_PK: keyOf(id), Z_ENT: 15, ZTITLE2: name, ZOWNER: keyOf(account) });
  for (const note of unsaved(state.notes)) {
    const key = keyOf(note.id);
    save({ Z_PK: key, Z_ENT: 12, ZFOLDER: keyOf(note.folder), ZTITLE1: nameOf(note) });
    if (note.runs) upsert('ZICNOTEDATA', 'ZNOTE', { ZNOTE: key, ZDATA: body(note.runs), Z_OPT: Date.now() });
    for (const [index, [ZIDENTIFIER, cells]] of Object.entries(note.tables ?? {}).entries()) {
      const table = { ZTYPEUTI: 'com.apple.notes.table', ZMERGEABLEDATA1: tableData(cells) };
      save({ Z_PK: key * 1000 + index, Z_ENT: 4, ZNOTE: key, ZIDENTIFIER, ...table });
    }
  }
  database.exec('COMMIT');
  database.close();
}
