import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { environment, runCli, serve, tempFolder } from '../support/product.ts';

const actions = ({ tools }) =>
  Object.fromEntries(tools.map(({ name, inputSchema }) => [name, inputSchema.properties.action.enum]));
const properties = ({ tools }, name) => tools.find((tool) => tool.name === name).inputSchema.properties;

function withFile(content, env = {}) {
  const home = tempFolder();
  writeFileSync(join(home, 'settings.env'), content);
  return environment({ APPLE_EVENTS_HOME: home, ...env });
}

test('--read-only leaves out and refuses every write', async () => {
  const server = await serve({ args: ['--read-only'] });
  expect(
    Object.values(actions(server))
      .flat()
      .filter((action) => /create|update|copy|delete|undo|toggle|reorder|import/.test(action)),
  ).toEqual([]);
  expect(server.tools.filter(({ annotations }) => !annotations.readOnlyHint)).toEqual([]);
  expect(properties(server, 'reminders_read').title).toBeUndefined();
  expect(await server.refusal('reminders_tasks', { action: 'create', title: 'x' })).toMatch(/^forbidden: .*read-only/);
  expect(await server.refusal('history', { action: 'undo', id: 'x' })).toMatch(/^forbidden/);
});

test('each app has its own switches', async () => {
  const server = await serve({ env: { CALENDAR_READ_ONLY: 'YES', REMINDERS_ALLOW_DELETE: '0' } });
  expect(actions(server)).toMatchObject({
    calendar_read: ['events', 'export', 'calendars'],
    reminders_tasks: ['create', 'update', 'copy', 'import'],
    reminders_lists: ['create', 'update'],
  });
  expect(actions(server).calendar_calendars).toBeUndefined();
  const { records, changeId } = await server.call('reminders_tasks', { action: 'create', title: 'x' });
  expect(await server.refusal('reminders_tasks', { action: 'delete', ids: [records[0].id] })).toContain(
    'REMINDERS_ALLOW_DELETE',
  );
  expect(await server.refusal('history', { action: 'undo', id: changeId })).toContain('REMINDERS_ALLOW_DELETE');
});

test('--private starts with nothing, and an app without its allowlist stays off', async () => {
  const bare = await serve({ args: ['--private'] });
  expect(bare.tools).toEqual([]);
  expect(await bare.refusal('reminders_tasks', { action: 'read' })).toMatch(/^forbidden/);
  for (const env of [
    { APPLE_EVENTS_PRIVATE: '1', APPLE_EVENTS_APPS: 'reminders, calendar,notes' },
    { MAC_ORGANISER_APPS: 'reminders,calendar,notes' },
  ]) {
    const server = await serve({ env });
    expect(actions(server)).toMatchObject({
      reminders_read: ['tasks', 'export', 'lists'],
      reminders_tasks: ['create', 'update', 'copy'],
    });
    expect(Object.keys(actions(server)).filter((name) => /calendar|notes|subtasks|lists/.test(name))).toEqual([]);
    expect(server.stderr()).toMatch(/calendar app stays off until CALENDAR_CALENDARS.*\n.*NOTES_FOLDERS/);
  }
});

test('private mode changes a series only one occurrence at a time, and shows details only when asked', async () => {
  const open = await serve();
  const event = { title: 'Run', startDate: '2027-03-06T09:00', endDate: '2027-03-06T10:00', location: 'Park' };
  const made = await open.call('calendar_events', { action: 'create', ...event, recurrence: { frequency: 'weekly' } });
  const { id } = made.records[0];
  const env = {
    ...open.env,
    APPLE_EVENTS_APPS: 'calendar',
    CALENDAR_CALENDARS: '*',
    CALENDAR_ALLOW_DETAILS: 'true',
    CALENDAR_ALLOW_DELETE: 'true',
  };
  const server = await serve({ env, args: ['--private', '--allow=invites'] });
  const { span, attendees, recurrence } = properties(server, 'calendar_events');
  expect([span.enum, attendees, recurrence]).toEqual([['unset', 'this-event'], undefined, undefined]);
  for (const input of [
    { action: 'delete', id, span: 'all-events' },
    { action: 'delete', items: [{ id, occurrenceDate: '2027-03-13', span: 'future-events' }] },
    { action: 'update', id, attendees: ['a@example.com'] },
    { action: 'create', ...event, recurrenceRules: [{ frequency: 'daily' }] },
  ]) {
    expect(await server.refusal('calendar_events', input)).toMatch(/^forbidden/);
  }
  expect(await server.refusal('history', { action: 'undo', id: made.changeId })).toMatch(/^forbidden/);
  expect(
    (await server.one('calendar_events', { action: 'update', id, occurrenceDate: '2027-03-13', title: 'Race' }))
      .location,
  ).toBeUndefined();
  const read = (input) =>
    server.call('calendar_events', { action: 'read', startDate: '2027-03-06', endDate: '2027-03-06', ...input });
  expect((await read({ id })).records[0].location).toBeUndefined();
  expect((await read({ search: 'park' })).total).toBe(0);
  const [detailed] = (await read({ search: 'park', detail: true })).records;
  expect([detailed.location, detailed.creationDate, detailed.lastModifiedDate]).toEqual(['Park', undefined, undefined]);
});

test('settings.env supplies what the environment does not, to the server and the command line alike', async () => {
  const text =
    '\ufeff# Policy\r\n\r\nexport REMINDERS_LISTS = Work #2, Home  # two lists\r\nCALENDAR_READ_ONLY="1"\r\nREMINDERS_READ_ONLY=true\r\n';
  const env = withFile(text, { REMINDERS_READ_ONLY: 'no' });
  const server = await serve({ env });
  await server.call('reminders_lists', { action: 'create', name: 'Work #2' });
  expect(actions(server).calendar_events).toBeUndefined();
  expect(JSON.parse(runCli(['lists', 'read', '--json'], env).stdout).records.map(({ title }) => title)).toEqual([
    'Work #2',
  ]);
  expect(runCli(['calendars', 'create', '--name', 'x'], env)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('forbidden'),
  });
});

test.each([
  [() => withFile('REMINDERS_LIST=Work'), /line 1: "REMINDERS_LIST" is not a setting/],
  [() => withFile('\nCALENDAR_READ_ONLY true'), /line 2: expected NAME=value/],
  [() => withFile('REMINDERS_LISTS="Work'), /expected NAME=value/],
  [() => withFile('REMINDERS_LISTS=a\nREMINDERS_LISTS=*'), /set twice/],
  [() => withFile(Buffer.from('\ufeffCALENDAR_READ_ONLY=1', 'utf16le')), /UTF-8/],
  [
    () =>
      environment({
        APPLE_EVENTS_HOME: join(mkdirSync(join(tempFolder(), 'settings.env'), { recursive: true }), '..'),
      }),
    /cannot be read/,
  ],
  [() => environment({ CALENDAR_READ_ONLY: 'on' }), /CALENDAR_READ_ONLY must be/],
  [() => environment({ MAIL_READ_ONLY: 'maybe' }), /MAIL_READ_ONLY must be/],
  [() => environment({ APPLE_EVENTS_APPS: 'reminder' }), /APPLE_EVENTS_APPS takes/],
  [() => environment({ REMINDERS_MAX_RESULTS: '0' }), /at least 1/],
  [() => environment({ SHORTCUTS_NAMES: '*' }), /can do anything/],
  [() => environment({ APPLE_EVENTS_STORE: 'relative/path' }), /APPLE_EVENTS_STORE must be/],
])('a bad setting stops the start (%#)', (makeEnv, reason) => {
  const { status, stdout, stderr } = runCli([], makeEnv());
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(reason);
});
