/** What the journal holds. This is a stored format: a change to it needs a new version and a migration. */
import * as z from 'zod';
import type { AppName } from '../settings/policy.ts';
import type { Moment } from '../time/moment.ts';

export const JOURNAL_VERSION = 1;

export interface Ref {
  id: string;
  occurrence?: Moment;
}

/** A snapshot of one thing. Only its subject's code knows what else is in it. */
export interface State {
  ref: Ref;
}

/** One thing before and after a step. No `before` means that it was created, and no `after` that it was deleted. */
export interface Transition<Own extends State = State> {
  subject: string;
  store: string;
  origin: string;
  before?: Own;
  after?: Own;
}

/** The same thing under a new id. With `from.occurrence`, an event of its own now stands in for that occurrence. */
export interface Move {
  subject: string;
  from: Ref;
  to: Ref;
}

export type Outcome = 'applied' | 'failed' | 'unknown';

export interface JournalStep {
  verb: string;
  /** The record's fields that the step set out to change. */
  fields: string[];
  irreversible?: string[];
  isFinal?: boolean;
  /** `unknown` until the step reports back, and then only `before` is known. */
  outcome: Outcome;
  transitions: Transition[];
}

export interface JournalEntry {
  id: string;
  at: number;
  tool: string;
  app?: AppName;
  action: string;
  store: string;
  undoes?: string;
  undoneBy?: string;
  steps: JournalStep[];
}

/** A change counts as applied if any of it was, since that much can be undone. */
export function outcomeOf({ steps }: JournalEntry): Outcome {
  if (steps.some(({ outcome }) => outcome === 'unknown')) return 'unknown';
  return steps.length === 0 || steps.some(({ outcome }) => outcome === 'applied') ? 'applied' : 'failed';
}

const state = z.object({ ref: z.object({ id: z.string() }) }).optional();
const transition = z.object({
  subject: z.string(),
  store: z.string(),
  origin: z.string(),
  before: state,
  after: state,
});
const step = z.object({ verb: z.string(), fields: z.array(z.string()), transitions: z.array(transition) });
const entry = z.object({ id: z.string(), at: z.number(), store: z.string(), steps: z.array(step) });

/** What is inside a state is checked by its subject's history adapter. */
export function isWellFormed(value: JournalEntry): boolean {
  return entry.safeParse(value).success;
}
