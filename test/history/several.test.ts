import { describe, expect, test } from 'vitest';
import { runCli, serve } from '../support/product.ts';
import { editItemFile, STORES } from '../support/stores.ts';
import { visibleState } from './state.ts';

const [TASKS, EVENTS] = ['reminders_tasks', 'calendar_events'];
const LESSON = {
  action: 'create',
  title: 'Lesson',
  startDate: '2027-03-02T16:00',
  recurrence: { frequency: 'weekly', occurrenceCount: 6 },
};
const titles = async (server) => (await server.all(TASKS, { sort: 'title' })).map(({ title }) => title);

/** Makes writes, and keeps their change ids in the order made. */
function recording(server) {
  const ids = [];
  const write = async (tool, input) => {
    const { changeId, records } = await server.call(tool, input);
    ids.push(changeId);
    return records[0].id;
  };
  return { ids, write };
}

describe.each(STORES.filter(({ name }) => name === 'local' || name === 'eventkit'))('on $name', (store) => {
  const start = async () => serve({ env: await store.open(), args: ['--allow=delete-lists'] });

  test.skipIf(store.skip)('changes that build on each other are undone as one, and made again as one', async () => {
    const server = await start();
    const milk = (await server.one(TASKS, { action: 'create', title: 'Milk' })).id;
    const lesson = (await server.one(EVENTS, LESSON)).id;
    const first = await visibleState(server);
    const { ids, write } = recording(server);
    await write('reminders_lists', { action: 'create', name: 'Shop' });
    await write(TASKS, { action: 'update', id: milk, title: 'Oat milk' });
    await write(TASKS, { action: 'update', id: milk, targetList: 'Shop' });
    await write(TASKS, { action: 'delete', id: await write(TASKS, { action: 'create', title: 'Eggs' }) });
    await write(EVENTS, { action: 'update', id: lesson, occurrenceDate: '2027-03-16', shift: '2h' });
    await write(EVENTS, { action: 'update', id: lesson, span: 'all-events', title: 'Piano' });
    await write(EVENTS, { action: 'update', id: lesson, occurrenceDate: '2027-03-09', shift: '1h' });
    await write(EVENTS, { action: 'delete', id: lesson, occurrenceDate: '2027-03-23' });
    const last = await visibleState(server);

    await server.call('history', { action: 'undo', ids, dryRun: true });
    expect(await visibleState(server)).toEqual(last);
    const { changeId } = await server.call('history', { action: 'undo', ids });
    expect(await visibleState(server)).toEqual(first);
    const [undo, ...undone] = await server.all('history', {});
    expect([undo.id, undo.undoes, ...undo.alsoUndoes]).toEqual([changeId, ...ids.toReversed()]);
    expect(undone.filter(({ undoneBy }) => undoneBy === changeId)).toHaveLength(ids.length);

    await server.call('history', { action: 'undo', id: changeId });
    expect(await visibleState(server)).toEqual(last);
    await server.call('history', { action: 'undo', ids: ids.toReversed() });
    expect(await visibleState(server)).toEqual(first);
  });

  test.skipIf(store.skip)('if a change that was left out stands in the way, nothing is undone', async () => {
    const server = await start();
    const id = (await server.one(TASKS, { action: 'create', title: 'A' })).id;
    const lesson = (await server.one(EVENTS, LESSON)).id;
    const { ids, write } = recording(server);
    for (const title of ['B', 'C', 'D']) await write(TASKS, { action: 'update', id, title });
    await write(EVENTS, { action: 'update', id: lesson, span: 'all-events', title: 'Piano' });
    await write(EVENTS, { action: 'update', id: lesson, span: 'all-events', location: 'Hall' });
    await write(EVENTS, { action: 'update', id: lesson, occurrenceDate: '2027-03-09', shift: '1h' });
    await write(TASKS, { action: 'create', title: 'Other' });
    const [toB, toC, toD, renamed, , moved, other] = ids;
    const state = await visibleState(server);
    for (const some of [
      [toB, toD],
      [toB, toC],
      [renamed, moved],
    ]) {
      expect(await server.refusal('history', { action: 'undo', ids: [...some, other] })).toMatch(
        /^conflict: .*Nothing was undone/,
      );
      expect(await visibleState(server)).toEqual(state);
    }
  });
});

test('an unknown or undone change among the ids is refused before anything is written', async () => {
  const server = await serve();
  const { ids, write } = recording(server);
  for (const title of ['A', 'B']) await write(TASKS, { action: 'create', title });
  expect(await server.refusal('history', { action: 'undo', ids: [...ids, 'nothing'] })).toMatch(/^not_found: /);
  await server.call('history', { action: 'undo', id: ids[0] });
  expect(await server.refusal('history', { action: 'undo', ids })).toContain(`${ids[0]} is already undone`);
  expect(await titles(server)).toEqual(['B']);
});

test('changes that cancel out leave nothing to take back', async () => {
  const server = await serve();
  const { ids, write } = recording(server);
  await write(TASKS, { action: 'delete', id: await write(TASKS, { action: 'create', title: 'A' }) });
  const { changeId, records, warnings } = await server.call('history', { action: 'undo', ids });
  expect([changeId, records, await titles(server)]).toEqual([undefined, [], []]);
  expect(warnings).toEqual([expect.stringContaining('nothing to take back')]);
});

test("another program's edit of a series stops the undo before it writes an occurrence", async () => {
  const server = await serve();
  const { ids, write } = recording(server);
  const id = await write(EVENTS, LESSON);
  await write(EVENTS, { action: 'update', id, occurrenceDate: '2027-03-09', shift: '1h' });
  editItemFile(server.env, id, (text) => text.replace('SUMMARY:Lesson', 'SUMMARY:Piano'));
  const state = await visibleState(server);
  expect(await server.refusal('history', { action: 'undo', ids })).toMatch(/^conflict: .*Nothing was undone/);
  expect(await visibleState(server)).toEqual(state);
});

test('the command line takes several ids', async () => {
  const server = await serve();
  const { ids, write } = recording(server);
  for (const title of ['A', 'B', 'C']) await write(TASKS, { action: 'create', title });
  const { status, stdout } = runCli(['undo', ids[0], ids[2]], server.env);
  expect([status, await titles(server)]).toEqual([0, ['B']]);
  expect(runCli(stdout.match(/undo \S+$/m)[0].split(' '), server.env).status).toBe(0);
  expect(await titles(server)).toEqual(['A', 'B', 'C']);
});
