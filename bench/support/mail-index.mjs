// Building the mail index at the command line, and what that costs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { timed, usageOf } from './measure.mjs';
import { bundle } from './product.mjs';

/** @param {string} folder */
export function megabytesIn(folder) {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => statSync(join(folder, name)));
  return files.reduce((sum, { size }) => sum + size, 0) / 1e6;
}

/** @param {Record<string, string>} settings */
export async function buildIndex(settings) {
  let peakMiB = 0;
  const milliseconds = await timed(async () => {
    const child = spawn(process.execPath, [bundle, 'mail', 'index'], {
      env: settings,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    const watch = setInterval(() => {
      peakMiB = usageOf(child.pid ?? 0).peakMiB || peakMiB;
    }, 100);
    const [status] = await once(child, 'exit');
    clearInterval(watch);
    if (status !== 0) throw new Error('mail index failed.');
  });
  const megabytes = megabytesIn(join(settings.APPLE_EVENTS_LIBRARY, 'Mail/apple-events-mcp'));
  return { seconds: milliseconds / 1000, peakMiB, megabytes };
}
