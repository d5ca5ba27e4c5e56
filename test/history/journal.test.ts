import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { slowTest } from '../support/extent.ts';
import { environment, runCli, serve, tempFolder } from '../support/product.ts';
import { rawSession } from '../support/raw-session.ts';
import { withClock } from './faulty-server.ts';

const TOOL = 'reminders_tasks';
const entryPath = ({ env }, { changeId }) => join(env.APPLE_EVENTS_HOME, 'journal', `${changeId}.jsonl`);
const undo = ({ changeId }) => ['history', { action: 'undo', id: changeId }];

test('only its owner can read the journal, and it has a format version', async () => {
  const server = await serve({ env: { APPLE_EVENTS_HOME: join(tempFolder(), 'new') } });
  const path = entryPath(server, await server.call(TOOL, { action: 'create', title: 'Milk' }));
  expect([server.env.APPLE_EVENTS_HOME, path].map((each) => statSync(each).mode & 0o777)).toEqual([0o700, 0o600]);
  expect(JSON.parse(readFileSync(path, 'utf8').trim().split('\n')[0]).version).toBe(3);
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

slowTest('a damaged entry costs that entry alone', async () => {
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

/** Creates a reminder from the command line, so many days from now, and gives the path of its entry. */
function createOn(day, env, title = 'Milk') {
  const { stdout, stderr } = runCli(
    ['reminders', 'create', '--title', title, '--json'],
    withClock(env, day * 86_400_000),
  );
  expect(stderr).toBe('');
  return entryPath({ env }, JSON.parse(stdout));
}

const listed = async (env) => (await (await serve({ env })).all('history', {})).map(({ items }) => items[0].title);

slowTest("a client with a shorter history leaves another's entries", async () => {
  const env = environment();
  const brief = { ...env, APPLE_EVENTS_HISTORY_DAYS: '1' };
  createOn(-20, env, 'Old');
  for (const day of [-10, 0]) createOn(day, brief, `Day ${day}`);
  expect([await listed(brief), await listed(env)]).toEqual([['Day 0'], ['Day 0', 'Day -10', 'Old']]);
});

slowTest(
  'an entry is left out once it expires, and deleted once a week has shown that the clock was right',
  async () => {
    const env = environment();
    const old = createOn(-40, env, 'Old');
    createOn(-8, env, 'Newer');
    expect([await listed(env), existsSync(old)]).toEqual([['Newer'], true]);
    createOn(0, env, 'Newest');
    expect([await listed(env), existsSync(old)]).toEqual([['Newest', 'Newer'], false]);
  },
);

slowTest.each([40, -40, 1 / 24])(
  'a clock that is %d days out for a while costs no history, and no order',
  async (days) => {
    const env = environment();
    for (const [day, title] of [
      [0, 'A'],
      [days, 'B'],
      [days, 'C'],
      [0, 'D'],
    ])
      createOn(day, env, title);
    expect(await listed(env)).toEqual(['D', 'C', 'B', 'A']);
    expect(JSON.parse(runCli(['history', 'undo', '--json'], env).stdout).records).toMatchObject([{ title: 'D' }]);
  },
);

slowTest.each([
  ['is deleted', (path) => rmSync(path)],
  ['is damaged', (path) => writeFileSync(path, readFileSync(path, 'utf8').replace('keepDays', 'keapDays'))],
  ['is cut short', (path) => writeFileSync(path, readFileSync(path, 'utf8').slice(0, -20))],
])('the index is made again if it %s', async (_, damage) => {
  const server = await serve();
  for (const title of ['A', 'B']) await server.call(TOOL, { action: 'create', title });
  damage(join(server.env.APPLE_EVENTS_HOME, 'journal/index'));
  expect(await server.all('history', {})).toHaveLength(2);
  await server.call(TOOL, { action: 'create', title: 'C' });
  expect(await server.all('history', {})).toHaveLength(3);
});

test('with history off nothing is kept', async () => {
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

slowTest(
  '200 rounds of SIGKILL among writes lose nothing acknowledged, and tear no file',
  {
    timeout: 600_000,
  },
  async () => {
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
  },
);
