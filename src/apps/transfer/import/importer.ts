/** What an import needs to know of events, or of to-dos. */
import type { Step } from '../../../core/gate/plan.ts';
import type { ItemType } from '../../../ical/items/item.ts';
import type { Collection } from '../../../model/types.ts';
import type { ImportTracker } from '../../../stores/import-tracker.ts';
import type { Item, Scope } from '../../collections/scope.ts';
import type { PendingItem } from './create.ts';
import type { EarlierImport } from './earlier.ts';
import type { IncomingItem, ItemReader, NewItem } from './incoming.ts';
import type { ImportReport } from './report.ts';

export interface Destination<Own extends Scope = Scope> {
  scope: Own;
  target: Collection;
  report: ImportReport;
  imports: ImportTracker;
}

/** The planning methods throw an `AppError` or a `LeftOut` to leave one item out. */
export interface Importer<Kind extends Item = Item> extends Destination {
  type: ItemType;
  /** The call named the target, and did not take the default. */
  isTargetNamed: boolean;
  /** The address of the mail that the file came with, if it did. */
  sender?: string;
  read: ItemReader;
  /** Reads items by id, leaving out those not found. */
  find(ids: string[]): Promise<Kind[]>;
  /** Plans new items for a store that keeps no iCalendar text, leaving out those that are already there. */
  createThroughModel(incoming: NewItem[]): Promise<PendingItem[]>;
  update(incoming: IncomingItem, earlier: EarlierImport<Kind>): Promise<Step[]>;
  /** Updates or cancels single occurrences. Gives `unrelated` if they are not those of the earlier import. */
  changeOccurrences?(incoming: IncomingItem, earlier: EarlierImport<Kind>): Promise<Step[] | 'unrelated'>;
  /** The steps of the app's own delete. */
  delete(item: Kind): Promise<Step[]>;
}
