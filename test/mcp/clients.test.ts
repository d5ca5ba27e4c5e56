import Ajv2020 from 'ajv/dist/2020.js';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, test } from 'vitest';
import { version } from '../../package.json';
import { asListed } from '../support/listed.ts';
import { EVERY_CLIENT, serve } from '../support/product.ts';

const EVERY_APP = {
  APPLE_EVENTS_APPS: 'reminders,calendar,notes,mail,contacts,shortcuts',
  NOTES_FOLDERS: '*',
  MAIL_MAILBOXES: '*',
  CONTACTS_GROUPS: '*',
  SHORTCUTS_NAMES: 'One',
};

describe.each(EVERY_CLIENT)('the %s client', (client) => {
  test('creates, reads, changes and deletes, with every result valid under the advertised schema', async () => {
    const server = await serve({ client });
    expect(server.client.getServerVersion()).toMatchObject({ name: 'apple-events-mcp', version });
    expect(server.client.getInstructions()).toContain("not in Apple's apps");
    const ajv = new Ajv2020();
    const call = async (tool, given, summary) => {
      const [name, input] = asListed(tool, given);
      const result = await server.raw(name, input);
      const { inputSchema, outputSchema } = server.tools.find((tool) => tool.name === name);
      expect(result.content.map(({ text }) => text)).toEqual([summary, JSON.stringify(result.structuredContent)]);
      expect(
        ajv.validate(inputSchema, input) && ajv.validate(outputSchema, result.structuredContent),
        ajv.errorsText(),
      ).toBe(true);
      return result.structuredContent.records[0];
    };
    const kinds = [
      ['reminders_lists', 'reminder list', 'reminder lists', { name: 'A' }, { newName: 'B' }],
      ['calendar_calendars', 'calendar', 'calendars', { name: 'A' }, { newName: 'B' }],
      ['reminders_tasks', 'reminder', 'reminders', { title: 'A' }, { title: 'B' }],
      [
        'calendar_events',
        'calendar event',
        'calendar events',
        { title: 'A', startDate: '2027-03-10', endDate: '2027-03-10' },
        { title: 'B' },
      ],
    ];
    for (const [name, one, many, fields, edit] of kinds) {
      const { id } = await call(name, { action: 'create', ...fields }, `Created ${one}.`);
      await call(name, { action: 'update', id, ...edit }, `Updated ${one}.`);
      expect((await call(name, { action: 'read', id }, `Read ${many}.`)).title).toBe('B');
      await call(name, { action: 'delete', id }, `Deleted ${one}.`);
    }
    expect(await server.refusal('nothing', { action: 'read' })).toContain('Unknown tool: nothing');
  });
});

test('schemas are 2020-12 with one plain type for each field', async () => {
  const { tools } = await serve({ env: EVERY_APP });
  const check = (schema) => {
    expect(
      Object.keys(schema).filter(
        (key) =>
          !['type', 'description', 'enum', 'items', 'properties', 'required', 'additionalProperties'].includes(key),
      ),
    ).toEqual([]);
    expect(schema.type).toBeTypeOf('string');
    if (schema.type === 'array') check(schema.items);
    Object.values(schema.properties ?? {}).forEach(check);
  };
  for (const { inputSchema, outputSchema, description, annotations } of tools) {
    for (const schema of [inputSchema, outputSchema]) {
      check(schema);
      new Ajv2020({ strict: true }).compile(schema);
    }
    expect(description.length).toBeLessThan(2_048);
    expect(annotations.readOnlyHint).toBeTypeOf('boolean');
  }
});

test('the tool list stays within its token budget', async () => {
  const tokens = async (env) => countTokens(JSON.stringify({ tools: (await serve({ env })).tools }));
  expect(await tokens({})).toBeLessThanOrEqual(5_200);
  expect(await tokens(EVERY_APP)).toBeLessThanOrEqual(8_000);
});
