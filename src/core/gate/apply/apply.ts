/** Applying a plan: journal the intent, run the steps in order, and record how each one ended. */
import { AppError, NOTHING_WRITTEN, toAppError } from '../../errors.ts';
import { undoneChanges } from '../../journal/entry.ts';
import type { Journal } from '../../journal/journal.ts';
import { jsonBytes } from '../../results/budget.ts';
import type { ResultRecord } from '../../results/envelope.ts';
import { shortened } from '../../results/split-record.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Call } from '../input/validate.ts';
import type { Applied, Plan, Step } from '../plan.ts';
import { checkLock, holdsLock } from '../write/lock.ts';
import { isCancelled } from '../write/queue.ts';
import { StepLog } from './step-log.ts';
import { type StepProgress, withStepProgress } from './write-ahead.ts';
import { beginStep } from './write-call.ts';

/** Far more than a reply can hold, so later records are shortened at once and not kept whole until the end. */
const WHOLE_RECORD_BYTES = 2 ** 20;

export interface ApplyOptions {
  changeId: string;
  settings: Settings;
  /** Absent when history is off. */
  journal?: Journal;
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
  warn(text: string): void;
}

export interface Outcomes {
  /** The result of each step that ran, in order. */
  applied: Applied[];
  /** Why the next step, or the last one that ran, did not end well. */
  failure?: AppError;
}

/** Runs bookkeeping that follows a store write. If that fails, as on a full disk, the write is still reported. */
export function recordOrWarn(warn: ApplyOptions['warn'], record: () => void): void {
  try {
    record();
  } catch (error) {
    warn(`The result is as reported, but it could not be recorded in full. ${toAppError(error).message}`);
  }
}

/** An unexpected error counts as unknown, since it may have come after the store was changed. */
export function isOutcomeUnknown({ code }: AppError): boolean {
  return code === 'outcome_unknown' || code === 'internal';
}

/** The index of the first later step that does not share a commit with step `index`. */
function endOfCommit(steps: Step[], index: number): number {
  let end = index + 1;
  while (steps[end]?.sharesCommit) end++;
  return end;
}

/** A failure after one of a step's writes has landed does not mean that nothing was written. */
function stepFailure(error: unknown, { writes }: StepProgress): AppError {
  const failure = toAppError(error);
  if (writes <= 0 || isOutcomeUnknown(failure)) return failure;
  const cause = failure.message.replace(NOTHING_WRITTEN, '');
  return new AppError('outcome_unknown', `The change stopped part way, and its first part stands. ${cause}`);
}

async function applySteps({ steps }: Plan, options: ApplyOptions, log: StepLog | undefined): Promise<Outcomes> {
  const applied: Applied[] = [];
  let isInDoubt = false;
  let recordBytes = 0;
  const end = (skippedFrom: number, failure?: AppError): Outcomes => {
    recordOrWarn(options.warn, () => {
      if (failure) log?.skipFrom(skippedFrom);
      if (!isInDoubt) log?.settle();
    });
    return { applied, failure };
  };
  for (const [index, step] of steps.entries()) {
    const progress: StepProgress = { writes: 0, announce: log?.announcer(step, index) ?? (() => () => {}) };
    let result: Applied;
    try {
      // Steps on a local store never wait, so without this a cancellation would not be read.
      if (index > 0) await new Promise(setImmediate);
      if (!step.sharesCommit) {
        if (isCancelled(options.signal)) throw new AppError('cancelled', 'The call was cancelled.');
        beginStep(steps.length > 1, log && (() => log.recheck(step, index)));
        await log?.beforeStep(step, index);
        checkLock();
      }
      result = await withStepProgress(progress, () => step.apply());
    } catch (error) {
      const failure = stepFailure(error, progress);
      const mayHaveWritten = isOutcomeUnknown(failure) || step.sharesCommit === true;
      isInDoubt ||= mayHaveWritten;
      return end(mayHaveWritten ? endOfCommit(steps, index) : index, failure);
    }
    if (recordBytes <= WHOLE_RECORD_BYTES) {
      recordBytes += jsonBytes(result.records);
      applied.push(result);
    } else {
      // A substring keeps the whole string in memory, unless it is copied.
      applied.push({ ...result, records: structuredClone(result.records.map(shortened)) });
    }
    if (result.failure && isOutcomeUnknown(result.failure)) isInDoubt = true;
    else
      await log?.afterStep(step, index, result).catch((error) => {
        isInDoubt = true;
        // The store has the change, so calling the write a failure would invite a duplicate.
        options.warn(`The change was made, but history could not record its result. ${toAppError(error).message}`);
      });
    if (result.failure) return end(endOfCommit(steps, index), result.failure);
    if (steps.length > 1) options.onProgress?.(index + 1, steps.length);
  }
  return end(steps.length);
}

export async function applyPlan(call: Call, plan: Plan, options: ApplyOptions): Promise<Outcomes> {
  const { journal, changeId } = options;
  const log = journal && (await StepLog.begin(journal, changeId, call, plan, options.settings));
  const outcomes = await applySteps(plan, options, log);
  recordOrWarn(options.warn, () => {
    if (!outcomes.failure) for (const id of undoneChanges(plan)) journal?.markUndone(id, changeId);
    if (holdsLock()) journal?.end(changeId);
  });
  return outcomes;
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
