/**
 * A store reads floating times in the system's zone and keeps the result, so a read's `timezone` must not reach it.
 * These functions forward every member of a store, and `Complete` makes the compiler ask for each new one.
 */
import type { TimeRange } from '../core/time/moment.ts';
import { askedZone, inZone } from '../core/time/user-zone.ts';
import { DAY } from '../core/time/zone.ts';
import type { Complete } from '../model/types.ts';
import type { EventStore, ReminderStore, Store } from './store.ts';

/** A date begins up to 26 hours apart in two zones. The app filters again, in the zone that was asked for. */
function widened<Range extends Partial<TimeRange>>(range: Range): Range {
  const { from, to } = range;
  const margin = askedZone() ? 2 * DAY : 0;
  return { ...range, from: from === undefined ? from : from - margin, to: to === undefined ? to : to + margin };
}

/** The store's method as a function that runs in the system's zone. A method that the store lacks stays absent. */
function zoned<Opened, Name extends keyof Opened>(store: Opened, name: Name): Opened[Name] {
  const method = store[name];
  if (typeof method !== 'function') return method;
  return ((...args: unknown[]) => inZone(undefined, () => method.apply(store, args))) as Opened[Name];
}

function sharedMembers<Item>(store: Store<Item>): Complete<Store<Item>> {
  return {
    name: store.name,
    lacks: store.lacks,
    cannotRestore: store.cannotRestore,
    verbatim: store.verbatim,
    checkWrite: zoned(store, 'checkWrite'),
    extrasOf: zoned(store, 'extrasOf'),
    dependents: zoned(store, 'dependents'),
    collections: zoned(store, 'collections'),
    defaultCollection: zoned(store, 'defaultCollection'),
    createCollection: zoned(store, 'createCollection'),
    updateCollection: zoned(store, 'updateCollection'),
    deleteCollection: zoned(store, 'deleteCollection'),
    contents: zoned(store, 'contents'),
    idOfCopy: zoned(store, 'idOfCopy'),
    snapshot: zoned(store, 'snapshot'),
    restore: zoned(store, 'restore'),
    discard: zoned(store, 'discard'),
    close: zoned(store, 'close'),
  };
}

export function remindersInSystemZone(store: ReminderStore): Complete<ReminderStore> {
  const find = zoned(store, 'find');
  return {
    ...sharedMembers(store),
    find: (query) => find({ ...query, due: query.due && widened(query.due) }),
    get: zoned(store, 'get'),
    structureFault: zoned(store, 'structureFault'),
    nativeAbilities: zoned(store, 'nativeAbilities'),
    create: zoned(store, 'create'),
    createMany: zoned(store, 'createMany'),
    skipsAhead: store.skipsAhead,
    update: zoned(store, 'update'),
    delete: zoned(store, 'delete'),
    watchList: zoned(store, 'watchList'),
  };
}

export function eventsInSystemZone(store: EventStore): Complete<EventStore> {
  const find = zoned(store, 'find');
  return {
    ...sharedMembers(store),
    find: (query) => find(widened(query)),
    idsBetween: zoned(store, 'idsBetween'),
    listedRange: zoned(store, 'listedRange'),
    get: zoned(store, 'get'),
    create: zoned(store, 'create'),
    createMany: zoned(store, 'createMany'),
    update: zoned(store, 'update'),
    delete: zoned(store, 'delete'),
    series: zoned(store, 'series'),
    relatives: zoned(store, 'relatives'),
    saveSeries: zoned(store, 'saveSeries'),
    // How a server sends invitations is known only once it has answered.
    get sendsEverySave() {
      return store.sendsEverySave;
    },
    get invite() {
      return zoned(store, 'invite');
    },
    get respond() {
      return zoned(store, 'respond');
    },
  };
}
