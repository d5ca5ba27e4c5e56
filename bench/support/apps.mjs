// Generated libraries for Mail, Contacts and Notes.
import { body, generatedStore } from '../../test/notes/generated-store.mjs';
import { contactsStore } from '../../test/support/contacts-store.mjs';
import { mailStore } from '../../test/support/mail-store.mjs';
import { messageFile } from './mail-files.mjs';
import { generator, SEED, scratchFolder } from './measure.mjs';

/** @type {(place: string, number: number) => string} */
export const rareWord = (place, number) => `zq${place}${100 + number}`;

/**
 * Half in an IMAP account and half in Gmail, with a few words far commoner than the rest. The newest `withBodies` have
 * files, and the oldest 41 of those each hold a word of their own, as `rareWord` gives it.
 * @param {string} library
 * @param {number} count
 */
export function generatedMail(library, count, withBodies = 2_100) {
  const { random, word } = generator(SEED);
  const store = mailStore(library);
  const words = Array.from({ length: 20_000 }, word);
  const skewed = (/** @type {number} */ below) => Math.floor(below ** (random(1e6) / 1e6)) - 1;
  const sentence = (/** @type {number} */ length) =>
    Array.from({ length }, () => words[skewed(words.length)]).join(' ');
  const people = Array.from({ length: 5_000 }, () => `${word()} ${word()} <${word()}@${word()}.example>`);

  const folders = ['INBOX', 'Archive', 'Sent', 'Small', 'Drafts'].map((path) => store.addMailbox('IMAP', path));
  const allMail = store.addMailbox('GMAIL', '[Gmail]/All Mail');
  const label = store.addMailbox('GMAIL', 'INBOX', { source: allMail });
  store.together(() => {
    for (let index = 0; index < count; index++) {
      const isGmail = random(2) === 0;
      const age = index - Math.max(count - withBodies, 0);
      const rare = (/** @type {string} */ place) => (age >= 0 && age < 41 ? ` ${rareWord(place, age)}` : '');
      store.addMessage({
        mailbox: isGmail ? allMail : folders[random(500) === 0 ? 3 : random(3)],
        labels: isGmail && random(2) === 0 ? [label] : [],
        // One subject in ten goes beyond ASCII, which makes it slower to search.
        subject: `${sentence(3 + random(6))}${random(10) === 0 ? [' café', ' it’s', ' 🎉', ' 会議'][random(4)] : ''}${rare('subject')}`,
        from: people[skewed(people.length)],
        to: [people[random(50)]],
        received: 1_500_000_000 + index * 2_000 + random(50_000),
        read: random(5) > 0,
        thread: 1 + (index >> 2),
        file: age < 0 ? null : messageFile({ random, sentence }, rare('body')),
      });
    }
  });
  store.database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  return { store, words, folders, label };
}

/**
 * One last name in ten has an accent.
 * @param {string} library
 * @param {number} count
 */
export function generatedContacts(library, count) {
  const { random, word } = generator(SEED);
  const store = contactsStore(library, 'CLOUD');
  const [firstNames, companies] = [400, 800].map((length) => Array.from({ length }, word));
  const cards = Array.from({ length: count }, () => ({
    firstName: firstNames[random(400)],
    lastName: word() + (random(10) === 0 ? 'é' : ''),
    organization: random(2) ? companies[random(800)] : undefined,
    emails: Array.from({ length: random(3) }, () => `${word()}@${companies[random(800)]}.example`),
    phones: Array.from({ length: 1 + random(2) }, () => `+1 (${200 + random(800)}) 555-${1000 + random(9000)}`),
  }));
  store.together(() => cards.map(store.addCard));
  return { store, cards };
}

/**
 * Mostly short notes and a few long ones, with a run and an edit record for every few words, as Notes keeps them.
 * @param {string} library
 * @param {number} count
 */
export function generatedNotes(library, count) {
  const { random, word: letters } = generator(SEED);
  const words = [...Array.from({ length: 8_000 }, letters), 'it’s', '“quoted”', 'Café', '🛒'];
  // Most notes have a curly quote or an accent somewhere, which makes folding them slower.
  const word = () => words[random(100) === 0 ? words.length - 1 - random(4) : random(1 + random(8_000))];
  /** @param {number} length */
  const sentence = (length) => Array.from({ length }, word).join(' ');

  const store = generatedStore(library);
  store.database.exec('BEGIN');
  const account = store.insert('ICAccount', { ZNAME: 'iCloud' });
  const folders = words.slice(0, 20).map((name) => store.insert('ICFolder', { ZTITLE2: name, ZOWNER: account.key }));
  const notes = Array.from({ length: count }, (_, index) => {
    const title = sentence(4);
    const lines = 2 + random(random(20) === 0 ? 300 : 30);
    const runs = Array.from({ length: lines }, () => [`${sentence(3 + random(15))}\n`, { 2: { 3: 1, 9: letters() } }]);
    const history = runs.map(() => ({
      1: { 1: 1, 2: random(9_000) },
      2: random(90),
      3: { 1: 1, 2: 0 },
      5: random(900),
    }));
    const tags = index % 10 === 0 ? [['\ufffc', { 12: { 1: `TAG-${index}` } }]] : [];
    const data = body([`${title}\n`, ...runs, ...tags], history);
    const note = store.note(folders[random(20)], title, data);
    if (tags.length > 0) store.tag(note, `TAG-${index}`, `#${word()}`);
    return { ...note, data };
  });
  store.database.exec('COMMIT; PRAGMA wal_checkpoint(TRUNCATE)');
  return { store, words, account, folders, notes };
}

/**
 * @param {string} apps
 * @param {string} library
 */
export function settingsFor(apps, library) {
  return {
    APPLE_EVENTS_HOME: scratchFolder(),
    APPLE_EVENTS_LIBRARY: library,
    APPLE_EVENTS_APPS: apps,
    NOTES_FOLDERS: '*',
    MAIL_MAILBOXES: 'INBOX,Archive,Sent,Small,Drafts,GMAIL/*',
    CONTACTS_GROUPS: '*',
    SHORTCUTS_NAMES: 'Log water',
  };
}
