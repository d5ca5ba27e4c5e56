/** Mail's mailboxes, and the names by which people and allowlists mean them. */
import { type Allowlist, allowedBy, sameName } from '../../core/names.ts';
import type { Database } from '../../macos/sqlite.ts';

export interface Mailbox {
  /** Its URL in the index. */
  id: string;
  row: number;
  accountId: string;
  account: string;
  /** `On My Mac`, which belongs to no account. */
  isLocal: boolean;
  segments: string[];
  /** As in `Archive/2026`. */
  path: string;
  /** A Gmail label: its messages are stored in another mailbox. */
  isLabel: boolean;
  unread: number;
  messages: number;
}

type Row = Pick<Mailbox, 'id' | 'row' | 'unread' | 'messages'> & { isLabel: number };

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment).normalize('NFC');
  } catch {
    return segment;
  }
}

export function readMailboxes(index: Database, accountNames: Record<string, string>): Mailbox[] {
  const rows = index.all<Row>(`SELECT ROWID AS row, url AS id, unread_count AS unread, total_count AS messages,
    EXISTS (SELECT 1 FROM labels WHERE mailbox_id = b.ROWID) OR IFNULL(${index.optional('mailboxes', 'source', 'b')}, 0) > 0 AS isLabel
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

/** By id, by `account/path`, or by a whole path in every account that has it. `Work/*` is all that lies under `Work`. */
export function exactlyNamed(mailboxes: Mailbox[], name: string): Mailbox[] {
  const depth = name.endsWith('/*') ? name.split('/').length - 1 : undefined;
  const cut = (title: string): string => (depth ? `${title.split('/', depth).join('/')}/*` : title);
  const qualified = titled(mailboxes, name, (mailbox) => cut(fullName(mailbox)));
  return qualified.length > 0 ? qualified : titled(mailboxes, name, ({ path }) => cut(path));
}

/** A last segment alone allows nothing: `Inbox` must not open `Archive/Inbox`. */
export function allowedMailboxes(mailboxes: Mailbox[], allowlist: Allowlist): Mailbox[] {
  if (!allowlist) return mailboxes;
  const allowed = new Set(allowlist.flatMap((entry) => exactlyNamed(mailboxes, entry)));
  return mailboxes.filter((mailbox) => allowed.has(mailbox));
}
