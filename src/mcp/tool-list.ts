import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import { UNSET } from '../core/gate/blanks.ts';
import type { Policy } from '../core/settings/policy.ts';
import type { ArgumentSchema, ArgumentSchemas } from '../core/tools/argument-schema.ts';
import { advertisedArguments, allowedActions, argumentNames } from '../core/tools/catalog.ts';
import type { Tool } from '../core/tools/definition.ts';

/** Every tool repeats this schema, so it says no more than a caller must rely on. */
const OUTPUT_SCHEMA: ListedTool['outputSchema'] = {
  type: 'object',
  properties: {
    provenance: { type: 'object' },
    now: { type: 'string' },
    records: { type: 'array', items: { type: 'object' } },
    total: { type: 'integer' },
  },
  required: ['provenance', 'now', 'records', 'total'],
};

/** A schema with only the keys that every host takes: Gemini refuses even `additionalProperties`. */
function portable(
  { type, description, enum: values, items, properties }: ArgumentSchema,
  isOptional = true,
): ArgumentSchema {
  return {
    type,
    enum: values && isOptional ? [UNSET, ...values] : values,
    description,
    items: items && portable(items, false),
    properties: properties && portableAll(properties),
  };
}

function portableAll(schemas: ArgumentSchemas): ArgumentSchemas {
  return Object.fromEntries(Object.entries(schemas).map(([name, each]) => [name, portable(each, name !== 'action')]));
}

/** Arguments whose names say what they are for, whichever action takes them. */
const SELF_EXPLANATORY = ['action', 'id', 'limit', 'cursor', 'detail', 'timezone', 'dryRun', 'idempotencyKey', 'items'];

/** A flat schema cannot say which action takes an argument, so its description does, unless it begins so already. */
function withActionNames(tool: Tool, policy: Policy): ArgumentSchemas {
  const actions = allowedActions(tool, policy).map(([name, action]) => ({
    name,
    takes: argumentNames(tool, action, policy),
  }));
  const schemas = advertisedArguments(tool, policy);
  for (const [argument, schema] of Object.entries(schemas)) {
    const owners = actions.filter(({ takes }) => takes.includes(argument)).map(({ name }) => name);
    const [firstWord = ''] = schema.description?.split(/[:,]/) ?? [];
    if (SELF_EXPLANATORY.includes(argument) || owners.length === actions.length || firstWord in tool.actions) continue;
    const others = actions.map(({ name }) => name).filter((name) => !owners.includes(name));
    const which = others.length < owners.length - 1 ? `all but ${others.join(' and ')}` : owners.join(', ');
    schemas[argument] = {
      ...schema,
      description: schema.description ? `${which}: ${schema.description}` : `For ${which}`,
    };
  }
  return schemas;
}

/** A tool with no allowed action is left out. */
export function listTools(tools: Tool[], policy: Policy): ListedTool[] {
  return tools.flatMap((tool) => {
    const effects = allowedActions(tool, policy).map(([, { effect }]) => effect);
    if (effects.length === 0) return [];
    const readOnly = effects.every((effect) => effect === 'read');
    const properties = portableAll(withActionNames(tool, policy)) as ListedTool['inputSchema']['properties'];
    return {
      name: tool.name,
      title: tool.title,
      description:
        readOnly && Object.values(tool.actions).some(({ effect }) => effect !== 'read')
          ? `${tool.description} Only reading is allowed.`
          : tool.description,
      inputSchema: { type: 'object', properties, required: ['action'] },
      outputSchema: OUTPUT_SCHEMA,
      ...(tool.view && { _meta: { ui: { resourceUri: tool.view } } }),
      annotations: {
        readOnlyHint: readOnly,
        destructiveHint: !readOnly,
        openWorldHint: !readOnly && tool.openWorld === true,
      },
    };
  });
}
