import { fold } from '../../../core/names.ts';
import { foldedMatcherOf } from '../../../core/search/match.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { type ScriptRunner, scriptRunner } from '../../../macos/osascript.ts';
import { plainAsMarkdown } from '../body/markdown.ts';
import type { NoteRow, NoteSource } from '../source.ts';
import script from './notes.jxa.js';

const LACKS =
  'Notes was read through scripting, as Full Disk Access is not granted. That is slower, and cannot see or search headings, lists, ticks, links, tags or tables.';

export function notesScript({ settings }: Pick<Context, 'settings'>): ScriptRunner<(typeof script)['operations']> {
  return scriptRunner('Notes', script, settings.helper);
}

export async function scriptedNotes(context: Context, allowlist: readonly string[]): Promise<NoteSource> {
  const app = notesScript(context);
  const library = await app.read('folders', { allowlist });
  const visibleIds = library.folders.map(({ id }) => id);
  let everything: Promise<NoteRow[]> | undefined;
  return {
    name: 'scripted',
    ...library,
    list: (folderIds) => app.read('find', { folderIds }),
    async texts(folderIds) {
      context.warn(LACKS);
      const rows = await app.read('find', { folderIds, withText: true });
      const folded = rows.map(({ title, text }) => [fold(title), fold(text)]);
      return {
        find(query) {
          const matches = foldedMatcherOf(query);
          return rows.filter((_, index) => matches(folded[index] ?? []));
        },
        textOf: ({ id }) => rows.find((row) => row.id === id)?.text ?? '',
      };
    },
    async get(id) {
      const { row, content } = (await app.read('read', { folderIds: visibleIds, id })) ?? {};
      if (!row || !content) return row;
      context.warn(LACKS);
      const markdown = plainAsMarkdown(content.text).replaceAll('\ufffc', '[attachment, table or tag]').trim();
      const attachments = content.attachments.filter((name) => name !== null);
      return { ...row, content: { markdown, attachments, tags: [], fragile: [] } };
    },
    async visibility(id) {
      everything ??= app.read('find', { folderIds: visibleIds });
      const note = (await everything).find((each) => each.id === id);
      if (!note) return 'hidden';
      return note.isLocked ? 'locked' : 'visible';
    },
  };
}
