import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { environment, runCli, tempFolder } from '../support/product.ts';
import { rawSession } from '../support/raw-session.ts';

const CREATE = { name: 'reminders_tasks', arguments: { action: 'create', title: 'Private title' } };

test('stdout carries JSON-RPC only, and the server ends with its input', async () => {
  const session = rawSession([], environment({ LOG_LEVEL: 'trace' }));
  await session.modern('tools/call', CREATE);
  session.child.stdin.write('not json\n');
  await session.modern('tools/call', { name: 'reminders_tasks', arguments: { action: 'delete', id: 'none' } });
  session.child.stdin.end();
  expect(await session.exited).toEqual([0, null]);
  expect(session.lines.map((line) => JSON.parse(line).jsonrpc)).toEqual(session.lines.map(() => '2.0'));
  expect(session.lines.length).toBeGreaterThanOrEqual(2);
});

test('the server ends while a form is open', async () => {
  const session = rawSession(['--require-write-confirmation']);
  expect((await session.modern('tools/call', CREATE)).requestState).toBeDefined();
  session.child.stdin.end();
  expect(await session.exited).toEqual([0, null]);
});

test.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
])('%s ends it with status %i', async (signal, status) => {
  const session = rawSession();
  await session.modern('tools/list', {});
  session.child.kill(signal);
  expect(await session.exited).toEqual([status, null]);
});

test('starting and listing tools touches neither the disk nor the helper', async () => {
  const home = join(tempFolder(), 'unmade');
  const session = rawSession(
    [],
    environment({ APPLE_EVENTS_HOME: home, APPLE_EVENTS_STORE: 'eventkit', APPLE_EVENTS_HELPER: join(home, 'none') }),
  );
  expect((await session.modern('tools/list', {})).tools.length).toBeGreaterThan(4);
  expect(existsSync(home)).toBe(false);
  const { content } = await session.modern('tools/call', CREATE);
  expect(content[0].text).toMatch(/^helper_missing: /);
});

test.each([
  ['--unknown'],
  ['--require-write-confirmation=false'],
  ['--no-require-write-confirmation'],
  ['--allow'],
  ['--allow=everything'],
  ['stray'],
])('%s stops the start', (flag) => {
  const { status, stdout, stderr } = runCli([flag]);
  expect([status > 0, stdout]).toEqual([true, '']);
  expect(stderr).toMatch(/error|invalid_setting/);
});
