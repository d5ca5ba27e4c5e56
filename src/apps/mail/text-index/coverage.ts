/** Telling the caller what a search could not look at. Only messages that the call may see are counted. */
import { counted } from '../../../core/plural.ts';
import { dayOf } from '../../../core/time/moment.ts';
import type { Context } from '../../../core/tools/definition.ts';
import type { Hit } from '../envelope-index/query.ts';
import type { MailTextIndex } from './text-index.ts';

/** How to reach the mail from this message back. `isIndexable` says whether a whole index would reach it. */
export function wayOn({ fromCommandLine, policy }: Context, { received }: Hit, isIndexable: boolean): string {
  const day = dayOf(received * 1000);
  const canBuild = isIndexable && !policy.isPrivate;
  if (fromCommandLine)
    return `Repeat with --end-date ${day} to go on${canBuild ? ', or run `apple-events-mcp mail index` once' : ''}.`;
  return isIndexable
    ? `The index is being built: repeat this search shortly, or go on now with endDate ${day}.`
    : `Go on with endDate ${day}.`;
}

/** `newest` is the newest message whose body was not searched. */
export function warnOfUnsearchedBodies(context: Context, newest: Hit, index?: MailTextIndex): void {
  const share = index && Math.floor(100 * (1 - index.pending.size / index.allowed.size));
  const cause = index ? `, as the index has ${share}% of the mail` : '';
  context.warn(
    `Bodies were searched back to ${dayOf(newest.received * 1000)} only, and older mail by subject and sender${cause}, so total may grow. ${wayOn(context, newest, index !== undefined)}`,
  );
}

/** `among` gives those of some messages that the search covers, newest first. */
export function warnOfGaps(context: Context, index: MailTextIndex, among: (ids: Set<number>) => Hit[]): void {
  const queued = among(index.queued);
  if (queued[0]) {
    context.warn(
      `Attachments were searched back to ${dayOf(queued[0].received * 1000)} only: those of ${counted(queued.length, 'message')} are not in the index yet, so total may grow. ${wayOn(context, queued[0], true)}`,
    );
  }
  const incomplete = among(index.incomplete);
  const bodies = incomplete.filter(({ id }) => index.held.get(id)?.isUnreadable).length;
  if (bodies > 0)
    context.warn(`${bodies} message(s) could not be searched in full: not downloaded, damaged or encrypted.`);
  if (incomplete.length > bodies) {
    context.warn(
      `Attachments of ${counted(incomplete.length - bodies, 'message')} could not be searched in full: scanned, not downloaded, damaged, locked or too large.`,
    );
  }
}
