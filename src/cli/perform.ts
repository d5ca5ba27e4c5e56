import { AppError } from '../core/errors.ts';
import type { Ticket } from '../core/gate/consent.ts';
import { type CallOptions, runCall } from '../core/gate/gate.ts';
import type { Reply } from '../core/results/envelope.ts';
import type { Settings } from '../core/settings/settings.ts';
import type { Tool } from '../core/tools/definition.ts';
import { withProgress } from './progress.ts';
import { confirm, hasTerminal } from './terminal.ts';

export type Arguments = Record<string, unknown>;

/** Through the gate, asking at the terminal if the write needs a person's say. */
export async function perform(settings: Settings, tool: Tool, args: Arguments): Promise<Reply> {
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
