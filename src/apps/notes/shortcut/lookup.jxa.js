/** What the shortcut's writes and its self-test ask of Notes.app, which knows notes by id and is never behind. */
import { fold } from '../../../core/names.ts';
import { aboutToChange, defineScript } from '../../../macos/jxa/script.js';
import { folderAt, noteAt, notesApp, readColumns, summaryOf } from '../scripting/app.js';

/** @import { Place } from '../scripting/app.js' */

/** Every note in every account, with hidden and deleted ones. Their names never leave this script. */
function allNotes() {
  const { notes } = notesApp();
  return readColumns(notes, (ids) => {
    const names = ids.length > 0 ? notes.name() : [];
    return ids.map((id, index) => ({ id, name: names[index] ?? '' }));
  });
}

/**
 * How Shortcuts compares names is not known, so case, accents and spaces are ignored.
 * @param {string} name
 */
const loose = (name) => fold(name).replace(/\s+/g, ' ').trim();

export default defineScript({
  /**
   * @param {{ id: string, place: Place, comparesNames?: boolean }} request
   * @returns {'missing' | 'locked' | ReturnType<typeof summaryOf> & { text: string, isOnlyOfItsName?: boolean }}
   */
  read(request) {
    const note = noteAt(request);
    if (!note) return 'missing';
    if (note.passwordProtected()) return 'locked';
    const read = { ...summaryOf(note), text: note.plaintext() };
    if (!request.comparesNames) return read;
    const own = loose(read.title);
    const hasTwin = allNotes().some(({ id, name }) => id !== request.id && loose(name) === own);
    return { ...read, isOnlyOfItsName: own !== '' && !hasTwin };
  },

  /**
   * The ids of the notes in `place`, if that is where new notes go, and one could be moved from there to `to`.
   * @param {{ place: Place, to: Place }} request
   */
  defaultFolderNotes({ place, to }) {
    const [folder, destination] = [folderAt(place), folderAt(to)];
    if (!folder || !destination || folder.shared() || destination.shared()) return undefined;
    return folder.id() === notesApp().defaultAccount.defaultFolder.id() ? folder.notes.id() : undefined;
  },

  /**
   * Makes the self-test's folder in the default account.
   * @param {{ name: string }} request
   * @returns {{ throwaway: Place, defaultFolder: Place }}
   */
  createThrowaway({ name }) {
    const app = notesApp();
    const [account, folder] = [app.defaultAccount.name(), app.Folder({ name })];
    const { defaultFolder } = app.defaultAccount;
    aboutToChange();
    app.defaultAccount.folders.push(folder);
    return {
      throwaway: { id: folder.id(), account, path: [name] },
      defaultFolder: { id: defaultFolder.id(), account, path: [defaultFolder.name()] },
    };
  },

  /**
   * Deletes by name, since a create that failed may have gone through, and a note may not have reached the folder.
   * @param {{ name: string }} request The folder's random name, which is in the title of each of the self-test's notes.
   */
  deleteThrowaway({ name }) {
    const app = notesApp();
    aboutToChange();
    for (const note of allNotes()) if (note.name.includes(` in ${name}`)) app.delete(app.notes.byId(note.id));
    const { folders } = app.defaultAccount;
    if (folders.name().includes(name)) app.delete(folders.byName(name));
  },
});
