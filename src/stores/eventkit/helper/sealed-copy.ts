/**
 * A copy of the helper that holds a macOS grant for one host app. `setup` makes it, as a bundle in
 * `<data folder>/grants/<the host's signing identifier>/`, beside a record of how it was made.
 */
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { AppError } from '../../../core/errors.ts';
import { grantCommand, grantCommandFor } from './host-apps.ts';
import type { HelperOptions } from './program.ts';
import type { PermissionReport } from './protocol.ts';

export const RECORD_FILE = 'grant.json';

interface GrantRecord {
  /** The client for which `setup` made the copy. */
  client: string;
  /** The path of the host app. */
  app: string;
  /** The copy's signing identifier, which names the host and its team. */
  seal: string;
  helperVersion: string;
}

export interface SealedCopy extends GrantRecord {
  bundle: string;
}

export function bundleFor(home: string, app: string, identifier: string): string {
  return join(home, 'grants', identifier, `Apple Events for ${basename(app, '.app')}.app`);
}

export function programIn(bundle: string): string {
  return join(bundle, 'Contents/MacOS/event');
}

/** Returns undefined if the copy's folder is gone, or its record is damaged. */
export function readCopy(bundle: string): SealedCopy | undefined {
  try {
    const folder = dirname(bundle);
    const record: GrantRecord = JSON.parse(readFileSync(join(folder, RECORD_FILE), 'utf8'));
    return { ...record, bundle: join(folder, basename(bundleFor('', record.app, ''))) };
  } catch {
    return undefined;
  }
}

export function copiesIn(home: string): SealedCopy[] {
  const folder = join(home, 'grants');
  const hosts = existsSync(folder) ? readdirSync(folder).filter((name) => !name.startsWith('.')) : [];
  return hosts.flatMap((host) => readCopy(join(folder, host, RECORD_FILE)) ?? []);
}

/**
 * A new copy means new prompts, so the build records its sources' version, which a rebuild keeps. The sources
 * themselves will not do: in a clone they can be newer than the helper. The two property lists are read as they are,
 * because a copy is signed with them when it is made.
 */
export function helperVersion({ helperPath, packageRoot }: HelperOptions): string {
  const candidates = helperPath
    ? [helperPath]
    : ['bin/event.version', 'bin/event'].map((name) => join(packageRoot, name));
  const file = candidates.find(existsSync);
  if (!file) return '';
  const lists = ['Info.plist', 'entitlements.plist'].map((name) => join(packageRoot, 'vendor/event', name));
  const hash = createHash('sha256');
  for (const each of [file, ...lists].filter(existsSync)) hash.update(readFileSync(each));
  return hash.digest('hex');
}

/** Throws unless the copy is there, and was made from this version's helper. */
export function requireCurrent(copy: SealedCopy | undefined, options: HelperOptions, command: string): void {
  const problem = !(copy && existsSync(programIn(copy.bundle)))
    ? 'is missing'
    : copy.helperVersion !== helperVersion(options) && 'is from another version of this server';
  if (!problem) return;
  throw new AppError(
    'host_cannot_ask',
    `The copy of the helper that holds this client's permission ${problem}. The user must run setup again in Terminal, and restart the client: ${command}`,
  );
}

/**
 * The copy's program, if the server runs under the app that it is sealed to. Claude Code and Codex read one entry in
 * their desktop app and in a terminal, and there they keep the terminal's own permission. The copy checks for itself.
 */
export function sealedProgram(bundle: string, options: HelperOptions, report: PermissionReport): string | undefined {
  if (!report.ancestry?.identifiers.includes(basename(dirname(bundle)))) return undefined;
  const copy = readCopy(bundle);
  requireCurrent(copy, options, copy ? grantCommand(copy.client) : grantCommandFor(report));
  return programIn(copy?.bundle ?? bundle);
}
