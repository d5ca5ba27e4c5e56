/** A new user, with a home folder that holds nothing. */
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { parse as parseToml } from '@decimalturn/toml-patch';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { parse as parseJsonc } from 'jsonc-parser';
import { expect, onTestFinished } from 'vitest';
import { runCli, tempFolder } from '../support/product.ts';

export const NAME = 'apple-events-mcp';
const isMac = process.platform === 'darwin';
const appSettings = isMac ? 'Library/Application Support' : '.config';
export const DATA = `${isMac ? appSettings : '.local/share'}/${NAME}`;
export const SETTINGS = `${DATA}/settings.env`;

export const CONFIGS = {
  'claude-desktop': [`${appSettings}/Claude/claude_desktop_config.json`, 'mcpServers'],
  'claude-code': ['.claude.json', 'mcpServers'],
  cursor: ['.cursor/mcp.json', 'mcpServers'],
  vscode: [`${appSettings}/Code/User/mcp.json`, 'servers'],
  windsurf: ['.codeium/windsurf/mcp_config.json', 'mcpServers'],
  codex: ['.codex/config.toml', 'mcp_servers'],
  gemini: ['.gemini/settings.json', 'mcpServers'],
  opencode: ['.config/opencode/opencode.json', 'mcp'],
};

/** Every file under a folder, with its contents. */
export function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).sort();
  return Object.fromEntries(
    names.map((name) => [name, statSync(join(folder, name)).isFile() && readFileSync(join(folder, name), 'latin1')]),
  );
}

/** Starts an entry as a desktop app would. The local store stands in for EventKit, and nothing else is added. */
export async function start(entry, home) {
  const [command, ...args] = [entry.command, entry.args ?? []].flat();
  const env = entry.env ?? entry.environment;
  const client = new Client({ name: 'test', version: '1' });
  const all = { APPLE_EVENTS_STORE: 'local', ...env, HOME: home, PATH: '' };
  await client.connect(new StdioClientTransport({ command, args, env: all, cwd: '/', stderr: 'ignore' }));
  onTestFinished(() => client.close());
  const call = (name, input) => client.callTool({ name, arguments: input });
  return {
    client,
    call,
    lists: async () =>
      (await call('reminders_lists', { action: 'read' })).structuredContent.records.map(({ title }) => title).sort(),
    canWrite: async (targetList) =>
      !(await call('reminders_tasks', { action: 'create', title: 'Milk', targetList })).isError,
  };
}

export function newUser(files = {}, variables = {}) {
  const home = join(realpathSync(tempFolder()), "Zoë O'Neil");
  mkdirSync(home);
  // Setup must not see the apps that the person who runs the tests has open.
  const tools = tempFolder();
  const setRunning = (...paths) => writeFileSync(join(tools, 'processes'), paths.map((path) => `${path}\n`).join(''));
  writeFileSync(join(tools, 'ps'), `#!/bin/sh\n[ "$*" = 'xww -o comm=' ] && cat '${tools}/processes'\n`, {
    mode: 0o755,
  });
  setRunning();
  const env = {
    HOME: home,
    PATH: tools + delimiter + process.env.PATH,
    NODE_V8_COVERAGE: process.env.NODE_V8_COVERAGE,
    DEBUG: '1',
    ...variables,
  };
  const user = {
    home,
    env,
    setRunning,
    path: (name) => join(home, name),
    read: (name) => (existsSync(join(home, name)) ? readFileSync(join(home, name), 'utf8') : undefined),
    write(name, content, mode) {
      mkdirSync(dirname(join(home, name)), { recursive: true });
      writeFileSync(
        join(home, name),
        typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
        { mode },
      );
    },
    run: (...args) => runCli(args, env),
    /** A setup that must succeed. */
    setup(...args) {
      const { status, stdout, stderr } = user.run('setup', ...args, '--yes');
      expect([status, stderr]).toEqual([0, '']);
      return stdout;
    },
    addLists(...names) {
      for (const name of names) runCli(['lists', 'create', '--name', name], { ...env, APPLE_EVENTS_STORE: 'local' });
    },
    servers(client) {
      const [file, key] = CONFIGS[client];
      return (client === 'codex' ? parseToml : parseJsonc)(user.read(file).replace(/^\uFEFF/, ''))[key];
    },
    entry: (client) => user.servers(client)[NAME],
    start: (client) => start(user.entry(client), home),
  };
  for (const [name, content] of Object.entries(files)) user.write(name, content);
  return user;
}
