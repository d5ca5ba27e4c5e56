/** The local store. Opening it touches nothing. */

import type { Access } from '../../model/access.ts';
import { IcalEvents } from '../ical-base/events.ts';
import { IcalReminders } from '../ical-base/reminders.ts';
import type { EventStore, ReminderStore } from '../store.ts';
import { VdirBackend, type VdirOptions } from './backend.ts';

export type { VdirOptions };

export function openVdirReminders(access: Access, options: VdirOptions): ReminderStore {
  return new IcalReminders(new VdirBackend(options), access);
}

export function openVdirEvents(access: Access, options: VdirOptions): EventStore {
  return new IcalEvents(new VdirBackend(options), access);
}
