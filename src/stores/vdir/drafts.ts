/**
 * New files, written under temporary names before their turn comes. Waiting for the disk is most of a large import,
 * and syncs that run side by side share that wait.
 */
import { close, fchmodSync, fsync, openSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { TEMPORARY, temporaryName } from '../../core/files.ts';
import { HOUR } from '../../core/time/zone.ts';
import type { Bytes } from '../../ical/format/line.ts';
import { newFileMode } from './files.ts';

/** Drafts that nothing has asked for in this long belong to an import that stopped. */
const ABANDONED_MS = 3_000;

const [sync, closeFile] = [promisify(fsync), promisify(close)];

async function writeDraft(path: string, bytes: Bytes, mode: number): Promise<void> {
  const descriptor = openSync(path, 'wx', 0o600);
  try {
    writeFileSync(descriptor, bytes, 'latin1');
    fchmodSync(descriptor, mode);
    await sync(descriptor);
  } finally {
    await closeFile(descriptor);
  }
}

/** Removes the drafts that a killed process left behind. */
function removeOldDrafts(folder: string): void {
  for (const name of readdirSync(folder).filter((each) => TEMPORARY.test(each))) {
    const stats = statSync(join(folder, name), { throwIfNoEntry: false });
    if (stats?.isFile() && Date.now() - stats.ctimeMs > HOUR) rmSync(join(folder, name), { force: true });
  }
}

export class Drafts {
  /** The drafts, keyed by folder and content. */
  private readonly drafts = new Map<string, { path: string; isSynced: Promise<boolean> }>();
  private timer?: NodeJS.Timeout;

  prepare(folder: string, contents: Bytes[]): void {
    if (!this.timer) removeOldDrafts(folder);
    this.timer ??= setTimeout(() => this.discard(), ABANDONED_MS).unref();
    const mode = newFileMode(folder);
    for (const bytes of contents) {
      if (this.drafts.has(folder + bytes)) continue;
      const path = join(folder, temporaryName());
      const isSynced = writeDraft(path, bytes, mode).then(
        () => true,
        () => false,
      );
      this.drafts.set(folder + bytes, { path, isSynced });
    }
  }

  /** The path of a synced draft with these bytes, if any. If a draft failed, the ordinary write reports why. */
  async take(folder: string, bytes: Bytes): Promise<string | undefined> {
    const draft = this.drafts.get(folder + bytes);
    if (!draft) return undefined;
    this.drafts.delete(folder + bytes);
    this.timer?.refresh();
    if (await draft.isSynced) return draft.path;
    rmSync(draft.path, { force: true });
    this.discard();
    return undefined;
  }

  discard(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const { path } of this.drafts.values()) rmSync(path, { force: true });
    this.drafts.clear();
  }
}
