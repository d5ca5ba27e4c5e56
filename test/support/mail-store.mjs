// Generates Mail's folder: an Envelope Index, and `.emlx` files where Mail would put them.
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { capturedSchema, tablesOf } from './database.mjs';

/** Only what the product cannot do without. */
export const LEAST_SCHEMA = `
  CREATE TABLE mailboxes (ROWID INTEGER PRIMARY KEY, url, total_count DEFAULT 0, unread_count DEFAULT 0, source);
  CREATE TABLE messages (ROWID INTEGER PRIMARY KEY AUTOINCREMENT, message_id, global_message_id INTEGER, sender INTEGER,
    subject_prefix, subject INTEGER, date_sent INTEGER, date_received INTEGER, mailbox INTEGER, read INTEGER,
    flags INTEGER DEFAULT 0, flagged INTEGER, deleted INTEGER, conversation_id INTEGER);
  CREATE TABLE addresses (ROWID INTEGER PRIMARY KEY, address TEXT COLLATE NOCASE, comment, UNIQUE (address, comment));
  CREATE TABLE subjects (ROWID INTEGER PRIMARY KEY, subject TEXT UNIQUE);
  CREATE TABLE recipients (message INTEGER, address INTEGER, type, position);
  CREATE TABLE attachments (message INTEGER, name);
  CREATE TABLE labels (message_id INTEGER, mailbox_id INTEGER, PRIMARY KEY (message_id, mailbox_id));`;

export function emlx(message) {
  const bytes = Buffer.from(message);
  const plist = '<?xml version="1.0" encoding="UTF-8"?>\n<plist version="1.0"><dict></dict></plist>\n';
  return Buffer.concat([Buffer.from(`${String(bytes.length).padEnd(10)}\n`), bytes, Buffer.from(plist)]);
}

export function splitAddress(text) {
  const [, name = '', address = text] = /^(.*?) ?<([^<>]*)>$/.exec(text) ?? [];
  return { name, address };
}

/** Opens the store under `library`, and creates it if `schema` is given or it is new. */
export function mailStore(library, { schema, version = 10 } = {}) {
  const root = join(library, `Mail/V${version}`);
  const indexPath = join(root, 'MailData/Envelope Index');
  // Stands for the random UUID that names Mail's data folders.
  const storeId = createHash('md5').update(root).digest('hex').toUpperCase();
  const tables = tablesOf(indexPath);
  const { all, get, insert } = tables;
  if (!get("SELECT 1 FROM sqlite_master WHERE name = 'messages'"))
    tables.database.exec(schema ?? capturedSchema('mail/envelope-index-macos-26') ?? LEAST_SCHEMA);
  let identity = get('SELECT IFNULL(max(global_message_id), 0) AS most FROM messages').most;

  const addressRow = (text) => {
    const { name, address } = splitAddress(text);
    const known = get('SELECT ROWID AS id FROM addresses WHERE address = ? AND comment = ?', address, name);
    return known?.id ?? insert('addresses', { address, comment: name });
  };
  const subjectRow = (subject) =>
    get('SELECT ROWID AS id FROM subjects WHERE subject = ?', subject)?.id ?? insert('subjects', { subject });

  function fileOf(id, isPartial = false) {
    const { url } = get('SELECT url FROM mailboxes b JOIN messages m ON m.mailbox = b.ROWID WHERE m.ROWID = ?', id);
    const [, , account, ...segments] = url.split('/');
    const folders = segments.map((segment) => `${decodeURIComponent(segment)}.mbox`);
    const shard = id < 1000 ? [] : [...String(Math.floor(id / 1000))].reverse();
    return join(
      root,
      account,
      ...folders,
      storeId,
      'Data',
      ...shard,
      'Messages',
      `${id}${isPartial ? '.partial' : ''}.emlx`,
    );
  }

  function putFile(id, bytes, isPartial) {
    const path = fileOf(id, isPartial);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes);
  }

  /** Mail keeps these counts by triggers. */
  const count = (mailbox, change, isRead) =>
    all(
      'UPDATE mailboxes SET total_count = total_count + ?, unread_count = unread_count + ? WHERE ROWID = ?',
      change,
      isRead ? 0 : change,
      mailbox,
    );

  return {
    ...tables,
    indexPath,
    storeId,
    fileOf,
    putFile,
    nameAccount(id, name, userName) {
      const accounts = tablesOf(join(library, 'Accounts/Accounts4.sqlite'));
      accounts.database.exec('CREATE TABLE IF NOT EXISTS ZACCOUNT (ZIDENTIFIER, ZACCOUNTDESCRIPTION, ZUSERNAME)');
      accounts.insert('ZACCOUNT', { ZIDENTIFIER: id, ZACCOUNTDESCRIPTION: name, ZUSERNAME: userName });
      accounts.database.close();
    },
    /** With `source` it is a Gmail label. */
    addMailbox: (account, path, { scheme = 'imap', source } = {}) =>
      insert('mailboxes', {
        url: `${scheme}://${account}/${path.split('/').map(encodeURIComponent).join('/')}`,
        source,
      }),
    /** `file` is the bytes of its file, or `null` for none; without it one is made from `body` or `html`, and `headers`. */
    addMessage({ id: wanted, mailbox, labels = [], subject = 'Hello', from = 'Ann <ann@example.com>', ...more }) {
      const { to = [], cc = [], bcc = [], received = 1_790_000_000 + identity, read = true, attachments = [] } = more;
      const [, prefix, rest] = /^((?:Re|Fwd): )?(.*)$/s.exec(subject);
      const id = insert('messages', {
        ROWID: wanted,
        message_id: 9_000_000_000_000_000_000n + BigInt(++identity),
        global_message_id: more.identity ?? identity,
        sender: addressRow(from),
        subject_prefix: prefix,
        subject: subjectRow(rest),
        date_sent: received,
        date_received: received,
        mailbox,
        read,
        flags: more.flags,
        flagged: more.flagged ?? false,
        deleted: more.deleted ?? false,
        conversation_id: more.thread ?? 0,
      });
      for (const [type, people] of [to, cc, bcc].entries())
        for (const [position, each] of people.entries())
          insert('recipients', { message: id, address: addressRow(each), type, position });
      for (const name of attachments) insert('attachments', { message: id, name });
      for (const label of labels) insert('labels', { message_id: id, mailbox_id: label });
      if (!more.deleted) for (const place of [mailbox, ...labels]) count(place, 1, read);
      if (more.file === null) return id;
      const headers = [
        `From: ${from}`,
        to.length > 0 && `To: ${to.join(', ')}`,
        `Subject: ${subject}`,
        ...(more.headers ?? []),
      ].filter(Boolean);
      const type = `Content-Type: text/${more.html ? 'html' : 'plain'}; charset=utf-8`;
      putFile(
        id,
        more.file ?? emlx([...headers, type, '', more.html ?? more.body ?? 'Text'].join('\n')),
        more.isPartial,
      );
      return id;
    },
    recount() {
      const members =
        'FROM messages m WHERE NOT deleted AND (mailbox = b.ROWID OR m.ROWID IN (SELECT message_id FROM labels WHERE mailbox_id = b.ROWID))';
      all(
        `UPDATE mailboxes AS b SET total_count = (SELECT count(*) ${members}), unread_count = (SELECT count(*) ${members} AND NOT read)`,
      );
    },
  };
}
