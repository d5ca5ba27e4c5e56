/** Finds what earlier imports made of a file's items. */
import type { ImportMark } from '../../../stores/import-record.ts';
import type { Item } from '../../collections/scope.ts';
import type { Importer } from './importer.ts';
import type { IncomingItem } from './incoming.ts';
import { isFrom, type Organizer, organizerIn } from './organizer.ts';
import { hashOf, identityOf, isAlike, keepsStart, keepsTitle, sameContent } from './revision.ts';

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
  organizer: Organizer;
}

/** A UID no longer than this, such as `1` or `event`, is one that unrelated programs may both choose. */
const SIMPLE_UID_LENGTH = 12;

export function uidHash({ uid }: IncomingItem): string {
  return hashOf(uid, 'UID');
}

function addTo<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  if (!lists.has(key)) lists.set(key, []);
  lists.get(key)?.push(value);
}

/** A cancellation is recorded as pending before its delete, and counts once the item is gone. */
function asCancelled({ pending, ...mark }: ImportMark): ImportMark {
  return { ...mark, revision: pending ?? mark.revision, isPartial: undefined, isUnfinished: undefined };
}

function byAge({ mark: { revision: a } }: ImportedItem, { mark: { revision: b } }: ImportedItem): number {
  return a.sequence - b.sequence || a.stamp - b.stamp;
}

/**
 * Gives the function that lists the earlier imports with an item's UID. An item that the user deleted, or that is
 * hidden, counts as never imported.
 */
export async function earlierImports<Kind extends Item>(
  { scope, imports, find }: Importer<Kind>,
  all: IncomingItem[],
): Promise<(incoming: IncomingItem) => EarlierImport<Kind>[]> {
  const recorded = await imports.marks();
  const uids = new Map(recorded.size > 0 ? all.map((each) => [uidHash(each), each.uid]) : []);
  const marks = [...recorded].filter(([, { uid }]) => uids.has(uid));
  const found = marks.length > 0 ? scope.onlyVisible(await find(marks.map(([id]) => id))) : [];
  const items = new Map(found.map((item) => [item.id, item]));
  const groups = new Map<string, { item?: Kind; mark: ImportMark }[]>();
  for (const [id, mark] of marks) {
    const item = items.get(id);
    if (item) addTo(groups, mark.group, { item, mark });
    else if (mark.isCancelled && scope.collection(mark.into)) addTo(groups, mark.group, { mark: asCancelled(mark) });
  }
  const lists = new Map<string, EarlierImport<Kind>[]>();
  for (const group of groups.values()) {
    // An update that was interrupted leaves members of two revisions, and is then made again from the older.
    const members = group.flatMap(({ item, mark }) => (item ? { item, mark } : [])).sort(byAge);
    const { item, mark } = members[0] ?? group.at(-1) ?? {};
    if (!mark) continue;
    const organizer = await organizerIn(uids.get(mark.uid) ?? '', mark, item?.id, scope.store.verbatim);
    const earlier = { mark, members, marks: group.map((each) => each.mark), organizer };
    for (const key of [mark.uid, `${mark.uid} ${identityOf(mark.revision)}`]) addTo(lists, key, earlier);
  }
  return (incoming) => {
    const { sharesUid, isPartial, isCancellation, revision } = incoming;
    if (lists.size === 0) return [];
    // Where one file gives a UID to several items, only the title and start tell them apart.
    const needsIdentity = sharesUid && !isPartial && !isCancellation;
    return lists.get(needsIdentity ? `${uidHash(incoming)} ${identityOf(revision)}` : uidHash(incoming)) ?? [];
  };
}

/** Whether a file's item keeps the title or the time of the earlier one, as it is or as an interrupted update left it. */
export function resembles({ revision }: IncomingItem, { mark }: EarlierImport): boolean {
  return isAlike(revision, mark.revision) || (mark.pending !== undefined && isAlike(revision, mark.pending));
}

function likeness(incoming: IncomingItem, earlier: EarlierImport): number {
  const [given, { revision }] = [incoming.revision, earlier.mark];
  if (sameContent(given, revision)) return 4;
  return Number(keepsStart(given, revision)) * 2 + Number(keepsTitle(given, revision)) || +resembles(incoming, earlier);
}

/**
 * The earlier import from the item's own organiser that fits it best. Programs reuse simple UIDs, so one in another
 * list or calendar must have more than that in common.
 */
export function bestMatch<Kind extends Item>(
  incoming: IncomingItem,
  candidates: EarlierImport<Kind>[],
  isInTarget: (earlier: EarlierImport<Kind>) => boolean,
): EarlierImport<Kind> | undefined {
  const isSure = incoming.isInvitation || incoming.isCancellation;
  const ranked = candidates
    .filter(({ organizer }) => isFrom(incoming, organizer))
    .map((earlier) => ({ earlier, score: likeness(incoming, earlier), isHere: isInTarget(earlier) }))
    .filter(({ score, isHere }) => score > 0 || isHere || isSure);
  const near = ranked.some(({ isHere }) => isHere) ? ranked.filter(({ isHere }) => isHere) : ranked;
  const [best] = near.toReversed().sort((a, b) => b.score - a.score);
  return best && (best.score > 0 || near.length === 1) ? best.earlier : undefined;
}

/** Whether an item passes itself off as an earlier one from someone else, rather than sharing its UID by chance. */
export function posesAs(incoming: IncomingItem, earlier: EarlierImport): boolean {
  if (isFrom(incoming, earlier.organizer)) return false;
  const { isCancellation, isPartial, organizer, uid } = incoming;
  const isNoChance = organizer !== '' && earlier.organizer !== '' && uid.length > SIMPLE_UID_LENGTH;
  return isCancellation || isPartial || isNoChance || resembles(incoming, earlier);
}
