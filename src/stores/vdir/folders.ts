/** The root, its folders, and the small files that describe them. */

import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { AppError, quote, systemCode } from '../../core/errors.ts';
import { syncFolder, TEMPORARY, temporaryName } from '../../core/files.ts';
import { fromBytes, toBytes } from '../../ical/format/line.ts';
import type { ItemType } from '../../ical/items/item.ts';
import type { Patch } from '../../model/patch.ts';
import { shownTitle } from '../../model/placeholders.ts';
import type { CollectionFields } from '../../model/types.ts';
import type { BackendCollection } from '../ical-base/backend.ts';
import { readFile, stampOf, writeFile } from './files.ts';

/** Our own addition to the vdir format: a file that lists the component types that a folder is for, one a line. */
const TYPES_FILE = 'components';
const METADATA = ['displayname', 'color', 'description', 'order', TYPES_FILE];
const TYPES: ItemType[] = ['VEVENT', 'VTODO'];
/** An id is matched before a name, so these ids must not be names that anyone would give a list. */
const FIRST_FOLDERS = [
  { id: 'default-list', title: 'Reminders', type: 'VTODO' },
  { id: 'default-calendar', title: 'Calendar', type: 'VEVENT' },
] as const;

/** The roots that this process has used, so that a root which vanishes is reported and not created again. */
const rootsSeen = new Set<string>();

/** Whether `name` is a single file name, and not a hidden one. */
export function isPlainName(name: string): boolean {
  return /^[^./\0][^/\0]*$/.test(name) && Buffer.byteLength(name) <= 255;
}

function readSetting(folder: string, name: string): string | undefined {
  const path = `${folder}/${name}`;
  const file = existsSync(path) ? readFile(path) : undefined;
  return file && fromBytes(file.bytes).replace(/^\uFEFF|\r?\n$/g, '');
}

export function describeFolder(folder: string, patch: Patch<Omit<CollectionFields, 'account'>>): void {
  const { title, color } = patch;
  // One line end is dropped on reading, as editors add it.
  if (title !== undefined) writeFile(join(folder, 'displayname'), toBytes(title.endsWith('\n') ? `${title}\n` : title));
  if (color) writeFile(join(folder, 'color'), toBytes(color));
  if (color === null) {
    rmSync(join(folder, 'color'), { force: true });
    syncFolder(folder);
  }
}

export function writeTypes(folder: string, types: ItemType[]): void {
  writeFile(join(folder, TYPES_FILE), types.map((type) => `${type}\n`).join(''));
}

/** Builds a folder under a temporary name first, so that it appears whole or not at all. */
function buildFolder(path: string, mode: number, fill: (folder: string) => void): void {
  const draft = join(dirname(path), temporaryName());
  mkdirSync(draft, { mode });
  try {
    fill(draft);
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    throw error;
  }
  syncFolder(dirname(path));
}

export function createFolder(path: string, type: ItemType, fields: CollectionFields): void {
  buildFolder(path, statSync(dirname(path)).mode & 0o777, (folder) => {
    describeFolder(folder, fields);
    writeTypes(folder, [type]);
  });
}

/** Removes a collection's folder. A link, or a folder with other files, stays and is marked as having no type. */
export function removeFolder(folder: string): void {
  const names = readdirSync(folder);
  const isOurs = (name: string): boolean => METADATA.includes(name) || TEMPORARY.test(name);
  writeTypes(folder, []);
  if (!names.every(isOurs) || lstatSync(folder).isSymbolicLink()) return;
  // The folder is emptied under a hidden name, because an empty folder left by a crash would show as a list.
  const hidden = join(dirname(folder), temporaryName());
  renameSync(folder, hidden);
  for (const name of new Set([...names, TYPES_FILE])) rmSync(join(hidden, name));
  rmdirSync(hidden);
  syncFolder(dirname(folder));
}

export function ensureRoot(root: string, mayCreate: boolean): void {
  if (!existsSync(root) && mayCreate && !rootsSeen.has(root)) {
    mkdirSync(dirname(root), { recursive: true, mode: 0o700 });
    try {
      buildFolder(root, 0o700, (draft) => {
        for (const { id, title, type } of FIRST_FOLDERS) createFolder(join(draft, id), type, { title });
      });
    } catch (error) {
      // Another process got there first.
      if (systemCode(error) !== 'ENOTEMPTY' && systemCode(error) !== 'EEXIST') throw error;
    }
  }
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
    const state = rootsSeen.has(root) ? 'has gone' : 'does not exist';
    throw new AppError(
      'store_error',
      `The store's folder ${quote(root)} ${state}. Put it back, or correct the setting.`,
    );
  }
  rootsSeen.add(root);
}

function isWritable(folder: string, mode: number): boolean {
  try {
    accessSync(folder, constants.W_OK);
    // The superuser passes that test whatever the mode says.
    return (mode & 0o222) !== 0;
  } catch {
    return false;
  }
}

function readCollection(folder: string, id: string, { mode }: Stats): BackendCollection {
  const color = /^#[0-9A-F]{6}/.exec(settingOf(folder, 'color')?.trim().toUpperCase() ?? '')?.[0];
  const declared = settingOf(folder, TYPES_FILE);
  const title = shownTitle(settingOf(folder, 'displayname') || id);
  return {
    collection: {
      id,
      title,
      ...(color && { color }),
      account: 'Local',
      accountType: 'local',
      writable: isWritable(folder, mode),
    },
    types: declared === undefined ? undefined : TYPES.filter((type) => declared.includes(type)),
  };
}

/** The folders' settings, by path, with the stamps of their files. One call lists the folders several times. */
const known = new Map<string, { stamp: number; text: string | undefined }>();

/** The file's own stamp decides, since an edit in place does not change its folder's. */
function settingOf(folder: string, name: string): string | undefined {
  const path = `${folder}/${name}`;
  const stats = existsSync(path) ? statSync(path, { throwIfNoEntry: false }) : undefined;
  if (!stats) return undefined;
  const stamp = stampOf(stats, Date.now());
  if (known.get(path)?.stamp !== stamp) known.set(path, { stamp, text: readSetting(folder, name) });
  return known.get(path)?.text;
}

/** Lists our default folders first, then the rest oldest first, so that a new list never takes over as the default. */
export function readCollections(root: string): BackendCollection[] {
  const folders = readdirSync(root).flatMap((id) => {
    const folder = `${root}/${id}`;
    const stats = isPlainName(id) ? statSync(folder, { throwIfNoEntry: false }) : undefined;
    if (!stats?.isDirectory()) return [];
    return {
      described: readCollection(folder, id, stats),
      id,
      age: FIRST_FOLDERS.some((first) => first.id === id) ? -1 : stats.birthtimeMs,
    };
  });
  return folders.sort((a, b) => a.age - b.age || (a.id < b.id ? -1 : 1)).map(({ described }) => described);
}
