/** Which CalDAV addresses may be given a password. Every request, redirect and href is checked here. */
import { invalidSetting } from './variables.ts';

export interface CalDavChoice {
  kind: 'caldav';
  /** The URL never holds a user name or password. */
  url: string;
}

const ICLOUD_URL = 'https://caldav.icloud.com/';
const ICLOUD_HOST = /^(p\d+-)?caldav\.icloud\.com(\.cn)?$/;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export const NO_ICLOUD_REMINDERS =
  'iCloud does not serve Reminders over CalDAV: the list left there is a stale copy. Set REMINDERS_STORE to eventkit, local or another CalDAV server, or set APPLE_EVENTS_APPS=calendar.';

export function isICloud({ protocol, host }: URL): boolean {
  return protocol === 'https:' && ICLOUD_HOST.test(host);
}

/** Whether `target` is on the configured origin or, for iCloud, on any of its CalDAV hosts. */
export function mayReach(configured: URL, target: URL): boolean {
  if (target.username || target.password || target.protocol !== configured.protocol) return false;
  return target.origin === configured.origin || (isICloud(configured) && isICloud(target));
}

/** Gives `undefined` for a value that names another store. No error repeats the value, which may hold a password. */
export function readCalDav(name: string, value: string): CalDavChoice | undefined {
  if (value.toLowerCase() === 'icloud') return { kind: 'caldav', url: ICLOUD_URL };
  if (!/^https?:/i.test(value)) return undefined;
  if (!URL.canParse(value)) throw invalidSetting(`${name} is not a valid URL.`);
  const url = new URL(value);
  if (url.username || url.password || url.search || url.hash) {
    throw invalidSetting(`${name} must hold no login, ? or #. Put the login in CALDAV_USERNAME and CALDAV_PASSWORD.`);
  }
  if (url.protocol !== 'https:' && !LOOPBACK.test(url.hostname)) {
    throw invalidSetting(`${name} must start with https://, or the password would travel in the clear.`);
  }
  return { kind: 'caldav', url: url.href };
}
