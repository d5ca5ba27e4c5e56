/** New items on a store that keeps iCalendar text, where a UID is an id and so must be free. */
import { type IcalItem, newUid, shortHash } from '../../../ical/items/item.ts';
import { standalone } from '../../../ical/transfer/standalone.ts';
import { importRecordOf } from '../../../stores/track-imports.ts';
import type { Verbatim } from '../../../stores/verbatim.ts';
import type { Item } from '../../shared/scope.ts';
import type { PendingItem } from './create.ts';
import type { Importer } from './importer.ts';
import type { IncomingItem } from './incoming.ts';
import { noteLost } from './losses.ts';
import { ALREADY_THERE } from './report.ts';
import { identityOf } from './revision.ts';

function isAlike(held: Item, { title, content }: IncomingItem): boolean {
  return held.title === title || ('end' in held ? held.start : held.due) === content.start;
}

export async function createAsText<Kind extends Item>(
  { scope, target, report, find }: Importer<Kind>,
  verbatim: Verbatim,
  all: IncomingItem[],
): Promise<PendingItem[]> {
  const holders = await verbatim.uids();
  const marks = importRecordOf(scope.store).marks();
  const wanted: { incoming: IncomingItem; item: IcalItem }[] = [];
  for (const incoming of all) {
    const { item, title, revision } = incoming;
    const isFree = (uid: string): boolean => !holders.has(uid) && !verbatim.passesForId(uid);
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
    wanted.push({ incoming, item: uid === item.uid ? item : standalone(item, uid) });
  }
  return wanted.map(({ incoming, item }) => ({
    incoming,
    async run(made): Promise<void> {
      const { id, lost } = await verbatim.add(target.id, item);
      made(id);
      noteLost(lost, incoming, report);
    },
  }));
}
