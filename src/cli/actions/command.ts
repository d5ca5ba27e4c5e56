/** One action of a tool, as a command. */

import type { Command, Option } from 'commander';
import { AppError, invalidInput } from '../../core/errors.ts';
import { optionName } from '../../core/own-command.ts';
import type { Arguments } from '../../core/tools/arguments.ts';
import { argumentNames, isRequired, schemasOf, shapeOf } from '../../core/tools/catalog.ts';
import type { Action, Tool } from '../../core/tools/definition.ts';
import { examplesHelp } from '../help/examples.ts';
import { helpFor } from '../help/help.ts';
import { OPTION_ALIASES, withPlainValues } from './aliases.ts';
import { optionFor, optionsOf, type SettingsFor } from './options.ts';
import { runAction } from './run.ts';

/** How an everyday command differs from the action behind it. */
export interface CommandVariant {
  /** Arguments that the command always gives. It then offers only the options in `only`. */
  fixed?: Arguments;
  only?: string[];
}

const FOR_SCRIPTS = ['ids', 'items', 'idempotencyKey', 'cursor'];
/** Options that are accepted but not listed, since they do nothing on a new item. */
const UNLISTED = ['create clear'];

/**
 * The arguments that a person gives without an option: the required ids and title, or else the one thing looked for.
 */
function positionalsOf(actionName: string, action: Action): string[] {
  const takes = (name: string): boolean => name in action.input.shape;
  const required = ['reminderId', 'subtaskId', 'id', 'title', 'name'].filter((name) => isRequired(action, name));
  if (actionName === 'attachment') return [...required, 'name'];
  if (required.length > 0) return required;
  return (actionName === 'search' ? ['search'] : ['name', 'id']).filter(takes).slice(0, 1);
}

/** More words than names are several ids if the last name may repeat, and otherwise one text typed without quotes. */
function positionalArguments(names: string[], words: string[], given: Arguments, repeated?: string): Arguments {
  // Options take their places first, so that `toggle --reminder-id A B` reads B as the subtask.
  const open = names.filter((name) => given[name] === undefined);
  const last = open.at(-1);
  if (words.length > 0 && last === undefined)
    throw invalidInput(names.at(-1) ?? '', 'was given twice, as an option and without one.');
  const named = Object.fromEntries(open.slice(0, words.length).map((name, index) => [name, words[index]]));
  if (last === undefined || words.length <= open.length) return named;
  const rest = words.slice(open.length - 1);
  return last === repeated ? { ...named, [last]: undefined, ids: rest } : { ...named, [last]: rest.join(' ') };
}

export function actionOptions(tool: Tool, actionName: string, only?: string[]): Option[] {
  const action = tool.actions[actionName];
  if (!action) return [];
  const schemas = schemasOf(tool);
  const names = argumentNames(tool, action);
  return (only ?? Object.keys(shapeOf(action))).map((name) => {
    const schema = schemas[name] ?? {};
    const help = helpFor(tool.noun, actionName, name, schema.description);
    const alias = name === 'calendars' && names.includes('filterCalendar') ? undefined : OPTION_ALIASES[name];
    const option = optionFor(name, schema, isRequired(action, name) ? `${help} (required)` : help, alias);
    return option
      .hideHelp(!names.includes(name) || UNLISTED.includes(`${actionName} ${name}`))
      .helpGroup(FOR_SCRIPTS.includes(name) ? 'For scripts:' : 'Options:');
  });
}

export function addAction(
  command: Command,
  tool: Tool,
  actionName: string,
  settingsFor: SettingsFor,
  variant: CommandVariant = {},
): void {
  const action = tool.actions[actionName];
  if (!action) return;
  const schemas = schemasOf(tool);
  const { fixed, only } = variant;
  const positionals = positionalsOf(actionName, action);
  const repeated = action.effect === 'read' ? undefined : action.bulk?.idArgument;
  for (const name of positionals) {
    const isOpenEnded = name === positionals.at(-1) && [repeated, 'search', 'id'].includes(name);
    const label = OPTION_ALIASES[name] ?? optionName(name);
    command.argument(`[${label}${isOpenEnded ? '...' : ''}]`, helpFor(tool.noun, actionName, name));
  }
  for (const option of actionOptions(tool, actionName, only)) command.addOption(option);
  const path = [command.parent?.parent && command.parent.name(), command.name()].filter(Boolean).join(' ');
  command
    .description(command.description() || action.description)
    .addHelpText('after', examplesHelp(path))
    .action(async () => {
      const { json, flags, own } = optionsOf(command);
      const words = [...command.args];
      // In `update --completed ID`, the switch has taken the id for its value.
      for (const [name, value] of Object.entries(own)) {
        if (
          schemas[name]?.type !== 'boolean' ||
          typeof value !== 'string' ||
          /^(true|false|yes|no|on|off|0|1|)$/i.test(value)
        )
          continue;
        if (words.length > 0 || !positionals.some((each) => own[each] === undefined)) continue;
        words.push(value);
        own[name] = true;
      }
      const args = { action: actionName, ...own, ...positionalArguments(positionals, words, own, repeated), ...fixed };
      if (isRequired(action, 'id') && !['id', 'ids', 'items'].some((name) => name in args))
        throw new AppError('invalid_input', `Say which one. ${helpFor(tool.noun, actionName, 'id')} will do.`);
      await runAction(settingsFor(flags), tool, withPlainValues(args, schemas.dueWithin?.enum), json);
    });
}
