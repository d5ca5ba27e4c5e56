/** How history shows mail's writes, and undoes marks and moves. */
import type { Step } from '../../core/gate/plan.ts';
import type { JournalStep, Transition } from '../../core/journal/entry.ts';
import { withoutEmpty } from '../../core/results/envelope.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { asRestored, openForHistory, requireUndoable } from '../history/apple-apps.ts';
import type { Keeper, Undoing } from '../history/keeper.ts';
import { changedSince } from '../history/stored.ts';
import { isInbox, type Mailbox } from './mailboxes.ts';
import { findMessage } from './messages.ts';
import { type MailScope, nameOf, openMail } from './scope.ts';
import { labelOf } from './script.ts';
import { type MessageState, type OutgoingState, stateOf } from './states.ts';
import { type Change, updateStep } from './update.ts';

const MARKS = ['read', 'flagged'] as const;

/** The visible ones among these ids, the inbox first and the mailbox that only stores Gmail's messages last. */
function visibleAmong({ visible }: MailScope, ids: string[]): Mailbox[] {
  const rank = (mailbox: Mailbox): number => (isInbox(mailbox) ? 0 : mailbox.isLabel ? 1 : 2);
  return visible.filter(({ id }) => ids.includes(id)).sort((a, b) => rank(a) - rank(b));
}

function beyond({ places }: MessageState, other: MessageState): string[] {
  return places.filter((id) => !other.places.includes(id));
}

/** From the place that it gained to the one that it lost. On Gmail either can be All Mail, which it never leaves. */
function moveBack(scope: MailScope, before: MessageState, now: MessageState): Change['move'] {
  const [gained, lost] = [beyond(now, before), beyond(before, now)];
  // Never from a label that the move did not give, which would take that label off.
  const [from] = visibleAmong(scope, gained.length > 0 ? gained : now.places.slice(0, 1));
  const [to] = visibleAmong(scope, lost.length > 0 ? lost : before.places.slice(0, 1));
  if (!from || !to) throw changedSince(labelOf(now), 'a mailbox that the way back needs is not available');
  if (lost.length > 2) scope.context.warn('Gmail took off several labels, and only one was put back.');
  return { from, to };
}

function undo(scope: MailScope, transition: Transition, { fields }: JournalStep, { trail }: Undoing): Step[] {
  const [before, after] = [transition.before, transition.after] as (MessageState | undefined)[];
  if (!before) return [];
  const label = labelOf(before);
  const current = findMessage(scope, trail.follow(transition.subject, (after ?? before).ref.id));
  if (!current || current.subject !== before.subject || current.from !== before.from)
    throw changedSince(label, 'it was moved or deleted');
  const now = stateOf(current);
  const differs = (a: MessageState, b: MessageState): boolean => beyond(a, b).length + beyond(b, a).length > 0;
  // Only what the change touched is compared: reading a message must not keep its flag from being undone.
  const marks = MARKS.filter((name) => (after ? before[name] !== after[name] : fields.includes(name)));
  const moved = after ? differs(before, after) : fields.includes('mailbox');
  const move = moved && differs(before, now);
  if (!move && marks.every((name) => now[name] === before[name])) return [];
  const altered = marks.find((name) => after && now[name] !== after[name]);
  if (altered) throw changedSince(label, `${altered} is now ${now[altered]}`);
  if (moved && after && differs(after, now)) throw changedSince(label, 'it was moved or deleted');
  const change: Change = Object.fromEntries(marks.map((name) => [name, before[name]]));
  return [asRestored(updateStep(scope, current, { ...change, move: move ? moveBack(scope, before, now) : undefined }))];
}

export async function messageKeeper(context: Context): Promise<Keeper> {
  const scope = await openForHistory(context, openMail);
  const placesOf = (state: MessageState): Mailbox[] => (scope ? visibleAmong(scope, state.places) : []);
  return {
    canSee: async ({ origin }, state) =>
      !policyOf(context.policy, 'mail').allowlist ||
      (origin === context.settings.library && placesOf(state as MessageState).length > 0),
    show(state) {
      const { ref, subject, from, read, flagged } = state as MessageState;
      const [mailbox] = placesOf(state as MessageState);
      return { id: ref.id, title: subject, from, read, flagged, mailbox: scope && mailbox && nameOf(scope, mailbox) };
    },
    async undo(transition, step, undoing) {
      requireUndoable(context, 'mail', transition);
      return undo(scope ?? (await openMail(context)), transition, step, undoing);
    },
  };
}

/** Shown to a reader who is allowed all that the writer was. */
export function outgoingKeeper(context: Context): Keeper {
  const { allowlist } = policyOf(context.policy, 'mail');
  return {
    canSee: async ({ origin }, state) =>
      !allowlist ||
      (origin === context.settings.library &&
        (state as OutgoingState).allowlist?.every((entry) => allowlist.includes(entry)) === true),
    show: (state) => withoutEmpty({ title: (state as OutgoingState).subject, to: (state as OutgoingState).to }),
  };
}
