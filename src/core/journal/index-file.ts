/**
 * The journal's index: a line for each change, so that listing and ordering open no entry. It is only a cache. A stamp
 * beside it says which state of the folder it describes, and it is made again from the entries when that is wrong.
 */
import { closeSync, constants, openSync, readFileSync, statSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from '../errors.ts';
import { writeAtomically } from '../files.ts';
import { appendLine, eachLine, lineText } from './json-lines.ts';
import { ChangeListing, type ChangeSummary } from './listing.ts';

const STAMP_LENGTH = 80;

/** What this process has read so far. Only new lines are read on the next call. */
let loaded: { file: string; to: number; listing: ChangeListing; hasLostLine?: boolean } | undefined;

export class JournalIndex {
  readonly #folder: string;
  readonly #path: string;
  readonly #stampPath: string;

  constructor(folder: string) {
    this.#folder = folder;
    this.#path = join(folder, 'index');
    this.#stampPath = join(folder, 'index-stamp');
  }

  /** The id of the newest change, or nothing if the index is out of date. */
  newestIfCurrent(): string | undefined {
    try {
      const [newest, stamp] = readFileSync(this.#stampPath, 'latin1').split(' ');
      return stamp === this.#stamp() && !(loaded?.hasLostLine && loaded.file === this.#identity().file)
        ? newest
        : undefined;
    } catch (error) {
      if (systemCode(error)) return undefined;
      throw error;
    }
  }

  oldest(): ChangeSummary | undefined {
    for (const [summary] of eachLine<ChangeSummary>(this.#path)) return summary;
    return undefined;
  }

  listing(): ChangeListing {
    const { file, size } = this.#identity();
    if (loaded?.file !== file || size < loaded.to) loaded = { file, to: 0, listing: new ChangeListing() };
    for (const [summary, { from, to }] of eachLine<ChangeSummary>(this.#path, { from: loaded.to, to: size })) {
      loaded.listing.add(summary);
      loaded.hasLostLine ||= from > loaded.to + 1;
      loaded.to = to;
    }
    loaded.hasLostLine ||= loaded.to < size;
    return loaded.listing;
  }

  /** Call before the folder changes: its time stamp alone is too coarse to show every change. */
  invalidate(): void {
    this.#writeStamp(() => '');
  }

  append(summary: ChangeSummary): void {
    appendLine(this.#path, summary, false);
    this.#markCurrent(summary.id);
  }

  replace(summaries: ChangeSummary[]): void {
    writeAtomically(this.#path, summaries.map((each) => lineText(each)).join(''));
    this.#markCurrent(summaries.at(-1)?.id ?? '0');
  }

  /** Marks the index as describing the folder as it is now. */
  #markCurrent(newest: string): void {
    this.#writeStamp(() => `${newest} ${this.#stamp()}`);
  }

  #identity(): { file: string; size: number } {
    const { ino, birthtimeMs, size = 0 } = statSync(this.#path, { throwIfNoEntry: false }) ?? {};
    return { file: `${this.#path} ${ino} ${birthtimeMs}`, size };
  }

  #stamp(): string {
    const { mtimeNs } = statSync(this.#folder, { bigint: true });
    return `${mtimeNs}/${this.#identity().size}`;
  }

  /** Writes in place, because replacing the file would change the folder that the stamp describes. */
  #writeStamp(text: () => string): void {
    const descriptor = openSync(this.#stampPath, constants.O_WRONLY | constants.O_CREAT, 0o600);
    try {
      writeSync(descriptor, text().padEnd(STAMP_LENGTH), 0);
    } finally {
      closeSync(descriptor);
    }
  }
}
