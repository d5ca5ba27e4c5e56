/** From a tool's argument schemas to command-line options, and back to arguments. */

import { type Command, Option } from 'commander';
import { optionName } from '../../core/own-command.ts';
import type { Flags } from '../../core/settings/read-policy.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { ArgumentSchema } from '../../core/tools/argument-schema.ts';
import { POLICY_FLAGS } from '../flags.ts';

/** A caller that passes an environment shows the notices itself. */
export type SettingsFor = (flags: Flags, environment?: NodeJS.ProcessEnv) => Settings;

const choicesByOption = new WeakMap<Option, string[]>();

/** The values that an option takes, for completion only: the gate does the checking, and has the better message. */
export function choicesOf(option: Option): string[] {
  return choicesByOption.get(option) ?? option.argChoices ?? [];
}

const FREE_TEXT = ['subtasks', 'urls', 'remove'];

/** The option may be repeated. Commas separate values too, except in lists of free text. */
function collector(name: string): (value: string, previous?: unknown[]) => unknown[] {
  return (value, previous = []) => {
    if (/^\s*[[{]/.test(value)) {
      try {
        return [...previous, JSON.parse(value)].flat();
      } catch {
        // Text that only starts like JSON.
      }
    }
    return [...previous, ...(FREE_TEXT.includes(name) ? [value] : value.split(',').map((each) => each.trim()))];
  };
}

function placeholderOf(name: string, { type, items }: ArgumentSchema): string {
  if (name === 'priority') return '<level>';
  if (name === 'recurrence') return '<rule>';
  if (/Date$|Since$/.test(name)) return '<date>';
  if (type === 'boolean') return '[true|false]';
  if (type === 'object' || items?.type === 'object') return '<json>';
  if (type === 'array') return '<list>';
  return type === 'string' ? '<text>' : '<number>';
}

/** Values stay text: the gate reads numbers, switches and JSON from text for every caller. */
export function optionFor(name: string, schema: ArgumentSchema, help: string, alias?: string): Option {
  const frequencies = schema.properties?.frequency?.enum;
  const choices = (schema.enum ?? schema.items?.enum ?? frequencies)?.map(String);
  const keys =
    schema.type === 'object' &&
    `{${Object.keys(schema.properties ?? {})
      .filter((key) => !schema.unadvertised?.includes(key))
      .join(', ')}}`;
  const values = [choices && `[${choices.join(', ')}]`, frequencies && 'or', keys];
  const flags = `${alias ? `--${alias}, ` : ''}--${optionName(name)} ${placeholderOf(name, schema)}`;
  const option = new Option(flags, [help, ...values].filter(Boolean).join(' '));
  if (choices) choicesByOption.set(option, choices);
  if (frequencies) return option.argParser((value) => (/^\w+$/.test(value) ? { frequency: value } : value));
  return schema.type === 'array' ? option.argParser(collector(name)) : option;
}

/**
 * Gives every command its own copy of the common options. Inherited ones would be picked out of the whole line, and a
 * title such as `--allow=updates` would be taken for consent.
 */
export function addCommonOptions(command: Command): void {
  const common = [new Option('--json', 'Print the result as JSON')];
  for (const [name, { type, help }] of Object.entries(POLICY_FLAGS)) {
    const option = new Option(type === 'string' ? `--${name} <kinds>` : `--${name}`, help);
    common.push(
      type === 'string' ? option.argParser((value, previous?: string[]) => [...(previous ?? []), value]) : option,
    );
  }
  for (const option of common) command.addOption(option.helpGroup('Output and policy:'));
  command.commands.forEach(addCommonOptions);
}

export function optionsOf(command: Command): { json: boolean; flags: Flags; own: Record<string, unknown> } {
  const { json, private: isPrivate, readOnly, requireWriteConfirmation, allow, ...own } = command.optsWithGlobals();
  return { json: json === true, flags: { private: isPrivate, readOnly, requireWriteConfirmation, allow }, own };
}
