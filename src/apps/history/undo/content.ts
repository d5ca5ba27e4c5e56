/** Comparing two states of a reminder or an event by what they say, not by their ids and time stamps. */

import { differingFields } from '../../../core/digest.ts';
import type { ResultRecord } from '../../../core/results/envelope.ts';
import { type StoreApp, showsDetails } from '../../../core/settings/policy.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { withoutHidden } from '../../../model/access.ts';
import { RESTATED_FIELDS, recordFieldsWhere } from '../../../model/fields.ts';
import { accessOf } from '../../../stores/open.ts';
import type { Item, ItemState, View } from '../../shared/scope.ts';

/** What history needs to know of reminders, or of events. */
export interface ItemKind<Kind extends Item = Item> {
  app: StoreApp;
  record(item: Kind, collectionTitle: string, view: View): ResultRecord;
  summaryFields: string[];
}

/** The record that this reader may see. */
export function shownRecord(
  context: Context,
  { app, record }: ItemKind,
  { item, collectionTitle = '' }: ItemState,
  askedForDetail?: boolean,
): ResultRecord {
  const view = { detail: true, seesDetails: showsDetails(context.policy, app, askedForDetail) };
  return record(withoutHidden(item, accessOf(context.settings, app)), collectionTitle, view);
}

const NOT_CONTENT = [...recordFieldsWhere(({ undoCompares }) => !undoCompares), ...RESTATED_FIELDS];

/**
 * The fields that an undo compares, hidden ones included. `collectionId` is the id that the state's collection has now.
 */
export function comparedContent(
  kind: ItemKind,
  { item, exceptions }: ItemState,
  collectionId: string,
  isOccurrence: boolean,
): ResultRecord {
  const record = kind.record(item, collectionId, { detail: true, seesDetails: true });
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

const DETAIL_FIELDS = recordFieldsWhere(({ hiddenAs }) => hiddenAs === 'detail');

export function differInDetails(a: ResultRecord, b: ResultRecord): boolean {
  return differingFields(a, b).some((name) => DETAIL_FIELDS.includes(name));
}
