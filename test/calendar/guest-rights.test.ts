/** A guest's rights on EventKit. test/caldav/two-copies.test.ts has them on a server. */
import { expect, test } from 'vitest';
import { editStandin, standinEvent } from '../support/helper.ts';
import { serve } from '../support/product.ts';
import { isLive, STORES } from '../support/stores.ts';

const TOOL = 'calendar_events';
const store = isLive ? undefined : STORES.find(({ name }) => name === 'eventkit');

test.skipIf(!store || store.skip)('a guest may set alarms and delete, and is refused the rest', async () => {
  const server = await serve({ env: await store.open(), args: ['--allow=updates,invites'] });
  const recurrence = { frequency: 'weekly', occurrenceCount: 4 };
  const { id } = await server.one(TOOL, {
    action: 'create',
    title: 'Weekly',
    startDate: '2027-03-03T09:00',
    recurrence,
  });
  editStandin(server.env.EVENTKIT_STANDIN_DATA, (data) =>
    Object.assign(standinEvent(data, id), {
      organizer: { url: 'mailto:host@example.com' },
      attendees: [{ url: 'mailto:me@example.com', status: 'accepted', isCurrentUser: true }],
    }),
  );
  const march = () => server.all(TOOL, { startDate: '2027-03', detail: true });
  const first = await march();
  const third = { occurrenceDate: '2027-03-17' };
  for (const input of [
    { action: 'update', span: 'all-events', shift: '1h' },
    { action: 'update', ...third, title: 'Mine' },
    { action: 'update', ...third, span: 'future-events', alarms: [5] },
    { action: 'delete', ...third, span: 'future-events' },
  ])
    expect(await server.refusal(TOOL, { id, ...input })).toMatch(/^unsupported: Someone else.*A guest can/);
  expect(await march()).toEqual(first);

  await server.call(TOOL, { action: 'update', id, span: 'all-events', alarms: [5] });
  await server.call(TOOL, { action: 'delete', id, ...third });
  expect((await march()).map(({ alarms }) => alarms.length)).toEqual([1, 1, 1]);
  await server.call(TOOL, { action: 'delete', id, span: 'all-events' });
  expect(await march()).toEqual([]);
});
