/** The writes of this process run one after another, and stop when it ends. */
let queue: Promise<unknown> = Promise.resolve();
let isEnding = false;

export function queueWrite<Result>(work: () => Promise<Result>): Promise<Result> {
  const turn = queue.then(work);
  queue = turn.catch(() => {});
  return turn;
}

/** For a process that is ending: writes stop between items, and this resolves once they have. */
export async function endWrites(): Promise<void> {
  isEnding = true;
  await queue;
}

export function isCancelled(signal: AbortSignal | undefined): boolean {
  return isEnding || signal?.aborted === true;
}
