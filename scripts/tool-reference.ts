/** Renders docs/reference/tools.md from the tool definitions. `pnpm docs:tools` writes it, and a test fails if it drifts. */
import type { ArgumentSchema } from '../src/core/tools/argument-schema.ts';
import { argumentNames, isRequired, schemasOf } from '../src/core/tools/catalog.ts';
import type { Tool } from '../src/core/tools/definition.ts';
import { asListed } from '../src/core/tools/read-tools.ts';

/** Said once at the top, not under each tool. */
const SHARED: Record<string, string> = {
  limit: 'The most records on a page.',
  cursor: 'The `nextCursor` of the same call, for its next page.',
  detail: 'Gives all fields, and full text.',
  dryRun: 'Previews a write.',
  idempotencyKey: 'Makes a retry of a write safe.',
};

function typeOf(schema: ArgumentSchema): string {
  const { type, items, properties } = schema;
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(', ');
  if (items) return `list of ${items.type === 'object' ? 'objects' : typeOf(items)}`;
  return properties
    ? `object: ${Object.keys(properties)
        .map((name) => `\`${name}\``)
        .join(', ')}`
    : String(type);
}

function section(tool: Tool): string {
  const actions = Object.entries(tool.actions);
  const rows = Object.entries(schemasOf(tool)).flatMap(([name, schema]) => {
    if (name in SHARED) return [];
    const users = actions.filter(([, action]) => argumentNames(tool, action).includes(name));
    const usedBy = users.map(([actionName, action]) => (isRequired(action, name) ? `**${actionName}**` : actionName));
    return users.length > 0
      ? `| \`${name}\` | ${typeOf(schema)} | ${usedBy.join(', ')} | ${schema.description ?? ''} |`
      : [];
  });
  const older = tool.unadvertised
    ?.filter((name) => name in schemasOf(tool))
    .map((name) => `\`${name}\``)
    .join(', ');
  const nouns = (tool.readsFor ?? [tool]).map(({ noun }) => `\`${noun}\``);
  return [
    `## \`${tool.name}\``,
    `${tool.description} On the command line: ${nouns.join(', ')}.`,
    [
      '| Action | Effect | What it does |',
      '|---|---|---|',
      ...actions.map(([name, { effect, description }]) => `| \`${name}\` | ${effect} | ${description} |`),
    ].join('\n'),
    ['| Argument | Type | Actions | Notes |', '|---|---|---|---|', ...rows].join('\n'),
    ...(older ? [`Also accepted, and not advertised: ${older}.`] : []),
  ].join('\n\n');
}

export function toolReference(tools: Tool[]): string {
  const intro =
    'Generated from the tool definitions by `pnpm docs:tools`. Every tool takes `action`. An action in bold requires the argument. ' +
    '[Calls and results](calls.md) has the rules that all tools share.';
  const shared = [
    '| Argument | Meaning, wherever it applies |',
    '|---|---|',
    ...Object.entries(SHARED).map(([name, text]) => `| \`${name}\` | ${text} |`),
  ].join('\n');
  return `${['# Tool reference', intro, shared, ...tools.map(asListed).map(section)].join('\n\n')}\n`;
}
