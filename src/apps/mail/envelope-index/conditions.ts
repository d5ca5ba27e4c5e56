/** What a search can ask of a message's row in Mail's index, and the SQL that tests each thing. */
import type { Database, SqlValue } from '../../../macos/sqlite.ts';
import type { Mailbox } from './mailboxes.ts';
import { roleOf } from './roles.ts';
import type { MailScope } from './scope.ts';

export interface MessageFilter {
  mailboxes: Mailbox[];
  /** A Gmail message can be in one of `mailboxes` and in one of these as well. It is then left out. */
  outside?: Mailbox[];
  /** Rows of `addresses`. `people` may be senders or recipients. */
  senders?: number[];
  recipients?: number[];
  people?: number[];
  /** The range of receipt, in Unix seconds. `to` is not included. */
  from?: number;
  to?: number;
  unread?: boolean;
  flagged?: boolean;
  hasAttachments?: boolean;
  /** The part that a message has in a conversation. `own` are the rows of the user's addresses. */
  exchange?: { kind: 'sent' | 'received' | 'unanswered'; own: number[] };
}

/** SQL that tests a message. `byIndex` starts from the mailboxes; without it, each message is tested as it comes. */
export function inMailboxes(mailboxes: Mailbox[], byIndex = false, alias = 'm'): string {
  const rows = (some: Mailbox[]): string => some.map(({ row }) => row).join(',');
  const labels = rows(mailboxes.filter(({ isLabel }) => isLabel));
  const stored = `${byIndex ? '' : '+'}${alias}.mailbox IN (${rows(mailboxes)})`;
  if (!labels) return stored;
  return byIndex
    ? `(${stored} OR ${alias}.ROWID IN (SELECT message_id FROM labels WHERE mailbox_id IN (${labels})))`
    : `(${stored} OR EXISTS (SELECT 1 FROM labels WHERE message_id = ${alias}.ROWID AND +mailbox_id IN (${labels})))`;
}

const FLAG_BITS = { answered: 2, draft: 6 };

/** SQL for one bit of a message's `flags`: 1 or 0. */
export function hasFlag(index: Database, flag: keyof typeof FLAG_BITS, alias = 'm'): string {
  return `((IFNULL(${index.optional('messages', 'flags', alias)}, 0) >> ${FLAG_BITS[flag]}) & 1)`;
}

/** Mail's index lists these among a message's attachments, though a signature is none. In lower case. */
export const SIGNATURE_NAMES = ['smime.p7s', 'signature.asc', 'openpgp_signature.asc'];
export const HAS_ATTACHMENTS = `EXISTS (SELECT 1 FROM attachments WHERE message = m.ROWID
  AND lower(IFNULL(name, '')) NOT IN (${SIGNATURE_NAMES.map((name) => `'${name}'`)}))`;

export type Bind = (value: SqlValue) => string;

/** SQL for the part that a message has in a conversation. A draft has none, and hidden messages do not count. */
function exchangeTest({ index, visible }: MailScope, { kind, own }: NonNullable<MessageFilter['exchange']>): string {
  const inRole = (role: string, alias: string): string =>
    inMailboxes(
      visible.filter((mailbox) => roleOf(mailbox) === role),
      false,
      alias,
    );
  const isReal = (alias: string): string => `NOT ${hasFlag(index, 'draft', alias)} AND NOT ${inRole('drafts', alias)}`;
  const isOwn = (alias: string): string => `(IFNULL(${alias}.sender, 0) IN (${own}) OR ${inRole('sent', alias)})`;
  const recipientsOf = (alias: string): string => `SELECT 1 FROM recipients r WHERE r.message = ${alias}.ROWID`;
  if (kind === 'sent') {
    const isToOthers = `(EXISTS (${recipientsOf('m')} AND +r.address NOT IN (${own})) OR NOT EXISTS (${recipientsOf('m')}))`;
    return `${isReal('m')} AND ${isOwn('m')} AND ${isToOthers}`;
  }
  const isReceived = `${isReal('m')} AND NOT ${isOwn('m')}`;
  if (kind === 'received') return isReceived;
  const addressAt = (row: string): string => `(SELECT lower(address) FROM addresses WHERE ROWID = ${row})`;
  const isSender = (row: string): string => `${addressAt(row)} = ${addressAt('m.sender')}`;
  // Forwarding Ann's question to Bob does not answer Ann. Answering her next message does.
  const isToSender = `(EXISTS (${recipientsOf('later')} AND ${isSender('r.address')}) OR NOT EXISTS (${recipientsOf('later')}))`;
  const answers = `(${isOwn('later')} AND ${isToSender} OR ${hasFlag(index, 'answered', 'later')} AND ${isSender('later.sender')})`;
  return `${isReceived} AND NOT ${hasFlag(index, 'answered')} AND NOT EXISTS (SELECT 1 FROM messages later
    WHERE later.conversation_id = m.conversation_id AND m.conversation_id > 0 AND +later.date_received > m.date_received
      AND +later.deleted = 0 AND ${isReal('later')} AND ${inMailboxes(visible, false, 'later')} AND ${answers})`;
}

/** The filter's tests, other than its mailboxes. Few messages pass a `narrow` one, so a query should start from it. */
export function testsOf(scope: MailScope, filter: MessageFilter, bind: Bind): { narrow: string[]; broad: string[] } {
  const { senders, recipients, people, outside = [] } = filter;
  const listed = (rows: number[]): string => `(SELECT value FROM json_each(${bind(JSON.stringify(rows))}))`;
  const sentBy = (rows: number[]): string => `m.sender IN ${listed(rows)}`;
  const sentTo = (rows: number[]): string =>
    `m.ROWID IN (SELECT message FROM recipients WHERE address IN ${listed(rows)})`;
  const narrow = [
    senders && sentBy(senders),
    recipients && sentTo(recipients),
    people && `(${sentBy(people)} OR ${sentTo(people)})`,
    filter.flagged && 'm.flagged = 1',
  ];
  const broad = [
    outside.length > 0 && `NOT ${inMailboxes(outside)}`,
    filter.from !== undefined && `m.date_received >= ${bind(filter.from)}`,
    filter.to !== undefined && `m.date_received < ${bind(filter.to)}`,
    filter.unread && 'm.read = 0',
    filter.hasAttachments && HAS_ATTACHMENTS,
    filter.exchange && exchangeTest(scope, filter.exchange),
  ];
  const given = (tests: unknown[]): string[] => tests.filter((test) => typeof test === 'string');
  return { narrow: given(narrow), broad: given(broad) };
}
