/** Gmail takes all labels off a message that leaves All Mail, as for Trash. A move back gives it only one. */
import { AppError } from '../../../core/errors.ts';
import { pollUntil } from '../../../macos/poll.ts';
import type { Mailbox } from '../envelope-index/mailboxes.ts';
import { findMessage, type Message } from '../envelope-index/messages.ts';
import { type MailScope, openMail } from '../envelope-index/scope.ts';
import { mailScript, placeOf, targetOf, unlessRefused } from '../scripting/runner.ts';

function lacking({ places }: Message, labels: Mailbox[]): Mailbox[] {
  return labels.filter(({ id }) => !places.some((place) => place.id === id));
}

/**
 * A move from All Mail to a label adds that label and takes none off. Hidden labels are put back too, and never named.
 * The message has been moved by now, so a failure is returned, for the journal to keep the move.
 */
export async function restoreLabels(
  scope: MailScope,
  message: Message,
  labels: Mailbox[],
): Promise<{ message: Message; failure?: AppError }> {
  const missing = lacking(message, labels);
  if (missing.length === 0) return { message };
  let latest = message;
  let cause = '';
  try {
    const target = targetOf(scope, message, message.places[0]);
    const request = { target, labels: missing.map((label) => placeOf(scope, label)) };
    unlessRefused(await mailScript(scope.context).write('addLabels', request));
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    cause = ` (${error.code})`;
  }
  const isWhole = await pollUntil(async () => {
    latest = findMessage(await openMail(scope.context), String(message.id)) ?? latest;
    return lacking(latest, labels).length === 0 || undefined;
  });
  const text = `The message is back, but Mail did not put all of its Gmail labels back${cause}. Add the others in Gmail.`;
  return { message: latest, failure: isWhole ? undefined : new AppError('not_saved', text) };
}
