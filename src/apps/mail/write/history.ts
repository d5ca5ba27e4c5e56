/** How history shows mail's writes, and undoes marks and moves. */

import * as z from 'zod';
import type { Step } from '../../../core/gate/plan.ts';
import {
  asRestored,
  changedSinceError,
  openForHistory,
  requireUndoable,
} from '../../../core/journal/adapter-support.ts';
import type { JournalStep, Transition } from '../../../core/journal/entry.ts';
import type { HistoryAdapter, UndoState } from '../../../core/journal/history-adapter.ts';
import { stateGuard } from '../../../core/journal/history-adapter.ts';
import { withoutEmpty } from '../../../core/results/envelope.ts';
import { policyOf } from '../../../core/settings/policy.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { isInbox, type Mailbox } from '../envelope-index/mailboxes.ts';
import { findMessage } from '../envelope-index/messages.ts';
import { type MailScope, mailboxName, openMail } from '../envelope-index/scope.ts';
import { messageLabel } from '../scripting/runner.ts';
import { type MessageState, type OutgoingState, stateOf } from './states.ts';
import { type MessageChange, messageUpdateStep } from './update.ts';

const MARKS = ['read', 'flagged'] as const;

/** The visible mailboxes among these ids, with the inbox first and Gmail's All Mail last. */
function visibleAmong({ visible }: MailScope, ids: string[]): Mailbox[] {
  const rank = (mailbox: Mailbox): number => (isInbox(mailbox) ? 0 : mailbox.isLabel ? 1 : 2);
  return visible.filter(({ id }) => ids.includes(id)).sort((a, b) => rank(a) - rank(b));
}

function beyond({ places }: MessageState, other: MessageState): string[] {
  return places.filter((id) => !other.places.includes(id));
}

/** The move from the mailbox that a message gained to the one that it lost. On Gmail either can be All Mail. */
function moveBack(scope: MailScope, before: MessageState, now: MessageState): MessageChange['move'] {
  const [gained, lost] = [beyond(now, before), beyond(before, now)];
  // The move back never starts from a label that the message had before, as it would take that label off.
  const [from] = visibleAmong(scope, gained.length > 0 ? gained : now.places.slice(0, 1));
  const [to] = visibleAmong(scope, lost.length > 0 ? lost : before.places.slice(0, 1));
  if (!from || !to) throw changedSinceError(messageLabel(now), 'a mailbox that the way back needs is not available');
  const labels = [...scope.all.values()].filter(({ id }) => before.places.slice(1).includes(id));
  return { from, to, labels };
}

function undo(
  scope: MailScope,
  transition: Transition<MessageState>,
  { fields }: JournalStep,
  { remapping }: UndoState,
): Step[] {
  const { before, after } = transition;
  if (!before) return [];
  const label = messageLabel(before);
  const current = findMessage(scope, remapping.follow(transition.subject, (after ?? before).ref.id));
  if (!current || current.subject !== before.subject || current.from !== before.from)
    throw changedSinceError(label, 'it was moved or deleted');
  const now = stateOf(current);
  const differs = (a: MessageState, b: MessageState): boolean => beyond(a, b).length + beyond(b, a).length > 0;
  // Only what the change touched is compared: reading a message must not keep its flag from being undone.
  const marks = MARKS.filter((name) => (after ? before[name] !== after[name] : fields.includes(name)));
  const moved = after ? differs(before, after) : fields.includes('mailbox');
  const move = moved && differs(before, now);
  if (!move && marks.every((name) => now[name] === before[name])) return [];
  const altered = marks.find((name) => after && now[name] !== after[name]);
  if (altered) throw changedSinceError(label, `${altered} is now ${now[altered]}`);
  if (moved && after && differs(after, now)) throw changedSinceError(label, 'it was moved or deleted');
  const change: MessageChange = Object.fromEntries(marks.map((name) => [name, before[name]]));
  return [
    asRestored(messageUpdateStep(scope, current, { ...change, move: move ? moveBack(scope, before, now) : undefined })),
  ];
}

export async function messageHistory(context: Context): Promise<HistoryAdapter<MessageState>> {
  const scope = await openForHistory(context, openMail);
  const placesOf = (state: MessageState): Mailbox[] => (scope ? visibleAmong(scope, state.places) : []);
  return {
    isState: stateGuard<MessageState>({
      subject: z.string(),
      from: z.string(),
      received: z.number().nullable(),
      read: z.boolean(),
      flagged: z.boolean(),
      places: z.array(z.string()),
    }),
    canSee: async ({ origin }, state) =>
      !policyOf(context.policy, 'mail').allowlist ||
      (origin === context.settings.library && placesOf(state).length > 0),
    show(state) {
      const { ref, subject, from, read, flagged } = state;
      const [mailbox] = placesOf(state);
      return {
        id: ref.id,
        title: subject,
        from,
        read,
        flagged,
        mailbox: scope && mailbox && mailboxName(scope, mailbox),
      };
    },
    async undo(transition, step, undoState) {
      requireUndoable(context, 'mail', transition);
      return undo(scope ?? (await openMail(context)), transition, step, undoState);
    },
  };
}

/** Drafts and sent mail are shown only to a reader whose allowlist covers the writer's. */
export function outgoingHistory(context: Context): HistoryAdapter<OutgoingState> {
  const { allowlist } = policyOf(context.policy, 'mail');
  return {
    isState: stateGuard<OutgoingState>({
      subject: z.string(),
      to: z.array(z.string()),
      allowlist: z.array(z.string()).optional(),
    }),
    canSee: async ({ origin }, state) =>
      !allowlist ||
      (origin === context.settings.library && state.allowlist?.every((entry) => allowlist.includes(entry)) === true),
    show: (state) => withoutEmpty({ title: state.subject, to: state.to }),
  };
}
