import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { slowTest } from '../support/extent.ts';
import { confirming, serve } from '../support/product.ts';
import { STORES } from '../support/stores.ts';

const TOOL = 'reminders_tasks';
const numbered = (length) => Array.from({ length }, (_, index) => ({ title: `Task ${index}` }));
const count = async (server, input) => (await server.call(TOOL, { action: 'read', ...input })).total;

for (const store of STORES.filter(({ eventsOnly, isSlow }) => !eventsOnly && !isSlow)) {
  describe.skipIf(store.skip)(store.name, () => {
    test('moving 40 reminders is one call and one form, and one undo takes it back', async () => {
      const plain = await serve({ env: await store.open() });
      await plain.call('reminders_lists', { action: 'create', name: 'Later' });
      const ids = (await plain.call(TOOL, { action: 'create', items: numbered(40) })).records.map(({ id }) => id);
      const [forms, progress] = [[], []];
      const server = await serve({
        env: plain.env,
        args: ['--require-write-confirmation'],
        onForm: (form) => forms.push(form) && confirming(),
      });
      const move = { name: TOOL, arguments: { action: 'update', ids, targetList: 'Later' } };
      const { structuredContent: moved } = await server.client.callTool(move, undefined, {
        onprogress: (each) => progress.push(each),
      });
      expect([moved.total, moved.changed, forms.length]).toEqual([40, ['list'], 1]);
      expect(forms[0].message).toContain('"Task 39"');
      expect(progress).toContainEqual(expect.objectContaining({ progress: 20, total: 40 }));
      expect(await count(plain, { filterList: 'Later' })).toBe(40);
      await plain.call('history', { action: 'undo', id: moved.changeId });
      expect([await count(plain, { filterList: 'Later' }), await count(plain, { filterList: 'Reminders' })]).toEqual([
        0, 40,
      ]);
    });

    slowTest('twenty toggles at once lose nothing, from one server or from two', async () => {
      const one = await serve({ env: await store.open() });
      const two = await serve({ env: one.env });
      const { id: reminderId, subtasks } = await one.one(TOOL, {
        action: 'create',
        title: 'Trip',
        subtasks: numbered(20).map(({ title }) => title),
      });
      for (const [servers, completed] of [
        [[one, one], 20],
        [[one, two], 0],
      ]) {
        await Promise.all(
          subtasks.map(({ id }, index) =>
            servers[index % 2].call('reminders_subtasks', { action: 'toggle', reminderId, subtaskId: id }),
          ),
        );
        expect((await two.one(TOOL, { action: 'read', id: reminderId })).subtaskProgress).toMatchObject({
          completed,
          total: 20,
        });
      }
    });
  });
}

test('items take the top-level fields as defaults, and all are checked before any is written', async () => {
  const server = await serve();
  const { records } = await server.call(TOOL, {
    action: 'create',
    priority: 1,
    items: [
      { title: 'A', priority: null },
      { title: 'B', priority: 9 },
    ],
  });
  expect(records.map(({ priority }) => priority)).toEqual([1, 9]);
  const [{ id }] = records;
  const refusals = [
    [{ action: 'create', items: [{ title: 'C' }, { title: 'D', dueDate: '2027-02-30' }] }, /Item 2: .*dueDate/],
    [{ action: 'create', items: [{ title: 'C' }, { title: 'D', colour: 'red' }] }, /Item 2: .*colour/],
    [{ action: 'create', items: [{ title: 'C', dryRun: true }] }, /top level/],
    [{ action: 'delete', ids: [id, 'unknown'] }, /^not_found: Item 2/],
    [{ action: 'delete', id, ids: [id] }, /not both/],
    [
      {
        action: 'update',
        items: [
          { id, addTags: ['a'] },
          { id, addTags: ['b'] },
        ],
      },
      /same reminder/,
    ],
  ];
  for (const [input, reason] of refusals) expect(await server.refusal(TOOL, input)).toMatch(reason);
  expect((await server.all(TOOL, {})).map(({ title, tags }) => [title, tags])).toEqual([
    ['A', undefined],
    ['B', undefined],
  ]);
  await server.call('reminders_subtasks', {
    action: 'create',
    reminderId: id,
    items: [{ title: 'One' }, { title: 'Two' }],
  });
  expect((await server.one(TOOL, { action: 'read', id })).subtaskProgress.total).toBe(2);
});

test('lists are made, changed and deleted in bulk too', async () => {
  const server = await serve();
  const lists = (input) => server.call('reminders_lists', input);
  expect(
    await server.refusal('reminders_lists', { action: 'create', items: [{ name: 'A' }, { name: 'A' }] }),
  ).toContain('two would be named');
  const ids = (await lists({ action: 'create', items: [{ name: 'A' }, { name: 'B' }] })).records.map(({ id }) => id);
  expect((await lists({ action: 'update', ids, color: '#112233' })).records.map(({ color }) => color)).toEqual([
    '#112233',
    '#112233',
  ]);
  const { changeId } = await lists({ action: 'delete', ids });
  expect((await lists({ action: 'read', detail: true })).total).toBe(1);
  await server.call('history', { action: 'undo', id: changeId });
  expect((await lists({ action: 'read' })).total).toBe(3);
});

test('a cancelled call stops between items, and what it wrote can be undone', async () => {
  const server = await serve();
  const controller = new AbortController();
  const call = { name: TOOL, arguments: { action: 'create', items: numbered(500) } };
  await expect(
    server.client.callTool(call, undefined, { signal: controller.signal, onprogress: () => controller.abort() }),
  ).rejects.toThrow();
  await server.call('reminders_lists', { action: 'create', name: 'Queued behind it' });
  const written = await count(server);
  expect(written).toBeGreaterThan(0);
  expect(written).toBeLessThan(500);
  await server.call('history', { action: 'undo', id: (await server.all('history', {}))[1].id });
  expect(await count(server)).toBe(0);
});

slowTest('when the store fails part way, each item has its outcome', async () => {
  const server = await serve();
  const doomed = await server.one('reminders_lists', { action: 'create', name: 'Doomed' });
  const items = [...numbered(300), { title: 'Fails', targetList: 'Doomed' }, { title: 'Never tried' }];
  const onprogress = () =>
    rmSync(join(server.env.APPLE_EVENTS_HOME, 'store', doomed.id), { recursive: true, force: true });
  const result = await server.client.callTool({ name: TOOL, arguments: { action: 'create', items } }, undefined, {
    onprogress,
  });
  expect(result.isError).toBe(true);
  expect(result.content[0].text).toContain('Stopped after 300 of 302 items');
  const { records, changeId } = result.structuredContent;
  expect(records.map(({ outcome }) => outcome)).toEqual([...Array(300).fill('applied'), 'failed', 'skipped']);
  await server.call('history', { action: 'undo', id: changeId });
  expect(await count(server)).toBe(0);
});

test('a preview shows before and after, and writes nothing', async () => {
  const server = await serve();
  const { id } = await server.one(TOOL, { action: 'create', title: 'Milk' });
  const home = server.env.APPLE_EVENTS_HOME;
  const files = () => readdirSync(home, { recursive: true }).map((name) => [name, statSync(join(home, name)).mtimeMs]);
  const before = files();
  const preview = await server.call(TOOL, {
    action: 'update',
    id,
    title: 'Oat milk',
    dryRun: true,
    idempotencyKey: 'k',
  });
  expect(preview).toMatchObject({
    dryRun: true,
    records: [{ action: 'update', before: { title: 'Milk' }, after: { title: 'Oat milk' } }],
  });
  expect(preview.changeId).toBeUndefined();
  expect((await server.one(TOOL, { action: 'delete', id, dryRun: true })).after).toBeUndefined();
  const twin = await server.call(TOOL, { action: 'create', title: 'milk', dryRun: true });
  expect(twin.warnings).toEqual([expect.stringContaining(id)]);
  expect(
    Buffer.byteLength(
      JSON.stringify(await server.call(TOOL, { action: 'create', items: numbered(500), dryRun: true })),
    ),
  ).toBeLessThan(20_000);
  expect(files()).toEqual(before);
});

test('a repeated key gives the first result across restarts, until it is undone or a day old', async () => {
  const first = await serve();
  const create = { action: 'create', title: 'Milk', idempotencyKey: 'k' };
  const [made, racing] = await Promise.all([first.call(TOOL, create), first.call(TOOL, create)]);
  await first.close();
  const server = await serve({ env: first.env });
  for (const repeat of [racing, await server.call(TOOL, { ...create, note: '' })]) {
    expect(repeat).toMatchObject({
      records: made.records,
      changeId: made.changeId,
      warnings: [expect.stringContaining('already used')],
    });
  }
  expect(await server.refusal(TOOL, { ...create, title: 'Bread' })).toMatch(/^conflict: .*other arguments/);
  expect(await count(server)).toBe(1);

  await server.call('history', { action: 'undo', id: made.changeId });
  expect((await server.call(TOOL, create)).changeId).not.toBe(made.changeId);
  const folder = join(server.env.APPLE_EVENTS_HOME, 'keys');
  const path = join(folder, readdirSync(folder)[0]);
  writeFileSync(path, readFileSync(path, 'utf8').replace(/"at":\d+/g, `"at":${Date.now() - 25 * 3_600_000}`));
  await server.call(TOOL, create);
  expect(await count(server)).toBe(2);

  await server.refusal(TOOL, { ...create, idempotencyKey: 'failed', targetList: 'Nowhere' });
  await server.call(TOOL, { ...create, idempotencyKey: 'failed' });
});
