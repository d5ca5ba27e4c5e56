/** What a caller sees when the store behind the gate misbehaves. */
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { editStandin, hasSwift, readStandin, standinHelper } from '../support/helper.ts';
import { serve, tempFolder } from '../support/product.ts';
import { missing } from '../support/requires.ts';

const TOOL = 'reminders_tasks';

describe.skipIf(missing('Swift', hasSwift))('through the helper', () => {
  async function start(env = {}) {
    const file = join(tempFolder(), 'eventkit.json');
    const server = await serve({
      env: {
        APPLE_EVENTS_STORE: 'eventkit',
        APPLE_EVENTS_HELPER: standinHelper(),
        EVENTKIT_STANDIN_DATA: file,
        ...env,
      },
    });
    const { id } = await server.one(TOOL, { action: 'create', title: 'Milk', dueDate: '2027-03-10T16:30' });
    return { server, id, file, set: (fields) => editStandin(file, (data) => Object.assign(data, fields)) };
  }

  test('a write that did not stick is an error', async () => {
    const { server, id, set } = await start();
    set({ quirks: { ignoresWrites: true } });
    expect(await server.refusal(TOOL, { action: 'update', id, dueDate: '2027-03-10T16:15' })).toMatch(
      /^not_saved: .*dueDate/,
    );
    expect(await server.refusal(TOOL, { action: 'delete', id })).toMatch(/^(not_saved|outcome_unknown): /);
  });

  test('a slow read is a timeout, and a slow write has an unknown outcome that a retry does not repeat', async () => {
    const { server, file, set } = await start({ EVENTKIT_CLI_TIMEOUT_MS: '2_500' });
    set({ quirks: { readDelayMs: 60_000 } });
    expect(await server.refusal('calendar_events', { action: 'read' })).toMatch(/^timeout: /);
    set({ quirks: { commitDelayMs: 60_000 } });
    const create = { action: 'create', title: 'Eggs', idempotencyKey: 'k' };
    expect(await server.refusal(TOOL, create)).toMatch(/^outcome_unknown: /);
    set({ quirks: {} });
    const stored = readStandin(file).reminders.length;
    expect(await server.refusal(TOOL, create)).toMatch(/^outcome_unknown: .*not repeated/);
    expect((await server.call(TOOL, { action: 'read' })).total).toBe(stored);
    expect((await server.one('history', { action: 'read' })).outcome).toBe('unknown');
  });

  test('a move that Reminders refuses changes nothing, and is journalled as failed', async () => {
    const { server, id, file } = await start();
    await server.call('reminders_lists', { action: 'create', name: 'Family' });
    editStandin(file, (data) =>
      Object.assign(
        data.calendars.find(({ title }) => title === 'Family'),
        { shared: true },
      ),
    );
    expect(await server.refusal(TOOL, { action: 'update', id, title: 'Moved', targetList: 'Family' })).toMatch(
      /shared/,
    );
    expect(await server.all(TOOL, {})).toMatchObject([{ id, title: 'Milk', list: 'Reminders' }]);
    const entry = await server.one('history', { action: 'read' });
    expect(entry.outcome).toBe('failed');
    expect(await server.refusal('history', { action: 'undo', id: entry.id })).toContain('nothing to undo');
  });

  test('a read-only calendar is refused before a bulk call writes anything', async () => {
    const { server, file } = await start();
    await server.call('calendar_calendars', { action: 'create', name: 'Holidays' });
    editStandin(file, (data) =>
      Object.assign(
        data.calendars.find(({ title }) => title === 'Holidays'),
        { subscribed: true },
      ),
    );
    const create = {
      action: 'create',
      title: 'Trip',
      startDate: '2027-03-10',
      items: [{ title: 'First' }, { targetCalendar: 'Holidays' }],
    };
    expect(await server.refusal('calendar_events', create)).toMatch(/^read_only: Item 2/);
    expect(readStandin(file).events).toEqual([]);
  });
});
