/** What calls ask of the helper. These are counts, so they do not depend on the machine. */

import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { trafficMeter } from '../../bench/support/traffic.mjs';
import { slowTest } from '../support/extent.ts';
import { editStandin } from '../support/helper.ts';
import { shortId } from '../support/ids.ts';
import { dayFromToday, environment, runCli, serve, tempFolder } from '../support/product.ts';
import { noSwift, standin, ZONE } from './fixture.ts';

const [TASKS, EVENTS] = ['reminders_tasks', 'calendar_events'];
const day = (days) => dayFromToday(days, ZONE);
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const task = (name, fields) => ({ id: `reminder-${name}`, calendar: 'reminders', title: name, ...fields });
const event = (id, on, fields) => ({ id, calendar: 'calendar', title: 'Event', start: on, end: on, ...fields });

function macWith(edit) {
  const { env: counting, measure } = trafficMeter(tempFolder());
  const file = join(tempFolder(), 'data.json');
  editStandin(file, edit);
  const store = { APPLE_EVENTS_STORE: 'eventkit', APPLE_EVENTS_HELPER: standin, EVENTKIT_STANDIN_DATA: file };
  return { env: environment({ ...store, ...counting }), measure, file };
}

describe.skipIf(noSwift)('reading reminders', () => {
  test('EventKit is asked only for the dates that matter, and overdue ones are counted but not sent', async () => {
    const { env, measure } = macWith((data) => {
      data.reminders = [
        ...many(100, (n) => task(`later-${n}`, { due: day(9) })),
        ...many(100, (n) => task(`old-${n}`, { completed: true, completedAt: `${day(-30)}T12:00:00Z` })),
        ...many(50, (n) => task(`overdue-${n}`, { due: day(-9) })),
        task('yesterday', { due: day(-1) }),
        task('today', { due: day(0) }),
        task('finished', { completed: true, completedAt: `${day(-2)}T12:00:00Z` }),
      ];
    });
    const server = await serve({ env });
    let reply;
    const read = (input) => measure(async () => (reply = await server.call(TASKS, { action: 'read', ...input })));

    const today = await read({ dueWithin: 'today' });
    expect(reply).toMatchObject({ records: [{ title: 'today' }], warnings: [expect.stringContaining('51 overdue')] });
    expect([today.requests, today.objects < 60, today.kB < 3]).toEqual([3, true, true]);
    await read({ dueWithin: 'today', search: 'yesterday' });
    expect(reply.warnings).toContainEqual(expect.stringContaining('1 overdue reminder.'));

    const finished = await read({ completed: true, startDate: day(-7), endDate: day(-1) });
    expect(reply.records).toMatchObject([{ title: 'finished' }]);
    expect([finished.requests, finished.objects < 5]).toEqual([3, true]);
  });
});

describe.skipIf(noSwift)('writing', () => {
  test('a write, and its undo, take a request for each save and few more', async () => {
    const { env, measure } = macWith((data) => {
      data.reminders = many(20, (n) => task(`open-${n}`));
    });
    const server = await serve({ env });
    const ids = (await server.all(TASKS, {})).map(({ id }) => id);
    const weekly = { title: 'Run', startDate: `${day(2)}T09:00`, recurrence: { frequency: 'weekly' } };
    const { id } = await server.one(EVENTS, { action: 'create', ...weekly });
    for (const [tool, input, most] of [
      [TASKS, { id: ids[0], completed: true }, 4],
      [TASKS, { ids, dueDate: day(3) }, 30],
      [EVENTS, { id, occurrenceDate: day(9), shift: '1h' }, 5],
      [EVENTS, { id, span: 'all-events', title: 'Jog' }, 8],
    ]) {
      let changeId;
      const write = await measure(async () => ({ changeId } = await server.call(tool, { action: 'update', ...input })));
      const undo = await measure(() => server.call('history', { action: 'undo', id: changeId }));
      expect(Math.max(write.requests, undo.requests), JSON.stringify([write.ops, undo.ops])).toBeLessThanOrEqual(most);
    }
  });

  slowTest('a new series costs one request, and is not expanded', async () => {
    const { env, measure } = macWith(() => {});
    const server = await serve({ env });
    const daily = (n) => ({ title: `Daily ${n}`, startDate: `${day(2)}T06:00`, recurrence: { frequency: 'daily' } });
    const items = many(30, daily);
    const { requests, objects } = await measure(() => server.call(EVENTS, { action: 'create', items }));
    expect([requests <= 32, objects < 300]).toEqual([true, true]);
    const { warnings } = await server.call(EVENTS, { action: 'create', ...daily(0), dryRun: true });
    expect(warnings.join()).toMatch(/duplicate of the event "Daily 0".*overlaps at least \d{3} more events/);
  });
});

describe.skipIf(noSwift)('a short id in a new process', () => {
  const SECRET = 'oncology-at-the-clinic';
  const withEvents = () =>
    macWith((data) => {
      data.calendars.push({ id: 'health', title: 'Health', source: 'icloud-events', holds: ['events'] });
      data.events = [
        ...many(100, (n) => event(`other-${n}`, day(20))),
        event(SECRET, day(1), { calendar: 'health', title: 'Doctor' }),
        event('distant', '2110-05-04', { title: 'Capsule' }),
      ];
    });
  const read = (id, env) => runCli(['events', 'read', id, '--json'], env);
  const secretId = shortId(`icloud-events:${SECRET}`);

  test('is found at once if it was handed out, from a file that tells nothing of it', async () => {
    const { env, measure } = withEvents();
    expect(runCli(['events', 'read', '--start-date', day(1), '--end-date', day(1)], env).stdout).toContain('Doctor');
    const { requests, objects } = await measure(() => expect(read(secretId, env).stdout).toContain('Doctor'));
    expect([requests, objects < 5]).toEqual([2, true]);

    const folder = join(env.APPLE_EVENTS_HOME, 'ids');
    const files = readdirSync(folder).map((name) => join(folder, name));
    const text = files.map((path) => readFileSync(path, 'utf8')).join();
    const decoded = text.split(/\s/).map((word) => Buffer.from(word, 'base64url').toString());
    expect([text, ...decoded].join()).not.toMatch(new RegExp(`Doctor|oncology|icloud|${secretId}`));
    expect([folder, ...files].map((path) => statSync(path).mode & 0o77)).toEqual([0, 0]);

    writeFileSync(files[0], text.slice(0, -5));
    expect(read(secretId, env).stdout).toContain('Doctor');
    rmSync(folder, { recursive: true });
    expect(read(secretId, env).stdout).toContain('Doctor');
  });

  test.each([[[]], [['--private']]])('of a hidden event reads like a mistyped one, with %j', async (args) => {
    const { env } = withEvents();
    expect(read(secretId, env).stdout).toContain('Doctor');
    const narrow = { ...env, APPLE_EVENTS_APPS: 'calendar', CALENDAR_CALENDARS: 'Calendar' };
    const server = await serve({ env: narrow, args });
    for (const input of [{ action: 'read' }, { action: 'update', title: 'X' }]) {
      const said = async (id) => (await server.refusal(EVENTS, { ...input, id })).replace(id, 'ID');
      expect(await said(secretId)).toBe(await said('aaaaaaaaaa'));
    }
  });

  test('is searched for if it was not, up to a limit that the error states', async () => {
    const { env, measure, file } = withEvents();
    expect(read(shortId('icloud-events:distant'), env).stdout).toContain('Capsule');

    const rules = [{ frequency: 'daily', interval: 1 }];
    editStandin(file, (data) => data.events.push(...many(20, (n) => event(`daily-${n}`, day(0), { rules }))));
    const server = await serve({ env });
    let said;
    const { objects } = await measure(async () => {
      said = await server.refusal(EVENTS, { action: 'read', id: 'aaaaaaaaaa' });
    });
    expect(said).toMatch(/^not_found: .* Some events after 20\d\d-\d\d-\d\d were not searched/);
    expect(objects).toBeLessThan(50_000);
  });
});
