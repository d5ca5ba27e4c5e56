/** Finding the helper, building it on first use, and checking it against a pinned hash. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { AppError, quote } from '../../../core/errors.ts';
import { run } from '../../../macos/process.ts';

export interface HelperOptions {
  /** In place of `bin/event` in the package. */
  helperPath?: string;
  packageRoot: string;
  /** The deadline for each request. */
  timeoutMs: number;
  /** The SHA-256 that the helper must have. */
  binaryHash?: string;
}

const BUILD_TIMEOUT_MS = 600_000;

export function cannotStart(path: string): AppError {
  return new AppError(
    'helper_missing',
    `The EventKit helper at ${quote(path)} is missing or cannot be run. Check APPLE_EVENTS_HELPER, or unset it to use the package's own helper, which scripts/build-event.mjs builds.`,
  );
}

async function build(packageRoot: string): Promise<void> {
  const script = join(packageRoot, 'scripts/build-event.mjs');
  const { exitCode, stderr } = await run(process.execPath, [script], { timeoutMs: BUILD_TIMEOUT_MS });
  if (exitCode === 0) return;
  const reason = stderr.trim() || `Run node ${quote(script)} in a terminal to see why.`;
  throw new AppError('helper_missing', `The EventKit helper is not built, and building it failed. ${reason}`);
}

export async function helperProgram({ helperPath, packageRoot, binaryHash }: HelperOptions): Promise<string> {
  const path = helperPath || join(packageRoot, 'bin/event');
  if (!helperPath && !existsSync(path)) await build(packageRoot);
  if (!binaryHash) return path;

  const bytes = await readFile(path).catch(() => Promise.reject(cannotStart(path)));
  if (createHash('sha256').update(bytes).digest('hex') === binaryHash.trim().toLowerCase()) return path;
  throw new AppError(
    'helper_failed',
    `The EventKit helper at ${quote(path)} does not match SWIFT_BINARY_HASH, so it was not started. If you rebuilt or updated it, set the variable to its new SHA-256 (shasum -a 256).`,
  );
}
