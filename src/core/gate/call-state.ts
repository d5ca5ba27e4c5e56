/** What the gate keeps of one call while it runs. */

import { randomUUID } from 'node:crypto';
import { digest } from '../digest.ts';
import { boundWarnings, type Envelope } from '../results/envelope.ts';
import type { Settings } from '../settings/settings.ts';
import { dayOf, formatMoment, weekdayName } from '../time/moment.ts';
import type { Context } from '../tools/definition.ts';
import type { Ticket } from './consent/consent.ts';
import type { Call } from './input/validate.ts';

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

export function beginCall(settings: Settings, call: Call, options: CallOptions): CallState {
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
