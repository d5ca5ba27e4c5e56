import { canonical } from '../../core/digest.ts';
import { AppError, invalidInput } from '../../core/errors.ts';
import type { Plan, Step } from '../../core/gate/plan.ts';
import { type JournalEntry, outcomeOf } from '../../core/journal/entry.ts';
import type { UndoState } from '../../core/journal/history-adapter.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { UndoInput } from './tools.ts';
import { History } from './visible.ts';

function changedSomething(entry: JournalEntry): boolean {
  const differs = entry.steps.some(({ transitions }) =>
    transitions.some(({ before, after }) => canonical(before) !== canonical(after)),
  );
  return outcomeOf(entry) !== 'failed' && differs;
}

async function newestChange(history: History): Promise<JournalEntry> {
  for await (const entry of history.entries()) {
    if (!entry.undoes && !entry.undoneBy && changedSomething(entry)) return entry;
  }
  throw new AppError('not_found', 'There is no change to undo.');
}

async function stepsBack(history: History, entry: JournalEntry, context: Context): Promise<Step[]> {
  const undoState: UndoState = { entry, remapping: history.remapping, revived: new Map(), leaving: new Set() };
  const steps: Step[] = [];
  for (const step of entry.steps.toReversed()) {
    if (step.outcome === 'failed') continue;
    step.irreversible?.forEach(context.warn);
    if (step.outcome === 'unknown' && step.transitions.length === 0) {
      context.warn(
        'A create in this change never reported back. If it made an item, that has to be deleted by its own id.',
      );
    }
    for (const transition of step.transitions.toReversed()) {
      const adapter = await history.adapters(transition.subject);
      if (adapter?.undo && (transition.before || transition.after))
        steps.push(...(await adapter.undo(transition, step, undoState)));
    }
  }
  return steps;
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
  const steps = await stepsBack(history, entry, context);
  if (steps.length === 0)
    context.warn('There was nothing to take back: the items are already as they were before that change.');
  return { store: entry.store, steps, undoes: entry.id };
}
