/** Creating and appending, the only two writes. Both are read back from the app. */
import { AppError, invalidInput, notFound, quote } from '../../core/errors.ts';
import { type Applied, type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { VisibleFolder } from './folders.ts';
import { type NoteState, noteTarget } from './history.ts';
import { lockedNote, NoteScope } from './scope.ts';
import { fragileInHtml, linesAsHtml, sameWords, titleAsHtml, writableBody } from './scripting/html.ts';
import { notesApp } from './scripting/source.ts';
import type { AppendInput, CreateInput } from './tools.ts';

const FINAL = 'Changes to notes cannot be undone here. Edit or delete the note in Notes.';

interface ReadBack {
  id: string;
  title: string;
  text: string;
  modifiedAt: number;
}

function stateOf({ id, title, text }: Omit<ReadBack, 'modifiedAt'>, folder: VisibleFolder): NoteState {
  return { ref: { id }, title, folderId: folder.id, characters: text.length };
}

function outcomeOf(scope: NoteScope, folder: VisibleFolder, saved: ReadBack, expected: string): Applied {
  const records = [scope.record({ ...saved, folderId: folder.id, isLocked: false })];
  if (!sameWords(saved.text, expected)) {
    const message = `Notes took the change, but ${quote(saved.title)} does not hold the text that was sent. Look at it in Notes before repeating this.`;
    return { records, failure: new AppError('not_saved', message) };
  }
  if (saved.text.trim() !== expected.trim()) scope.context.warn('Notes changed some spaces or blank lines.');
  return { records };
}

function folderFor(scope: NoteScope, name: string | undefined): VisibleFolder {
  if (name) return scope.folder(name);
  const { folders } = scope.source;
  const [only, ...others] = folders.length === 1 ? folders : folders.filter(({ isDefault }) => isDefault);
  if (only && others.length === 0) return only;
  throw invalidInput('folder', `is required, as no single default folder is allowed. ${scope.choices()}`);
}

function createStep(scope: NoteScope, { title, text, folder: name }: CreateInput): Step {
  const folder = folderFor(scope, name);
  const html = titleAsHtml(title) + (text ? linesAsHtml(text) : '');
  return {
    verb: 'create',
    label: `note ${quote(title)} in ${quote(folder.title)}`,
    after: { title, folder: folder.title, text },
    basis: folder.id,
    irreversible: [FINAL],
    isFinal: true,
    touches: [],
    async apply(): Promise<Applied> {
      const saved = await notesApp(scope.context).write('create', { place: folder, html });
      if (!saved)
        throw new AppError('not_found', `Notes does not show the folder ${quote(folder.title)}. Nothing was written.`);
      const created = [noteTarget(() => stateOf(saved, folder))];
      return { ...outcomeOf(scope, folder, saved, `${title}\n${text ?? ''}`), created };
    },
  };
}

function wouldLose(title: string, losses: string[]): AppError {
  return new AppError(
    'unsupported',
    `Notes can append only by rewriting the whole note, and ${quote(title)} could lose: ${[...new Set(losses)].join('; ')}. Nothing was written. Create a new note instead, or add the text in Notes.`,
  );
}

/** The note as the app has it now, if all of it would survive being written back. */
async function rewritable(scope: NoteScope, id: string) {
  const { note, content, folder } = await scope.get(id);
  const { title } = note;
  if (content.fragile.length > 0) throw wouldLose(title, content.fragile);
  const live = await notesApp(scope.context).read('inspect', { id, place: folder });
  if (live === 'missing') throw notFound('Note', id);
  if (live === 'locked') throw lockedNote(title);
  if (live === 'embeds') throw wouldLose(title, ['attachments, tables or tags']);
  const isCleared = content.storedText !== undefined && sameWords(content.storedText, live.text);
  const losses = fragileInHtml(live.html, isCleared);
  const body = writableBody(live.html, live.text);
  if (losses.length > 0 || body === undefined)
    throw wouldLose(title, losses.length > 0 ? losses : ['some of its text']);
  return { title, folder, body, ...live };
}

async function appendStep(scope: NoteScope, { id, text: added }: AppendInput): Promise<Step> {
  const { title, folder, body, text, html } = await rewritable(scope, id);
  let state = stateOf({ id, title, text }, folder);
  const before = { id, title, folder: folder.title };
  return {
    verb: 'update',
    label: `note ${quote(title)} in ${quote(folder.title)}, adding to its end`,
    before,
    after: { ...before, appended: added },
    basis: html,
    irreversible: [FINAL],
    isFinal: true,
    touches: [noteTarget(() => state)],
    async apply(): Promise<Applied> {
      const request = { id, place: folder, expected: html, html: body + linesAsHtml(added) };
      const saved = await notesApp(scope.context).write('rewrite', request);
      if (!saved) throw new AppError('conflict', 'The note changed just now, so nothing was written. Try again.');
      state = stateOf(saved, folder);
      return { ...outcomeOf(scope, folder, saved, `${text}\n${added}`), changed: ['text'] };
    },
  };
}

export async function planCreate(inputs: CreateInput[], context: Context): Promise<Plan> {
  const scope = await NoteScope.open(context);
  return { store: 'scripted', steps: await planEach(inputs, async (input) => createStep(scope, input)) };
}

export async function planAppend(inputs: AppendInput[], context: Context): Promise<Plan> {
  const scope = await NoteScope.open(context);
  return { store: 'scripted', steps: await planEach(inputs, (input) => appendStep(scope, input)) };
}
