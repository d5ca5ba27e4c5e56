import * as z from 'zod';
import { AppError } from '../core/errors.ts';
import type { CallOptions } from '../core/gate/call-state.ts';
import type { Question, Ticket } from '../core/gate/consent/consent.ts';
import { runCall } from '../core/gate/gate.ts';
import type { Reply, ResultRecord } from '../core/results/envelope.ts';
import type { Settings } from '../core/settings/settings.ts';
import type { Arguments } from '../core/tools/arguments.ts';
import { type Context, readAction, type Tool } from '../core/tools/definition.ts';
import { withProgress } from './output/progress.ts';
import { confirm, hasTerminal } from './output/terminal.ts';

/** Runs a call through the gate, and asks at the terminal if the write needs a person's consent. */
export async function perform(settings: Settings, tool: Tool, args: Arguments): Promise<Reply> {
  const options: CallOptions = { canAsk: hasTerminal(), fromCommandLine: true };
  const attempt = (ticket?: Ticket): Promise<Reply | Question> =>
    withProgress((onProgress) => runCall(settings, tool, args, { ...options, ticket, onProgress }));
  let result = await attempt();
  while ('ticket' in result) {
    if (!(await confirm(result.message))) throw new AppError('not_confirmed', 'Nothing was written.');
    result = await attempt(result.ticket);
  }
  return result;
}

/** Work that is no action of the tool passes the gate as one of its reads, so that the policy applies to it. */
export function performAsRead(
  settings: Settings,
  tool: Tool,
  name: string,
  work: (context: Context) => Promise<ResultRecord>,
): Promise<Reply> {
  const action = readAction({
    description: name,
    done: '',
    input: z.object({}),
    load: async () => async (_input, context) => ({ store: tool.noun, records: [await work(context)], total: 1 }),
  });
  return runCall(settings, { ...tool, actions: { [name]: action } }, { action: name }, { fromCommandLine: true });
}
