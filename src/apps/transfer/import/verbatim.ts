/** New items on a store that keeps iCalendar text, where a UID is an id and so must be free. */
import { type IcalItem, newUid, shortHash } from '../../../ical/items/item.ts';
import { standalone } from '../../../ical/transfer/standalone.ts';
import type { ImportMark } from '../../../stores/import-record.ts';
import type { Verbatim } from '../../../stores/verbatim.ts';
import type { Item } from '../../collections/scope.ts';
import type { PendingItem } from './create.ts';
import type { Importer } from './importer.ts';
import type { IncomingItem, NewItem } from './incoming.ts';
import { noteLost } from './losses.ts';
import { newMark } from './marks.ts';
import { ALREADY_THERE } from './report.ts';
import { identityOf } from './revision.ts';

function isAlike(held: Item, { title, content }: IncomingItem): boolean {
  const time = 'end' in held ? held.start : held.due;
  return held.title === title || (time !== undefined && time === content.start);
}

export async function createAsText<Kind extends Item>(
  importer: Importer<Kind>,
  verbatim: Verbatim,
  all: NewItem[],
): Promise<PendingItem[]> {
  const { imports, target, report, find } = importer;
  const holders = await verbatim.uids();
  const marks = await imports.marks();
  const wanted: { incoming: NewItem; item: IcalItem }[] = [];
  const chosen = new Set<string>();
  for (const incoming of all) {
    const { item, title, revision } = incoming;
    // The id of an item that was cancelled stays its own, for an undo and for its mark.
    const isReserved = (mark?: ImportMark): boolean => mark?.isCancelled === true && mark.group !== incoming.group;
    const isFree = (uid: string): boolean =>
      !holders.has(uid) && !chosen.has(uid) && !verbatim.passesForId(uid) && !isReserved(marks.get(uid));
    const salts = !isFree(item.uid) ? ['', `/${identityOf(revision)}`] : [];
    const uids = [item.uid, ...salts.map((salt) => shortHash(`${target.id}/${item.uid}${salt}`, 20))];
    const unmarked = uids
      .flatMap((uid) => holders.get(uid) ?? [])
      .flatMap(({ id, collectionId }) => (collectionId === target.id && !marks.has(id) ? id : []));
    const held = unmarked.length > 0 ? (await find(unmarked)).find((each) => isAlike(each, incoming)) : undefined;
    if (held) {
      report.note(`${ALREADY_THERE}. A file updates only what an import made`, title);
      continue;
    }
    const uid = uids.find(isFree) ?? newUid();
    chosen.add(uid);
    wanted.push({ incoming, item: uid === item.uid ? item : standalone(item, uid) });
  }
  return wanted.map(({ incoming, item }) => ({
    incoming,
    async run(made): Promise<void> {
      // The UID will be the id, so the mark can come first. A mark whose item is not there counts for nothing.
      const mark = newMark(importer, incoming);
      imports.set(item.uid, mark);
      const { id, lost } = await verbatim.add(target.id, item);
      made(id);
      imports.set(id, mark);
      noteLost(lost, incoming, report);
    },
  }));
}
