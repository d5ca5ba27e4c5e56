/** Servers that send invitations differ in which changes they pass on, and none announces how. */
import type { HttpReply } from '../http.ts';

/** `sabre` is sabre/dav, on which Nextcloud and Baikal are built. Any other server is taken to follow RFC 6638. */
export type Scheduler = 'cyrus' | 'davical' | 'sogo' | 'sabre' | 'standard';

/** Tells the server from its reply about the principal. Proxies hide the `Server` header, but leave the path. */
export function schedulerOf({ headers, url: { pathname } }: HttpReply): Scheduler {
  if (headers.has('x-davical-version')) return 'davical';
  if (headers.has('x-sabre-version') || /\/(remote|dav|cal)\.php\//.test(pathname)) return 'sabre';
  if (pathname.includes('/SOGo/dav/')) return 'sogo';
  return pathname.startsWith('/dav/principals/user/') ? 'cyrus' : 'standard';
}

/** Whether the server puts a message in the others' inboxes even if only alarms changed. */
export function sendsEverySave(scheduler: Scheduler | undefined): boolean {
  return scheduler === 'davical' || scheduler === 'sabre';
}
