// The built program, through a real MCP client and through the command line.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

export const bundle = process.env.BENCH_BUNDLE ?? fileURLToPath(new URL('../../dist/index.js', import.meta.url));

/** @typedef {Record<string, string>} Environment */
/** @typedef {{ records: Record<string, any>[], total: number, changeId: string, nextCursor?: string, text: string }} Result */

/**
 * Only these are passed on: a variable such as NODE_EXTRA_CA_CERTS adds to every start of Node.
 * @param {Environment} env
 */
function clean(env) {
  return { PATH: process.env.PATH ?? '', ...(process.env.TZ && { TZ: process.env.TZ }), ...env };
}

/**
 * @param {Environment} env
 * @param {string[]} args
 */
export async function connect(env, args = [bundle]) {
  const client = new Client({ name: 'bench', version: '1' });
  const transport = new StdioClientTransport({ command: process.execPath, args, env: clean(env), stderr: 'ignore' });
  await client.connect(transport);
  /** @type {(name: string, input: Record<string, unknown>) => Promise<Result>} */
  const call = async (name, input) => {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: input }, undefined, {
      timeout: 600_000,
    });
    const text = /** @type {{ text: string }[]} */ (content).map((item) => item.text).join('\n');
    if (isError) throw new Error(`${name} ${input.action}: ${text}`);
    return { .../** @type {Result} */ (structuredContent), text };
  };
  return { client, call, pid: transport.pid ?? 0, close: () => client.close() };
}

/** @typedef {Awaited<ReturnType<typeof connect>>} Server */

/**
 * @template Value
 * @param {Promise<Server>} starting
 * @param {(server: Server) => Promise<Value>} use
 */
export async function using(starting, use) {
  const server = await starting;
  try {
    return await use(server);
  } finally {
    await server.close();
  }
}

/**
 * @param {Environment} env
 * @param {string[]} args
 */
export function command(env, ...args) {
  return promisify(execFile)(process.execPath, [bundle, ...args], { env: clean(env), maxBuffer: 2 ** 28 });
}
