import * as z from 'zod';
import type { Policy } from '../../core/settings/policy.ts';
import { date, LIMITS, paging, reference, search, text, title } from '../../core/tools/arguments.ts';
import { type Restriction, readAction, type Tool, writeAction } from '../../core/tools/definition.ts';

const folder = reference.optional().describe('Path or id');
const lines = text(LIMITS.note).overwrite((value) => value.replace(/\r\n?|\u2029/g, '\n'));

const format = z
  .enum(['plain', 'markdown'])
  .optional()
  .describe('markdown gives headings, lists, checklists, tables, bold, links');

const foldersInput = z.object(paging);
const searchInput = z.object({
  search: search.optional(),
  folder,
  startDate: date.optional().describe('Last edited from; "november" is that month, "since november" runs to today'),
  endDate: date.optional(),
  ...paging,
});
const readInput = z.object({ id: reference, cursor: paging.cursor });
const createInput = z.object({
  title: title.refine((value) => !/[\r\n\u2028\u2029]/.test(value), 'must be one line; put the rest in text'),
  text: lines.optional(),
  format,
  folder,
});
const appendInput = z.object({
  id: reference,
  text: lines.refine((value) => value.trim() !== '', 'holds only spaces'),
  format,
});
const replaceInput = z.object({
  id: reference,
  oldText: lines.describe('Exact words to replace, which occur once, without Markdown marks'),
  newText: lines.optional(),
  removeText: z.boolean().optional().describe('Take oldText out'),
});
const moveInput = z.object({ id: reference, folder: reference });

export type FoldersInput = z.output<typeof foldersInput>;
export type SearchInput = z.output<typeof searchInput>;
export type ReadInput = z.output<typeof readInput>;
export type CreateInput = z.output<typeof createInput>;
export type AppendInput = z.output<typeof appendInput>;
export type ReplaceInput = z.output<typeof replaceInput>;
export type MoveInput = z.output<typeof moveInput>;

export const NO_REPLACING = 'private mode never replaces text in a note';

function unlessPrivate(...restrictions: Restriction[]): (policy: Policy) => Restriction[] {
  return ({ isPrivate }) => (isPrivate ? restrictions : []);
}

export const notesTool: Tool = {
  name: 'notes',
  noun: 'notes',
  title: 'Notes',
  app: 'notes',
  source: 'apple-notes',
  readTool: {
    name: 'notes_read',
    title: 'Read notes',
    description:
      'Read Apple Notes. search matches titles and bodies and lists titles, newest first (all, without search). read gives one note as Markdown.',
  },
  description:
    'Create a note in Apple Notes, add to it, replace some of its text or move it. Only replace and move can be undone.',
  columns: ['title', 'folder', 'account', 'noteCount', 'lastModifiedDate', 'isLocked', 'id'],
  actions: {
    folders: readAction({
      description: 'List the allowed folders',
      done: 'Read note folders.',
      input: foldersInput,
      load: async () => (await import('./search.ts')).readFolders,
    }),
    search: readAction({
      description: 'List notes, newest first, or those whose title or body holds some words',
      done: 'Searched notes.',
      input: searchInput,
      restrict: unlessPrivate(
        ...['startDate', 'endDate'].map((argument) => ({
          argument,
          reason: 'private mode hides when a note was edited',
        })),
      ),
      load: async () => (await import('./search.ts')).searchNotes,
    }),
    read: readAction({
      description: 'Read one note as Markdown',
      done: 'Read the note.',
      input: readInput,
      load: async () => (await import('./read.ts')).readNote,
    }),
    create: writeAction({
      description: 'Create a note from plain text or Markdown',
      done: 'Created note.',
      effect: 'write',
      input: createInput,
      load: async () => (await import('./create.ts')).planCreate,
    }),
    append: writeAction({
      description: 'Add text to the end of a note, or items to the checklist that it ends in',
      done: 'Appended to the note.',
      effect: 'write',
      input: appendInput,
      load: async () => (await import('./append.ts')).planAppend,
    }),
    replace: writeAction({
      description: 'Change one exact piece of text in a note, unless that would damage it',
      done: 'Replaced text in the note.',
      effect: 'write',
      input: replaceInput,
      restrict: unlessPrivate({ reason: NO_REPLACING }),
      load: async () => (await import('./replace.ts')).planReplace,
    }),
    move: writeAction({
      description: 'Move a note to another folder of its account',
      done: 'Moved the note.',
      effect: 'write',
      input: moveInput,
      bulk: { idArgument: 'id' },
      load: async () => (await import('./move.ts')).planMove,
    }),
  },
};
