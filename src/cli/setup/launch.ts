/** A command that starts this program with no PATH, and goes on working. */
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { OWN_SCRIPT } from '../../core/own-command.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Client } from './clients.ts';
import { type ProgramCopy, scriptIn } from './program-copy.ts';

export interface Launch {
  node: string;
  script: string;
  /** Set when `script` lies in a copy that has yet to be made. */
  copy?: ProgramCopy;
  notes: string[];
}

/** The packages that npx, pnpm dlx or bunx fetched for this run. */
const CACHE = /\/(?:_npx|dlx|bunx-[^/]*)\/(?:.*\/)?node_modules\//;
/** Without the user's leave, macOS denies these with EPERM. Node then cannot read our script, so no error of ours shows. */
const PROTECTED_FOLDERS = [
  'Documents',
  'Desktop',
  'Downloads',
  'Library/Mobile Documents',
  'Library/CloudStorage',
  '/Volumes',
];
/** Folders that are on the PATH only for one command or one shell. */
const TRANSIENT_FOLDER = /\/(node_modules|fnm_multishells)\//;
const VERSIONED = /\/v?\d+\.\d+\.\d+[^/]*\//;

/** The name by which the PATH knows this file, if it does. */
export function onPath(name: string, file: string): string | undefined {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(
      (path) =>
        isAbsolute(path) &&
        !TRANSIENT_FOLDER.test(path) &&
        existsSync(path) &&
        realpathSync(path) === realpathSync(file),
    );
}

function isInProtectedFolder(path: string): boolean {
  const real = (each: string): string => (existsSync(each) ? realpathSync.native(each) : each);
  return PROTECTED_FOLDERS.some((folder) => `${real(path)}/`.startsWith(`${real(resolve(homedir(), folder))}/`));
}

export function launchOf({ home, helper }: Settings, client?: Client): Launch {
  // Homebrew's link outlives an upgrade, and the file behind it does not.
  const node = onPath('node', process.execPath) ?? process.execPath;
  const isDenied = (path: string): boolean => client?.isDeniedUserFolders === true && isInProtectedFolder(path);
  const denied = `in a folder that macOS may not let ${client?.title} read`;
  const modules = join(home, 'program/node_modules');
  const whyCopy = CACHE.test(OWN_SCRIPT)
    ? 'This run comes from a cache that npx may clear'
    : isDenied(OWN_SCRIPT) && !isDenied(home) && `This program is ${denied}`;
  const notes = [
    VERSIONED.test(node) && `The command names one version of Node, ${node}. If you remove it, run setup again.`,
    isDenied(node) && `Node is ${denied}. Install it elsewhere, and run setup again.`,
    isDenied(home) && `The data folder is ${denied}. Set APPLE_EVENTS_HOME to another, and run setup again.`,
    whyCopy && `${whyCopy}, so the command uses a copy in ${dirname(modules)}. Run setup again to update it.`,
  ].flatMap((note) => note || []);
  const copy = whyCopy ? { packageRoot: helper.packageRoot, modules } : undefined;
  return { node, script: copy ? scriptIn(copy) : OWN_SCRIPT, copy, notes };
}
