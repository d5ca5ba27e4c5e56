/** The items of a file, checked and made harmless. */
import { AppError } from '../../../core/errors.ts';
import type { ResultRecord } from '../../../core/results/envelope.ts';
import { type Component, lineOf, textOf } from '../../../ical/format/component.ts';
import { reasonOf } from '../../../ical/format/unreadable.ts';
import { parseWarnings, titleOf } from '../../../ical/items/fields.ts';
import { type IcalItem, type ItemType, isOverride } from '../../../ical/items/item.ts';
import { checkImportLimits } from '../../../ical/items/limits.ts';
import { readCalendarFile } from '../../../ical/transfer/file.ts';
import { silence } from '../../../ical/transfer/people.ts';
import { standalone } from '../../../ical/transfer/standalone.ts';
import type { Revision } from '../../../stores/import-record.ts';
import { refusedMethod, withoutForeignParts } from './messages.ts';
import { organizersOf } from './organizer.ts';
import type { ImportReport } from './report.ts';
import { type ItemContent, identityOf, isAlike, revisionOf, sameIdentity } from './revision.ts';

export interface IncomingItem {
  item: IcalItem;
  /** The UID as the file gives it, even where other items there have it too. */
  uid: string;
  title: string;
  /** An address, or empty if the file names no organiser. */
  organizer: string;
  otherOrganizer?: string;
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

/** An item that is to be made, with the group of its marks. */
export type NewItem = IncomingItem & { group: string };

/** Throws for an item that cannot be read. */
export type ItemReader = (item: IcalItem) => Pick<IncomingItem, 'shown' | 'content'> & { doubts?: string };

const OTHER_TYPE = {
  VEVENT: 'Left out, as to-dos are imported with the command `apple-events-mcp reminders import`',
  VTODO: 'Left out, as events are imported with `apple-events-mcp events import`',
};
const FILE_ITEMS = 50_000;

function incomingOf(source: IcalItem, method: string, read: ItemReader, report: ImportReport): IncomingItem {
  const item = standalone(source);
  const title = titleOf(item);
  const [first] = source.components;
  const uid = (source.madeUp === 'repeated' && first && textOf(first, 'UID')?.trim()) || source.uid;
  const isInvitation = method === 'REQUEST' || item.components.some((component) => lineOf(component, 'ORGANIZER'));
  const isPartial = item.components.every(isOverride);
  const isCancellation = method === 'CANCEL';
  const organizers = organizersOf(item);
  const silenced = silence(item);
  // A cancellation may give nothing but the UID.
  const isTimeless = (component: Component): boolean => !lineOf(component, 'DTSTART') && !lineOf(component, 'DUE');
  const bare = isCancellation && !isPartial && item.components.find(isTimeless);
  const { shown, content, doubts } = bare
    ? { shown: {}, content: { components: [bare], fields: { title } }, doubts: undefined }
    : read(item);
  for (const doubt of [doubts ?? [], parseWarnings(source)].flat())
    report.note(`Check the result, because ${doubt}`, title);
  const revision = revisionOf(uid, content);
  const flags = { isCancellation, isInvitation, isPartial, sharesUid: false };
  return { item, uid, title, shown, content, revision, silenced, ...organizers, ...flags };
}

/** Files that were joined may hold an invitation and its updates, or one item twice. */
function withoutSuperseded(items: IncomingItem[], report: ImportReport): IncomingItem[] {
  const sourceOf = ({ uid, organizer }: IncomingItem): string => JSON.stringify([uid, organizer]);
  const latest = new Map<string, IncomingItem>();
  const scheduled = new Set(items.flatMap((each) => (each.isInvitation || each.isCancellation ? sourceOf(each) : [])));
  for (const each of items) {
    const key = sourceOf(each) + (scheduled.has(sourceOf(each)) ? '' : identityOf(each.revision));
    const rival = latest.get(key);
    const isRevision =
      rival &&
      (each.organizer !== '' || isAlike(rival.revision, each.revision)) &&
      (rival.revision.sequence !== each.revision.sequence || each.isCancellation);
    if (!rival) latest.set(key, each);
    else if (!isRevision && !sameIdentity(rival.revision, each.revision)) latest.set(`${key} ${latest.size}`, each);
    else {
      if (isRevision && each.revision.sequence >= rival.revision.sequence) latest.set(key, each);
      report.note('Twice in the file, so taken once', each.title);
    }
  }
  const counts = new Map<string, number>();
  for (const each of latest.values()) counts.set(sourceOf(each), (counts.get(sourceOf(each)) ?? 0) + 1);
  return [...latest.values()].map((each) => (counts.get(sourceOf(each)) === 1 ? each : { ...each, sharesUid: true }));
}

export function readIncoming(text: string, type: ItemType, read: ItemReader, report: ImportReport): IncomingItem[] {
  const file = readCalendarFile(text);
  const { items, others } = file;
  if (items.length > FILE_ITEMS)
    throw new AppError('limit_exceeded', 'The file is over the limit of 50,000 events and to-dos. Import it in parts.');
  for (const name of others) report.note('Left out, being neither events nor to-dos', name);
  const incoming: IncomingItem[] = [];
  for (const source of items) {
    try {
      const refusal = source.type === type ? refusedMethod(file.methodOf(source)) : OTHER_TYPE[type];
      if (refusal) {
        report.note(refusal, titleOf(source));
        continue;
      }
      checkImportLimits(source);
      const own = withoutForeignParts(file, source, report);
      incoming.push(incomingOf(own, file.methodOf(own), read, report));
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
