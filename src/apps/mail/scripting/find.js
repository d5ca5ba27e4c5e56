/** Finding a mailbox or message in Mail. This runs inside `osascript`. */
import { ifExists } from '../../../macos/jxa/script.js';
import { comparableText, mail } from './terms.js';

/** @import { Mailbox, Message, Place, Refusal, Target } from './terms.js' */

const DEEPEST_MAILBOX = 50;

/**
 * The names from the top down. The chain of containers ends with the account, whose name is no part of a path.
 * @param {Mailbox} mailbox
 * @param {string | undefined} accountName
 */
function pathOf(mailbox, accountName) {
  const names = [mailbox.name()];
  try {
    for (let parent = mailbox.container(); parent && names.length < DEEPEST_MAILBOX; parent = parent.container()) {
      const name = parent.name();
      if (!name) break;
      names.unshift(name);
    }
  } catch {
    // Asking the account for its container fails, and it is not known with which error.
  }
  return (names.length > 1 && names[0] === accountName ? names.slice(1) : names).join('/').normalize('NFC');
}

/**
 * An account lists all its mailboxes, nested ones too, each under its last segment.
 * @param {Place} place
 */
export function findMailbox({ accountId, segments, hasNamesake }) {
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
 * An id is only a row number, so the message must also be the one that was meant.
 * @param {Target} target
 * @returns {{ message: Message } | Refusal}
 */
export function findInMail({ id, subject, received, place }) {
  const message = findMailbox(place)?.messages.byId(id);
  if (!message) return { refused: 'mailbox' };
  const found = ifExists(() => ({ subject: message.subject(), date: message.dateReceived() }));
  const isSameTime = !received || Math.abs(Number(found?.date) / 1000 - received) < 2;
  return found && comparableText(found.subject) === comparableText(subject) && isSameTime
    ? { message }
    : { refused: 'message' };
}
