/** What the journal holds. This is a stored format: a change to it needs a new version and a migration. */
import * as z from 'zod';
import type { AppName } from '../settings/policy.ts';
import type { Moment } from '../time/moment.ts';

/** Older entries are read through `migrate`. */
export const JOURNAL_VERSION = 3;

export interface Ref {
  id: string;
  occurrence?: Moment;
}

/** A snapshot of one thing. Only its subject's code knows what else is in it. */
export interface State {
  ref: Ref;
  /** Set for a reminder or an event, which is visible to whoever may see its collection. */
  item?: { collectionId: string };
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
export interface IdChange {
  subject: string;
  from: Ref;
  to: Ref;
}

/** Something that a step is about to make, in enough detail to find it if the step never reports back. */
export interface Creation {
  subject: string;
  store: string;
  origin: string;
  at: number;
  /**
   * Set when the id is known in advance, or once the store has given it. Otherwise the other fields identify the thing.
   */
  id?: string;
  collectionId?: string;
  title?: string;
  start?: Moment;
  /**
   * The item that the new one is split, copied or moved from. If that item is gone, the new one is it under a new id.
   */
  from?: string;
  /** For a move made as a copy and a delete: the id that the original has while both exist. */
  original?: string;
  /** The ids of look-alikes that existed before the step. */
  except?: string[];
}

export type Outcome = 'applied' | 'failed' | 'unknown';

export interface JournalStep {
  verb: string;
  /** The record's fields that the step set out to change. */
  fields: string[];
  /** Which occurrences of a series move, appear or go, which its fields alone do not show. */
  effect?: Record<string, string>;
  irreversible?: string[];
  isFinal?: boolean;
  sharesCommit?: boolean;
  /** In an undo of several changes: which of their transitions, counted in the order of undoing, this takes back. */
  position?: number;
  /** The deleted thing that the step brings back. */
  revives?: Ref;
  /** Kept only while the outcome is `unknown`. */
  creations?: Creation[];
  /** `unknown` until the step reports back, and then only `before` is known. */
  outcome: Outcome;
  transitions: Transition[];
}

export interface JournalEntry {
  version: number;
  id: string;
  at: number;
  /** When the change last recorded any progress. */
  lastAt?: number;
  keepDays: number;
  tool: string;
  app?: AppName;
  action: string;
  store: string;
  undoes?: string;
  /** For an undo of several changes: the older ones, newest first. */
  alsoUndoes?: string[];
  undoneBy?: string;
  steps: JournalStep[];
}

/** Whether a write to one of these occurrences is also one to the other. With no occurrence, it is to the whole item. */
export function occurrencesOverlap(a: Ref['occurrence'], b: Ref['occurrence']): boolean {
  return a === undefined || b === undefined || a === b;
}

/** The changes that an entry takes back, newest first. */
export function undoneChanges({ undoes, alsoUndoes = [] }: Pick<JournalEntry, 'undoes' | 'alsoUndoes'>): string[] {
  return undoes ? [undoes, ...alsoUndoes] : [];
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

/** Checks the entry's outline. The content of a state is checked by its subject's history adapter. */
export function isWellFormed(value: JournalEntry): boolean {
  return entry.safeParse({ ...value, steps: [] }).success && value.steps.every((each) => step.safeParse(each).success);
}

/** Yields transitions one at a time, since a large entry reads each step's states from its file. */
export function* transitionsOf({ steps }: JournalEntry): Generator<{ transition: Transition; step: JournalStep }> {
  for (const step of steps) for (const transition of step.transitions) yield { transition, step };
}

/** Every state that an entry holds, oldest first. */
export function* statesOf(entry: JournalEntry): Generator<{ transition: Transition; state: State }> {
  for (const { transition } of transitionsOf(entry))
    for (const state of [transition.before, transition.after]) if (state) yield { transition, state };
}
