import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import { UNSET } from '../core/gate/input/blanks.ts';
import type { Policy } from '../core/settings/policy.ts';
import type { ArgumentSchema, ArgumentSchemas } from '../core/tools/argument-schema.ts';
import { advertisedArguments, allowedActions } from '../core/tools/catalog.ts';
import type { Tool } from '../core/tools/definition.ts';
import { asListed } from '../core/tools/read-tools.ts';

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

/** A tool with no allowed action is left out. */
export function listTools(tools: Tool[], policy: Policy): ListedTool[] {
  return tools.map(asListed).flatMap((tool) => {
    const effects = allowedActions(tool, policy).map(([, { effect }]) => effect);
    if (effects.length === 0) return [];
    const readOnly = effects.every((effect) => effect === 'read');
    const properties = portableAll(advertisedArguments(tool, policy)) as ListedTool['inputSchema']['properties'];
    return {
      name: tool.name,
      title: tool.title,
      description: tool.description,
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
