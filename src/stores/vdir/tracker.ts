/** Notices which files of one folder have changed, reading only those. */
import { type FSWatcher, readdirSync, type Stats, statSync, watch } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { systemCode } from '../../core/errors.ts';
import { type ResourceChange, WHOLE_COLLECTION } from '../ical-base/backend.ts';
import { readFile, SWEEP_MS, stampOf, UNSURE } from './files.ts';

/** Below this, looking at every file costs too little to be worth a watch. */
const WATCH_FROM = 200;
/** Linux drops events without a word once 16,384 are waiting, counted over all our watches. */
const TRUSTED_EVENTS = 4000;

let eventsSeen = 0;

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
  private reported = new Set<string>();
  private folderStats?: Stats;
  private folderStamp = UNSURE;
  private sweptAt = Number.NEGATIVE_INFINITY;
  private eventsAtLook = 0;
  private watcher?: FSWatcher;

  constructor(folder: string) {
    this.folder = folder;
  }

  /** For our own writes. */
  report(name: string): void {
    this.reported.add(name);
  }

  async changes(): Promise<Iterable<ResourceChange>> {
    const stats = statSync(this.folder);
    const stamp = stampOf(stats, Date.now());
    if (stats.ino !== this.folderStats?.ino || stats.birthtimeMs !== this.folderStats.birthtimeMs) this.close();
    if (this.watcher) {
      // Linux queues an event before the change returns, and two turns of the loop include one poll of that queue.
      await setImmediate();
      await setImmediate();
    }
    const { reported } = this;
    const isExplained = reported.size > 0 || stats.ctimeMs === this.folderStats?.ctimeMs;
    const isKnown = this.watcher
      ? isExplained && eventsSeen - this.eventsAtLook < TRUSTED_EVENTS
      : stamp === this.folderStamp;
    this.reported = new Set();
    this.folderStats = stats;
    this.folderStamp = stamp;
    this.eventsAtLook = eventsSeen;
    if (isKnown && performance.now() - this.sweptAt < SWEEP_MS)
      return this.look([...reported].filter(isItemName), reported);

    const startedAt = performance.now();
    let names = listFolder(this.folder);
    if (!names) return this.shutOut();
    // What changed before the watch began would be missed, so then the folder is listed again.
    if (names.length >= WATCH_FROM && this.startWatch() && stampOf(statSync(this.folder), Date.now()) !== stamp)
      names = listFolder(this.folder) ?? names;
    this.sweptAt = startedAt;
    return this.look(new Set([...[...names, ...reported].filter(isItemName), ...this.stamps.keys()]), reported);
  }

  /** A folder that we may not read fails only the reads that cover it. */
  private shutOut(): ResourceChange[] {
    const gone = [...this.stamps.keys()].map((name) => ({ name }));
    this.stamps.clear();
    this.stamps.set(WHOLE_COLLECTION, UNSURE);
    this.sweptAt = Number.NEGATIVE_INFINITY;
    return [...gone, { name: WHOLE_COLLECTION, failure: 'this user may not read the folder' }];
  }

  close(): void {
    this.watcher?.close();
    this.watcher = undefined;
  }

  /** Only on Linux: elsewhere events come late. */
  private startWatch(): boolean {
    if (this.watcher || process.platform !== 'linux') return false;
    try {
      this.watcher = watch(this.folder, { persistent: false }, (_, name) => {
        eventsSeen++;
        if (name && this.reported.size < TRUSTED_EVENTS) this.reported.add(name);
      }).on('error', () => this.close());
      return true;
    } catch {
      // The system has no watches left; sweeping works without.
      return false;
    }
  }

  private *look(names: Iterable<string>, reported: Set<string>): Generator<ResourceChange> {
    const now = Date.now();
    for (const name of names) {
      const path = `${this.folder}/${name}`;
      const known = this.stamps.get(name);
      let change: ResourceChange;
      try {
        const stats = known === undefined || reported.has(name) ? undefined : statSync(path, { throwIfNoEntry: false });
        if (stats && stampOf(stats, now) === known) continue;
        const readAt = Date.now();
        const file = readFile(path);
        if (file) this.stamps.set(name, file.stats.ctimeMs > readAt ? UNSURE : stampOf(file.stats, readAt));
        else this.stamps.delete(name);
        change = { name, bytes: file?.bytes };
      } catch (error) {
        this.stamps.set(name, UNSURE);
        change = { name, failure: `it could not be opened (${systemCode(error) ?? 'too large'})` };
      }
      yield change;
    }
  }
}
