/** Creating a note, and appending to one. */

import { AppError, invalidInput, quote } from '../../core/errors.ts';
import { type Applied, type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import type { Context } from '../../core/tools/definition.ts';
import { type Paragraph, STYLE } from './body/document.ts';
import { newParagraph, newSpan } from './body/paragraphs.ts';
import { draftOf, type WrittenText, warningsAbout } from './draft/draft.ts';
import type { VisibleFolder } from './folders.ts';
import { readForRewrite, rewrite, type SavedNote, verifySaved } from './rewrite.ts';
import { NoteScope } from './scope.ts';
import { asHtml, paragraphsOfHtml } from './scripting/paragraphs-html.ts';
import { notesScript } from './scripting/source.ts';
import { type NoteState, noteTarget } from './state.ts';
import type { AppendInput, CreateInput } from './tools.ts';

const FINAL = 'Creating a note or appending to one cannot be undone here. Edit or delete the note in Notes.';

function stateOf({ id, title, text }: SavedNote, folder: VisibleFolder): NoteState {
  return { ref: { id }, title, folderId: folder.id, characters: text.length };
}

function folderFor(scope: NoteScope, name: string | undefined): VisibleFolder {
  if (name) return scope.folder(name);
  const { folders } = scope.source;
  const [only, ...others] = folders.length === 1 ? folders : folders.filter(({ isDefault }) => isDefault);
  if (only && others.length === 0) return only;
  throw invalidInput('folder', `is required, as no single default folder is allowed. ${scope.choices()}`);
}

async function htmlOf(written: WrittenText, { warn }: Context, last?: Paragraph): Promise<string> {
  const draft = await draftOf(written, { formatting: true }, last);
  warningsAbout(draft, 'The user can add those in Notes.').forEach(warn);
  return asHtml(draft.paragraphs);
}

async function createStep(scope: NoteScope, { title, text, format, folder: name }: CreateInput): Promise<Step> {
  const folder = folderFor(scope, name);
  const html =
    asHtml([newParagraph([newSpan(title)], { style: STYLE.title })]) +
    (text ? await htmlOf({ text, format }, scope.context) : '');
  return {
    verb: 'create',
    label: `note ${quote(title)} in ${quote(folder.title)}`,
    after: { title, folder: folder.title, text },
    basis: folder.id,
    irreversible: [FINAL],
    isFinal: true,
    touches: [],
    async apply(): Promise<Applied> {
      const saved = await notesScript(scope.context).write('create', { place: folder, html });
      if (!saved)
        throw new AppError('not_found', `Notes does not show the folder ${quote(folder.title)}. Nothing was written.`);
      const created = [noteTarget(() => stateOf(saved, folder))];
      return { ...verifySaved(scope, folder, saved, html), created };
    },
  };
}

async function appendStep(scope: NoteScope, { id, text: added, format }: AppendInput): Promise<Step> {
  const note = await readForRewrite(scope, id);
  const { title, folder } = note;
  const html = note.body + (await htmlOf({ text: added, format }, scope.context, paragraphsOfHtml(note.body).at(-1)));
  let state = stateOf(note, folder);
  const before = { id, title, folder: folder.title };
  return {
    verb: 'update',
    label: `note ${quote(title)} in ${quote(folder.title)}, adding to its end`,
    before,
    after: { ...before, appended: added },
    basis: note.html,
    irreversible: [FINAL, ...note.notices],
    isFinal: true,
    touches: [noteTarget(() => state)],
    async apply(): Promise<Applied> {
      const { saved, ...applied } = await rewrite(scope, note, html);
      state = stateOf(saved, folder);
      return applied;
    },
  };
}

export async function planCreate(inputs: CreateInput[], context: Context): Promise<Plan> {
  const scope = await NoteScope.open(context);
  return { store: 'scripted', steps: await planEach(inputs, (input) => createStep(scope, input)) };
}

export async function planAppend(inputs: AppendInput[], context: Context): Promise<Plan> {
  const scope = await NoteScope.open(context);
  return { store: 'scripted', steps: await planEach(inputs, (input) => appendStep(scope, input)) };
}
