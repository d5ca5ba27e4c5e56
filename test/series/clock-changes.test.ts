/** Changes to a series that begin or end on the Sunday when the clocks go from 02:00 to 03:00. */
import { describe, expect, test } from 'vitest';
import { TOOL, withEvents } from '../calendar/support.ts';
import { FIRST, onEveryStore } from '../contract/world.ts';

const SKIPPED = { 'America/New_York': '03-14', 'Europe/Amsterdam': '03-28', 'Australia/Adelaide': '10-03' };
const dayIn = (zone, days) =>
  new Date(Date.parse(`2027-${SKIPPED[zone]}`) + days * 86_400_000).toISOString().slice(0, 10);
const THREE_WEEKS = { frequency: 'weekly', occurrenceCount: 3 };
const WRONG_START = /^unsupported: .*clocks skip.*Start/;

withEvents((world, { create, update, refusal, starts }) => {
  /** The day so many days after that Sunday. */
  const day = (days) => dayIn(world.zone, days);
  const at = (time, ...days) => days.map((each) => `${day(each).slice(5)}T${time}`);
  const backup = async (days, time = '02:30') =>
    (await create('Backup', `${day(days)}T${time}`, { recurrence: THREE_WEEKS })).id;

  describe.runIf(world.can('occurrenceWrites'))('a series keeps its time on the clock', () => {
    test.each([
      ['by a day', () => ({ shift: '1d' }), '02:30', [1, 8]],
      ['to a bare date', () => ({ startDate: day(1) }), '02:30', [1, 8]],
      ['by hours', () => ({ shift: '2h' }), '04:30', [0, 7]],
    ])('when it moves %s from an occurrence that the clocks pushed on', async (_, move, time, days) => {
      const id = await backup(-7);
      const before = await starts();
      const { changeId } = await update({ id, occurrenceDate: day(0), span: 'future-events', ...move() });
      expect(await starts()).toEqual([...at('02:30', -7), ...at(time, ...days)]);
      await world.server.call('history', { action: 'undo', id: changeId });
      expect(await starts()).toEqual(before);
    });

    test('when it moves by hours across the change', async () => {
      await update({ id: await backup(-1, '21:00'), span: 'all-events', shift: '12h' });
      expect(await starts()).toEqual(at('09:00', 0, 7, 14));
    });

    test.each([
      ['a shift', () => ({ shift: '1d' })],
      ['a bare date', () => ({ startDate: day(0) })],
      ['a new weekday', () => ({ recurrence: { daysOfWeek: ['Sunday'] } })],
    ])('when %s starts it in the skipped hour, unless the store cannot hold that', async (_, move) => {
      const call = { id: await backup(-1), span: 'all-events', ...move() };
      if (world.store === 'eventkit') {
        expect(await refusal('update', call)).toMatch(WRONG_START);
        expect(await starts()).toEqual(at('02:30', -1, 6, 13));
      } else {
        await update(call);
        expect(await starts()).toEqual([...at('03:30', 0), ...at('02:30', 7, 14)]);
      }
    });

    test('when it ends at an occurrence that the clocks pushed on', async () => {
      const id = await backup(-7);
      await world.server.call(TOOL, { action: 'delete', id, occurrenceDate: day(0), span: 'future-events' });
      expect(await starts()).toEqual(at('02:30', -7));
    });
  });

  test.each([
    ['on that day', () => `${day(0)}T02:30`, THREE_WEEKS],
    ['by a rule whose first day it is', () => `${day(-3)}T02:30`, { ...THREE_WEEKS, daysOfWeek: ['Sunday'] }],
    ['on that day for other days', () => `${day(0)}T02:30`, { ...THREE_WEEKS, daysOfWeek: ['Monday'] }],
  ])('a series is not made in the skipped hour %s', async (_, start, recurrence) => {
    expect(await refusal('create', { title: 'Backup', targetCalendar: FIRST, startDate: start(), recurrence })).toMatch(
      WRONG_START,
    );
    expect(await starts()).toEqual([]);
  });

  test('a series can be made at the hour after the skipped one, and a single event moves forward', async () => {
    await backup(0, '03:30');
    await create('Once', `${day(0)}T02:15`);
    expect(await starts()).toEqual([...at('03:15', 0), ...at('03:30', 0, 7, 14)]);
  });

  test('a single event does not become a series in the skipped hour', async () => {
    const { id } = await create('Backup', `${day(-1)}T02:30`);
    expect(await refusal('update', { id, shift: '1d', recurrence: THREE_WEEKS })).toMatch(WRONG_START);
  });

  test('a series does not take its new time from the skipped hour', async () => {
    const call = { id: await backup(-7, '09:00'), span: 'all-events', startDate: `${day(0)}T02:30` };
    expect(await refusal('update', call)).toMatch(WRONG_START);
    expect(await starts()).toEqual(at('09:00', -7, 0, 7));
  });

  test('a series is not copied into the skipped hour', async () => {
    expect(await refusal('copy', { id: await backup(-7), span: 'all-events', shift: '1w' })).toMatch(WRONG_START);
  });
});

onEveryStore(
  'reminders_lists',
  (world) => {
    const tool = 'reminders_tasks';
    const day = (days) => dayIn(world.zone, days);
    const create = (dueDate) =>
      world.server.one(tool, { action: 'create', targetList: FIRST, title: 'Pill', dueDate, recurrence: THREE_WEEKS });

    describe.runIf(world.can('reminderRules'))('a repeating reminder', () => {
      test('is not moved or copied into the skipped hour', async () => {
        const { id } = await create(`${day(-1)}T02:30`);
        for (const call of [
          { action: 'update', span: 'all-occurrences', shift: '1d' },
          { action: 'update', span: 'all-occurrences', dueDate: day(0) },
          { action: 'copy', shift: '1d' },
        ])
          expect(await world.server.refusal(tool, { id, ...call })).toMatch(WRONG_START);
      });

      test('is not made in the skipped hour, or given a time there', async () => {
        const made = { action: 'create', targetList: FIRST, title: 'Pill' };
        const { id } = await create(`${day(-1)}T09:00`);
        for (const call of [
          { ...made, dueDate: `${day(0)}T02:30`, recurrence: THREE_WEEKS },
          { ...made, dueDate: `${day(-3)}T02:30`, recurrence: { ...THREE_WEEKS, daysOfWeek: ['Sunday'] } },
          { action: 'update', id, span: 'all-occurrences', dueDate: `${day(0)}T02:30` },
        ])
          expect(await world.server.refusal(tool, call)).toMatch(WRONG_START);
      });

      test('does not go on from the skipped hour when the occurrence before is skipped or set apart', async () => {
        const { id } = await create(`${day(-7)}T02:30`);
        for (const call of [{ action: 'delete' }, { action: 'update', shift: '2h' }])
          expect(await world.server.refusal(tool, { id, span: 'this-occurrence', ...call })).toMatch(
            /^unsupported: The clocks skip .* Complete this occurrence instead/,
          );
      });

      test('keeps its time when it is ticked through the skipped hour', async () => {
        const { id } = await create(`${day(-7)}T02:30`);
        const tick = () => world.server.one(tool, { action: 'update', id, completed: true });
        expect((await tick()).dueDate).toBe(world.at(`${day(0)}T03:30`));
        expect((await tick()).dueDate).toBe(world.at(`${day(7)}T02:30`));
      });

      test.runIf(world.store !== 'eventkit').each([
        ['skipped', { action: 'delete' }],
        ['put off', { action: 'update', shift: '1d' }],
      ])('goes on at its own time after the skipped hour, also if that occurrence is %s', async (_, call) => {
        const { id } = await create(`${day(-7)}T02:30`);
        const dues = async () =>
          (await world.server.all(tool, { startDate: day(2), endDate: day(30) })).map(({ dueDate }) => dueDate);
        await world.server.call(tool, { action: 'update', id, completed: true });
        expect(await dues()).toEqual([world.at(`${day(7)}T02:30`)]);
        const { changeId } = await world.server.call(tool, { id, span: 'this-occurrence', ...call });
        expect(await dues()).toEqual([world.at(`${day(7)}T02:30`)]);
        await world.server.call('history', { action: 'undo', id: changeId });
        expect(await dues()).toEqual([world.at(`${day(7)}T02:30`)]);
      });

      test('moves by hours on the clock', async () => {
        const { id } = await create(`${day(-1)}T21:00`);
        const moved = await world.server.one(tool, { action: 'update', id, span: 'all-occurrences', shift: '12h' });
        expect(moved.dueDate).toBe(world.at(`${day(0)}T09:00`));
      });
    });
  },
  { zones: ['America/New_York'] },
);
