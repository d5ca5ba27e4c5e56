/** The error for an argument that an action does not take, with the call that works where there is one. */
import { type AppError, invalidInput, quote } from '../errors.ts';
import type { Policy } from '../settings/policy.ts';
import { allowedActions, argumentNames } from '../tools/catalog.ts';
import type { Action, Tool } from '../tools/definition.ts';

type Arguments = Record<string, unknown>;

export interface Target {
  tool: Tool;
  actionName: string;
  action: Action;
  policy: Policy;
}

const CALL_LENGTH = 400;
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

/** `targetList`, `filterList` and `list_name` are one idea, as are `isCompleted` and `completed`. */
function stemOf(name: string): string {
  const stem = name
    .replace(/^(filter|target|is|show)(?=[A-Z_])/, '')
    .replace(/(?<=.)_?(date|name|s)$/i, '')
    .replaceAll('_', '')
    .toLowerCase();
  return Object.hasOwn(SYNONYMS, stem) ? (SYNONYMS[stem] ?? stem) : stem;
}

function callText(call: Arguments, inWords: string): string {
  const json = JSON.stringify(call);
  return json.length <= CALL_LENGTH ? `${inWords}: ${json}` : `${inWords}.`;
}

/** `given` are the arguments of the call that are not blank. */
export function misplaced(name: string, given: Arguments, { tool, actionName, action, policy }: Target): AppError {
  const takes = argumentNames(tool, action, policy);
  const owners = allowedActions(tool, policy).filter(([, each]) => argumentNames(tool, each, policy).includes(name));
  const twin = takes.find((each) => stemOf(each) === stemOf(name) && !(each in given));
  const { [name]: value, ...rest } = given;
  const problem =
    owners.length > 0
      ? `is not used by ${actionName}, only by ${owners.map(([each]) => each).join(' and ')}`
      : 'is not an argument of this tool';
  const advice = twin
    ? callText({ action: actionName, ...rest, [twin]: value }, `Give ${twin} in its place`)
    : `${actionName} takes: ${takes.join(', ')}. ${callText({ action: actionName, ...rest }, 'Without it')}`;
  return invalidInput(quote(name).slice(1, -1), `${problem}. ${advice}`);
}
