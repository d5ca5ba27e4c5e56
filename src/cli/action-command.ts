/** One action of a tool, as a command. */
import type { Command } from 'commander';
import { invalidInput } from '../core/errors.ts';
import { argumentNames, isRequired, schemasOf } from '../core/tools/catalog.ts';
import type { Action, Tool } from '../core/tools/definition.ts';
import { examplesHelp } from './examples.ts';
import { kebab, optionFor, optionsOf, type SettingsFor } from './options.ts';
import { runAction } from './run-action.ts';

/** What a person would say without naming it: the required ids and title, or else the one thing looked for. */
function positionalsOf(actionName: string, action: Action): string[] {
  const takes = (name: string): boolean => name in action.input.shape;
  const required = ['reminderId', 'subtaskId', 'id', 'title', 'name'].filter((name) => isRequired(action, name));
  if (required.length > 0) return required;
  return (actionName === 'search' ? ['search'] : ['name', 'id']).filter(takes).slice(0, 1);
}

function positionalArguments(
  names: string[],
  words: string[],
  given: Record<string, unknown>,
): Record<string, unknown> {
  // Options take their places first, so that `toggle --reminder-id A B` reads B as the subtask.
  const open = names.filter((name) => given[name] === undefined);
  if (words.length > 0 && open.length === 0)
    throw invalidInput(names.at(-1) ?? '', 'was given twice, as an option and without one.');
  if (words.length <= open.length) return Object.fromEntries(words.map((word, index) => [open[index], word]));
  const leading = open.slice(0, -1);
  return { ...positionalArguments(leading, words.slice(0, leading.length), {}), ids: words.slice(leading.length) };
}

export function addAction(command: Command, tool: Tool, actionName: string, settingsFor: SettingsFor): void {
  const action = tool.actions[actionName];
  if (!action) return;
  if (actionName.includes('_')) command.alias(actionName.replaceAll('_', '-'));
  const schemas = schemasOf(tool);
  const positionals = positionalsOf(actionName, action);
  const repeated = action.effect === 'read' ? undefined : action.bulk?.idArgument;
  for (const name of positionals) {
    command.argument(`[${kebab(name)}${name === repeated ? '...' : ''}]`, `The same as --${kebab(name)}`);
  }
  for (const name of argumentNames(tool, action))
    command.addOption(optionFor(name, schemas[name] ?? {}, isRequired(action, name)));
  command
    .description(action.description)
    .addHelpText('after', examplesHelp(`${tool.noun} ${actionName}`))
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
      const args = { action: actionName, ...own, ...positionalArguments(positionals, words, own) };
      await runAction(settingsFor(flags), tool, args, json);
    });
}
