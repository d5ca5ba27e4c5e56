/** Notes, Mail, Contacts and Shortcuts on one stand-in Mac. What is outside their allowlists holds `hiddenText`. */

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attached, mixed } from '../mail/messages.ts';
import { notesLibrary } from '../notes/support.ts';
import { contactsStore } from './contacts-store.mjs';
import { mailStore } from './mail-store.mjs';
import { installStandIn, standInOsascript } from './osascript.ts';

export const GUEST = 'guest@example.com';

export function everyApp(hiddenText = 'zqxmarker') {
  const notes = notesLibrary();
  const { library } = notes;
  const outside = notes.folder(`${hiddenText} folder`);
  // Nested under an allowed name, but in a hidden folder.
  const nested = notes.folder(`${hiddenText} child`, outside);
  const hiddenNotes = [outside, nested, notes.trash].map(
    (into) => notes.note(`Budget ${hiddenText}`, hiddenText, { into }).id,
  );

  const mail = mailStore(library);
  mail.nameAccount('A-WORK', 'Work');
  const [inbox, , , legal] = ['INBOX', 'Archive', 'Drafts', `${hiddenText} box`].map((path) =>
    mail.addMailbox('A-WORK', path),
  );
  const letter = {
    from: `Guest <${GUEST}>`,
    to: ['me@work.example'],
    thread: 1,
    received: Math.floor(Date.now() / 1000) - 3_600,
  };
  const hiddenMail = mail.addMessage({ ...letter, mailbox: legal, subject: `Budget ${hiddenText}`, body: hiddenText });

  const book = contactsStore(library, 'CLOUD');
  const team = book.addGroup('Team');
  const hiddenCard = book.addCard({
    organization: `Budget ${hiddenText}`,
    emails: [GUEST],
    groups: [book.addGroup(hiddenText)],
  });

  const shortcuts = installStandIn('shortcuts', 'shortcuts.mjs');
  const [shortcut, hiddenShortcut] = ['1', '2'].map((digit) => `5E030E8A-9037-4D3C-AE67-${digit.repeat(12)}`);
  const all = [
    { id: shortcut, name: 'Log water', prefix: 'Logged ' },
    { id: hiddenShortcut, name: `Budget ${hiddenText}`, output: hiddenText },
  ];
  writeFileSync(join(shortcuts.folder, 'library.json'), JSON.stringify({ shortcuts: all }));

  const file = mixed('', 'See the totals.', attached('totals.txt', 'text/plain', 'Up by a tenth'));
  const visible = {
    notes: notes.note('Budget draft', 'Totals by quarter').id,
    mail: String(
      mail.addMessage({ ...letter, mailbox: inbox, subject: 'Budget figures', attachments: ['totals.txt'], file }),
    ),
    contacts: book.addCard({ organization: 'Budget office', emails: [GUEST], phones: ['555 0100'], groups: [team] }),
    shortcuts: shortcut,
  };
  const accounts = [{ id: 'A-WORK', emailAddresses: ['me@work.example'], roles: { drafts: 'Drafts' } }];
  const apps = { notes: notes.state, mail: { library, accounts }, contacts: { library, accounts: ['CLOUD'] } };
  return {
    library,
    notes,
    stores: { mail, inbox, book, team },
    visible,
    hidden: [...hiddenNotes, outside.id, nested.id, String(hiddenMail), hiddenCard, hiddenShortcut],
    env: {
      ...standInOsascript(apps, shortcuts.PATH).env,
      APPLE_EVENTS_LIBRARY: library,
      APPLE_EVENTS_APPS: 'reminders,calendar,notes,mail,contacts,shortcuts',
      NOTES_FOLDERS: 'Notes',
      MAIL_MAILBOXES: 'INBOX,Archive,Drafts',
      CONTACTS_GROUPS: 'Team',
      SHORTCUTS_NAMES: 'Log water',
    },
  };
}
