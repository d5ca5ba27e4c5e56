import { uptime } from 'node:os';
import { canonical } from '../../core/digest.ts';
import { AppError, invalidInput } from '../../core/errors.ts';
import type { Plan, Step } from '../../core/gate/plan.ts';
import { type JournalEntry, type JournalStep, outcomeOf, type Transition } from '../../core/journal/entry.ts';
import type { UndoState } from '../../core/journal/history-adapter.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { UndoInput } from './tools.ts';
import { findLeftovers, unfinishedUndos } from './undo/interrupted.ts';
import { History } from './visible.ts';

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

/** Journal version 1 did not record a create in advance, and a power cut can lose that record. */
function mayHaveLostCreates({ version, at, steps }: JournalEntry): boolean {
  const isUnnoted = ({ outcome, verb, creations }: JournalStep): boolean =>
    outcome === 'unknown' && verb === 'create' && !creations?.length;
  return steps.some(isUnnoted) && (version === 1 || Date.now() - uptime() * 1000 > at);
}

async function planBack(history: History, entry: JournalEntry, context: Context): Promise<Plan> {
  const undos = unfinishedUndos(history, entry);
  const { transitions: leftovers, moves, ...found } = await findLeftovers(history, entry, undos);
  const undoState: UndoState = { ...found, entry, revived: new Map(), leaving: new Set(), isResumed: undos.length > 0 };
  if ([...leftovers.values()].flat().some(({ before }) => before))
    context.warn(
      'That delete was interrupted, so every reminder that has left its list since is brought back: any may have been a subtask.',
    );
  const steps: Step[] = [];
  const deletions = new Set<string>();
  /** A subtask that went with its parent is recorded twice if the same call named it too. */
  const isRepeat = ({ verb }: JournalStep, { subject, before, after }: Transition): boolean => {
    if (verb !== 'delete' || subject !== 'reminder' || !before || after) return false;
    return deletions.size === deletions.add(before.ref.id).size;
  };
  const takeBack = async (step: JournalStep, recorded: Transition[]): Promise<void> => {
    for (const transition of [...recorded, ...(leftovers.get(step) ?? [])].reverse()) {
      const adapter = await history.adapters(transition.subject);
      if (adapter?.undo && (transition.before || transition.after) && !isRepeat(step, transition))
        steps.push(...(await adapter.undo(transition, step, undoState)));
    }
  };
  for (const { step } of found.undoInterruptions) await takeBack(step, []);
  for (const step of entry.steps.toReversed()) {
    if (step.outcome === 'failed') continue;
    step.irreversible?.forEach(context.warn);
    await takeBack(step, step.transitions);
  }
  const wasTakenBack = steps.length > 0 || undos.some((undo) => outcomeOf(undo) !== 'failed');
  return { store: entry.store, steps, ...(wasTakenBack && { undoes: entry.id, moves }) };
}

export async function planUndo([input]: UndoInput[], context: Context): Promise<Plan> {
  // An assistant that meant its own last change could otherwise take back someone else's.
  if (!input?.id && !context.fromCommandLine)
    throw invalidInput('id', 'is required. Give the changeId of the write, or read history to find it.');
  const history = new History(context);
  const entry = input?.id ? await history.entry(input.id) : await newestChange(history);
  if (entry.undoneBy)
    throw new AppError('conflict', `Change ${entry.id} is already undone. To make it again, undo ${entry.undoneBy}.`);
  if (outcomeOf(entry) === 'failed')
    throw new AppError('conflict', `Change ${entry.id} failed and wrote nothing, so there is nothing to undo.`);
  const final = entry.steps.find(({ isFinal, outcome }) => isFinal && outcome !== 'failed');
  if (final) throw new AppError('unsupported', `Change ${entry.id} cannot be undone. ${final.irreversible?.join(' ')}`);
  const plan = await planBack(history, entry, context);
  if (mayHaveLostCreates(entry))
    context.warn(
      'A create in this change never reported back. If it made an item, that has to be deleted by its own id.',
    );
  if (plan.steps.length === 0) {
    const hint = input?.id ? '' : ' To undo an earlier change, give its id.';
    context.warn(
      `There was nothing to take back: the items are already as they were before change ${entry.id}.${hint}`,
    );
  }
  return plan;
}
