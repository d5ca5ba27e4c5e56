/** Messages name arguments as an MCP client spells them. At a terminal they are options. */

import { TOOLS } from '../apps/tools.ts';
import { optionName } from '../core/own-command.ts';
import { shapeOf } from '../core/tools/catalog.ts';
import { sayOnStderr } from './terminal.ts';

function isArgument(name: string): boolean {
  return TOOLS.some(({ actions }) => Object.values(actions).some((action) => Object.hasOwn(shapeOf(action), name)));
}

/** Quoted text, JSON and any lines after the first are data, and stay as they are. */
export function withOptionNames(message: string): string {
  return message
    .replace(/Input validation failed: (\w+)(?=[:.])/, (_, name: string) => `--${optionName(name)}`)
    .replace(
      /\n.*|"(?:[^"\\]|\\.)*"|(?<= )'[^']*'|(?<![\w/.-])([a-z]+[A-Z][A-Za-z]*|span(?=:? "))(?::(?= "))?/gs,
      (text, name?: string) => (name && isArgument(name) ? `--${optionName(name)}` : text),
    );
}

export function warn(text: string): void {
  sayOnStderr(`Warning: ${withOptionNames(text)}`);
}
export { optionName as kebab };
