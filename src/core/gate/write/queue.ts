/** The writes of this process run one after another, and stop when it ends. */
import { serialQueue } from '../../serial-queue.ts';

let isEnding = false;

export const queueWrite = serialQueue();

/** For a process that is ending: writes stop between items, and this resolves once they have. */
export async function endWrites(): Promise<void> {
  isEnding = true;
  await queueWrite(async () => {});
}

export function isCancelled(signal: AbortSignal | undefined): boolean {
  return isEnding || signal?.aborted === true;
}
