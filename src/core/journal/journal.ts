/** The journal: one file a change, shared by every server and the command line. Write only under the lock. */
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { AppError } from '../errors.ts';
import { CHANGE_ID, rankOf } from './change-id.ts';
import { type IdChange, type JournalEntry, type Transition, undoneChanges } from './entry.ts';
import { readEntry } from './entry-file.ts';
import { EntryWriter, filesOf } from './entry-writer.ts';
import { JournalIndex } from './index-file.ts';
import { appendLine, readLines } from './json-lines.ts';
import { ChangeListing, type ChangeSummary, summarizeChange } from './listing.ts';
import { migrate } from './migrate.ts';
import { deletable, mayBeDeletable } from './retention.ts';

export class Journal {
  readonly days: number;
  readonly #folder: string;
  readonly #index: JournalIndex;

  constructor(home: string, days: number) {
    this.#folder = join(home, 'journal');
    this.#index = new JournalIndex(this.#folder);
    this.days = days;
  }

  /** Readies the journal for a write, and gives the id of its newest change. */
  open(): string {
    const newest = this.#index.newestIfCurrent();
    if (newest) return newest;
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    // A draft is an intent that a killed process never finished. The store was not touched.
    for (const name of this.#files()) if (name.endsWith('.tmp')) rmSync(join(this.#folder, name), { force: true });
    const summaries = this.#summaries();
    this.#index.replace(summaries);
    return summaries.at(-1)?.id ?? '0';
  }

  begin(id: string): EntryWriter {
    this.#index.invalidate();
    return new EntryWriter(this.#folder, id);
  }

  /** Adds a change to the index, once nothing more will be written of its steps. */
  end(id: string): void {
    this.#index.append(this.#summary(id));
  }

  /** Undoing an undo puts its changes back in force, and so on down the chain. `by` is `null` for one that is. */
  markUndone(id: string, by: string | null): void {
    const entry = this.read(id);
    if (!entry) return;
    appendLine(filesOf(this.#folder, id).entry, { undoneBy: by }, true);
    for (const earlier of undoneChanges(entry)) this.markUndone(earlier, by ? null : id);
  }

  /** Reads an entry, even an expired one. */
  read(id: string): JournalEntry | undefined {
    return CHANGE_ID.test(id) ? readEntry(filesOf(this.#folder, id).entry) : undefined;
  }

  /** What the step that was interrupted may have deleted besides what it named. */
  atRisk(id: string): Transition[] {
    return readLines<{ atRisk: Transition[] }>(filesOf(this.#folder, id).atRisk).flatMap(({ atRisk }) =>
      atRisk.map(migrate),
    );
  }

  /** Every change, the expired ones included. */
  listing(): ChangeListing {
    // Reading the index first shows whether it has lost a line.
    this.#index.listing();
    return this.#index.newestIfCurrent() ? this.#index.listing() : new ChangeListing(this.#summaries());
  }

  /** Deletes the changes that retention allows. Call after `open`. */
  expire(): void {
    const oldest = this.#index.oldest();
    if (!oldest || !mayBeDeletable(oldest, Date.now(), this.days)) return;
    const expired = deletable(this.listing().rows, Date.now(), this.days);
    if (expired.length === 0) return;
    this.#index.invalidate();
    for (const { id } of expired)
      for (const path of Object.values(filesOf(this.#folder, id))) rmSync(path, { force: true, recursive: true });
    this.#index.replace(this.#summaries());
  }

  #files(): string[] {
    return existsSync(this.#folder) ? readdirSync(this.#folder) : [];
  }

  #summary(id: string): ChangeSummary {
    try {
      const entry = this.read(id);
      if (entry) return summarizeChange({ ...entry, id }, readLines<IdChange>(filesOf(this.#folder, id).moves));
    } catch (error) {
      // An entry of a newer release must not stop writes. Reading history reports it.
      if (!(error instanceof AppError)) throw error;
    }
    return { id, at: rankOf(id), keepDays: this.days };
  }

  /** A summary of each entry in the folder. Only the entries that the index lacks are opened. */
  #summaries(): ChangeSummary[] {
    const indexed = new Map(this.#index.listing().rows.map((row) => [row.id, row]));
    const ids = this.#files().map((name) => name.replace(/\.jsonl$/, ''));
    return ids
      .filter((id) => CHANGE_ID.test(id))
      .sort()
      .map((id) => {
        const known = indexed.get(id);
        return known?.mentions ? known : this.#summary(id);
      });
  }
}
