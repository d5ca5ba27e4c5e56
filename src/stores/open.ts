/**
 * Opens the store that the settings chose, once, on first use. There is no fallback to another. A store is composed
 * here and nowhere else, of these layers from the inside out:
 *
 * 1. The store itself.
 * 2. For EventKit's reminders, `withStructure` adds what only the Reminders database holds.
 * 3. For Apple's reminders, `withNativeTags` writes tags and parents, and needs the structure to check them.
 * 4. `system-zone.ts` runs all of those in the system's zone, whatever `timezone` a read asked for.
 * 5. `track-imports.ts` keeps the import record. It is outermost, so that it sees the id that an item ends up with.
 */

import { join } from 'node:path';
import { digest } from '../core/digest.ts';
import { originOf } from '../core/settings/origin.ts';
import { policyOf, STORE_APPS, type StoreApp } from '../core/settings/policy.ts';
import type { Settings } from '../core/settings/settings.ts';
import { inZone, onSystemZoneChange } from '../core/time/user-zone.ts';
import type { Access } from '../model/access.ts';
import type { CalDavOptions } from './caldav/index.ts';
import { eventFinder, ImportTracker, reminderFinder } from './import-tracker.ts';
import type { EventStore, ReminderStore } from './store.ts';
import { eventsInSystemZone, remindersInSystemZone } from './system-zone.ts';
import { trackedEvents, trackedReminders } from './track-imports.ts';

interface Opened<Store> {
  store: Store;
  imports: ImportTracker;
}

let opened: { reminders?: Promise<Opened<ReminderStore>>; calendar?: Promise<Opened<EventStore>> } = {};

export function accessOf({ policy }: Settings, app: StoreApp): Access {
  const { allowlist, details } = policyOf(policy, app);
  return { allowlist, details, people: !policy.isPrivate };
}

/** Calendars are cached on disk only if the settings hide no fields and let history be kept. */
function calDavOptions({ home, policy, logins }: Settings, url: string, access: Access): CalDavOptions {
  const mayCache = access.details && access.people && policy.historyDays > 0;
  return { url, logins, cacheFolder: mayCache ? join(home, 'cache') : undefined };
}

async function openReminders(settings: Settings): Promise<ReminderStore> {
  const choice = settings.stores.reminders;
  const access = accessOf(settings, 'reminders');
  const withNativeTags = async (store: ReminderStore): Promise<ReminderStore> =>
    (await import('./native-tags/store.ts')).withNativeTags(store, settings);
  switch (choice.kind) {
    case 'local':
      return (await import('./vdir/index.ts')).openVdirReminders(access, choice);
    case 'caldav':
      return (await import('./caldav/index.ts')).openCalDavReminders(
        access,
        calDavOptions(settings, choice.url, access),
      );
    case 'scripted':
      return withNativeTags((await import('./scripted/reminders/store.ts')).openScriptedReminders(access, settings));
    case 'eventkit': {
      const [eventKit, native] = await Promise.all([import('./eventkit/index.ts'), import('./eventkit/native.ts')]);
      return withNativeTags(
        native.withStructure(eventKit.openEventKitReminders(access, settings.helper), access, settings),
      );
    }
  }
}

async function openEvents(settings: Settings): Promise<EventStore> {
  const choice = settings.stores.calendar;
  const access = accessOf(settings, 'calendar');
  switch (choice.kind) {
    case 'local':
      return (await import('./vdir/index.ts')).openVdirEvents(access, choice);
    case 'caldav':
      return (await import('./caldav/index.ts')).openCalDavEvents(access, calDavOptions(settings, choice.url, access));
    case 'scripted':
      return (await import('./scripted/calendar/store.ts')).openScriptedEvents(access, settings);
    case 'eventkit':
      return (await import('./eventkit/index.ts')).openEventKitEvents(access, settings.helper);
  }
}

/** Each store of each app has an import record of its own. */
function importsPath(settings: Settings, app: StoreApp): string {
  return join(settings.home, 'imports', digest([app, originOf(settings, app)]).slice(0, 16));
}

async function composeReminders(settings: Settings): Promise<Opened<ReminderStore>> {
  const inner = remindersInSystemZone(await openReminders(settings));
  const imports = new ImportTracker(importsPath(settings, 'reminders'), reminderFinder(inner));
  return { store: { ...inner, ...trackedReminders(inner, imports) }, imports };
}

async function composeEvents(settings: Settings): Promise<Opened<EventStore>> {
  const base = await openEvents(settings);
  const inner = eventsInSystemZone(base);
  const imports = new ImportTracker(importsPath(settings, 'calendar'), eventFinder(inner));
  // A spread of `inner` would read its getters, such as `invite`, before a server has answered.
  return { store: Object.assign(eventsInSystemZone(base), trackedEvents(inner, imports)), imports };
}

function reminders(settings: Settings): Promise<Opened<ReminderStore>> {
  opened.reminders ??= inZone(undefined, () => composeReminders(settings));
  return opened.reminders;
}

function events(settings: Settings): Promise<Opened<EventStore>> {
  opened.calendar ??= inZone(undefined, () => composeEvents(settings));
  return opened.calendar;
}

export async function reminderStore(settings: Settings): Promise<ReminderStore> {
  return (await reminders(settings)).store;
}

export async function eventStore(settings: Settings): Promise<EventStore> {
  return (await events(settings)).store;
}

export async function importTracker(settings: Settings, app: StoreApp): Promise<ImportTracker> {
  return (await (app === 'reminders' ? reminders : events)(settings)).imports;
}

export async function closeStores(): Promise<void> {
  const stores = Object.values(opened);
  opened = {};
  await Promise.allSettled(stores.map(async (each) => (await each).store.close()));
}

// A store's cached floating times and dates hold for only one zone.
onSystemZoneChange(() => void closeStores());

/** For results that span both apps: the one store's name, or both joined by `+`. */
export function storeNames({ stores, policy }: Settings): string {
  const apps = STORE_APPS.filter((app) => policy.apps[app]);
  return [...new Set(apps.map((app) => stores[app].kind))].join('+') || 'none';
}
