/** Writing one change's lines. Its intent is whole and on disk before the store is touched. */
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { syncFile, syncFolder } from '../files.ts';
import type { IdChange, Transition } from './entry.ts';
import type { EntryLine } from './entry-file.ts';
import { appendLine } from './json-lines.ts';

export function filesOf(folder: string, id: string): Record<'entry' | 'draft' | 'moves' | 'atRisk', string> {
  const base = join(folder, id);
  return { entry: `${base}.jsonl`, draft: `${base}.tmp`, moves: `${base}.moves.jsonl`, atRisk: `${base}.risk.jsonl` };
}

export class EntryWriter {
  readonly #folder: string;
  readonly #files: ReturnType<typeof filesOf>;
  #path: string;
  #hasAtRisk = false;

  constructor(folder: string, id: string) {
    this.#folder = folder;
    this.#files = filesOf(folder, id);
    this.#path = this.#files.draft;
  }

  append(line: EntryLine, durable = false): void {
    appendLine(this.#path, line, durable);
  }

  /** Makes the lines so far an entry that others can read and that survives a power cut. */
  commitIntent(): void {
    syncFile(this.#path);
    renameSync(this.#path, this.#files.entry);
    this.#path = this.#files.entry;
    syncFolder(this.#folder);
  }

  discardDraft(): void {
    rmSync(this.#files.draft, { force: true });
  }

  addMoves(moves: IdChange[]): void {
    for (const move of moves) appendLine(this.#files.moves, move, true);
  }

  /** The things at risk may be a whole list, so they have a file of their own, kept only while a step is in doubt. */
  addAtRisk(atRisk: Transition[]): void {
    this.#hasAtRisk = true;
    appendLine(this.#files.atRisk, { atRisk }, true);
    syncFolder(this.#folder);
  }

  forgetAtRisk(): void {
    if (this.#hasAtRisk) rmSync(this.#files.atRisk, { force: true });
  }
}
