/** From a raw call to checked inputs that the policy allows. Nothing is read or written before this passes. */

import * as z from 'zod';
import { AppError, invalidInput, quote } from '../../errors.ts';
import type { Policy } from '../../settings/policy.ts';
import { checkZone } from '../../time/parse.ts';
import { type Arguments, timezone } from '../../tools/arguments.ts';
import { restrictionsOf, schemasOf, shapeOf, takesGateZone } from '../../tools/catalog.ts';
import type { Action, Tool } from '../../tools/definition.ts';
import { inItem } from '../plan.ts';
import { isFiller, normalizeArgument, showsFilling } from './blanks.ts';
import { type ActionTarget, misplaced, type Stray, unknownAction } from './misplaced.ts';

export interface Call {
  tool: Tool;
  actionName: string;
  action: Action;
  /** The checked inputs: one, unless the call has `ids` or `items`. */
  inputs: Arguments[];
  isBulk: boolean;
  dryRun: boolean;
  /** Whether a write's reply gives every field. */
  detail: boolean;
  /** The zone in which a read takes and shows dates, if not the system's. */
  zone?: string;
  /** The arguments whose `false` or `0` was taken for a blank. */
  ignored: string[];
  idempotencyKey?: string;
}

/** How the blanks of a call are read, and what was passed over as one. */
interface Filling {
  isFilled: boolean;
  ignored: Set<string>;
}

const ISSUES_SHOWN = 5;

export function forbidden(what: string, reason: string): AppError {
  return new AppError(
    'forbidden',
    `${what} is not allowed: ${reason}. Only the user can change that, in the settings.`,
  );
}

function findAction(tool: Tool, name: unknown, policy: Policy): ActionTarget {
  const action = typeof name === 'string' && Object.hasOwn(tool.actions, name) ? tool.actions[name] : undefined;
  if (!action || (tool.readsFor && action.effect !== 'read')) throw unknownAction(tool, name);
  const restriction = restrictionsOf(tool, action, policy).find(({ argument }) => !argument);
  if (restriction) throw forbidden(`${tool.name} ${name}`, restriction.reason);
  return { tool, actionName: String(name), action, policy };
}

/** Drops blanks, and refuses arguments that are unknown, that belong to another action, or that the policy forbids. */
function givenArguments(raw: Arguments, target: ActionTarget, { isFilled, ignored }: Filling): Arguments {
  const { tool, action, policy } = target;
  const schemas = schemasOf(tool);
  const shape = shapeOf(action);
  const given: Arguments = {};
  const strays: Stray[] = [];
  for (const [name, rawValue] of Object.entries(raw)) {
    // Every read accepts `detail` and `limit`. A read that does not declare them gives all that there is anyway.
    if (action.effect === 'read' && (name === 'detail' || name === 'limit') && !(name in shape)) continue;
    const schema = Object.hasOwn(schemas, name) ? schemas[name] : undefined;
    const value = schema && normalizeArgument(rawValue, schema, isFilled);
    if (!schema) strays.push([name, rawValue]);
    else if (value === undefined || (name === 'limit' && value === 0)) continue;
    else if (isFilled && (value === false || value === 0)) ignored.add(name);
    else if (name in shape) given[name] = value;
    else if (!isFiller(value)) strays.push([name, value]);
  }
  if (action.effect === 'write')
    tool.refuseImpossible?.(given, Object.fromEntries(strays.filter(([, value]) => !isFiller(value))));
  const [stray, ...others] = strays;
  if (stray) throw misplaced([stray, ...others], given, target);
  for (const { argument = '', values, reason } of restrictionsOf(tool, action, policy)) {
    const value = [given[argument]].flat().find((each) => (values ? values.includes(String(each)) : each));
    if (value) throw forbidden(values ? `${argument} ${quote(String(value))}` : argument, reason);
  }
  return given;
}

function parse<Schema extends z.ZodType>(schema: Schema, given: Arguments): z.output<Schema> {
  const result = schema.safeParse(given, {
    error: (issue) => (issue.input === undefined ? 'is required' : undefined),
  });
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, ISSUES_SHOWN);
  const causes = issues.map(({ path, message }) => `${path.join('.')}: ${message.slice(0, 300)}`).join('; ');
  const isLimit = issues.some((issue) => issue.code === 'custom' && issue.params?.isLimit);
  throw new AppError(isLimit ? 'limit_exceeded' : 'invalid_input', `Input validation failed: ${causes}`);
}

const CONTROLS = ['ids', 'items', 'dryRun', 'idempotencyKey'];

interface Controls {
  ids?: string[];
  items?: Arguments[];
  dryRun?: boolean;
  idempotencyKey?: string;
}

function bulkEntries({ ids, items }: Controls, shared: Arguments, target: ActionTarget): Arguments[] | undefined {
  const idArgument = target.action.effect === 'read' ? undefined : target.action.bulk?.idArgument;
  if (ids && items) throw invalidInput('ids', 'give ids or items, not both.');
  if (!ids || !idArgument) return items;
  if (idArgument in shared) throw invalidInput('ids', `give ${idArgument} or ids, not both.`);
  return [...new Set(ids)].map((id) => ({ [idArgument]: id }));
}

function parseItem(
  { action: actionName, ...item }: Arguments,
  shared: Arguments,
  target: ActionTarget,
  { isFilled, ignored }: Filling,
): Arguments {
  if (actionName && actionName !== target.actionName)
    throw invalidInput('action', 'every item takes the action of the call.');
  const own = givenArguments(item, target, { isFilled: isFilled || showsFilling(item), ignored });
  const control = CONTROLS.find((name) => own[name]);
  if (control) throw invalidInput(control, 'belongs at the top level, not in an item.');
  const input = parse(target.action.input, { ...shared, ...own });
  const groupArgument = target.action.effect === 'read' ? undefined : target.action.bulk?.groupArgument;
  return groupArgument && groupArgument in shared && !(groupArgument in own) ? { ...input, isInGroup: true } : input;
}

export function validate(tool: Tool, { action: actionName, ...raw }: Arguments, policy: Policy): Call {
  const target = findAction(tool, actionName, policy);
  const filling: Filling = { isFilled: showsFilling(raw), ignored: new Set() };
  const given = givenArguments(raw, target, filling);
  const controlShape = Object.entries(shapeOf(target.action)).filter(
    ([name]) => CONTROLS.includes(name) && name in given,
  );
  const controls: Controls = controlShape.length > 0 ? parse(z.object(Object.fromEntries(controlShape)), given) : {};
  const entries = bulkEntries(controls, given, target);
  const inputs = entries?.map((item, index) => {
    try {
      return parseItem(item, given, target, filling);
    } catch (error) {
      throw inItem(error, index);
    }
  });
  return {
    tool,
    actionName: target.actionName,
    action: target.action,
    inputs: inputs ?? [parse(target.action.input, given)],
    isBulk: entries !== undefined,
    dryRun: controls.dryRun === true,
    detail: given.detail === true,
    zone:
      takesGateZone(target.action) && given.timezone
        ? checkZone('timezone', parse(z.object({ timezone }), given).timezone)
        : undefined,
    ignored: [...filling.ignored],
    idempotencyKey: controls.idempotencyKey,
  };
}
