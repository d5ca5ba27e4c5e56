/** Building the whole index, in a server's background or at the command line: bodies first, and then attachments. */

import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { AppError, toAppError } from '../../../core/errors.ts';
import { log } from '../../../core/log.ts';
import type { ResultRecord } from '../../../core/results/envelope.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { getMessages } from '../envelope-index/messages.ts';
import { openMail } from '../envelope-index/scope.ts';
import { indexAttachments } from './attachments.ts';
import { indexBodies } from './bodies.ts';
import { IN_MEMORY } from './connection.ts';
import { indexPath } from './location.ts';
import { withTextIndex } from './open.ts';
import type { MailTextIndex } from './text-index.ts';

/** A search waits for the current batch, so a server's batches are short. */
const BATCH_MS = { background: 200, commandLine: 2_000 };
const STAND_BACK_MS = 1_000;
const FILE_CHECK = { everyMs: 10 * 60_000, delayMs: 10_000, filesTogether: 100, pauseMs: 20 };

let isBuilding = false;
let lastFileCheck = 0;

export function isBuildingInBackground(): boolean {
  return isBuilding;
}

/** A build makes much garbage, and V8 would let the heap grow to four times what is live before collecting it. */
function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=50');
}

/** Adds one batch. False if nothing is left. */
async function extend(context: Context, milliseconds: number): Promise<boolean> {
  const scope = await openMail(context);
  const [filter, deadline] = [{ mailboxes: scope.visible }, Date.now() + milliseconds];
  const hadBodies = await withTextIndex(scope, (index) => indexBodies(scope, index, filter, deadline));
  return hadBodies || indexAttachments(scope, filter, deadline);
}

/** Looks at the files of all indexed messages, since a file can change while its row in Mail's index does not. */
async function checkAllFiles(context: Context, pauseMs: number): Promise<void> {
  const ids = await withTextIndex(await openMail(context), ({ allowed, held }) =>
    [...allowed.keys()].filter((id) => held.has(id)),
  );
  while (ids?.length) {
    if (pauseMs > 0) await setTimeout(pauseMs, undefined, { ref: false });
    const scope = await openMail(context);
    const messages = getMessages(scope, ids.splice(-FILE_CHECK.filesTogether));
    await withTextIndex(scope, (index) => index.checkFiles(scope, messages));
  }
}

async function buildBehindCalls(context: Context): Promise<void> {
  keepHeapSmall();
  let foreignWrites: number | undefined;
  for (let hasMore = true; hasMore; ) {
    const seen = await withTextIndex(await openMail(context), (index) => index.foreignWrites);
    // Of two servers, the one that sees the other at work stands back, so that no file is read twice.
    const isShared = foreignWrites !== undefined && seen !== foreignWrites;
    foreignWrites = seen;
    await setTimeout(isShared ? STAND_BACK_MS * (1 + Math.random()) : 1);
    if (!isShared) hasMore = await extend(context, BATCH_MS.background);
  }
}

function inBackground(context: Context, work: (context: Context) => Promise<void>): Promise<void> {
  return work({ ...context, warn() {}, signal: undefined }).catch((error) =>
    log(context.settings.logLevel, 'warn', 'mail index stopped', { code: toAppError(error).code }),
  );
}

function startBuild(context: Context): void {
  if (isBuilding) return;
  isBuilding = true;
  void inBackground(context, buildBehindCalls).finally(() => {
    isBuilding = false;
  });
}

/** Searches come in bursts, so the check waits for this one to pass. */
function startFileCheck(context: Context): void {
  lastFileCheck = Date.now();
  void inBackground(context, async (own) => {
    await setTimeout(FILE_CHECK.delayMs, undefined, { ref: false });
    await checkAllFiles(own, FILE_CHECK.pauseMs);
  });
}

/** Starts what work is due and returns at once. After a failure, the next search starts it again. */
export function buildInBackground(context: Context, { pending, queued }: MailTextIndex): void {
  if (context.fromCommandLine) return;
  if (pending.size + queued.size > 0) startBuild(context);
  else if (Date.now() - lastFileCheck > FILE_CHECK.everyMs) startFileCheck(context);
}

export async function buildIndex(
  context: Context,
  onProgress: (done: number, total: number) => void,
): Promise<ResultRecord> {
  if (context.policy.isPrivate)
    throw new AppError('forbidden', 'Private mode keeps the mail index in memory, so there is none to build ahead.');
  keepHeapSmall();
  const [path, quiet] = [indexPath(context), { ...context, warn() {} }];
  const isSupported = await withTextIndex(await openMail(context), ({ file }) => {
    file.checkIntegrity();
    return true;
  });
  if (!isSupported) {
    throw new AppError(
      'unsupported',
      "This Node's SQLite has no full-text search. Use Node 22.16 or later, or reinstall with optional dependencies.",
    );
  }
  await checkAllFiles(quiet, 0);
  let messages: number | undefined;
  do {
    messages = await withTextIndex(await openMail(quiet), ({ file, allowed, pending, queued }) => {
      if (file.connection.path === IN_MEMORY)
        throw new AppError('store_error', `The index cannot be written at ${path}. Check permissions and free space.`);
      onProgress(allowed.size - (pending.size || queued.size), allowed.size);
      return allowed.size;
    });
  } while (await extend(quiet, BATCH_MS.commandLine));
  return { messages, path };
}
