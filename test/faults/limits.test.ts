import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { calendar, vevent } from '../ical/support.ts';
import { startICloud } from '../standins/icloud/server.mjs';
import { serve } from '../support/product.ts';
import { CALLS, ITEMS, READ_RESOURCES, RESOURCES, SMALL_HEAP } from './over-limits.mjs';

test('on a 256 MiB heap, input past a limit is refused by name and writes nothing', async () => {
  const server = await serve({ env: SMALL_HEAP });
  for (const [name, limit, call] of CALLS) {
    const { content } = await server.raw(...call());
    expect.soft(content[0].text.slice(0, 500), name).toMatch(new RegExp(`^limit_exceeded: .*${limit}`));
  }
  expect((await server.call('history', { action: 'read' })).total).toBe(0);
});

test('on a 256 MiB heap, a CalDAV resource past a limit is left out by name', async () => {
  const mock = await startICloud();
  onTestFinished(mock.close);
  const server = await serve({ env: { ...mock.env, ...SMALL_HEAP } });
  await server.call('calendar_events', { action: 'create', title: 'Fine', startDate: '2027-03-10' });
  for (const [name, limit, resource] of RESOURCES) {
    mock.account.set('archive', 'big.ics', resource());
    expect(await server.call(...READ_RESOURCES), name).toMatchObject({
      records: [{ title: 'Fine' }],
      warnings: [expect.stringContaining(limit)],
    });
  }
});

const TIMES = 'DTSTART:20270310T140000Z\r\n';
const entry = (type, title, lines = '') =>
  `BEGIN:${type}\r\n${lines}UID:${title}\r\nSUMMARY:${title}\r\n${lines.includes('DTSTART') ? '' : TIMES}END:${type}`;

test.each([
  ['VEVENT', 'calendar_events', 'default-calendar', { startDate: '2027-03-08', endDate: '2027-03-14' }],
  ['VTODO', 'reminders_tasks', 'default-list', {}],
])(
  'on a 256 MiB heap, a %s past a limit costs that item alone, in an import and in a vdir',
  async (type, tool, folder, query) => {
    const server = await serve({ env: SMALL_HEAP });
    const path = join(server.env.APPLE_EVENTS_HOME, 'store', folder, 'both.ics');
    for (const [name, limit, lines, before = []] of ITEMS) {
      const big = entry(type, 'Big', lines());
      const ics = calendar(before, big, entry(type, 'Fine'));
      const alone = {
        total: 1,
        records: [{ title: 'Fine' }],
        warnings: [expect.stringMatching(`^(?=.*"Big").*${limit}`)],
      };
      const imported = await server.call(tool, { action: 'import', ics });
      expect(imported, name).toMatchObject(alone);
      await server.call('history', { action: 'undo', id: imported.changeId });
      writeFileSync(path, ics);
      expect(await server.call(tool, { action: 'read', ...query }), name).toMatchObject(alone);
      await server.call(tool, { action: 'delete', id: 'Fine' });
      expect(readFileSync(path, 'utf8') === calendar(before, big), name).toBe(true);
    }
  },
);

test('on a 256 MiB heap, many series that each repeat every minute leave a week readable', async () => {
  const server = await serve({ env: SMALL_HEAP });
  await server.call('calendar_events', { action: 'create', title: 'Fine', startDate: '2027-03-08' });
  const series = (uid, rule) =>
    vevent(`UID:${uid}`, `SUMMARY:${uid}`, 'DTSTART:20270309T000000Z', `RRULE:FREQ=${rule}`);
  const flood = Array.from({ length: 300 }, (_, index) => series(index, 'MINUTELY'));
  writeFileSync(
    join(server.env.APPLE_EVENTS_HOME, 'store/default-calendar/flood.ics'),
    calendar(...flood, series('Pills', 'HOURLY;INTERVAL=8')),
  );
  const read = await server.call('calendar_events', {
    action: 'read',
    startDate: '2027-03-08',
    endDate: '2027-03-14',
    limit: 20,
  });
  expect(read.records.map(({ title }) => title)).toEqual(expect.arrayContaining(['Fine', 'Pills']));
  expect(read.warnings[0]).toContain('50,000 occurrences');
});

test('on a 256 MiB heap, a flood of events or of daily series is refused by its limit', async () => {
  const server = await serve({ env: SMALL_HEAP });
  const ics = calendar('BEGIN:VEVENT\r\nEND:VEVENT\r\n'.repeat(400_000));
  expect(await server.refusal('calendar_events', { action: 'import', ics })).toContain('100,000 events');
  const daily = (_, uid) => vevent(`UID:${uid}`, 'DTSTART:20270101T000000Z', 'RRULE:FREQ=DAILY');
  const path = join(server.env.APPLE_EVENTS_HOME, 'store/default-calendar/flood.ics');
  await server.call('calendar_events', { action: 'create', title: 'Fine', startDate: '2027-03-08' });
  writeFileSync(path, calendar(...Array.from({ length: 2_000 }, daily)));
  const years = { action: 'read', startDate: '2027-01-01', endDate: '2029-12-31' };
  expect(await server.refusal('calendar_events', years)).toMatch(/^limit_exceeded: .*200,000 occurrences/);
});

test('on a 256 MiB heap, one call updates 500 reminders with the longest notes', async () => {
  const roomy = await serve();
  const note = 'A long note. '.repeat(7_690);
  for (let batch = 0; batch < 10; batch++) {
    const items = Array.from({ length: 50 }, (_, index) => ({ title: `Task ${batch} ${index}` }));
    await roomy.call('reminders_tasks', { action: 'create', items, note });
  }
  const ids = (await roomy.all('reminders_tasks', {})).map(({ id }) => id);
  const server = await serve({ env: { ...roomy.env, ...SMALL_HEAP } });
  expect((await server.call('reminders_tasks', { action: 'update', ids, appendNote: 'More' })).total).toBe(500);
});
