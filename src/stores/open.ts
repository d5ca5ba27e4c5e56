/** Opens the store that the settings chose, once, on first use. There is no fallback to another. */

import { join } from 'node:path';
import { originOf } from '../core/settings/origin.ts';
import { policyOf, STORE_APPS, type StoreApp } from '../core/settings/policy.ts';
import type { Settings } from '../core/settings/settings.ts';
import { askedZone, inZone, onSystemZoneChange } from '../core/time/user-zone.ts';
import type { Access } from '../model/access.ts';
import type { CalDavOptions } from './caldav/index.ts';
import type { EventStore, ReminderStore } from './store.ts';
import { inSystemZone } from './system-zone.ts';
import { withImportRecord } from './track-imports.ts';

let opened: { reminders?: Promise<ReminderStore>; calendar?: Promise<EventStore> } = {};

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

function tracked<Opened extends EventStore | ReminderStore>(store: Opened, settings: Settings, app: StoreApp): Opened {
  return withImportRecord(store, settings.home, [app, originOf(settings, app)]);
}

async function forCall<Opened extends EventStore | ReminderStore>(store: Promise<Opened>): Promise<Opened> {
  return askedZone() ? inSystemZone(await store) : store;
}

export function reminderStore(settings: Settings): Promise<ReminderStore> {
  opened.reminders ??= inZone(undefined, async () => tracked(await openReminders(settings), settings, 'reminders'));
  return forCall(opened.reminders);
}

export function eventStore(settings: Settings): Promise<EventStore> {
  opened.calendar ??= inZone(undefined, async () => tracked(await openEvents(settings), settings, 'calendar'));
  return forCall(opened.calendar);
}

export async function closeStores(): Promise<void> {
  const stores = Object.values(opened);
  opened = {};
  await Promise.allSettled(stores.map(async (store) => (await store).close()));
}

// A store's cached floating times and dates hold for only one zone.
onSystemZoneChange(() => void closeStores());

/** For results that span both apps: the one store's name, or both joined by `+`. */
export function storeNames({ stores, policy }: Settings): string {
  const apps = STORE_APPS.filter((app) => policy.apps[app]);
  return [...new Set(apps.map((app) => stores[app].kind))].join('+') || 'none';
}
