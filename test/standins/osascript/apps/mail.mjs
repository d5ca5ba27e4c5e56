// Mail, over a store from test/support/mail-store.mjs.
// State: { library, accounts: [{ id, name, emailAddresses, roles: { drafts: path, … } }], the first being the default;
//   alwaysBcc?: address, signature?: text, refusesToSend?: true, sent: [], discarded: number, open: hidden messages left;
//   dropsReplies?: 'at once' | 'on saving', dropsAttachments?: true (from a forward that is saved),
//   ignoresMovesFromAllMail?: true, containerError?: the number with which an account's `container` fails }.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { emlx, mailStore, splitAddress } from '../../../support/mail-store.mjs';
import { appleError, reference } from '../specifiers.mjs';

const KINDS = ['to', 'cc', 'bcc'];
const DRAFT = 1 << 6;

export default function mail(state) {
  const store = mailStore(state.library);
  const { all } = store;
  const outgoing = [];
  const field = (name) => ({ get: (object) => object[name] });
  const writable = (name) => ({ ...field(name), set: (object, value) => Object.assign(object, { [name]: value }) });

  const mailboxes = all('SELECT ROWID AS row, url, source FROM mailboxes').map(({ row, url, source }) => {
    const [scheme, , id, ...segments] = url.split('/');
    const path = segments.map(decodeURIComponent).join('/');
    const account = scheme === 'local:' ? undefined : state.accounts.find((each) => each.id === id);
    // Scripting leaves out Gmail's own folder, and has no mailbox for a parent that only holds others.
    const steps = path.replace(/^\[Gmail\]\//, '').split('/');
    return {
      row,
      source,
      path,
      account,
      name: steps.at(-1),
      parent: steps.slice(0, -1).join('/'),
      shown: steps.join('/'),
    };
  });
  /** An account's list is flat, with nested mailboxes first so that taking the first of a name is wrong. */
  const ownedBy = (account) =>
    mailboxes.filter((each) => each.account === account).sort((a, b) => b.parent.length - a.parent.length);
  const missing = () => {
    throw appleError(-1728);
  };
  function containerOf({ account, parent, isAccount }) {
    if (isAccount) throw appleError(state.containerError ?? -1708);
    const top = account && { name: account.name, isAccount: true };
    return ownedBy(account).find(({ shown }) => shown === parent) ?? top ?? containerOf({ isAccount: true });
  }
  const withRole = (role) => mailboxes.filter(({ account, path }) => account?.roles?.[role] === path);
  const unified = (role) => ({ of: 'mailbox', get: () => ({ name: role, members: withRole(role) }) });

  const messagesIn = (box) =>
    box.members?.flatMap(messagesIn) ??
    all(
      `SELECT m.ROWID AS id, m.global_message_id AS identity, m.mailbox, m.read, m.flagged, m.flags, m.date_received AS received,
         m.conversation_id AS thread, IFNULL(m.subject_prefix, '') || s.subject AS subject, a.address, a.comment AS name
       FROM messages m JOIN subjects s ON s.ROWID = m.subject JOIN addresses a ON a.ROWID = m.sender
       WHERE NOT m.deleted AND (m.mailbox = ? OR m.ROWID IN (SELECT message_id FROM labels WHERE mailbox_id = ?))`,
      box.row,
      box.row,
    ).map((message) => ({ ...message, box }));
  const recipientsOf = ({ id }, kind) =>
    all(
      'SELECT a.address FROM recipients r JOIN addresses a ON a.ROWID = r.address WHERE message = ? AND type = ? ORDER BY position',
      id,
      KINDS.indexOf(kind),
    );
  const mark = (column) => ({
    get: (message) => message[column] === 1,
    set: ({ id }, value) => all(`UPDATE messages SET ${column} = ? WHERE ROWID = ?`, Number(value), id),
  });
  const fileOf = ({ id }) => [store.fileOf(id), store.fileOf(id, true)].find(existsSync);
  const sourceOf = (message) => /^[^\n]*\n(.*)<\?xml/s.exec(readFileSync(fileOf(message), 'utf8'))[1];
  /** Each part of a multipart message, with its headers. */
  function partsOf(message) {
    const source = sourceOf(message);
    const boundary = /boundary="?([^\s";]+)/.exec(source)?.[1];
    return boundary ? source.split(new RegExp(`\n--${boundary}-*\n`)).slice(1, -1) : [source];
  }
  const textOf = (message) => /\n\n(.*)/s.exec(partsOf(message)[0])[1];
  /** The attachments as MIME parts. One that only the index knows has not been downloaded. */
  function attachmentsOf(message) {
    const parts = fileOf(message) ? partsOf(message).slice(1) : [];
    const indexed = all('SELECT name FROM attachments WHERE message = ?', message.id);
    return parts.length > 0
      ? parts
      : indexed.map(({ name }) => `Content-Disposition: attachment; filename="${name}"\n\n`);
  }

  /** On Gmail a move changes labels. Anywhere else the message gets a new row. */
  function move(message, { to }) {
    const { id, box } = message;
    if ((to.source ?? to.row) === message.mailbox) {
      if (!box.source && state.ignoresMovesFromAllMail) return;
      if (box.source) all('DELETE FROM labels WHERE message_id = ? AND mailbox_id = ?', id, box.row);
      if (to.source) all('INSERT OR IGNORE INTO labels VALUES (?, ?)', id, to.row);
      return;
    }
    const path = fileOf(message);
    const people = Object.fromEntries(
      KINDS.map((kind) => [kind, recipientsOf(message, kind).map(({ address }) => address)]),
    );
    store.addMessage({
      ...message,
      ...people,
      id: undefined,
      from: `${message.name} <${message.address}>`,
      mailbox: to.source ?? to.row,
      labels: to.source ? [to.row] : [],
      file: path ? readFileSync(path) : null,
    });
    if (path) rmSync(path);
    all('DELETE FROM labels WHERE message_id = ?', id);
    all('DELETE FROM messages WHERE ROWID = ?', id);
  }

  function compose(properties) {
    const bcc = state.alwaysBcc ? [{ address: state.alwaysBcc }] : [];
    const message = {
      sender: `Me <${state.accounts[0].emailAddresses[0]}>`,
      to: [],
      cc: [],
      bcc,
      content: '',
      ...properties,
    };
    outgoing.push(message);
    state.open = (state.open ?? 0) + 1;
    return message;
  }

  function reply(original, { openingWindow = false, replyToAll = false }) {
    // This hung a real Mail.
    if (original.flags & DRAFT || withRole('drafts').includes(original.box)) throw appleError(-1712);
    const own = original.box.account.emailAddresses;
    const others = ['to', 'cc']
      .flatMap((kind) => recipientsOf(original, kind))
      .filter(({ address }) => !own.includes(address));
    const message = compose({
      subject: `Re: ${original.subject.replace(/^Re: /, '')}`,
      sender: `Me <${own[0]}>`,
      to: [{ address: original.address }],
      cc: replyToAll ? others : [],
      thread: original.thread,
      isReply: true,
      ignoresContent: openingWindow || state.dropsReplies === 'at once',
    });
    return reference('outgoingMessage', message);
  }

  function forward(original, { openingWindow = false }) {
    const message = compose({
      subject: `Fwd: ${original.subject}`,
      sender: `Me <${original.box.account.emailAddresses[0]}>`,
      isReply: true,
      ignoresContent: openingWindow || state.dropsReplies === 'at once',
      quoted: fileOf(original) ? textOf(original) : '',
      attachments: attachmentsOf(original),
    });
    return reference('outgoingMessage', message);
  }

  /** A paragraph goes at the end, and the first one replaces the original that Mail had quoted, attachments included. */
  function make({ new: kind, withData, at }) {
    if (kind !== 'paragraph' || at?.property !== 'content' || !outgoing.includes(at.owner)) throw appleError(-10024);
    const message = at.owner;
    if (message.ignoresContent) return;
    Object.assign(message, { content: message.content + withData, quoted: undefined, attachments: [] });
  }

  function save(message) {
    const drafts = withRole('drafts').find(({ account }) => account === accountOf(message.sender));
    const isDropped = message.isReply && state.dropsReplies === 'on saving';
    const draft = finished(isDropped ? { ...message, content: '' } : message);
    const parts = [`Content-Type: text/plain; charset=utf-8\n\n${draft.body}`, ...(message.attachments ?? [])];
    const body = `${parts.map((part) => `--draft\n${part}\n`).join('')}--draft--\n`;
    message.savedAs ??= store.addMessage({
      ...draft,
      file:
        parts.length > 1 && !state.dropsAttachments
          ? emlx(`Content-Type: multipart/mixed; boundary=draft\n\n${body}`)
          : undefined,
      thread: message.thread,
      flags: DRAFT,
      mailbox: drafts.source ?? drafts.row,
      labels: drafts.source ? [drafts.row] : [],
    });
  }

  /** Closing without saving is taken to delete the message's draft, as it does in a window. */
  function close(message, { saving }) {
    state.open--;
    if (saving === 'yes') return save(message);
    state.discarded = (state.discarded ?? 0) + 1;
    if (message.savedAs) all('UPDATE messages SET deleted = 1 WHERE ROWID = ?', message.savedAs);
  }

  const accountOf = (sender) =>
    state.accounts.find(({ emailAddresses }) => emailAddresses.includes(splitAddress(sender).address));
  /** What leaves Mail: scripted text is always wrapped as a quotation. */
  const finished = (message) => ({
    from: message.sender,
    subject: message.subject,
    body: (message.quoted ?? message.content).replace(/^/gm, '> ') + (state.signature ?? ''),
    ...Object.fromEntries(KINDS.map((kind) => [kind, message[kind].map(({ address }) => address)])),
  });

  const recipientClass = { properties: { address: field('address'), name: field('name') } };
  const recipientLists = (list, add) =>
    Object.fromEntries(
      KINDS.map((kind) => [
        `${kind}Recipients`,
        {
          of: `${kind}Recipient`,
          list: (owner) => list(owner, kind),
          add: add && ((owner, made) => add(owner, kind, made)),
        },
      ]),
    );

  return {
    root: state,
    afterChange: store.recount,
    commands: {
      move,
      reply,
      forward,
      make,
      save,
      close,
      delete(recipient) {
        for (const message of outgoing)
          for (const kind of KINDS) message[kind] = message[kind].filter((each) => each !== recipient);
      },
      send(message) {
        if (!state.refusesToSend) state.sent = [...(state.sent ?? []), finished(message)];
        if (!state.refusesToSend) state.open--;
        return !state.refusesToSend;
      },
    },
    classes: {
      application: {
        properties: {
          ...Object.fromEntries(['drafts', 'sent', 'trash', 'junk'].map((role) => [`${role}Mailbox`, unified(role)])),
        },
        elements: {
          accounts: { of: 'account', list: () => state.accounts },
          mailboxes: { of: 'mailbox', list: () => ownedBy(undefined) },
          outgoingMessages: {
            of: 'outgoingMessage',
            list: () => outgoing,
            add: (_app, properties) => compose(properties),
          },
        },
      },
      account: {
        properties: { id: field('id'), name: field('name'), emailAddresses: field('emailAddresses') },
        elements: { mailboxes: { of: 'mailbox', list: ownedBy } },
      },
      mailbox: {
        properties: {
          name: field('name'),
          account: { of: 'account', get: ({ account }) => account ?? missing() },
          container: { of: 'mailbox', get: containerOf },
        },
        elements: {
          mailboxes: { of: 'mailbox', list: (box) => box.members ?? missing() },
          messages: { of: 'message', list: messagesIn },
        },
      },
      message: {
        properties: {
          id: field('id'),
          subject: field('subject'),
          dateReceived: { get: ({ received }) => new Date(received * 1000) },
          content: { get: textOf },
          readStatus: mark('read'),
          flaggedStatus: mark('flagged'),
        },
        elements: {
          ...recipientLists(recipientsOf),
          // It can be empty for a message that has some.
          mailAttachments: { of: 'mailAttachment', list: () => [] },
        },
      },
      mailAttachment: { properties: { name: field('name') } },
      outgoingMessage: {
        properties: {
          subject: writable('subject'),
          visible: writable('visible'),
          // An address that no account has is accepted and ignored.
          sender: {
            ...field('sender'),
            set: (message, sender) => accountOf(sender) && Object.assign(message, { sender }),
          },
          content: {
            ...field('content'),
            set(message, content) {
              if (message.isReply) throw appleError(-1700);
              message.content = content;
            },
          },
        },
        elements: recipientLists(
          (message, kind) => message[kind],
          (message, kind, made) => message[kind][message[kind].push(made) - 1],
        ),
      },
      ...Object.fromEntries(KINDS.map((kind) => [`${kind}Recipient`, recipientClass])),
    },
  };
}
