/** The local store. Opening it touches nothing. */
import type { Access, EventStore, ReminderStore } from '../../store.ts';
import { IcalEvents } from '../store/events.ts';
import { IcalReminders } from '../store/reminders.ts';
import { VdirBackend, type VdirOptions } from './backend.ts';

export type { VdirOptions };

export function openVdirReminders(access: Access, options: VdirOptions): ReminderStore {
  return new IcalReminders(new VdirBackend(options), access);
}

export function openVdirEvents(access: Access, options: VdirOptions): EventStore {
  return new IcalEvents(new VdirBackend(options), access);
}
