/** The index's file: what it knows of each message, the texts, and which mailboxes may be in it. */
import { TERMS_VERSION } from '../../../core/search/terms.ts';
import type { Driver } from '../../../macos/sqlite.ts';
import type { Origin } from '../content/headers.ts';
import { IndexConnection, IndexFileError } from './connection.ts';
import { PARTS_A_MESSAGE, type Part, TextStore } from './text-store.ts';

export interface Entry {
  id: number;
  /** Checksums of the message's row in Mail's index and of its files, as they were when it was read. */
  rowStamp: number;
  fileStamp: number;
  origin: Origin;
  /** The body is not downloaded, damaged or encrypted. */
  isUnreadable: boolean;
  /** `partial` when the text of some attachment could not be read, or only its start. */
  attachments: 'none' | 'queued' | 'read' | 'partial';
}

/** Add a thousand when the tables or the texts in them change. A file of another format is replaced. */
const FORMAT = 2_000 + TERMS_VERSION;
const SCHEMA = `
  CREATE TABLE messages (id INTEGER PRIMARY KEY, entry TEXT);
  CREATE TABLE allowed_mailboxes (row INTEGER PRIMARY KEY, last_day INTEGER);
  PRAGMA user_version = ${FORMAT}`;
/** A mailbox leaves the index when no server has been allowed it for this long. */
const DAYS_KEPT = 7;

type Stored = [number, number, number, Origin, boolean, Entry['attachments']];

function encoded({ id, rowStamp, fileStamp, origin, isUnreadable, attachments }: Entry): string {
  return JSON.stringify([id, rowStamp, fileStamp, origin, isUnreadable, attachments] satisfies Stored);
}

export class IndexFile {
  readonly connection: IndexConnection;
  readonly texts: TextStore;

  constructor(sqlite: Driver, path: string, options?: { readOnly: boolean }) {
    this.connection = new IndexConnection(sqlite, path, options);
    this.texts = new TextStore(this.connection);
  }

  #format(): number {
    return this.connection.value('PRAGMA user_version');
  }

  isInUse(): boolean {
    return this.#format() === FORMAT;
  }

  /** Gives a new file its tables. Two servers may start at once, so the format is read again under the lock. */
  prepare(): void {
    if (this.isInUse()) return;
    this.connection.transaction(() => {
      if (this.isInUse()) return;
      if (this.connection.value('SELECT count(*) FROM sqlite_master') !== 0) throw new IndexFileError('damaged');
      this.connection.execute(SCHEMA);
      this.texts.create();
    });
  }

  checkIntegrity(): void {
    if (this.connection.value('PRAGMA quick_check(1)') !== 'ok') throw new IndexFileError('damaged');
  }

  /** A number that changes with every commit by another process. */
  version(): number {
    return this.connection.value('PRAGMA data_version');
  }

  entries(): Entry[] {
    const all: Stored[] = JSON.parse(this.connection.value('SELECT json_group_array(json(entry)) FROM messages'));
    return all.map(([id, rowStamp, fileStamp, origin, isUnreadable, attachments]) => ({
      id,
      rowStamp,
      fileStamp,
      origin,
      isUnreadable,
      attachments,
    }));
  }

  #stored(id: number): string | undefined {
    return this.connection.value('SELECT entry FROM messages WHERE id = ?', id);
  }

  #put(entry: Entry): void {
    this.connection.all('INSERT OR REPLACE INTO messages VALUES (?, ?)', entry.id, encoded(entry));
  }

  /** A message that another server has added meanwhile is left as it is. */
  add(messages: [Entry, Part][]): void {
    this.connection.transaction(() => {
      const fresh = messages.filter(([{ id }]) => this.#stored(id) === undefined);
      for (const [entry] of fresh) this.#put(entry);
      this.texts.add(fresh.map(([{ id }, part]) => [id * PARTS_A_MESSAGE, part]));
    });
  }

  /** Adds attachments to the messages whose entry is still `queued`. */
  addAttachments(messages: { queued: Entry; done: Entry; parts: Part[] }[]): void {
    this.connection.transaction(() => {
      const waiting = messages.filter(({ queued }) => this.#stored(queued.id) === encoded(queued));
      for (const { done } of waiting) this.#put(done);
      this.texts.add(
        waiting.flatMap(({ done, parts }) =>
          parts.map((part, index): [number, Part] => [done.id * PARTS_A_MESSAGE + index + 1, part]),
        ),
      );
    });
  }

  remove(ids: number[]): void {
    if (ids.length === 0) return;
    this.connection.transaction(() => {
      this.texts.remove(ids);
      this.connection.all('DELETE FROM messages WHERE id IN (SELECT value FROM json_each(?))', JSON.stringify(ids));
    });
  }

  /** Notes that this server is allowed these mailboxes, and gives those that any server is. */
  allow(rows: number[], now: number): number[] {
    const today = Math.floor(now / 86_400_000);
    this.connection.all(
      `INSERT INTO allowed_mailboxes SELECT value, ? FROM json_each(?) WHERE true
       ON CONFLICT DO UPDATE SET last_day = excluded.last_day WHERE last_day <> excluded.last_day`,
      today,
      JSON.stringify(rows),
    );
    const sql = 'SELECT json_group_array(row) FROM allowed_mailboxes WHERE last_day >= ?';
    return JSON.parse(this.connection.value(sql, today - DAYS_KEPT));
  }
}
