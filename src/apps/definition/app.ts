import type { HistoryAdapter } from '../../core/journal/history-adapter.ts';
import type { AppSettings } from '../../core/settings/app-settings.ts';
import type { Context, Tool } from '../../core/tools/definition.ts';
import type { Check } from './check.ts';

/** All that the rest of the program knows of an app. Its handlers, adapters and checks load on first use. */
export interface AppDefinition {
  title: string;
  tools: Tool[];
  settings: AppSettings;
  /**
   * History adapters, by the subject under which the app's writes are journalled. Reminders and Calendar give none, as
   * history undoes their changes itself, through the store interface.
   */
  history?: Record<string, (context: Context) => Promise<HistoryAdapter>>;
  /**
   * The app's checks for `doctor`, which must change nothing and raise no prompt. `isGranted` says whether EventKit may
   * read the app.
   */
  check(context: Context, isGranted: boolean): Promise<Check[]>;
}
