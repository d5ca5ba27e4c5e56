/** One call's view of a store: the collections that the policy lets it see. */

import { AppError, invalidInput, quote } from '../../core/errors.ts';
import type { Recorder } from '../../core/gate/plan.ts';
import type { State } from '../../core/journal/entry.ts';
import { allowedBy, chooseFrom, findByName } from '../../core/names.ts';
import { originOf } from '../../core/settings/origin.ts';
import { type StoreApp, showsDetails } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { type Access, withoutHidden } from '../../model/access.ts';
import { fieldsWhere } from '../../model/fields.ts';
import type { CalendarEvent, Collection, Reminder } from '../../model/types.ts';
import { accessOf, eventStore, reminderStore } from '../../stores/open.ts';
import type {
  EventStore,
  Feature,
  ItemRef,
  OccurrenceCopy,
  ReminderStore,
  Snapshot,
  Store,
} from '../../stores/store.ts';

export type Item = Reminder | CalendarEvent;

/** How much of an item a record shows. */
export interface View {
  /** Whether the record has every field, rather than the compact form. */
  detail: boolean;
  /** Whether notes, the URL and an event's location may be shown. */
  seesDetails: boolean;
}

export interface ItemState<Kind extends Item = Item> extends Snapshot<Kind> {
  collectionTitle?: string;
}

export interface CollectionState {
  ref: { id: string };
  collection: Collection;
}

const NOUNS = {
  reminders: { item: 'reminder', collection: 'list', Collection: 'List', target: 'targetList' },
  calendar: { item: 'event', collection: 'calendar', Collection: 'Calendar', target: 'targetCalendar' },
} as const;

/**
 * Fields that may change between planning a step and applying it: what a store stamps, and what a subtask takes from a
 * parent that the same call completes or moves.
 */
const MAY_CHANGE_MEANWHILE = [
  ...fieldsWhere(({ undoCompares }) => !undoCompares),
  'isCompleted',
  'completedAt',
  'collectionId',
];

function plannedContent(state: State): unknown {
  const { item, exceptions } = state as ItemState;
  return { ...item, exceptions, ...Object.fromEntries(MAY_CHANGE_MEANWHILE.map((name) => [name, undefined])) };
}

export class Scope<Kind extends Item = Item, Source extends Store<Kind> = Store<Kind>> {
  readonly context: Context;
  readonly app: StoreApp;
  readonly store: Source;
  readonly access: Access;
  readonly nouns: (typeof NOUNS)[StoreApp];
  collections: Collection[] = [];
  hiddenCount = 0;
  #byId = new Map<string, Collection>();

  constructor(context: Context, app: StoreApp, store: Source) {
    this.context = context;
    this.app = app;
    this.store = store;
    this.access = accessOf(context.settings, app);
    this.nouns = NOUNS[app];
  }

  /**
   * Reads the collections again. The store has applied the allowlist already, and it is applied again so that a fault
   * in one store cannot leak.
   */
  async refresh(): Promise<this> {
    const { visible, hiddenCount } = await this.store.collections();
    this.collections = allowedBy(this.access.allowlist, visible);
    this.hiddenCount = hiddenCount + visible.length - this.collections.length;
    this.#byId = new Map(this.collections.map((collection) => [collection.id, collection]));
    return this;
  }

  collection(id: string): Collection | undefined {
    return this.#byId.get(id);
  }

  titleOf({ collectionId }: { collectionId: string }): string {
    return this.#byId.get(collectionId)?.title ?? '';
  }

  named(name: string): Collection {
    return findByName(this.collections, name, this.nouns.Collection);
  }

  redact<Row extends object>(row: Row): Row {
    return withoutHidden(row, this.access);
  }

  /** The items in visible collections, without hidden fields. */
  onlyVisible<Row extends { collectionId: string }>(rows: Row[]): Row[] {
    return rows.filter(({ collectionId }) => this.#byId.has(collectionId)).map((row) => this.redact(row));
  }

  writable(id: string): Collection {
    const collection = this.#byId.get(id);
    if (collection?.writable) return collection;
    throw new AppError(
      'read_only',
      `The ${this.nouns.collection} ${quote(collection?.title ?? id)} is read-only. Choose one that can be written.`,
    );
  }

  /** Where a new or moved item goes. The default is used only if the policy lets it be seen. */
  target(name: string | undefined): Collection {
    const collection = name === undefined ? this.collections.find(({ isDefault }) => isDefault) : this.named(name);
    if (collection) return this.writable(collection.id);
    const choices = this.collections.filter(({ writable }) => writable).map(({ title }) => title);
    if (choices.length === 0 && this.collections[0]) return this.writable(this.collections[0].id);
    throw invalidInput(
      this.nouns.target,
      `is required, as there is no default ${this.nouns.collection}. ${chooseFrom(choices)}`,
    );
  }

  /** Call this before `target` is asked for the default. */
  async learnDefault(): Promise<void> {
    const id = await this.store.defaultCollection?.();
    if (id) this.collections = this.collections.map((each) => ({ ...each, isDefault: each.id === id }));
  }

  /** Refuses the first of these arguments that was given, or named in `clear`, if the store lacks its feature. */
  requireFeaturesFor(input: Record<string, unknown>, cleared: Set<string>, features: Record<string, Feature>): void {
    for (const [argument, feature] of Object.entries(features))
      if (input[argument] || cleared.has(argument)) this.requireFeature(feature, argument);
  }

  /** Throws if the store cannot make this change, and else gives what an undo of it would lose. */
  async checkWrite(before: Kind | undefined, after: Omit<Kind, 'id'> | undefined): Promise<string[]> {
    return (await this.store.checkWrite?.(before, after)) ?? [];
  }

  requireFeature(feature: Feature, argument: string): void {
    const reason = this.store.lacks[feature];
    if (reason) throw new AppError('unsupported', `The ${this.store.name} store cannot take ${argument}. ${reason}`);
  }

  label(item: Pick<Item, 'title' | 'collectionId'>, formerCollection = ''): string {
    return `${this.nouns.item} ${quote(item.title)} in ${quote(this.titleOf(item) || formerCollection)}`;
  }

  /** What an undo of a deletion would lose on this store. */
  get deletionLosses(): string[] {
    const lost = this.store.cannotRestore;
    return lost
      ? [`Undo brings a deleted ${this.nouns.item} back under a new id, without what this store cannot reach: ${lost}.`]
      : [];
  }

  #recorder(subject: string, snapshot: Recorder['snapshot']): Recorder {
    return { subject, store: this.store.name, origin: originOf(this.context.settings, this.app), snapshot };
  }

  async stateOf(ref: ItemRef, copies?: OccurrenceCopy[]): Promise<ItemState<Kind> | undefined> {
    const snapshot = await this.store.snapshot(ref, copies);
    return snapshot && { ...snapshot, collectionTitle: this.titleOf(snapshot.item) };
  }

  get itemRecorder(): Recorder {
    return { ...this.#recorder(this.nouns.item, (ref) => this.stateOf(ref)), contentOf: plannedContent };
  }

  get collectionRecorder(): Recorder {
    return this.#recorder(this.nouns.collection, async ({ id }): Promise<CollectionState | undefined> => {
      const collection = (await this.refresh()).collection(id);
      return collection && { ref: { id }, collection };
    });
  }
}

export type ReminderScope = Scope<Reminder, ReminderStore>;
export type EventScope = Scope<CalendarEvent, EventStore>;

export async function openReminders(context: Context): Promise<ReminderScope> {
  return new Scope<Reminder, ReminderStore>(context, 'reminders', await reminderStore(context.settings)).refresh();
}

export async function openEvents(context: Context): Promise<EventScope> {
  return new Scope<CalendarEvent, EventStore>(context, 'calendar', await eventStore(context.settings)).refresh();
}

export function openScope(context: Context, app: StoreApp): Promise<Scope> {
  return app === 'reminders' ? openReminders(context) : openEvents(context);
}

export function viewOf(scope: Scope, detail: boolean, askedForDetail?: boolean): View {
  return { detail, seesDetails: showsDetails(scope.context.policy, scope.app, askedForDetail) };
}
