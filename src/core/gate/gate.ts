import { type ErrorCode, toAppError } from '../errors.ts';
import { log } from '../log.ts';
import type { Reply } from '../results/envelope.ts';
import type { Settings } from '../settings/settings.ts';
import { followSystemZone, inZone } from '../time/user-zone.ts';
import type { Arguments } from '../tools/arguments.ts';
import type { Tool } from '../tools/definition.ts';
import { asWriteCall } from './apply/write-call.ts';
import { beginCall, type CallOptions, type CallState } from './call-state.ts';
import type { Question } from './consent/consent.ts';
import { rememberHandedOutIds } from './input/item-ids.ts';
import { validate } from './input/validate.ts';
import { runRead } from './read.ts';

/** Failures that the caller did not cause, and that someone reading the log would want to know of. */
const FAULTS: ErrorCode[] = [
  'internal',
  'store_error',
  'helper_failed',
  'helper_missing',
  'timeout',
  'outcome_unknown',
];

async function run(state: CallState): Promise<Reply | Question> {
  const { action } = state.call;
  if (action.effect === 'read') return runRead(state, action);
  const { runWrite } = await import('./write/write.ts');
  return asWriteCall(() => runWrite(state, action));
}

let runningCalls = 0;

/** Throws only `AppError`. Unless a person can be asked, a write that needs consent is an error, never a question. */
export function runCall(
  settings: Settings,
  tool: Tool,
  rawArguments: Arguments,
  options?: CallOptions & { canAsk?: false },
): Promise<Reply>;
export function runCall(
  settings: Settings,
  tool: Tool,
  rawArguments: Arguments,
  options: CallOptions,
): Promise<Reply | Question>;
export async function runCall(
  settings: Settings,
  tool: Tool,
  rawArguments: Arguments,
  options: CallOptions = {},
): Promise<Reply | Question> {
  const began = Date.now();
  let action: string | undefined;
  // The zone is refreshed only while no other call is running, so that it never changes during one.
  if (runningCalls++ === 0) followSystemZone();
  try {
    const call = validate(tool, rawArguments, settings.policy);
    action = call.actionName;
    const result = await inZone(call.zone, () => run(beginCall(settings, call, options)));
    await log(settings.logLevel, 'info', 'call', { tool: tool.name, action, ms: Date.now() - began });
    return result;
  } catch (error) {
    const failure = toAppError(error);
    const level = FAULTS.includes(failure.code) ? 'warn' : 'info';
    await log(settings.logLevel, level, 'call failed', {
      tool: tool.name,
      action,
      code: failure.code,
      ms: Date.now() - began,
    });
    throw failure;
  } finally {
    runningCalls--;
    rememberHandedOutIds(settings);
  }
}
