import { afterAll, beforeAll, expect, test } from 'vitest';
import { launch } from '../support/product.ts';

/** Wednesday 8 January 2031, at noon in New York. */
const CLOCK = `data:text/javascript,const{now}=Date,lead=${Date.parse('2031-01-08T17:00Z')}-now();Date.now=()=>now()+lead`;

let server;
beforeAll(async () => {
  server = await launch({ env: { NODE_OPTIONS: `--import=${CLOCK}` } });
});
afterAll(() => server.close());

test.each([
  [{ startDate: 'next week' }, '2031-01-12', '2031-01-18'],
  [{ startDate: 'Last week', endDate: 'last week' }, '2030-12-29', '2031-01-04'],
  [{ startDate: 'the weekend' }, '2031-01-11', '2031-01-12'],
  [{ startDate: 'last month' }, '2030-12-01', '2030-12-31'],
  [{ startDate: 'december' }, '2030-12-01', '2030-12-31'],
  [{ startDate: 'Feb' }, '2031-02-01', '2031-02-28'],
  [{ startDate: 'february 2032' }, '2032-02-01', '2032-02-29'],
  [{ startDate: '2030-06', endDate: 'this year' }, '2030-06-01', '2031-12-31'],
  [{ startDate: 'this month', endDate: 'today' }, '2031-01-01', '2031-01-08'],
  [{ startDate: 'today', endDate: 'next week' }, '2031-01-08', '2031-01-18'],
  [{ startDate: 'past 7 days' }, '2031-01-02', '2031-01-08'],
  [{ startDate: 'next 2 weeks' }, '2031-01-08', '2031-01-21'],
])('a read of %j covers %s to %s', async (bounds, startDate, endDate) => {
  for (const [tool, action] of [
    ['calendar_events', 'read'],
    ['reminders_tasks', 'read'],
    ['planner', 'summary'],
  ])
    expect((await server.call(tool, { action, ...bounds })).window, tool).toEqual({ startDate, endDate });
});

test('a distant month needs its year, and a write takes no stretch', async () => {
  expect(await server.refusal('calendar_events', { action: 'read', startDate: 'june' })).toContain(
    '2030-06 or 2031-06',
  );
  const create = { action: 'create', title: 'Trip', startDate: 'next week' };
  expect(await server.refusal('calendar_events', create)).toContain('is a stretch of time');
});

test.each([
  { frequency: 'weekly', daysOfWeek: ['weekdays'] },
  { frequency: 'daily', daysOfWeek: ['mon', 'tue', 'wed', 'thu', 'fri'] },
])('%j is every weekday', async (recurrence) => {
  const made = await server.one('calendar_events', {
    action: 'create',
    title: 'Stand-up',
    startDate: 'monday 9am',
    recurrence,
  });
  expect(made.recurrenceRules).toEqual([
    { frequency: 'weekly', interval: 1, daysOfWeek: ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday'] },
  ]);
});
