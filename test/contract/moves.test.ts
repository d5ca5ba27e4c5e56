/** What has to follow when an event or a series moves, and what a change to many occurrences must put back. */
import { expect, test } from 'vitest';
import { FIRST, onEveryStore } from './world.ts';

const TOOL = 'calendar_events';

onEveryStore('calendar_calendars', (world) => {
  const create = (day, input) =>
    world.server.one(TOOL, {
      action: 'create',
      targetCalendar: FIRST,
      title: 'Rent',
      startDate: `${day}T09:00`,
      endDate: `${day}T10:00`,
      ...input,
    });
  const list = () => world.server.all(TOOL, { startDate: '2027-01-01', endDate: '2027-12-31' });
  const days = async () => (await list()).map(({ startDate }) => startDate.slice(5, 10));

  test('a monthly series moves by its day of the month, and keeps its last occurrence', async () => {
    const { id } = await create('2027-01-28', { recurrence: { frequency: 'monthly', endDate: '2027-04-28' } });
    const { occurrenceDate } = (await list())[1];
    await world.server.call(TOOL, {
      action: 'update',
      id,
      occurrenceDate,
      span: 'all-events',
      startDate: '2027-03-02T09:00',
    });
    expect(await days()).toEqual(['02-02', '03-02', '04-02', '05-02']);
  });

  world.testOf('alarms', 'an alarm at a fixed time moves with its event', async () => {
    const { id } = await create('2027-05-04', { alarms: [{ absoluteDate: '2027-05-04T07:00' }] });
    const moved = await world.server.one(TOOL, { action: 'update', id, startDate: '2027-05-06T10:00' });
    expect(moved.alarms).toMatchObject([{ absoluteDate: world.at('2027-05-06T08:00') }]);
  });

  world.testOf('availability', 'an all-day event that is given times takes them up', async () => {
    const { id } = await create('2027-05-04', { startDate: '2027-05-04', endDate: '2027-05-04', availability: 'free' });
    const times = { startDate: '2027-05-04T09:00', endDate: '2027-05-04T10:00' };
    expect(await world.server.one(TOOL, { action: 'update', id, ...times })).toMatchObject({ availability: 'busy' });
  });

  world.testOf('occurrenceWrites', 'one call that changes several occurrences is undone whole', async () => {
    const { id } = await create('2027-05-04', { recurrence: { frequency: 'weekly', occurrenceCount: 3 } });
    const shown = async () => (await list()).map(({ title, startDate }) => [title, startDate]);
    const before = await shown();
    const occurrences = (await list()).map(({ occurrenceDate }) => ({ id, occurrenceDate }));
    for (const input of [
      { action: 'update', items: occurrences.map((each) => ({ ...each, title: 'Late' })) },
      { action: 'delete', items: occurrences },
    ]) {
      const { changeId } = await world.server.call(TOOL, input);
      expect(await shown()).not.toEqual(before);
      await world.server.call('history', { action: 'undo', id: changeId });
      expect(await shown()).toEqual(before);
    }
  });
});
