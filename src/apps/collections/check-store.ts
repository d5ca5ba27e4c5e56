/** Whether the store for reminders or events can be read, found out without making or caching anything. */
import { existsSync } from 'node:fs';
import { allowedBy } from '../../core/names.ts';
import { isICloud } from '../../core/settings/caldav.ts';
import type { StoreApp } from '../../core/settings/policy.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { hasKeychainPassword } from '../../macos/keychain.ts';
import type { Collection } from '../../model/types.ts';
import { openCalDavEvents, openCalDavReminders } from '../../stores/caldav/index.ts';
import { KEYCHAIN_SERVICE } from '../../stores/caldav/login.ts';
import { accessOf, eventStore, reminderStore } from '../../stores/open.ts';
import { allowlistChecks, type Check } from '../definition/check.ts';

function describe({ stores }: Settings, app: StoreApp): string {
  const choice = stores[app];
  // A CalDAV path holds the user's name.
  if (choice.kind === 'caldav') return `The caldav store at ${new URL(choice.url).host}`;
  return choice.kind === 'local'
    ? `The local store in ${choice.root}, which Apple's apps do not see,`
    : `The ${choice.kind} store`;
}

/** Why opening the store would prompt or write, if it would. */
async function obstacle({ stores, logins }: Settings, app: StoreApp, isGranted: boolean): Promise<string | undefined> {
  const choice = stores[app];
  if (choice.kind === 'eventkit')
    return isGranted ? undefined : 'is not read until the helper runs and macOS allows it';
  if (choice.kind === 'local') return choice.ownsRoot && !existsSync(choice.root) ? 'is made on first use' : undefined;
  if (choice.kind !== 'caldav' || app !== 'calendar' || !isICloud(new URL(choice.url))) return undefined;
  const { ICLOUD_APPLE_ID: user, ICLOUD_APP_PASSWORD: password } = logins();
  return user && !password && (await hasKeychainPassword(KEYCHAIN_SERVICE, user))
    ? 'has a password in the Keychain, which may ask before giving it. To try the login, read the calendars'
    : undefined;
}

async function visibleIn(settings: Settings, app: StoreApp): Promise<Collection[]> {
  const choice = settings.stores[app];
  if (choice.kind !== 'caldav')
    return (await (await (app === 'reminders' ? reminderStore : eventStore)(settings)).collections()).visible;
  // The usual CalDAV store would keep a cache on disk.
  const open = app === 'reminders' ? openCalDavReminders : openCalDavEvents;
  const store = open(accessOf(settings, app), { url: choice.url, logins: settings.logins });
  return (await store.collections().finally(() => store.close())).visible;
}

export async function checkStore(settings: Settings, app: StoreApp, isGranted: boolean): Promise<Check[]> {
  const store = describe(settings, app);
  const reason = await obstacle(settings, app, isGranted);
  if (reason) return [{ name: app, status: 'unchecked', message: `${store} ${reason}.` }];
  const visible = await visibleIn(settings, app);
  const { allowlist } = accessOf(settings, app);
  const unmatched = allowlist?.filter((entry) => allowedBy([entry], visible).length === 0) ?? [];
  return [{ name: app, status: 'ok', message: `${store} can be read.` }, ...allowlistChecks(settings, app, unmatched)];
}
