import { AppError } from '../core/errors.ts';
import type { Ticket } from '../core/gate/consent.ts';
import { type CallOptions, runCall } from '../core/gate/gate.ts';
import type { Reply } from '../core/results/envelope.ts';
import type { Settings } from '../core/settings/settings.ts';
import type { Tool } from '../core/tools/definition.ts';
import { withProgress } from './progress.ts';
import { render } from './render.ts';
import { complain, confirm, hasTerminal, say } from './terminal.ts';

/** Through the gate, asking at the terminal if the write needs a person's say. */
export async function perform(settings: Settings, tool: Tool, args: Record<string, unknown>): Promise<Reply> {
  const options: CallOptions = { canAsk: hasTerminal(), fromCommandLine: true };
  const attempt = (ticket?: Ticket): ReturnType<typeof runCall> =>
    withProgress((onProgress) => runCall(settings, tool, args, { ...options, ticket, onProgress }));
  let result = await attempt();
  while ('ticket' in result) {
    if (!(await confirm(result.message))) throw new AppError('not_confirmed', 'Nothing was written.');
    result = await attempt(result.ticket);
  }
  return result;
}

/** JSON leaves these characters as they are, and a terminal would act on them. */
export function asJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A table has no room for the text that these ask for. */
function isShownInFull({ action, id, detail }: Record<string, unknown>): boolean {
  return ['read', 'run', 'thread', 'search'].includes(String(action)) && Boolean(id || detail);
}

export async function runAction(
  settings: Settings,
  tool: Tool,
  args: Record<string, unknown>,
  json: boolean,
): Promise<void> {
  const reply = await perform(settings, tool, args);
  if (json) {
    say(asJson(reply.envelope));
  } else {
    say(render(tool, reply, isShownInFull(args)));
    for (const warning of reply.envelope.warnings ?? []) complain(`Warning: ${warning}`);
  }
  if (reply.failure) throw reply.failure;
}
