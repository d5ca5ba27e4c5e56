/** A write handler returns a plan and the gate applies it, so preview, consent, bulk and history are written once. */
import { AppError } from '../errors.ts';
import type { IdChange, Ref, State } from '../journal/entry.ts';
import type { ResultRecord } from '../results/envelope.ts';
import type { ConsentKind } from '../settings/policy.ts';

/** Takes snapshots of one kind of thing, for the journal. */
export interface Recorder {
  /** The kind of thing, such as `reminder`. History finds the adapter for a snapshot by this name. */
  subject: string;
  /** The store's name. `origin` tells it from another store of the same kind. */
  store: string;
  origin: string;
  snapshot(ref: Ref): Promise<State | undefined>;
  /** The part of a state that must still be as it was planned when a step's turn comes. */
  contentOf?(state: State): unknown;
}

export interface JournalTarget {
  recorder: Recorder;
  ref: Ref;
  /** The thing's state, if the handler has just read it, so that the journal need not read it again. */
  state?: State;
}

export interface Snapshots {
  recorder: Recorder;
  states: State[];
}

export interface Applied {
  /** The written items, as read back from the store. */
  records: ResultRecord[];
  /** Where the last of `touches` is now, if its id changed. */
  movedTo?: Ref;
  /** The state in which the step left the last of `touches`, if it has read that. With no `state`, the thing is gone. */
  readBack?: { state?: State };
  created?: JournalTarget[];
  /** The things in `atRisk` that the step turned out to delete, as they were before. */
  alsoDeleted?: Snapshots;
  /** New ids for things that an undo brought back. */
  moves?: IdChange[];
  /** The names of the record's fields that now differ. */
  changed?: string[];
  /** Replaces the action's fixed summary. */
  summary?: string;
  /** The write happened, but not as asked. It is journalled, so it can be undone, and then reported as an error. */
  failure?: AppError;
}

export interface Step {
  verb: 'create' | 'update' | 'delete' | 'invite' | 'send' | 'run';
  /** Names the item for a person, with stored text quoted: `reminder "Milk" in "Shopping"`. */
  label: string;
  before?: ResultRecord;
  after?: ResultRecord;
  /** What the step does that `before` and `after` do not show, in words. The preview, the form and the reply all give it. */
  effect?: Record<string, string>;
  /** The item is already as asked, so `apply` writes nothing. The gate says so, asks nobody and records nothing. */
  changesNothing?: boolean;
  /** Shown in full on the form, such as the body of a mail. */
  disclosure?: string;
  /** All that the step was worked out from. A confirmation holds only while this stays the same. */
  basis?: unknown;
  consent?: ConsentKind[];
  /** What an undo could not bring back, as sentences. */
  irreversible?: string[];
  /** The step cannot be undone at all, and `irreversible` says why. */
  isFinal?: boolean;
  /** The previous step writes this one too, in one commit, so the two are cancelled or in doubt together. */
  sharesCommit?: boolean;
  /** Earlier steps of the plan write this step's thing too, so it is checked and journalled only when its turn comes. */
  isFollowUp?: boolean;
  /** In an undo of several changes: which of their transitions, counted in the order of undoing, this takes back. */
  position?: number;
  /** The deleted thing that the step brings back. */
  revives?: Ref;
  /** The existing things that the step changes or deletes. */
  touches: JournalTarget[];
  /**
   * Things that the step may delete as a side effect, where the store cannot say which. Steps that share them give the
   * same array.
   */
  atRisk?(): Promise<Snapshots | undefined>;
  apply(): Promise<Applied>;
}

export interface Plan {
  store: string;
  steps: Step[];
  /** The change that this plan takes back. */
  undoes?: string;
  /** Older changes that it takes back too, newest first. */
  alsoUndoes?: string[];
  /** New ids that an interrupted change gave, and could not record. */
  moves?: IdChange[];
}

/** Makes an error say which item of a bulk call it is about. */
export function inItem(error: unknown, index: number): unknown {
  return error instanceof AppError
    ? new AppError(error.code, `Item ${index + 1}: ${error.message} Nothing was written.`)
    : error;
}

/** The input of an action that has no bulk form, and so always gets exactly one. */
export function onlyInput<Input>([input]: Input[]): Input {
  if (!input) throw new Error('The call has no input.');
  return input;
}

/** Plans each input in turn. In a bulk call, an error says which item it is about. */
export async function planEach<Input, Planned>(
  inputs: Input[],
  plan: (input: Input) => Promise<Planned>,
): Promise<Planned[]> {
  const planned: Planned[] = [];
  for (const [index, input] of inputs.entries()) {
    try {
      planned.push(await plan(input));
    } catch (error) {
      throw inputs.length > 1 ? inItem(error, index) : error;
    }
  }
  return planned;
}
