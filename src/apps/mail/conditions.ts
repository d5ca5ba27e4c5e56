/** What a search can ask of a message, and the SQL that tests each thing. */
import { AppError } from '../../core/errors.ts';
import { fold } from '../../core/names.ts';
import { wordsOf } from '../../core/search.ts';
import type { Database, SqlValue } from '../../macos/sqlite.ts';
import type { Mailbox } from './mailboxes.ts';
import type { MailScope } from './scope.ts';

export interface MessageFilter {
  mailboxes: Mailbox[];
  /** Words in the subject or sender. */
  heading?: string;
  /** The ids of the only messages that may match. */
  among?: number[];
  sender?: string;
  recipient?: string;
  /** Whole addresses, as sender or recipient. */
  people?: string[];
  /** The range of receipt, in Unix seconds. `to` is not included. */
  from?: number;
  to?: number;
  unread?: boolean;
  flagged?: boolean;
  hasAttachments?: boolean;
  /** Not answered, and the last of its conversation. */
  needsReply?: boolean;
}

const WORDS_ALLOWED = 20;

export function checkWordCount(text = ''): void {
  if (new Set(text.split(/\s+/)).size > WORDS_ALLOWED)
    throw new AppError('limit_exceeded', `A search is over the limit of ${WORDS_ALLOWED} words. Use fewer.`);
}

function longestFirst(words: string[]): string[] {
  const distinct = [...new Set(words)].filter(Boolean);
  return distinct.sort((a, b) => b.length - a.length).slice(0, WORDS_ALLOWED);
}

/** An address is kept whole, where a search would split it at its dots. */
function addressWords(text = ''): string[] {
  checkWordCount(text);
  return longestFirst(fold(text).split(/[\s<>"]+/u));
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

export type Bind = (value: SqlValue) => string;

/** LIKE knows only ASCII, so text with other letters is folded too: a slow call that most rows are spared. */
function contains(column: string, word: string, bind: Bind): string {
  const pattern = `${bind(`%${word.replace(/[\\%_]/g, '\\$&')}%`)}${/[\\%_]/.test(word) ? " ESCAPE '\\'" : ''}`;
  const foldsToAscii = `\u00c0-\u036f\u1e00-\u1eff${word.includes("'") ? '‘’' : ''}`;
  const mayFold = /^[ -~]+$/.test(word) ? `AND ${column} GLOB '*[${foldsToAscii}]*'` : '';
  return `(${column} LIKE ${pattern} OR (length(${column}) < octet_length(${column}) ${mayFold} AND fold(${column}) LIKE ${pattern}))`;
}

export function textTests({ heading, sender, recipient, people }: MessageFilter, bind: Bind): string[] {
  const named = (word: string): string =>
    `(SELECT ROWID FROM addresses WHERE ${contains('address', word, bind)} OR ${contains('comment', word, bind)})`;
  // The first and longest word is looked for in every subject; the others only in what it found.
  const searched = longestFirst(heading ? wordsOf(heading.replace(/['’]/g, ' ')) : []).map((word, place) => {
    const inSubject = contains('s.subject', word, bind);
    const subject =
      place === 0
        ? `m.subject IN (SELECT ROWID FROM subjects s WHERE ${inSubject}) OR m.sender`
        : `(SELECT ${inSubject} FROM subjects s WHERE s.ROWID = m.subject) OR +m.sender`;
    return `(${subject} IN ${named(word)})`;
  });
  const receivedBy = (addresses: string): string =>
    `m.ROWID IN (SELECT message FROM recipients WHERE address IN ${addresses})`;
  const oneAddress = (text: string | undefined): string[] => {
    const tests = addressWords(text).map(
      (word) => `(${contains('address', word, bind)} OR ${contains('comment', word, bind)})`,
    );
    return tests.length > 0 ? [`(SELECT ROWID FROM addresses WHERE ${tests.join(' AND ')})`] : [];
  };
  const exact =
    people &&
    `(SELECT ROWID FROM addresses WHERE address IN (SELECT value FROM json_each(${bind(JSON.stringify(people))})))`;
  return [
    ...searched,
    ...oneAddress(sender).map((addresses) => `m.sender IN ${addresses}`),
    ...oneAddress(recipient).map(receivedBy),
    ...(exact ? [`(m.sender IN ${exact} OR ${receivedBy(exact)})`] : []),
  ];
}

/** SQL: the message is unanswered and the last of its conversation, not counting drafts and hidden messages. */
export function awaitsAnswer({ index, visible }: MailScope): string {
  return `NOT ${hasFlag(index, 'answered')} AND NOT ${hasFlag(index, 'draft')} AND NOT EXISTS (SELECT 1 FROM messages later
    WHERE later.conversation_id = m.conversation_id AND m.conversation_id > 0 AND +later.date_received > m.date_received
      AND +later.deleted = 0 AND NOT ${hasFlag(index, 'draft', 'later')} AND ${inMailboxes(visible, false, 'later')})`;
}
