/**
 * A new reminder has a random marker after its title while Shortcuts edits it, so that no other can match. Each marker
 * is recorded first, as an empty file, so that one left by a killed process is taken off again.
 */
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../../core/files.ts';
import { isRunning } from '../../core/gate/write/lock.ts';
import { HOUR } from '../../core/time/zone.ts';
import type { ReminderStore } from '../store.ts';
import { TAGS_SHORTCUT } from './shortcut.ts';

interface Marker {
  suffix: string;
  /** Pass `true` once no title has the marker. Otherwise the marker's record is left for a repair. */
  release(isGone: boolean): void;
}

const inUse = new Set<string>();

const markersIn = (home: string): string => join(home, TAGS_SHORTCUT.folder, 'markers');
const suffixOf = (token: string): string => ` (being saved ${token})`;

export function newMarker(home: string, collectionId: string): Marker {
  const token = randomBytes(8).toString('hex');
  const path = join(markersIn(home), `${token}.${process.pid}.${Buffer.from(collectionId).toString('hex')}`);
  mkdirSync(markersIn(home), { recursive: true, mode: 0o700 });
  writeAtomically(path, '');
  inUse.add(token);
  return {
    suffix: suffixOf(token),
    release(isGone) {
      inUse.delete(token);
      if (isGone) rmSync(path, { force: true });
    },
  };
}

/** A marker in a list that is not among `visibleLists` waits for a process that may see it. */
export async function repairMarkers(home: string, store: ReminderStore, visibleLists: { id: string }[]): Promise<void> {
  const folder = markersIn(home);
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const [, token, pid, list = ''] = /^(\w{16})\.(\d+)\.(\w+)$/.exec(name) ?? [];
    const collectionId = Buffer.from(list, 'hex').toString();
    if (!token || !visibleLists.some(({ id }) => id === collectionId)) continue;
    // A process id can be given out again.
    const isRecent = (statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0) > Date.now() - HOUR;
    if (Number(pid) === process.pid ? inUse.has(token) : isRecent && isRunning(Number(pid))) continue;
    const suffix = suffixOf(token);
    const { rows } = await store.find({ collectionId, includeCompleted: true });
    for (const { id, title } of rows)
      if (title.includes(suffix)) await store.update(id, { title: title.replace(suffix, '') });
    rmSync(join(folder, name), { force: true });
  }
}
