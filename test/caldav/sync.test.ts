import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { calendar, vevent } from '../ical/support.ts';
import { environment, serve } from '../support/product.ts';
import { dav, lacksRadicale, makeCalendar, radicaleAccount } from '../support/radicale.ts';
import { cli, EVENT, mockServer, onMock, TIMES, TOOL, titles, WEEK } from './support.ts';

const event = (title) => calendar(vevent(`UID:${title}`, `SUMMARY:${title}`, TIMES));
const cacheFiles = ({ APPLE_EVENTS_HOME: home }) =>
  readdirSync(home, { recursive: true }).flatMap((name) => (/^cache.*json$/.test(name) ? join(home, name) : []));

test('with 5,000 events, a repeated read of a week is one request and no bodies, in a new process too', async () => {
  const { mock, account, server } = await onMock();
  for (let index = 0; index < 5_000; index++) {
    const day = new Date(Date.UTC(2026, 0, 1 + (index % 1_000))).toISOString().slice(0, 10).replaceAll('-', '');
    const lines = vevent(`UID:e${index}`, `SUMMARY:E${index}`, `DTSTART:${day}T140000Z`, `DTEND:${day}T150000Z`);
    account.set('archive', `name ${index}`, calendar(lines));
  }
  const first = await titles(server);
  expect([first.length, mock.bodiesSent]).toEqual([35, 5_000]);
  const sent = mock.requests.length;
  expect(await titles(server)).toEqual(first);
  expect(mock.requests.slice(sent)).toEqual([{ method: 'PROPFIND', path: '/1234/calendars/' }]);
  const { stdout } = await cli(
    ['events', 'read', '--start-date', WEEK.startDate, '--end-date', WEEK.endDate, '--json'],
    server.env,
  );
  expect([JSON.parse(stdout).total, mock.bodiesSent]).toEqual([35, 5_000]);
});

test.each([
  ['sync tokens', {}],
  ['a token that has expired', { oldestToken: Number.POSITIVE_INFINITY }],
  ['ETags alone', { hasSyncTokens: false }],
])("another client's changes show at once, and only they are fetched, with %s", async (_, features) => {
  const { mock, account, server } = await onMock();
  Object.assign(mock, features);
  for (const title of ['A', 'B', 'C']) account.set('archive', `${title}.ics`, event(title));
  expect(await titles(server)).toEqual(['A', 'B', 'C']);
  account.set('archive', 'A.ics', undefined);
  account.edit('B', (text) => text.replace('SUMMARY:B', 'SUMMARY:Edited'));
  account.set('archive', 'D.ics', event('D'));
  expect((await server.one(TOOL, { action: 'read', id: 'B' })).title).toBe('Edited');
  expect([await titles(server), mock.bodiesSent]).toEqual([['Edited', 'C', 'D'], 5]);
});

test('nothing is fetched or kept from a calendar outside the allowlist, or from the stale reminder list', async () => {
  const mock = await mockServer();
  mock.account.addCalendar('diary', 'Diary', 'VEVENT');
  for (const folder of ['archive', 'diary']) mock.account.set(folder, 'a.ics', event(folder));
  const env = environment(mock.env);
  const read = ['events', 'read', '--start-date', '2027-03-10'];
  await cli(read, env);
  expect(cacheFiles(env).map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600]);
  expect(mock.requests.filter(({ path }) => path.includes('tasks'))).toEqual([]);

  for (const path of cacheFiles(env)) writeFileSync(path, '{"version":1,"ite');
  mock.requests.length = 0;
  const { stdout } = await cli(read, { ...env, CALENDAR_CALENDARS: 'Calendar' });
  expect([/archive/.test(stdout), /diary/.test(stdout), cacheFiles(env).length]).toEqual([true, false, 1]);
  expect(mock.requests.filter(({ path }) => path.includes('diary'))).toEqual([]);

  for (const strict of [{ CALENDAR_ALLOW_DETAILS: '0' }, { APPLE_EVENTS_HISTORY_DAYS: '0' }]) {
    const own = environment({ ...mock.env, ...strict });
    expect((await cli(read, own)).stdout).toContain('archive');
    expect(existsSync(join(own.APPLE_EVENTS_HOME, 'cache'))).toBe(false);
  }
});

test('a calendar that is shared read-only refuses a write', async () => {
  const { account, server } = await onMock();
  account.addCalendar('shared', 'Shared', 'VEVENT', { isReadOnly: true });
  expect(await server.refusal(TOOL, { ...EVENT, targetCalendar: 'Shared' })).toMatch(/^read_only/);
});

describe.skipIf(lacksRadicale())('on Radicale', () => {
  test.each([[[]], [['RRULE:FREQ=DAILY;COUNT=2']]])(
    'an import names the property that is cut, with %j',
    async (rule) => {
      const env = await radicaleAccount();
      await makeCalendar(env, 'work/', 'Work', 'VEVENT');
      const ics = calendar(vevent('UID:a', 'SUMMARY:Cut', TIMES, rule, 'X-FOO:a,b', 'X-BAR:c'));
      const { warnings } = await (await serve({ env })).call(TOOL, { action: 'import', ics });
      expect(warnings).toEqual([expect.stringContaining('did not keep X-FOO as given')]);
    },
  );

  test("a wrong password is an error, and a calendar's own URL shows that calendar alone", async () => {
    const env = await radicaleAccount();
    await makeCalendar(env, 'work/', '2027', 'VEVENT');
    const wrong = await serve({ env: { ...env, CALDAV_PASSWORD: 'wrong' } });
    expect(await wrong.refusal(TOOL, WEEK)).toMatch(/^permission_denied/);
    const one = await serve({
      env: { ...env, CALENDAR_STORE: `${env.APPLE_EVENTS_STORE}${env.CALDAV_USERNAME}/work` },
    });
    expect(await one.all('calendar_calendars', {})).toMatchObject([{ title: '2027' }]);
    const { id } = await one.one(TOOL, EVENT);
    expect(await one.refusal(TOOL, { action: 'update', id, attendees: ['a@example.com'] })).toMatch(
      /^unsupported: .*cannot send invitations/,
    );
  });

  test('a list that also holds events is not deleted, and loses nothing', async () => {
    const env = await radicaleAccount();
    await makeCalendar(env, 'both/', 'Both', 'VEVENT', 'VTODO');
    await dav(env, 'PUT', 'both/a%40b.ics', event('Kept'));
    const server = await serve({ env, args: ['--allow=delete-lists'] });
    await server.call('reminders_tasks', { action: 'create', title: 'Milk', targetList: 'Both' });
    expect(await server.refusal('reminders_lists', { action: 'delete', name: 'Both' })).toContain(
      'also holds other items',
    );
    await server.call(TOOL, { action: 'update', id: 'Kept', title: 'Edited' });
    expect([await titles(server), (await server.all('reminders_tasks', {})).length]).toEqual([['Edited'], 1]);
  });
});
