/** Everything that is asked of Notes.app. A locked note can be readable here, so each read tests the flag first. */
import { passageOf, searchFor } from '../../../core/search.ts';
import { aboutToChange, defineScript, ifExists, set } from '../../../macos/jxa/script.js';
import { visibleFolders } from '../folders.ts';

/** @import { Folder } from '../folders.ts' */
/** @import { NoteRow } from '../source.ts' */
/** @typedef {{ id: string, name: string }} Named */
/**
 * @typedef {Named & { body: string, plaintext: string, passwordProtected: boolean, creationDate: Date, modificationDate: Date }} NoteValues
 * @typedef {JxaProperties<NoteValues> & { attachments: JxaElements<unknown, { name: string | null }> }} AppNote
 * @typedef {JxaProperties<Named & { shared: boolean }> & { folders: JxaElements<unknown, Named>, notes: JxaElements<AppNote, NoteValues> }} AppFolder
 * @typedef {JxaProperties<Named> & { folders: JxaElements<AppFolder, Named>, defaultFolder: AppFolder }} AppAccount
 * @typedef {object} App
 * @property {JxaElements<AppAccount, Named>} accounts
 * @property {JxaElements<AppFolder, Named>} folders
 * @property {JxaElements<AppNote, NoteValues>} notes
 * @property {(note: AppNote, where: { to: AppFolder }) => void} move
 * @property {(values: { body: string }) => AppNote} Note
 */
/** @typedef {Pick<Folder, 'id' | 'account' | 'path'>} Place */

/** Scripting knows this folder only by its name, which is translated on a Mac in another language. */
const RECENTLY_DELETED = 'Recently Deleted';
const PLACEHOLDER = '\ufffc';

/** @returns {App} */
const notesApp = () => Application('com.apple.Notes');

/**
 * Reads several columns, and tries again if the elements changed meanwhile, as the columns would not line up.
 * @template Rows
 * @param {{ id(): string[] }} elements
 * @param {(ids: string[]) => Rows} read
 */
function readColumns(elements, read) {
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
function allFolders() {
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
function folderAt({ id, account, path }) {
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
function noteAt({ id, place }) {
  return folderAt(place)?.notes.id().includes(id) ? notesApp().notes.byId(id) : undefined;
}

/**
 * @param {string} folderId
 * @param {string | undefined} search
 * @returns {NoteRow[]}
 */
function notesIn(folderId, search) {
  const { notes } = notesApp().folders.byId(folderId);
  const matches = search && searchFor(search);
  return readColumns(notes, (ids) => {
    if (ids.length === 0) return [];
    const [titles, dates, texts] = [notes.name(), notes.modificationDate(), search ? notes.plaintext() : []];
    const locks = notes.passwordProtected();
    return ids.flatMap((id, index) => {
      const [title, isLocked] = [titles[index] ?? '', locks[index] !== false];
      const text = isLocked ? '' : (texts[index] ?? '');
      if (matches && !matches(title, text)) return [];
      const passage = search && passageOf(text.slice(text.indexOf('\n') + 1), search);
      return [{ id, folderId, title, isLocked, modifiedAt: Number(dates[index]), passage }];
    });
  });
}

/** @param {AppNote} note */
function summaryOf(note) {
  return { id: note.id(), title: note.name(), modifiedAt: Number(note.modificationDate()) };
}

export default defineScript({
  /** @param {{ allowlist: readonly string[] }} request */
  folders({ allowlist }) {
    const { folders, unmatched } = visibleFolders(allFolders(), allowlist);
    // A path can run through hidden folders, and an id that came from Notes needs no path to fall back on.
    /** @param {string[]} path */
    const masked = (path) => path.map((name, index) => (index === path.length - 1 ? name : ''));
    return { folders: folders.map((folder) => ({ ...folder, path: masked(folder.path) })), unmatched };
  },

  /** @param {{ folderIds: string[], search?: string }} request */
  find: ({ folderIds, search }) => folderIds.flatMap((folderId) => notesIn(folderId, search)),

  /**
   * Reads a note's plain text, and not its HTML, which holds every picture in full.
   * @param {{ folderIds: string[], id: string }} request
   */
  read({ folderIds, id }) {
    const app = notesApp();
    const folderId = folderIds.find((each) => app.folders.byId(each).notes.id().includes(id));
    if (!folderId) return undefined;
    const note = app.notes.byId(id);
    const row = {
      ...summaryOf(note),
      folderId,
      createdAt: Number(note.creationDate()),
      isLocked: note.passwordProtected(),
    };
    return {
      row,
      content: row.isLocked ? undefined : { text: note.plaintext(), attachments: note.attachments.name() },
    };
  },

  /**
   * @param {{ id: string, place: Place }} request
   * @returns {'missing' | 'locked' | 'embeds' | { text: string, html: string, modifiedAt: number }}
   */
  inspect(request) {
    const note = noteAt(request);
    if (!note) return 'missing';
    if (note.passwordProtected()) return 'locked';
    const text = note.plaintext();
    if (text.includes(PLACEHOLDER) || note.attachments.length > 0) return 'embeds';
    const html = note.body();
    return html.includes('<img') ? 'embeds' : { text, html, modifiedAt: Number(note.modificationDate()) };
  },

  /** @param {{ place: Place, html: string }} request */
  create({ place, html }) {
    const folder = folderAt(place);
    if (!folder) return undefined;
    const note = notesApp().Note({ body: html });
    aboutToChange();
    folder.notes.push(note);
    return { ...summaryOf(note), text: note.plaintext() };
  },

  /** @param {{ id: string, place: Place, expected: string, html: string }} request */
  rewrite(request) {
    const note = noteAt(request);
    if (!note || note.passwordProtected() || note.body() !== request.expected) return undefined;
    set(note, 'body', request.html);
    return { ...summaryOf(note), text: note.plaintext() };
  },

  /**
   * @param {{ id: string, place: Place, to: Place }} request
   * @returns {'missing' | 'locked' | 'shared' | 'ignored' | ReturnType<typeof summaryOf>}
   */
  move(request) {
    const [note, from, to] = [noteAt(request), folderAt(request.place), folderAt(request.to)];
    if (!note || !from || !to) return 'missing';
    if (note.passwordProtected()) return 'locked';
    if (from.shared() || to.shared()) return 'shared';
    aboutToChange();
    notesApp().move(note, { to });
    return to.notes.id().includes(request.id) ? summaryOf(note) : 'ignored';
  },
});
