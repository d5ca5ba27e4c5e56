/** What we ask of Mail. This runs inside `osascript`. */
import { aboutToChange, defineScript, ifExists, set } from '../../macos/jxa/script.js';

/**
 * @typedef {{ accountId: string | null, segments: string[] }} Place With no account, it is on this Mac.
 * @typedef {{ id: number, subject: string, received: number | null, place: Place }} Target
 * @typedef {{ refused: 'mailbox' | 'message' | 'sender' | 'altered' | 'unsent' }} Refusal
 * @typedef {{ to: string[], cc: string[], bcc: string[] }} Recipients
 * @typedef {Recipients & { subject: string, body: string, from?: string, accountIds: string[] }} Letter
 * @typedef {Recipients & { id: number, subject: string, hasBody: boolean }} Draft
 *
 * @typedef {JxaElements<object, { address: string }>} RecipientList
 * @typedef {Record<'toRecipients' | 'ccRecipients' | 'bccRecipients', RecipientList>} Addressed
 * @typedef {{ id: number, subject: string, content: string, dateReceived: Date | null, readStatus: boolean, flaggedStatus: boolean }} MessageValues
 * @typedef {JxaProperties<MessageValues> & Addressed} Message
 * @typedef {JxaProperties<{ subject: string, content: string, sender: string }> & Addressed & { save(): void, send(): boolean }} Outgoing
 * @typedef {{ mailboxes: JxaElements<Mailbox, { name: string }> }} Holder
 * @typedef {Holder & { name(): string, account: Account, messages: JxaElements<Message, MessageValues> }} Mailbox
 * @typedef {Holder & JxaProperties<{ id: string, emailAddresses: string[] | null }>} Account
 * @typedef {Holder & Record<`${'drafts' | 'sent' | 'trash' | 'junk'}Mailbox`, Mailbox> & {
 *   accounts: JxaElements<Account, {}>,
 *   outgoingMessages: JxaElements<Outgoing, {}>,
 *   OutgoingMessage(properties: object): Outgoing,
 *   move(message: Message, where: { to: Mailbox }): void,
 *   reply(message: Message, how: { openingWindow: boolean, replyToAll: boolean }): Outgoing,
 *   close(message: Outgoing, how: { saving: 'no' }): void,
 * } & Record<'ToRecipient' | 'CcRecipient' | 'BccRecipient', (properties: object) => object>} Mail
 */

const DRAFT_POLLS = 20;

/** @returns {Mail} */
const mail = () => Application('com.apple.mail');

/**
 * Scripting may name a mailbox by its path, by that without `[Gmail]/`, or step by step.
 * @param {Place} place
 */
function findMailbox({ accountId, segments }) {
  const account = accountId === null ? mail() : mail().accounts.byId(accountId);
  /** @type {(holder: Holder, name: string) => Mailbox | undefined} */
  const only = (holder, name) => {
    const names = (ifExists(() => holder.mailboxes.name()) ?? []).map((each) => each.normalize('NFC'));
    const index = names.indexOf(name);
    return index >= 0 && index === names.lastIndexOf(name) ? holder.mailboxes.at(index) : undefined;
  };
  /** @type {(holder: Holder, path: string[]) => Mailbox | undefined} */
  const descend = (holder, [first = '', ...rest]) => {
    const found = only(holder, first);
    return found && rest.length > 0 ? descend(found, rest) : found;
  };
  // A last segment alone is never tried: it could name a mailbox that the allowlist hides.
  const paths = /^\[(Gmail|Google Mail)\]$/.test(segments[0] ?? '') ? [segments, segments.slice(1)] : [segments];
  for (const path of paths) {
    const found = only(account, path.join('/')) ?? (path.length > 1 ? descend(account, path) : undefined);
    if (found) return found;
  }
  return undefined;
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
  for (const address of to) outgoing.toRecipients.push(app.ToRecipient({ address }));
  for (const address of cc) outgoing.ccRecipients.push(app.CcRecipient({ address }));
  for (const address of bcc) outgoing.bccRecipients.push(app.BccRecipient({ address }));
  if (sender) set(outgoing, 'sender', sender);
  return { outgoing };
}

/**
 * Mail can accept a body and drop it, so the draft is read back from where it is stored.
 * @param {Outgoing} outgoing
 * @param {string} body
 * @param {number[]} earlier The drafts that were there before.
 * @returns {{ draft?: Draft }}
 */
function save(outgoing, body, earlier) {
  const drafts = mail().draftsMailbox.messages;
  const wanted = essence(outgoing.subject());
  outgoing.save();
  for (let poll = 0; poll < DRAFT_POLLS; poll++) {
    for (const id of drafts.id().filter((each) => !earlier.includes(each))) {
      const stored = drafts.byId(id);
      const draft = ifExists(() => {
        const subject = stored.subject();
        if (essence(subject) !== wanted) return undefined;
        return { id, subject, ...recipientsOf(stored), hasBody: essence(stored.content()).includes(essence(body)) };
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

  /** @param {Letter} letter */
  draft(letter) {
    const earlier = mail().draftsMailbox.messages.id();
    const composed = compose(letter);
    return 'refused' in composed ? composed : save(composed.outgoing, letter.body, earlier);
  },

  /** @param {{ target: Target, body: string, quotation: string, replyToAll: boolean }} request */
  reply({ target, body, quotation, replyToAll }) {
    const found = findMessage(target);
    if ('refused' in found) return found;
    const earlier = mail().draftsMailbox.messages.id();
    aboutToChange();
    // In a window, Mail ignores the content that a script sets.
    const outgoing = mail().reply(found.message, { openingWindow: false, replyToAll });
    set(outgoing, 'content', body + quotation);
    return save(outgoing, body, earlier);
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
