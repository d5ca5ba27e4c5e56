/** Files that are damaged or taken away while a server runs. */
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { serve } from '../support/product.ts';

const TOOL = 'reminders_tasks';
const titlesIn = async (server) => (await server.all(TOOL, {})).map(({ title }) => title).sort();

async function withTwoChanges(env) {
  const server = await serve({ env });
  const [first, second] = [
    await server.call(TOOL, { action: 'create', title: 'Milk' }),
    await server.call(TOOL, { action: 'create', title: 'Eggs' }),
  ];
  const at = (...names) => join(server.env.APPLE_EVENTS_HOME, ...names);
  return { server, first: first.changeId, second: second.changeId, id: first.records[0].id, at };
}

describe.each([
  ['every list', {}],
  ['an allowlist', { REMINDERS_LISTS: 'Reminders' }],
])('a corrupt journal, under %s', (_, env) => {
  const rewrite = (edit) => (path) => writeFileSync(path, edit(readFileSync(path, 'utf8')));
  const damages = {
    zeros: rewrite((text) => '\0'.repeat(text.length)),
    'a cut intent': rewrite((text) => text.slice(0, 40)),
    'one wrong letter': rewrite((text) => text.replace('"verb"', '"varb"')),
    'JSON of another kind': rewrite(() => '{"version":2}\n{"step":0,"after":7}'),
    'a folder in its place': (path) => {
      rmSync(path);
      mkdirSync(path);
    },
  };

  test.each(Object.keys(damages))('with %s costs that entry alone', async (name) => {
    const { server, first, second, at } = await withTwoChanges(env);
    expect((await server.call('history', { action: 'read' })).total).toBe(2);
    damages[name](at('journal', `${first}.jsonl`));
    expect(await server.call('history', { action: 'read' })).toMatchObject({
      total: 1,
      records: [{ id: second }],
      warnings: [expect.stringContaining('damaged')],
    });
    expect(await server.refusal('history', { action: 'undo', id: first })).toMatch(/^not_found: /);
    await server.call('history', { action: 'undo', id: second });
    expect(await titlesIn(server)).toEqual(['Milk']);
  });

  test('with a wrong letter in a snapshot never restores it', async () => {
    const { server, id, at } = await withTwoChanges(env);
    const { changeId } = await server.call(TOOL, { action: 'update', id, title: 'Tea' });
    rewrite((text) => text.replace('SUMMARY:Milk', 'SUMMARY:Mink'))(at('journal', `${changeId}.jsonl`));
    expect(await server.refusal('history', { action: 'undo', id: changeId })).toMatch(/^not_found: /);
    expect(await titlesIn(server)).toEqual(['Eggs', 'Tea']);
  });

  test('with damaged moves still lists and undoes', async () => {
    const { server, first, second, at } = await withTwoChanges(env);
    writeFileSync(at('journal', `${first}.moves.jsonl`), '\n{"subject":"reminder"}\n{"sub');
    expect((await server.call('history', { action: 'read' })).total).toBe(2);
    await server.call('history', { action: 'undo', id: second });
  });
});

test('with a file in place of the journal, nothing is written unrecorded', async () => {
  const { server, at } = await withTwoChanges();
  rmSync(at('journal'), { recursive: true });
  writeFileSync(at('journal'), 'x');
  expect(await server.refusal(TOOL, { action: 'create', title: 'Tea' })).toMatch(/^store_error: /);
  expect(await server.refusal('history', { action: 'read' })).toMatch(/^store_error: /);
  expect(await titlesIn(server)).toEqual(['Eggs', 'Milk']);
});

test('a store that is removed is an error and is not made anew, and works again once it is back', async () => {
  const { server, id, second, at } = await withTwoChanges();
  expect(await titlesIn(server)).toEqual(['Eggs', 'Milk']);
  renameSync(at('store'), at('away'));
  for (const call of [
    [TOOL, { action: 'read' }],
    [TOOL, { action: 'read', id }],
    [TOOL, { action: 'create', title: 'Tea' }],
    ['calendar_events', { action: 'read' }],
    ['planner', { action: 'agenda' }],
    ['history', { action: 'undo', id: second }],
  ])
    expect(await server.refusal(...call)).toMatch(/^store_error: .*has gone/);
  renameSync(at('away'), at('store'));
  await server.call('history', { action: 'undo', id: second });
  expect(await titlesIn(server)).toEqual(['Milk']);
});

test('a list that is removed takes its reminders out of the next answer', async () => {
  const { server, id, at } = await withTwoChanges();
  expect(await titlesIn(server)).toEqual(['Eggs', 'Milk']);
  rmSync(at('store/default-list'), { recursive: true });
  expect(await titlesIn(server)).toEqual([]);
  expect(await server.refusal(TOOL, { action: 'update', id, title: 'Tea' })).toMatch(/^not_found: /);
});
