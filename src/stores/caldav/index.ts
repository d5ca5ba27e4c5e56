/** The CalDAV store. Opening it sends nothing and reads no password. */

import { join } from 'node:path';
import { AppError } from '../../core/errors.ts';
import { isICloud, NO_ICLOUD_REMINDERS } from '../../core/settings/caldav.ts';
import { shortHash } from '../../ical/items/item.ts';
import type { Access } from '../../model/access.ts';
import type { Backend } from '../ical-base/backend.ts';
import { IcalEvents } from '../ical-base/events.ts';
import { IcalReminders } from '../ical-base/reminders.ts';
import type { EventStore, ReminderStore } from '../store.ts';
import { Cache } from './cache.ts';
import { DavConnection, type ServerOptions } from './http.ts';
import { refuseGoogle } from './login.ts';
import { SchedulingBackend } from './scheduling/backend.ts';

export interface CalDavOptions extends ServerOptions {
  /** With no cache folder, copies of the calendars are kept only in memory. */
  cacheFolder?: string;
}

function backendFor(options: CalDavOptions, app: string, { details, people }: Access): Backend {
  const { cacheFolder, url } = options;
  refuseGoogle(new URL(url));
  const cache = cacheFolder ? new Cache(join(cacheFolder, `${app}-${shortHash(url, 12)}`)) : undefined;
  return new SchedulingBackend(new DavConnection({ ...options, hidesFields: !details || !people }), cache);
}

export function openCalDavReminders(access: Access, options: CalDavOptions): ReminderStore {
  if (isICloud(new URL(options.url))) throw new AppError('unsupported', NO_ICLOUD_REMINDERS);
  return new IcalReminders(backendFor(options, 'reminders', access), access);
}

export function openCalDavEvents(access: Access, options: CalDavOptions): EventStore {
  return new IcalEvents(backendFor(options, 'calendar', access), access);
}
