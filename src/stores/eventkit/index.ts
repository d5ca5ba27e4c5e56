/** Reminders and Calendar through EventKit, by way of the Swift helper. Nothing starts until a store is used. */
import type { Access, EventStore, ReminderStore } from '../store.ts';
import { Client } from './client.ts';
import { eventStore } from './events.ts';
import { sharedHelper } from './helper/helper.ts';
import type { HelperOptions } from './helper/program.ts';
import { reminderStore } from './reminders.ts';

export type { HelperOptions };

export function openEventKitReminders(access: Access, options: HelperOptions): ReminderStore {
  return reminderStore(new Client(sharedHelper(options), { entity: 'reminders', access }));
}

export function openEventKitEvents(access: Access, options: HelperOptions): EventStore {
  const store = eventStore(new Client(sharedHelper(options), { entity: 'events', access }));
  store.invite = async (event, addresses) =>
    (await import('../scripted/invite.ts')).inviteByScript(store, event, addresses, options);
  return store;
}
