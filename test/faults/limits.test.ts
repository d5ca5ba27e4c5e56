import { expect, onTestFinished, test } from 'vitest';
import { startICloud } from '../standins/icloud/server.mjs';
import { serve } from '../support/product.ts';
import { CALLS, READ_RESOURCES, RESOURCES, SMALL_HEAP } from './over-limits.mjs';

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
