import { describe, expect, test } from 'vitest';
import { openCalDavEvents } from '../../src/stores/caldav/index.ts';
import { calendar, EVERYTHING, vevent, YEAR_2027 } from '../ical/support.ts';
import { LOGIN } from '../standins/icloud/server.mjs';
import { freePort } from '../support/radicale.ts';
import { mockServer, TIMES } from './support.ts';

const open = (url, timeoutMs) => openCalDavEvents(EVERYTHING, { url, logins: () => LOGIN, timeoutMs });
const failure = (promise) =>
  promise.then(
    () => 'no failure',
    ({ code, message }) => `${code}: ${message}`,
  );
const answering = (when, status, body, headers) => (request, response) =>
  when(request) && response.writeHead(status, headers).end(body);
const always = () => true;
const isPut = ({ method }) => method === 'PUT';
const isListing = ({ path }) => path.endsWith('/calendars/');

async function connected(timeoutMs) {
  const mock = await mockServer();
  const store = open(mock.url, timeoutMs);
  const [{ id: collectionId }] = (await store.collections()).visible;
  const create = (more) =>
    store.create({ collectionId, title: 'New', start: '2027-03-10', end: '2027-03-10', ...more });
  const read = async () => (await store.collections()) && store.find(YEAR_2027);
  return { mock, store, create, read };
}

function endless(_, response) {
  const pour = () => response.write('<a/>'.repeat(50_000), (error) => error ?? setImmediate(pour));
  response.writeHead(207);
  pour();
  return true;
}

describe('a read is an error, never an empty calendar', () => {
  test.each([
    ['a 401', answering(always, 401), /^permission_denied: .*CALDAV_PASSWORD/],
    ['a 503', answering(always, 503), /^store_error: .*unavailable/],
    ['a 500', answering(always, 500), /HTTP 500/],
    ['a web page', answering(always, 200, '<!DOCTYPE html><html>Sign in'), /is a web page/],
    ['a listing cut short', answering(isListing, 207, '<multistatus xmlns="DAV:"><response>'), /not well-formed/],
    ['an empty listing', answering(isListing, 207, '<multistatus xmlns="DAV:"/>'), /lists nothing/],
    ['an endless reply', endless, /over the limit of 32 MiB/],
    ['a redirect loop', answering(always, 307, '', { Location: '/again' }), /redirected more than 5 times/],
  ])('after %s', async (_, intercept, message) => {
    const { mock, read } = await connected();
    mock.intercept = intercept;
    expect(await failure(read())).toMatch(message);
    mock.intercept = undefined;
    expect(await read()).toEqual({ rows: [], warnings: [] });
  });

  test.each([
    ['its head', always],
    ['its body', (_, response) => response.writeHead(207).write('<multistatus') || true],
  ])('after a reply that stalls in %s', async (_, intercept) => {
    const mock = await mockServer();
    mock.intercept = intercept;
    expect(await failure(open(mock.url, 300).collections())).toMatch(/^timeout: .*within 0.3 seconds/);
  });

  test('when nothing listens', async () => {
    const store = open(`http://127.0.0.1:${await freePort()}/`);
    expect(await failure(store.collections())).toMatch(/cannot be reached \(ECONNREFUSED\)/);
  });
});

describe('another origin is sent nothing', () => {
  const member = (href) => `<multistatus xmlns="DAV:"><response><href>${href}a.ics</href></response></multistatus>`;
  test.each([
    ['a redirected read', 'read', (url) => answering(always, 302, '', { Location: url })],
    ['a redirected write', 'create', (url) => answering(isPut, 307, '', { Location: url })],
    ['a listed calendar', 'read', (url) => answering(isListing, 207, member(url))],
    ['a listed item', 'read', (url) => answering(({ method }) => method === 'REPORT', 207, member(url))],
  ])('for %s', async (_, call, pointingTo) => {
    const [world, other] = [await connected(), await mockServer()];
    world.mock.intercept = pointingTo(other.url);
    expect(await failure(world[call]())).toMatch(/^store_error: .*another origin/);
    expect([other.requests, world.mock.account.all()]).toEqual([[], []]);
  });
});

describe('a write', () => {
  test.each([
    [303, /^store_error: .*redirect.*was not made/],
    [412, /^conflict/],
    [403, /^unsupported: .*HTTP 403/],
    [503, /^store_error: .*unavailable/],
    [504, /^outcome_unknown/],
    [200, /^outcome_unknown: .*does not show the item/],
  ])('answered with %i is an error, and is sent once', async (status, message) => {
    const { mock, create } = await connected();
    mock.intercept = answering(isPut, status, '', { Location: '/', 'Retry-After': '0' });
    expect(await failure(create())).toMatch(message);
    expect(mock.requests.filter(({ method }) => /PUT|GET/.test(method))).toHaveLength(1);
    expect(mock.account.all()).toEqual([]);
  });

  test('that times out has an unknown outcome', async () => {
    const { mock, create } = await connected(2_000);
    mock.intercept = isPut;
    expect(await failure(create())).toMatch(/^outcome_unknown: .*may have been made/);
  });

  test('never overwrites or deletes a change made at the same moment', async () => {
    const { mock, store, create } = await connected();
    const { id } = await create();
    mock.account.edit(id, (text) => text.replace('SUMMARY:New', 'SUMMARY:Theirs'));
    expect(await failure(store.update({ id }, { title: 'Ours' }))).toMatch(/^conflict/);
    expect(await failure(store.delete({ id }))).toMatch(/^conflict/);
    expect(mock.account.all()[0].text).toContain('SUMMARY:Theirs');
  });

  test('that moves an item puts it back if the other calendar refuses it', async () => {
    const { mock, store, create } = await connected();
    const { id } = await create();
    const other = await store.createCollection({ title: 'Other' });
    mock.intercept = answering(
      (request) => isPut(request) && request.path.includes('mcp-') && mock.account.all().length === 0,
      507,
    );
    expect(await failure(store.update({ id }, { collectionId: other.id }))).toMatch(/is full/);
    expect(mock.account.all()).toMatchObject([{ folder: 'archive', uid: id }]);
  });

  test('over a limit is refused before it is sent', async () => {
    const { mock, create } = await connected();
    expect(await failure(create({ notes: 'x'.repeat(70_000) }))).toMatch(/^limit_exceeded: .*64 KiB/);
    expect(mock.requests.filter(isPut)).toEqual([]);
  });
});

test('a read waits as long as Retry-After asks, and a long wait keeps later calls away', async () => {
  const { mock, read } = await connected();
  const times = [];
  mock.intercept = answering(() => times.push(Date.now()) === 1, 429, '', { 'Retry-After': '1' });
  await read();
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(990);
  mock.intercept = answering(always, 503, '', { 'Retry-After': '120' });
  const sent = mock.requests.length;
  for (const _ of [1, 2]) expect(await failure(read())).toMatch(/Try again in 1\d\d seconds/);
  expect(mock.requests).toHaveLength(sent + 1);
});

test('a resource over a limit costs that item alone, and a warning names it', async () => {
  const { mock, read } = await connected();
  const many = (count, ...lines) => Array(count).fill(lines).flat();
  const override = vevent('UID:o', 'RECURRENCE-ID:20270310T140000Z');
  const resources = {
    '2 MiB': vevent(TIMES, many(40, `COMMENT:${'x'.repeat(60_000)}`)),
    '20,000 lines': vevent(TIMES, many(20_000, 'COMMENT:x')),
    '64 KiB': vevent(TIMES, `COMMENT:${many(1_000, 'x'.repeat(70)).join('\r\n ')}`),
    '16 levels': vevent(TIMES, many(16, 'BEGIN:X'), many(16, 'END:X')),
    '2,000 events': many(2_001, ...vevent(TIMES)),
    '1,000 edited': many(1_001, ...override),
  };
  for (const [index, lines] of Object.values(resources).entries())
    mock.account.set('archive', `${index}.ics`, calendar(lines));
  // XML cannot carry this character, so it spoils the batch that it is in.
  mock.account.set('archive', 'my é@x', calendar(vevent('UID:fine', 'SUMMARY:Fine', 'COMMENT:\x01', TIMES)));
  const { rows, warnings } = await read();
  expect(rows).toMatchObject([{ title: 'Fine' }]);
  expect(warnings).toEqual(Object.keys(resources).map((limit) => expect.stringContaining(limit)));
});
