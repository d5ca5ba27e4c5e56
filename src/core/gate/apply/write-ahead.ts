/**
 * How a store reports each of its writes to the gate. One step may take several writes, and can stop between any two. A
 * process applies one step at a time, so the current step can be module state.
 */
import type { Creation } from '../../journal/entry.ts';
import { checkLock } from '../write/lock.ts';
import { currentWriteCall } from './write-call.ts';

export const APP_OF_SUBJECT = {
  reminder: 'reminders',
  list: 'reminders',
  event: 'calendar',
  calendar: 'calendar',
} as const;

export interface PlannedCreation extends Omit<Creation, 'subject' | 'store' | 'origin' | 'at'> {
  subject: keyof typeof APP_OF_SUBJECT;
}

export interface StepProgress {
  /** Store writes that have gone through, and still stand. */
  writes: number;
  /** Journals a planned creation, and gives the function that adds its id. */
  announce(creation: PlannedCreation): (id: string) => void;
}

let progress: StepProgress | undefined;

export async function withStepProgress<Result>(step: StepProgress, apply: () => Promise<Result>): Promise<Result> {
  progress = step;
  try {
    return await apply();
  } finally {
    progress = undefined;
  }
}

/** Call before a write that may create something. If the store chooses the id, pass it to the returned function. */
export function willCreate(creation: PlannedCreation): (id: string) => void {
  checkLock();
  return progress?.announce(creation) ?? (() => {});
}

/** Wraps one write that lands whole or not at all. */
export async function storeWrite<Result>(write: () => Promise<Result>): Promise<Result> {
  checkLock();
  const call = currentWriteCall();
  try {
    const result = await write();
    if (progress) progress.writes++;
    if (call) call.recheck = undefined;
    return result;
  } finally {
    if (call) call.writes++;
  }
}

/**
 * Wraps the writes that take back the step's last write. If they all go through, neither they nor that write count as
 * standing, so the step can still fail with "nothing was written".
 */
export async function rollBack(writes: () => Promise<unknown>): Promise<void> {
  const standing = progress?.writes ?? 0;
  await writes();
  if (progress) progress.writes = standing - 1;
}
