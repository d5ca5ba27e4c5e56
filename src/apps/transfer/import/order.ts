/** Whether a file's item is newer than the earlier import with its UID and organiser, older, or the same. */
import type { Moment } from '../../../core/time/moment.ts';
import type { Revision } from '../../../stores/import-record.ts';
import { type EarlierImport, resembles } from './earlier.ts';
import type { IncomingItem } from './incoming.ts';
import { hashOf, identityOf, revisionOf, sameContent, sameIdentity } from './revision.ts';

/** `unrelated` is another item under the same UID. An `unordered` item differs, but is not known to be newer. */
export type RevisionOrder = 'same' | 'newer' | 'older' | 'unordered' | 'unrelated';

function occurrenceRevision({ marks }: EarlierImport, slot: string): Revision | undefined {
  const known = marks.flatMap(({ occurrences }) => occurrences?.[slot] ?? []);
  return known.sort((a, b) => b.sequence - a.sequence || b.stamp - a.stamp)[0];
}

/** `base` is the revision that the occurrence has now: its own, or else that of its series. */
export function compareOccurrence(
  uid: string,
  earlier: EarlierImport,
  slot: Moment,
  next: Revision,
  isCancellation: boolean,
): { standing: Exclude<RevisionOrder, 'unrelated'>; base: Revision } {
  const own = occurrenceRevision(earlier, hashOf(uid, slot));
  const base = own ?? earlier.mark.revision;
  const order = next.sequence - base.sequence || next.stamp - base.stamp;
  if (!own && earlier.mark.isPartial) return { standing: 'newer', base };
  if (own && !isCancellation && sameContent(own, next) && next.sequence <= own.sequence)
    return { standing: 'same', base };
  if (order !== 0) return { standing: order > 0 ? 'newer' : 'older', base };
  return { standing: own && !isCancellation ? 'unordered' : 'newer', base };
}

function cancellationStanding({ revision: next }: IncomingItem, earlier: Revision): RevisionOrder {
  // Simple programs leave SEQUENCE out of a cancellation.
  return next.sequence >= earlier.sequence || (next.sequence === 0 && next.stamp > earlier.stamp) ? 'newer' : 'older';
}

export function compareRevisions(incoming: IncomingItem, earlier: EarlierImport): RevisionOrder {
  const { revision: next, isInvitation, organizer, uid, content } = incoming;
  const { revision: base, former = [], isPartial } = earlier.mark;
  const isAlike = resembles(incoming, earlier);
  const wasSeen = former.includes(identityOf(next));
  // With no organiser, a UID alone proves nothing: many programs give every event the same one.
  if (!organizer && !isAlike && !wasSeen && !sameContent(next, base)) return 'unrelated';
  if (isPartial) return 'newer';
  if (incoming.isCancellation) return cancellationStanding(incoming, base);
  if (next.sequence > base.sequence) return 'newer';
  if (next.sequence < base.sequence) return isAlike || wasSeen || isInvitation ? 'older' : 'unrelated';
  if (sameContent(next, base)) return earlier.members.some(({ mark }) => mark.isUnfinished) ? 'newer' : 'same';
  if (!sameIdentity(next, base) && !(isInvitation && isAlike)) return wasSeen ? 'older' : 'unrelated';
  const hasNewerOccurrence = [...(content.occurrences ?? [])].some(
    ([slot, each]) =>
      revisionOf(uid, each).sequence > (occurrenceRevision(earlier, hashOf(uid, slot)) ?? base).sequence,
  );
  if (hasNewerOccurrence || next.stamp > base.stamp) return 'newer';
  return next.stamp < base.stamp ? 'older' : 'unordered';
}
