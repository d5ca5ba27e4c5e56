/** What other programs put in a vdir under a running server. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { serve } from '../support/product.ts';
import { calendar, vevent } from './support.ts';

test('a list that is renamed in place has its new name, and leaves the allowlist, at the next call', async () => {
  const server = await serve();
  await server.call('reminders_tasks', { action: 'create', title: 'Milk' });
  const limited = await serve({ env: { ...server.env, REMINDERS_LISTS: 'Reminders' } });
  const lists = async (each) => (await each.all('reminders_tasks', {})).map(({ list }) => list);
  // A file's stamp is trusted only a clock tick after its last change.
  await setTimeout(50);
  expect([await lists(server), await lists(limited)]).toEqual([['Reminders'], ['Reminders']]);
  writeFileSync(join(server.env.APPLE_EVENTS_HOME, 'store/default-list/displayname'), 'Secretive');
  expect([await lists(server), await lists(limited)]).toEqual([['Secretive'], []]);
});

test("a file whose UID is another item's id does not get that id", async () => {
  const server = await serve();
  const day = { startDate: '2027-03-10', endDate: '2027-03-10' };
  const own = await server.one('calendar_events', { action: 'create', title: 'Mine', ...day });
  const file = calendar(vevent(`UID:${own.id}`, 'SUMMARY:Theirs', 'DTSTART:20270310T150000Z'));
  writeFileSync(join(server.env.APPLE_EVENTS_HOME, 'store/default-calendar/theirs.ics'), file);
  const { id } = (await server.all('calendar_events', day)).find(({ title }) => title === 'Theirs');
  const later = await serve({ env: server.env });
  expect((await later.one('calendar_events', { action: 'export', id })).ics).toContain(`UID:${own.id}\r\n`);
  await later.call('calendar_events', { action: 'delete', id });
  expect(await later.all('calendar_events', day)).toMatchObject([{ id: own.id, title: 'Mine' }]);
});
