/** Bringing the index up to date for one search, within the time that a search may take. */
import { setTimeout } from 'node:timers/promises';
import type { MessageFilter } from '../envelope-index/conditions.ts';
import { getMessages, type Message } from '../envelope-index/messages.ts';
import type { MailScope } from '../envelope-index/scope.ts';
import { indexAttachments } from './attachments.ts';
import { indexBodies } from './bodies.ts';
import { buildInBackground, isBuildingInBackground } from './build.ts';
import { withTextIndex } from './open.ts';
import type { MailTextIndex } from './text-index.ts';

/** How long a search may spend on bodies that the index lacks, and then on attachments. */
const BODIES_MS = { behindBuild: 200, server: 1_500, commandLine: 5_000 };
const ATTACHMENTS_MS = 4_000;
/** A search waits for this many messages' attachments. More are left to the build. */
const MAX_AWAITED = 100;
/** How many of the newest messages, and of the incomplete ones, have their files checked. */
const FILES_CHECKED = { afterCommit: 300, otherwise: 12 };

/** A file changes mostly while its message is new, or when Mail downloads the rest of it. */
function checkLikelyFiles(scope: MailScope, index: MailTextIndex): void {
  const newest = (count: number): Message[] => {
    const lists = [index.allowed.keys(), index.incomplete].map((ids) => Float64Array.from(ids).sort().slice(-count));
    return getMessages(scope, [...new Set(lists.flatMap((ids) => [...ids]))]);
  };
  const known = scope.index.cached(checkLikelyFiles, (): { watched?: Message[]; incomplete?: number } => ({}));
  if (!known.watched) index.checkFiles(scope, newest(FILES_CHECKED.afterCommit));
  if (!known.watched || known.incomplete !== index.incomplete.size) known.watched = newest(FILES_CHECKED.otherwise);
  known.incomplete = index.incomplete.size;
  index.checkFiles(scope, known.watched);
}

async function awaitAttachments(scope: MailScope, filter: MessageFilter): Promise<void> {
  const deadline = Date.now() + ATTACHMENTS_MS;
  const reading = indexAttachments(scope, filter, deadline);
  // A command ends with its answer, so it finishes the file that it has begun, or no search would get past that file.
  if (scope.context.fromCommandLine) await reading;
  else await Promise.race([reading, setTimeout(ATTACHMENTS_MS, undefined, { ref: false })]);
}

/** Adds bodies until the time is up. Returns whether the search should wait for attachments too. */
async function catchUpOnBodies(scope: MailScope, index: MailTextIndex, filter: MessageFilter): Promise<boolean> {
  const { context } = scope;
  const kind = context.fromCommandLine ? 'commandLine' : isBuildingInBackground() ? 'behindBuild' : 'server';
  const deadline = Date.now() + BODIES_MS[kind];
  checkLikelyFiles(scope, index);
  let hasMore: boolean;
  do hasMore = index.pending.size > 0 && (await indexBodies(scope, index, filter, deadline));
  while (hasMore && Date.now() < deadline && !context.signal?.aborted);
  buildInBackground(context, index);
  const hasTime = !hasMore || index.pending.size === 0;
  return hasTime && index.queued.size > 0 && (kind !== 'behindBuild' || index.queued.size <= MAX_AWAITED);
}

/** As `withTextIndex`, after catching up on the messages that pass the filter. */
export async function withFreshIndex<Result extends object>(
  scope: MailScope,
  filter: MessageFilter,
  work: (index: MailTextIndex) => Promise<Result>,
): Promise<Result | undefined> {
  let caughtUp: MailTextIndex | undefined;
  const result = await withTextIndex(scope, async (index) => {
    caughtUp = index;
    return (await catchUpOnBodies(scope, index, filter)) ? undefined : work(index);
  });
  if (result !== undefined || !caughtUp) return result;
  await awaitAttachments(scope, filter);
  return withTextIndex(scope, async (index) => {
    // The file was replaced meanwhile.
    if (index !== caughtUp) await catchUpOnBodies(scope, index, filter);
    return work(index);
  });
}
