/** How history shows and undoes one kind of thing. Each app that journals its writes supplies one for each subject. */
import * as z from 'zod';
import type { Step } from '../gate/plan.ts';
import type { ResultRecord } from '../results/envelope.ts';
import type { Creation, IdChange, JournalEntry, JournalStep, Ref, State, Transition } from './entry.ts';
import type { IdRemapping } from './id-remapping.ts';

/** A step that never reported back. */
export interface Interruption {
  step: JournalStep;
  /** Nothing stamped after this time is the step's doing. */
  until: number;
  /** Whether another step or a later change recorded creating this thing. */
  wasMadeElsewhere(subject: string, id: string): boolean;
  /** Whether the journal knew of this thing in the moments before the step. */
  existedBefore(subject: string, id: string): boolean;
  /** Whether a later change that still stands wrote this thing, and until when later changes may have stamped it. */
  laterWrites(subject: string, id: string): { stand: boolean; until: number };
}

/** What became of a `Creation`. */
export interface Remains<Own extends State = State> {
  /** A thing that the step added. */
  added?: Own;
  /** A thing that the step gave a new id. */
  move?: IdChange;
  /** Like `move`, but it holds only for as long as `added` exists. */
  alias?: IdChange;
}

/** One undo being planned, backwards through its changes. */
export interface UndoState {
  /** The change whose transition is being taken back. */
  entry: JournalEntry;
  remapping: IdRemapping;
  /** Collections and series that earlier steps of this undo bring back: the id that each had, to its id once it exists. */
  revived: Map<string, string | undefined>;
  /** Items that earlier steps of this undo delete. */
  leaving: Set<string>;
  /** Items that earlier steps of this undo restore, each with the collection in which it will be. */
  destinations: Map<string, string>;
  /** Items that earlier steps of this undo write, each with those occurrences, or `undefined` for the whole item. */
  written: Map<string, Ref['occurrence'][]>;
  /** While the undo is applied: `remapping` with the new ids that its steps have given so far. */
  remappingSoFar(): IdRemapping;
  /** The change's own interrupted steps. */
  interruptions: Map<JournalStep, Interruption>;
  /** The interrupted steps of earlier attempts to undo the change, oldest first. */
  undoInterruptions: Interruption[];
  /** An earlier attempt may have taken back some of the change. */
  isResumed: boolean;
}

export interface HistoryAdapter<Own extends State = State> {
  /** Checks a stored state. History calls it on every state that it reads, so the other methods can trust theirs. */
  isState(state: State): state is Own;
  /** Whether the reader's policy lets the state be seen. */
  canSee(transition: Transition<Own>, state: Own, entry: JournalEntry, remapping: IdRemapping): Promise<boolean>;
  /** Whether anything in this collection may be seen. History prefers it to `canSee`, so as not to open every entry. */
  canSeeIn?(origin: string, collectionId: string, remapping: IdRemapping): Promise<boolean>;
  /** The state as a record, with only the fields that the reader's policy allows. */
  show(state: Own, askedForDetail?: boolean): ResultRecord;
  /** The fields of `show` that a short listing gives for a thing that was created or deleted. */
  summaryFields?: string[];
  /** Looks for what an interrupted step was about to make. Throws `conflict` if that has changed since. */
  findRemains?(creation: Creation, interruption: Interruption): Promise<Remains<Own>>;
  /** Whether nobody edited the thing between two states of it. Without this, the states must be identical. */
  isUnchanged?(earlier: Own, later: Own): boolean;
  isGone?(transition: Transition<Own>, id: string): Promise<boolean>;
  /**
   * The steps that take back a transition, if any are needed. Throws `conflict` if the thing has changed since. Absent
   * if every write is final.
   */
  undo?(transition: Transition<Own>, step: JournalStep, undoState: UndoState): Promise<Step[]>;
}

/** Makes `isState` from a schema for each of the state's own fields. */
export function stateGuard<Own extends State>(
  shape: {
    [Name in Exclude<keyof Own, 'ref' | (Own extends { item: object } ? never : 'item')>]-?: z.ZodType<Own[Name]>;
  },
): (state: State) => state is Own {
  const schema = z.object(shape);
  return (state): state is Own => schema.safeParse(state).success;
}
