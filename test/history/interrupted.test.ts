/** Real kills and suspensions, servers that answer wrongly, and changes made after a write was stopped. */
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { editStandin } from '../support/helper.ts';
import { serve } from '../support/product.ts';
import { editItemFile, STORES, storeNamed } from '../support/stores.ts';
import { launchFaulty, withClock } from './faulty-server.ts';
import { visibleState } from './state.ts';

const [TASKS, EVENTS] = ['reminders_tasks', 'calendar_events'];
const RUN = {
  action: 'create',
  title: 'Run',
  startDate: '2027-03-06T09:00',
  endDate: '2027-03-06T10:00',
  recurrence: { frequency: 'daily', occurrenceCount: 4 },
};
const split = (id) => ({ action: 'update', id, occurrenceDate: '2027-03-08', span: 'future-events', title: 'Walk' });
const undo = (id) => ['history', { action: 'undo', id }];
const titles = async (server) => (await server.all(EVENTS, { startDate: '2027-03-01' })).map(({ title }) => title);
const newest = async (server) => (await server.one('history', { action: 'read', limit: 1 })).id;

async function pair(store, env) {
  const server = await serve({ env: { ...(await store?.open()), ...env } });
  const faulty = await launchFaulty({ env: server.env });
  onTestFinished(() => faulty.close());
  return { server, faulty };
}

for (const store of STORES.filter(({ name }) => ['local', 'eventkit'].includes(name))) {
  describe.skipIf(store.skip)(store.name, () => {
    const KILL = { at: 1, when: 'after', how: 'kill' };

    test('a split that is killed is undone', async () => {
      const { server, faulty } = await pair(store);
      const { id } = await server.one(EVENTS, RUN);
      const first = await visibleState(server);
      expect(await faulty.stopped(KILL, EVENTS, split(id))).toBeUndefined();
      expect(await titles(server)).toContain('Walk');
      await server.call(...undo(await newest(server)));
      expect(await visibleState(server)).toEqual(first);
    });

    test('an undo of a delete that is killed and repeated brings the item back once, and earlier changes follow it', async () => {
      const { server, faulty } = await pair(store);
      const made = await server.call(TASKS, { action: 'create', title: 'Milk' });
      const { changeId } = await server.call(TASKS, { action: 'delete', id: made.records[0].id });
      await faulty.stopped(KILL, ...undo(changeId));
      await server.call(...undo(changeId));
      expect(await server.all(TASKS, {})).toMatchObject([{ title: 'Milk' }]);
      expect(await server.refusal(...undo(changeId))).toContain('already undone');
      await server.call(...undo(made.changeId));
      expect(await server.all(TASKS, {})).toEqual([]);
    });

    test('undoing a stopped create takes neither an earlier namesake nor the one that a retry made', async () => {
      const { server, faulty } = await pair(store, { REMINDERS_LISTS: 'Reminders' });
      const create = [TASKS, { action: 'create', title: 'Milk' }];
      const kept = [await server.one(...create)];
      const stopped = [];
      for (const when of ['before', 'after']) {
        await faulty.stopped({ at: 1, when, how: 'halt' }, ...create);
        const entry = await server.one('history', { action: 'read', limit: 1 });
        expect(entry).toMatchObject({ outcome: 'unknown', items: [{ kind: 'reminder', change: 'create unknown' }] });
        stopped.push(entry.id);
        kept.push(await server.one(...create));
      }
      for (const id of stopped.reverse()) await server.call(...undo(id));
      const ids = (records) => records.map(({ id }) => id).sort();
      expect(ids(await server.all(TASKS, {}))).toEqual(ids(kept));
    });

    test.runIf(store.name === 'eventkit')(
      'a killed delete of a parent is undone with the subtasks that it took',
      async () => {
        const { server, faulty } = await pair(store);
        const { id } = await server.one(TASKS, { action: 'create', title: 'Party' });
        editStandin(server.env.EVENTKIT_STANDIN_DATA, ({ reminders }) => {
          const [{ id: parent, calendar }] = reminders;
          reminders.push({ id: 'cake', calendar, title: 'Cake', parent }, { id: 'milk', calendar, title: 'Milk' });
        });
        const left = async () => (await server.all(TASKS, { sort: 'title' })).map(({ title }) => title);
        await faulty.stopped(KILL, TASKS, { action: 'delete', id });
        expect(await left()).toEqual(['Milk']);
        await server.call(...undo(await newest(server)));
        expect(await left()).toEqual(['Cake', 'Milk', 'Party']);
      },
    );

    test('undo refuses if what a stopped split made has been edited since', async () => {
      const { server, faulty } = await pair(store);
      const { id } = await server.one(EVENTS, RUN);
      await faulty.stopped({ ...KILL, how: 'halt' }, EVENTS, split(id));
      const stopped = await newest(server);
      const later = (await server.all(EVENTS, { startDate: '2027-03-01' })).find(({ title }) => title === 'Walk');
      const edit = await server.call(EVENTS, { action: 'update', id: later.id, span: 'all-events', note: 'Boots' });
      expect(await server.refusal(...undo(stopped))).toMatch(/^conflict: .*"Walk" has changed since/);
      for (const change of [edit.changeId, stopped]) await server.call(...undo(change));
      expect(await titles(server)).toEqual(Array(4).fill('Run'));
    });

    test('undoing a change to an occurrence of a series that was shifted since is a conflict, and marks nothing', async () => {
      const server = await serve({ env: await store.open() });
      const { id } = await server.one(EVENTS, RUN);
      const moved = await server.call(EVENTS, {
        action: 'update',
        id,
        occurrenceDate: '2027-03-07',
        startDate: '2027-03-07T15:00',
      });
      const shifted = await server.call(EVENTS, {
        action: 'update',
        id,
        span: 'all-events',
        startDate: '2027-03-07T09:00',
      });
      expect(await server.refusal(...undo(moved.changeId))).toMatch(/^conflict/);
      for (const { changeId } of [shifted, moved]) await server.call(...undo(changeId));
    });
  });
}

test('an undo that finds nothing to do marks nothing', async () => {
  const server = await serve();
  const { id } = await server.one(TASKS, { action: 'create', title: 'Milk' });
  const { changeId } = await server.call(TASKS, { action: 'update', id, title: 'Tea' });
  const back = await server.call(TASKS, { action: 'update', id, title: 'Milk' });
  const idle = await server.call(...undo(changeId));
  expect([idle.changeId, idle.warnings]).toEqual([undefined, [expect.stringContaining('nothing to take back')]]);
  for (const change of [back.changeId, changeId]) expect((await server.call(...undo(change))).total).toBe(1);
});

const iCloudLike = storeNamed('icloud-like');

describe('CalDAV', () => {
  test.each([500, 503, 504])('a write that lands and is answered with %i is a success', async (status) => {
    const { server, faulty } = await pair(iCloudLike);
    const changes = [];
    const write = async (at, ...call) => {
      const { isError, content, structuredContent } = await faulty.stopped({ at, status }, ...call);
      expect(isError, content[0].text).toBe(false);
      changes.unshift(structuredContent.changeId);
      return structuredContent.records[0].id;
    };
    await write(1, 'calendar_calendars', { action: 'create', name: 'Sport' });
    await write(1, 'calendar_calendars', { action: 'update', name: 'Sport', newName: 'Gym' });
    const id = await write(1, EVENTS, RUN);
    await write(2, EVENTS, split(id));
    expect(await titles(server)).toContain('Walk');
    await write(1, EVENTS, { action: 'delete', id, span: 'all-events' });
    expect(await titles(server)).toEqual([]);
    for (const change of changes) await server.call(...undo(change));
    expect([await titles(server), (await server.all('calendar_calendars', {})).length]).toEqual([[], 1]);
  });

  const headers = { 'Retry-After': '60' };

  test('a delete that lands, and cannot be read back after a 503, has an unknown outcome and is undone', async () => {
    const { server, faulty } = await pair(iCloudLike);
    const { id } = await server.one(EVENTS, RUN);
    const remove = { action: 'delete', id, span: 'all-events' };
    const { content } = await faulty.stopped({ at: 1, status: 503, headers }, EVENTS, remove);
    expect([content[0].text, await titles(server)]).toEqual([expect.stringMatching(/^outcome_unknown/), []]);
    await server.call(...undo(await newest(server)));
    expect(await titles(server)).toEqual(Array(4).fill('Run'));
  });

  test('a split whose second write and rollback are refused says what stands, and is undone', async () => {
    const { server, faulty } = await pair(iCloudLike);
    const { id } = await server.one(EVENTS, RUN);
    const { content } = await faulty.stopped({ at: 2, when: 'before', how: 'refuse', headers }, EVENTS, split(id));
    const [, added, change] = /^outcome_unknown: .*saved as id "(\w+)".*both now show.*Undo change (\w+)/.exec(
      content[0].text,
    );
    expect((await server.one(EVENTS, { action: 'read', id: added })).title).toBe('Walk');
    await server.call(...undo(change));
    expect(await titles(server)).toEqual(Array(4).fill('Run'));
  });
});

describe('a server that is suspended part way through a bulk write', () => {
  async function suspended(meanwhile) {
    const { server, faulty } = await pair();
    const items = [{ title: 'A' }, { title: 'B' }];
    const { records } = await server.call(TASKS, { action: 'create', items, detail: true });
    const ids = records.map(({ id }) => id);
    const reply = faulty.stopped({ at: 1, when: 'after', how: 'suspend' }, TASKS, {
      action: 'update',
      ids,
      appendNote: 'first',
    });
    await vi.waitFor(() => expect(faulty.hasStruck()).toBe(true), { timeout: 30_000 });
    await meanwhile(server, records[1]).finally(() => process.kill(faulty.pid, 'SIGCONT'));
    expect((await reply).content[0].text).toMatch(/^conflict/);
    expect((await server.all(TASKS, { detail: true, sort: 'title' })).map(({ notes }) => notes)).toEqual([
      'first',
      'second',
    ]);
  }

  test('stops if another has taken the lock', () =>
    suspended(async ({ env }, { id }) => {
      const hasty = await serve({ env: withClock(env, 0, 30) });
      await hasty.call(TASKS, { action: 'update', id, appendNote: 'second' });
    }));

  test('stops at an item that another program has changed', () =>
    suspended(async ({ env }, { storeId }) =>
      editItemFile(env, storeId, (text) => text.replace('END:VTODO', 'DESCRIPTION:second\r\n$&')),
    ));
});

test('a clock that is fast does not take the lock from a server that holds it', async () => {
  const { server, faulty } = await pair();
  const create = (title) => [TASKS, { action: 'create', title }];
  const fast = await serve({ env: withClock(server.env, 3_600_000) });
  const first = faulty.stopped({ at: 1, when: 'before', how: 'suspend' }, ...create('First'));
  await vi.waitFor(() => expect(faulty.hasStruck()).toBe(true), { timeout: 30_000 });
  const second = fast.call(...create('Second'));
  const waited = await Promise.race([second, new Promise((resolve) => setTimeout(resolve, 700, 'waited'))]);
  process.kill(faulty.pid, 'SIGCONT');
  expect([waited, (await first).isError, (await second).total]).toEqual(['waited', false, 1]);
});
