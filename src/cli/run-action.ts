import { AppError } from '../core/errors.ts';
import type { Reply } from '../core/results/envelope.ts';
import type { Settings } from '../core/settings/settings.ts';
import type { Tool } from '../core/tools/definition.ts';
import { type Arguments, perform } from './perform.ts';
import { render } from './render.ts';
import { say } from './terminal.ts';
import { warn } from './wording.ts';

/** Ids are taken as given first. Only one that is not found, when nothing has been written yet, is looked up as words. */
export async function byReference<Result>(
  settings: Settings,
  tool: Tool,
  args: Arguments,
  run: (args: Arguments) => Promise<Result>,
): Promise<Result> {
  try {
    return await run(args);
  } catch (error) {
    if (!(error instanceof AppError && error.code === 'not_found')) throw error;
    const resolved = await (await import('./references.ts')).withReferenceResolved(settings, tool, args, error);
    if (!resolved) throw error;
    return byReference(settings, tool, resolved, run);
  }
}

export function performByReference(settings: Settings, tool: Tool, args: Arguments): Promise<Reply> {
  return byReference(settings, tool, args, (resolved) => perform(settings, tool, resolved));
}

/** JSON leaves these characters as they are, and a terminal would act on them. */
export function asJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A table has no room for the text that these ask for. */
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
