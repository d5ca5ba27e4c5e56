/**
 * What a store may know of the write call that it is serving. A write reads each item several times: to plan, for the
 * journal, and to check for conflicts. A store whose reads are costly uses this to make each of them once. Calls that
 * only read have no such state, and always ask the store afresh.
 */
import { AsyncLocalStorage } from 'node:async_hooks';
import type { Ref } from '../../journal/entry.ts';

export interface WriteCall {
  /** Items that the call is going to read, in order, so that a store can fetch several at once. */
  upcoming: Ref[];
  /** Goes up for each step of a plan that has several. Steps that share a commit count as one. */
  step: number;
  /** How many writes the call has sent to a store, whatever came of them. */
  writes: number;
  /**
   * Present until the current step's first write. A store calls it on finding that something it read has changed
   * since. It reads the step's items again, and throws `conflict` unless the step can go ahead.
   */
  recheck?(): Promise<void>;
  /** What stores remember for the length of the call, each under a key of its own. */
  memory: Map<string, unknown>;
}

const calls = new AsyncLocalStorage<WriteCall>();

export function asWriteCall<Result>(work: () => Promise<Result>): Promise<Result> {
  return calls.run({ upcoming: [], step: 0, writes: 0, memory: new Map() }, work);
}

export function currentWriteCall(): WriteCall | undefined {
  return calls.getStore();
}

/** The only step of a plan carries on from the planning, and so relies on what that has read. */
export function beginStep(isOneOfSeveral: boolean, recheck: WriteCall['recheck']): void {
  const call = calls.getStore();
  if (call) Object.assign(call, { step: call.step + Number(isOneOfSeveral), recheck });
}

export function willRead(refs: Ref[]): void {
  const call = calls.getStore();
  if (call) call.upcoming = call.upcoming.concat(refs);
}

/** Call this around a write that goes past the store, such as a script, which neither checks nor renews what was read. */
export function forgetReads(): void {
  const call = calls.getStore();
  call?.memory.clear();
  // What is fetched ahead would only be forgotten again at the next such write.
  if (call) call.upcoming = [];
}
