/** The objects of Notes.app, and how the scripts find a folder or a note. This runs inside `osascript`. */
import { ifExists } from '../../../macos/jxa/script.js';

/** @import { Folder } from '../folders.ts' */
/** @typedef {{ id: string, name: string }} Named */
/**
 * @typedef {Named & { body: string, plaintext: string, passwordProtected: boolean, creationDate: Date, modificationDate: Date }} NoteValues
 * @typedef {JxaProperties<NoteValues> & { attachments: JxaElements<unknown, { name: string | null }> }} AppNote
 * @typedef {JxaProperties<Named & { shared: boolean }> & { folders: JxaElements<unknown, Named>, notes: JxaElements<AppNote, NoteValues> }} AppFolder
 * @typedef {JxaProperties<Named> & { folders: JxaElements<AppFolder, Named>, defaultFolder: AppFolder }} AppAccount
 * @typedef {object} App
 * @property {JxaElements<AppAccount, Named>} accounts
 * @property {AppAccount} defaultAccount
 * @property {JxaElements<AppFolder, Named>} folders
 * @property {JxaElements<AppNote, NoteValues>} notes
 * @property {(note: AppNote, where: { to: AppFolder }) => void} move
 * @property {(object: AppNote | AppFolder) => void} delete
 * @property {(values: { name: string }) => AppFolder} Folder
 * @property {(values: { body: string }) => AppNote} Note
 */
/** @typedef {Pick<Folder, 'id' | 'account' | 'path'>} Place */

/** Scripting knows this folder only by its name, which is translated on a Mac in another language. */
const RECENTLY_DELETED = 'Recently Deleted';

/** @returns {App} */
export const notesApp = () => Application('com.apple.Notes');

/**
 * Reads several columns, and tries again if the elements changed meanwhile, as the columns would not line up.
 * @template Rows
 * @param {{ id(): string[] }} elements
 * @param {(ids: string[]) => Rows} read
 */
export function readColumns(elements, read) {
  for (let tries = 0; tries < 3; tries++) {
    const ids = elements.id();
    const rows = read(ids);
    if (ids.length === 0 || String(elements.id()) === String(ids)) return rows;
  }
  throw Object.assign(new Error('Notes is busy'), { errorNumber: -1712 });
}

/** @param {JxaElements<unknown, Named>} elements */
function namesOf(elements) {
  return readColumns(elements, (ids) => {
    const names = ids.length > 0 ? elements.name() : [];
    return ids.map((id, index) => ({ id, name: names[index] ?? '' }));
  });
}

/** @returns {Folder[]} Parents first. An account may or may not list its nested folders too. */
export function allFolders() {
  const app = notesApp();
  /** @type {Map<string, Named[]>} */
  const known = new Map();
  /** @param {string} id */
  const inside = (id) => {
    if (!known.has(id)) known.set(id, ifExists(() => namesOf(app.folders.byId(id).folders)) ?? []);
    return known.get(id) ?? [];
  };
  return namesOf(app.accounts).flatMap(({ id: accountId, name: account }) => {
    const listed = namesOf(app.accounts.byId(accountId).folders);
    const defaultId = ifExists(() => app.accounts.byId(accountId).defaultFolder.id());
    const nested = new Set(listed.flatMap(({ id }) => inside(id).map((child) => child.id)));
    /** @type {(folder: Named, parent?: Folder) => Folder[]} */
    const tree = ({ id, name }, parent) => {
      const folder = {
        id,
        account,
        path: [...(parent?.path ?? []), name],
        parentId: parent?.id,
        isDefault: id === defaultId,
      };
      return [folder, ...inside(id).flatMap((child) => tree(child, folder))];
    };
    return listed.flatMap((folder) => (nested.has(folder.id) || folder.name === RECENTLY_DELETED ? [] : tree(folder)));
  });
}

/**
 * Finds a folder by id, or by path if Notes does not know the id that its database gave.
 * @param {Place} place
 */
export function folderAt({ id, account, path }) {
  const { folders } = notesApp();
  if (ifExists(() => folders.byId(id).name()) === path[path.length - 1]) return folders.byId(id);
  const wanted = JSON.stringify([account, path]);
  const [match, ...others] = allFolders().filter((each) => JSON.stringify([each.account, each.path]) === wanted);
  return match && others.length === 0 ? folders.byId(match.id) : undefined;
}

/**
 * @param {{ id: string, place: Place }} address
 * @returns {AppNote | undefined} Undefined if the note is no longer in that folder.
 */
export function noteAt({ id, place }) {
  return folderAt(place)?.notes.id().includes(id) ? notesApp().notes.byId(id) : undefined;
}

/** @param {AppNote} note */
export function summaryOf(note) {
  return { id: note.id(), title: note.name(), modifiedAt: Number(note.modificationDate()) };
}
