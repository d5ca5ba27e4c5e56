import { AppError, quote } from '../../../core/errors.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { type ScriptRunner, scriptRunner } from '../../../macos/osascript.ts';
import type { Mailbox } from '../envelope-index/mailboxes.ts';
import type { Message } from '../envelope-index/messages.ts';
import type { MailScope } from '../envelope-index/scope.ts';
import script from './mail.jxa.js';
import type { Place, Refusal, Target } from './terms.js';

const REFUSALS: Record<Refusal['refused'], [AppError['code'], string]> = {
  mailbox: [
    'not_found',
    'Mail does not show one mailbox of that name, so nothing was changed. Let it sync, and try again.',
  ],
  message: ['conflict', 'Mail no longer has that message under that id, so nothing was changed. Search for it again.'],
  sender: [
    'invalid_input',
    'from is not an address of a Mail account that has an allowed mailbox. Nothing was written.',
  ],
  altered: [
    'not_saved',
    'Mail did not keep the recipients, subject or body as given, so the message was discarded and nothing was sent. Write it in Mail.',
  ],
  unsent: ['not_saved', 'Mail would not send the message, so it was discarded. Check the account in Mail.'],
};

export function mailScript({ settings }: Context): ScriptRunner<typeof script.operations> {
  return scriptRunner('Mail', script, settings.helper);
}

export function unlessRefused<Result extends object>(result: Result | Refusal): Result {
  if ('refused' in result) throw new AppError(...REFUSALS[result.refused]);
  return result;
}

export function placeOf({ all }: MailScope, { accountId, isLocal, segments }: Mailbox): Place {
  const namesakes = [...all.values()].filter(
    (other) => other.accountId === accountId && other.segments.at(-1) === segments.at(-1),
  );
  return { accountId: isLocal ? null : accountId, segments, hasNamesake: namesakes.length > 1 };
}

export function targetOf(scope: MailScope, { id, subject, received }: Message, mailbox: Mailbox): Target {
  return { id, subject, received, place: placeOf(scope, mailbox) };
}

export function messageLabel({ subject, from }: Pick<Message, 'subject' | 'from'>): string {
  return `message ${quote(subject)} from ${quote(from)}`;
}
