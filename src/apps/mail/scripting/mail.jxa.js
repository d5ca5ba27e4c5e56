/** Marks, moves, drafts and sends messages in Mail.app. This runs inside `osascript`. */
import { aboutToChange, defineScript, ifExists, set } from '../../../macos/jxa/script.js';
import { findInMail, findMailbox } from './find.js';
import {
  addRecipients,
  addText,
  compose,
  filled,
  isAsConfirmed,
  recipientsOf,
  replaceTo,
  saveDraft,
} from './outgoing.js';
import { comparableText, mail } from './terms.js';

/** @import { Letter, Place, Recipients, Refusal, Target } from './terms.js' */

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
    const found = findInMail(target);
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

  /**
   * @param {{ target: Target, labels: Place[] }} request `target` is in Gmail's All Mail.
   * @returns {{ added: true } | Refusal}
   */
  addLabels({ target, labels }) {
    const found = findInMail(target);
    if ('refused' in found) return found;
    aboutToChange();
    for (const label of labels.map(findMailbox)) if (label) mail().move(found.message, { to: label });
    return { added: true };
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

  /**
   * @param {{ target: Target, body: string, to?: string[], cc: string[], quotation: string, replyToAll: boolean }} request
   *   `to` replaces the recipients that Mail chooses.
   */
  reply({ target, body, to, cc, quotation, replyToAll }) {
    const found = findInMail(target);
    if ('refused' in found) return found;
    return saveDraft(body, () => {
      aboutToChange();
      // In a window, Mail ignores the content that a script gives.
      const outgoing = mail().reply(found.message, { openingWindow: false, replyToAll });
      return filled(outgoing, () => {
        if (to) replaceTo(outgoing, to);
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
    const found = findInMail(target);
    if ('refused' in found) return found;
    return saveDraft(body, () => {
      aboutToChange();
      const outgoing = mail().forward(found.message, { openingWindow: false });
      return filled(outgoing, () => {
        addRecipients(outgoing, recipients);
        // An original that scripting cannot see is lost when text is added, so it is then written out again.
        return !body || addText(outgoing, comparableText(outgoing.content()) ? body : body + quotation);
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
