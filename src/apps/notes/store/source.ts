import { join } from 'node:path';
import { AppError, quote } from '../../../core/errors.ts';
import { foldedMatcherOf } from '../../../core/search/match.ts';
import { policyOf } from '../../../core/settings/policy.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { type Database, openDatabase } from '../../../macos/sqlite.ts';
import { UnreadableNote } from '../body/protobuf.ts';
import { visibleFolders } from '../folders.ts';
import type { Note, NoteSource, NoteTexts } from '../source.ts';
import { readNoteContent } from './content.ts';
import { NoteQueries, noteKey, type StoredNote } from './queries.ts';
import { NoteTextIndex, type Searchable, searchables, textsOf } from './text-index.ts';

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

  function linkTarget(link: string): string | undefined {
    const key = queries.linkedKey(link);
    return key === undefined ? undefined : queries.notes(visibleIds(), key)[0]?.id;
  }

  async function texts(folderIds: string[]): Promise<NoteTexts> {
    const all = database.cached('searchables', (): Searchable[] => {
      const current = database.snapshot(() => searchables(queries, notes()));
      index.keepOnly(current);
      return current;
    });
    const ids = new Set(folderIds);
    const inFolders = all.filter(({ note }) => ids.has(note.folderId));
    return {
      find(query) {
        const { found, unread } = index.search(queries, inFolders, foldedMatcherOf(query));
        for (const { title } of unread)
          warn(`The body of ${quote(title)} cannot be read, so only its title was searched.`);
        return found;
      },
      textOf({ id, isLocked }) {
        const key = noteKey(id);
        const { attachments = [] } = inFolders.find(({ note }) => note.key === key) ?? {};
        return isLocked ? '' : (textsOf(queries.bodies([key]).get(key), attachments)?.join('\n') ?? '');
      },
    };
  }

  function withContent(note: StoredNote | undefined): Note | undefined {
    if (!note || note.isLocked) return note;
    try {
      return { ...note, link: queries.link(note.key), content: readNoteContent(queries, note.key, warn, linkTarget) };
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
    async list(folderIds) {
      const ids = new Set(folderIds);
      return notes().filter(({ folderId }) => ids.has(folderId));
    },
    texts,
    linkTarget,
    get: async (id) => database.snapshot(() => withContent(one(id))),
    async visibility(id) {
      const note = one(id);
      if (note) return note.isLocked ? 'locked' : 'visible';
      return queries.hasSaved(id) ? 'hidden' : 'visible';
    },
  };
}
