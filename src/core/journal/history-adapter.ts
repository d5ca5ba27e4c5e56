/** How history shows and undoes one kind of thing. Each app that journals its writes supplies one for each subject. */
import * as z from 'zod';
import type { Step } from '../gate/plan.ts';
import type { ResultRecord } from '../results/envelope.ts';
import type { JournalEntry, JournalStep, State, Transition } from './entry.ts';
import type { IdRemapping } from './id-remapping.ts';

/** One undo being planned, backwards through its change. */
export interface UndoState {
  entry: JournalEntry;
  remapping: IdRemapping;
  /** Collections and series that earlier steps of this undo bring back: the id that each had, to its id once it exists. */
  revived: Map<string, string | undefined>;
  /** Items that earlier steps of this undo delete or move away. */
  leaving: Set<string>;
}

export interface HistoryAdapter<Own extends State = State> {
  /** History checks every state with this as it reads an entry, so the methods below can trust theirs. */
  isState(state: State): state is Own;
  /** Whether the reader's policy lets this be seen. */
  canSee(transition: Transition<Own>, state: Own, entry: JournalEntry, remapping: IdRemapping): Promise<boolean>;
  /** Only the fields that the reader's policy allows. */
  show(state: Own, askedForDetail?: boolean): ResultRecord;
  /** The fields of `show` that a short listing gives for a thing that was created or deleted. */
  summaryFields?: string[];
  /** No steps if there is nothing to take back. Throws `conflict` if the thing has changed since. Absent if every write is final. */
  undo?(transition: Transition<Own>, step: JournalStep, undoState: UndoState): Promise<Step[]>;
}

/** Makes `isState` from a schema for each of the state's own fields. */
export function stateGuard<Own extends State>(
  shape: { [Name in Exclude<keyof Own, 'ref'>]-?: z.ZodType<Own[Name]> },
): (state: State) => state is Own {
  const schema = z.object(shape);
  return (state): state is Own => schema.safeParse(state).success;
}
