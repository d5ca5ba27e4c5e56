/** `setup` at a pseudo-terminal. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, vi } from 'vitest';
import { bundle } from '../support/product.ts';

export const [ENTER, DOWN, UP, CTRL_C] = ['\r', '\x1b[B', '\x1b[A', '\x03'];

/** Each step is a question to wait for, and the keys that answer it, or a function that gives them. */
export async function converse(user, client, steps) {
  const command = `stty cols 200 rows 50; exec '${process.execPath}' '${bundle}' setup ${client}`;
  const child = spawn('script', ['-qec', command, '/dev/null'], { env: { ...user.env, TERM: 'xterm' } });
  onTestFinished(() => child.kill());
  const closed = once(child, 'close');
  let raw = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    raw += text;
  });
  let seen = 0;
  for (const [question, keys] of steps) {
    await vi.waitFor(() => expect(stripVTControlCharacters(raw.slice(seen))).toContain(question), {
      timeout: 30_000,
      interval: 10,
    });
    seen = raw.length;
    child.stdin.write(typeof keys === 'function' ? keys() : keys);
  }
  const [status] = await closed;
  return { status, raw, screen: stripVTControlCharacters(raw) };
}

export const START = [
  ['Which apps', ENTER],
  ['What may it change', ENTER],
  ['How much may it see', ENTER],
];
