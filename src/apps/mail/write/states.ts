/** What the journal stores of mail, which is never a body. */
import type { JournalTarget } from '../../../core/gate/plan.ts';
import type { State } from '../../../core/journal/entry.ts';
import type { Allowlist } from '../../../core/names.ts';
import { policyOf } from '../../../core/settings/policy.ts';
import type { Context } from '../../../core/tools/definition.ts';
import type { Message } from '../envelope-index/messages.ts';
import { STORE } from '../envelope-index/scope.ts';

export interface MessageState extends State {
  subject: string;
  from: string;
  received: number | null;
  read: boolean;
  flagged: boolean;
  /** The ids of the mailbox that stores the message, and then of its labels. */
  places: string[];
}

export interface OutgoingState extends State {
  subject: string;
  to: string[];
  /** The writer's allowlist decides who sees the entry, as outgoing mail is in no mailbox that we chose. */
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

export function outgoingTarget(
  context: Context,
  kind: string,
  { subject, to }: Pick<OutgoingState, 'subject' | 'to'>,
): JournalTarget {
  const { allowlist } = policyOf(context.policy, 'mail');
  const state: OutgoingState = { ref: { id: context.newToken() }, subject, to, allowlist };
  return mailTarget(context, kind, () => state);
}
