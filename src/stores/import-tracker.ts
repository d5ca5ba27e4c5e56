/**
 * The import record, kept true across a crash. Where a store chooses an item's id, the mark can be written only after
 * the item. So a description of the item is saved first, by which the next call finds it if the mark never came.
 *
 * Say an import is killed at 14:05, just after EventKit made "Gala" for 21 May. The next import reads the description,
 * finds an unmarked "Gala" on 21 May that was created at 14:05, and marks it. It then updates that event, and adds no second.
 */

import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { digest } from '../core/digest.ts';
import { hasCode } from '../core/errors.ts';
import { syncFile } from '../core/files.ts';
import { appendLine, readLines } from '../core/journal/json-lines.ts';
import { type Moment, startOf } from '../core/time/moment.ts';
import { DAY } from '../core/time/zone.ts';
import { savedTitle } from '../model/saved-text.ts';
import { type ImportMark, ImportRecord } from './import-record.ts';
import type { EventStore, ReminderStore } from './store.ts';
import { LANDING_MS, ROUNDING_MS } from './write-timing.ts';

/** An item that a write is about to make, and the mark that it is to have. */
export interface ExpectedItem {
  collectionId: string;
  title: string;
  /** An event's start, or a reminder's due date. */
  time?: Moment;
  /** The item comes from another by a move or a split, and may keep that one's creation date. */
  isDerived?: boolean;
  mark: ImportMark;
}

/** The content of the pending file. Its titles are hashes. */
interface PendingWrite {
  at: number;
  items: ExpectedItem[];
}

interface Candidate {
  id: string;
  collectionId: string;
  title: string;
  times: (Moment | undefined)[];
}

function titleHash(title: string): string {
  return digest(savedTitle(title)).slice(0, 12);
}

/** How the tracker looks for an item in one kind of store. */
export interface Finder {
  near(collectionId: string, time?: Moment): Promise<Candidate[]>;
  createdAt(id: string): Promise<number | undefined>;
}

export function reminderFinder({ find, get }: ReminderStore): Finder {
  return {
    near: async (collectionId) =>
      (await find({ collectionId, includeCompleted: true })).rows.map((row) => ({ ...row, times: [row.due] })),
    createdAt: async (id) => (await get([id]))[0]?.createdAt,
  };
}

export function eventFinder({ find, get }: EventStore): Finder {
  return {
    async near(collectionId, time = 0) {
      const { rows } = await find({ collectionId, from: startOf(time) - DAY, to: startOf(time) + DAY });
      return rows.map((row) => ({ ...row, times: [row.start, row.occurrence] }));
    },
    createdAt: async (id) => (await get([{ id }]))[0]?.createdAt,
  };
}

export class ImportTracker {
  readonly #record: ImportRecord;
  readonly #recordPath: string;
  readonly #pendingPath: string;
  readonly #finder: Finder;
  #isCreating = false;
  /** What was last found for the pending write of that time. */
  #found?: { at: number; marks: Map<string, ImportMark> };

  /** `path` has no extension. */
  constructor(path: string, finder: Finder) {
    this.#recordPath = `${path}.jsonl`;
    this.#pendingPath = `${path}.pending.jsonl`;
    this.#record = new ImportRecord(this.#recordPath);
    this.#finder = finder;
  }

  /** Every mark, by item id, with those that an interrupted write did not record. It writes nothing. */
  async marks(): Promise<ReadonlyMap<string, ImportMark>> {
    this.#found = undefined;
    const unrecorded = await this.#unrecorded();
    return unrecorded.size > 0 ? new Map([...this.#record.marks(), ...unrecorded]) : this.#record.marks();
  }

  async markOf(id: string): Promise<ImportMark | undefined> {
    return this.#record.marks().get(id) ?? (await this.#unrecorded()).get(id);
  }

  set(id: string, mark: ImportMark | undefined): void {
    this.#record.set(id, mark);
  }

  /** Records the marks that an interrupted write did not. Call it under the lock, before any write to the store. */
  async recover(): Promise<void> {
    if (this.#isCreating || !existsSync(this.#pendingPath)) return;
    this.#found = undefined;
    this.#finish(await this.#unrecorded());
  }

  /** Runs a write that makes `items`, and marks them. `idsOf` gives their ids in order, with none for a refused one. */
  async creating<Result>(
    items: ExpectedItem[],
    write: () => Promise<Result>,
    idsOf: (result: Result) => (string | undefined)[],
  ): Promise<Result> {
    await this.recover();
    mkdirSync(dirname(this.#pendingPath), { recursive: true, mode: 0o700 });
    const hashed = items.map((item) => ({ ...item, title: titleHash(item.title) }));
    appendLine(this.#pendingPath, { at: Date.now(), items: hashed } satisfies PendingWrite, true);
    this.#isCreating = true;
    try {
      const result = await write();
      const ids = idsOf(result);
      this.#finish(new Map(items.flatMap(({ mark }, index) => (ids[index] ? [[ids[index], mark] as const] : []))));
      return result;
    } finally {
      this.#isCreating = false;
    }
  }

  #finish(marks: Map<string, ImportMark>): void {
    for (const [id, mark] of marks) this.#record.set(id, mark);
    if (marks.size > 0) syncFile(this.#recordPath);
    rmSync(this.#pendingPath, { force: true });
  }

  async #unrecorded(): Promise<Map<string, ImportMark>> {
    const [pending] = this.#isCreating ? [] : readLines<PendingWrite>(this.#pendingPath);
    if (!pending) return new Map();
    if (this.#found?.at !== pending.at) this.#found = { at: pending.at, marks: await this.#search(pending) };
    return this.#found.marks;
  }

  /** An item is the expected one if it has its place, title and time, has no mark, and was made during the write. */
  async #search({ at, items }: PendingWrite): Promise<Map<string, ImportMark>> {
    const found = new Map<string, ImportMark>();
    const recorded = this.#record.marks();
    for (const { collectionId, title, time, isDerived, mark } of items) {
      for (const row of await this.#finder.near(collectionId, time).catch(noneIfNotFound)) {
        const fits = row.collectionId === collectionId && row.times.includes(time) && titleHash(row.title) === title;
        if (!fits || recorded.has(row.id) || found.has(row.id)) continue;
        const createdAt = isDerived ? at : ((await this.#finder.createdAt(row.id)) ?? at);
        if (createdAt < at - ROUNDING_MS || createdAt > at + LANDING_MS) continue;
        found.set(row.id, mark);
        break;
      }
    }
    return found;
  }
}

/** The list or calendar may have gone since. */
function noneIfNotFound(error: unknown): Candidate[] {
  if (hasCode(error, 'not_found')) return [];
  throw error;
}
