/** What the journal keeps of mail: never a body. These are stored formats. */
import type { JournalTarget } from '../../core/gate/plan.ts';
import type { State } from '../../core/journal/entry.ts';
import type { Allowlist } from '../../core/names.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { Message } from './messages.ts';
import { STORE } from './scope.ts';

export interface MessageState extends State {
  subject: string;
  from: string;
  received: number | null;
  read: boolean;
  flagged: boolean;
  /** The ids of the mailbox that stores it, and then of its labels. */
  places: string[];
}

export interface OutgoingState extends State {
  subject: string;
  to: string[];
  /** The writer's. A draft or sent message is in no mailbox that we chose, so this decides who may see it. */
  allowlist: Allowlist;
}

export function stateOf({ id, subject, from, received, read, flagged, places }: Message): MessageState {
  return { ref: { id: String(id) }, subject, from, received, read, flagged, places: places.map((place) => place.id) };
}

/** `latest` gives the state as last confirmed, which Mail's index may not show yet. */
export function mailTarget({ settings }: Context, subject: string, latest: () => State): JournalTarget {
  const recorder = { subject, store: STORE, origin: settings.library, snapshot: async () => latest() };
  return { recorder, ref: latest().ref };
}
