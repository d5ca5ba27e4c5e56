/** Writing, checking and saving an outgoing message. This runs inside `osascript`. */
import { aboutToChange, ifExists, set } from '../../../macos/jxa/script.js';
import { comparableText, mail } from './terms.js';

/** @import { Addressed, Draft, Letter, Outgoing, Recipients, Refusal } from './terms.js' */

const DRAFT_POLLS = 20;

/** @type {(message: Addressed) => Recipients} */
export const recipientsOf = (message) => ({
  to: message.toRecipients.address(),
  cc: message.ccRecipients.address(),
  bcc: message.bccRecipients.address(),
});

/** @type {(outgoing: Outgoing, recipients: Partial<Recipients>) => void} */
export function addRecipients(outgoing, { to = [], cc = [], bcc = [] }) {
  const app = mail();
  for (const address of to) outgoing.toRecipients.push(app.ToRecipient({ address }));
  for (const address of cc) outgoing.ccRecipients.push(app.CcRecipient({ address }));
  for (const address of bcc) outgoing.bccRecipients.push(app.BccRecipient({ address }));
}

/**
 * An address that moves up from Cc is taken off there.
 * @type {(outgoing: Outgoing, to: string[]) => void}
 */
export function replaceTo(outgoing, to) {
  const lower = (/** @type {string} */ address) => address.toLowerCase();
  const [wanted, held] = [to.map(lower), outgoing.toRecipients.address().map(lower)];
  /** @type {(list: Outgoing['toRecipients'], isSurplus: (address: string) => boolean) => void} */
  const remove = (list, isSurplus) => {
    for (const [index, address] of [...list.address().entries()].reverse())
      if (isSurplus(lower(address))) mail().delete(list.at(index));
  };
  remove(outgoing.toRecipients, (address) => !wanted.includes(address));
  remove(outgoing.ccRecipients, (address) => wanted.includes(address));
  addRecipients(outgoing, { to: to.filter((address) => !held.includes(lower(address))) });
}

/**
 * A reply or forward refuses or ignores a string as its content, but takes a new paragraph.
 * @type {(outgoing: Outgoing, text: string) => boolean}
 */
export function addText(outgoing, text) {
  mail().make({ new: 'paragraph', withData: text, at: outgoing.content });
  return comparableText(outgoing.content()).includes(comparableText(text));
}

/**
 * Fills in a hidden message, or discards it: one that is left open stays in Mail, unseen.
 * @param {Outgoing} outgoing
 * @param {() => boolean} fill Says whether Mail kept what it was given.
 * @returns {{ outgoing: Outgoing } | Refusal}
 */
export function filled(outgoing, fill) {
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
export function compose({ to, cc, bcc, subject, body, from, accountIds }) {
  const app = mail();
  // Given an address that is not the user's, Mail would send from its default account without a word.
  const own = from ? accountIds.flatMap((id) => ifExists(() => app.accounts.byId(id).emailAddresses()) ?? []) : [];
  const sender = own.find((address) => address.toLowerCase() === from?.toLowerCase());
  if (from && !sender) return { refused: 'sender' };
  // A read goes first, so that a Mail that is closed or busy fails before anything can have been sent.
  app.accounts.emailAddresses();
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
export function saveDraft(body, write) {
  const drafts = mail().draftsMailbox.messages;
  const earlier = drafts.id();
  const written = write();
  if ('refused' in written) return written;
  const { outgoing } = written;
  const wanted = comparableText(outgoing.subject());
  outgoing.save();
  mail().close(outgoing, { saving: 'yes' });
  for (let poll = 0; poll < DRAFT_POLLS; poll++) {
    for (const id of drafts.id().filter((each) => !earlier.includes(each))) {
      const stored = drafts.byId(id);
      const draft = ifExists(() => {
        const subject = stored.subject();
        if (comparableText(subject) !== wanted) return undefined;
        const text = comparableText(stored.content());
        const hasBody = text !== '' && text.includes(comparableText(body));
        return { id, subject, ...recipientsOf(stored), hasBody };
      });
      if (draft) return { draft };
    }
    delay(0.25);
  }
  return {};
}

/**
 * Whether the message would go out as the user confirmed it. Mail may add a signature, and a copy to the sender.
 * @param {Outgoing} outgoing
 * @param {Letter} letter
 */
export function isAsConfirmed(outgoing, letter) {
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
    comparableText(outgoing.subject()) === comparableText(letter.subject) &&
    comparableText(outgoing.content()).includes(comparableText(letter.body))
  );
}
