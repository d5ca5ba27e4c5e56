import type { HistoryAdapter } from '../../core/journal/history-adapter.ts';
import { APP_NAMES, type AppName } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { AppDefinition } from '../definition/app.ts';
import { APPS } from '../definitions.ts';

export type AdapterLookup = (subject: string) => Promise<HistoryAdapter | undefined>;

const STORE_ADAPTERS: Partial<Record<AppName, AppDefinition['history']>> = {
  reminders: {
    reminder: async (context) => (await import('./undo/reminders.ts')).reminderHistory(context),
    list: async (context) => (await import('./undo/reminders.ts')).listHistory(context),
  },
  calendar: {
    event: async (context) => (await import('./undo/events.ts')).eventHistory(context),
    calendar: async (context) => (await import('./undo/events.ts')).calendarHistory(context),
  },
};

function adaptersOf(app: AppName): NonNullable<AppDefinition['history']> {
  return STORE_ADAPTERS[app] ?? APPS[app].history ?? {};
}

export function appOfSubject(subject: string): AppName | undefined {
  return APP_NAMES.find((app) => Object.hasOwn(adaptersOf(app), subject));
}

/** Loads each subject's adapter once. A subject whose app is off has none. */
export function adaptersFor(context: Context): AdapterLookup {
  const loaded = new Map<string, Promise<HistoryAdapter> | undefined>();
  return async (subject) => {
    if (!loaded.has(subject)) {
      const app = appOfSubject(subject);
      loaded.set(subject, app && context.policy.apps[app] ? adaptersOf(app)[subject]?.(context) : undefined);
    }
    return loaded.get(subject);
  };
}
