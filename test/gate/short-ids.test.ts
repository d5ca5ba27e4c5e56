import { readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { shortId } from '../support/ids.ts';
import { dayFromToday, runCli, serve } from '../support/product.ts';
import { can, STORES } from '../support/stores.ts';

const [TASKS, EVENTS] = ['reminders_tasks', 'calendar_events'];

describe.each(STORES)('on $name', (store) => {
  test.skipIf(store.skip)('an id is short, and names its item in a process that has never shown it', async () => {
    const first = await serve({ env: await store.open() });
    const far = can(store, 'distantDates') ? '2061-05-04' : dayFromToday(400, 'UTC');
    const made = [];
    for (const [tool, input] of [
      [TASKS, { title: 'Open', targetList: 'Reminders' }],
      [TASKS, { title: 'Done', targetList: 'Reminders', completed: true }],
      [EVENTS, { title: 'Near', targetCalendar: 'Calendar', startDate: dayFromToday(3, 'UTC') }],
      [EVENTS, { title: 'Far', targetCalendar: 'Calendar', startDate: far }],
    ])
      made.push([tool, await first.one(tool, { action: 'create', ...input })]);

    const second = await serve({ env: first.env });
    for (const [tool, { id, title, storeId: inReply }] of made.reverse()) {
      expect([id.length <= 10, inReply]).toEqual([true, undefined]);
      const full = await second.one(tool, { action: 'read', id });
      expect(full).toMatchObject({ id, title, storeId: expect.stringMatching(/.{11}/) });
      expect(await second.one(tool, { action: 'read', id: full.storeId })).toEqual(full);
    }
    const [tool, { id }] = made[0];
    expect(await second.one(tool, { action: 'delete', id })).toEqual({ id });
    for (const server of [second, await serve({ env: first.env })])
      expect(await server.refusal(tool, { action: 'read', id })).toBe(
        `not_found: Event with ID '${id}' not found. Read again to get a current id.`,
      );
  });
});

test('the command line takes the short ids of a bulk write, and a hidden item is not found by its own', async () => {
  const server = await serve();
  await server.call('reminders_lists', { action: 'create', name: 'Diary' });
  const items = [{ title: 'One' }, { title: 'Two' }, { title: 'Secret', targetList: 'Diary' }];
  const [one, two, secret] = (await server.call(TASKS, { action: 'create', items })).records.map(({ id }) => id);
  const env = { ...server.env, REMINDERS_LISTS: 'Reminders' };
  expect(runCli(['reminders', 'update', one, two, '--completed'], env).status).toBe(0);
  expect((await server.all(TASKS, {})).map(({ title }) => title)).toEqual(['Secret']);
  const said = (id) => runCli(['reminders', 'read', id], env).stderr.replace(id, 'ID');
  expect(said(secret)).toBe(said('aaaaaaaaaa'));
});

test('two store ids with one short id are never taken for each other', async () => {
  const twins = ['reminder-3979839-x', 'reminder-4390172-x'];
  expect(shortId(twins[0])).toBe(shortId(twins[1]));
  const server = await serve();
  await server.call(TASKS, { action: 'create', title: 'Other' });
  const root = join(server.env.APPLE_EVENTS_HOME, 'store');
  const folder = dirname(
    join(
      root,
      readdirSync(root, { recursive: true }).find((name) => name.endsWith('.ics')),
    ),
  );
  for (const uid of twins)
    writeFileSync(
      join(folder, `${uid}.ics`),
      `BEGIN:VCALENDAR\r\nBEGIN:VTODO\r\nUID:${uid}\r\nSUMMARY:${uid}\r\nEND:VTODO\r\nEND:VCALENDAR\r\n`,
    );
  const fresh = await serve({ env: server.env });
  expect(await fresh.refusal(TASKS, { action: 'delete', id: shortId(twins[0]) })).toMatch(
    /^ambiguous: .*"reminder-\d+-x" or "reminder-\d+-x"/,
  );
  expect(await fresh.one(TASKS, { action: 'read', id: twins[1] })).toMatchObject({ title: twins[1] });
});
