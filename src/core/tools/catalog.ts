/** What a tool takes, and what is left of it under a policy. */

import type * as z from 'zod';
import { effectRefusal, type Policy } from '../settings/policy.ts';
import { type ArgumentSchema, type ArgumentSchemas, argumentSchemas } from './argument-schema.ts';
import { bulkIds, bulkItems, timezone, writeControls } from './arguments.ts';
import type { Action, Restriction, Tool } from './definition.ts';

/**
 * Whether the gate runs the action in the call's `timezone`. An action that declares that argument handles it itself.
 */
export function takesGateZone(action: Action): boolean {
  return action.effect === 'read' && !action.isZoneFixed && !('timezone' in action.input.shape);
}

/** An action's own arguments and the ones that the gate handles for it. */
export function shapeOf(action: Action): Record<string, z.ZodType> {
  if (action.effect === 'read') return { ...action.input.shape, ...(takesGateZone(action) && { timezone }) };
  return {
    ...action.input.shape,
    ...(action.bulk?.idArgument && { ids: bulkIds }),
    ...(action.bulk && { items: bulkItems }),
    ...writeControls,
  };
}

const schemasByTool = new WeakMap<Tool, ArgumentSchemas>();

/** Every argument of every action. Where actions share a name, the first one's schema stands for it. */
export function schemasOf(tool: Tool): ArgumentSchemas {
  let schemas = schemasByTool.get(tool);
  if (!schemas) {
    const shape: Record<string, z.ZodType> = {};
    for (const [name, schema] of Object.values(tool.actions).flatMap((action) => Object.entries(shapeOf(action)))) {
      shape[name] ??= schema;
    }
    schemas = argumentSchemas(shape);
    schemasByTool.set(tool, schemas);
  }
  return schemas;
}

export function restrictionsOf(tool: Tool, action: Action, policy: Policy): Restriction[] {
  const reason =
    Object.keys(policy.apps).length === 0
      ? 'no app is on (APPLE_EVENTS_APPS)'
      : tool.app && effectRefusal(policy, tool.app, action.effect);
  return reason ? [{ reason }] : (action.restrict?.(policy) ?? []);
}

/** The names that an action advertises; with a policy, only those that it allows. */
export function argumentNames(tool: Tool, action: Action, policy?: Policy): string[] {
  const restrictions = policy ? restrictionsOf(tool, action, policy) : [];
  const forbidden = restrictions.flatMap(({ argument, values }) => (values ? [] : [argument]));
  const hidden = [
    ...forbidden,
    ...(tool.unadvertised ?? []),
    ...(takesGateZone(action) && !tool.showsTimes ? ['timezone'] : []),
    ...(action.effect !== 'read' && !tool.loadReplyFormatter ? ['detail'] : []),
  ];
  return Object.keys(shapeOf(action)).filter((name) => !hidden.includes(name));
}

export function allowedActions(tool: Tool, policy: Policy): [string, Action][] {
  return Object.entries(tool.actions).filter(([, action]) =>
    restrictionsOf(tool, action, policy).every(({ argument }) => argument),
  );
}

function withoutUnadvertised({ unadvertised, ...schema }: ArgumentSchema): ArgumentSchema {
  const shown = Object.entries(schema.properties ?? {}).filter(([name]) => !unadvertised?.includes(name));
  return unadvertised ? { ...schema, properties: Object.fromEntries(shown) } : schema;
}

function withoutValues(schema: ArgumentSchema, values: string[]): ArgumentSchema {
  if (schema.items) return { ...schema, items: withoutValues(schema.items, values) };
  return { ...schema, enum: schema.enum?.filter((value) => !values.includes(String(value))) };
}

/** The flat input of a tool, without what the policy forbids. */
export function advertisedArguments(tool: Tool, policy: Policy): ArgumentSchemas {
  const actions = allowedActions(tool, policy);
  const names = new Set(actions.flatMap(([, action]) => argumentNames(tool, action, policy)));
  const restrictions = actions.flatMap(([, action]) => restrictionsOf(tool, action, policy));
  const schemas: ArgumentSchemas = { action: { type: 'string', enum: actions.map(([name]) => name) } };
  for (const [name, schema] of Object.entries(schemasOf(tool))) {
    if (!names.has(name)) continue;
    const values = restrictions.flatMap((restriction) => (restriction.argument === name && restriction.values) || []);
    schemas[name] = values.length > 0 ? withoutValues(schema, values) : withoutUnadvertised(schema);
  }
  return schemas;
}

export function isRequired(action: Action, name: string): boolean {
  return action.input.shape[name]?.safeParse(undefined).success === false;
}
