/** Applying a plan: journal the intent, run the steps in order, and record how each one ended. */
import { differingFields } from '../digest.ts';
import { AppError, toAppError } from '../errors.ts';
import type { JournalStep, Move, State, Transition } from '../journal/entry.ts';
import type { Journal } from '../journal/journal.ts';
import type { ResultRecord } from '../results/envelope.ts';
import type { Applied, JournalTarget, Plan, Step } from './plan.ts';
import type { Call } from './validate.ts';
import { isCancelled } from './write-queue.ts';

export interface Run {
  changeId: string;
  /** Absent when history is off. */
  journal?: Journal;
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
  warn(text: string): void;
}

export interface Outcomes {
  /** One for each step that ran, in order. */
  applied: Applied[];
  /** Why the next step, or the last one that ran, did not end well. */
  failure?: AppError;
}

function kindOf({ recorder: { subject, store, origin } }: JournalTarget): Transition {
  return { subject, store, origin };
}

function snapshot({ recorder, ref }: JournalTarget): Promise<State | undefined> {
  return recorder.snapshot(ref);
}

async function intentOf(step: Step): Promise<JournalStep> {
  const transitions: Transition[] = [];
  for (const address of step.touches) transitions.push({ ...kindOf(address), before: await snapshot(address) });
  const fields = step.before && step.after ? differingFields(step.before, step.after) : [];
  const { verb, irreversible, isFinal } = step;
  return { verb, fields, irreversible, isFinal, outcome: 'unknown', transitions };
}

/** Occurrences of one series share an id, and an earlier step may have changed what a snapshot of this one holds. */
async function revisedIntent(step: Step, touched: Set<string>): Promise<Transition[] | undefined> {
  const ids = step.touches.map(({ ref }) => ref.id);
  const isStale = ids.some((id) => touched.has(id));
  for (const id of ids) touched.add(id);
  return isStale ? (await intentOf(step)).transitions : undefined;
}

/** For what is recorded once the store has changed: a failure then, as on a full disk, must not hide the change. */
export function recordOrWarn(warn: Run['warn'], record: () => void): void {
  try {
    record();
  } catch (error) {
    warn(`The result is as reported, but it could not be recorded in full. ${toAppError(error).message}`);
  }
}

async function recordStep(journal: Journal, run: Run, steps: Step[], index: number, applied: Applied): Promise<void> {
  const touches = [...(steps[index]?.touches ?? [])];
  const moves: Move[] = [...(applied.moves ?? [])];
  const last = touches.at(-1);
  if (last && applied.movedTo && applied.movedTo.id !== last.ref.id) {
    touches[touches.length - 1] = { ...last, ref: applied.movedTo };
    moves.push({ subject: last.recorder.subject, from: last.ref, to: applied.movedTo });
  }
  try {
    journal.addMoves(run.changeId, moves);
    const after: Transition[] = [];
    for (const address of [...touches, ...(applied.created ?? [])])
      after.push({ ...kindOf(address), after: await snapshot(address) });
    journal.endStep(run.changeId, { step: index, outcome: 'applied', after }, index === steps.length - 1);
  } catch (error) {
    // The store has the change, so calling the write a failure would invite a duplicate.
    run.warn(
      `The change was made, but history could not record its result, so undo may refuse it. ${toAppError(error).message}`,
    );
  }
}

/** Errors that nobody foresaw may have come after the store was changed. */
export function isOutcomeUnknown({ code }: AppError): boolean {
  return code === 'outcome_unknown' || code === 'internal';
}

/** The index of the first step after `index` that is written apart from it. */
function endOfCommit(steps: Step[], index: number): number {
  let end = index + 1;
  while (steps[end]?.sharesCommit) end++;
  return end;
}

export async function applyPlan(call: Call, plan: Plan, run: Run): Promise<Outcomes> {
  const { journal, changeId } = run;
  const { steps } = plan;
  if (journal) {
    const intents: JournalStep[] = [];
    for (const step of steps) intents.push(await intentOf(step));
    const { store, undoes } = plan;
    journal.begin({
      id: changeId,
      at: Date.now(),
      tool: call.tool.name,
      app: call.tool.app,
      action: call.actionName,
      store,
      undoes,
      steps: intents,
    });
  }
  const applied: Applied[] = [];
  const touched = new Set<string>();
  for (const [index, step] of steps.entries()) {
    let result: Applied;
    try {
      // Steps on a local store never wait, so without this a cancellation would not be read.
      if (index > 0) await new Promise(setImmediate);
      if (!step.sharesCommit && isCancelled(run.signal)) throw new AppError('cancelled', 'The call was cancelled.');
      const revised = journal && (await revisedIntent(step, touched));
      if (revised) journal.endStep(changeId, { step: index, outcome: 'unknown', after: revised }, true);
      result = await step.apply();
    } catch (error) {
      const failure = toAppError(error);
      recordOrWarn(run.warn, () =>
        journal?.skipFrom(changeId, isOutcomeUnknown(failure) ? endOfCommit(steps, index) : index),
      );
      return { applied, failure };
    }
    applied.push(result);
    if (journal) await recordStep(journal, run, steps, index, result);
    if (result.failure) {
      recordOrWarn(run.warn, () => journal?.skipFrom(changeId, index + 1));
      return { applied, failure: result.failure };
    }
    if (steps.length > 1) run.onProgress?.(index + 1, steps.length);
  }
  recordOrWarn(run.warn, () => plan.undoes && journal?.markUndone(plan.undoes, changeId));
  return { applied };
}

/** What became of each item of a write that stopped part way. */
export function itemOutcomes({ steps }: Plan, applied: Applied[], failure: AppError): ResultRecord[] {
  const failedAt = applied.at(-1)?.failure ? applied.length - 1 : applied.length;
  const skippedFrom = endOfCommit(steps, failedAt);
  return steps.flatMap((step, index): ResultRecord[] => {
    if (index < failedAt) return applied[index]?.records.map((record) => ({ outcome: 'applied', ...record })) ?? [];
    const { id, title, occurrenceDate } = applied[index]?.records[0] ?? step.before ?? step.after ?? {};
    const item = { id, title, occurrenceDate };
    if (index >= skippedFrom || failure.code === 'cancelled') return [{ ...item, outcome: 'skipped' }];
    return [{ ...item, outcome: isOutcomeUnknown(failure) ? 'unknown' : 'failed', error: failure.code }];
  });
}
