/** What the arguments of a search ask of a message. */
import { invalidInput, quote } from '../../../core/errors.ts';
import { ownRows, rowsNamed } from '../envelope-index/addresses.ts';
import type { MessageFilter } from '../envelope-index/conditions.ts';
import { findMailboxes } from '../envelope-index/find-mailbox.ts';
import { isInbox, type Mailbox } from '../envelope-index/mailboxes.ts';
import { findMessages } from '../envelope-index/query.ts';
import { isJunkOrTrash, roleOf } from '../envelope-index/roles.ts';
import type { MailScope } from '../envelope-index/scope.ts';
import type { SearchInput } from '../inputs.ts';
import { rowsOfPerson } from './person.ts';

type Places = Pick<MessageFilter, 'mailboxes' | 'outside'>;

/** Junk and Trash are searched only when named. */
export function withoutJunkAndTrash(mailboxes: Mailbox[]): Places {
  return { mailboxes: mailboxes.filter((each) => !isJunkOrTrash(each)), outside: mailboxes.filter(isJunkOrTrash) };
}

async function namedPlaces(scope: MailScope, name: string): Promise<Places> {
  const mailboxes = await findMailboxes(scope, name);
  // `Work/*` names an account, and not its Trash.
  return name.endsWith('/*') && !mailboxes.every(isJunkOrTrash) ? withoutJunkAndTrash(mailboxes) : { mailboxes };
}

function exchangeFor(
  scope: MailScope,
  input: SearchInput,
  named?: Places,
  senders?: number[],
): MessageFilter['exchange'] {
  const { needsReply, awaitingReply, mailbox } = input;
  if (!needsReply && !awaitingReply) return undefined;
  if (needsReply && awaitingReply)
    throw invalidInput(
      'awaitingReply',
      'finds mail that the user sent, and needsReply mail that they got. Make one call for each.',
    );
  const { context, visible } = scope;
  const own = ownRows(scope);
  const isSent = (each: Mailbox): boolean => roleOf(each) === 'sent';
  const isOwnMail =
    /^sent$/i.test(mailbox ?? '') || named?.mailboxes.every(isSent) || (senders && isOnlyOwn(scope, senders, own));
  if (needsReply && !isOwnMail) return { kind: 'unanswered', own };
  if (needsReply) context.warn('On sent mail, needsReply was read as awaitingReply: what nobody has answered.');
  if (senders && !isOnlyOwn(scope, senders, own))
    context.warn(
      'awaitingReply lists mail that the user sent. To name who has not answered, give recipient in place of sender.',
    );
  if (named?.mailboxes.every(isInbox))
    context.warn('awaitingReply lists mail that the user sent, which is seldom in an inbox. Leave out mailbox.');
  if (!named && !visible.some(isSent))
    context.warn(
      'No mailbox that can be seen has a usual name for sent mail, so some may be missing. MAIL_MAILBOXES must allow it.',
    );
  if (!visible.some(isInbox)) context.warn('No inbox can be seen, so a listed message may have an answer there.');
  return { kind: 'sent', own };
}

/** Judged by visible mail, so that a hidden sender's name changes nothing. */
function isOnlyOwn(scope: MailScope, senders: number[], own: number[]): boolean {
  const hasMail = (rows: number[]): boolean =>
    findMessages(scope, { mailboxes: scope.visible, senders: rows }, 1).total > 0;
  return hasMail(senders) && !hasMail(senders.filter((row) => !own.includes(row)));
}

/** All but the words and the dates. */
export async function filterFor(scope: MailScope, input: SearchInput): Promise<MessageFilter> {
  const { sender, recipient, person, unread, flagged, hasAttachments } = input;
  const named = input.mailbox ? await namedPlaces(scope, input.mailbox) : undefined;
  const senders = sender?.trim() ? rowsNamed(scope, sender) : undefined;
  const exchange = exchangeFor(scope, input, named, senders);
  const usual = exchange?.kind === 'unanswered' ? scope.visible.filter(isInbox) : scope.visible;
  return {
    ...(named ?? withoutJunkAndTrash(usual)),
    senders,
    recipients: recipient?.trim() ? rowsNamed(scope, recipient) : undefined,
    people: person?.trim() ? await rowsOfPerson(scope, person) : undefined,
    unread,
    flagged,
    hasAttachments,
    exchange,
  };
}

/** Says how many matches lie in the Junk and Trash that a search left out, and gives that number. */
export function warnOfJunkAndTrash(
  { context }: MailScope,
  { outside = [] }: Places,
  countIn: (places: Places) => number,
): number {
  let all = 0;
  for (const [role, title] of Object.entries({ junk: 'Junk', trash: 'Trash' })) {
    const mailboxes = outside.filter((mailbox) => roleOf(mailbox) === role);
    const count = mailboxes.length > 0 ? countIn({ mailboxes, outside: [] }) : 0;
    all += count;
    if (count === 0) continue;
    context.warn(
      `${title} was left out, and holds ${count} ${count === 1 ? 'match' : 'matches'}: call mail_read again with mailbox: "${role}".`,
    );
  }
  return all;
}

/** Says which name emptied a result, if no visible mail has it at all. A name in mail is often not the one people use. */
export function warnOfUnknownPeople(scope: MailScope, input: SearchInput, filter: MessageFilter): void {
  const { context, visible } = scope;
  const { senders, recipients, people } = filter;
  const named = [
    { name: input.sender, relation: 'from', rows: { senders } },
    { name: input.recipient, relation: 'to', rows: { recipients } },
    { name: input.person, relation: 'from or to', rows: { people } },
  ];
  for (const { name, relation, rows } of named) {
    if (!name?.trim() || findMessages(scope, { mailboxes: visible, ...rows }, 1).total > 0) continue;
    const orCard =
      context.policy.apps.contacts && !rows.people ? ', or person, which also uses their contact card' : '';
    context.warn(`No mail is ${relation} ${quote(name)}. Try one word of the name, or the address${orCard}.`);
  }
}
