import { describe, expect, test } from 'vitest';
import { serve } from '../support/product.ts';
import { CONTRACT_STORES, can, editItemFile, given, provide } from '../support/stores.ts';
import { visibleState } from './state.ts';

const RUN = {
  action: 'create',
  title: 'Run',
  startDate: '2027-03-06T09:00',
  endDate: '2027-03-06T10:00',
  recurrence: { frequency: 'weekly', occurrenceCount: 6 },
};
const undo = (server, { changeId }) => server.call('history', { action: 'undo', id: changeId });

for (const store of CONTRACT_STORES) {
  describe.skipIf(store.skip)(store.name, () => {
    const start = async () => serve({ env: await store.open(), args: ['--allow=delete-lists'] });

    test('each kind of write is undone, and its undo can be undone', async () => {
      const server = await start();
      await provide(store, server, 'reminders_lists', 'Home', '#112233');
      await provide(store, server, 'calendar_calendars', 'Sport', '#445566');
      await server.call('reminders_tasks', {
        action: 'create',
        title: 'Bins',
        targetList: 'Home',
        dueDate: '2027-03-10T19:00',
        note: 'Green',
        subtasks: ['Lid'],
        ...given(store, 'reminderRules', { recurrence: { frequency: 'weekly' } }),
      });
      const { id } = await server.one('calendar_events', { ...RUN, targetCalendar: 'Sport' });
      if (can(store, 'occurrenceWrites')) {
        await server.call('calendar_events', {
          action: 'update',
          id,
          occurrenceDate: '2027-04-03',
          title: 'Race',
          startDate: '2027-04-04T08:00',
        });
        await server.call('calendar_events', { action: 'delete', id, occurrenceDate: '2027-03-27' });
      }
      const writes = [
        [
          'reminders_tasks',
          {
            action: 'update',
            title: 'Bags',
            clear: ['note', 'subtasks'],
            dueDate: '2027-04-01',
            span: 'all-occurrences',
          },
        ],
        ['reminders_tasks', { action: 'update', completed: true }],
        ['reminders_tasks', { action: 'update', targetList: 'Reminders' }],
        ['reminders_tasks', { action: 'delete' }],
        [
          'reminders_lists',
          {
            action: 'update',
            name: 'Home',
            newName: 'House',
            ...given(store, 'collectionColors', { color: '#000000' }),
          },
        ],
        ['reminders_lists', { action: 'delete', name: 'Home' }],
        ['calendar_events', { action: 'update', span: 'all-events', title: 'Jog', location: 'Park' }],
      ];
      const seriesWrites = [
        ['calendar_events', { action: 'update', occurrenceDate: '2027-03-13', startDate: '2027-03-14T07:00' }],
        ['calendar_events', { action: 'update', occurrenceDate: '2027-03-20', span: 'future-events', title: 'Swim' }],
        ['calendar_events', { action: 'update', span: 'all-events', targetCalendar: 'Calendar' }],
        ['calendar_events', { action: 'delete', span: 'all-events' }],
        ['calendar_calendars', { action: 'delete', name: 'Sport' }],
        ['calendar_events', { action: 'delete', occurrenceDate: '2027-03-20', span: 'future-events' }],
        ['calendar_events', { action: 'delete', occurrenceDate: '2027-03-13' }],
      ];
      if (can(store, 'occurrenceWrites')) writes.push(...seriesWrites);
      const first = await visibleState(server);
      for (const [tool, input] of writes) {
        const [item] = input.name
          ? []
          : await server.all(tool, tool === 'calendar_events' ? { startDate: '2027-03-06' } : {});
        const change = await server.call(tool, { ...input, id: item?.id });
        const changed = await visibleState(server);
        expect(changed).not.toEqual(first);
        const undone = await undo(server, change);
        expect(await visibleState(server), JSON.stringify(input)).toEqual(first);
        expect(await server.refusal('history', { action: 'undo', id: change.changeId })).toContain('already undone');
        await undo(server, undone);
        expect(await visibleState(server), `redo of ${JSON.stringify(input)}`).toEqual(changed);
        await undo(server, change);
        expect(await visibleState(server), `second undo of ${JSON.stringify(input)}`).toEqual(first);
      }
    });

    test('undo reports a new id, and earlier changes follow it', async () => {
      const server = await start();
      const made = await server.call('reminders_tasks', { action: 'create', title: 'Milk' });
      const { id } = made.records[0];
      const renamed = await server.call('reminders_tasks', { action: 'update', id, title: 'Oat milk' });
      const [back] = (await undo(server, await server.call('reminders_tasks', { action: 'delete', id }))).records;
      expect(back.previousId ?? back.id).toBe(id);
      await undo(server, renamed);
      expect((await server.one('reminders_tasks', { action: 'read', id: back.id })).title).toBe('Milk');
      await undo(server, made);
      expect(await server.all('reminders_tasks', {})).toEqual([]);
    });

    test('undo refuses what has changed since, and says how', async () => {
      const server = await start();
      const refusal = ({ changeId }) => server.refusal('history', { action: 'undo', id: changeId });
      const list = await server.call('reminders_lists', { action: 'create', name: 'Shop' });
      const made = await server.call('reminders_tasks', {
        action: 'create',
        targetList: 'Shop',
        items: [{ title: 'Milk' }, { title: 'Eggs' }],
      });
      const [{ id }] = made.records;
      const edit = await server.call('reminders_tasks', { action: 'update', id, priority: 1 });
      expect(await refusal(made)).toMatch(/^conflict: .*"Milk" has changed since: priority was "0" and is now "1"/);
      expect(await refusal(list)).toContain('it now holds 2 more');
      expect(await server.all('reminders_tasks', {})).toHaveLength(2);
      await server.call('reminders_tasks', { action: 'delete', id });
      expect(await refusal(edit)).toContain('no longer exists');
    });

    test.runIf(can(store, 'occurrenceWrites'))('undo refuses if a series has changed since', async () => {
      const server = await start();
      const refusal = ({ changeId }) => server.refusal('history', { action: 'undo', id: changeId });
      const series = await server.call('calendar_events', RUN);
      const one = await server.call('calendar_events', {
        action: 'delete',
        id: series.records[0].id,
        occurrenceDate: '2027-03-13',
      });
      expect(await refusal(series)).toContain('some of its occurrences');
      await server.call('calendar_events', { action: 'delete', id: series.records[0].id, span: 'all-events' });
      expect(await refusal(one)).toMatch(/^conflict: .*series/);
    });
  });
}

test('history lists changes with what differed, for every server that shares the folder', async () => {
  const writer = await serve();
  const { id } = await writer.one('reminders_tasks', { action: 'create', title: 'Milk' });
  const change = await writer.call('reminders_tasks', { action: 'update', id, title: 'Oat milk' });
  const server = await serve({ env: writer.env });
  const preview = await server.call('history', { action: 'undo', id: change.changeId, dryRun: true });
  expect(preview.records).toMatchObject([{ before: { title: 'Oat milk' }, after: { title: 'Milk' } }]);
  const undone = await undo(server, change);
  expect(await server.all('history', {})).toMatchObject([
    { id: undone.changeId, undoes: change.changeId },
    {
      id: change.changeId,
      tool: 'reminders_tasks',
      action: 'update',
      store: 'local',
      outcome: 'applied',
      undoneBy: undone.changeId,
      items: [{ id, changed: ['title'], before: { title: 'Milk' }, after: { title: 'Oat milk' } }],
    },
    { items: [{ change: 'created', title: 'Milk' }] },
  ]);
  expect(await server.refusal('history', { action: 'undo' })).toContain('id: is required');
  expect(await server.refusal('history', { action: 'undo', id: '../settings' })).toMatch(/^not_found/);
});

test("undo does not overwrite another program's edit, even of a property that we do not show", async () => {
  const server = await serve();
  const { id } = await server.one('reminders_tasks', { action: 'create', title: 'Milk' });
  const { changeId } = await server.call('reminders_tasks', { action: 'update', id, title: 'Oat milk' });
  editItemFile(server.env, id, (text) => text.replace('END:VTODO', 'CATEGORIES:Dairy\r\n$&'));
  expect(await server.refusal('history', { action: 'undo', id: changeId })).toMatch(/^conflict: .*has changed since/);
});
