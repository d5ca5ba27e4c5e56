/** Plans the undo of one change or several: chooses them, finds what interruptions left, and asks each app for its steps. */
import { uptime } from 'node:os';
import { canonical } from '../../../core/digest.ts';
import { AppError, invalidInput } from '../../../core/errors.ts';
import { willRead } from '../../../core/gate/apply/write-call.ts';
import type { Applied, Plan, Step } from '../../../core/gate/plan.ts';
import {
  type IdChange,
  type JournalEntry,
  type JournalStep,
  outcomeOf,
  type Transition,
} from '../../../core/journal/entry.ts';
import type { UndoState } from '../../../core/journal/history-adapter.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { History } from '../visible.ts';
import { findLeftovers, type InterruptedWork, positionReached, unfinishedUndos } from './interrupted.ts';
import { backwards, combined, type Recorded } from './transitions.ts';

/** At least one change, newest first. */
type Changes = [JournalEntry, ...JournalEntry[]];

/** Sorts after every change id, for the new ids that this undo gives. */
const THIS_UNDO = '~';

function mayHaveChanged({ outcome, transitions, creations }: JournalStep): boolean {
  const differs = ({ before, after }: Transition): boolean => canonical(before) !== canonical(after);
  return outcome !== 'failed' && (Boolean(creations?.length) || transitions.some(differs));
}

async function newestChange(history: History): Promise<JournalEntry> {
  for (const id of (await history.ids()).toReversed()) {
    const entry = await history.read(id);
    if (entry && !entry.undoes && !entry.undoneBy && entry.steps.some(mayHaveChanged)) return entry;
  }
  throw new AppError('not_found', 'There is no change to undo.');
}

async function chosenChanges(history: History, ids: string[]): Promise<Changes> {
  const entries: JournalEntry[] = [];
  for (const id of [...new Set(ids)].sort().reverse()) entries.push(await history.entry(id));
  const [newest = await newestChange(history), ...older] = entries;
  return [newest, ...older];
}

function requireUndoable(entry: JournalEntry, isOneOfSeveral: boolean): void {
  const { id, undoneBy, steps } = entry;
  if (undoneBy) throw new AppError('conflict', `Change ${id} is already undone. To make it again, undo ${undoneBy}.`);
  if (outcomeOf(entry) === 'failed')
    throw new AppError('conflict', `Change ${id} failed and wrote nothing, so there is nothing to undo.`);
  const final = steps.find(({ isFinal, outcome }) => isFinal && outcome !== 'failed');
  if (final) throw new AppError('unsupported', `Change ${id} cannot be undone. ${final.irreversible?.join(' ')}`);
  if (isOneOfSeveral && outcomeOf(entry) === 'unknown') {
    throw new AppError(
      'conflict',
      `Change ${id} was interrupted, so it can be undone only by itself. Undo the newer changes first, then that one.`,
    );
  }
}

/** Journal version 1 did not record a create in advance, and a power cut can lose that record. */
function mayHaveLostCreates({ version, at, steps }: JournalEntry): boolean {
  const isUnnoted = ({ outcome, verb, creations }: JournalStep): boolean =>
    outcome === 'unknown' && verb === 'create' && !creations?.length;
  return steps.some(isUnnoted) && (version === 1 || Date.now() - uptime() * 1000 > at);
}

function warnOfLimits(changes: Changes, { transitions: leftovers }: InterruptedWork, { warn }: Context): void {
  if ([...leftovers.values()].flat().some(({ before }) => before))
    warn(
      'That delete was interrupted, so every reminder that has left its list since is brought back: any may have been a subtask.',
    );
  for (const { outcome, irreversible } of changes.flatMap(({ steps }) => steps.toReversed()))
    if (outcome !== 'failed') irreversible?.forEach(warn);
  if (changes.some(mayHaveLostCreates))
    warn('A create in this change never reported back. If it made an item, that has to be deleted by its own id.');
}

/** Tells the store which items the undo will read, from the journal's index, in the order in which it reads them. */
function announceReads(history: History, changes: Changes, { remapping }: InterruptedWork): void {
  const ids = new Set(changes.map(({ id }) => id));
  const mentions = history.rows.flatMap(({ id, mentions = [] }) => (ids.has(id) ? mentions : [])).reverse();
  const items = mentions.flatMap(([subject, , id, collectionId]) =>
    collectionId ? remapping.follow(subject, id) : [],
  );
  willRead([...new Set(items)].map((id) => ({ id })));
}

/** The same step, which adds the new ids that it gives to `moves`. */
function notingMoves(step: Step, moves: IdChange[]): Step {
  return {
    ...step,
    async apply(): Promise<Applied> {
      const last = step.touches.at(-1);
      const from = last?.ref;
      const applied = await step.apply();
      const to = applied.movedTo;
      moves.push(...(applied.moves ?? []));
      if (last && from && to && to.id !== from.id) moves.push({ subject: last.recorder.subject, from, to });
      return applied;
    },
  };
}

async function stepsBack(
  history: History,
  changes: Changes,
  work: InterruptedWork,
  attempts: JournalEntry[],
): Promise<Step[]> {
  const [newest] = changes;
  const { remapping, interruptions, undoInterruptions } = work;
  const moves: IdChange[] = [];
  const shared: Omit<UndoState, 'entry'> = {
    remapping,
    interruptions,
    undoInterruptions,
    isResumed: attempts.length > 0,
    remappingSoFar: () => remapping.with(moves, THIS_UNDO),
    revived: new Map(),
    leaving: new Set(),
    destinations: new Map(),
    written: new Map(),
  };
  // What an earlier attempt at this undo left half made goes first.
  const halfMade = undoInterruptions.flatMap(({ step }) =>
    (work.transitions.get(step) ?? [])
      .toReversed()
      .map((transition): Recorded => ({ entry: newest, step, transition })),
  );
  const recorded =
    changes.length > 1
      ? (await combined(history, changes, work)).slice(positionReached(changes, attempts))
      : backwards(newest, work);
  const steps: Step[] = [];
  for (const group of [halfMade, recorded]) {
    for (const { entry, step, transition, position } of group) {
      const adapter = await history.adapters(transition.subject);
      const its = (await adapter?.undo?.(transition, step, { ...shared, entry })) ?? [];
      steps.push(...its.map((each) => ({ ...each, position })));
    }
  }
  return steps.some(({ isFollowUp }) => isFollowUp) ? steps.map((step) => notingMoves(step, moves)) : steps;
}

export async function planUndo(inputs: { id?: string }[], context: Context): Promise<Plan> {
  const ids = inputs.flatMap(({ id }) => id ?? []);
  // An assistant that meant its own last change could otherwise take back someone else's.
  if (ids.length < inputs.length && (inputs.length > 1 || !context.fromCommandLine))
    throw invalidInput('id', 'is required. Give the changeId of the write, or read history to find it.');
  const history = new History(context);
  const changes = await chosenChanges(history, ids);
  for (const change of changes) requireUndoable(change, changes.length > 1);

  const [newest, ...older] = changes;
  const attempts = unfinishedUndos(history, changes);
  const work = await findLeftovers(history, newest, attempts);
  announceReads(history, changes, work);
  warnOfLimits(changes, work, context);
  const steps = await stepsBack(history, changes, work, attempts);
  if (steps.length === 0) {
    const hint = ids.length > 0 ? '' : ' To undo an earlier change, give its id.';
    context.warn(
      `There was nothing to take back: the items are already as they were before change ${changes.at(-1)?.id}.${hint}`,
    );
  }
  const store = [...new Set(changes.flatMap((change) => change.store.split('+')))].join('+');
  const wasTakenBack = steps.length > 0 || attempts.some((undo) => outcomeOf(undo) !== 'failed');
  const alsoUndoes = older.length > 0 ? older.map(({ id }) => id) : undefined;
  return { store, steps, ...(wasTakenBack && { undoes: newest.id, alsoUndoes, moves: work.moves }) };
}
