/** Every call passes here, from either front end: validate, check policy, plan, confirm, apply, record, wrap. */

import { randomUUID } from 'node:crypto';
import { digest } from '../digest.ts';
import { type ErrorCode, toAppError } from '../errors.ts';
import { log } from '../log.ts';
import { boundWarnings, type Envelope, type Reply } from '../results/envelope.ts';
import type { Settings } from '../settings/settings.ts';
import { dayOf, formatMoment, weekdayName } from '../time/moment.ts';
import { followSystemZone, inZone } from '../time/user-zone.ts';
import type { Arguments } from '../tools/arguments.ts';
import type { Context, Tool } from '../tools/definition.ts';
import type { Question, Ticket } from './consent.ts';
import { rememberHandedOutIds } from './item-ids.ts';
import { runRead } from './read.ts';
import { type Call, validate } from './validate.ts';
import { asWriteCall } from './write-call.ts';

export interface CallOptions {
  /** Whether a person can be asked. If so, a write may return a question instead of a reply. */
  canAsk?: boolean;
  /** The ticket of the question that a person has just confirmed. A front end redeems each ticket once at most. */
  ticket?: Ticket;
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
  fromCommandLine?: boolean;
}

/** One call on its way through the gate. */
export interface CallState {
  call: Call;
  options: CallOptions;
  context: Context;
  seed: string;
  wrap(result: Omit<Envelope, 'provenance' | 'now' | 'weekday' | 'warnings'> & { store: string }): Envelope;
}

/** Failures that the caller did not cause, and that someone reading the log would want to know of. */
const FAULTS: ErrorCode[] = [
  'internal',
  'store_error',
  'helper_failed',
  'helper_missing',
  'timeout',
  'outcome_unknown',
];

function beginCall(settings: Settings, call: Call, options: CallOptions): CallState {
  const { tool } = call;
  const { now, seed } = options.ticket ?? { now: Date.now(), seed: randomUUID() };
  const warnings: string[] = [];
  let tokens = 0;
  const context: Context = {
    settings,
    policy: settings.policy,
    now,
    newToken: () => digest([seed, tokens++]).slice(0, 8),
    warn: (text) => void warnings.push(text),
    signal: options.signal,
    fromCommandLine: options.fromCommandLine === true,
  };
  const wrap: CallState['wrap'] = ({ store, ...result }) => ({
    provenance: { source: tool.source ?? 'apple-calendar-reminders', trust: 'untrusted', store },
    now: formatMoment(Date.now()),
    weekday: weekdayName(dayOf(Date.now())),
    ...result,
    warnings: boundWarnings(warnings),
  });
  return { call, options, context, seed, wrap };
}

async function run(state: CallState): Promise<Reply | Question> {
  const { action } = state.call;
  if (action.effect === 'read') return runRead(state, action);
  const { runWrite } = await import('./write.ts');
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
