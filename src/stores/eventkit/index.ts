/** Reminders and Calendar through EventKit, by way of the Swift helper. Nothing starts until a store is used. */
import { forgetReads } from '../../core/gate/apply/write-call.ts';
import type { Access } from '../../model/access.ts';
import type { EventStore } from '../store.ts';
import { HelperClient } from './client.ts';
import { eventKitEvents } from './events.ts';
import { sharedHelper } from './helper/helper.ts';
import type { HelperOptions } from './helper/program.ts';
import { type EventKitReminders, eventKitReminders } from './reminders.ts';

export type { HelperOptions };

export function openEventKitReminders(access: Access, options: HelperOptions): EventKitReminders {
  return eventKitReminders(new HelperClient(sharedHelper(options), { entity: 'reminders', access }));
}

export function openEventKitEvents(access: Access, options: HelperOptions): EventStore {
  const client = new HelperClient(sharedHelper(options), { entity: 'events', access });
  const store = eventKitEvents(client);
  store.idsBetween = (query) => client.ask('eventIds', query);
  store.invite = async (event, addresses) =>
    (await import('../../macos/calendar/invite.ts'))
      .inviteByScript(store, event, addresses, options)
      .finally(forgetReads);
  return store;
}
