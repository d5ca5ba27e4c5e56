/** Travel time before an event is not free time. */
import { expect, test } from 'vitest';
import { onMac } from '../support/osascript.ts';
import { runCli, serve } from '../support/product.ts';
import { scriptedMac } from '../support/scripted.ts';
import { addFile, clockAt, outline } from './world.ts';

const THURSDAY = { startDate: '2027-03-11', endDate: '2027-03-11' };

function addJourney(env, title, start, travel, more = []) {
  addFile(env, 'trips', title, [
    ...[`SUMMARY:${title}`, `DTSTART;TZID=America/New_York:202703${start}00`, 'DURATION:PT1H'],
    ...[`X-APPLE-TRAVEL-DURATION;VALUE=DURATION:${travel}`, ...more],
  ]);
}

test('free slots, the agenda and the check for overlaps all leave it out, and say so', async () => {
  const server = await serve({ env: clockAt() });
  addJourney(server.env, 'Dentist', '04T1400', 'PT45M', ['RRULE:FREQ=WEEKLY']);
  const plan = (action, input) => server.call('planner', { action, ...THURSDAY, ...input });
  const said = ['Travel time is not counted as free: 45 min to "Dentist".'];

  const slots = await plan('free_slots');
  expect([outline(slots.records), slots.warnings]).toEqual([['free 09:00-13:15', 'free 15:00-17:00'], said]);
  expect(outline((await plan('free_slots', { bufferMinutes: 15 })).records)).toEqual([
    'free 09:00-13:00',
    'free 15:15-17:00',
  ]);
  const agenda = await plan('agenda');
  expect([outline(agenda.records), agenda.warnings]).toEqual([
    ['free 09:00-13:15', 'event Dentist', 'free 15:00-17:00'],
    said,
  ]);
  expect(agenda.records[1].travelMinutes).toBe(45);
  expect(runCli(['agenda', '2027-03-11'], server.env).stdout).toMatch(/09:00–13:15.*\n.*Dentist +45\s?m\w* travel/);
  expect((await plan('summary')).records[0].minutes).toBe(60);
  expect((await plan('free_slots', { dayEnd: '12:00' })).warnings).toBeUndefined();

  const lunch = (durationMinutes) =>
    server.call('calendar_events', {
      action: 'create',
      title: 'Lunch',
      startDate: '2027-03-11T12:30',
      durationMinutes,
      dryRun: true,
    });
  expect((await lunch(45)).warnings).toBeUndefined();
  expect((await lunch(60)).warnings).toEqual([
    expect.stringContaining('overlaps the travel time before the event "Dentist"'),
  ]);
  expect((await lunch(120)).warnings).toEqual([expect.stringContaining('overlaps the event "Dentist"')]);
});

test('a journey counts though its event is after the window, and not if the user is not going', async () => {
  const server = await serve({ env: clockAt() });
  addJourney(server.env, 'Summit', '12T0100', 'PT9H');
  addJourney(server.env, 'Called-off', '11T1200', 'PT1H', ['STATUS:CANCELLED']);
  addJourney(server.env, 'Garbled', '11T0800', 'soon');
  addJourney(server.env, 'Negative', '11T0700', '-PT5H');
  const { records } = await server.call('planner', { action: 'agenda', ...THURSDAY });
  expect(outline(records)).toEqual(['event Negative', 'event Garbled', 'free 09:00-16:00', 'event Called-off']);
});

test.skipIf(onMac)("the scripted store reads it from Calendar's database", async () => {
  const { env, calendars } = scriptedMac();
  const server = await serve({ env: { ...env, ...clockAt() } });
  await server.call('calendar_events', { action: 'create', title: 'Dentist', startDate: '2027-03-11T14:00' });
  calendars.all('UPDATE CalendarItem SET travel_time = 1800');
  const { records } = await server.call('planner', { action: 'agenda', ...THURSDAY });
  expect(outline(records)).toEqual(['free 09:00-13:30', 'event Dentist', 'free 15:00-17:00']);
  expect(records[1].travelMinutes).toBe(30);
});
