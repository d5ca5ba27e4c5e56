/** A command that starts this program with no PATH, and goes on working. */
import { cpSync, existsSync, mkdirSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, relative } from 'node:path';
import { OWN_SCRIPT } from '../../core/own-command.ts';
import { PRODUCT } from '../../core/product.ts';
import type { Settings } from '../../core/settings/settings.ts';

export interface Launch {
  node: string;
  script: string;
  /** Set when this run comes from a cache, and `script` lies in a copy that has yet to be made. */
  copy?: { from: string; to: string };
  notes: string[];
}

/** The packages that npx, pnpm dlx or bunx fetched for this run. */
const CACHE = /^.*?\/(?:_npx|dlx|bunx-[^/]*)\/(?:.*?\/)??node_modules(?=\/)/;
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

export function launchOf({ home, helper }: Settings): Launch {
  // Homebrew's link outlives an upgrade, and the file behind it does not.
  const node = onPath('node', process.execPath) ?? process.execPath;
  const notes = VERSIONED.test(node)
    ? [`The command names one version of Node, ${node}. If you remove it, run setup again.`]
    : [];
  const from = CACHE.exec(OWN_SCRIPT)?.[0];
  if (!from) return { node, script: OWN_SCRIPT, notes };
  const to = join(home, 'program/node_modules');
  notes.push(
    `This run comes from a cache that npx may clear, so the command uses a copy in ${dirname(to)}. Run setup again to update it.`,
  );
  return { node, script: join(to, PRODUCT.name, relative(helper.packageRoot, OWN_SCRIPT)), copy: { from, to }, notes };
}

export function makeCopy({ copy }: Launch): void {
  if (!copy) return;
  const draft = `${copy.to}.${process.pid}`;
  mkdirSync(dirname(draft), { recursive: true, mode: 0o700 });
  try {
    cpSync(copy.from, draft, { recursive: true, verbatimSymlinks: true });
    rmSync(copy.to, { recursive: true, force: true });
    renameSync(draft, copy.to);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
