import { encode } from 'gpt-tokenizer';
import { expect, test } from 'vitest';
import { dayFromToday, runCli, serve } from '../support/product.ts';

const day = (days) => dayFromToday(days, 'America/New_York');
const summaries = ({ records }) => records.map(({ summary }) => summary);

test('history is asked by words, dates and an item, and one cancelled class costs few tokens', async () => {
  const server = await serve();
  const events = (input) => server.call('calendar_events', input);
  const weekly = { startDate: `${day(1)}T18:00`, endDate: `${day(1)}T19:00`, recurrence: { frequency: 'weekly' } };
  const items = ['Piano class', 'Yoga class', 'Chess'].map((title) => ({ title }));
  const [piano, yoga] = (await events({ action: 'create', ...weekly, items })).records;
  const { changeId } = await events({ action: 'delete', id: yoga.id, occurrenceDate: day(8), span: 'this-event' });
  await events({ action: 'update', id: piano.id, occurrenceDate: day(8), span: 'this-event', shift: '1h' });
  const gone = await server.one('reminders_tasks', { action: 'create', title: 'Milk' });
  await server.call('reminders_tasks', { action: 'delete', id: gone.id });
  const history = (input) => server.call('history_read', { action: 'read', ...input });

  const { content, structuredContent } = await server.raw('history_read', { action: 'read', search: 'canceled class' });
  expect(structuredContent.records).toMatchObject([{ id: changeId, items: [{ title: 'Yoga class' }] }]);
  expect(encode(content.map(({ text }) => text).join('\n')).length).toBeLessThan(400);
  expect(summaries(await history({ search: 'deleted reminders' }))).toEqual(['deleted reminder "Milk"']);
  expect(summaries(await history({ search: 'moved' }))).toEqual(['updated event "Piano class"']);
  for (const input of [{ id: yoga.id }, { search: 'yoga' }])
    expect((await history(input)).records).toMatchObject([
      { id: changeId },
      { itemCount: 3, items: [{ id: yoga.id }] },
    ]);

  expect(await history({ startDate: 'since yesterday' })).toMatchObject({ total: 5, window: { startDate: day(-1) } });
  expect(await history({ endDate: day(-2) })).toMatchObject({
    total: 0,
    warnings: [expect.stringContaining('30 days')],
  });
  const fresh = runCli(['history', 'read', '--id', gone.id, '--json'], server.env);
  expect(summaries(JSON.parse(fresh.stdout))).toEqual(['deleted reminder "Milk"', 'created reminder "Milk"']);
  const blind = await serve({ env: { ...server.env, CALENDAR_CALENDARS: 'Nothing' } });
  expect((await blind.refusal('history_read', { action: 'read', id: yoga.id })).replace(yoga.id, 'abcdefghij')).toBe(
    await blind.refusal('history_read', { action: 'read', id: 'abcdefghij' }),
  );
});

test('history finds what was skipped or ticked in a series, although the series was only updated', async () => {
  const server = await serve();
  const recurrence = { frequency: 'weekly' };
  const write = async (tool, input) => (await server.call(tool, input)).changeId;
  const found = (search) => server.all('history_read', { search });
  const yoga = await server.one('calendar_events', {
    action: 'create',
    title: 'Yoga',
    startDate: '2031-03-03T18:00',
    recurrence,
  });
  const away = await write('calendar_events', {
    action: 'delete',
    id: yoga.id,
    startDate: '2031-03-09',
    endDate: '2031-03-20',
  });
  const [change, ...others] = await found('yoga cancelled');
  expect([change.id, others]).toEqual([away, []]);
  expect(change.items[0].effect).toEqual({ goes: '2031-03-10T18:00, 2031-03-17T18:00' });
  expect(change.items[0].occurrenceDate).toBeUndefined();

  const { id } = await server.one('reminders_tasks', {
    action: 'create',
    title: 'Bins',
    dueDate: '2031-03-03',
    recurrence,
  });
  const skip = await write('reminders_tasks', { action: 'delete', id, span: 'this-occurrence' });
  const skipLater = await write('reminders_tasks', { action: 'delete', id, occurrenceDate: '2031-03-24' });
  const tick = await write('reminders_tasks', { action: 'update', id, completed: true });
  expect((await found('bins skipped')).map((each) => each.id)).toEqual([skipLater, skip]);
  expect((await found('bins completed')).map((each) => each.id)).toEqual([tick]);
});

test('what is due today counts the overdue that it leaves out, and the planner finds a list by its name', async () => {
  const open = await serve();
  for (const name of ['Lisbon trip', 'Hidden']) await open.call('reminders_lists', { action: 'create', name });
  await open.call('reminders_tasks', {
    action: 'create',
    targetList: 'Lisbon trip',
    items: [
      { title: 'Passport', dueDate: day(0) },
      { title: 'Visa for Lisbon', dueDate: day(-3) },
      { title: 'Paid -50% deposit, see todo:now', dueDate: day(-3), completed: true },
      { title: 'Secret', dueDate: day(-3), targetList: 'Hidden' },
    ],
  });
  const server = await serve({ env: { ...open.env, REMINDERS_LISTS: 'Lisbon trip' } });
  const read = (input) => server.call('reminders_read', { action: 'tasks', ...input });
  expect(await read({ dueWithin: 'today' })).toMatchObject({
    total: 1,
    window: { startDate: day(0), endDate: day(0) },
    warnings: ['This leaves out 1 overdue reminder. See dueWithin: "overdue".'],
  });
  expect((await read({ dueWithin: 'today', search: 'passport' })).warnings).toBeUndefined();
  expect((await read({ search: 'trip' })).warnings.at(-1)).toContain('filterList: "Lisbon trip"');

  const titles = async (input) => (await server.call('planner', input)).records.map(({ title }) => title.split(' ')[0]);
  expect(await titles({ action: 'search', search: 'lisbon' })).toEqual(['Visa', 'Passport', 'Paid']);
  const { id } = await server.one('calendar_events', { action: 'create', title: 'Fly to Lisbon', startDate: day(1) });
  expect(await titles({ action: 'brief', id })).toEqual(['Fly', 'Visa', 'Passport']);
  // A title given at the command line holds no operators.
  expect(runCli(['reminders', 'delete', 'Paid -50% dep see todo:now', '--dry-run'], server.env).stdout).toContain(
    'Paid',
  );
});

test("the planner finds an event by its calendar's name, after those that say the words", async () => {
  const server = await serve();
  await server.call('calendar_calendars', { action: 'create', name: 'Soccer' });
  const items = [
    { title: 'Practice', targetCalendar: 'Soccer', startDate: day(1) },
    { title: 'Practice', startDate: day(2) },
    { title: 'Soccer on TV', startDate: day(9) },
  ];
  await server.call('calendar_events', { action: 'create', items });
  const days = async (search) =>
    (await server.call('planner', { action: 'search', search })).records.map(({ startDate }) => startDate);
  expect(await days('soccer practice')).toEqual([day(1)]);
  expect(await days('soccer')).toEqual([day(9), day(1)]);
  const { warnings } = await server.call('calendar_read', { action: 'events', search: 'soccer', endDate: day(2) });
  expect(warnings).toContainEqual(expect.stringContaining('filterCalendar: "Soccer"'));
});

test('history says when a change has more matching items than it lists', async () => {
  const server = await serve();
  const items = [...'abcdefg'].map((letter) => ({ title: `Lesson ${letter}` }));
  await server.call('reminders_tasks', { action: 'create', items });
  const read = (input) => server.call('history_read', { action: 'read', search: 'lessons', ...input });
  expect((await read({})).warnings).toEqual([expect.stringContaining('has 7 matching items')]);
  expect((await read({ detail: true })).records[0].items).toHaveLength(7);
});
