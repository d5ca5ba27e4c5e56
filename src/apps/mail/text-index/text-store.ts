/** The texts that the index holds, and the FTS5 table of their words. Every write here runs inside a transaction. */
import { IN_MEMORY, type IndexConnection } from './connection.ts';
import { COLUMNS, TOKENIZER, termsByColumn } from './words.ts';

/** A message's own text, or that of one of its attachments. */
export interface Part {
  subject?: string;
  sender?: string;
  fileName?: string;
  body: string;
}

/** A part's row is its message's id times this, plus its place: 0 for the message itself, and then its attachments. */
export const PARTS_A_MESSAGE = 32;

/** Erasing words where they lie takes milliseconds for each text. Past this many, rewriting the table is quicker. */
const MAX_ERASED_IN_PLACE = 200;
const WRITE_WORDS = `INSERT INTO words (words, rowid, ${COLUMNS}) VALUES (?, ?, ${COLUMNS.map(() => '?')})`;

export class TextStore {
  readonly #file: IndexConnection;
  /** An index in memory leaves bodies in Mail's files, or it would grow as large as the mail. */
  readonly #keepsBodies: boolean;

  constructor(file: IndexConnection) {
    this.#file = file;
    this.#keepsBodies = file.path !== IN_MEMORY;
  }

  /** `vocabulary` repeats FTS5's list of words, which FTS5 can give only by reading its whole index. */
  create(): void {
    const deleting = this.#keepsBodies ? 'columnsize = 0' : 'contentless_delete = 1';
    this.#file.execute(`
      CREATE VIRTUAL TABLE words USING fts5(${COLUMNS}, content = '', ${deleting}, tokenize = ${TOKENIZER});
      CREATE TABLE vocabulary (word TEXT PRIMARY KEY) WITHOUT ROWID;
      CREATE TABLE texts (row INTEGER PRIMARY KEY, subject, sender, fileName, body)`);
  }

  get(row: number): Part | undefined {
    return this.#file.all<Part>('SELECT fileName, body FROM texts WHERE row = ?', row)[0];
  }

  /** Every term of every text, each on a line of its own. */
  vocabulary(): string {
    return this.#file.value<string | null>('SELECT group_concat(word, char(10)) FROM vocabulary') ?? '';
  }

  /** The rows that match any of these FTS5 queries, with repeats. One long OR would take quadratic time. */
  rowsMatching(queries: string[]): number[] {
    const sql = 'SELECT json_group_array(words.rowid) FROM json_each(?) query CROSS JOIN words(query.value)';
    return JSON.parse(this.#file.value(sql, JSON.stringify(queries)));
  }

  /** Inserts a row's terms, or with FTS5's `delete` command removes them, and adds them to `vocabulary`. */
  #writeWords(command: 'delete' | null, row: number, part: Part, vocabulary: Set<string>): void {
    const columns = termsByColumn(part);
    for (const terms of columns) for (const term of terms) vocabulary.add(term);
    this.#file.all(WRITE_WORDS, command, BigInt(row), ...columns.map((terms) => terms.join(' ')));
  }

  add(parts: [row: number, part: Part][]): void {
    const vocabulary = new Set<string>();
    // FTS5 writes a segment each time that a row number goes down.
    for (const [row, part] of parts.toSorted(([a], [b]) => a - b)) {
      const { subject = '', sender = '', fileName = '', body } = part;
      this.#writeWords(null, row, part, vocabulary);
      if (this.#keepsBodies || fileName)
        this.#file.all('INSERT INTO texts VALUES (?, ?, ?, ?, ?)', row, subject, sender, fileName, body);
    }
    const words = JSON.stringify([...vocabulary]);
    this.#file.all('INSERT OR IGNORE INTO vocabulary SELECT value FROM json_each(?) ORDER BY 1', words);
  }

  /** Removes all parts of these messages, so that none of their words stays in the file's bytes. */
  remove(ids: number[]): void {
    const rows = ids
      .toSorted((a, b) => a - b)
      .map((id) => [id * PARTS_A_MESSAGE, (id + 1) * PARTS_A_MESSAGE - 1].map(BigInt));
    if (this.#keepsBodies) this.#erase(rows);
    for (const range of rows) {
      if (!this.#keepsBodies) this.#file.all('DELETE FROM words WHERE rowid BETWEEN ? AND ?', ...range);
      this.#file.all('DELETE FROM texts WHERE row BETWEEN ? AND ?', ...range);
    }
  }

  /** FTS5 keeps no copy of a row's words, so it is given them again. */
  #erase(ranges: bigint[][]): void {
    const isInPlace = ranges.length <= MAX_ERASED_IN_PLACE;
    this.#file.execute(`INSERT INTO words (words, rank) VALUES ('secure-delete', ${Number(isInPlace)})`);
    const vocabulary = new Set<string>();
    for (const range of ranges) {
      const parts = this.#file.all<Part & { row: number }>('SELECT * FROM texts WHERE row BETWEEN ? AND ?', ...range);
      for (const part of parts) this.#writeWords('delete', part.row, part, vocabulary);
    }
    if (!isInPlace) this.#file.execute("INSERT INTO words (words) VALUES ('optimize')");
    this.#file.all(
      `DELETE FROM vocabulary WHERE word IN
        (SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM words('"' || value || '"')))`,
      JSON.stringify([...vocabulary]),
    );
  }
}
