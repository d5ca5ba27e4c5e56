import { hasCode } from '../../core/errors.ts';
import type { Reply } from '../../core/results/envelope.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Arguments } from '../../core/tools/arguments.ts';
import type { Tool } from '../../core/tools/definition.ts';
import { render } from '../output/render.ts';
import { asJson, say } from '../output/terminal.ts';
import { warn } from '../output/wording.ts';
import { perform } from '../perform.ts';

/**
 * Runs a call with its ids as given. If one is not found, nothing has been written yet, and it is looked up as words.
 */
export async function byReference<Result>(
  settings: Settings,
  tool: Tool,
  args: Arguments,
  run: (args: Arguments) => Promise<Result>,
): Promise<Result> {
  try {
    return await run(args);
  } catch (error) {
    if (!hasCode(error, 'not_found')) throw error;
    const resolved = await (await import('./references.ts')).withReferenceResolved(settings, tool, args, error);
    if (!resolved) throw error;
    return byReference(settings, tool, resolved, run);
  }
}

export function performByReference(settings: Settings, tool: Tool, args: Arguments): Promise<Reply> {
  return byReference(settings, tool, args, (resolved) => perform(settings, tool, resolved));
}

/** Whether the call asks for more text than a table has room for. */
function isShownInFull({ action, id, detail }: Arguments): boolean {
  return ['read', 'run', 'thread', 'attachment', 'search'].includes(String(action)) && Boolean(id || detail);
}

export async function runAction(settings: Settings, tool: Tool, args: Arguments, json: boolean): Promise<void> {
  const reply = await performByReference(settings, tool, args);
  if (json) {
    say(asJson(reply.envelope));
  } else {
    say(render(tool, reply, { action: args.action, inFull: isShownInFull(args), isFirstPage: !args.cursor }));
    reply.envelope.warnings?.forEach(warn);
  }
  if (reply.failure) throw reply.failure;
}
