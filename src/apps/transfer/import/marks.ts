/** The marks that an import leaves on what it makes and changes. */
import type { Moment } from '../../../core/time/moment.ts';
import type { ImportMark, Revision } from '../../../stores/import-record.ts';
import { importRecordOf } from '../../../stores/track-imports.ts';
import type { Scope } from '../../shared/scope.ts';
import { uidHash } from './earlier.ts';
import type { IncomingItem } from './incoming.ts';
import { hashOf, identityOf, revisionOf } from './revision.ts';

const FORMER_KEPT = 10;

export function setMark({ store }: Scope, id: string, mark: ImportMark): void {
  importRecordOf(store).set(id, mark);
}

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
    former: former?.slice(-FORMER_KEPT),
    slot: slot === undefined ? undefined : hashOf(uid, slot),
    occurrences:
      own.length > 0
        ? Object.fromEntries(own.map((each) => [hashOf(uid, each), revisionOf(uid, all.get(each))]))
        : undefined,
    isPartial: isPartial || undefined,
  };
}

/** `fallback` serves where the item has just been deleted, and its mark with it. */
export function markOccurrence(scope: Scope, id: string, fallback: ImportMark, slot: string, revision: Revision): void {
  const mark = importRecordOf(scope.store).marks().get(id) ?? fallback;
  setMark(scope, id, { ...mark, occurrences: { ...mark.occurrences, [slot]: revision } });
}
