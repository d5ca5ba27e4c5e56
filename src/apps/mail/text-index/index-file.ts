/** The SQLite file of the index: which messages have which tokens. It holds no text, and no word's place in one. */
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { DatabaseSyncInstance, StatementSyncInstance } from '@photostructure/sqlite';
import type { Driver } from '../../../macos/sqlite.ts';

export const IN_MEMORY = ':memory:';

export interface IndexEntry {
  id: number;
  tokens: string;
  /** For a message whose text could not be read: the size of its file, so that a later download is noticed. */
  unreadableBytes: number | null;
}

const SCHEMA = `
  CREATE VIRTUAL TABLE IF NOT EXISTS tokens USING fts5(text, content = '', contentless_delete = 1, detail = none, tokenize = ascii);
  CREATE TABLE IF NOT EXISTS messages (id INTEGER PRIMARY KEY, unread_bytes INTEGER);
  CREATE TABLE IF NOT EXISTS allowed_mailboxes (row INTEGER PRIMARY KEY, last_day INTEGER)`;
/** A mailbox leaves the index when no server has been allowed it for this long. */
const DAYS_KEPT = 7;

function inodeOf(path: string): number | undefined {
  return path !== IN_MEMORY && existsSync(path) ? statSync(path, { throwIfNoEntry: false })?.ino : undefined;
}

export function removeIndexFile(path: string): void {
  if (path !== IN_MEMORY) for (const each of [`${path}-journal`, path]) rmSync(each, { force: true });
}

/** Servers share the file. Transactions are short, and with no write-ahead log the file can be removed in use. */
export class TextIndexFile {
  readonly #path: string;
  readonly #inode: number | undefined;
  readonly #connection: DatabaseSyncInstance;
  readonly #statements = new Map<string, StatementSyncInstance>();

  constructor({ DatabaseSync }: Driver, path: string, { readOnly = false } = {}) {
    if (path !== IN_MEMORY && !readOnly && !existsSync(path)) {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      writeFileSync(path, '', { mode: 0o600, flag: 'a' });
    }
    this.#path = path;
    this.#inode = inodeOf(path);
    this.#connection = new DatabaseSync(path, { readOnly });
    this.#connection.exec('PRAGMA busy_timeout = 5000');
  }

  #statement(sql: string): StatementSyncInstance {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #value<Value>(sql: string, ...values: (string | number)[]): Value {
    return Object.values(this.#statement(sql).all(...values)[0] ?? {})[0] as Value;
  }

  #transaction(work: () => void): void {
    this.#connection.exec('BEGIN IMMEDIATE');
    // A failure closes the file, which rolls back.
    work();
    this.#connection.exec('COMMIT');
  }

  /** The fingerprint of the key that the file was made with, or zero for a new file. */
  fingerprint(): number {
    return this.#value('PRAGMA user_version');
  }

  create(fingerprint: number): void {
    this.#transaction(() => this.#connection.exec(`${SCHEMA}; PRAGMA user_version = ${fingerprint}`));
  }

  isReplaced(): boolean {
    return inodeOf(this.#path) !== this.#inode;
  }

  isSound(): boolean {
    return this.#value('PRAGMA quick_check(1)') === 'ok';
  }

  /** A number that changes with every commit by another process. */
  version(): number {
    return this.#value('PRAGMA data_version');
  }

  ids(): number[] {
    return JSON.parse(this.#value('SELECT json_group_array(id) FROM messages'));
  }

  unreadable(): [id: number, bytes: number][] {
    return JSON.parse(
      this.#value('SELECT json_group_array(json_array(id, unread_bytes)) FROM messages WHERE unread_bytes NOT NULL'),
    );
  }

  /** The messages that have a token starting with each of `beginnings`. */
  matching(beginnings: string[]): number[] {
    const query = beginnings.map((token) => `"${token}"*`).join(' ');
    return JSON.parse(this.#value('SELECT json_group_array(rowid) FROM tokens WHERE tokens MATCH ?', query));
  }

  add(entries: IndexEntry[]): void {
    this.#transaction(() => {
      // FTS5 writes a segment each time that a row number goes down.
      for (const { id, tokens, unreadableBytes } of entries.toSorted((a, b) => a.id - b.id)) {
        this.#statement('INSERT OR REPLACE INTO tokens (rowid, text) VALUES (?, ?)').run(BigInt(id), tokens);
        this.#statement('INSERT OR REPLACE INTO messages VALUES (?, ?)').run(id, unreadableBytes);
      }
    });
  }

  remove(ids: number[]): void {
    if (ids.length === 0) return;
    this.#transaction(() => {
      for (const table of ['tokens', 'messages'])
        this.#statement(`DELETE FROM ${table} WHERE rowid IN (SELECT value FROM json_each(?))`).run(
          JSON.stringify(ids),
        );
    });
  }

  /** Notes that this server is allowed these mailboxes, and gives those that any server is. */
  allow(rows: number[], now: number): number[] {
    const today = Math.floor(now / 86_400_000);
    this.#statement(`INSERT INTO allowed_mailboxes SELECT value, ? FROM json_each(?) WHERE true
      ON CONFLICT DO UPDATE SET last_day = excluded.last_day WHERE last_day <> excluded.last_day`).run(
      today,
      JSON.stringify(rows),
    );
    return JSON.parse(
      this.#value('SELECT json_group_array(row) FROM allowed_mailboxes WHERE last_day >= ?', today - DAYS_KEPT),
    );
  }

  close(): void {
    this.#connection.close();
  }
}
