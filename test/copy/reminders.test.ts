/** Copying reminders, and shifting many at once. New York's clocks go forward on 14 March 2027. */
import { expect, test } from 'vitest';
import { FIRST, onEveryStore, SECOND } from '../contract/world.ts';

const TOOL = 'reminders_tasks';

onEveryStore(
  'reminders_lists',
  (world) => {
    const call = (action, input) => world.server.call(TOOL, { action, ...input });
    const create = async (title, input) => (await call('create', { title, targetList: FIRST, ...input })).records[0];
    const all = (filterList = FIRST) => world.server.all(TOOL, { filterList, showCompleted: true });
    const dues = ({ records }) => records.map(({ dueDate }) => dueDate?.slice(5, 16));

    world.testOf(
      'reminderRules',
      'one on the 2nd Tuesday that is copied a month on stays on the 2nd Tuesday',
      async () => {
        const recurrence = { frequency: 'monthly', daysOfWeek: ['2nd Tuesday'] };
        const { id } = await create('Report', { dueDate: '2027-01-12', recurrence });
        const { records } = await call('copy', { id, shift: '1mo' });
        expect(records).toMatchObject([{ dueDate: '2027-02-09', recurrenceRules: [recurrence] }]);
      },
    );

    test('the packing list again, for Tokyo, is open and unticked, and one undo takes it back', async () => {
      const more = { note: 'Cabin bag only', tags: ['trip'], priority: 1, subtasks: ['Passport', 'Charger'] };
      const { id, subtasks } = await create('Pack for Oslo', { dueDate: '2027-03-01T18:00', ...more });
      await world.server.call('reminders_subtasks', { action: 'toggle', reminderId: id, subtaskId: subtasks[0].id });
      await call('update', { id, completed: true });
      const before = await all();
      const input = { id, title: 'Pack for Tokyo', dueDate: '2027-04-02', targetList: SECOND, subtasks: ['Adapter'] };
      await call('copy', { ...input, dryRun: true });
      expect(await all(SECOND)).toEqual([]);

      const { changeId, warnings = [] } = await call('copy', input);
      const [tokyo] = await all(SECOND);
      expect(tokyo).toMatchObject({ title: 'Pack for Tokyo', isCompleted: false, tags: ['trip'], priority: 1 });
      expect(tokyo.dueDate).toBe(world.at('2027-04-02T18:00'));
      expect(tokyo.alarms).toHaveLength(1);
      expect(tokyo.notes).toContain('Cabin bag only');
      expect(tokyo.subtasks.map(({ title, isCompleted }) => `${title} ${isCompleted}`)).toEqual([
        'Passport false',
        'Charger false',
        'Adapter false',
      ]);
      expect(warnings.join()).not.toContain('Not copied');
      await world.server.call('history', { action: 'undo', id: changeId });
      expect([await all(), await all(SECOND)]).toEqual([before, []]);
    });

    test('several keep their spacing, and an undated one stays undated and is named', async () => {
      const made = [
        await create('Check in', { dueDate: '2027-03-11T08:00' }),
        await create('Book', { dueDate: '2027-03-08' }),
        await create('Socks'),
      ];
      const ids = made.map(({ id }) => id);
      for (const move of [{ dueDate: '2027-03-22' }, { shift: '2w' }]) {
        const reply = await call('copy', { ids, targetList: SECOND, ...move });
        expect(dues(reply)).toEqual(['03-25T08:00', '03-22', undefined]);
        expect(reply.warnings.join()).toContain('no due date, like the original: "Socks"');
      }
      expect(dues(await call('copy', { ids: [ids[2]], dueDate: '2027-03-22' }))).toEqual(['03-22']);
    });

    test('a copy that is overdue from the start says how to avoid that', async () => {
      const { id } = await create('Visa', { dueDate: 'yesterday', completed: true });
      expect((await call('copy', { id, dryRun: true })).warnings.join()).toContain('Overdue as copied: "Visa"');
      expect(dues(await call('copy', { id, clear: ['dueDate'] }))).toEqual([undefined]);
    });

    world.testOf('alarms', 'its start and its alarms at fixed times move with it', async () => {
      const alarms = [{ absoluteDate: '2027-03-09T20:00' }];
      const { id } = await create('Essay', { alarms, dueDate: '2027-03-10T09:00', startDate: '2027-03-08T09:00' });
      expect((await call('copy', { id, dueDate: '2027-03-24' })).records[0]).toMatchObject({
        startDate: world.at('2027-03-22T09:00'),
        alarms: [{ absoluteDate: world.at('2027-03-23T20:00') }],
      });
      const undated = await create('Ring', { alarms });
      expect((await call('copy', { id: undated.id, shift: '1w' })).records[0].alarms).toMatchObject([
        { absoluteDate: world.at('2027-03-16T20:00') },
      ]);
      const dated = await call('copy', { id: undated.id, dueDate: '2027-06-01' });
      expect(dated.records[0].alarms).toBeUndefined();
      expect(dated.warnings.join()).toContain('Not copied: its alarms at fixed times');
    });

    world.testOf('reminderRules', 'a repeating one is copied with its rule, or as one occurrence', async () => {
      const recurrence = { frequency: 'weekly', daysOfWeek: ['Monday'], endDate: '2027-05-31' };
      const { id } = await create('Bins', { dueDate: '2027-05-03', recurrence });
      const copy = async (input) => (await call('copy', { id, ...input })).records[0];
      expect((await copy({ dueDate: '2027-05-06' })).recurrenceRules).toMatchObject([
        { daysOfWeek: ['Thursday'], endDate: '2027-06-03' },
      ]);
      expect((await copy({ shift: '1d', recurrence: { endDate: '2027-09-01' } })).recurrenceRules).toMatchObject([
        { daysOfWeek: ['Tuesday'], endDate: '2027-09-01' },
      ]);
      const once = [await copy({ span: 'this-occurrence' }), await copy({ occurrenceDate: '2027-05-17', shift: '1d' })];
      expect(once.map(({ dueDate, recurrenceRules }) => [dueDate, recurrenceRules])).toEqual([
        ['2027-05-03', undefined],
        ['2027-05-18', undefined],
      ]);
    });

    test('a bulk shift passes over an undated reminder and names it', async () => {
      const made = [await create('Socks'), await create('Book', { dueDate: '2027-03-08' }), await create('Hat')];
      const ids = made.map(({ id }) => id);
      const reply = await call('update', { ids, shift: '2d' });
      expect(dues(reply)).toEqual(['03-10']);
      expect(reply.warnings).toEqual([expect.stringContaining('no due date: "Socks", "Hat"')]);
      expect((await call('update', { ids, shift: '1d', priority: 5 })).records.map((each) => each.priority)).toEqual([
        5, 5, 5,
      ]);
      const none = await world.server.raw(TOOL, { action: 'update', ids: [ids[0], ids[2]], shift: '1d' });
      expect(none.content[0].text).toContain('Nothing was changed');
      expect(await world.server.refusal(TOOL, { action: 'update', id: ids[0], shift: '1d' })).toContain('Give dueDate');
      expect(await world.server.refusal(TOOL, { action: 'update', ids: [ids[0], ids[2]], shift: 'soon' })).toContain(
        'not a length',
      );
    });
  },
  { zones: ['America/New_York'] },
);
