// Installs the last commit from a git URL, as a new user would, and checks its size and that it serves.
// It needs the npm registry, which the tests never contact.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const MOST_PACKAGES = 5;
const MOST_MIB = 45;
const url = `git+${new URL('..', import.meta.url).href.replace(/\/$/, '')}`;
const scratch = mkdtempSync(join(tmpdir(), 'apple-events-install-'));

/**
 * Runs `setup cursor` through npx, and gives the entry that it wrote.
 * @param {string} home
 * @param {string} cwd
 * @param {string[]} npxOptions Without any, it runs what is installed in `cwd`.
 */
function setUp(home, cwd, ...npxOptions) {
  // npm keeps its own settings, and the product gets a home with nothing in it.
  const line = 'env -i HOME="$NEW_HOME" PATH="$PATH" apple-events-mcp setup cursor --yes --reminders-store local';
  mkdirSync(home);
  execFileSync('npx', [...npxOptions, '--call', line], {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, NEW_HOME: home },
  });
  return JSON.parse(readFileSync(join(home, '.cursor/mcp.json'), 'utf8')).mcpServers['apple-events-mcp'];
}

/**
 * @param {string} home
 * @param {{ command: string, args: string[], env: Record<string, string> }} entry
 */
async function checkServes(home, { command, args, env }) {
  const client = new Client({ name: 'check-install', version: '1' });
  await client.connect(
    new StdioClientTransport({ command, args, env: { ...env, HOME: home, PATH: '' }, cwd: '/', stderr: 'ignore' }),
  );
  const result = await client.callTool({ name: 'reminders_tasks', arguments: { action: 'create', title: 'Milk' } });
  await client.close();
  assert.match(JSON.stringify(result.structuredContent), /"title":"Milk"/);
}

async function checkNpmInstall() {
  const [prefix, home] = [join(scratch, 'npm'), join(scratch, 'npm-home')];
  execFileSync('npm', ['install', '--prefix', prefix, '--no-audit', '--no-fund', url], {
    cwd: scratch,
    stdio: 'inherit',
  });
  const modules = join(prefix, 'node_modules');
  const packages = Object.keys(JSON.parse(readFileSync(join(modules, '.package-lock.json'), 'utf8')).packages).length;
  const files = readdirSync(modules, { recursive: true, encoding: 'utf8' });
  const mib = files.reduce((sum, file) => sum + lstatSync(join(modules, file)).size, 0) / 2 ** 20;
  console.log(`Installed ${packages} packages, ${mib.toFixed(1)} MiB.`);
  assert.ok(packages <= MOST_PACKAGES && mib <= MOST_MIB, `The limits are ${MOST_PACKAGES} and ${MOST_MIB}.`);
  await checkServes(home, setUp(home, prefix));
}

async function checkNpx() {
  const [cache, home] = [join(scratch, 'cache'), join(scratch, 'npx-home')];
  const entry = setUp(home, scratch, '--yes', '--cache', cache, '--package', url);
  rmSync(cache, { recursive: true });
  await checkServes(home, entry);
  console.log('Set up through npx, it serves after the cache is cleared.');
}

/** The README's way to a global command. */
function checkGlobalInstall() {
  const prefix = join(scratch, 'global');
  const line = 'npm pack --silent "$0" && npm install --global --prefix "$1" ./apple-events-mcp-*.tgz';
  execFileSync('sh', ['-c', line, url, prefix], { cwd: scratch, stdio: 'inherit' });
  assert.match(execFileSync(join(prefix, 'bin/apple-events-mcp'), ['--help'], { encoding: 'utf8' }), /reminders/);
}

try {
  await checkNpmInstall();
  checkGlobalInstall();
  await checkNpx();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
