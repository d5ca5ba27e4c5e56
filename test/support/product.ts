/** The built product, driven as its users drive it: by a real MCP client, and from a shell. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { Client as ClientV2 } from '@modelcontextprotocol/client';
import { StdioClientTransport as TransportV2 } from '@modelcontextprotocol/client/stdio';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as TransportV1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { expect, onTestFinished } from 'vitest';
import { sampled } from './extent.ts';

export const bundle = process.env.TEST_BUNDLE;
export const EVERY_CLIENT = ['v1', 'v2 legacy', 'v2 modern'];
export const CLIENTS = sampled(EVERY_CLIENT);
export const ZONES = sampled(['America/New_York', 'Europe/Amsterdam', 'Australia/Adelaide']);

export function tempFolder() {
  return mkdtempSync(join(process.env.TEST_SCRATCH, 't-'));
}

/** A fresh data folder and the local store, whatever the machine's own settings are. */
export function environment(overrides = {}) {
  const { PATH, NODE_V8_COVERAGE } = process.env;
  const all = {
    PATH,
    NODE_V8_COVERAGE,
    DEBUG: '1',
    TZ: 'America/New_York',
    LANG: 'en_US.UTF-8',
    APPLE_EVENTS_STORE: 'local',
    // On a Mac a dialog would be a real one.
    APPLE_EVENTS_DIALOGS: process.platform === 'darwin' ? 'false' : undefined,
    APPLE_EVENTS_HOME: overrides.APPLE_EVENTS_HOME ?? tempFolder(),
    ...overrides,
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
}

const ajv = new AjvJsonSchemaValidator();
const validators = new Map();

/** The client's own validator, which would otherwise compile the same output schemas for every server. */
const jsonSchemaValidator = {
  getValidator(schema) {
    const key = JSON.stringify(schema);
    if (!validators.has(key)) validators.set(key, ajv.getValidator(schema));
    return validators.get(key);
  },
};

function connectable(kind, onForm) {
  const info = { name: 'test', version: '1' };
  const capabilities = onForm ? { elicitation: { form: {} } } : {};
  if (kind === 'v1') {
    const client = new ClientV1(info, { capabilities, jsonSchemaValidator });
    if (onForm) client.setRequestHandler(ElicitRequestSchema, ({ params }) => onForm(params));
    return [client, TransportV1];
  }
  const client = new ClientV2(info, {
    capabilities,
    versionNegotiation: { mode: kind === 'v2 modern' ? { pin: '2026-07-28' } : 'legacy' },
  });
  if (onForm) client.setRequestHandler('elicitation/create', ({ params }) => onForm(params));
  return [client, TransportV2];
}

export const confirming = () => ({ action: 'accept', content: { confirm: true } });

/** The caller closes it. Pass one server's `env` to another to share its data. `through` is a command that starts it. */
export async function launch({ env: overrides, args = [], client: kind = 'v1', onForm, through = [] } = {}) {
  const env = environment(overrides);
  const [client, Transport] = connectable(kind, onForm);
  const [command, ...words] = [...through, process.execPath, bundle, ...args];
  const transport = new Transport({ command, args: words, env, stderr: 'pipe' });
  let stderr = '';
  transport.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  await client.connect(transport);
  // Once it has listed the tools, a client checks every result against the advertised output schema.
  const { tools } = await client.listTools();
  const raw = (name, input) => client.callTool({ name, arguments: input });
  return {
    client,
    env,
    tools,
    raw,
    pid: transport.pid,
    stderr: () => stderr,
    close: () => client.close(),
    /** The envelope of a call that must succeed. */
    async call(name, input) {
      const result = await raw(name, input);
      if (result.isError)
        throw new Error(`${name} ${JSON.stringify(input).slice(0, 400)} failed: ${result.content[0].text}`);
      expect(JSON.parse(result.content[1].text)).toEqual(result.structuredContent);
      return result.structuredContent;
    },
    /** Its first record. */
    async one(name, input) {
      return (await this.call(name, input)).records[0];
    },
    /** The records of every page. */
    async all(name, input) {
      const records = [];
      let cursor;
      do {
        const page = await this.call(name, { action: 'read', ...input, cursor });
        records.push(...page.records);
        cursor = page.nextCursor;
      } while (cursor);
      return records;
    },
    /** The error text of a call that must fail. */
    async refusal(name, input) {
      const result = await raw(name, input);
      expect(result.isError, `${name} ${JSON.stringify(input).slice(0, 400)} should have failed`).toBe(true);
      expect(result.content[0].text).not.toMatch(/^internal:/);
      return result.content[0].text;
    },
  };
}

/** A server that lasts as long as the test. */
export async function serve(options) {
  const server = await launch(options);
  onTestFinished(() => server.close());
  return server;
}

export function runCli(args, env = environment(), options = {}) {
  return spawnSync(process.execPath, [bundle, ...args], {
    env,
    encoding: 'utf8',
    input: '',
    timeout: 60_000,
    ...options,
  });
}

/** The date so many days from today, in a zone. */
export function dayFromToday(days, zone) {
  const today = new Intl.DateTimeFormat('en-CA', { timeZone: zone }).format(new Date());
  return new Date(Date.parse(today) + days * 86_400_000).toISOString().slice(0, 10);
}
