/** Messages as the index describes them, and their records. */
import { notFound } from '../../../core/errors.ts';
import type { ResultRecord } from '../../../core/results/envelope.ts';
import { formatMoment } from '../../../core/time/moment.ts';
import { HAS_ATTACHMENTS, hasFlag, inMailboxes } from './conditions.ts';
import { isInbox, type Mailbox } from './mailboxes.ts';
import { type MailScope, mailboxName } from './scope.ts';

export interface Message {
  id: number;
  /** Shared by copies of one mail, and kept through a move. */
  identity: number;
  /** The conversation's id, or zero if the message is in none. */
  thread: number;
  isAnswered: boolean;
  subject: string;
  from: string;
  received: number | null;
  read: boolean;
  flagged: boolean;
  hasAttachments: boolean;
  /** The visible mailbox where a person would look for the message. */
  mailbox: Mailbox;
  /** The mailbox that stores the message, and then its labels. Any of them may be hidden. */
  places: [Mailbox, ...Mailbox[]];
}

type Row = [
  id: number,
  identity: number,
  subject: string,
  address: string | null,
  name: string | null,
  received: number | null,
  read: number,
  flagged: number,
  hasAttachments: number,
  mailbox: number,
  labels: number[],
  thread: number | null,
  answered: number | null,
];

/** Keeps a thread's id from being taken for a message's. */
export const THREAD_PREFIX = 't';

/** A name that could pass for an address, or for two people, is put in quotes. */
export function formatAddress(address: string | null | undefined, name: string | null | undefined): string {
  if (!name || !address || name === address) return address || name || '';
  return `${/[<>@,"]/.test(name) ? JSON.stringify(name) : name} <${address}>`;
}

/** Reads messages in the order of `ids`, without those that are hidden, deleted or unknown. */
export function getMessages({ index, all, visible }: MailScope, ids: number[]): Message[] {
  const rows = index.tuples<Row>(
    `m.ROWID, m.global_message_id,
        IFNULL(m.subject_prefix, '') || IFNULL(s.subject, ''), a.address, a.comment, m.date_received, m.read, m.flagged,
        ${HAS_ATTACHMENTS}, m.mailbox,
        json((SELECT json_group_array(mailbox_id) FROM labels WHERE message_id = m.ROWID)),
        m.conversation_id, ${hasFlag(index, 'answered')}`,
    `FROM json_each(?) wanted CROSS JOIN messages m ON m.ROWID = wanted.value
     LEFT JOIN subjects s ON s.ROWID = m.subject LEFT JOIN addresses a ON a.ROWID = m.sender
     WHERE +m.deleted = 0 AND ${inMailboxes(visible)}`,
    [JSON.stringify(ids)],
  );
  return rows.flatMap(([id, identity, subject, address, name, received, read, flagged, attached, ...rest]) => {
    const [row, labelRows, thread, answered] = rest;
    const stored = all.get(row);
    const labels = labelRows.flatMap((label) => (label !== row && all.get(label)) || []);
    const seen = [...labels, ...(stored ? [stored] : [])].filter((each) => visible.includes(each));
    const mailbox = seen.length > 1 ? (seen.find(isInbox) ?? seen[0]) : seen[0];
    if (!stored || !mailbox) return [];
    return {
      id,
      identity,
      thread: thread ?? 0,
      isAnswered: answered === 1,
      subject,
      from: formatAddress(address, name),
      received,
      read: read !== 0,
      flagged: flagged !== 0,
      hasAttachments: attached !== 0,
      mailbox,
      places: [stored, ...labels],
    };
  });
}

export function findMessage(scope: MailScope, id: string): Message | undefined {
  return /^[1-9]\d{0,14}$/.test(id) ? getMessages(scope, [Number(id)])[0] : undefined;
}

export function getMessage(scope: MailScope, id: string): Message {
  const message = findMessage(scope, id);
  if (!message) throw notFound('Message', id);
  return message;
}

/** The visible message that stands for a thread's id, or the one with that id. */
export function getThreadMember(scope: MailScope, id: string): Message {
  if (!id.startsWith(THREAD_PREFIX)) return getMessage(scope, id);
  const rows = scope.index.all<{ id: number }>(
    'SELECT ROWID AS id FROM messages WHERE conversation_id = ? AND conversation_id > 0',
    [/^\d{1,15}$/.test(id.slice(1)) ? Number(id.slice(1)) : 0],
  );
  const [message] = getMessages(
    scope,
    rows.map((row) => row.id),
  );
  if (!message) throw notFound('Thread', id);
  return message;
}

/** Recipients and attachment names from the index, for a message whose file cannot be read. */
export function indexedDetails(
  { index }: MailScope,
  { id }: Message,
): Record<'to' | 'cc' | 'bcc' | 'attachments', string[]> {
  const recipients = index.all<{ type: number; address: string; name: string }>(
    `SELECT r.type, a.address, a.comment AS name FROM recipients r JOIN addresses a ON a.ROWID = r.address
     WHERE r.message = ? ORDER BY r.position`,
    [id],
  );
  const of = (wanted: number): string[] =>
    recipients.filter(({ type }) => type === wanted).map(({ address, name }) => formatAddress(address, name));
  const files = index.all<{ name: string }>(
    "SELECT name FROM attachments WHERE message = ? AND name > '' ORDER BY ROWID",
    [id],
  );
  return { to: of(0), cc: of(1), bcc: of(2), attachments: files.map(({ name }) => name) };
}

export function messageRecord(scope: MailScope, message: Message): ResultRecord {
  const { id, subject, from, received, mailbox } = message;
  return {
    id: String(id),
    date: received ? formatMoment(received * 1000) : undefined,
    from: from || undefined,
    subject: subject || undefined,
    mailbox: mailboxName(scope, mailbox),
    unread: !message.read || undefined,
    flagged: message.flagged || undefined,
    hasAttachments: message.hasAttachments || undefined,
  };
}
