/** Hosts approve a whole tool, so reads and writes are listed as separate tools, derived from the same definitions. */
import type { ReadAction, ReadToolHeading, Tool } from './definition.ts';

/** The reads of a tool, under the names that they have in its read tool. */
function readsOf({ actions, itemIds }: Tool): [string, ReadAction][] {
  return Object.entries(actions).flatMap(([name, action]) =>
    action.effect === 'read' ? [[action.listedAs ?? name, { ...action, itemIds }]] : [],
  );
}

function readToolOf(heading: ReadToolHeading, sources: [Tool, ...Tool[]]): Tool {
  const [{ noun, app, source, columns }] = sources;
  return {
    ...heading,
    noun,
    app,
    source,
    columns,
    showsTimes: sources.some(({ showsTimes }) => showsTimes),
    unadvertised: sources.flatMap(({ unadvertised }) => unadvertised ?? []),
    actions: Object.fromEntries(sources.flatMap(readsOf)),
    readsFor: sources,
  };
}

/** Puts each read tool before the first of the tools whose reads it gathers. Those tools still answer their reads. */
export function withReadTools(tools: Tool[]): Tool[] {
  return tools.flatMap((tool) => {
    const { readTool } = tool;
    const [first, ...others] = tools.filter((each) => each.readTool === readTool);
    return readTool && tool === first ? [readToolOf(readTool, [first, ...others]), tool] : [tool];
  });
}

/** A tool as it is listed: without the reads that its read tool lists. */
export function asListed(tool: Tool): Tool {
  if (!tool.readTool) return tool;
  const writes = Object.entries(tool.actions).filter(([, { effect }]) => effect !== 'read');
  return { ...tool, actions: Object.fromEntries(writes) };
}
