/** The system's `shortcuts` command. */
import { mkdtempSync, rmSync } from 'node:fs';
import { open, readdir, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AppError, quote } from '../core/errors.ts';
import type { Named } from '../core/names.ts';
import { type RunResult, run } from './process.ts';
import { needsMac, systemProgram } from './system-program.ts';

const BAD_USAGE = 64;
const OUTPUT_BYTES = 64 * 1024;
/** A name can hold brackets, and even a line break, so only the identifier ends an entry. */
const ENTRY = / \(([0-9A-F]{8}(?:-[0-9A-F]{4}){3}-[0-9A-F]{12})\)(?:\n|$)/i;

async function shortcuts(args: string[], timeoutMs: number): Promise<RunResult> {
  const result = await run(systemProgram('shortcuts'), args, { timeoutMs });
  if (result.ending === 'unstarted') throw needsMac('Shortcuts');
  return result;
}

/** Lists every shortcut, because the command cannot filter by name. */
export async function listShortcuts(timeoutMs: number): Promise<Named[]> {
  const { ending, exitCode, stdout } = await shortcuts(['list', '--show-identifiers'], timeoutMs);
  if (ending === 'timedOut')
    throw new AppError('timeout', `Shortcuts did not answer within ${timeoutMs} ms. Open it once, and try again.`);
  if (exitCode === BAD_USAGE)
    throw new AppError('unsupported', 'Shortcuts are run by identifier, which needs macOS 13 or later.');
  const pieces = stdout.split(ENTRY);
  if (exitCode !== 0 || pieces.pop()?.trim()) {
    throw new AppError(
      'store_error',
      'Shortcuts could not list its library. It needs a user logged in at the desktop; run `shortcuts list` in a terminal to see why.',
    );
  }
  return pieces.flatMap((title, index) => (index % 2 === 0 ? { id: pieces[index + 1] ?? '', title } : []));
}

/** Reads the start of a shortcut's output. Shortcuts writes no file for no result, and a folder for several. */
async function outputAt(path: string): Promise<Buffer> {
  const entry = await stat(path).catch(() => undefined);
  const files = entry?.isDirectory() ? (await readdir(path)).sort().map((name) => join(path, name)) : [path];
  let output = Buffer.alloc(0);
  for (const file of entry ? files : []) {
    if (output.length >= OUTPUT_BYTES || !(await stat(file)).isFile()) continue;
    const handle = await open(file);
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(OUTPUT_BYTES)).finally(() => handle.close());
    output = Buffer.concat([output, Buffer.from(output.length > 0 ? '\n' : ''), buffer.subarray(0, bytesRead)]);
  }
  return output;
}

/** Runs a shortcut once, as a failed run may be half done. Text travels in private files, never in arguments. */
export async function runShortcut(id: string, input: string | undefined, timeoutMs: number): Promise<Buffer> {
  const folder = mkdtempSync(join(tmpdir(), 'apple-events-mcp-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  process.once('exit', remove);
  try {
    const [inputPath, outputPath] = [join(folder, 'input.txt'), join(folder, 'output.txt')];
    if (input !== undefined) await writeFile(inputPath, input, { mode: 0o600 });
    const args = ['run', id, '--output-path', outputPath, '--output-type', 'public.plain-text'];
    if (input !== undefined) args.push('--input-path', inputPath);
    const { ending, exitCode, stderr } = await shortcuts(args, timeoutMs);
    if (exitCode === 0) return await outputAt(outputPath);
    const cause =
      ending === 'timedOut'
        ? `did not finish within ${timeoutMs} ms (EVENTKIT_CLI_TIMEOUT_MS), and may be waiting on a dialog`
        : `failed with ${quote(stderr.trim())}`;
    throw new AppError(
      'outcome_unknown',
      `The shortcut ${cause}. Some of its steps may have run. It was not tried again; check what it did before repeating it.`,
    );
  } finally {
    process.off('exit', remove);
    remove();
  }
}

/** Shortcuts imports only signed files. The mode used here signs on the Mac itself, and sends nothing to Apple. */
export async function signShortcut(input: string, output: string, timeoutMs: number): Promise<void> {
  const args = ['sign', '--mode', 'people-who-know-me', '--input', input, '--output', output];
  const { exitCode, stderr } = await shortcuts(args, timeoutMs);
  if (exitCode === 0 && (await stat(output).catch(() => undefined))?.size) return;
  throw new AppError(
    'store_error',
    `Shortcuts could not sign the shortcut: ${quote(stderr.trim())}. Signing needs a Mac that is signed in to iCloud.`,
  );
}

/** Hands a signed file or a `shortcuts://` address to the Shortcuts app, and does not wait for the user. */
export async function openInShortcuts(target: string, timeoutMs: number): Promise<void> {
  const { exitCode, stderr } = await run(systemProgram('open'), [target], { timeoutMs });
  if (exitCode !== 0) throw new AppError('store_error', `The Shortcuts app did not open: ${quote(stderr.trim())}.`);
}
