/** Messages name arguments as an MCP client spells them. At a terminal they are options. */
import { TOOLS } from '../apps/tools.ts';
import { shapeOf } from '../core/tools/catalog.ts';
import { sayOnStderr } from './terminal.ts';

export function kebab(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

function isArgument(name: string): boolean {
  return TOOLS.some(({ actions }) => Object.values(actions).some((action) => Object.hasOwn(shapeOf(action), name)));
}

/** Quoted text, JSON and any lines after the first are data, and stay as they are. */
export function withOptionNames(message: string): string {
  return message
    .replace(/Input validation failed: (\w+)(?=[:.])/, (_, name: string) => `--${kebab(name)}`)
    .replace(
      /\n.*|"(?:[^"\\]|\\.)*"|(?<= )'[^']*'|(?<![\w/.-])([a-z]+[A-Z][A-Za-z]*|span(?=:? "))(?::(?= "))?/gs,
      (text, name?: string) => (name && isArgument(name) ? `--${kebab(name)}` : text),
    );
}

export function warn(text: string): void {
  sayOnStderr(`Warning: ${withOptionNames(text)}`);
}
