import { beforeEach, describe, expect, test } from 'vitest';
import { TOOLS } from '../../src/apps/tools.ts';
import { isRequired } from '../../src/core/tools/catalog.ts';
import { everyApp } from '../support/every-app.ts';
import { asListed } from '../support/listed.ts';
import { onMac } from '../support/osascript.ts';
import { serve } from '../support/product.ts';

const actionsOf = ({ tools }) =>
  Object.fromEntries(tools.map(({ name, inputSchema }) => [name, inputSchema.properties.action.enum]));
const DEFINED = TOOLS.flatMap((tool) => Object.entries(tool.actions).map(([name, action]) => [tool, name, action]));

describe.skipIf(onMac)('with every app on', () => {
  let mac;
  let server;
  let reminder;
  beforeEach(async () => {
    mac = everyApp();
    server = await serve({ env: mac.env });
    reminder = await server.one('reminders_tasks', { action: 'create', title: 'Budget', subtasks: ['One'] });
    await server.call('calendar_events', { action: 'create', title: 'Budget', startDate: 'tomorrow 9am' });
  });

  test('a tool lists only reads or only writes, and its hints say which', () => {
    const expected = {};
    for (const [tool, action] of DEFINED) {
      const [name, input] = asListed(tool.name, { action });
      expected[name] = [...(expected[name] ?? []), input.action].sort();
    }
    const listed = Object.entries(actionsOf(server)).map(([name, actions]) => [name, actions.toSorted()]);
    expect(Object.fromEntries(listed)).toEqual(expected);
    for (const { name, annotations } of server.tools) {
      const reads = /_read$|^planner$/.test(name);
      expect(annotations, name).toMatchObject({ readOnlyHint: reads, destructiveHint: !reads });
    }
  });

  test('no input schema passes 4,500 bytes, as one host drops every description of a larger one', () => {
    for (const { name, inputSchema } of server.tools)
      expect(Buffer.byteLength(JSON.stringify(inputSchema)), name).toBeLessThanOrEqual(4_500);
  });

  test('every read gives the same from its read tool as from the tool that defines it', async () => {
    const reads = DEFINED.filter(([tool, , { effect }]) => effect === 'read' && tool.name !== 'planner');
    const withoutClock = ({ now, ...result }) => JSON.stringify(result).replace(/DTSTAMP:\w+/g, '');
    for (const [tool, name, action] of reads) {
      const input = {
        action: name,
        ...(isRequired(action, 'id') && { id: mac.visible[tool.name] }),
        ...(isRequired(action, 'reminderId') && { reminderId: reminder.id }),
      };
      const before = await server.call(tool.name, input);
      expect(before.total, `${tool.name} ${name}`).toBeGreaterThan(0);
      expect(withoutClock(await server.call(...asListed(tool.name, input)))).toBe(withoutClock(before));
    }
  });

  test('each read takes the ids of its own kind', async () => {
    const list = await server.one('reminders_read', { action: 'lists' });
    expect(await server.one('reminders_read', { action: 'lists', id: list.id })).toEqual(list);
    expect((await server.one('reminders_read', { action: 'tasks', id: reminder.id })).title).toBe('Budget');
    const { id } = await server.one('calendar_read', { action: 'events' });
    expect((await server.one('calendar_read', { action: 'events', id })).title).toBe('Budget');
  });

  test('a read tool writes nothing, whatever it is sent, and names the tool that would', async () => {
    const history = async () => (await server.call('history_read', { action: 'read' })).records;
    const before = await history();
    for (const [tool, action] of DEFINED.filter(([, , { effect }]) => effect !== 'read')) {
      const readTool = `${tool.name.split('_')[0]}_read`;
      expect(await server.refusal(readTool, { action, id: reminder.id, title: 'x' })).toMatch(
        new RegExp(`^invalid_input: .*only reads; to ${action}, use .*${tool.name}`),
      );
    }
    for (const more of [{ items: [{ action: 'delete', id: reminder.id }] }, { id: reminder.id, title: 'Renamed' }])
      expect(await server.refusal('reminders_read', { action: 'tasks', ...more })).toMatch(/^invalid_input/);
    for (const action of ['constructor', '__proto__', ['delete'], { toString: 'delete' }])
      expect(await server.refusal('reminders_read', { action, id: reminder.id })).toMatch(/^invalid_input/);
    expect(await history()).toEqual(before);
  });

  test('with --read-only, only the read tools and the planner are listed, and the others still read', async () => {
    const readOnly = await serve({ env: server.env, args: ['--read-only'] });
    expect(Object.keys(actionsOf(readOnly)).sort()).toEqual([
      'calendar_read',
      'contacts_read',
      'history_read',
      'mail_read',
      'notes_read',
      'planner',
      'reminders_read',
      'shortcuts_read',
    ]);
    expect((await readOnly.one('reminders_tasks', { action: 'read' })).title).toBe('Budget');
    expect(readOnly.client.getInstructions()).not.toMatch(/change|undo/i);
  });

  test('the first line of the instructions names the apps that are on', async () => {
    const firstLine = ({ client }) => client.getInstructions().split('\n')[0];
    expect(firstLine(server)).toMatch(/Reminders.*Calendar.*Notes.*Mail.*Contacts.*Shortcuts/);
    const line = firstLine(await serve({ env: { APPLE_EVENTS_APPS: 'calendar' } }));
    expect(line).toMatch(/Apple Calendar.*meetings/);
    expect(line).not.toMatch(/Reminders|Mail/);
  });
});
