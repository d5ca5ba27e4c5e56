/** The marks that an import leaves on what it makes and changes. */
import type { Moment } from '../../../core/time/moment.ts';
import type { ImportMark, Revision } from '../../../stores/import-record.ts';
import { type ImportedItem, uidHash } from './earlier.ts';
import type { Destination } from './importer.ts';
import type { IncomingItem, NewItem } from './incoming.ts';
import { sealOrganizer } from './organizer.ts';
import { hashOf, identityOf, revisionOf } from './revision.ts';

const FORMER_KEPT = 10;

/** The mark that replaces `earlier`: for a whole item, or with `slot` for the event that stands for an occurrence. */
export function markOf(
  incoming: IncomingItem,
  earlier: Pick<ImportMark, 'group' | 'into'> & Partial<ImportMark>,
  slot?: Moment,
): ImportMark {
  const { uid, revision, content, isPartial } = incoming;
  const all = content.occurrences ?? new Map();
  const own = slot === undefined ? [...all.keys()] : [slot].filter((each) => all.has(each));
  const former = earlier.revision && [...new Set([...(earlier.former ?? []), identityOf(earlier.revision)])];
  return {
    uid: uidHash(incoming),
    group: earlier.group,
    into: earlier.into,
    revision,
    organizer: sealOrganizer(incoming),
    former: former?.slice(-FORMER_KEPT),
    slot: slot === undefined ? undefined : hashOf(uid, slot),
    occurrences:
      own.length > 0
        ? Object.fromEntries(own.map((each) => [hashOf(uid, each), revisionOf(uid, all.get(each))]))
        : undefined,
    isPartial: isPartial || undefined,
  };
}

export function newMark({ target }: Destination, incoming: NewItem, slot?: Moment): ImportMark {
  return markOf(incoming, { group: incoming.group, into: target.id }, slot);
}

/** Call before an update's write. If the new mark then never comes, the next file knows which fields are in doubt. */
export function markPending({ imports }: Destination, { item, mark }: ImportedItem, { revision }: IncomingItem): void {
  imports.set(item.id, { ...mark, pending: revision, isCancelled: undefined });
}

/** `fallback` serves where the item has just been deleted, and its mark with it. */
export async function markOccurrence(
  { imports }: Destination,
  id: string,
  fallback: ImportMark,
  slot: string,
  revision: Revision,
): Promise<void> {
  const mark = (await imports.markOf(id)) ?? fallback;
  imports.set(id, { ...mark, occurrences: { ...mark.occurrences, [slot]: revision } });
}
