/** Messages name tools and arguments as an MCP client spells them. At a terminal they are commands and options. */

import { SERVED_TOOLS, TOOLS } from '../../apps/tools.ts';
import { optionName } from '../../core/own-command.ts';
import { shapeOf } from '../../core/tools/catalog.ts';
import { sayOnStderr } from './terminal.ts';

function isArgument(name: string): boolean {
  return TOOLS.some(({ actions }) => Object.values(actions).some((action) => Object.hasOwn(shapeOf(action), name)));
}

/** A read tool stands for its app's search, or else its read. Its actions are listed under names of their own. */
function commandFor(name: string, listedAction?: string): string | undefined {
  const tool = SERVED_TOOLS.find((each) => each.name === name);
  if (!tool) return undefined;
  for (const { noun, actions } of tool.readsFor ?? []) {
    const named = Object.entries(actions).find(
      ([key, action]) => action.effect === 'read' && (action.listedAs ?? key) === listedAction,
    );
    if (named) return `${noun} ${named[0]}`;
  }
  const action = tool.readsFor && (tool.actions.search ? 'search' : 'read');
  return [tool.noun, action, listedAction].filter(Boolean).join(' ');
}

/** Quoted text, JSON and any lines after the first are data, and stay as they are. */
const DATA = String.raw`\n.*|"(?:[^"\\]|\\.)*"|(?<= )'[^']*'`;
const TOOL = new RegExp(String.raw`${DATA}|(?<![\w/.-])(call )?([a-z]+_[a-z]+)\b(?: ([a-z_]+)\b)?`, 'gs');
/** An argument of one word is told from an ordinary word by the value after it, or by "again without". */
const ARGUMENT = new RegExp(
  String.raw`${DATA}|(?<![\w/.-])([a-z]+[A-Z][A-Za-z]*|span(?= ")|(?<=(?:with|and|give|Give) |, )[a-z]+(?=: (?:"|true|false))|span(?=: ")|(?<=again without )[a-z]+)(?::(?= (?:"|true|false)))?`,
  'gs',
);

export function withOptionNames(message: string): string {
  return message
    .replace(/Input validation failed: (\w+)(?=[:.])/, (_, name: string) => `--${optionName(name)}`)
    .replace(TOOL, (text, verb?: string, name?: string, action?: string) => {
      const command = name && commandFor(name, action);
      return command ? `${verb ? 'run ' : ''}${command}` : text;
    })
    .replace(ARGUMENT, (text, name?: string) => (name && isArgument(name) ? `--${optionName(name)}` : text));
}

export function warn(text: string): void {
  sayOnStderr(`Warning: ${withOptionNames(text)}`);
}
