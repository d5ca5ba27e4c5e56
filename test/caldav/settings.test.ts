/** Nothing here opens a connection to iCloud: its rules are tested as functions, and the product is given no login. */
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { mayReach } from '../../src/core/settings/caldav.ts';
import { loginFor } from '../../src/stores/caldav/login.ts';
import { LOGIN } from '../standins/icloud/server.mjs';
import { hasSwift, standinHelper } from '../support/helper.ts';
import { environment, runCli, serve, tempFolder } from '../support/product.ts';
import { missing } from '../support/requires.ts';
import { EVENT, mockServer, onMock, TOOL, WEEK } from './support.ts';

const ICLOUD = new URL('https://caldav.icloud.com/');
const OTHER = new URL('https://dav.example.com/');

test.each([
  [ICLOUD, 'https://p123-caldav.icloud.com:443/1/calendars/', true],
  [ICLOUD, 'https://p201-caldav.icloud.com.cn/', true],
  [ICLOUD, 'http://p12-caldav.icloud.com/', false],
  [ICLOUD, 'https://p12-caldav.icloud.com:8443/', false],
  [ICLOUD, 'https://caldav.icloud.com.example.com/', false],
  [ICLOUD, 'https://xcaldav.icloud.com/', false],
  [ICLOUD, 'https://www.icloud.com/', false],
  [ICLOUD, 'https://a@caldav.icloud.com/', false],
  [OTHER, 'https://dav.example.com/a/', true],
  [OTHER, 'http://dav.example.com/', false],
  [OTHER, 'https://a.dav.example.com/', false],
  [OTHER, 'https://caldav.icloud.com/', false],
])('the login for %s may go to %s: %s', (configured, target, may) => {
  expect(mayReach(configured, new URL(target))).toBe(may);
});

test.each([
  ['https://me:hunter2@dav.example.com/', 'must hold no login'],
  ['https://me:hunter2/x@dav.example.com/', 'not a valid URL'],
  ['https://dav.example.com/?key=hunter2', 'must hold no login'],
  ['http://dav.example.com/hunter2', 'must start with https://'],
  ['me:hunter2@dav.example.com', 'the URL of a CalDAV server'],
])('the store %s is refused without being repeated', (CALENDAR_STORE, reason) => {
  const { status, stderr } = runCli(['calendars', 'read'], environment({ CALENDAR_STORE }));
  expect([status, stderr]).toEqual([1, expect.stringContaining(reason)]);
  expect(stderr).not.toContain('hunter2');
});

test('with no login iCloud asks for one, and says that it has no reminders', () => {
  const env = environment({ APPLE_EVENTS_STORE: 'icloud' });
  expect(runCli(['events', 'read'], env).stderr).toContain('invalid_setting: The iCloud store needs ICLOUD_APPLE_ID');
  expect(runCli(['lists', 'read'], env).stderr).toMatch(
    /unsupported: iCloud does not serve Reminders.*REMINDERS_STORE/,
  );
});

describe.skipIf(process.platform === 'darwin')('a login', () => {
  const login = async (server, variables) =>
    atob((await loginFor(server, variables)).authorization('GET', server).slice(6));

  test('comes from the variables, else from the Keychain, and is never that of the other kind of server', async () => {
    const folder = tempFolder();
    const script = `[ "$*" = 'find-generic-password -s icloud-caldav-mcp -a me@example.com -w' ] || exit 44\necho "kept$CALDAV_PASSWORD"`;
    writeFileSync(join(folder, 'security'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    vi.stubEnv('PATH', `${folder}:${process.env.PATH}`).stubEnv('CALDAV_PASSWORD', 'leaked');
    onTestFinished(() => vi.unstubAllEnvs());
    const apple = { ICLOUD_APPLE_ID: 'me@example.com', ICLOUD_APP_PASSWORD: 'given' };
    expect(await login(ICLOUD, apple)).toBe('me@example.com:given');
    expect(await login(ICLOUD, { ICLOUD_APPLE_ID: 'me@example.com' })).toBe('me@example.com:kept');
    await expect(login(ICLOUD, { ...LOGIN, ICLOUD_APPLE_ID: 'you@example.com' })).rejects.toThrow('app-specific');
    await expect(login(OTHER, apple)).rejects.toThrow('CALDAV_USERNAME');
  });
});

test('the password, from settings.env, is in no result, log or file of ours', async () => {
  const home = tempFolder();
  writeFileSync(join(home, 'settings.env'), `CALDAV_PASSWORD=${LOGIN.CALDAV_PASSWORD}`);
  const { mock, server } = await onMock({
    env: { APPLE_EVENTS_HOME: home, CALDAV_PASSWORD: undefined, LOG_LEVEL: 'trace' },
  });
  const seen = [await server.call(TOOL, { ...EVENT, idempotencyKey: 'k' }), await server.all('history', {})];
  mock.intercept = ({ headers }, response) => response.writeHead(400).end(`<error>${headers.authorization}`);
  seen.push(await server.refusal(TOOL, WEEK));
  await server.close();
  const files = readdirSync(home, { recursive: true }).filter(
    (name) => name !== 'settings.env' && statSync(join(home, name)).isFile(),
  );
  expect([...new Set(files.map((name) => name.split('/')[0]))].sort()).toEqual(['cache', 'journal', 'keys']);
  const all = JSON.stringify([seen, server.stderr(), files.map((name) => readFileSync(join(home, name), 'utf8'))]);
  for (const secret of [LOGIN.CALDAV_PASSWORD, btoa(Object.values(LOGIN).join(':'))]) expect(all).not.toContain(secret);
});

test.skipIf(missing('Swift', hasSwift))('Calendar over CalDAV works beside Reminders on EventKit', async () => {
  const helper = { APPLE_EVENTS_HELPER: standinHelper(), EVENTKIT_STANDIN_DATA: join(tempFolder(), 'data.json') };
  const server = await serve({ env: { ...(await mockServer()).env, ...helper, APPLE_EVENTS_STORE: 'eventkit' } });
  await server.call(TOOL, EVENT);
  await server.call('reminders_tasks', { action: 'create', title: 'Milk', dueDate: '2027-03-10' });
  const agenda = await server.call('planner', { action: 'agenda', startDate: '2027-03-10' });
  expect(agenda.provenance.store).toBe('eventkit+caldav');
  expect(JSON.stringify(agenda.records)).toMatch(/Milk.*Review|Review.*Milk/);
});
