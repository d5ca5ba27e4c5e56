/** Mail's mailboxes, and the names by which people and allowlists mean them. */
import { type Allowlist, allowedBy, sameName } from '../../../core/names.ts';
import type { Database } from '../../../macos/sqlite.ts';

export interface Mailbox {
  /** The mailbox's URL in the index. */
  id: string;
  row: number;
  accountId: string;
  account: string;
  /** The mailbox is in `On My Mac`, which belongs to no account. */
  isLocal: boolean;
  segments: string[];
  /** The mailbox's path in its account, such as `Archive/2026`. */
  path: string;
  /** A Gmail label: its messages are stored in another mailbox. */
  isLabel: boolean;
  /** The row of the mailbox that stores a label's messages. */
  source: number | null;
  unread: number;
  messages: number;
}

type Row = Pick<Mailbox, 'id' | 'row' | 'source' | 'unread' | 'messages'> & { isLabel: number };

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment).normalize('NFC');
  } catch {
    return segment;
  }
}

export function readMailboxes(index: Database, accountNames: Record<string, string>): Mailbox[] {
  const source = index.optional('mailboxes', 'source', 'b');
  const rows =
    index.all<Row>(`SELECT ROWID AS row, url AS id, ${source} AS source, unread_count AS unread, total_count AS messages,
    EXISTS (SELECT 1 FROM labels WHERE mailbox_id = b.ROWID) OR IFNULL(${source}, 0) > 0 AS isLabel
    FROM mailboxes b`);
  return rows.map((row) => {
    const [scheme, , accountId = '', ...encoded] = row.id.split('/');
    const segments = encoded.filter(Boolean).map(decoded);
    const isLocal = scheme === 'local:';
    const account = isLocal ? 'On My Mac' : (accountNames[accountId] ?? accountId);
    return { ...row, accountId, account, isLocal, segments, path: segments.join('/'), isLabel: row.isLabel === 1 };
  });
}

export function fullName({ account, path }: Mailbox): string {
  return `${account}/${path}`;
}

export function isInbox({ path }: Mailbox): boolean {
  return sameName(path, 'INBOX');
}

/** Each account is judged alone, so that `INBOX` also means Exchange's `Inbox`. */
function titled(mailboxes: Mailbox[], name: string, titleOf: (mailbox: Mailbox) => string): Mailbox[] {
  return [...new Set(mailboxes.map(({ accountId }) => accountId))].flatMap((accountId) => {
    const own = mailboxes.filter((mailbox) => mailbox.accountId === accountId);
    const candidates = own.map((mailbox) => ({ id: mailbox.id, title: titleOf(mailbox), mailbox }));
    return allowedBy([name], candidates).map(({ mailbox }) => mailbox);
  });
}

/** `Work/*` is all that lies under `Work`, which must end where a name does: the account `Work/Home` is not under it. */
function spelled(mailboxes: Mailbox[], name: string, partsOf: (mailbox: Mailbox) => string[]): Mailbox[] {
  const depth = name.split('/').length - 1;
  return titled(mailboxes, name, (mailbox) => {
    const parts = partsOf(mailbox);
    if (!name.endsWith('/*')) return parts.join('/');
    const starts = parts.map((_, index) => parts.slice(0, index + 1).join('/'));
    const start = starts.find((each) => each.split('/').length === depth);
    return start === undefined ? '' : `${start}/*`;
  });
}

/** Finds mailboxes by id, or by a whole path in every account that has it. */
export function withPath(mailboxes: Mailbox[], name: string): Mailbox[] {
  return spelled(mailboxes, name, ({ segments }) => segments);
}

/** Finds mailboxes by id, `account/path` or path. A name is ambiguous if the last two match differently. */
export function exactlyNamed(mailboxes: Mailbox[], name: string): { matches: Mailbox[]; isAmbiguous: boolean } {
  const readings = name.includes('://')
    ? [spelled(mailboxes, name, ({ id }) => id.split('/'))]
    : [spelled(mailboxes, name, ({ account, segments }) => [account, ...segments]), withPath(mailboxes, name)];
  const matches = [...new Set(readings.flat())];
  return { matches, isAmbiguous: readings.some(({ length }) => length > 0 && length < matches.length) };
}

export interface Allowed {
  visible: Mailbox[];
  /** Entries of the allowlist that allow nothing. */
  unmatched: string[];
  /** The unmatched entries that can be read in two ways. */
  ambiguous: string[];
}

/** An ambiguous entry allows nothing, and nor does a last segment alone: `Inbox` must not open `Archive/Inbox`. */
export function allowedMailboxes(mailboxes: Mailbox[], allowlist: Allowlist): Allowed {
  if (!allowlist) return { visible: mailboxes, unmatched: [], ambiguous: [] };
  const entries = allowlist.map((entry) => ({ entry, ...exactlyNamed(mailboxes, entry) }));
  const allowed = new Set(entries.flatMap(({ matches, isAmbiguous }) => (isAmbiguous ? [] : matches)));
  return {
    visible: mailboxes.filter((mailbox) => allowed.has(mailbox)),
    unmatched: entries.flatMap(({ entry, matches, isAmbiguous }) => (isAmbiguous || matches.length === 0 ? entry : [])),
    ambiguous: entries.flatMap(({ entry, isAmbiguous }) => (isAmbiguous ? entry : [])),
  };
}
