/** Finding messages in the index. Every query here is held to the mailboxes that it is given. */
import { fold } from '../../core/names.ts';
import type { SqlValue } from '../../macos/sqlite.ts';
import { awaitsAnswer, type Bind, inMailboxes, type MessageFilter, textTests } from './conditions.ts';
import type { Mailbox } from './mailboxes.ts';
import type { MailScope } from './scope.ts';

export interface Hit {
  id: number;
  received: number;
  passage?: string;
}

export interface FoundMessages {
  hits: Hit[];
  total: number;
  /** More may match than `total` says. */
  isLowerBound?: boolean;
}

/** Below this many messages, sorting a whole mailbox is quicker than walking every account's mail by date. */
const SMALL_MAILBOX = 2_000;

/** Up to this many given ids are looked up. With more, mail is walked by date and counted only this far. */
const MAX_LOOKED_UP = 2_000;
const MAX_COUNTED = 1_001;
/** A table of one byte for each row number is the quickest test of membership, up to this size. */
const LARGEST_BYTE_MAP = 2 ** 25;

/** The ids of all the messages in these mailboxes, as JSON text. */
export function idsIn({ index }: MailScope, mailboxes: Mailbox[]): string {
  // A label adds nothing to the mailbox that stores its messages, and without labels an index alone answers.
  const needed = mailboxes.map((mailbox) =>
    mailboxes.some(({ row }) => row === mailbox.source) ? { ...mailbox, isLabel: false } : mailbox,
  );
  const sql = `SELECT json_group_array(m.ROWID) AS ids FROM messages m WHERE m.deleted = 0 AND ${inMailboxes(needed, true)}`;
  return index.get<{ ids: string }>(sql)?.ids ?? '[]';
}

function byteMapOf(ids: number[] = []): Uint8Array | undefined {
  if (ids.length <= MAX_LOOKED_UP) return undefined;
  const largest = ids.reduce((most, id) => Math.max(most, id));
  if (largest > LARGEST_BYTE_MAP) return undefined;
  const map = new Uint8Array(largest);
  for (const id of ids) map[id - 1] = 1;
  return map;
}

/** Counts a whole label from indexes alone, where looking each message up would take ten times as long. */
function labelCount({ row }: Mailbox): string {
  const labelled = `EXISTS (SELECT 1 FROM labels WHERE message_id = m.ROWID AND mailbox_id = ${row})`;
  return `SELECT (SELECT count(*) FROM labels WHERE mailbox_id = ${row})
    - (SELECT count(*) FROM messages m WHERE m.deleted > 0 AND ${labelled})
    + (SELECT count(*) FROM messages m WHERE m.deleted = 0 AND m.mailbox = ${row} AND NOT ${labelled}) AS total`;
}

/** Either all matches are few enough to gather and sort, or the newest are taken by date and the rest only counted. */
type Statements = { values: SqlValue[] } & (
  | { every: string }
  | { newest: string; counting: string; isCapped?: boolean }
);

/** The index has no statistics, so a unary `+` keeps SQLite from starting with a test that nearly every row passes. */
function statementsFor(scope: MailScope, filter: MessageFilter): Statements {
  const { all } = scope;
  const values: SqlValue[] = [];
  const bind: Bind = (value) => `?${values.push(value)}`;
  const byteMap = byteMapOf(filter.among);
  const narrow = [
    ...(filter.among && !byteMap
      ? [`m.ROWID IN (SELECT value FROM json_each(${bind(JSON.stringify(filter.among))}))`]
      : []),
    ...textTests(filter, bind),
    ...(filter.flagged ? ['m.flagged = 1'] : []),
  ];
  const others = [
    byteMap && `substr(${bind(byteMap)}, m.ROWID, 1) = x'01'`,
    filter.from !== undefined && `m.date_received >= ${bind(filter.from)}`,
    filter.to !== undefined && `m.date_received < ${bind(filter.to)}`,
    filter.unread && 'm.read = 0',
    filter.hasAttachments && 'EXISTS (SELECT 1 FROM attachments WHERE message = m.ROWID)',
    filter.needsReply && awaitsAnswer(scope),
  ].filter((test) => typeof test === 'string');
  const where = (...tests: string[]): string => `FROM messages m WHERE ${[...tests, ...others].join(' AND ')}`;
  const tested = filter.mailboxes.length === all.size ? '1' : inMailboxes(filter.mailboxes);
  if (narrow.length > 0) return { every: where(...narrow, '+m.deleted = 0', tested), values };
  const byDate = where('m.deleted = 0', tested);
  const byMailbox = where('m.deleted = 0', inMailboxes(filter.mailboxes, true));
  if (filter.mailboxes.reduce((sum, { messages }) => sum + messages, 0) < SMALL_MAILBOX)
    return { every: where('+m.deleted = 0', inMailboxes(filter.mailboxes, true)), values };
  if (byteMap) {
    const counting = `SELECT count(*) AS total FROM (SELECT 1 ${byDate} ORDER BY m.date_received DESC LIMIT ${MAX_COUNTED})`;
    return { newest: byDate, counting, isCapped: true, values };
  }
  const [first] = filter.mailboxes;
  if (first?.isLabel && filter.mailboxes.length === 1 && others.length === 0)
    return { newest: byDate, counting: labelCount(first), values };
  const counted = tested === '1' || filter.from !== undefined ? byDate : byMailbox;
  return { newest: byDate, counting: `SELECT count(*) AS total ${counted}`, values };
}

/** The newest `count` messages that match, from `start` on, and how many match in all. */
export function findMessages(scope: MailScope, filter: MessageFilter, count: number, start?: Hit): FoundMessages {
  if (filter.among?.length === 0) return { hits: [], total: 0 };
  const { index } = scope;
  index.define('fold', fold);
  const statements = statementsFor(scope, filter);
  const { values } = statements;
  const [date, id, limit] = [1, 2, 3].map((offset) => `?${values.length + offset}`);
  const paged = [...values, start?.received ?? Number.MAX_SAFE_INTEGER, start?.id ?? 0, count];
  const columns = 'm.ROWID AS id, IFNULL(m.date_received, 0) AS received';
  if ('newest' in statements) {
    const { newest, counting, isCapped } = statements;
    const hits = index.all<Hit>(
      `SELECT ${columns} ${newest} AND (received, id) <= (${date}, ${id}) ORDER BY m.date_received DESC, id DESC LIMIT ${limit}`,
      paged,
    );
    const counted = (): number => index.get<{ total: number }>(counting, values)?.total ?? 0;
    const total = isCapped ? counted() : index.cached(JSON.stringify([counting, values]), counted);
    return { hits, total, isLowerBound: isCapped && total === MAX_COUNTED };
  }
  // One pass gives both the page and the count. The outer join keeps the count when the page is empty.
  const rows = index.all<(Hit | { id: null; received: null }) & { total: number }>(
    `WITH hits AS MATERIALIZED (SELECT ${columns} ${statements.every})
     SELECT total, id, received FROM (SELECT count(*) AS total FROM hits) LEFT JOIN
       (SELECT id, received FROM hits WHERE (received, id) <= (${date}, ${id}) ORDER BY received DESC, id DESC LIMIT ${limit})
     ORDER BY received DESC, id DESC`,
    paged,
  );
  return { hits: rows.flatMap((row) => (row.id === null ? [] : row)), total: rows[0]?.total ?? 0 };
}

/** The messages of a thread. Of copies in several mailboxes one is kept, which is `id` itself if it is among them. */
export function findThread({ index, visible }: MailScope, id: number): Hit[] {
  return index.all<Hit>(
    `SELECT m.ROWID AS id, IFNULL(m.date_received, 0) AS received, max(m.ROWID = ?1) FROM messages m
     WHERE (m.ROWID = ?1 OR m.conversation_id = (SELECT conversation_id FROM messages WHERE ROWID = ?1 AND conversation_id > 0))
       AND +m.deleted = 0 AND ${inMailboxes(visible)}
     GROUP BY iif(m.global_message_id > 0, m.global_message_id, -m.ROWID), m.subject, m.sender, m.date_sent`,
    [id],
  );
}

/** The rows in a mailbox that may be the same mail, newest first. */
export function findCopies(
  { index }: MailScope,
  { identity, received }: { identity: number; received: number | null },
  mailbox: Mailbox,
): number[] {
  const rows = index.all<{ id: number }>(
    `SELECT m.ROWID AS id FROM messages m WHERE (m.global_message_id = nullif(?, 0) OR m.date_received = ?)
     AND +m.deleted = 0 AND ${inMailboxes([mailbox])} ORDER BY id DESC`,
    [identity, received],
  );
  return rows.map(({ id }) => id);
}
