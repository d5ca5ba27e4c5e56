import { SERVED_TOOLS, TOOLS } from '../apps/tools.ts';
import type { Tool } from '../core/tools/definition.ts';

/** Finds a tool by its name in MCP or its noun on the command line. */
export function toolNamed(name: string): Tool {
  const tool = TOOLS.find(({ noun }) => noun === name) ?? SERVED_TOOLS.find((each) => each.name === name);
  if (!tool) throw new Error(`There is no tool called ${name}.`);
  return tool;
}
