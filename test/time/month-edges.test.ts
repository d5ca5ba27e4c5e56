import { afterAll, beforeAll, expect, test } from 'vitest';
import { launch } from '../support/product.ts';

const TOOL = 'calendar_events';

let server;
beforeAll(async () => {
  server = await launch();
});
afterAll(() => server.close());

test.each([
  ['last day of february 2032', '2032-02-29'],
  ['the last business day of may 2031', '2031-05-30'],
  ['first working day of march 2031 at 9am', '2031-03-03T09:00:00-05:00'],
])('%s is %s', async (startDate, expected) => {
  expect((await server.one(TOOL, { action: 'create', title: 'Pay', startDate })).startDate).toBe(expected);
});

test('the last day of the month, and of next month, are the days before a first', async () => {
  const days = [];
  for (const startDate of ['last day of the month', 'last day of next month'])
    days.push((await server.one(TOOL, { action: 'create', title: 'Pay', startDate })).startDate);
  expect(days.map((day) => new Date(Date.parse(day) + 86_400_000).getUTCDate())).toEqual([1, 1]);
  expect(days[0] < days[1]).toBe(true);
});

test('a series can fall on the last business day of each month', async () => {
  const recurrence = { frequency: 'monthly', daysOfWeek: ['last business day'], occurrenceCount: 3 };
  await server.call(TOOL, { action: 'create', title: 'Timesheet', startDate: '2033-04-01', recurrence });
  const listed = await server.all(TOOL, { startDate: '2033-01-01', endDate: '2033-12-31' });
  expect(listed.map(({ startDate }) => startDate)).toEqual(['2033-04-29', '2033-05-31', '2033-06-30']);
  const weekly = { ...recurrence, frequency: 'weekly' };
  expect(
    await server.refusal(TOOL, { action: 'create', title: 'x', startDate: '2033-04-01', recurrence: weekly }),
  ).toContain('monthly');
});
