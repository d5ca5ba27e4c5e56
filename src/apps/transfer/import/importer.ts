/** What an import needs to know of events, or of to-dos. */
import type { Step } from '../../../core/gate/plan.ts';
import type { ItemType } from '../../../ical/items/item.ts';
import type { Collection } from '../../../model/types.ts';
import type { Item, Scope } from '../../shared/scope.ts';
import type { Creation } from './create.ts';
import type { EarlierImport } from './earlier.ts';
import type { IncomingItem, ItemReader } from './incoming.ts';
import type { ImportReport } from './report.ts';

export interface Destination<Own extends Scope = Scope> {
  scope: Own;
  target: Collection;
  report: ImportReport;
}

/** The planning methods throw an `AppError` or a `LeftOut` to leave one item out. */
export interface Importer<Kind extends Item = Item> extends Destination {
  type: ItemType;
  /** The call named the target, and did not take the default. */
  isTargetNamed: boolean;
  read: ItemReader;
  /** Leaves out those not found. */
  find(ids: string[]): Promise<Kind[]>;
  /** For a store that does not keep iCalendar text. It leaves out what is there already. */
  createThroughModel(incoming: IncomingItem[]): Promise<Creation[]>;
  update(incoming: IncomingItem, earlier: EarlierImport<Kind>): Promise<Step[]>;
  /** Updates or cancels single occurrences. */
  changeOccurrences?(incoming: IncomingItem, earlier: EarlierImport<Kind>): Promise<Step[]>;
  /** The steps of the app's own delete. */
  delete(item: Kind): Promise<Step[]>;
}
