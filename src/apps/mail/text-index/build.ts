/** Building the whole index: in a server's background, or at the command line. */

import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { AppError, toAppError } from '../../../core/errors.ts';
import { log } from '../../../core/log.ts';
import type { ResultRecord } from '../../../core/results/envelope.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { openMail } from '../scope.ts';
import { indexState, withTextIndex } from './open.ts';
import type { MailTextIndex } from './text-index.ts';

/** A search waits for the current batch, so a server's batches are short. */
const BATCH_MS = { background: 200, commandLine: 2_000 };
const RETRY_ALL_EVERY_MS = 10 * 60_000;
const STAND_BACK_MS = 1_000;

let isBuilding = false;
let lastRetry = 0;

export function isBuildingInBackground(): boolean {
  return isBuilding;
}

/** A build makes much garbage, and V8 would let the heap grow to four times what is live before collecting it. */
function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=150');
}

async function buildBehindCalls(context: Context): Promise<void> {
  keepHeapSmall();
  let foreignWrites: number | undefined;
  for (let state: string | undefined = 'more'; state === 'more' || state === 'shared'; ) {
    // Of two servers, the one that sees the other at work stands back, so that no file is read twice.
    await setTimeout(state === 'shared' ? STAND_BACK_MS * (1 + Math.random()) : 1);
    const scope = await openMail(context);
    state = await withTextIndex(scope, async (index) => {
      const isShared = foreignWrites !== undefined && foreignWrites !== index.foreignWrites;
      foreignWrites = index.foreignWrites;
      if (isShared && index.pending.size > 0) return 'shared';
      if (index.pending.size === 0 && Date.now() - lastRetry > RETRY_ALL_EVERY_MS) {
        lastRetry = Date.now();
        index.retry(scope, [...index.unreadable.keys()]);
      }
      return (await index.extend(scope, { mailboxes: scope.visible }, Date.now() + BATCH_MS.background))
        ? 'more'
        : 'done';
    });
  }
}

/** Starts the build and returns at once. After a failure, the next search starts it again. */
export function buildInBackground(context: Context, { pending, unreadable }: MailTextIndex): void {
  const isDue = pending.size > 0 || (unreadable.size > 0 && Date.now() - lastRetry > RETRY_ALL_EVERY_MS);
  if (isBuilding || !isDue || context.fromCommandLine) return;
  isBuilding = true;
  void buildBehindCalls({ ...context, warn() {}, signal: undefined })
    .catch((error) => log(context.settings.logLevel, 'warn', 'mail index stopped', { code: toAppError(error).code }))
    .finally(() => {
      isBuilding = false;
    });
}

export async function buildIndex(
  context: Context,
  onProgress: (done: number, total: number) => void,
): Promise<ResultRecord> {
  if (context.policy.isPrivate)
    throw new AppError('forbidden', 'Private mode keeps the mail index in memory, so there is none to build ahead.');
  keepHeapSmall();
  const first = await openMail(context);
  await withTextIndex(first, async (index) => {
    if (!index.file.isSound()) throw new Error('The index is damaged.');
    index.retry(first, [...index.unreadable.keys()]);
  });
  for (let hasMore: boolean | undefined = true; hasMore; ) {
    const scope = await openMail({ ...context, warn() {} });
    hasMore = await withTextIndex(scope, (index) => {
      onProgress(index.allowedCount - index.pending.size, index.allowedCount);
      return index.extend(scope, { mailboxes: scope.visible }, Date.now() + BATCH_MS.commandLine);
    });
  }
  const state = await indexState(await openMail({ ...context, warn() {} }));
  if (typeof state === 'object') return { messages: state.held, path: state.path };
  throw new AppError(
    'unsupported',
    state === 'unsupported'
      ? "This Node's SQLite has no full-text search. Use Node 22.16 or later, or reinstall with optional dependencies."
      : 'No index could be saved. Check that Mail has downloaded messages, and that the data folder can be written to.',
  );
}
