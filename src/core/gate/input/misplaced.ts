/** The errors for an action or an argument that a tool does not take, with the call that works where there is one. */

import { AppError, escaped, invalidInput, quote } from '../../errors.ts';
import type { Policy } from '../../settings/policy.ts';
import type { Arguments } from '../../tools/arguments.ts';
import { allowedActions, argumentNames } from '../../tools/catalog.ts';
import type { Action, Tool } from '../../tools/definition.ts';
import { asListed } from '../../tools/read-tools.ts';

export type Stray = [name: string, value: unknown];

export interface ActionTarget {
  tool: Tool;
  actionName: string;
  action: Action;
  policy: Policy;
}

const CALL_LENGTH = 400;
const STRAYS_SHOWN = 5;
/** These ask only for the form of the reply, so a call without them does the same. */
const SHAPES_REPLY = /^(sort|order|limit|format|field|verbose|detail)(by)?$/;
/** What other tools call our arguments, by the stem that `stemOf` gives. */
const SYNONYMS: Record<string, string> = {
  query: 'search',
  q: 'search',
  description: 'note',
  summary: 'title',
  zone: 'timezone',
  tz: 'timezone',
  from: 'start',
  to: 'end',
  duration: 'durationminute',
  recurrencerule: 'recurrence',
};
/** What a field of an item stands for, by its stem, when it is given to pick items. */
const MEANT: Record<Action['effect'], Record<string, string[]>> = {
  read: { title: ['search'], due: ['startDate', 'endDate'], date: ['startDate', 'endDate'] },
  write: { date: ['dueDate'] },
  delete: { start: ['occurrenceDate'], date: ['occurrenceDate'] },
};

/** `targetList`, `filterList` and `list_name` are one idea, as are `isCompleted` and `completed`. */
function stemOf(name: string): string {
  const stem = name
    .replace(/^(filter|target|is|show)(?=[A-Z_])/, '')
    .replace(/(?<=.)_?(date|name|s)$/i, '')
    .replaceAll('_', '')
    .toLowerCase();
  return Object.hasOwn(SYNONYMS, stem) ? (SYNONYMS[stem] ?? stem) : stem;
}

/** The action's own arguments that say what `name` was meant to say. */
function twinsOf(name: string, takes: string[], { effect, input }: Action): string[] {
  // A plain `id` or `date` is the one of its kind that the action cannot do without.
  const isNeeded = (each: string): boolean =>
    each.toLowerCase().endsWith(name) && input.shape[each]?.safeParse(undefined).success === false;
  const twin =
    takes.find((each) => stemOf(each) === stemOf(name)) ?? (/^(id|date)$/.test(name) && takes.findLast(isNeeded));
  const meant = MEANT[effect];
  const twins = twin ? [twin] : Object.hasOwn(meant, stemOf(name)) ? (meant[stemOf(name)] ?? []) : [];
  return twins.every((each) => takes.includes(each)) ? twins : [];
}

/** Whether the call would pass validation. In a bulk call, each item brings the required arguments. */
function isValid(call: Arguments, { input }: Action): boolean {
  return (call.ids || call.items ? input.partial() : input).safeParse(call).success;
}

/** The tool's actions as they are listed, and where the others are. */
export function unknownAction(tool: Tool, name: unknown): AppError {
  const given = typeof name === 'string' ? name : JSON.stringify(name);
  const problem = name
    ? `Unknown ${tool.name} action: ${quote(given)}`
    : 'Input validation failed: action: is required';
  const writers = (tool.readsFor ?? []).filter((each) => Object.hasOwn(asListed(each).actions, given));
  const advice = [
    `Use one of: ${Object.keys(asListed(tool).actions).join(', ')}.`,
    tool.readTool && `To read, use ${tool.readTool.name}.`,
    writers.length > 0 && `This tool only reads; to ${given}, use ${writers.map((each) => each.name).join(' or ')}.`,
  ];
  return new AppError('invalid_input', `${problem}. ${advice.filter(Boolean).join(' ')}`);
}

/** `given` are the call's other arguments that are not blank. */
export function misplaced(strays: [Stray, ...Stray[]], given: Arguments, target: ActionTarget): AppError {
  const { tool, actionName, action, policy } = target;
  const takes = argumentNames(tool, action, policy);
  const [[name]] = strays;
  const owners = allowedActions(tool, policy).filter(([, each]) => argumentNames(tool, each, policy).includes(name));
  const problem =
    owners.length > 0
      ? `is not used by ${actionName}, only by ${new Intl.ListFormat('en-GB').format(owners.map(([each]) => each))}`
      : 'is not an argument of this tool';
  const refusal = (advice: string): AppError => invalidInput(escaped(name), `${problem}. ${advice}`);
  const pointer = action.pointers && Object.hasOwn(action.pointers, name) && action.pointers[name];
  if (pointer) return refusal(pointer);

  const call: Arguments = { action: actionName, ...given };
  let dropsSome = false;
  const unmet: string[] = [];
  const steps = strays.slice(0, STRAYS_SHOWN).map(([stray, value], index) => {
    const twins = twinsOf(stray, takes, action).filter((each) => !(each in call));
    for (const twin of twins) call[twin] = value;
    dropsSome ||= twins.length === 0;
    if (twins.length === 0 && !SHAPES_REPLY.test(stemOf(stray))) unmet.push(escaped(stray));
    if (twins.length === 0) return `leave ${index === 0 ? 'it' : escaped(stray)} out`;
    return `give ${twins.join(' and ')} in ${index === 0 ? 'its place' : `place of ${escaped(stray)}`}`;
  });
  const list = dropsSome ? `${actionName} takes: ${takes.join(', ')}. ` : '';
  const idArgument = action.effect === 'read' ? undefined : action.bulk?.idArgument;
  if (idArgument && dropsSome && !(call[idArgument] ?? call.ids ?? call.items))
    return refusal(`${list}Find the items with ${tool.readTool?.name}, and give ${idArgument} or ids.`);
  // What is left of a delete may delete more than was meant.
  if (dropsSome && action.effect === 'delete')
    return refusal(`${list}Without the others, the call may delete more than you mean; dryRun shows what.`);
  // A model would make the call that it is offered, and report a draft without its attachment as done.
  if (unmet.length > 0)
    return refusal(
      `${list}If none of these says what you meant by ${unmet.join(' and ')}, tell the user that this part cannot be done.`,
    );
  const json = JSON.stringify(call);
  const showsCall = strays.length <= STRAYS_SHOWN && json.length <= CALL_LENGTH && isValid(call, action);
  const advice = steps.join(', and ').replace(/^./, (letter) => letter.toUpperCase());
  return refusal(`${list}${advice}${showsCall ? `: ${json}` : '.'}`);
}
