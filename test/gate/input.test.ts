import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { TOOLS } from '../../src/apps/tools.ts';
import { shapeOf } from '../../src/core/tools/catalog.ts';
import { everyApp } from '../support/every-app.ts';
import { sampled } from '../support/extent.ts';
import { asListed } from '../support/listed.ts';
import { onMac } from '../support/osascript.ts';
import { launch, serve } from '../support/product.ts';

let server;
beforeAll(async () => {
  server = await launch({ args: ['--allow=delete-lists'] });
});
afterAll(() => server.close());

const EVENT = { title: 'Dentist', startDate: '2027-03-10T09:00', endDate: '2027-03-10T10:00' };
const task = (input) => server.one('reminders_tasks', { action: 'create', title: 'Milk', detail: true, ...input });

/** What a host that fills in every field sends for one that it has no use for. */
const FILLERS = {
  null: () => null,
  'empty text': () => '',
  'empty values': function empty({ type, properties = {} }) {
    if (type === 'object')
      return Object.fromEntries(Object.entries(properties).map(([name, schema]) => [name, empty(schema)]));
    return { string: '', array: [], boolean: false }[type] ?? 0;
  },
};

describe.each(Object.keys(FILLERS))('every action, with its other fields as %s', (style) => {
  test('does what it does with none of them', async () => {
    const covered = [];
    const call = async (...given) => {
      const [tool, input] = asListed(...given);
      const { properties } = server.tools.find(({ name }) => name === tool).inputSchema;
      const blanks = Object.fromEntries(
        Object.entries(properties).map(([name, schema]) => [name, FILLERS[style](schema)]),
      );
      covered.push(`${tool} ${input.action}`);
      return server.call(tool, { ...blanks, ...input });
    };
    const rich = {
      note: 'Keep',
      dueDate: '2027-03-10T09:00',
      url: 'https://example.com',
      tags: ['a'],
      subtasks: ['One'],
      alarms: [5],
      recurrence: { frequency: 'daily' },
      locationTrigger: { title: 'Shop', latitude: 1, longitude: 2 },
    };
    const [reminder] = (await call('reminders_tasks', { action: 'create', title: 'Milk', detail: true, ...rich }))
      .records;
    const { id: reminderId } = reminder;
    expect((await call('reminders_tasks', { action: 'update', id: reminderId, title: 'Oat milk' })).changed).toEqual([
      'title',
    ]);
    expect((await call('reminders_tasks', { action: 'read' })).records.map(({ id }) => id)).toContain(reminderId);
    const [{ id: subtaskId }] = (await call('reminders_subtasks', { action: 'create', reminderId, title: 'Two' }))
      .records;
    await call('reminders_subtasks', { action: 'update', reminderId, subtaskId, title: 'Second' });
    await call('reminders_subtasks', { action: 'toggle', reminderId, subtaskId });
    await call('reminders_subtasks', { action: 'reorder', reminderId, order: [subtaskId, reminder.subtasks[0].id] });
    expect((await call('reminders_subtasks', { action: 'read', reminderId })).records[0].subtasks[0]).toEqual({
      id: subtaskId,
      title: 'Second',
      isCompleted: true,
    });
    await call('reminders_subtasks', { action: 'delete', reminderId, subtaskId });
    const [toDos] = (await call('reminders_tasks', { action: 'export' })).records;
    expect(toDos.ics).toContain('SUMMARY:Oat milk');
    expect((await call('reminders_tasks', { action: 'import', ics: toDos.ics })).total).toBe(0);
    const [copy] = (await call('reminders_tasks', { action: 'copy', id: reminderId, dryRun: true })).records;
    expect(copy.after).toMatchObject({ title: 'Oat milk', dueDate: reminder.dueDate, tags: ['a'] });
    const { changeId } = await call('reminders_tasks', { action: 'delete', id: reminderId });
    expect((await call('history', { action: 'read' })).records[0].id).toBe(changeId);
    expect((await call('history', { action: 'undo', id: changeId })).records[0].notes).toBe(reminder.notes);

    const [{ id }] = (
      await call('calendar_events', {
        action: 'create',
        ...EVENT,
        note: 'Keep',
        location: 'Here',
        alarms: [5],
        url: 'https://example.com',
      })
    ).records;
    expect((await call('calendar_events', { action: 'update', id, title: 'Doctor' })).changed).toEqual(['title']);
    expect((await call('calendar_events', { action: 'read', startDate: '2027-03-10' })).total).toBe(1);
    const [twin] = (await call('calendar_events', { action: 'copy', id, dryRun: true })).records;
    expect(twin.after).toMatchObject({ title: 'Doctor', notes: 'Keep', location: 'Here' });
    const day = { startDate: '2027-03-10', endDate: '2027-03-10' };
    for (const input of [
      { action: 'agenda' },
      { action: 'conflicts' },
      { action: 'summary' },
      { action: 'free_slots', durationMinutes: 30 },
      { action: 'search', search: 'doctor' },
    ]) {
      const plain = await server.call('planner', { ...input, ...day });
      expect((await call('planner', { ...input, ...day })).records).toEqual(plain.records);
    }
    expect((await call('planner', { action: 'brief', id })).records[0].title).toBe('Doctor');
    const [{ ics }] = (await call('calendar_events', { action: 'export', id })).records;
    await call('calendar_events', { action: 'delete', id });
    await call('calendar_events', { action: 'import', ics });
    expect(await server.one('calendar_events', { action: 'delete', id })).toEqual({ id });
    for (const tool of ['reminders_lists', 'calendar_calendars']) {
      await call(tool, { action: 'create', name: 'A', color: '#112233' });
      expect((await call(tool, { action: 'update', name: 'A', newName: 'B' })).records[0].color).toBe('#112233');
      expect((await call(tool, { action: 'read' })).total).toBe(2);
      await call(tool, { action: 'delete', name: 'B' });
    }
    const advertised = server.tools.flatMap(({ name, inputSchema }) =>
      inputSchema.properties.action.enum.map((action) => `${name} ${action}`),
    );
    expect(covered.toSorted()).toEqual(advertised.toSorted());
  });
});

test.skipIf(onMac).each(sampled(Object.keys(FILLERS)))(
  'so does every action of the other apps, with %s',
  async (style) => {
    const { env, visible } = everyApp();
    const others = await serve({ env });
    const given = {
      title: 'Plain',
      text: 'Plain',
      subject: 'Plain',
      body: 'Plain',
      to: ['a@example.com'],
      organization: 'Plain',
      oldText: 'Budget',
      newText: 'Plainer',
      flagged: true,
      read: true,
    };
    for (const tool of TOOLS.filter(({ name }) => name in visible)) {
      for (const [action, definition] of Object.entries(tool.actions)) {
        const real = Object.entries({
          id: visible[tool.name],
          ...(definition.effect !== 'read' && { ...given, group: 'Team', dryRun: true }),
          ...(action === 'move' && { folder: 'Notes' }),
          // The message has an attachment, which a body would lose.
          ...(action === 'forward' && { body: undefined }),
        });
        const input = {
          action,
          ...Object.fromEntries(real.filter(([name, value]) => value && name in shapeOf(definition))),
        };
        const { records } = await others.call(tool.name, input);
        const [listedName, listedInput] = asListed(tool.name, input);
        const { properties } = others.tools.find(({ name }) => name === listedName).inputSchema;
        const blanks = Object.fromEntries(
          Object.entries(properties).map(([name, schema]) => [name, FILLERS[style](schema)]),
        );
        expect(
          (await others.call(listedName, { ...blanks, ...listedInput })).records,
          `${tool.name} ${action}`,
        ).toEqual(records);
      }
    }
  },
);

test('an update with only blanks points to clear, and changes nothing', async () => {
  const milk = await task({ note: 'Keep', tags: ['a'] });
  const blanks = { note: '', tags: [], url: null, recurrence: { frequency: '', interval: 0 }, clearAlarms: false };
  expect(await server.refusal('reminders_tasks', { action: 'update', id: milk.id, ...blanks })).toMatch(
    /^invalid_input: Nothing to update.*clear/,
  );
  expect(await server.one('reminders_tasks', { action: 'read', id: milk.id })).toEqual(milk);
});

test('numbers, switches, lists and objects may come as JSON text', async () => {
  const milk = await task({
    priority: '5',
    completed: 'false',
    tags: '["a","b"]',
    alarms: ['10', '{"relativeOffset":0}'],
    dueDate: '2027-03-10T09:00',
    recurrence: '{"frequency":"weekly","interval":"2"}',
  });
  expect(milk).toMatchObject({
    priority: 5,
    tags: ['a', 'b'],
    alarms: [{ relativeOffset: -600 }, { relativeOffset: 0 }],
    recurrenceRules: [{ interval: 2 }],
  });
  expect(await task({ title: 'null', note: '[1]', subtasks: ['42', 'true'] })).toMatchObject({
    title: 'null',
    subtasks: [{ title: '42' }, { title: 'true' }],
  });
});

test.each([
  [
    { action: 'create', title: 'x', due: '2027-03-10' },
    /due: is not an argument of this tool. Give dueDate in its place: .*"dueDate":"2027-03-10"/,
  ],
  [{ action: 'create', title: 'x', constructor: 1 }, /constructor: is not an argument/],
  [
    { action: 'read', title: 'Milk' },
    /title: is not used by read, only by create, update and copy. Give search in its place: .*"search":"Milk"/,
  ],
  [{ action: 'read', dueDate: 'friday' }, /: \{"action":"read","startDate":"friday","endDate":"friday"\}$/],
  [{ action: 'create', title: 'x', date: 'friday' }, /Give dueDate in its place: /],
  [{ action: 'read', priority: 1 }, /Give filterPriority in its place\.$/],
  [
    { action: 'create', title: 'x', list: 'A', notes: 'b', sort: 'due' },
    /leave sort out: .*"targetList":"A","note":"b"\}$/,
  ],
  [{ action: 'update', search: 'Milk', completed: true }, /Find the items with reminders_read, and give id or ids\.$/],
  [{ action: 'update', id: 'x', subtasks: ['a'] }, /with reminders_subtasks/],
  [{ action: 'delete', id: 'x', dueDate: 'friday' }, /may delete more than you mean[^{]*$/],
  [{ action: 'read', dryRun: true }, /dryRun: is not used by read/],
  [{ action: 'create' }, /title: is required/],
  [{ action: 'create', title: '  ' }, /title: holds only spaces/],
  [{ action: 'create', title: 'a\u0000b' }, /U\+0000/],
  [{ action: 'create', title: 'a\ud800' }, /U\+D800/],
  [{ action: 'create', title: 'x', note: 'a\n---SUBTASKS---\nb' }, /checklist marker/],
  [{ action: 'create', title: 'x', priority: 10 }, /priority/],
  [{ action: 'create', title: 'x', alarms: [-5] }, /alarms/],
  [{ action: 'create', title: 'x', alarms: [5] }, /Give dueDate too/],
  [{ action: 'create', title: 'x', note: 'a', clear: ['note'] }, /Do one or the other/],
  [{ action: 'create', title: 'x', dueDate: '2027-03-10', recurrence: { frequency: 'daily', every: 2 } }, /every/],
  [
    { action: 'create', title: 'x', dueDate: '2027-03-10', recurrence: { frequency: 'daily', interval: 0 } },
    /interval/,
  ],
  [
    {
      action: 'create',
      title: 'x',
      dueDate: '2027-03-10',
      recurrence: { frequency: 'daily', interval: 2, daysOfWeek: [2] },
    },
    /only for weekly/,
  ],
  [
    {
      action: 'create',
      title: 'x',
      dueDate: '2027-03-10',
      recurrence: { frequency: 'weekly', daysOfWeek: ['2nd Monday'] },
    },
    /does not occur/,
  ],
  [
    { action: 'create', title: 'x', dueDate: '2027-03-10', recurrence: { frequency: 'daily', endDate: '2027-03-09' } },
    /before the first/,
  ],
  [{ action: 'fetch' }, /Unknown reminders_tasks action: "fetch". Use one of: create, .* To read, use reminders_read/],
  [{}, /action: is required/],
])('refuses %j', async (input, reason) => {
  const text = await server.refusal('reminders_tasks', input);
  expect(text).toMatch(/^invalid_input: /);
  expect(text).toMatch(reason);
});

test('input past a limit is refused by name', async () => {
  const refusal = (input) => server.refusal('reminders_tasks', { action: 'create', title: 'x', ...input });
  expect(await refusal({ title: 'x'.repeat(1001) })).toMatch(/^limit_exceeded: .*title.*1,000/);
  expect(await refusal({ note: 'x'.repeat(12_000_000) })).toMatch(/^limit_exceeded: .*note.*100,000/);
  expect(await refusal({ items: Array(501).fill({ title: 'x' }) })).toMatch(/^limit_exceeded: .*items.*500/);
  expect(
    await server.refusal('calendar_events', { action: 'read', startDate: '2000-01-01', endDate: '2021-01-01' }),
  ).toMatch(/^limit_exceeded: .*20 years/);
  const full = await task({ title: 'x'.repeat(1000), note: 'y'.repeat(100_000) });
  expect(await server.refusal('reminders_tasks', { action: 'update', id: full.id, appendNote: 'more' })).toMatch(
    /^limit_exceeded/,
  );
});

test.each([
  'javascript:alert(1)',
  'FILE:///etc/passwd',
  'data:text/html,x',
  'example.com',
  'https://example.com/a b',
  'http://localhost:3000',
  'http://LOCALHOST./',
  'http://127.1',
  'http://0x7f000001',
  'http://2130706433',
  'http://192.168.1.1',
  'http://172.31.0.1',
  'https://[::1]/',
  'http://[::ffff:10.0.0.1]',
  'http://[64:ff9b::a00:1]',
  'http://[fd00::1]',
  'http://240.0.0.1',
])('does not store the URL %s', async (url) => {
  expect(await server.refusal('reminders_tasks', { action: 'create', title: 'x', url })).toMatch(
    /^invalid_input: .*url/,
  );
  expect(await server.refusal('calendar_events', { action: 'create', ...EVENT, url })).toMatch(/^invalid_input: .*url/);
});

test.each([
  'mailto:a@example.com',
  'obsidian://open?vault=a',
  'http://printer.local',
  'https://172.32.0.1/',
  'https://例え.jp/é',
])('stores the URL %s', async (url) => {
  expect((await task({ url })).url).toBe(url);
});

test('names match exactly first, then ignoring case, and two matches list their ids', async () => {
  const lists = [];
  for (const name of ['Caf\u00e9', 'CAF\u00c9', '🛒 Groceries'])
    lists.push(await server.one('reminders_lists', { action: 'create', name }));
  expect((await task({ targetList: 'Cafe\u0301' })).listId).toBe(lists[0].id);
  expect((await task({ targetList: '🛒 groceries' })).listId).toBe(lists[2].id);
  const text = await server.refusal('reminders_tasks', { action: 'create', title: 'x', targetList: 'café' });
  expect(text).toMatch(/^ambiguous: /);
  for (const { id } of lists.slice(0, 2)) expect(text).toContain(id);
});

test('a time that the clocks skip or repeat is resolved with a warning', async () => {
  const at = (dueDate) => server.call('reminders_tasks', { action: 'create', title: dueDate, dueDate });
  expect(await at('2027-03-14T02:30')).toMatchObject({
    records: [{ dueDate: '2027-03-14T03:30:00-04:00' }],
    warnings: [expect.stringContaining('moved forward')],
  });
  expect(await at('2027-11-07T01:30')).toMatchObject({
    records: [{ dueDate: '2027-11-07T01:30:00-04:00' }],
    warnings: [expect.stringContaining('twice')],
  });
  expect((await at('2027-11-07T01:30-05:00')).records[0].dueDate).toBe('2027-11-07T01:30:00-05:00');
});
