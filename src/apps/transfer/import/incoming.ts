/** The items of a file, checked and made harmless. */
import { AppError } from '../../../core/errors.ts';
import type { ResultRecord } from '../../../core/results/envelope.ts';
import { lineOf, textOf } from '../../../ical/format/component.ts';
import { reasonOf } from '../../../ical/format/unreadable.ts';
import { parseWarnings, titleOf } from '../../../ical/items/fields.ts';
import { type IcalItem, type ItemType, isOverride } from '../../../ical/items/item.ts';
import { checkLimits } from '../../../ical/items/limits.ts';
import { methodOf, readCalendarFile } from '../../../ical/transfer/file.ts';
import { silence } from '../../../ical/transfer/people.ts';
import { standalone } from '../../../ical/transfer/standalone.ts';
import type { Revision } from '../../../stores/import-record.ts';
import type { ImportReport } from './report.ts';
import { type ItemContent, identityOf, revisionOf, sameIdentity } from './revision.ts';

export interface IncomingItem {
  item: IcalItem;
  /** The UID as the file gives it, even where other items there have it too. */
  uid: string;
  title: string;
  /** The fields by which a person would recognise the item. */
  shown: ResultRecord;
  content: ItemContent;
  revision: Revision;
  /** The file cancels the item. */
  isCancellation: boolean;
  /** The item comes from a program that sends invitations, whose UIDs are unique. */
  isInvitation: boolean;
  /** The file holds single occurrences of a series, and not the series. */
  isPartial: boolean;
  sharesUid: boolean;
  silenced: ReturnType<typeof silence>;
}

/** Throws for an item that cannot be read. */
export type ItemReader = (item: IcalItem) => Pick<IncomingItem, 'shown' | 'content'> & { doubts?: string };

const OTHER_TYPE = {
  VEVENT: 'Left out, as to-dos are imported with the command `apple-events-mcp reminders import`',
  VTODO: 'Left out, as events are imported with `apple-events-mcp events import`',
};
const ANSWERS = ['REPLY', 'COUNTER', 'DECLINECOUNTER', 'REFRESH'];

function incomingOf(source: IcalItem, read: ItemReader, report: ImportReport): IncomingItem {
  checkLimits(source);
  const item = standalone(source);
  const title = titleOf(item);
  const method = methodOf(source);
  const [first] = source.components;
  const uid = (source.madeUp === 'repeated' && first && textOf(first, 'UID')?.trim()) || source.uid;
  const isInvitation = method === 'REQUEST' || item.components.some((component) => lineOf(component, 'ORGANIZER'));
  const isPartial = item.components.every(isOverride);
  const isCancellation = method === 'CANCEL';
  const silenced = silence(item);
  // A cancellation may give nothing but the UID.
  const bare = isCancellation && !isPartial && item.components.find((component) => !lineOf(component, 'DTSTART'));
  const { shown, content, doubts } = bare
    ? { shown: {}, content: { components: [bare], fields: { title } }, doubts: undefined }
    : read(item);
  for (const doubt of [doubts ?? [], parseWarnings(source)].flat())
    report.note(`Check the result, because ${doubt}`, title);
  const revision = revisionOf(uid, content);
  const flags = { isCancellation, isInvitation, isPartial, sharesUid: false };
  return { item, uid, title, shown, content, revision, silenced, ...flags };
}

/** Files that were joined may hold an invitation and its updates, or one item twice. */
function withoutSuperseded(items: IncomingItem[], report: ImportReport): IncomingItem[] {
  const latest = new Map<string, IncomingItem>();
  const scheduled = new Set(items.flatMap((each) => (each.isInvitation || each.isCancellation ? each.uid : [])));
  for (const each of items) {
    const key = JSON.stringify([each.uid, scheduled.has(each.uid) || identityOf(each.revision)]);
    const rival = latest.get(key);
    const isRevision = rival && (rival.revision.sequence !== each.revision.sequence || each.isCancellation);
    if (!rival) latest.set(key, each);
    else if (!isRevision && !sameIdentity(rival.revision, each.revision)) latest.set(`${key} ${latest.size}`, each);
    else {
      if (isRevision && each.revision.sequence >= rival.revision.sequence) latest.set(key, each);
      report.note('Twice in the file, so taken once', each.title);
    }
  }
  const counts = new Map<string, number>();
  for (const { uid } of latest.values()) counts.set(uid, (counts.get(uid) ?? 0) + 1);
  return [...latest.values()].map((each) => (counts.get(each.uid) === 1 ? each : { ...each, sharesUid: true }));
}

export function readIncoming(text: string, type: ItemType, read: ItemReader, report: ImportReport): IncomingItem[] {
  const { items, others } = readCalendarFile(text);
  for (const name of others) report.note('Left out, being neither events nor to-dos', name);
  const incoming: IncomingItem[] = [];
  for (const source of items) {
    try {
      if (source.type !== type) report.note(OTHER_TYPE[type], titleOf(source));
      else if (ANSWERS.includes(methodOf(source)))
        report.note("Left out, being a guest's answer to an invitation", titleOf(source));
      else incoming.push(incomingOf(source, read, report));
    } catch (error) {
      report.note(`Left out, because ${reasonOf(error)}`, titleOf(source));
    }
  }
  if (incoming.length > 0) return withoutSuperseded(incoming, report);
  const why = report.take().slice(0, 3).join(' ');
  throw new AppError(
    'invalid_input',
    `The text holds no ${type === 'VEVENT' ? 'event' : 'to-do'} that can be imported. ${why}`.trim(),
  );
}
