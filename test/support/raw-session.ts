import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { bundle, environment } from './product.ts';

const _meta = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientInfo': { name: 'test', version: '1' },
  'io.modelcontextprotocol/clientCapabilities': { elicitation: { form: {} } },
};

/** The server's pipes and process, for what a well-behaved client cannot do or see. */
export function rawSession(args = [], env = environment()) {
  const child = spawn(process.execPath, [bundle, ...args], { env, stdio: ['pipe', 'pipe', 'ignore'] });
  onTestFinished(() => child.kill('SIGKILL'));
  child.stdin.on('error', () => {});
  const exited = once(child, 'exit');
  const lines = [];
  const waiting = new Map();
  createInterface({ input: child.stdout }).on('line', (line) => {
    lines.push(line);
    const { id, result, error } = JSON.parse(line);
    waiting.get(id)?.(result ?? { error });
  });
  return {
    child,
    exited,
    lines,
    /** The result of a 2026-07-28 request, or nothing if the server ends first. */
    modern(method, params) {
      const id = waiting.size + 1;
      const reply = new Promise((resolve) => waiting.set(id, resolve));
      child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params: { ...params, _meta } })}\n`);
      return Promise.race([reply, exited.then(() => undefined)]);
    },
  };
}
