import { join } from 'node:path';
import { AppError, quote } from '../../../core/errors.ts';
import { passageOf } from '../../../core/search.ts';
import { policyOf } from '../../../core/settings/policy.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { type Database, openDatabase } from '../../../macos/sqlite.ts';
import { textBytes } from '../body/document.ts';
import { inflate, UnreadableNote } from '../body/protobuf.ts';
import { visibleFolders } from '../folders.ts';
import type { Note, NoteSource } from '../source.ts';
import { readNoteContent } from './content.ts';
import { NoteQueries, noteKey, type StoredNote } from './queries.ts';
import { NoteTextIndex, type Searchable, searchables } from './text-index.ts';

const DATABASE_PATH = 'Group Containers/group.com.apple.notes/NoteStore.sqlite';

const indexes = new WeakMap<Database, NoteTextIndex>();

export async function storedNotes({
  settings,
  policy,
  warn,
}: Pick<Context, 'settings' | 'policy' | 'warn'>): Promise<NoteSource> {
  const database = await openDatabase('Notes', join(settings.library, DATABASE_PATH));
  const index = indexes.get(database) ?? new NoteTextIndex();
  indexes.set(database, index);
  const queries = database.cached('queries', () => new NoteQueries(database));
  const folderTree = () =>
    database.cached('folders', () => visibleFolders(queries.folders(), policyOf(policy, 'notes').allowlist));
  const visibleIds = (): string[] => folderTree().folders.map(({ id }) => id);
  const notes = (): StoredNote[] => database.cached('notes', () => queries.notes(visibleIds()));
  const one = (id: string): StoredNote | undefined =>
    queries.notes(visibleIds(), noteKey(id)).find((note) => note.id === id);

  async function search(folderIds: Set<string>, wanted: string): Promise<StoredNote[]> {
    const all = database.cached('searchables', (): Searchable[] => {
      const current = database.snapshot(() => searchables(queries, notes()));
      index.keepOnly(current);
      return current;
    });
    const inFolders = all.filter(({ note }) => folderIds.has(note.folderId));
    const { found, unread } = await index.search(queries, inFolders, wanted);
    for (const { title } of unread) warn(`The body of ${quote(title)} cannot be read, so only its title was searched.`);
    return found;
  }

  function withContent(note: StoredNote | undefined): Note | undefined {
    if (!note || note.isLocked) return note;
    try {
      return { ...note, link: queries.link(note.key), content: readNoteContent(queries, note.key, warn) };
    } catch (error) {
      if (!(error instanceof UnreadableNote)) throw error;
      throw new AppError(
        'store_error',
        `The note ${quote(note.title)} cannot be read: ${error.message}. Open it in Notes.`,
      );
    }
  }

  return {
    name: 'notes',
    ...folderTree(),
    async find(folderIds, wanted) {
      const ids = new Set(folderIds);
      return wanted ? search(ids, wanted) : notes().filter(({ folderId }) => ids.has(folderId));
    },
    passage({ id, isLocked }, wanted) {
      const data = isLocked ? undefined : queries.bodies([noteKey(id)]).get(noteKey(id));
      try {
        const text = data && Buffer.from(textBytes(inflate(data))).toString();
        // The first line is the title, which the record has already.
        return text && passageOf(text.slice(text.indexOf('\n') + 1).replaceAll('\ufffc', ''), wanted);
      } catch (error) {
        if (error instanceof UnreadableNote) return undefined;
        throw error;
      }
    },
    get: async (id) => database.snapshot(() => withContent(one(id))),
    async visibility(id) {
      const note = one(id);
      if (note) return note.isLocked ? 'locked' : 'visible';
      return queries.hasSaved(id) ? 'hidden' : 'visible';
    },
  };
}
