import { AppError } from '../../../core/errors.ts';
import { type Applied, type Plan, planEach, type Step } from '../../../core/gate/plan.ts';
import type { ResultRecord } from '../../../core/results/envelope.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { pollUntil } from '../../../macos/poll.ts';
import { changedFields, checkSaved } from '../../items/read-back.ts';
import { findTarget } from '../envelope-index/find-mailbox.ts';
import { isInbox, type Mailbox } from '../envelope-index/mailboxes.ts';
import { getMessage, getMessages, type Message, messageRecord } from '../envelope-index/messages.ts';
import { findCopies } from '../envelope-index/query.ts';
import { type MailScope, openMail, STORE } from '../envelope-index/scope.ts';
import type { UpdateInput } from '../inputs.ts';
import { mailScript, messageLabel, placeOf, targetOf, unlessRefused } from '../scripting/runner.ts';
import { restoreLabels } from './gmail-labels.ts';
import { mailTarget, stateOf } from './states.ts';

export interface MessageChange {
  read?: boolean;
  flagged?: boolean;
  /** `labels` are the Gmail labels that the message must have afterwards. */
  move?: { from: Mailbox; to: Mailbox; labels?: Mailbox[] };
}

/** `read` and `flagged` are always shown, since in an update `false` may be what was asked for. */
function recordOf(scope: MailScope, message: Message): ResultRecord {
  return { ...messageRecord(scope, message), unread: undefined, read: message.read, flagged: message.flagged };
}

/** Scripting does not say what a moved message's id is, so the index is watched for it. A label change keeps the id. */
async function awaitMoved(
  { context }: MailScope,
  message: Message,
  { from, to }: NonNullable<MessageChange['move']>,
  earlier: number[],
): Promise<Message | undefined> {
  return pollUntil(async () => {
    const scope = await openMail(context);
    const mailbox = scope.visible.find(({ id }) => id === to.id);
    const ids = mailbox ? findCopies(scope, message, mailbox).filter((id) => !earlier.includes(id)) : [];
    const moved = getMessages(scope, ids).find(({ subject, from: sender, places }) => {
      const hasLeft = !from.isLabel || !places.some(({ id }) => id === from.id);
      return subject === message.subject && sender === message.from && hasLeft;
    });
    return moved && mailbox && { ...moved, mailbox };
  });
}

export function messageUpdateStep(scope: MailScope, current: Message, change: MessageChange): Step {
  const { move } = change;
  const read = change.read === current.read ? undefined : change.read;
  const flagged = change.flagged === current.flagged ? undefined : change.flagged;
  const before = recordOf(scope, current);
  const wanted = {
    read: read ?? current.read,
    flagged: flagged ?? current.flagged,
    mailbox: move?.to ?? current.mailbox,
  };
  const after = recordOf(scope, { ...current, ...wanted });
  let latest = current;
  const changesNothing = read === undefined && flagged === undefined && !move;
  return {
    verb: 'update',
    changesNothing,
    label: messageLabel(current),
    before,
    after,
    basis: [stateOf(current), move?.to.id],
    touches: [mailTarget(scope.context, 'message', () => stateOf(latest))],
    async apply(): Promise<Applied> {
      if (changesNothing) return { records: [before], changed: [] };
      const earlier = move ? findCopies(scope, current, move.to).filter((id) => id !== current.id) : [];
      const target = targetOf(scope, current, move?.from ?? current.mailbox);
      const request = { target, read, flagged, moveTo: move && placeOf(scope, move.to) };
      const marks = unlessRefused(await mailScript(scope.context).write('update', request));
      const placed = move ? await awaitMoved(scope, current, move, earlier) : current;
      if (!placed) {
        throw new AppError(
          'outcome_unknown',
          'Mail accepted the move, but the message is not in that mailbox yet. It may still be syncing: search for it before trying again.',
        );
      }
      const labelled = await restoreLabels(scope, placed, move?.labels ?? []);
      latest = { ...placed, places: labelled.message.places, ...marks };
      const record = recordOf(scope, latest);
      return {
        records: [record],
        movedTo: { id: String(latest.id) },
        changed: changedFields(before, record),
        failure: labelled.failure ?? checkSaved(after, record, changedFields(before, after)),
      };
    },
  };
}

export async function planUpdate(inputs: UpdateInput[], context: Context): Promise<Plan> {
  const scope = await openMail(context);
  const targets = new Map<string, Mailbox>();
  const steps = await planEach(inputs, async ({ id, read, flagged, targetMailbox: name }): Promise<Step> => {
    if (read === undefined && flagged === undefined && !name)
      throw new AppError('invalid_input', 'Nothing to update: give read, flagged or targetMailbox.');
    const current = getMessage(scope, id);
    if (!name) return messageUpdateStep(scope, current, { read, flagged });
    const from = current.mailbox;
    const key = `${from.accountId}/${name}`;
    const to = targets.get(key) ?? (await findTarget(scope, name, from.accountId));
    targets.set(key, to);
    // On Gmail the message can have the label already, and then a move only takes it out of the inbox.
    const isThere = to === from || (current.places.includes(to) && !isInbox(from));
    const step = messageUpdateStep(scope, current, { read, flagged, move: isThere ? undefined : { from, to } });
    return to.accountId === from.accountId || to.isLocal ? step : { ...step, consent: ['mail'] };
  });
  return { store: STORE, steps };
}
