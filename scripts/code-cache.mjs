// Runs the built server through its first calls, and saves what V8 compiled for them. See src/boot.ts.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

const SAVE_AT_EXIT = `const { scripts } = require('./index.js');
process.on('exit', () => scripts.forEach((script, path) => fs.writeFileSync(path + '.cache', script.createCachedData())));`;

/** @type {[string, object][]} */
const REQUESTS = [
  ['initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'build', version: '1' } }],
  ['tools/list', {}],
  [
    'tools/call',
    {
      name: 'reminders_tasks',
      arguments: { action: 'create', title: 'A', dueDate: '2027-01-01T09:00', subtasks: ['B'] },
    },
  ],
  ['tools/call', { name: 'reminders_read', arguments: { action: 'tasks' } }],
  ['tools/call', { name: 'calendar_read', arguments: { action: 'events' } }],
];

/** @param {string} dir */
export async function saveCodeCache(dir) {
  // A local store in a folder of its own: the build must never reach the user's data.
  const home = mkdtempSync(join(tmpdir(), 'apple-events-mcp-build-'));
  const env = { APPLE_EVENTS_HOME: home, APPLE_EVENTS_STORE: 'local' };
  const server = spawn(process.execPath, ['--eval', SAVE_AT_EXIT], {
    cwd: resolve(dir),
    env,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const exited = once(server, 'exit');
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  try {
    for (const [id, [method, params]] of REQUESTS.entries()) {
      server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
      const { done, value } = await replies.next();
      if (done) throw new Error(`The built server ended before it answered ${method}.`);
      if (JSON.parse(value).result?.isError !== false && method === 'tools/call')
        throw new Error(`The built server failed: ${value}`);
    }
  } finally {
    server.stdin.end();
    await exited;
    rmSync(home, { recursive: true });
  }
}
