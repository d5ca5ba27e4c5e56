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
  [{ startDate: '2030' }, '2030-01-01', '2030-12-31'],
  [{ startDate: 'Q2' }, '2031-04-01', '2031-06-30'],
  [{ startDate: 'last quarter' }, '2030-10-01', '2030-12-31'],
  [{ startDate: 'this afternoon' }, '2031-01-08T12:00:00-05:00', '2031-01-08T17:00:00-05:00'],
  [{ startDate: 'tonight' }, '2031-01-08T17:00:00-05:00', '2031-01-09T00:00:00-05:00'],
  [{ startDate: 'March 9 morning' }, '2031-03-09T00:00:00-05:00', '2031-03-09T12:00:00-04:00'],
  [
    { startDate: 'friday at 8 in the evening', endDate: 'friday night' },
    '2031-01-10T20:00:00-05:00',
    '2031-01-11T00:00:00-05:00',
  ],
  [{ startDate: 'last night', endDate: 'midnight' }, '2031-01-07T17:00:00-05:00', '2031-01-08T00:00:00-05:00'],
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

test.each([
  ['friday morning', '09:00', 180],
  ['friday afternoon', '12:00', 300],
  ['saturday evening', '17:00', 420],
])('free time on %s starts at %s', async (startDate, start, minutes) => {
  const { records } = await server.call('planner', { action: 'free_slots', startDate });
  expect(records).toMatchObject([{ startDate: expect.stringContaining(`T${start}`), minutes }]);
});

test('events until a distant date are read from today, and changedSince takes a stretch', async () => {
  const { window } = await server.call('calendar_events', { action: 'read', endDate: '2031-03-31' });
  expect(window).toEqual({ startDate: '2031-01-08', endDate: '2031-03-31' });
  const { id } = await server.one('reminders_tasks', { action: 'create', title: 'New' });
  expect(await server.all('reminders_tasks', { changedSince: 'last week' })).toMatchObject([{ id }]);
  const read = (tool) => server.call(tool, { action: 'read', changedSince: 'yesterday' });
  expect((await read('reminders_tasks')).window).toEqual({ changedSince: '2031-01-07' });
  expect((await read('calendar_events')).window).toMatchObject({ changedSince: '2031-01-07' });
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
