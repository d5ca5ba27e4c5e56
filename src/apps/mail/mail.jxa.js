/** What we ask of Mail. This runs inside `osascript`. */
import { aboutToChange, defineScript, ifExists, set } from '../../macos/jxa/script.js';

/**
 * @typedef {{ accountId: string | null, segments: string[], hasNamesake: boolean }} Place With no account, it is on this Mac.
 * @typedef {{ id: number, subject: string, received: number | null, place: Place }} Target
 * @typedef {{ refused: 'mailbox' | 'message' | 'sender' | 'altered' | 'unsent' }} Refusal
 * @typedef {{ to: string[], cc: string[], bcc: string[] }} Recipients
 * @typedef {Recipients & { subject: string, body: string, from?: string, accountIds: string[] }} Letter
 * @typedef {Recipients & { id: number, subject: string, attachments: string[], hasBody: boolean }} Draft
 *
 * @typedef {JxaElements<object, { address: string }>} RecipientList
 * @typedef {Record<'toRecipients' | 'ccRecipients' | 'bccRecipients', RecipientList>} Addressed
 * @typedef {{ id: number, subject: string, content: string, dateReceived: Date | null, readStatus: boolean, flaggedStatus: boolean }} MessageValues
 * @typedef {JxaProperties<MessageValues> & Addressed & { mailAttachments: JxaElements<object, { name: string }> }} Message
 * @typedef {JxaProperties<{ subject: string, content: string, sender: string }> & Addressed & { save(): void, send(): boolean }} Outgoing
 * @typedef {{ mailboxes: JxaElements<Mailbox, { name: string }> }} Holder
 * @typedef {Holder & { name(): string, container(): Mailbox | null, account: Account, messages: JxaElements<Message, MessageValues> }} Mailbox
 * @typedef {Holder & JxaProperties<{ id: string, name: string, emailAddresses: string[] | null }>} Account
 * @typedef {Holder & Record<`${'drafts' | 'sent' | 'trash' | 'junk'}Mailbox`, Mailbox> & {
 *   accounts: JxaElements<Account, { emailAddresses: string[] | null }>,
 *   outgoingMessages: JxaElements<Outgoing, {}>,
 *   OutgoingMessage(properties: object): Outgoing,
 *   move(message: Message, where: { to: Mailbox }): void,
 *   reply(message: Message, how: { openingWindow: boolean, replyToAll: boolean }): Outgoing,
 *   forward(message: Message, how: { openingWindow: boolean }): Outgoing,
 *   make(what: { new: 'paragraph', withData: string, at: object }): void,
 *   close(message: Outgoing, how: { saving: 'yes' | 'no' }): void,
 * } & Record<'ToRecipient' | 'CcRecipient' | 'BccRecipient', (properties: object) => object>} Mail
 */

const DRAFT_POLLS = 20;
const DEEPEST_MAILBOX = 50;

/** @returns {Mail} */
const mail = () => Application('com.apple.mail');

/**
 * The names from the top down. The chain of containers ends with the account, whose name is no part of a path.
 * @param {Mailbox} mailbox
 * @param {string | undefined} accountName
 */
function pathOf(mailbox, accountName) {
  const names = [mailbox.name()];
  for (let parent = ifExists(() => mailbox.container()); parent && names.length < DEEPEST_MAILBOX; ) {
    const current = parent;
    const name = ifExists(() => current.name());
    if (!name) break;
    names.unshift(name);
    parent = ifExists(() => current.container());
  }
  return (names.length > 1 && names[0] === accountName ? names.slice(1) : names).join('/').normalize('NFC');
}

/**
 * An account lists all its mailboxes, nested ones too, each under its last segment.
 * @param {Place} place
 */
function findMailbox({ accountId, segments, hasNamesake }) {
  const account = accountId === null ? undefined : mail().accounts.byId(accountId);
  const { mailboxes } = account ?? mail();
  // Scripting may leave out Gmail's own folder.
  const isInGmailFolder = /^\[(Gmail|Google Mail)\]$/.test(segments[0] ?? '');
  const paths = [segments, ...(isInGmailFolder ? [segments.slice(1)] : [])].map((path) => path.join('/'));
  const candidates = (ifExists(() => mailboxes.name()) ?? []).flatMap((name, index) =>
    [segments.at(-1), ...paths].includes(name.normalize('NFC')) ? [mailboxes.at(index)] : [],
  );
  // The name is enough only if no other mailbox, hidden ones included, has it.
  if (candidates.length < 2 && !hasNamesake) return candidates[0];
  const accountName = ifExists(() => account?.name());
  const actual = candidates.map((candidate) => pathOf(candidate, accountName));
  const path = paths.find((each) => actual.includes(each));
  const found = candidates.filter((_, index) => actual[index] === path);
  return found.length === 1 ? found[0] : undefined;
}

/**
 * Text without what Mail changes of its own accord: spacing, and the marks of the quotation that it wraps a body in.
 * @param {string | null | undefined} text
 */
function essence(text) {
  return (text ?? '').normalize('NFC').replace(/[\s>\ufffc]/g, '');
}

/**
 * An id is only a row number, so the message must also be the one that was meant.
 * @param {Target} target
 * @returns {{ message: Message } | Refusal}
 */
function findMessage({ id, subject, received, place }) {
  const message = findMailbox(place)?.messages.byId(id);
  if (!message) return { refused: 'mailbox' };
  const found = ifExists(() => ({ subject: message.subject(), date: message.dateReceived() }));
  const isSameTime = !received || Math.abs(Number(found?.date) / 1000 - received) < 2;
  return found && essence(found.subject) === essence(subject) && isSameTime ? { message } : { refused: 'message' };
}

/** @type {(message: Addressed) => Recipients} */
const recipientsOf = (message) => ({
  to: message.toRecipients.address(),
  cc: message.ccRecipients.address(),
  bcc: message.bccRecipients.address(),
});

/** @type {(outgoing: Outgoing, recipients: Partial<Recipients>) => void} */
function addRecipients(outgoing, { to = [], cc = [], bcc = [] }) {
  const app = mail();
  for (const address of to) outgoing.toRecipients.push(app.ToRecipient({ address }));
  for (const address of cc) outgoing.ccRecipients.push(app.CcRecipient({ address }));
  for (const address of bcc) outgoing.bccRecipients.push(app.BccRecipient({ address }));
}

/**
 * A reply or forward refuses or ignores a string as its content, but takes a new paragraph.
 * @type {(outgoing: Outgoing, text: string) => boolean}
 */
function addText(outgoing, text) {
  mail().make({ new: 'paragraph', withData: text, at: outgoing.content });
  return essence(outgoing.content()).includes(essence(text));
}

/**
 * Fills in a hidden message, or discards it: one that is left open stays in Mail, unseen.
 * @param {Outgoing} outgoing
 * @param {() => boolean} fill Says whether Mail kept what it was given.
 * @returns {{ outgoing: Outgoing } | Refusal}
 */
function filled(outgoing, fill) {
  try {
    if (fill()) return { outgoing };
  } catch {
    // If Mail cannot be reached at all, closing fails too, and that is reported.
  }
  mail().close(outgoing, { saving: 'no' });
  return { refused: 'altered' };
}

/**
 * @param {Letter} letter
 * @returns {{ outgoing: Outgoing } | Refusal}
 */
function compose({ to, cc, bcc, subject, body, from, accountIds }) {
  const app = mail();
  // Given an address that is not the user's, Mail would send from its default account without a word.
  const own = from ? accountIds.flatMap((id) => ifExists(() => app.accounts.byId(id).emailAddresses()) ?? []) : [];
  const sender = own.find((address) => address.toLowerCase() === from?.toLowerCase());
  if (from && !sender) return { refused: 'sender' };
  const outgoing = app.OutgoingMessage({ subject, content: body, visible: false });
  aboutToChange();
  app.outgoingMessages.push(outgoing);
  return filled(outgoing, () => {
    addRecipients(outgoing, { to, cc, bcc });
    if (sender) set(outgoing, 'sender', sender);
    return true;
  });
}

/**
 * Mail can accept a body and drop it, so the draft is read back from where it is stored.
 * @param {string} body
 * @param {() => { outgoing: Outgoing } | Refusal} write
 * @returns {{ draft?: Draft } | Refusal}
 */
function saveDraft(body, write) {
  const drafts = mail().draftsMailbox.messages;
  const earlier = drafts.id();
  const written = write();
  if ('refused' in written) return written;
  const { outgoing } = written;
  const wanted = essence(outgoing.subject());
  outgoing.save();
  mail().close(outgoing, { saving: 'yes' });
  for (let poll = 0; poll < DRAFT_POLLS; poll++) {
    for (const id of drafts.id().filter((each) => !earlier.includes(each))) {
      const stored = drafts.byId(id);
      const draft = ifExists(() => {
        const subject = stored.subject();
        if (essence(subject) !== wanted) return undefined;
        const text = essence(stored.content());
        const hasBody = text !== '' && text.includes(essence(body));
        return { id, subject, ...recipientsOf(stored), attachments: stored.mailAttachments.name(), hasBody };
      });
      if (draft) return { draft };
    }
    delay(0.25);
  }
  return {};
}

/**
 * Whether it would go out as the user confirmed it. Mail may add a signature, and a copy to the sender.
 * @param {Outgoing} outgoing
 * @param {Letter} letter
 */
function isAsConfirmed(outgoing, letter) {
  const sender = outgoing
    .sender()
    .toLowerCase()
    .replace(/^.*<|>$/g, '');
  const actual = recipientsOf(outgoing);
  const lower = (/** @type {string[]} */ addresses) => addresses.map((address) => address.toLowerCase());
  const hasSameRecipients = /** @type {const} */ (['to', 'cc', 'bcc']).every((kind) => {
    const [asked, held] = [lower(letter[kind]), lower(actual[kind])];
    return asked.every((each) => held.includes(each)) && held.every((each) => asked.includes(each) || each === sender);
  });
  return (
    hasSameRecipients &&
    (!letter.from || sender === letter.from.toLowerCase()) &&
    essence(outgoing.subject()) === essence(letter.subject) &&
    essence(outgoing.content()).includes(essence(letter.body))
  );
}

export default defineScript({
  /** @param {{ role: 'drafts' | 'sent' | 'trash' | 'junk' }} request */
  role({ role }) {
    const holders = mail()[/** @type {const} */ (`${role}Mailbox`)].mailboxes();
    return holders.map((each) => ({ accountId: ifExists(() => each.account.id()) ?? null, name: each.name() }));
  },

  /**
   * @param {{ target: Target, read?: boolean, flagged?: boolean, moveTo?: Place }} request
   * @returns {{ read: boolean, flagged: boolean } | Refusal}
   */
  update({ target, read, flagged, moveTo }) {
    const found = findMessage(target);
    if ('refused' in found) return found;
    const { message } = found;
    const destination = moveTo && findMailbox(moveTo);
    if (moveTo && !destination) return { refused: 'mailbox' };
    if (read !== undefined) set(message, 'readStatus', read);
    if (flagged !== undefined) set(message, 'flaggedStatus', flagged);
    const marks = { read: message.readStatus(), flagged: message.flaggedStatus() };
    if (destination) {
      aboutToChange();
      mail().move(message, { to: destination });
    }
    return marks;
  },

  /** @param {{}} _request */
  ownAddresses(_request) {
    return mail()
      .accounts.emailAddresses()
      .flatMap((addresses) => addresses ?? []);
  },

  /** @param {Letter} letter */
  draft(letter) {
    return saveDraft(letter.body, () => compose(letter));
  },

  /** @param {{ target: Target, body: string, cc: string[], quotation: string, replyToAll: boolean }} request */
  reply({ target, body, cc, quotation, replyToAll }) {
    const found = findMessage(target);
    if ('refused' in found) return found;
    return saveDraft(body, () => {
      aboutToChange();
      // In a window, Mail ignores the content that a script gives.
      const outgoing = mail().reply(found.message, { openingWindow: false, replyToAll });
      return filled(outgoing, () => {
        const held = Object.values(recipientsOf(outgoing))
          .flat()
          .map((address) => address.toLowerCase());
        addRecipients(outgoing, { cc: cc.filter((address) => !held.includes(address.toLowerCase())) });
        return addText(outgoing, body + quotation);
      });
    });
  },

  /** @param {Recipients & { target: Target, body: string, quotation: string }} request */
  forward({ target, body, quotation, ...recipients }) {
    const found = findMessage(target);
    if ('refused' in found) return found;
    return saveDraft(body, () => {
      aboutToChange();
      const outgoing = mail().forward(found.message, { openingWindow: false });
      return filled(outgoing, () => {
        addRecipients(outgoing, recipients);
        // An original that scripting cannot see is lost when text is added, so it is then written out again.
        return !body || addText(outgoing, essence(outgoing.content()) ? body : body + quotation);
      });
    });
  },

  /**
   * @param {Letter} letter
   * @returns {{ queued: true } | Refusal}
   */
  send(letter) {
    const composed = compose(letter);
    if ('refused' in composed) return composed;
    const { outgoing } = composed;
    const isRight = isAsConfirmed(outgoing, letter);
    if (isRight && outgoing.send()) return { queued: true };
    mail().close(outgoing, { saving: 'no' });
    return { refused: isRight ? 'unsent' : 'altered' };
  },
});
