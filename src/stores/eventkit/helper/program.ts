/** Finding the helper, building it on first use, and checking it against a pinned hash. */
import { createHash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { chmod, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { AppError, quote } from '../../../core/errors.ts';
import { run } from '../../../macos/process.ts';

export interface HelperOptions {
  /** A helper to use in place of the package's `bin/event`. */
  helperPath?: string;
  /** The bundle of a sealed copy of the helper, used only under the app that it is sealed to. */
  grant?: string;
  packageRoot: string;
  /** The deadline for each request. */
  timeoutMs: number;
  /** The SHA-256 that the helper must have, or several with commas between. */
  binaryHash?: string;
}

const BUILD_TIMEOUT_MS = 600_000;

export function cannotStart(path: string): AppError {
  return new AppError(
    'helper_missing',
    `The EventKit helper at ${quote(path)} is missing or cannot be run. Check APPLE_EVENTS_HELPER, or unset it to use the package's own helper, which scripts/build-event.mjs builds.`,
  );
}

/** The MCPB bundle has no build script: it runs inside its host, where `process.execPath` is not Node. */
export function buildScript(packageRoot: string): string {
  const script = join(packageRoot, 'scripts/build-event.mjs');
  if (existsSync(script)) return script;
  throw new AppError(
    'helper_missing',
    'This bundle has no EventKit helper, and cannot build one. Install the bundle from a release, or remove it and run apple-events-mcp setup claude-desktop.',
  );
}

async function build(packageRoot: string): Promise<void> {
  const script = buildScript(packageRoot);
  const { exitCode, stderr } = await run(process.execPath, [script], { timeoutMs: BUILD_TIMEOUT_MS });
  if (exitCode === 0) return;
  const reason = stderr.trim() || `Run node ${quote(script)} in a terminal to see why.`;
  throw new AppError('helper_missing', `The EventKit helper is not built, and building it failed. ${reason}`);
}

export async function verifyHash(path: string, { binaryHash }: HelperOptions): Promise<string> {
  if (!binaryHash) return path;
  const bytes = await readFile(path).catch(() => Promise.reject(cannotStart(path)));
  const allowed = binaryHash.toLowerCase().split(/[\s,]+/);
  if (allowed.includes(createHash('sha256').update(bytes).digest('hex'))) return path;
  throw new AppError(
    'helper_failed',
    `The EventKit helper at ${quote(path)} does not match SWIFT_BINARY_HASH, so it was not started. If you rebuilt or updated it, set the variable to its new SHA-256 (shasum -a 256). With a grant, give the copy's too, after a comma.`,
  );
}

export async function helperProgram(options: HelperOptions): Promise<string> {
  if (options.helperPath) return verifyHash(options.helperPath, options);
  const path = join(options.packageRoot, 'bin/event');
  if (!existsSync(path)) await build(options.packageRoot);
  // Claude Desktop unpacks a bundle's files without their modes, again at each update.
  if (!(statSync(path).mode & 0o100)) await chmod(path, 0o755).catch(() => Promise.reject(cannotStart(path)));
  return verifyHash(path, options);
}
