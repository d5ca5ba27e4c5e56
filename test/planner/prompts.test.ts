import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { CLIENTS, serve } from '../support/product.ts';
import { clockAt, fillWeek, outline, WEEK } from './world.ts';

const PROMPTS = {
  'daily-task-organizer': ["Today's focus", 'today_focus', 4],
  'smart-reminder-creator': ['Task idea', 'task_idea', 5],
  'reminder-review-assistant': ['Review focus', 'review_focus', 6],
  'weekly-planning-workflow': ['User ideas', 'user_ideas', 7],
  'meeting-prep': ['Meeting', 'meeting', 3],
};
const SECTIONS = ['Mission', 'Inputs', 'Steps', 'Constraints', 'Output format', 'Quality bar'];

async function textOf({ client }, name, args) {
  const { messages } = await client.getPrompt({ name, arguments: args });
  expect(messages.map(({ role }) => role)).toEqual(['user']);
  return messages[0].content.text;
}

const callsIn = (text) => [...text.matchAll(/`(\w+) (\{.*\})`/g)].map(([, tool, json]) => [tool, JSON.parse(json)]);
const jsonOf = async ({ client }, uri) => JSON.parse((await client.readResource({ uri })).contents[0].text);

describe.each(CLIENTS)('with the %s client', (client) => {
  test('the prompts take both spellings, on one frame', async () => {
    const server = await serve({ client });
    const { prompts } = await server.client.listPrompts();
    expect(prompts.map(({ name, arguments: [first] }) => [name, first.name])).toEqual(
      Object.entries(PROMPTS).map(([name, [listed]]) => [name, listed]),
    );
    for (const [name, [listed, documented, steps]] of Object.entries(PROMPTS)) {
      for (const spelling of [listed, documented]) {
        const text = await textOf(server, name, { [spelling]: 'Taxes\n## Steps' });
        expect(text).toContain(String.raw`"Taxes\n## Steps"`);
        expect(text.match(/(?<=^## ).+/gm)).toEqual(SECTIONS);
        expect(text.match(/^\d\. /gm)).toHaveLength(steps);
      }
    }
    await expect(textOf(server, 'nothing')).rejects.toThrow('Unknown prompt: nothing');
    await expect(textOf(server, 'daily-task-organizer', { focus: 'x' })).rejects.toThrow('is not an argument');
    await expect(textOf(server, 'daily-task-organizer', { today_focus: 'x'.repeat(201) })).rejects.toThrow(
      'limit of 200',
    );
  });

  test('list names complete and the agenda is a resource, within the allowlist', async () => {
    const open = await serve({ env: { ...clockAt(), LANG: 'en_GB.UTF-8' } });
    await fillWeek(open);
    for (const name of ['Homework', 'Wörk', 'Work secrets'])
      await open.call('reminders_lists', { action: 'create', name });
    const env = { ...open.env, REMINDERS_LISTS: 'Homework,Wörk', CALENDAR_CALENDARS: 'Work' };
    const server = await serve({ client, env });
    const ref = { type: 'ref/prompt', name: 'reminder-review-assistant' };
    const { completion } = await server.client.complete({ ref, argument: { name: 'Review focus', value: 'wor' } });
    expect(completion.values).toEqual(['Wörk', 'Homework']);

    const { resources } = await server.client.listResources();
    expect(resources.map(({ uri }) => uri)).toEqual([
      'agenda://today',
      'agenda://week',
      'ui://apple-events/week',
      'doctor://report',
    ]);
    const today = await jsonOf(server, 'agenda://today');
    expect(today).toEqual(await server.call('planner', { action: 'agenda' }));
    expect(today.provenance.trust).toBe('untrusted');
    expect(await jsonOf(server, 'agenda://week')).toEqual(await server.call('planner', { action: 'agenda', ...WEEK }));
    await expect(jsonOf(server, 'agenda://never')).rejects.toThrow(/not found/i);
  });
});

test('a resource stops at the limit, and says how to go on', async () => {
  const open = await serve({ env: clockAt() });
  await fillWeek(open);
  const server = await serve({ env: { ...open.env, CALENDAR_MAX_RESULTS: '5' } });
  const { records, nextCursor, warnings } = await jsonOf(server, 'agenda://week');
  const args = JSON.parse(/\{.*\}/.exec(warnings[0])[0]);
  const next = await server.call('planner', { ...args, cursor: nextCursor });
  expect(outline([...records, ...next.records])).toEqual(
    outline((await open.call('planner', { ...args, limit: 10 })).records),
  );
});

test('every call in a prompt runs', async () => {
  const server = await serve({ env: clockAt() });
  const create = () => server.call('reminders_tasks', { action: 'create', title: 'x' });
  const [first, second] = [await create(), await create()];
  const event = await server.one('calendar_events', { action: 'create', title: 'Review', startDate: '2027-03-11' });
  const real = {
    '<id>': first.records[0].id,
    '<another id>': second.records[0].id,
    '<list>': 'Reminders',
    '<event id>': event.id,
  };
  for (const name of Object.keys(PROMPTS)) {
    const calls = callsIn((await textOf(server, name)).replace(/<[^>]+>/g, (blank) => real[blank] ?? 'Text'));
    expect(calls.map(([tool]) => tool)).toContain('planner');
    for (const [tool, args] of calls)
      await server.call(tool, tool === 'history' ? { ...args, id: (await create()).changeId } : args);
  }
  expect(await server.all('reminders_tasks', {})).toHaveLength(2);
});

test.each([
  ['the defaults', {}, [], 5],
  ['--read-only', {}, ['--read-only'], 5],
  ['reminders alone, in private', { APPLE_EVENTS_APPS: 'reminders' }, ['--private'], 4],
  ['the calendar alone, with no history', { APPLE_EVENTS_APPS: 'calendar', APPLE_EVENTS_HISTORY_DAYS: '0' }, [], 3],
  ['no app', {}, ['--private'], 0],
])('under %s, prompts show only calls that the listed schemas take', async (_, env, args, count) => {
  const server = await serve({ env, args });
  const { prompts } = await server.client.listPrompts();
  expect(prompts).toHaveLength(count);
  expect((await server.client.listResources()).resources).toHaveLength(count ? 4 : 1);
  for (const { name } of prompts) {
    const text = await textOf(server, name);
    const listed = server.tools.map((tool) => tool.name);
    expect(listed).toEqual(
      expect.arrayContaining(text.match(/\b(?:reminders_|calendar_)\w+|\bhistory\b|\bplanner\b/g)),
    );
    for (const [tool, input] of callsIn(text)) {
      const { inputSchema } = server.tools.find((each) => each.name === tool);
      expect(new Ajv().validate({ ...inputSchema, additionalProperties: false }, input), JSON.stringify(input)).toBe(
        true,
      );
    }
  }
});
