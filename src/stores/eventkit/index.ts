/** Reminders and Calendar through EventKit, by way of the Swift helper. Nothing starts until a store is used. */
import { toAppError } from '../../core/errors.ts';
import type { Access, EventStore, ReminderStore } from '../store.ts';
import { Client } from './client.ts';
import { eventStore } from './events.ts';
import { Helper, sharedHelper } from './helper/helper.ts';
import { permissionMessage } from './helper/permissions.ts';
import type { HelperOptions } from './helper/program.ts';
import { reminderStore } from './reminders.ts';

export type { HelperOptions };

export interface PermissionCheck {
  app: 'reminders' | 'calendar';
  ok: boolean;
  message: string;
}

export function openEventKitReminders(access: Access, options: HelperOptions): ReminderStore {
  return reminderStore(new Client(sharedHelper(options), { entity: 'reminders', access }));
}

export function openEventKitEvents(access: Access, options: HelperOptions): EventStore {
  const store = eventStore(new Client(sharedHelper(options), { entity: 'events', access }));
  store.invite = async (event, addresses) =>
    (await import('../scripted/invite.ts')).inviteByScript(store, event, addresses, options);
  return store;
}

/** Never prompts. A helper that cannot run is reported for both apps. */
export async function checkPermissions(options: HelperOptions): Promise<PermissionCheck[]> {
  const helper = new Helper(options);
  try {
    return (await helper.request('status', undefined)).map((report) => ({
      app: report.entity === 'events' ? 'calendar' : 'reminders',
      ok: report.state === 'granted',
      message: permissionMessage(report),
    }));
  } catch (error) {
    const { message } = toAppError(error);
    return [
      { app: 'reminders', ok: false, message },
      { app: 'calendar', ok: false, message },
    ];
  } finally {
    await helper.close();
  }
}
