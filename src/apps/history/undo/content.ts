/** What history needs to know of reminders, or of events, in order to show them. */
import type { ResultRecord } from '../../../core/results/envelope.ts';
import { type StoreApp, showsDetails } from '../../../core/settings/policy.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { withoutHidden } from '../../../model/access.ts';
import { accessOf } from '../../../stores/open.ts';
import type { Item, ItemState, View } from '../../collections/scope.ts';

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
