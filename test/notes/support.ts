/** One library of notes, held both by a database and by the stand-in Notes.app. */
import { randomUUID } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { standInOsascript } from '../support/osascript.ts';
import { serve, tempFolder } from '../support/product.ts';
import { cannotDenyDiskAccess, withoutDiskAccess } from '../support/sqlite.ts';
import { body, generatedStore } from './generated-store.mjs';

/** The two ways of reading, by the store that a result names. */
export const WAYS = [
  { way: 'notes', skip: false },
  { way: 'scripted', skip: cannotDenyDiskAccess() },
];

/** A body as it is after a script has written it back: its title is only large and bold. */
export const flattened = (html) => html.replace(/<h1>(.*?)<\/h1>/, '<b><span style="font-size: 24px">$1</span></b>');

export function serveNotes(library, mac, { way, env, ...options } = {}) {
  const denial = way === 'scripted' ? withoutDiskAccess(library) : {};
  const settings = { APPLE_EVENTS_APPS: 'notes', APPLE_EVENTS_LIBRARY: library, NOTES_FOLDERS: 'Notes' };
  return serve({ ...options, env: { ...settings, ...mac.env, ...denial, ...env } });
}

/** `onEnd` takes the clean-up, for a library that outlasts one test. */
export function notesLibrary(onEnd = onTestFinished) {
  const library = tempFolder();
  const store = generatedStore(library);
  onEnd(() => store.database.close());
  const state = { accounts: [], folders: [], notes: [] };

  function folder(name, parent, fields = {}, account = parent?.account ?? home) {
    const made = store.insert('ICFolder', { ZTITLE2: name, ZPARENT: parent?.key, ZOWNER: account.key, ...fields });
    state.folders.push({ id: made.id, name, account: account.id, parent: parent?.id });
    return { ...made, account };
  }

  function account(name) {
    const made = store.insert('ICAccount', { ZNAME: name });
    const inbox = folder('Notes', undefined, { ZIDENTIFIER: `DefaultFolder-${name}` }, made);
    state.accounts.push({ id: made.id, name, defaultFolder: inbox.id });
    return { ...made, inbox };
  }

  /** `runs` or `data` is what the database holds after the title, and `app` what scripting gives. */
  function note(title, text = '', { into = home.inbox, runs = [text], data, locked, ...app } = {}) {
    const all = [[`${title}\n`, { 2: { 1: 0 } }], ...runs];
    const stored = data === undefined ? body(all) : data;
    const made = store.note(into, title, stored, {
      ZIDENTIFIER: randomUUID(),
      ZISPASSWORDPROTECTED: Number(locked === true),
    });
    const html = `<div><h1>${title}</h1></div>\n<div>${text}</div>\n`;
    state.notes.push({
      id: made.id,
      folder: into.id,
      body: html,
      runs: all,
      locked,
      modified: made.key * 60_000,
      ...app,
    });
    return made;
  }

  const home = account('iCloud');
  const trash = folder('Recently Deleted', undefined, { ZFOLDERTYPE: 1 });

  async function open(options) {
    const mac = standInOsascript({ notes: state });
    const server = await serveNotes(library, mac, options);
    const call = (action, input) => server.call('notes', { action, ...input });
    return {
      mac,
      server,
      call,
      refusal: (action, input) => server.refusal('notes', { action, ...input }),
      titles: async (search, input) => (await call('search', { search, ...input })).records.map(({ title }) => title),
      inApp: (id) => mac.state('notes').notes.find((each) => each.id === id),
    };
  }

  return { library, store, state, trash, inbox: home.inbox, account, folder, note, open };
}
