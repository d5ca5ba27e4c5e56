/** What a copy takes along, what it says that it lacks, and what the settings keep out of it. */

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { plant, skips } from '../native-reminders/world.ts';
import { addFile } from '../planner/world.ts';
import { slowTest } from '../support/extent.ts';
import { onMac } from '../support/osascript.ts';
import { environment, runCli, serve } from '../support/product.ts';
import { scriptedMac } from '../support/scripted.ts';

const [EVENTS, TASKS] = ['calendar_events', 'reminders_tasks'];
const PRIVATE = { APPLE_EVENTS_APPS: 'calendar', CALENDAR_CALENDARS: 'health', CALENDAR_READ_ONLY: 'false' };
const CLINIC = [
  ...[
    'SUMMARY:Clinic',
    'DTSTART:20270503T140000Z',
    'DTEND:20270503T150000Z',
    'CLASS:PRIVATE',
    'CATEGORIES:secret-kind',
  ],
  ...['DESCRIPTION:secret-note', 'LOCATION:secret-place', 'X-APPLE-TRAVEL-DURATION;VALUE=DURATION:PT30M'],
  ...['ATTACH:https://example.com/secret-scan', 'CONFERENCE:https://example.com/secret-call'],
  ...['ORGANIZER:mailto:secret-host@example.com', 'ATTENDEE:mailto:secret-guest@example.com'],
  ...['BEGIN:VALARM', 'ACTION:EMAIL', 'ATTENDEE:mailto:secret-alarm@example.com', 'TRIGGER:-PT1H', 'END:VALARM'],
];

/** The text of the one file that a call adds to the local store. */
async function fileAddedBy(env, call) {
  const root = join(env.APPLE_EVENTS_HOME, 'store');
  const files = () => readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.ics'));
  const before = files();
  const reply = await call();
  return [
    reply,
    readFileSync(
      join(
        root,
        files().find((name) => !before.includes(name)),
      ),
      'utf8',
    ),
  ];
}

async function copyClinic(options) {
  const server = await serve(options);
  addFile(server.env, 'health', 'clinic', CLINIC);
  return [
    ...(await fileAddedBy(server.env, () => server.call(EVENTS, { action: 'copy', id: 'clinic', shift: '1w' }))),
    server,
  ];
}

test('a private event stays private and keeps its travel time, and all that is left out is named', async () => {
  const [{ records, warnings }, text] = await copyClinic();
  expect(records[0]).toMatchObject({ travelMinutes: 30, notes: 'secret-note', alarms: [{ relativeOffset: -3600 }] });
  expect(text).toMatch(/CLASS:PRIVATE\r\nCATEGORIES:secret-kind\r\n/);
  expect(text).not.toMatch(/mailto|EMAIL|example\.com/);
  expect(warnings[0]).toMatch(/^Not copied: its attendees; its video call; the mail .*; its attachments\. .*"Clinic"/);
});

test.each([[{ env: { CALENDAR_ALLOW_DETAILS: 'false' } }], [{ args: ['--private'], env: PRIVATE }]])(
  'under %j nothing hidden is shown',
  async (options) => {
    const [reply, text, server] = await copyClinic(options);
    const history = await server.call('history', { action: 'read', id: reply.changeId });
    expect(JSON.stringify([reply, history])).not.toContain('secret');
    expect(text).toContain('CLASS:PRIVATE');
    expect(text).not.toContain('secret');
    expect(reply.warnings[0]).toContain('The settings hide notes');
  },
);

test("a time that a file gives in UTC keeps the user's clock, and another zone keeps its own", async () => {
  const server = await serve();
  addFile(server.env, 'school', 'lesson', ['SUMMARY:Lesson', 'DTSTART:20270308T210000Z', 'DTEND:20270308T220000Z']);
  addFile(server.env, 'school', 'call', ['SUMMARY:Call', 'DTSTART;TZID=Asia/Tokyo:20270310T090000', 'DURATION:PT1H']);
  for (const move of [{ shift: '2w' }, { startDate: '2027-03-22' }]) {
    const { records } = await server.call(EVENTS, { action: 'copy', ids: ['lesson', 'call'], ...move });
    expect(records.map(({ startDate }) => startDate)).toEqual([
      '2027-03-22T16:00:00-04:00',
      '2027-03-23T20:00:00-04:00',
    ]);
  }
});

test('hidden notes and places of a reminder are not copied, and a hidden list is not found', async () => {
  const open = await serve();
  await open.call('reminders_lists', { action: 'create', name: 'Hidden' });
  const locationTrigger = { title: 'secret-place', latitude: 48.1, longitude: 11.5 };
  const items = [
    { title: 'Pack', note: 'secret-note', subtasks: ['secret-item'], locationTrigger, targetList: 'Reminders' },
    { title: 'secret-title', targetList: 'Hidden' },
  ];
  const [pack, hidden] = (await open.call(TASKS, { action: 'create', items })).records;
  const server = await serve({ env: { ...open.env, REMINDERS_ALLOW_NOTES: 'false', REMINDERS_LISTS: 'Reminders' } });
  const [reply, text] = await fileAddedBy(open.env, () => server.call(TASKS, { action: 'copy', id: pack.id }));
  expect(JSON.stringify(reply) + text).not.toContain('secret');
  expect(reply.warnings[0]).toContain('The settings hide notes');
  expect(await server.refusal(TASKS, { action: 'copy', id: hidden.id })).toMatch(/^not_found/);
  expect(await server.refusal(TASKS, { action: 'copy', id: pack.id, targetList: 'Hidden' })).toMatch(/^not_found/);
});

for (const store of ['scripted', 'eventkit'])
  test.skipIf(skips[store])(
    `on ${store}, the flag and tags come along, and native subtasks become a checklist`,
    async () => {
      const { server, ids } = await plant(store);
      const { records, warnings } = await server.call(TASKS, {
        action: 'copy',
        ids: [ids.trip, ids.stove],
        dryRun: true,
      });
      expect(records.map(({ after }) => after)).toMatchObject([
        { isFlagged: true, tags: ['soon', 'travel'], subtasks: [{ title: 'Tent', isCompleted: false }] },
        { title: 'Stove' },
      ]);
      expect(warnings.join()).toMatch(
        /now a checklist; its section\. This concerns "Trip".*its parent\. This concerns "Stove"/,
      );
      const tent = await server.call(TASKS, { action: 'copy', id: ids.tent });
      expect(tent.records).toMatchObject([{ title: 'Tent', isCompleted: false }]);
    },
  );

test.skipIf(onMac)('what a script cannot write is named', async () => {
  const { env, calendars, calendar } = scriptedMac();
  const server = await serve({ env });
  const { id } = await server.one(EVENTS, {
    action: 'create',
    title: 'Dentist',
    startDate: '2027-03-10T14:00',
    targetCalendar: calendar,
  });
  calendars.all('UPDATE CalendarItem SET travel_time = 1800');
  expect((await server.call(EVENTS, { action: 'copy', id, shift: '1d' })).warnings.join()).toContain(
    'Not copied: its travel time',
  );
});

slowTest('the command line copies by title, a completed reminder too', () => {
  const env = environment();
  const run = (...args) => {
    const { stdout, stderr, status } = runCli([...args, '--json'], env);
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout).records;
  };
  run('reminders', 'create', 'Packing list', '--subtasks', 'Passport', '--completed');
  expect(run('reminders', 'copy', 'packing', '--title', 'Tokyo', '--due', '2027-04-02')).toMatchObject([
    { title: 'Tokyo', isCompleted: false, dueDate: '2027-04-02', subtasks: [{ title: 'Passport' }] },
  ]);
  run(
    'events',
    'create',
    '--items',
    '[{"title":"Piano","startDate":"yesterday 4pm"},{"title":"Swim","startDate":"today 5pm"}]',
  );
  const copies = run('events', 'copy', 'piano', 'swim', '--start', '2030-03-25');
  expect(copies.map(({ startDate }) => startDate.slice(0, 16))).toEqual(['2030-03-25T16:00', '2030-03-26T17:00']);
});
