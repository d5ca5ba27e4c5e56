/** Finds what earlier imports made of a file's items, and whether each item is now newer, older or the same. */
import type { Moment } from '../../../core/time/moment.ts';
import type { ImportMark, Revision } from '../../../stores/import-record.ts';
import { importRecordOf } from '../../../stores/track-imports.ts';
import type { Item } from '../../shared/scope.ts';
import type { Importer } from './importer.ts';
import type { IncomingItem } from './incoming.ts';
import { hashOf, identityOf, revisionOf, sameContent, sameIdentity, sameTitle } from './revision.ts';

export interface ImportedItem<Kind extends Item = Item> {
  item: Kind;
  mark: ImportMark;
}

/** What one item of an earlier file became. With no members, a later file cancelled it. */
export interface EarlierImport<Kind extends Item = Item> {
  mark: ImportMark;
  members: ImportedItem<Kind>[];
  /** The marks of all members, cancelled ones included. */
  marks: ImportMark[];
}

/** `unrelated` is another item under the same UID. An `unordered` item differs, but is not known to be newer. */
type RevisionOrder = 'same' | 'newer' | 'older' | 'unordered' | 'unrelated';

export function uidHash({ uid }: IncomingItem): string {
  return hashOf(uid, 'UID');
}

/** Earlier imports by UID hash. An item that the user deleted, or that is hidden, counts as never imported. */
export async function earlierImports<Kind extends Item>(
  { scope, find }: Importer<Kind>,
  incoming: IncomingItem[],
): Promise<Map<string, EarlierImport<Kind>[]>> {
  const all = importRecordOf(scope.store).marks();
  const uids = new Set(all.size > 0 ? incoming.map(uidHash) : []);
  const marks = [...all].filter(([, { uid }]) => uids.has(uid));
  const found = marks.length > 0 ? scope.onlyVisible(await find(marks.map(([id]) => id))) : [];
  const items = new Map(found.map((item) => [item.id, item]));
  const groups = new Map<string, EarlierImport<Kind>>();
  const byUid = new Map<string, EarlierImport<Kind>[]>();
  for (const [id, mark] of marks) {
    const item = items.get(id);
    if (!item && !(mark.isCancelled && scope.collection(mark.into))) continue;
    const group = groups.get(mark.group) ?? { mark, members: [], marks: [] };
    if (group.marks.push(mark) === 1) {
      groups.set(mark.group, group);
      byUid.set(mark.uid, [...(byUid.get(mark.uid) ?? []), group]);
    }
    if (item && group.members.push({ item, mark }) === 1) group.mark = mark;
  }
  return byUid;
}

/** How well an earlier revision fits an item. Below zero, the revision is of another item. */
function likeness({ revision, isPartial, isCancellation, sharesUid }: IncomingItem, earlier: Revision): number {
  if (sameContent(revision, earlier)) return 4;
  if (sharesUid && !isPartial && !isCancellation && !sameIdentity(revision, earlier)) return -1;
  return Number(revision.start === earlier.start) * 2 + Number(sameTitle(revision, earlier));
}

/** Programs reuse simple UIDs, so an import into another list or calendar must have more than that in common. */
export function bestMatch<Kind extends Item>(
  incoming: IncomingItem,
  candidates: EarlierImport<Kind>[],
  isInTarget: (earlier: EarlierImport<Kind>) => boolean,
): EarlierImport<Kind> | undefined {
  const isSure = incoming.isInvitation || incoming.isCancellation;
  const ranked = candidates
    .map((earlier) => ({ earlier, score: likeness(incoming, earlier.mark.revision), isHere: isInTarget(earlier) }))
    .filter(({ score, isHere }) => score > 0 || (score === 0 && (isHere || isSure)));
  const near = ranked.some(({ isHere }) => isHere) ? ranked.filter(({ isHere }) => isHere) : ranked;
  const [best] = near.toReversed().sort((a, b) => b.score - a.score);
  return best && (best.score > 0 || near.length === 1) ? best.earlier : undefined;
}

function occurrenceRevision({ marks }: EarlierImport, slot: string): Revision | undefined {
  const known = marks.flatMap(({ occurrences }) => occurrences?.[slot] ?? []);
  return known.sort((a, b) => b.sequence - a.sequence || b.stamp - a.stamp)[0];
}

/** `base` is the revision that the occurrence has now: its own, or else that of its series. */
export function compareOccurrence(
  { uid, isCancellation }: IncomingItem,
  earlier: EarlierImport,
  slot: Moment,
  next: Revision,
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

function cancellationStanding({ revision: next, isInvitation }: IncomingItem, earlier: Revision): RevisionOrder {
  if (next.sequence > earlier.sequence) return 'newer';
  const differs = next.start && next.start !== earlier.start && next.fields.title && !sameTitle(next, earlier);
  if (differs && !isInvitation) return 'unrelated';
  // Simple programs leave SEQUENCE out of a cancellation.
  return next.sequence === earlier.sequence || (next.sequence === 0 && next.stamp > earlier.stamp) ? 'newer' : 'older';
}

export function compareRevisions(incoming: IncomingItem, earlier: EarlierImport): RevisionOrder {
  const { revision: next, isInvitation, uid, content } = incoming;
  const { revision: base, former = [], isPartial } = earlier.mark;
  if (isPartial) return 'newer';
  if (incoming.isCancellation) return cancellationStanding(incoming, base);
  if (next.sequence > base.sequence) return 'newer';
  const isAlike = next.start === base.start || sameTitle(next, base);
  const wasSeen = former.includes(identityOf(next));
  if (next.sequence < base.sequence) return isAlike || wasSeen || isInvitation ? 'older' : 'unrelated';
  if (sameContent(next, base)) return 'same';
  if (!sameIdentity(next, base) && !(isInvitation && isAlike)) return wasSeen ? 'older' : 'unrelated';
  const hasNewerOccurrence = [...(content.occurrences ?? [])].some(
    ([slot, each]) =>
      revisionOf(uid, each).sequence > (occurrenceRevision(earlier, hashOf(uid, slot)) ?? base).sequence,
  );
  if (hasNewerOccurrence || next.stamp > base.stamp) return 'newer';
  return next.stamp < base.stamp ? 'older' : 'unordered';
}
