/** Notices which files of one folder have changed, reading only those. */
import { readdirSync, type Stats, statSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { systemCode } from '../../core/errors.ts';
import { type ResourceChange, WHOLE_COLLECTION } from '../ical-base/backend.ts';
import { readFile, SWEEP_MS, stampOf, UNSURE } from './files.ts';
import { FolderWatch } from './watch.ts';

/** Up to this many files are looked at in every call, which costs too little to be worth a watch. */
const FEW = 20;
/** A watched folder is swept between calls, for the rare change that gives no event. */
const IDLE_SWEEP_MS = 60_000;
const FILES_A_TURN = 100;

export function isItemName(name: string): boolean {
  return /^[^.].*\.ics$/is.test(name);
}

function listFolder(folder: string): string[] | undefined {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (systemCode(error) === 'EACCES') return undefined;
    throw error;
  }
}

export class Tracker {
  private readonly folder: string;
  private readonly stamps = new Map<string, number>();
  /** Links, whose files can change with no event in this folder, and files that could not be read. */
  private readonly unwatched = new Set<string>();
  private reported = new Set<string>();
  private folderStats?: Stats;
  private folderStamp = UNSURE;
  private polledAt = Number.NEGATIVE_INFINITY;
  private isNewCall = false;
  private watch?: FolderWatch;
  private idleSweep?: NodeJS.Timeout;

  constructor(folder: string) {
    this.folder = folder;
  }

  /** Marks a file as changed, after one of our own writes. */
  report(name: string): void {
    this.reported.add(name);
  }

  expire(): void {
    this.isNewCall = true;
  }

  async changes(): Promise<Iterable<ResourceChange>> {
    const stats = statSync(this.folder);
    const stamp = stampOf(stats, Date.now());
    if (stats.ino !== this.folderStats?.ino || stats.birthtimeMs !== this.folderStats.birthtimeMs) this.close();
    const { watch } = this;
    const events = await watch?.take();
    if (watch && !events) this.close();
    const reported = new Set([...this.reported, ...(events ?? [])]);
    const isListKnown = watch?.isPrompt
      ? reported.size > 0 || stats.ctimeMs === this.folderStats?.ctimeMs
      : stamp === this.folderStamp;
    const polled = watch ? this.unwatched : this.stamps;
    const isDue = performance.now() - this.polledAt >= SWEEP_MS || (this.isNewCall && polled.size <= FEW);
    this.reported = new Set();
    this.folderStats = stats;
    this.folderStamp = stamp;
    this.isNewCall = false;
    const isKnown = isListKnown && (watch ? events !== undefined : !isDue);
    if (isDue || !isKnown) this.polledAt = performance.now();
    if (!isKnown) return this.sweep(reported);
    return this.look(new Set([...[...reported].filter(isItemName), ...(isDue ? polled.keys() : [])]), reported);
  }

  close(): void {
    clearTimeout(this.idleSweep);
    this.watch?.close();
    this.watch = undefined;
  }

  private sweep(reported: Set<string>): Iterable<ResourceChange> {
    let names = listFolder(this.folder);
    if (!names) return this.reportDenied();
    // What changed before the watch began would be missed, so then the folder is listed again.
    if (names.length > FEW && this.startWatch() && stampOf(statSync(this.folder), Date.now()) !== this.folderStamp)
      names = listFolder(this.folder) ?? names;
    return this.look(new Set([...[...names, ...reported].filter(isItemName), ...this.stamps.keys()]), reported);
  }

  /** A folder that we may not read fails only the reads that cover it. */
  private reportDenied(): ResourceChange[] {
    const gone = [...this.stamps.keys()].map((name) => ({ name }));
    this.close();
    this.stamps.clear();
    this.stamps.set(WHOLE_COLLECTION, UNSURE);
    this.polledAt = Number.NEGATIVE_INFINITY;
    return [...gone, { name: WHOLE_COLLECTION, failure: 'this user may not read the folder' }];
  }

  private startWatch(): boolean {
    if (this.watch) return false;
    this.watch = FolderWatch.start(this.folder);
    // A watch on macOS takes a moment to begin.
    if (this.watch) this.sweepLater(this.watch, this.watch.isPrompt ? IDLE_SWEEP_MS : SWEEP_MS);
    return this.watch !== undefined;
  }

  /** Schedules a sweep, which works in short turns so that it holds up no call. */
  private sweepLater(watch: FolderWatch, delay: number): void {
    this.idleSweep = setTimeout(async () => {
      for (const [index, name] of [...this.stamps.keys()].entries()) {
        if (index % FILES_A_TURN === 0) await setImmediate();
        if (this.watch !== watch) return;
        if (!this.isUnchanged(name, Date.now())) this.report(name);
      }
      this.sweepLater(watch, IDLE_SWEEP_MS);
    }, delay).unref();
  }

  private isUnchanged(name: string, now: number): boolean {
    const known = this.stamps.get(name);
    try {
      return known !== undefined && stampOf(statSync(`${this.folder}/${name}`), now) === known;
    } catch {
      // Reading the file tells what became of it.
      return false;
    }
  }

  private *look(names: Iterable<string>, reported: Set<string>): Generator<ResourceChange> {
    const now = Date.now();
    for (const name of names) if (reported.has(name) || !this.isUnchanged(name, now)) yield this.read(name);
  }

  private read(name: string): ResourceChange {
    this.unwatched.delete(name);
    try {
      const readAt = Date.now();
      const file = readFile(`${this.folder}/${name}`, () => this.unwatched.add(name));
      if (file) this.stamps.set(name, file.stats.ctimeMs > readAt ? UNSURE : stampOf(file.stats, readAt));
      else this.stamps.delete(name);
      return { name, bytes: file?.bytes };
    } catch (error) {
      this.stamps.set(name, UNSURE);
      this.unwatched.add(name);
      return { name, failure: `it could not be opened (${systemCode(error) ?? 'too large'})` };
    }
  }
}
