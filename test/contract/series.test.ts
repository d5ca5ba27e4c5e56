import { expect, test } from 'vitest';
import { FIRST, onEveryStore, SECOND } from './world.ts';

const TOOL = 'calendar_events';

onEveryStore('calendar_calendars', (world) => {
  const usual = {
    action: 'create',
    targetCalendar: FIRST,
    title: 'Run',
    startDate: '2027-03-06T09:00',
    endDate: '2027-03-06T10:00',
  };
  const create = (input) =>
    world.server.one(TOOL, { ...usual, recurrence: { frequency: 'weekly', occurrenceCount: 5 }, ...input });
  const list = () => world.server.all(TOOL, { startDate: '2027-03-01', endDate: '2027-12-31' });
  const schedule = async () => (await list()).map(({ startDate, title }) => `${startDate.slice(5, 16)} ${title}`);
  const days = async () => (await list()).map(({ startDate }) => startDate.slice(5, 10));
  const change = (action, { id, occurrenceDate }, input) =>
    world.server.one(TOOL, { action, id, occurrenceDate, ...input });
  const refusal = (input) => world.server.refusal(TOOL, input);

  test('a series keeps its clock time across clock changes', async () => {
    const { id } = await create({
      startDate: world.at('2027-09-27T14:00'),
      endDate: world.at('2027-09-27T15:00'),
      recurrence: { frequency: 'weekly', endDate: '2027-11-15' },
    });
    const occurrences = await list();
    expect(occurrences.map(({ startDate }) => startDate.slice(11, 16))).toEqual(Array(8).fill('14:00'));
    for (const each of occurrences)
      expect(each).toMatchObject({
        id,
        occurrenceDate: each.startDate,
        recurrenceRules: [{ frequency: 'weekly', endDate: '2027-11-15' }],
      });
  });

  test.each([
    [{ frequency: 'daily', interval: 10, occurrenceCount: 3 }, ['03-06', '03-16', '03-26']],
    [{ frequency: 'weekly', daysOfWeek: ['sat', 2], endDate: '2027-03-15' }, ['03-06', '03-08', '03-13', '03-15']],
    [{ frequency: 'monthly', daysOfWeek: ['1st Saturday'], occurrenceCount: 3 }, ['03-06', '04-03', '05-01']],
    [{ frequency: 'monthly', daysOfMonth: [6, -1], occurrenceCount: 4 }, ['03-06', '03-31', '04-06', '04-30']],
    [{ frequency: 'yearly', monthsOfYear: [3, 9] }, ['03-06', '09-06']],
  ])('expands %j, and takes back the rule that it returns', async (recurrence, expected) => {
    const { id, recurrenceRules } = await create({ recurrence });
    expect(await days()).toEqual(expected);
    expect(
      (await world.server.call(TOOL, { action: 'update', id, span: 'all-events', recurrence: recurrenceRules[0] }))
        .changed,
    ).toEqual([]);
  });

  world.testOf('occurrenceWrites', 'changes or deletes only the occurrence named', async () => {
    const series = await create({});
    const [first, , third, fourth] = await list();
    const moved = await change('update', third, { title: 'Race', startDate: '2027-06-01T07:00' });
    expect(moved).toMatchObject({
      id: series.id,
      occurrenceDate: third.occurrenceDate,
      isDetached: true,
      endDate: world.at('2027-06-01T08:00'),
    });
    await change('delete', fourth);
    await change('delete', first);
    expect(await schedule()).toEqual(['03-13T09:00 Run', '04-03T09:00 Run', '06-01T07:00 Race']);
    expect(await change('read', third)).toMatchObject({ title: 'Race' });
    await change('update', { id: series.id, occurrenceDate: '2027-03-20' }, { title: 'Long race' });
    await change('update', { id: series.id }, { span: 'all-events', title: 'Jog' });
    expect(await schedule()).toEqual(['03-13T09:00 Jog', '04-03T09:00 Jog', '06-01T07:00 Long race']);
    await change('delete', third);
    expect(await days()).toEqual(['03-13', '04-03']);
    await change('delete', { id: series.id }, { span: 'all-events' });
    expect(await days()).toEqual([]);
  });

  world.testOf('occurrenceWrites', 'deletes this and all later occurrences, and keeps the past', async () => {
    await create({ recurrence: { frequency: 'weekly' } });
    const [first, second, third] = await list();
    await change('update', third, { title: 'Race' });
    await change('delete', third, { span: 'future-events' });
    expect(await days()).toEqual(['03-06', '03-13']);
    await change('delete', second, { span: 'future-events' });
    expect(await days()).toEqual(['03-06']);
    await change('delete', first, { span: 'future-events' });
    expect(await days()).toEqual([]);
  });

  world.testOf('occurrenceWrites', 'changes this and all later occurrences', async () => {
    const series = await create({});
    const later = await change('update', (await list())[2], {
      span: 'future-events',
      title: 'Swim',
      startDate: '2027-03-20T11:00',
    });
    expect(await schedule()).toEqual([
      '03-06T09:00 Run',
      '03-13T09:00 Run',
      '03-20T11:00 Swim',
      '03-27T11:00 Swim',
      '04-03T11:00 Swim',
    ]);
    expect((await list()).map(({ id }) => id)).toEqual([series.id, series.id, later.id, later.id, later.id]);
  });

  world.testOf('seriesRemoval', 'moves a whole series by way of one occurrence, rule and all', async () => {
    const { id } = await create({
      recurrence: { frequency: 'weekly', daysOfWeek: ['Saturday'], endDate: '2027-03-20' },
    });
    await change('update', (await list())[2], { span: 'all-events', startDate: '2027-03-21T08:00' });
    expect(await schedule()).toEqual(['03-07T08:00 Run', '03-14T08:00 Run', '03-21T08:00 Run']);
    const moved = await change('update', { id }, { span: 'all-events', targetCalendar: SECOND });
    expect((await list()).map(({ calendar }) => calendar)).toEqual([SECOND, SECOND, SECOND]);
    await change('update', { id: moved.id }, { span: 'all-events', clear: ['recurrence'] });
    expect(await days()).toEqual(['03-07']);
    await change('update', { id: moved.id }, { recurrence: { frequency: 'daily', occurrenceCount: 2 } });
    expect(await days()).toEqual(['03-07', '03-08']);
  });

  world.testOf('occurrenceWrites', 'an all-day series is addressed by dates', async () => {
    await create({
      startDate: '2027-03-06',
      endDate: '2027-03-07',
      recurrence: { frequency: 'weekly', occurrenceCount: 4 },
    });
    const [, second, third] = await list();
    expect(second).toMatchObject({ occurrenceDate: '2027-03-13', startDate: '2027-03-13', endDate: '2027-03-14' });
    await change('delete', second);
    await change('update', third, { startDate: '2027-03-22' });
    expect((await list()).map(({ startDate, endDate }) => [startDate, endDate])).toEqual([
      ['2027-03-06', '2027-03-07'],
      ['2027-03-22', '2027-03-23'],
      ['2027-03-27', '2027-03-28'],
    ]);
  });

  test('refuses to guess which occurrences are meant', async () => {
    const { id } = await create({});
    const before = await list();
    const occurrenceDate = before[1].occurrenceDate;
    for (const call of [{ action: 'delete' }, { action: 'update', title: 'x' }]) {
      for (const span of [undefined, 'this-event', 'future-events'])
        expect(await refusal({ ...call, id, span })).toMatch(/^ambiguous: .*future-events.*all-events/);
      for (const wrong of ['2027-03-14', '2027-03-13T09:01', '2027-04-10T09:00'])
        expect(await refusal({ ...call, id, occurrenceDate: wrong })).toContain('is not an occurrence');
    }
    expect(await refusal({ action: 'update', id, occurrenceDate, targetCalendar: SECOND })).toContain(
      'only a whole series',
    );
    expect(await refusal({ action: 'update', id, occurrenceDate, attendees: ['a@example.com'] })).toContain(
      'only to a whole series',
    );
    expect(await refusal({ action: 'update', id, occurrenceDate, recurrence: { frequency: 'daily' } })).toContain(
      'no rule of its own',
    );
    expect(await list()).toEqual(before);
  });
});
