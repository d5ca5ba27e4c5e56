import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { calendar, vevent } from '../ical/support.ts';
import { serve } from '../support/product.ts';
import { isLive, storeNamed } from '../support/stores.ts';
import { TOOL } from './support.ts';

const events = (count) =>
  Array.from({ length: count }, (_, index) => vevent(`UID:${index}`, `SUMMARY:E${index}`, 'DTSTART:20270310T100000Z'));
const DAY = { action: 'read', startDate: '2027-03-10', endDate: '2027-03-10', limit: 1 };
const eventKit = storeNamed('eventkit');

test.skipIf(isLive || !eventKit || eventKit.skip)(
  'one event that EventKit refuses costs its batch nothing',
  async () => {
    const server = await serve({ env: await eventKit.open() });
    const all = events(120);
    all.splice(50, 0, vevent('UID:x', 'SUMMARY:Odd', 'DTSTART:20270310T100000Z', 'RRULE:FREQ=MONTHLY;BYDAY=2WE,9MO'));
    const progress = [];
    const { structuredContent: reply } = await server.client.callTool(
      { name: TOOL, arguments: { action: 'import', ics: calendar(...all) } },
      undefined,
      { onprogress: (each) => progress.push(each) },
    );
    expect([reply.warnings.join(), progress[0]?.total]).toEqual([expect.stringMatching(/Left out.*"Odd"/), 121]);
    expect((await server.call(TOOL, DAY)).total).toBe(120);
    await server.call('history', { action: 'undo', id: reply.changeId });
    expect((await server.call(TOOL, DAY)).total).toBe(0);
  },
);

test('an import that is cancelled leaves whole events and no temporary file', async () => {
  const server = await serve();
  const stop = new AbortController();
  const call = server.client.callTool(
    { name: TOOL, arguments: { action: 'import', ics: calendar(...events(2_000)) } },
    undefined,
    {
      signal: stop.signal,
      onprogress: () => stop.abort(),
    },
  );
  await expect(call).rejects.toThrow();
  const names = () => readdirSync(join(server.env.APPLE_EVENTS_HOME, 'store/default-calendar'));
  await vi.waitFor(() => expect(names().filter((name) => name.endsWith('.tmp'))).toEqual([]), 20_000);
  const { total } = await server.call(TOOL, DAY);
  expect([total < 2_000, names().filter((name) => name.endsWith('.ics')).length]).toEqual([true, total]);
});
