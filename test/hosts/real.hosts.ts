import { expect, test } from 'vitest';
import { everyApp } from '../support/every-app.ts';
import { serve } from '../support/product.ts';
import { HOSTS, userOf } from './hosts.ts';

const titles = (items) => items.map(({ title }) => title);
const changeIn = (result) => /"changeId":"([^"]+)"/.exec(result)?.[1];

test.each(Object.keys(HOSTS))('%s reads, creates and undoes through the helper', async (name) => {
  const user = userOf(name);
  user.run('add', 'Rent', '--due', 'tomorrow');
  user.run('events', 'create', 'Dentist', '--start', 'tomorrow 9am');
  const { results } = await user.ask([
    ['reminders_read', { action: 'tasks' }],
    ['calendar_read', { action: 'events' }],
    ['reminders_tasks', { action: 'create', title: 'Milk', dueDate: 'tomorrow 5pm' }],
    ['calendar_events', { action: 'create', title: 'Lunch', startDate: 'tomorrow noon' }],
  ]);
  expect(results.slice(0, 2)).toEqual([expect.stringContaining('"Rent"'), expect.stringContaining('"Dentist"')]);
  expect([titles(user.stored().reminders), titles(user.stored().events)]).toEqual([
    ['Rent', 'Milk'],
    ['Dentist', 'Lunch'],
  ]);

  await user.ask(results.slice(2).map((result) => ['history', { action: 'undo', id: changeIn(result) }]));
  expect([titles(user.stored().reminders), titles(user.stored().events)]).toEqual([['Rent'], ['Dentist']]);
});

test('with its default approvals, Codex runs every read and no write, and shows the model our descriptions', async () => {
  const { env, visible } = everyApp();
  const user = userOf('codex', env);
  const made = (...words) => JSON.parse(user.run(...words, '--json').stdout).records[0].id;
  const reminderId = made('reminders', 'create', 'Rent', '--subtasks', 'One');
  const eventId = made('events', 'create', 'Dentist', '--start', 'tomorrow 9am');
  const before = user.stored();
  const needs = (tool, action) =>
    ({
      subtasks: { reminderId },
      brief: { id: eventId },
      search: { search: 'budget' },
    })[action] ??
    (/^(read|thread|attachment)$/.test(action)
      ? { id: tool === 'shortcuts_read' ? undefined : visible[tool.replace('_read', '')] }
      : {});

  const server = await serve({ env: { ...user.env, APPLE_EVENTS_HOME: undefined, APPLE_EVENTS_STORE: undefined } });
  const callsOf = (tools) =>
    tools.flatMap(({ name, inputSchema }) =>
      inputSchema.properties.action.enum.map((action) => [name, { action, ...needs(name, action) }]),
    );
  const isRead = ({ name }) => /_read$|^planner$/.test(name);
  const reads = callsOf(server.tools.filter(isRead));
  const writes = [
    ['reminders_tasks', { action: 'create', title: 'Milk' }],
    ['reminders_tasks', { action: 'delete', id: reminderId }],
    ...callsOf(server.tools.filter((tool) => !isRead(tool))),
  ];
  const { results, tools, requests } = await user.ask([...reads, ...writes], { approves: false });

  for (const [index, call] of reads.entries()) expect(results[index], JSON.stringify(call)).toContain('"provenance"');
  for (const result of results.slice(reads.length)) expect(result).toMatch(/requires approval|cancelled|rejected/);
  expect(user.stored()).toEqual(before);
  for (const { name, description, inputSchema } of server.tools) {
    const shown = tools.find((tool) => tool.name === name);
    expect(shown.description).toContain(description);
    for (const [argument, schema] of Object.entries(inputSchema.properties))
      expect(shown.parameters.properties[argument].description, `${name} ${argument}`).toBe(schema.description);
  }
  expect(JSON.stringify(requests[0])).toContain(server.client.getInstructions().split('\n')[0]);
});
