/** Reading and writing notes through Notes.app. A locked note can be readable here, so each read tests the flag first. */
import { aboutToChange, defineScript, set } from '../../../macos/jxa/script.js';
import { visibleFolders } from '../folders.ts';
import { allFolders, folderAt, noteAt, notesApp, readColumns, summaryOf } from './app.js';

/** @import { NoteRow } from '../source.ts' */
/** @import { Place } from './app.js' */

const PLACEHOLDER = '\ufffc';

/**
 * @param {string} folderId
 * @param {boolean} withText
 * @returns {(NoteRow & { text: string })[]}
 */
function notesIn(folderId, withText) {
  const { notes } = notesApp().folders.byId(folderId);
  return readColumns(notes, (ids) => {
    if (ids.length === 0) return [];
    const [titles, dates, texts] = [notes.name(), notes.modificationDate(), withText ? notes.plaintext() : []];
    const locks = notes.passwordProtected();
    return ids.map((id, index) => {
      const [title, isLocked] = [titles[index] ?? '', locks[index] !== false];
      const text = isLocked ? '' : (texts[index] ?? '');
      return { id, folderId, title, isLocked, modifiedAt: Number(dates[index]), text };
    });
  });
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

  /** @param {{ folderIds: string[], withText?: boolean }} request */
  find: ({ folderIds, withText = false }) => folderIds.flatMap((folderId) => notesIn(folderId, withText)),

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
    return { ...summaryOf(note), text: note.plaintext(), html: note.body() };
  },

  /** @param {{ id: string, place: Place, expected: string, html: string }} request */
  rewrite(request) {
    const note = noteAt(request);
    if (!note || note.passwordProtected() || note.body() !== request.expected) return undefined;
    set(note, 'body', request.html);
    return { ...summaryOf(note), text: note.plaintext(), html: note.body() };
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
