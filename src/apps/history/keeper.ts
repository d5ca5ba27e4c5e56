/** How history shows and undoes one kind of thing. Each app that journals its writes supplies one for each subject. */
import type { Step } from '../../core/gate/plan.ts';
import type { Entry, JournalStep, State, Transition } from '../../core/journal/entry.ts';
import type { ResultRecord } from '../../core/results/envelope.ts';
import type { AppName } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { Trail } from './trail.ts';

/** One undo being planned, backwards through its change. */
export interface Undoing {
  entry: Entry;
  trail: Trail;
  /** Collections and series that earlier steps of this undo bring back: the id that each had, to its id once it exists. */
  revived: Map<string, string | undefined>;
  /** Items that earlier steps of this undo delete or move away. */
  leaving: Set<string>;
}

export interface Keeper {
  /** Whether the reader's policy lets this be seen. */
  canSee(transition: Transition, state: State, entry: Entry, trail: Trail): Promise<boolean>;
  /** Only the fields that the reader's policy allows. */
  show(state: State, askedForDetail?: boolean): ResultRecord;
  /** No steps if there is nothing to take back. Throws `conflict` if the thing has changed since. Absent if every write is final. */
  undo?(transition: Transition, step: JournalStep, undoing: Undoing): Promise<Step[]>;
}

type KeeperSource = [AppName, (context: Context) => Promise<Keeper>];

const SOURCES: Record<string, KeeperSource> = {
  reminder: ['reminders', async (context) => (await import('./items.ts')).itemKeeper(context, 'reminders')],
  event: ['calendar', async (context) => (await import('./items.ts')).itemKeeper(context, 'calendar')],
  list: ['reminders', async (context) => (await import('./collections.ts')).collectionKeeper(context, 'reminders')],
  calendar: ['calendar', async (context) => (await import('./collections.ts')).collectionKeeper(context, 'calendar')],
  note: ['notes', async (context) => (await import('../notes/keeper.ts')).noteKeeper(context)],
  message: ['mail', async (context) => (await import('../mail/keeper.ts')).messageKeeper(context)],
  draft: ['mail', async (context) => (await import('../mail/keeper.ts')).outgoingKeeper(context)],
  'outgoing mail': ['mail', async (context) => (await import('../mail/keeper.ts')).outgoingKeeper(context)],
  contact: ['contacts', async (context) => (await import('../contacts/keeper.ts')).contactKeeper(context)],
  shortcut: ['shortcuts', async (context) => (await import('../shortcuts/keeper.ts')).shortcutKeeper(context)],
};

export type Keepers = (subject: string) => Promise<Keeper | undefined>;

/** Nothing for a subject whose app is off. */
export function keepersFor(context: Context): Keepers {
  const loaded = new Map<string, Promise<Keeper>>();
  return async (subject) => {
    const [app, load] = SOURCES[subject] ?? [];
    if (!app || !load || !context.policy.apps[app]) return undefined;
    if (!loaded.has(subject)) loaded.set(subject, load(context));
    return loaded.get(subject);
  };
}
