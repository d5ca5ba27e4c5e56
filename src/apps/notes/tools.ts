import * as z from 'zod';
import { LIMITS, paging, reference, search, text, title } from '../../core/tools/arguments.ts';
import { readAction, type Tool, writeAction } from '../../core/tools/definition.ts';

const folder = reference.optional().describe('Path or id');
const lines = text(LIMITS.note).overwrite((value) => value.replace(/\r\n?/g, '\n'));

const foldersInput = z.object(paging);
const searchInput = z.object({ search: search.optional(), folder, ...paging });
const readInput = z.object({ id: reference, cursor: paging.cursor });
const createInput = z.object({
  title: title.refine((value) => !/[\r\n]/.test(value), 'must be one line; put the rest in text'),
  text: lines.optional().describe('Plain text; markup stays literal'),
  folder,
});
const appendInput = z.object({
  id: reference,
  text: lines.refine((value) => value.trim() !== '', 'holds only spaces'),
});

export type FoldersInput = z.output<typeof foldersInput>;
export type SearchInput = z.output<typeof searchInput>;
export type ReadInput = z.output<typeof readInput>;
export type CreateInput = z.output<typeof createInput>;
export type AppendInput = z.output<typeof appendInput>;

export const notesTool: Tool = {
  name: 'notes',
  noun: 'notes',
  title: 'Notes',
  app: 'notes',
  source: 'apple-notes',
  description:
    'Apple Notes. search matches titles and bodies and lists titles, newest first (all, without search). read gives one note as Markdown. Writes cannot be undone.',
  columns: ['title', 'folder', 'account', 'noteCount', 'lastModifiedDate', 'isLocked', 'id'],
  actions: {
    folders: readAction({
      description: 'List the allowed folders',
      done: 'Read note folders.',
      input: foldersInput,
      load: async () => (await import('./search.ts')).readFolders,
    }),
    search: readAction({
      description: 'List notes, newest first, or those whose title or body holds some text',
      done: 'Searched notes.',
      input: searchInput,
      load: async () => (await import('./search.ts')).searchNotes,
    }),
    read: readAction({
      description: 'Read one note as Markdown',
      done: 'Read the note.',
      input: readInput,
      load: async () => (await import('./read.ts')).readNote,
    }),
    create: writeAction({
      description: 'Create a note from plain text',
      done: 'Created note.',
      effect: 'write',
      input: createInput,
      load: async () => (await import('./write.ts')).planCreate,
    }),
    append: writeAction({
      description: 'Add plain text to the end of a note, unless that would damage it',
      done: 'Appended to the note.',
      effect: 'write',
      input: appendInput,
      load: async () => (await import('./write.ts')).planAppend,
    }),
  },
};
