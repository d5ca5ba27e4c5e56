/** Comparing two states of a reminder or an event by what they say, not by their ids and time stamps. */
import { differingFields } from '../../../core/digest.ts';
import type { ResultRecord } from '../../../core/results/envelope.ts';
import { showsDetails } from '../../../core/settings/policy.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { withoutHidden } from '../../../model/access.ts';
import { accessOf, type StoreApp } from '../../../stores/open.ts';
import { eventRecord } from '../../calendar/record.ts';
import { reminderRecord } from '../../reminders/record.ts';
import type { Item, ItemState, View } from '../scope.ts';

function recordOf(item: Item, collectionTitle: string, view: View): ResultRecord {
  return 'priority' in item ? reminderRecord(item, collectionTitle, view) : eventRecord(item, collectionTitle, view);
}

/** The record that this reader may see. */
export function shownRecord(
  context: Context,
  app: StoreApp,
  { item, collectionTitle = '' }: ItemState,
  askedForDetail?: boolean,
): ResultRecord {
  const view = { detail: true, details: showsDetails(context.policy, app, askedForDetail) };
  return recordOf(withoutHidden(item, accessOf(context.settings, app)), collectionTitle, view);
}

/** Replies to an invitation are other people's doing, and an item that was put back has no invitees on some stores. */
const NOT_CONTENT = [
  'id',
  'externalId',
  'creationDate',
  'lastModifiedDate',
  'listId',
  'calendarId',
  'isDetached',
  'occurrenceDate',
  'isDeclined',
  'organizer',
  'status',
];

/** Hidden fields included. `collectionId` is where the state's collection is now. */
export function comparedContent(
  { item, exceptions }: ItemState,
  collectionId: string,
  isOccurrence: boolean,
): ResultRecord {
  const record = recordOf(item, collectionId, { detail: true, details: true });
  for (const name of NOT_CONTENT) delete record[name];
  const attendees =
    'attendees' in item && item.attendees?.length ? item.attendees.map(({ url }) => url).sort() : undefined;
  return {
    ...record,
    attendees,
    exceptions: exceptions || undefined,
    ...(isOccurrence && { recurrenceRules: undefined }),
  };
}

const DETAIL_FIELDS = ['notes', 'url', 'location', 'structuredLocation'];

export function differInDetails(a: ResultRecord, b: ResultRecord): boolean {
  return differingFields(a, b).some((name) => DETAIL_FIELDS.includes(name));
}
