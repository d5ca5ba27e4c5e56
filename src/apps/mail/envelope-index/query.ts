/** Finding messages in Mail's index. Every query here is held to the mailboxes that it is given. */
import type { SqlValue } from '../../../macos/sqlite.ts';
import { type Bind, inMailboxes, type MessageFilter, testsOf } from './conditions.ts';
import type { Mailbox } from './mailboxes.ts';
import type { MailScope } from './scope.ts';

export interface Hit {
  id: number;
  received: number;
}

export interface ListedMessage extends Hit {
  /** The conversation's id, or zero or less if the message is in none. */
  thread: number;
  /** The sender's row in `addresses`. */
  sender: number;
}

/** Below this many messages, sorting a whole mailbox is quicker than walking every account's mail by date. */
const SMALL_MAILBOX = 2_000;
/** Up to this many given ids are looked up. More are picked from the list of all that passes the filter. */
const MAX_LOOKED_UP = 300;
const LISTS_KEPT = 4;

/** Counts a whole label from indexes alone, where looking each message up would take ten times as long. */
function labelCount({ row }: Mailbox): string {
  const labelled = `EXISTS (SELECT 1 FROM labels WHERE message_id = m.ROWID AND mailbox_id = ${row})`;
  return `SELECT (SELECT count(*) FROM labels WHERE mailbox_id = ${row})
    - (SELECT count(*) FROM messages m WHERE m.deleted > 0 AND ${labelled})
    + (SELECT count(*) FROM messages m WHERE m.deleted = 0 AND m.mailbox = ${row} AND NOT ${labelled}) AS total`;
}

/** Either all matches are few enough to gather and sort, or the newest are taken by date and the rest only counted. */
type Statements = { values: SqlValue[] } & ({ every: string } | { newest: string; counting: string });

/** The index has no statistics, so a unary `+` keeps SQLite from starting with a test that nearly every row passes. */
function statementsFor(scope: MailScope, filter: MessageFilter, ids?: number[]): Statements {
  const values: SqlValue[] = [];
  const bind: Bind = (value) => `?${values.push(value)}`;
  const { narrow, broad } = testsOf(scope, filter, bind);
  const where = (...tests: string[]): string => `FROM messages m WHERE ${[...tests, ...broad].join(' AND ')}`;
  const tested = filter.mailboxes.length === scope.all.size ? '1' : inMailboxes(filter.mailboxes);
  if (ids) narrow.unshift(`m.ROWID IN (SELECT value FROM json_each(${bind(JSON.stringify(ids))}))`);
  if (narrow.length > 0) return { every: where(...narrow, '+m.deleted = 0', tested), values };
  const byDate = where('m.deleted = 0', tested);
  const byMailbox = where('m.deleted = 0', inMailboxes(filter.mailboxes, true));
  if (filter.mailboxes.reduce((sum, { messages }) => sum + messages, 0) < SMALL_MAILBOX)
    return { every: where('+m.deleted = 0', inMailboxes(filter.mailboxes, true)), values };
  const [first] = filter.mailboxes;
  if (first?.isLabel && filter.mailboxes.length === 1 && broad.length === 0)
    return { newest: byDate, counting: labelCount(first), values };
  const counted = tested === '1' || filter.from !== undefined ? byDate : byMailbox;
  return { newest: byDate, counting: `SELECT count(*) AS total ${counted}`, values };
}

/** The newest `count` messages that pass the filter, from `start` on, and how many pass in all. */
export function findMessages(
  scope: MailScope,
  filter: MessageFilter,
  count: number,
  start?: Hit,
): { hits: Hit[]; total: number } {
  const { index } = scope;
  const statements = statementsFor(scope, filter);
  const { values } = statements;
  const [date, id, limit] = [1, 2, 3].map((offset) => `?${values.length + offset}`);
  const paged = [...values, start?.received ?? Number.MAX_SAFE_INTEGER, start?.id ?? 0, count];
  const columns = 'm.ROWID AS id, IFNULL(m.date_received, 0) AS received';
  if ('newest' in statements) {
    const { newest, counting } = statements;
    const hits = index.all<Hit>(
      `SELECT ${columns} ${newest} AND (received, id) <= (${date}, ${id}) ORDER BY m.date_received DESC, id DESC LIMIT ${limit}`,
      paged,
    );
    const counted = (): number => index.get<{ total: number }>(counting, values)?.total ?? 0;
    return { hits, total: index.cached(JSON.stringify([counting, values]), counted) };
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

function readList(scope: MailScope, statements: Statements): ListedMessage[] {
  const rows = scope.index.tuples<[number, number, number, number]>(
    'm.ROWID, IFNULL(m.date_received, 0), IFNULL(m.conversation_id, 0), IFNULL(m.sender, 0)',
    'every' in statements ? statements.every : statements.newest,
    statements.values,
  );
  const messages = rows.map(([id, received, thread, sender]) => ({ id, received, thread, sender }));
  return messages.sort((a, b) => b.received - a.received || b.id - a.id);
}

/** Every message that passes the filter and is `among` these, newest first. The caller must not change the list. */
export function listMessages(scope: MailScope, filter: MessageFilter, among?: ReadonlySet<number>): ListedMessage[] {
  if (among?.size === 0 || filter.mailboxes.length === 0) return [];
  if (among && among.size <= MAX_LOOKED_UP) return readList(scope, statementsFor(scope, filter, [...among]));
  const statements = statementsFor(scope, filter);
  const lists = scope.index.cached(listMessages, () => new Map<string, ListedMessage[]>());
  const key = JSON.stringify(statements);
  const list = lists.get(key) ?? readList(scope, statements);
  // A map keeps the order of insertion, so its first key is the one used longest ago.
  lists.delete(key);
  if (lists.set(key, list).size > LISTS_KEPT) lists.delete(lists.keys().next().value ?? '');
  return among ? list.filter(({ id }) => among.has(id)) : list;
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
