/** What is reported of servers that the tests cannot start, played by the mock. */
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { calendar, vevent } from '../ical/support.ts';
import { HOME, OWNER, PRINCIPAL } from '../standins/icloud/account.mjs';
import { LOGIN } from '../standins/icloud/server.mjs';
import { serve } from '../support/product.ts';
import { EVENT, mockServer, onMock, TIMES, TOOL, titles } from './support.ts';

const CALDAV = 'xmlns="urn:ietf:params:xml:ns:caldav"';
const BASIC = `Basic ${btoa(Object.values(LOGIN).join(':'))}`;

/** Lets the mock answer, and then changes the text of its reply. */
function rewriteReplies(mock, rewrite) {
  mock.intercept = (request, response) => {
    const end = response.end.bind(response);
    response.end = (body = '') => end(rewrite(body, request));
  };
}

test('a server that asks for Digest, as Baikal does, is logged in to', async () => {
  const { mock, server } = await onMock();
  const md5 = (...parts) => createHash('md5').update(parts.join(':')).digest('hex');
  mock.intercept = ({ method, path, headers }, response) => {
    const pairs = headers.authorization.matchAll(/(\w+)="?([^",]*)/g);
    const { nc, cnonce, response: proof } = Object.fromEntries([...pairs].map(([, name, value]) => [name, value]));
    const secret = md5(LOGIN.CALDAV_USERNAME, 'BaikalDAV', LOGIN.CALDAV_PASSWORD);
    if (proof !== md5(secret, 'n1', nc, cnonce, 'auth', md5(method, path)))
      return response.writeHead(401, { 'WWW-Authenticate': 'Digest realm="BaikalDAV",qop="auth",nonce="n1"' }).end();
    headers.authorization = BASIC;
    return false;
  };
  await server.call(TOOL, EVENT);
  expect(await titles(server)).toEqual([EVENT.title]);
  const wrong = await serve({ env: { ...server.env, CALDAV_PASSWORD: 'wrong' } });
  expect(await wrong.refusal(TOOL, EVENT)).toMatch(/^permission_denied: .*refused the login/);
});

test.each([
  ['answers 401', 401],
  ['redirects to another origin', 302],
])('the account is found by its well-known address if / %s', async (_, status) => {
  const { mock, server } = await onMock();
  const other = await mockServer();
  mock.intercept = (request, response) => {
    if (request.path === '/') return response.writeHead(status, { Location: other.url }).end();
    if (request.path === '/.well-known/caldav') return response.writeHead(301, { Location: '/dav/' }).end();
    if (request.path === '/dav/') request.path = '/';
    return false;
  };
  await server.call(TOOL, EVENT);
  expect([await titles(server), other.requests]).toEqual([[EVENT.title], []]);
});

test('a write that the server escapes once more, as DAViCal and SOGo do, is said to have landed', async () => {
  const { mock, server } = await onMock();
  mock.intercept = (request) => {
    request.body = request.body.replace('R&#38;D', 'R&#38;amp;D').replace(/^(URL.*);/m, '$1\\\\;');
  };
  const made = await server.call('calendar_calendars', { action: 'create', name: 'R&D' });
  expect(made.warnings).toEqual([expect.stringMatching(/landed.*"R&amp;D" in place of "R&D"/)]);
  const event = await server.call(TOOL, { ...EVENT, url: 'https://example.com/a;b' });
  expect(event.warnings).toEqual([expect.stringMatching(/landed.*url is /)]);
});

test('invitations come from the preferred address, and not from an alias listed before it', async () => {
  const { mock, account, server } = await onMock({ args: ['--allow=invites'] });
  const preferred = `<href xmlns="DAV:">mailto:alias@example.com</href><href xmlns="DAV:" preferred="1">${OWNER}`;
  rewriteReplies(mock, (body, { path }) =>
    path === PRINCIPAL ? body.replace(`<href xmlns="DAV:">${OWNER}`, preferred) : body,
  );
  await server.call(TOOL, { ...EVENT, attendees: ['guest@example.com'] });
  expect(account.mail).toEqual(['invite guest@example.com']);
  expect(account.all()[0].text).not.toContain('alias');
});

test("an item can be deleted and brought back twice where a trash bin keeps its name, as Nextcloud's does", async () => {
  const { mock, server } = await onMock();
  const trash = new Set();
  mock.intercept = ({ method, path }, response) => {
    if (trash.has(path) && method !== 'GET') return response.writeHead(403).end();
    if (method === 'DELETE') trash.add(path);
    return false;
  };
  const { id } = await server.one(TOOL, EVENT);
  for (const _ of [1, 2]) {
    const { changeId } = await server.call(TOOL, { action: 'delete', id });
    await server.call('history', { action: 'undo', id: changeId });
  }
  const imported = { action: 'import', ics: calendar(vevent('UID:talk', 'SUMMARY:Talk', TIMES)) };
  await server.call('history', { action: 'undo', id: (await server.call(TOOL, imported)).changeId });
  await server.call(TOOL, imported);
  expect((await titles(server)).sort()).toEqual([EVENT.title, 'Talk']);
});

test('deleting a calendar promises no whole undo where only a window of dates is listed, as on Open-Xchange', async () => {
  const { mock, account, server } = await onMock();
  account.addCalendar('old', 'Old', 'VEVENT');
  const earliest = `<min-date-time ${CALDAV}>20260101T000000Z</min-date-time>`;
  rewriteReplies(mock, (body, { path }) => (path === HOME ? body.replace('<displayname>Old', `${earliest}$&`) : body));
  const input = { action: 'delete', name: 'Old' };
  expect(await server.refusal('calendar_calendars', input)).toMatch(/^consent_required/);
  const preview = await server.call('calendar_calendars', { ...input, dryRun: true });
  expect(JSON.stringify(preview)).toContain('undo cannot bring those back');
});

test('a server that needs OAuth, as Google does, is said to be unsupported, with the way that works', async () => {
  const { mock, server } = await onMock();
  mock.intercept = (_, response) => response.writeHead(401, { 'WWW-Authenticate': 'Bearer realm="a"' }).end();
  expect(await server.refusal(TOOL, EVENT)).toMatch(/^unsupported: .*OAuth.*EventKit/);
});

test('a server that will not delete a calendar, as Synology will not, gives a clear error', async () => {
  const { mock, account, server } = await onMock();
  account.addCalendar('old', 'Old', 'VEVENT');
  mock.intercept = ({ method }, response) => method === 'DELETE' && response.writeHead(405).end();
  expect(await server.refusal('calendar_calendars', { action: 'delete', name: 'Old' })).toMatch(
    /^unsupported: .*does not let other programs delete.*Nothing was written/,
  );
});
