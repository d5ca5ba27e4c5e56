/** What no store can do is refused with what can be done, however the request is sent. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launch, runCli } from '../support/product.ts';

const [EVENTS, TASKS] = ['calendar_events', 'reminders_tasks'];
const START = '2027-05-03T08:00';

let server;
beforeAll(async () => {
  server = await launch();
});
afterAll(() => server.close());

const callFor = (tool, input) => ({
  action: 'create',
  title: 'Pills',
  [tool === TASKS ? 'dueDate' : 'startDate']: START,
  ...input,
});
const refusal = (tool, input) => server.refusal(tool, callFor(tool, input));

test.each([
  { recurrence: { frequency: 'hourly', interval: 8 } },
  { recurrence: '{"frequency":"HOURLY","interval":8,"occurrenceCount":21}' },
  { recurrence: { frequency: 'every 8 hours' } },
  { recurrence: 'every eight hours' },
  { recurrence: 'FREQ=HOURLY;INTERVAL=8' },
  { recurrence: { frequency: 'daily', interval: 0.333 } },
  { recurrence: { frequency: 'daily', interval: 1, timesPerDay: 3 } },
  { recurrence: { interval: 8, unit: 'hours' } },
  { recurrence: { frequency: 'daily', interval: 1, intervalHours: 8 } },
  { recurrence: { frequency: 'minutely', interval: 480 } },
  { recurrenceRules: [{ frequency: 'hourly', interval: 8 }] },
  { repeat: '3 times a day' },
  { repeatEvery: '8h' },
  { frequency: 'hourly', interval: 8 },
  { items: [{ rrule: 'FREQ=HOURLY;INTERVAL=8' }] },
])('every eight hours as %j gives a call that works', async (input) => {
  for (const tool of [TASKS, EVENTS]) {
    const advice = JSON.parse(/\{.*\}/.exec(await refusal(tool, input))[0]);
    const { records } = await server.call(tool, { action: 'create', title: 'Pills', ...advice, dryRun: true });
    const clocks = records.map(({ after }) => (after.dueDate ?? after.startDate).slice(11, 16));
    expect(clocks).toEqual(input.items ? ['06:00', '14:00', '22:00'] : ['08:00', '16:00', '00:00']);
    expect(records[0].after.recurrenceRules).toMatchObject([{ frequency: 'daily' }]);
  }
});

test.each([
  [{ dueDate: 'every 8 hours' }, 'create 3 that repeat daily'],
  [{ dueDate: 'twice a day' }, 'create 2 that repeat daily'],
  [{ recurrence: { frequency: 'hourly', interval: 48 } }, '{"frequency":"daily","interval":2}'],
  [{ recurrence: { frequency: 'hourly', interval: 5 } }, 'give each as an item'],
  [{ recurrence: { frequency: 'daily', byHour: [6, 14, 22] } }, 'create one for each time'],
  [{ recurrence: { frequency: 'daily', hour: 8 } }, 'takes its time of day from dueDate. For the same'],
])('other repeats within a day: %j', async (input, advice) => {
  expect(await refusal(TASKS, input)).toContain(advice);
});

test.each([
  { recurrence: { frequency: 'daily', interval: 3, afterCompletion: true } },
  { recurrence: { frequency: 'daily', interval: 3, repeatFrom: 'completion' } },
  { recurrence: { frequency: 'after_completion', interval: 3 } },
  { recurrence: 'every! 3 days' },
  { recurrence: '8 hours after it is done' },
  { repeatAfterCompletion: true },
  { fromCompletion: true },
  { dueDate: '3 days after I complete it' },
])('a repeat after completion as %j', async (input) => {
  expect(await refusal(TASKS, input)).toMatch(/cannot count from completion.*fixed recurrence.*action "copy"/);
});

test.each([
  { travelTime: 30 },
  { travel_time_minutes: 30 },
  { drivingTime: '30m' },
  { alarms: ['time to leave'] },
  { alarms: [{ travelTime: 30 }] },
  { structuredLocation: { title: 'Clinic', travelTime: 30 } },
  { clear: ['travelTime'] },
])('travel time as %j', async (input) => {
  expect(await refusal(EVENTS, input)).toMatch(/only in the Calendar app.*event of its own.*alarms/);
});

test.each([
  { locationTrigger: { title: 'Pharmacy' } },
  { locationTrigger: { title: 'Pharmacy', latitude: 0, longitude: 0, proximity: 'enter' } },
  { locationTrigger: 'Pharmacy' },
  { locationTrigger: { title: 'Pharmacy', address: '1 Main St' } },
  { locationTrigger: { proximity: 'leave' } },
  { alarms: [{ locationTrigger: { title: 'Pharmacy' } }] },
  { alarms: [{ locationTrigger: { title: 'Pharmacy', latitude: 0, longitude: 0 } }] },
  { address: '1 Main St' },
  { geofence: 'Pharmacy' },
  { dueDate: 'when I get home' },
])('a place with no coordinates as %j', async (input) => {
  const text = await refusal(TASKS, input);
  expect(text).toMatch(/Never guess coordinates.*Reminders app.*dueDate/);
  expect(text).not.toMatch(/latitude|longitude/);
});

test("an event's address goes in location, and the planner says how it counts travel", async () => {
  for (const input of [
    { address: '1 Main St' },
    { structuredLocation: '1 Main St' },
    { locationTrigger: { title: 'Home' } },
  ])
    expect(await refusal(EVENTS, input)).toMatch(/as location.*Never guess coordinates/);
  expect(await server.refusal('planner', { action: 'free_slots', travelTime: 30 })).toContain('give bufferMinutes');
});

test('the same words elsewhere are ordinary text, and other slips keep their own advice', async () => {
  const text = 'Travel time: every 8 hours after completion';
  const fine = [
    { title: text, note: text, location: text },
    { recurrence: { frequency: 'daily', endDate: '2027-06-01' } },
    { alarms: [{ locationTrigger: { title: 'Travel agent', latitude: 48.1, longitude: 11.5 } }] },
    { structuredLocation: { title: 'Travel agent' } },
    { startDate: 'the day after tomorrow' },
    { startDate: 'in 8 hours' },
  ];
  for (const input of fine) await server.call(EVENTS, callFor(EVENTS, { ...input, dryRun: true }));
  expect(await refusal(TASKS, { description: text })).toContain('Give note in its place');
  expect(await refusal(EVENTS, { completionDate: 'today' })).toContain('is not an argument');
});

test('a made-up argument of any depth is refused plainly', () => {
  const deep = `${'['.repeat(20_000)}1${']'.repeat(20_000)}`;
  const { stderr } = runCli(['reminders', 'create', '--items', `[{"title":"Pills","repeat":${deep}}]`], server.env);
  expect(stderr).toMatch(/^invalid_input/);
});

test('the command line gives the same advice', () => {
  const said = (...args) => runCli(args, server.env).stderr;
  expect(said('reminders', 'create', 'Pills', '--recurrence', 'every 8 hours')).toContain('create 3 that repeat daily');
  expect(said('events', 'create', 'Clinic', '--start', START, '--travel-time', '30')).toContain(
    '--travel-time: travel time can be set',
  );
});
