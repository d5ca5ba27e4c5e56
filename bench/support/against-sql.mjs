// Timing one app's tool over stdio against bare SQL on the same store, turn by turn.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const ROUNDS = 41;
const bundle = process.env.BENCH_BUNDLE ?? fileURLToPath(new URL('../../dist/index.js', import.meta.url));

/** @param {number} seed */
export function generator(seed) {
  let state = seed;
  /** @param {number} below */
  const random = (below) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
  const word = () => Array.from({ length: 4 + random(6) }, () => 'eeettaaooinnsshrdlcumwfgypbvk'[random(29)]).join('');
  return { random, word };
}

/** A library folder that is removed when the process ends. */
export function scratchLibrary() {
  const folder = mkdtempSync(join(tmpdir(), 'bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  return folder;
}

/** @param {() => unknown} work */
export async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/**
 * @param {string} app
 * @param {string} library
 * @param {Record<string, string>} settings
 */
export async function connect(app, library, settings) {
  const env = { APPLE_EVENTS_HOME: library, APPLE_EVENTS_LIBRARY: library, APPLE_EVENTS_APPS: app, ...settings };
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [bundle], env, stderr: 'ignore' }));
  /** @param {Record<string, unknown>} input */
  const call = async (input) => {
    const { isError, content, structuredContent } = await client.callTool({ name: app, arguments: input });
    if (isError) throw new Error(JSON.stringify(content));
    return structuredContent;
  };
  return { call, close: () => client.close() };
}

/**
 * Prints medians. `prepare` is not timed, and gives both sides their input for the round.
 * @template Input
 * @param {string} name
 * @param {{ prepare?(round: number): Input, bare(input: Input): unknown, ours(input: Input): unknown, factor: number }} race
 */
export async function compare(name, { prepare, bare, ours, factor }) {
  const times = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const input = prepare?.(round);
    times[0].push(await timed(() => bare(input)));
    times[1].push(await timed(() => ours(input)));
  }
  const [sql, tool] = times.map((values) => values.sort((a, b) => a - b)[ROUNDS >> 1]);
  const budget = factor * sql + 3;
  const shown = (/** @type {number} */ value) => `${value.toFixed(1).padStart(6)} ms`;
  console.log(`${name.padEnd(44)} SQL ${shown(sql)}  ours ${shown(tool)}  ${(tool / budget).toFixed(2)} of the budget`);
}
