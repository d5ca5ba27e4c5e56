// Notes. State: { accounts: [{ id, name, defaultFolder }], folders: [{ id, name, account, parent? }],
// notes: [{ id, folder, body, plaintext?, locked?, shared?, attachments?: [name], created?, modified? }] }.
// `quirks` are the ways in which a Mac might differ: { dropsTags?: [name], shrinksText?, databaseLags? }.
// With `library`, changes are saved to the database there. Without it, the database never catches up.
// As on a Mac, Recently Deleted is an ordinary folder, and a locked note gives up its text.
import { createRequire } from 'node:module';
import { appleError } from '../specifiers.mjs';

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: '\u00a0' };

const HEADING_SIZES = { 1: 24, 2: 18, 3: 14 };

const sized = (pixels, html) => `<span style="font-size: ${pixels}px">${html}</span>`;

/** A `;` after an entity is always taken for its end, though `body` leaves that one out. */
export function decode(html) {
  return html.replace(/&(?:(amp|lt|gt|quot|nbsp)|#(\d+));?/g, (_all, name, code) =>
    name ? ENTITIES[name] : String.fromCodePoint(code),
  );
}

function plaintextOf(body) {
  const text = body.replaceAll('\n', '').replace(/<img[^>]*>|<object>.*?<\/object>/g, '\ufffc');
  const lines = text.replace(/(<br>)?<\/(div|li)>|<br>/g, '\n').replace(/<[^>]*>/g, '');
  return lines.replace(/&(amp|lt|gt|quot|nbsp)/g, (_all, name) => ENTITIES[name]).replace(/\n$/, '');
}

/**
 * What `body` gives after this HTML was assigned to it. Spaces collapse whatever the style says, a link comes back as
 * underlining, and a heading as bold text of a fixed size. Nothing shows that a list's `start` is honoured.
 */
function rewritten(html, { dropsTags = [], shrinksText } = {}) {
  const encoded = (text) =>
    decode(text).replace(
      /[&<>"\u00a0]/g,
      (sign) => `&${Object.keys(ENTITIES).find((name) => ENTITIES[name] === sign)}`,
    );
  return html
    .replace(/<img[^>]*>/g, '')
    .replace(/[ \t\n]+/g, ' ')
    .replace(/<a [^>]*>(.*?)<\/a>/g, '<u>$1</u>')
    .replace(/<h([123])>(.*?)<\/h\1>/g, (_all, level, text) => `<b>${sized(HEADING_SIZES[level], text)}</b>`)
    .replace(/<ol [^>]*>/g, '<ol>')
    .replace(/<\/?(\w+)>/g, (tag, name) => (dropsTags.includes(name) ? '' : tag))
    .replace(/(?<=<div>)[^<]+(?=<\/div>)/g, (text) => (shrinksText ? sized(11, text) : text))
    .replace(/ ?(<\/?(?:div|ul|ol|li)>) ?/g, '$1')
    .replace(/(?<=^|>)[^<]+/g, encoded)
    .replace(/<\/(div|ul|ol|li)>/g, '$&\n');
}

const database = () => createRequire(import.meta.url)('./notes-database.mjs');
const textOf = (note) => note.plaintext ?? plaintextOf(note.body);
const nextKey = (objects, least) => Math.max(least, ...objects.map(({ id }) => Number(id.split('/p').at(-1)))) + 1;

export const nameOf = (note) => textOf(note).trimStart().split('\n')[0];

export function addNote(state, folder) {
  const id = folder.replace(/ICFolder.*/, `ICNote/p${nextKey(state.notes, 9000)}`);
  state.notes.push({ id, folder, created: Date.now() });
  return state.notes.at(-1);
}

function write(note, html, { quirks, library }) {
  if (note.locked) throw appleError(-10000);
  Object.assign(note, {
    body: rewritten(html, quirks),
    assigned: html,
    plaintext: undefined,
    attachments: [],
    modified: Date.now(),
  });
  if (library) database().storeLines(Object.assign(note, { runs: [] }), database().linesOfHtml(note.body, decode));
  return note;
}

export default function notes(state) {
  state.notes ??= [];
  const field = (name) => ({ get: (object) => object[name] });
  const flag = (name) => ({ get: (object) => object[name] === true });
  const find = (list, id) => state[list].find((object) => object.id === id);
  const folders = (test) => ({ of: 'folder', list: (owner) => state.folders.filter((each) => test(each, owner)) });

  function add(folder, { body = '', name }) {
    return write(addNote(state, folder.id), name ? `<div>${name}</div>${body}` : body, state);
  }

  function addFolder(account, { name }) {
    const id = account.id.replace(/ICAccount.*/, `ICFolder/p${nextKey(state.folders, 8000)}`);
    state.folders.push({ id, name, account: account.id, isUnsaved: true });
    return state.folders.at(-1);
  }

  return {
    root: state,
    commands: {
      move(note, { to }) {
        // Whether a note keeps its id in another account is unknown.
        if (find('folders', note.folder).account !== to.account) throw appleError(-10000);
        Object.assign(note, { folder: to.id, isUnsaved: true });
      },
      // A deleted note goes to Recently Deleted.
      delete(object) {
        const trash = state.folders.find(({ name }) => name === 'Recently Deleted');
        for (const note of state.notes.filter((each) => each === object || each.folder === object.id))
          Object.assign(note, { folder: trash.id, isUnsaved: true });
        state.folders = state.folders.filter((each) => each !== object);
      },
    },
    afterChange: () => state.library && !state.quirks?.databaseLags && database().saveToDatabase(state, nameOf),
    classes: {
      application: {
        properties: { defaultAccount: { of: 'account', get: () => state.accounts[0] } },
        elements: {
          accounts: { of: 'account', list: () => state.accounts },
          folders: folders(() => true),
          notes: { of: 'note', list: () => state.notes },
        },
      },
      account: {
        properties: {
          id: field('id'),
          name: field('name'),
          defaultFolder: { of: 'folder', get: (account) => find('folders', account.defaultFolder) },
        },
        // An account lists its nested folders too.
        elements: { folders: { ...folders((folder, account) => folder.account === account.id), add: addFolder } },
      },
      folder: {
        properties: { id: field('id'), name: field('name'), shared: flag('shared') },
        elements: {
          folders: folders((folder, parent) => folder.parent === parent.id),
          notes: { of: 'note', list: ({ id }) => state.notes.filter((note) => note.folder === id), add },
        },
      },
      note: {
        properties: {
          id: field('id'),
          name: { get: nameOf },
          body: { ...field('body'), set: (note, html) => write(note, html, state) },
          plaintext: { get: textOf },
          creationDate: { get: (note) => new Date(note.created ?? 0) },
          modificationDate: { get: (note) => new Date(note.modified ?? 0) },
          passwordProtected: flag('locked'),
          shared: flag('shared'),
          container: { of: 'folder', get: (note) => find('folders', note.folder) },
        },
        elements: { attachments: { of: 'attachment', list: (note) => note.attachments ?? [] } },
      },
      attachment: { properties: { name: { get: (name) => name } } },
    },
  };
}
