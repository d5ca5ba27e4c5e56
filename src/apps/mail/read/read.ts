import { fold } from '../../../core/names.ts';
import type { ReadResult } from '../../../core/results/envelope.ts';
import { pageOf, pageOfOne } from '../../../core/results/page.ts';
import { policyOf } from '../../../core/settings/policy.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { isInbox } from '../envelope-index/mailboxes.ts';
import { getMessage, getThreadMember } from '../envelope-index/messages.ts';
import { findThread } from '../envelope-index/query.ts';
import { mailboxName, openMail, STORE } from '../envelope-index/scope.ts';
import type { MailboxesInput, ReadInput, ThreadInput } from '../inputs.ts';
import { MESSAGES_A_PAGE, presentMessages } from './page.ts';

const MAILBOXES_A_PAGE = 200;

export async function listMailboxes(input: MailboxesInput, context: Context): Promise<ReadResult> {
  const scope = await openMail(context);
  const page = await pageOf({
    input,
    defaultLimit: MAILBOXES_A_PAGE,
    maxLimit: policyOf(context.policy, 'mail').maxResults,
    rows: scope.visible,
    keyOf: (mailbox) => [fold(mailbox.account), Number(!isInbox(mailbox)), fold(mailbox.path), mailbox.row],
    present: (mailboxes) =>
      mailboxes.map((mailbox) => ({
        mailbox: mailboxName(scope, mailbox),
        unread: mailbox.unread,
        messages: mailbox.messages,
        ...(input.detail && { account: mailbox.account, id: mailbox.id }),
      })),
  });
  return { store: STORE, ...page };
}

export async function readMessage(input: ReadInput, context: Context): Promise<ReadResult> {
  const scope = await openMail(context);
  const message = getMessage(scope, input.id);
  const { fullRecords } = await import('./full-record.ts');
  return { store: STORE, ...(await pageOfOne(input, await fullRecords(scope, undefined, !input.detail)(message))) };
}

export async function readThread(input: ThreadInput, context: Context): Promise<ReadResult> {
  const scope = await openMail(context);
  const rows = findThread(scope, getThreadMember(scope, input.id).id);
  const thread = rows.sort((a, b) => a.received - b.received || a.id - b.id).map(({ id }) => id);
  const page = await pageOf({
    input,
    defaultLimit: MESSAGES_A_PAGE,
    maxLimit: policyOf(context.policy, 'mail').maxResults,
    rows,
    keyOf: ({ received, id }) => [received, id],
    present: (hits) => presentMessages(scope, hits, input.detail ? {} : { thread }),
  });
  return { store: STORE, ...page };
}
