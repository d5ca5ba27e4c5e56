/** A tool call as the command that does the same at a terminal. */
import { homedir } from 'node:os';
import { isFiller, normalizeArgument, showsFilling } from './gate/input/blanks.ts';
import { optionName, ownCommand, shellWord } from './own-command.ts';
import type { Settings } from './settings/settings.ts';
import { variableNames } from './settings/variables.ts';
import type { Arguments } from './tools/arguments.ts';
import { schemasOf, shapeOf } from './tools/catalog.ts';
import type { Tool } from './tools/definition.ts';

/** A longer value is read from a file, so that the message which holds the command stays within a page. */
const LONGEST_VALUE_BYTES = 6_000;
/** Logins stay out of a message, and a grant serves only the client. */
const UNSHOWN_VARIABLE = /PASSWORD|USERNAME|APPLE_ID|GRANT/;

/** The settings in this client's own entry, without which the command could reach another store. */
function assignments({ apps }: Settings): string[] {
  return ['APPLE_EVENTS_HOME', ...variableNames(apps)].flatMap((name) => {
    const value = process.env[name];
    if (!value || UNSHOWN_VARIABLE.test(name)) return [];
    const home = `${homedir()}/`;
    return `${name}=${shellWord(value.startsWith(home) ? `~/${value.slice(home.length)}` : value)}`;
  });
}

/** The arguments of a valid call, as text, without the blanks that a model fills in. */
function givenValues(tool: Tool, args: Arguments): [name: string, text: string][] {
  const action = tool.actions[String(args.action)];
  const isFilled = showsFilling(args);
  return Object.keys(action ? shapeOf(action) : {}).flatMap((name) => {
    const value = normalizeArgument(args[name], schemasOf(tool)[name] ?? {}, isFilled);
    if (value === undefined || (isFilled && !Array.isArray(value) && isFiller(value))) return [];
    return [[name, typeof value === 'string' ? value : JSON.stringify(value)]];
  });
}

/** Completes "The user can ". The command comes last, on a line of its own. */
export function howToRunAtTerminal(settings: Settings, tool: Tool, args: Arguments): string {
  const files: string[] = [];
  const words = givenValues(tool, args).map(([name, text]) => {
    const isImport = name === 'ics';
    if (!isImport && Buffer.byteLength(text) <= LONGEST_VALUE_BYTES) return `--${optionName(name)}=${shellWord(text)}`;
    const file = isImport ? 'import.ics' : `${name}.txt`;
    files.push(`this call's ${name} as ${file}`);
    return isImport ? file : `--${optionName(name)}="$(cat ${file})"`;
  });
  const command = [...assignments(settings), ownCommand(), tool.noun, args.action, ...words].join(' ');
  return `${files.length > 0 ? `save ${files.join(' and ')}, and ` : ''}run this at a terminal:\n${command}`;
}
