import type { HistoryAdapter } from '../../core/journal/history-adapter.ts';
import { APP_NAMES, type AppName } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { APPS } from '../definitions.ts';

export type AdapterLookup = (subject: string) => Promise<HistoryAdapter | undefined>;

export function appOfSubject(subject: string): AppName | undefined {
  return APP_NAMES.find((app) => Object.hasOwn(APPS[app].history, subject));
}

/** Loads each subject's adapter once. A subject whose app is off has none. */
export function adaptersFor(context: Context): AdapterLookup {
  const loaded = new Map<string, Promise<HistoryAdapter> | undefined>();
  return async (subject) => {
    if (!loaded.has(subject)) {
      const app = appOfSubject(subject);
      loaded.set(subject, app && context.policy.apps[app] ? APPS[app].history[subject]?.(context) : undefined);
    }
    return loaded.get(subject);
  };
}
