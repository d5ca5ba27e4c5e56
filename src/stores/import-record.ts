/**
 * Remembers which items an import made, and from which revision of which UID, since EventKit cannot keep a UID.
 * The record holds ids, hashes and revision numbers, and no readable text or start of any item.
 */
import { mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryName } from '../core/files.ts';
import { appendLine, readLines } from '../core/journal/json-lines.ts';

/** What a file said of an item. Each text is a hash, salted with the item's UID. */
export interface Revision {
  sequence: number;
  /** When the file was written or the item last modified, to order two revisions that have one sequence. */
  stamp: number;
  start?: string;
  /** A hash of the item's times, rules and edited occurrences. */
  schedule: string;
  /** Hashes, by the model's field names. */
  fields: Record<string, string>;
  alarms: string[];
  /** By name, the properties that the model has no place for. */
  properties: Record<string, string>;
}

export interface ImportMark {
  /** A hash of the UID. */
  uid: string;
  /** Shared by all the items that one item of a file became. */
  group: string;
  /** The list or calendar that the item was imported into. */
  into: string;
  revision: Revision;
  /** The revision of a write that may not have finished. The item may hold either one's values. */
  pending?: Revision;
  /** The organiser's address, encrypted with the UID as its key, or empty for none. Marks from 0.2.0 lack it. */
  organizer?: string;
  /** The item takes several writes, and not all of them are known to have been made. */
  isUnfinished?: boolean;
  /** For an event that stands for one occurrence: a hash of that occurrence's date. */
  slot?: string;
  /** The revisions that came for single occurrences, by the hash of their dates. */
  occurrences?: Record<string, Revision>;
  /** Hashes of each earlier revision's title and start, by which an older file is recognised. */
  former?: string[];
  /** Only single occurrences were imported, and not their series. */
  isPartial?: boolean;
  /** A file cancels the item. Once that is gone the mark stays, so that an older file does not bring it back. */
  isCancelled?: boolean;
}

interface Line {
  id: string;
  mark?: ImportMark;
}

const SPARE_LINES = 1_000;

/** An append-only file, in which the last line for an id counts. Write only under the lock. */
export class ImportRecord {
  readonly #path: string;
  #marks = new Map<string, ImportMark>();
  #lineCount = 0;
  #stamp = '';

  constructor(path: string) {
    this.#path = path;
  }

  /** The marks, by item id. */
  marks(): ReadonlyMap<string, ImportMark> {
    const stamp = this.#stampNow();
    if (stamp === this.#stamp) return this.#marks;
    const lines = readLines<Line>(this.#path);
    this.#marks = new Map();
    for (const line of lines) this.#take(line);
    this.#lineCount = lines.length;
    this.#stamp = stamp;
    return this.#marks;
  }

  set(id: string, mark: ImportMark | undefined): void {
    if (this.marks().get(id) === mark) return;
    if (!this.#stamp) mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
    appendLine(this.#path, { id, mark }, false);
    this.#take({ id, mark });
    if (++this.#lineCount > 2 * this.#marks.size + SPARE_LINES) this.#compact();
    this.#stamp = this.#stampNow();
  }

  #take({ id, mark }: Line): void {
    if (mark) this.#marks.set(id, mark);
    else this.#marks.delete(id);
  }

  #stampNow(): string {
    const stats = statSync(this.#path, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : '';
  }

  #compact(): void {
    const draft = join(dirname(this.#path), temporaryName());
    for (const [id, mark] of this.#marks) appendLine(draft, { id, mark }, false);
    appendLine(draft, { id: '' }, true);
    renameSync(draft, this.#path);
    this.#lineCount = this.#marks.size;
  }
}
