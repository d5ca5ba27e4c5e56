// The generated data behind a CalDAV server, and in the databases of a stand-in Mac.

import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { body } from '../../test/notes/generated-store.mjs';
import { LOGIN, startICloud } from '../../test/standins/icloud/server.mjs';
import { calendarStore } from '../../test/support/calendar-store.mjs';
import { emlx } from '../../test/support/mail-store.mjs';
import { remindersStore } from '../../test/support/reminders-store.mjs';
import { generatedContacts, generatedMail, generatedNotes, settingsFor } from './apps.mjs';
import { CALENDARS, ics, LISTS, ZONE } from './data.mjs';
import { scratchFolder } from './measure.mjs';

/** @typedef {(import('./data.mjs').Reminder | import('./data.mjs').Event)[]} Items */

/**
 * The server lives in this process and answers from memory, so the times are ours and not a server's.
 * @param {Items} items
 */
export async function caldavStore(items) {
  const { account, url } = await startICloud();
  // Unlike iCloud it takes reminders, and does not search every item at each write.
  account.refusal = () => undefined;
  account.calendars.clear();
  for (const name of LISTS) account.addCalendar(name, name, 'VTODO');
  for (const name of CALENDARS) account.addCalendar(name, name, 'VEVENT');
  for (const item of items) account.set('list' in item ? item.list : item.calendar, `${item.id}.ics`, ics(item));
  return { APPLE_EVENTS_HOME: scratchFolder(), APPLE_EVENTS_STORE: url, ...LOGIN };
}

/**
 * A PATH with stand-ins for `osascript` and `shortcuts`. None on a Mac, where the product runs the system's own.
 * @param {Record<string, unknown>} states by the name of the stand-in's file
 */
function standInPath(states) {
  if (process.platform === 'darwin') return void console.log('\nScripted writes are left out on a Mac.');
  const folder = scratchFolder();
  for (const [name, module] of Object.entries({ osascript: 'osascript/main.mjs', shortcuts: 'shortcuts.mjs' })) {
    const script = fileURLToPath(new URL(`../../test/standins/${module}`, import.meta.url));
    const text = `#!/bin/sh\nexec '${process.execPath}' '${script}' '${folder}' "$@"\n`;
    writeFileSync(join(folder, name), text, { mode: 0o755 });
  }
  for (const [name, state] of Object.entries(states))
    writeFileSync(join(folder, `${name}.json`), JSON.stringify(state));
  return folder + delimiter + process.env.PATH;
}

/** @param {Items} items */
export function scriptedStore(items) {
  const [library, PATH] = [scratchFolder(), standInPath({})];
  if (!PATH) return undefined;
  const [reminders, calendar] = [remindersStore(library), calendarStore(library, { cacheZone: ZONE })];
  const ids = new Map([
    ...LISTS.map((name) => [name, reminders.addList(name)]),
    ...CALENDARS.map((name) => [name, calendar.addCalendar(name)]),
  ]);
  /** @param {Items[number]} item */
  const add = (item) => {
    const { id, title, notes } = item;
    if ('list' in item) {
      const columns = { ZNOTES: notes, ZCOMPLETED: item.isCompleted, ZPRIORITY: item.priority };
      return reminders.addReminder(ids.get(item.list), title, {
        id,
        due: item.due && Date.parse(item.due),
        ...columns,
      });
    }
    const [start, end] = [item.start, item.end].map((time) => new Date(time).toISOString());
    const place = item.location && { title: item.location };
    return calendar.addEvent(ids.get(item.calendar), title, { id, start, end, description: notes, place });
  };
  reminders.together(() => calendar.together(() => items.map(add)));
  return { ...settingsFor('reminders,calendar', library), APPLE_EVENTS_STORE: 'scripted', PATH };
}

/**
 * Notes, Mail and Contacts with so many items each, and one shortcut. `commit` is a change made in each app.
 * @param {number} count
 */
export function otherApps(count) {
  const library = scratchFolder();
  const [mail, contacts, notes] = [generatedMail, generatedContacts, generatedNotes].map((make) =>
    make(library, count),
  );
  const [folder, note] = [notes.folders[0].id, notes.store.note(notes.folders[0], 'Plain', body(['Plain']))];
  const file = emlx('Content-Type: text/plain\nContent-Disposition: attachment; filename="plan.txt"\n\nMeet at nine.');
  const withAttachment = String(mail.store.addMessage({ mailbox: mail.folders[1], attachments: ['plan.txt'], file }));
  const otherFolder = notes.folders[1].id;
  const PATH = standInPath({
    notes: {
      accounts: [{ id: notes.account.id, name: 'iCloud', defaultFolder: folder }],
      folders: [folder, otherFolder].map((id, index) => ({ id, name: notes.words[index], account: notes.account.id })),
      notes: [{ id: note.id, folder, body: '<div>Plain</div>\n' }],
    },
    mail: { library, accounts: [{ id: 'IMAP', emailAddresses: ['me@example.com'], roles: { drafts: 'Drafts' } }] },
    contacts: { library, accounts: ['CLOUD'] },
    library: { shortcuts: [{ id: '5E030E8A-9037-4D3C-AE67-111111111111', name: 'Log water', prefix: 'Logged ' }] },
  });
  if (!PATH) return undefined;
  return {
    env: { ...settingsFor('notes,mail,contacts,shortcuts', library), PATH },
    known: {
      folder,
      otherFolder,
      withAttachment,
      note: notes.notes[0].id,
      plainNote: note.id,
      noteWord: notes.words[500],
      mailWord: mail.words[500],
      lastName: contacts.cards[0].lastName,
    },
    commit() {
      mail.store.all('UPDATE messages SET read = NOT read WHERE ROWID = 1');
      contacts.store.addCard({ firstName: 'New' });
      notes.store.rewrite(notes.notes[1], notes.notes[1].data);
    },
  };
}
