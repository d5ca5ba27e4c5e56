import { appendFileSync, existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { environment, serve, tempFolder } from '../support/product.ts';
import { rawSession } from '../support/raw-session.ts';

const TOOL = 'reminders_tasks';
const entryPath = ({ env }, { changeId }) => join(env.APPLE_EVENTS_HOME, 'journal', `${changeId}.jsonl`);
const undo = ({ changeId }) => ['history', { action: 'undo', id: changeId }];

test('only its owner can read the journal, and it has a format version', async () => {
  const server = await serve({ env: { APPLE_EVENTS_HOME: join(tempFolder(), 'new') } });
  const path = entryPath(server, await server.call(TOOL, { action: 'create', title: 'Milk' }));
  expect([server.env.APPLE_EVENTS_HOME, path].map((each) => statSync(each).mode & 0o777)).toEqual([0o700, 0o600]);
  expect(JSON.parse(readFileSync(path, 'utf8').trim().split('\n')[0]).version).toBe(1);
});

test('a write that never reported back is listed as unknown, and can still be undone', async () => {
  const server = await serve();
  const { id } = await server.one(TOOL, { action: 'create', title: 'Milk' });
  const torn = await server.call(TOOL, { action: 'update', id, title: 'Oat milk' });
  const path = entryPath(server, torn);
  writeFileSync(path, readFileSync(path, 'utf8').slice(0, -40));
  expect((await server.one('history', { action: 'read' })).outcome).toBe('unknown');
  const later = await server.call(TOOL, { action: 'update', id, priority: 1 });
  expect(await server.refusal(...undo(torn))).toContain('priority was');
  appendFileSync(entryPath(server, later), '\n{"undoneBy":"abc');
  await server.call(...undo(later));
  expect((await server.one(...undo(torn))).title).toBe('Milk');
});

test('a damaged entry costs that entry alone', async () => {
  const server = await serve();
  const changes = [];
  for (const title of ['A', 'B', 'C']) changes.push(await server.call(TOOL, { action: 'create', title }));
  writeFileSync(entryPath(server, changes[0]), Buffer.alloc(300, 0xfe));
  writeFileSync(entryPath(server, changes[1]), '\n{"version":1,"id":"x","steps":[{"verb":"create"}]}');
  expect(await server.call('history', { action: 'read' })).toMatchObject({
    total: 1,
    warnings: [expect.stringContaining('damaged')],
  });
  await server.call(...undo(changes[2]));
});

test("a client with a shorter history leaves another's entries", async () => {
  const server = await serve();
  const path = entryPath(server, await server.call(TOOL, { action: 'create', title: 'Old' }));
  const aged = entryPath(server, { changeId: `${(Date.now() - 5 * 86_400_000).toString(36).padStart(9, '0')}abcd` });
  renameSync(path, aged);
  const brief = await serve({ env: { ...server.env, APPLE_EVENTS_HISTORY_DAYS: '1' } });
  await brief.call(TOOL, { action: 'create', title: 'New' });
  expect([(await brief.all('history', {})).length, (await server.all('history', {})).length]).toEqual([1, 2]);
});

test('entries expire, and with history off nothing is kept', async () => {
  const server = await serve();
  const path = entryPath(server, await server.call(TOOL, { action: 'create', title: 'Old' }));
  const aged = entryPath(server, { changeId: `${(Date.now() - 31 * 86_400_000).toString(36).padStart(9, '0')}abcd` });
  renameSync(path, aged);
  expect(await server.all('history', {})).toEqual([]);
  await (await serve({ env: server.env })).call(TOOL, { action: 'create', title: 'New' });
  expect(existsSync(aged)).toBe(false);

  const forgetful = await serve({ env: { APPLE_EVENTS_HISTORY_DAYS: '0' } });
  const create = { action: 'create', title: 'Unrecorded', idempotencyKey: 'k' };
  const { changeId, records } = await forgetful.call(TOOL, create);
  expect([changeId, forgetful.tools.some(({ name }) => name === 'history')]).toEqual([undefined, false]);
  expect((await forgetful.one(TOOL, create)).id).toBe(records[0].id);
  const home = forgetful.env.APPLE_EVENTS_HOME;
  const kept = readdirSync(home, { recursive: true }).filter((name) => name.endsWith('.jsonl'));
  expect(kept.map((name) => readFileSync(join(home, name), 'utf8')).join()).not.toContain('Unrecorded');
});

test('a change is not undone in another store', async () => {
  const server = await serve();
  const change = await server.call(TOOL, { action: 'create', title: 'Milk' });
  const other = await serve({ env: { ...server.env, APPLE_EVENTS_STORE: tempFolder() } });
  expect(await other.refusal(...undo(change))).toContain('made in another store');
});

test('200 rounds of SIGKILL among writes lose nothing acknowledged, and tear no file', {
  timeout: 600_000,
}, async () => {
  const env = environment();
  const titles = new Map();
  const changes = [];
  for (const [round, delay] of fc.sample(fc.noBias(fc.nat(40)), { seed: 27, numRuns: 200 }).entries()) {
    const session = rawSession([], env);
    const write = async (input) => {
      const result = await session.modern('tools/call', { name: TOOL, arguments: input });
      if (result) expect(result.isError, result.content[0].text).toBe(false);
      if (result) changes.push(result.structuredContent.changeId);
      return result?.structuredContent.records[0];
    };
    const { id } = await write({ action: 'create', title: `${round} 0`, note: 'x'.repeat(5_000) });
    titles.set(id, 0);
    const killed = sleep(delay).then(() => session.child.kill('SIGKILL'));
    while (await write({ action: 'update', id, title: `${round} ${titles.get(id) + 1}` }))
      titles.set(id, titles.get(id) + 1);
    await killed;
  }
  const server = await serve({ env });
  expect((await server.call(TOOL, { action: 'read' })).warnings).toBeUndefined();
  const stored = await server.all(TOOL, { detail: true });
  expect(stored).toHaveLength(200);
  // The write under way at the kill may or may not have landed.
  for (const { id, title, notes } of stored)
    expect([
      [0, 5_000],
      [1, 5_000],
    ]).toContainEqual([Number(title.split(' ')[1]) - titles.get(id), notes.length]);
  const applied = (await server.all('history', { limit: 500 }))
    .filter(({ outcome }) => outcome === 'applied')
    .map(({ id }) => id);
  expect(changes.filter((id) => !applied.includes(id))).toEqual([]);
});
