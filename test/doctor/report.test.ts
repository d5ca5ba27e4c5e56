import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesIn, newUser, SETTINGS } from '../setup/user.ts';
import { slowTest } from '../support/extent.ts';
import { CLIENTS, environment, runCli, serve } from '../support/product.ts';
import { doctor } from './support.ts';

test('in a new home it makes nothing, and does not name the home', () => {
  const user = newUser({}, { APPLE_EVENTS_STORE: 'local', TZ: 'Europe/Amsterdam' });
  const { statuses, checks, text } = doctor(user.env);
  expect(statuses).toEqual([0, 0]);
  expect(checks).toMatchObject({
    node: { status: 'ok' },
    'time zone': { status: 'ok', message: expect.stringContaining(process.versions.tz) },
    reminders: { status: 'unchecked', message: expect.stringContaining('made on first use') },
  });
  expect(text).not.toContain(user.home);
  expect(filesIn(user.home)).toEqual({});
});

slowTest('it names entries that match nothing, and nothing that the store holds', () => {
  const env = environment();
  for (const name of ['zqx allowed', 'zqx hidden']) runCli(['lists', 'create', name], env);
  const before = filesIn(env.APPLE_EVENTS_HOME);
  const some = doctor({ ...env, REMINDERS_LISTS: 'ZQX ALLOWED,Typo' }, '--read-only');
  expect(some.checks['reminders allowlist']).toMatchObject({
    status: 'warning',
    message: expect.stringContaining('matches "Typo".'),
  });
  expect([some.statuses, some.policy.apps[0]]).toMatchObject([
    [0, 0],
    { app: 'reminders', allowed: 2, readOnly: true },
  ]);
  expect(some.text).not.toMatch(/zqx/i);
  expect(doctor({ ...env, CALENDAR_CALENDARS: 'Typo' }).statuses).toEqual([1, 1]);
  expect(filesIn(env.APPLE_EVENTS_HOME)).toEqual(before);
});

test.each(CLIENTS)('as a resource under %s, it is the same whatever is hidden', async (client) => {
  const server = await serve({ client, env: { REMINDERS_LISTS: 'Reminders,Typo' } });
  await server.call('reminders_lists', { action: 'read' });
  const read = async () => (await server.client.readResource({ uri: 'doctor://report' })).contents[0].text;
  const before = await read();
  runCli(['lists', 'create', 'Hidden'], { ...server.env, REMINDERS_LISTS: '*' });
  expect(await read()).toBe(before);
  expect(before).toBe(runCli(['doctor', '--json'], server.env).stdout.trim());
});

slowTest.each([
  [{ REMINDERS_READ_ONLY: 'maybe' }, 'settings', 'REMINDERS_READ_ONLY must be'],
  [{ APPLE_EVENTS_APPS: 'reminders,mail' }, 'settings', 'MAIL_MAILBOXES'],
  [{ APPLE_EVENTS_PRIVATE: '1' }, 'settings', 'No app is on'],
  [{ CALENDAR_STORE: '/no/such/vdir' }, 'calendar', 'does not exist'],
  [{ CALENDAR_STORE: 'eventkit', APPLE_EVENTS_HELPER: '/no/such/helper' }, 'helper', 'APPLE_EVENTS_HELPER'],
  [{ CALENDAR_STORE: 'scripted', APPLE_EVENTS_LIBRARY: '/no/such/library' }, 'calendar', 'has no data'],
])('%j fails, with the next step', (variables, name, step) => {
  const { statuses, checks } = doctor(environment(variables));
  expect(statuses).toEqual([1, 1]);
  expect(checks).toMatchObject({
    node: { status: 'ok' },
    [name]: { status: 'failed', message: expect.stringContaining(step) },
  });
});

slowTest('it reports a broken settings.env, and a password that others can read, without showing it', () => {
  const env = environment();
  writeFileSync(join(env.APPLE_EVENTS_HOME, 'settings.env'), 'CALDAV_PASSWORD="s3cret\n');
  const broken = doctor(env);
  expect([broken.statuses, broken.checks.settings.message]).toEqual([[1, 1], expect.stringContaining('line 1')]);
  const open = doctor(newUser({ [SETTINGS]: 'CALDAV_PASSWORD=s3cret\nAPPLE_EVENTS_STORE=local\n' }).env);
  expect([open.statuses, open.checks['data folder'].status]).toEqual([[0, 0], 'warning']);
  expect(broken.text + open.text).not.toContain('s3cret');
});

test('it notices when Node and the system disagree about the zone', () => {
  // The C library follows these rules, and Node does not.
  expect(doctor(environment({ TZ: 'AAA-3BBB,M3.2.0,M11.1.0' })).checks['time zone'].status).toBe('warning');
});
