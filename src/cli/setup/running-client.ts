/** Claude Desktop writes its configuration back from memory when it quits, which erases an entry added meanwhile. */
import { basename } from 'node:path';
import { AppError } from '../../core/errors.ts';
import { run } from '../../macos/process.ts';
import type { Client } from './clients.ts';

async function isRunning(processName: string): Promise<boolean> {
  // This lists the user's own processes. macOS gives each one's full path, and Linux its name.
  const { stdout } = await run('ps', ['xww', '-o', 'comm='], { timeoutMs: 10_000 });
  return stdout.split('\n').some((path) => basename(path.trim()) === processName);
}

/** Returns once the client is not running. `askToQuit` waits for the user; without it, a running client is refused. */
export async function requireClosed(
  { title, rewritingProcess }: Client,
  askToQuit?: (reason: string) => Promise<void>,
): Promise<void> {
  const reason = `${title} is running. When it quits it writes back the configuration that it started with, which would erase this entry.`;
  while (rewritingProcess && (await isRunning(rewritingProcess))) {
    if (!askToQuit) throw new AppError('conflict', `${reason} Quit it, and run this again. No file was changed.`);
    await askToQuit(reason);
  }
}
