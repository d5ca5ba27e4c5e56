/** How history shows and undoes one kind of thing. Each app that journals its writes supplies one for each subject. */
import type { Step } from '../gate/plan.ts';
import type { ResultRecord } from '../results/envelope.ts';
import type { AppName } from '../settings/policy.ts';
import type { Context } from '../tools/definition.ts';
import type { JournalEntry, JournalStep, State, Transition } from './entry.ts';
import type { IdRemapping } from './id-remapping.ts';

/** One undo being planned, backwards through its change. */
export interface UndoState {
  entry: JournalEntry;
  remapping: IdRemapping;
  /** Collections and series that earlier steps of this undo bring back: the id that each had, to its id once it exists. */
  revived: Map<string, string | undefined>;
  /** Items that earlier steps of this undo delete or move away. */
  leaving: Set<string>;
}

export interface HistoryAdapter {
  /** Whether the reader's policy lets this be seen. */
  canSee(transition: Transition, state: State, entry: JournalEntry, remapping: IdRemapping): Promise<boolean>;
  /** Only the fields that the reader's policy allows. */
  show(state: State, askedForDetail?: boolean): ResultRecord;
  /** No steps if there is nothing to take back. Throws `conflict` if the thing has changed since. Absent if every write is final. */
  undo?(transition: Transition, step: JournalStep, undoState: UndoState): Promise<Step[]>;
}

type KeeperSource = [AppName, (context: Context) => Promise<HistoryAdapter>];

const SOURCES: Record<string, KeeperSource> = {
  reminder: [
    'reminders',
    async (context) => (await import('../../apps/shared/history/items.ts')).itemHistory(context, 'reminders'),
  ],
  event: [
    'calendar',
    async (context) => (await import('../../apps/shared/history/items.ts')).itemHistory(context, 'calendar'),
  ],
  list: [
    'reminders',
    async (context) =>
      (await import('../../apps/shared/history/collections.ts')).collectionHistory(context, 'reminders'),
  ],
  calendar: [
    'calendar',
    async (context) =>
      (await import('../../apps/shared/history/collections.ts')).collectionHistory(context, 'calendar'),
  ],
  note: ['notes', async (context) => (await import('../../apps/notes/history.ts')).noteHistory(context)],
  message: ['mail', async (context) => (await import('../../apps/mail/history.ts')).messageHistory(context)],
  draft: ['mail', async (context) => (await import('../../apps/mail/history.ts')).outgoingHistory(context)],
  'outgoing mail': ['mail', async (context) => (await import('../../apps/mail/history.ts')).outgoingHistory(context)],
  contact: ['contacts', async (context) => (await import('../../apps/contacts/history.ts')).contactHistory(context)],
  shortcut: [
    'shortcuts',
    async (context) => (await import('../../apps/shortcuts/history.ts')).shortcutHistory(context),
  ],
};

export type AdapterLookup = (subject: string) => Promise<HistoryAdapter | undefined>;

/** Nothing for a subject whose app is off. */
export function adaptersFor(context: Context): AdapterLookup {
  const loaded = new Map<string, Promise<HistoryAdapter>>();
  return async (subject) => {
    const [app, load] = SOURCES[subject] ?? [];
    if (!app || !load || !context.policy.apps[app]) return undefined;
    if (!loaded.has(subject)) loaded.set(subject, load(context));
    return loaded.get(subject);
  };
}
