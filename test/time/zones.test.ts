import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { serve, tempFolder } from '../support/product.ts';
import { missing } from '../support/requires.ts';
import { can, STORES } from '../support/stores.ts';

const [TASKS, EVENTS] = ['reminders_tasks', 'calendar_events'];
const timezone = 'Asia/Tokyo';

describe.each(STORES)('on $name', (store) => {
  test.skipIf(store.skip)('a read with a timezone takes and shows days as they are there', async () => {
    const server = await serve({ env: await store.open() });
    const events = [
      ['Sunday off', '2027-03-07'],
      ['Monday off', '2027-03-08'],
      ['Before', '2027-03-07T09:00'],
      ['Call', '2027-03-07T19:00'],
      ['After', '2027-03-08T11:00'],
    ].map(([title, startDate]) => ({ title, startDate }));
    await server.call(EVENTS, { action: 'create', targetCalendar: 'Calendar', items: events });
    const tasks = events.map(({ title, startDate }) => ({ title, dueDate: startDate }));
    await server.call(TASKS, { action: 'create', targetList: 'Reminders', items: tasks });

    const monday = { startDate: '2027-03-08', endDate: '2027-03-08' };
    const shown = (records) => records.map((each) => `${each.title} ${each.startDate ?? each.dueDate}`).sort();
    const expected = ['Call 2027-03-08T09:00:00+09:00', 'Monday off 2027-03-08'];
    const [read, plain] = await Promise.all([
      server.call(EVENTS, { action: 'read', ...monday, timezone }),
      server.all(EVENTS, monday),
    ]);
    expect([shown(read.records), read.window, read.now.slice(19)]).toEqual([expected, monday, '+09:00']);
    expect(shown(plain)).toEqual(['After 2027-03-08T11:00:00-05:00', 'Monday off 2027-03-08']);
    expect(shown(await server.all(TASKS, { ...monday, timezone }))).toEqual(expected);
    const agenda = await server.all('planner', { action: 'agenda', ...monday, timezone });
    expect(shown(agenda.filter(({ kind }) => kind === 'event'))).toEqual(expected);
    expect(await server.refusal(EVENTS, { action: 'read', timezone: 'JST' })).toContain('is not a time zone name');
  });
});

test('a floating time stays in the system’s zone, whichever zone first reads it', async () => {
  const first = await serve();
  const ics = 'BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:a\nSUMMARY:Tea\nDTSTART:20270308T160000\nEND:VEVENT\nEND:VCALENDAR';
  await first.call(EVENTS, { action: 'import', ics });
  const server = await serve({ env: first.env });
  const start = async (input) =>
    (await server.one(EVENTS, { action: 'read', startDate: '2027-03-07', ...input })).startDate;
  expect([await start({ timezone }), await start()]).toEqual([
    '2027-03-09T06:00:00+09:00',
    '2027-03-08T16:00:00-05:00',
  ]);
});

const cannotMount =
  process.platform !== 'linux' ||
  missing('mount namespaces', spawnSync('unshare', ['--map-root-user', '--mount', 'true']).status === 0);

describe.each(STORES.filter((store) => can(store, 'zones')))('on $name', (store) => {
  test.skipIf(store.skip || cannotMount)('the server follows the system’s zone', async () => {
    // The server gets an /etc of its own, so the machine's zone is not touched.
    const etc = tempFolder();
    for (const name of ['hosts', 'passwd']) if (existsSync(`/etc/${name}`)) cpSync(`/etc/${name}`, join(etc, name));
    const setZone = (zone) => {
      rmSync(join(etc, 'localtime'), { force: true });
      symlinkSync(`/usr/share/zoneinfo/${zone}`, join(etc, 'localtime'));
      writeFileSync(join(etc, 'timezone'), `${zone}\n`);
    };
    setZone('America/New_York');
    const through = ['unshare', '--map-root-user', '--mount', 'sh', '-c', 'mount --bind "$0" /etc && exec "$@"', etc];
    const server = await serve({ env: { ...(await store.open()), TZ: undefined }, through });
    const create = (input) => server.one(EVENTS, { action: 'create', title: 'Tea', detail: true, ...input });
    expect(await create({ startDate: 'tomorrow 9am' })).toMatchObject({ timeZone: 'America/New_York' });
    await create({ title: 'Off', startDate: '2031-03-10' });

    setZone(timezone);
    const { startDate, timeZone } = await create({ startDate: 'tomorrow 9am' });
    expect([startDate.slice(10), timeZone]).toEqual(['T09:00:00+09:00', timezone]);
    await create({ title: 'Off too', startDate: '2031-03-10' });
    const days = await server.all(EVENTS, { startDate: '2031-03-10', endDate: '2031-03-10' });
    expect(days.map((each) => [each.startDate, each.endDate])).toEqual(Array(2).fill(['2031-03-10', '2031-03-10']));
  });
});
