/** Creating a note: by script, or through the shortcut if its Markdown has headings, tables or checklists. */
import { AppError, invalidInput, quote, toAppError } from '../../core/errors.ts';
import { type Applied, type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import type { Context } from '../../core/tools/definition.ts';
import { shortcutStatus } from '../../macos/generated-shortcuts/proof.ts';
import { STYLE } from './body/document.ts';
import { isHeading, newParagraph, newSpan } from './body/paragraphs.ts';
import { type Draft, draftOf, needsShortcut, SCRIPT_WRITES, warningsAbout } from './draft/draft.ts';
import type { VisibleFolder } from './folders.ts';
import { rewrite, type SavedNote, savedRecord, verifySaved } from './rewrite.ts';
import { NoteScope } from './scope.ts';
import { asHtml } from './scripting/paragraphs-html.ts';
import { notesScript } from './scripting/source.ts';
import { lookupScript } from './shortcut/read-back.ts';
import { NOTES_SHORTCUT } from './shortcut/workflow.ts';
import {
  type Addition,
  additionOf,
  appendByName,
  createInDefaultFolder,
  setupAdvice,
  UNREACHABLE,
  type Written,
  writableBy,
} from './shortcut/write.ts';
import { CANNOT_BE_UNDONE, noteTarget, stateOf } from './state.ts';
import type { CreateInput } from './tools.ts';

interface NewNote {
  title: string;
  folder: VisibleFolder;
  /** The text as a script would write it. */
  scripted: Draft;
}

type Created = Written & { folder: VisibleFolder };

function folderFor(scope: NoteScope, name: string | undefined): VisibleFolder {
  if (name) return scope.folder(name);
  const { folders } = scope.source;
  const [only, ...others] = folders.length === 1 ? folders : folders.filter(({ isDefault }) => isDefault);
  if (only && others.length === 0) return only;
  throw invalidInput('folder', `is required, as no single default folder is allowed. ${scope.choices()}`);
}

function htmlOf(title: string, text?: Draft): string {
  return asHtml([newParagraph([newSpan(title)], { style: STYLE.title }), ...(text?.paragraphs ?? [])]);
}

async function saveHtml(
  { context }: NoteScope,
  folder: VisibleFolder,
  html: string,
): Promise<SavedNote & { html: string }> {
  const saved = await notesScript(context).write('create', { place: folder, html });
  if (saved) return saved;
  throw new AppError('not_found', `Notes does not show the folder ${quote(folder.title)}. Nothing was written.`);
}

async function byScript(scope: NoteScope, { title, folder, scripted }: NewNote): Promise<Created> {
  const html = htmlOf(title, scripted);
  const saved = await saveHtml(scope, folder, html);
  return { saved, folder, failure: verifySaved(scope, folder, saved, html).failure };
}

/**
 * Shortcuts makes a note in the default folder, whatever its name, and a script then moves it. Undefined if that would
 * take the text through a hidden folder or another account.
 */
async function byShortcut(
  scope: NoteScope,
  { title, folder }: NewNote,
  addition: Addition,
): Promise<Created | undefined> {
  const { context } = scope;
  const place = scope.source.folders.find(({ isDefault, account }) => isDefault && account === folder.account);
  const knownIds = place && (await lookupScript(context).read('defaultFolderNotes', { place, to: folder }));
  if (!place || !knownIds) return undefined;
  const written = await createInDefaultFolder(context, { title, place, knownIds }, addition);
  if (place === folder) return { ...written, folder };
  const moving = notesScript(context).write('move', { id: written.saved.id, place, to: folder });
  if (typeof (await moving.catch(() => 'failed')) !== 'string') return { ...written, folder };
  const message = `${quote(title)} was made in ${quote(place.title)}, but not seen to move to ${quote(folder.title)}. Move it, and do not create it again.`;
  return { ...written, folder: place, failure: new AppError('not_saved', message) };
}

/** A script makes the title in its folder, and the shortcut adds the text, if it can reach the note by that name. */
async function byScriptAndShortcut(
  scope: NoteScope,
  { title, folder, scripted }: NewNote,
  addition: Addition,
): Promise<Created> {
  const { context } = scope;
  const saved = await saveHtml(scope, folder, htmlOf(title));
  try {
    const note = await lookupScript(context).read('read', { id: saved.id, place: folder, comparesNames: true });
    if (typeof note !== 'string' && note.isOnlyOfItsName)
      return { ...(await appendByName(context, { ...note, place: folder }, addition)), folder };
    warningsAbout(scripted, UNREACHABLE).forEach(context.warn);
    return { ...(await rewrite(scope, { ...saved, folder }, htmlOf(title, scripted))), folder };
  } catch (error) {
    const { code, message } = toAppError(error);
    const said = `${quote(title)} was made, but its text was not seen to arrive. Read it, and append what is missing. ${message}`;
    return { saved, folder, failure: new AppError(code === 'outcome_unknown' ? code : 'not_saved', said) };
  }
}

/** Chooses how to write the note, and warns of the Markdown that this way cannot write. */
async function writerFor(scope: NoteScope, input: CreateInput, folder: VisibleFolder): Promise<() => Promise<Created>> {
  const { settings, warn } = scope.context;
  const { title, text, format } = input;
  const scripted: Draft = text
    ? await draftOf({ text, format }, SCRIPT_WRITES)
    : { paragraphs: [], unwritable: new Set() };
  const note = { title, folder, scripted };
  const status = needsShortcut(scripted) ? await shortcutStatus(NOTES_SHORTCUT, settings) : {};
  const draft = text && status.shortcutId ? await draftOf({ text, format }, writableBy(status)) : undefined;
  const gains = draft?.paragraphs.some((each) => each.table || isHeading(each) || each.style === STYLE.checklist);
  warningsAbout(draft && gains ? draft : scripted, setupAdvice(status)).forEach(warn);
  if (!status.shortcutId || !draft || !gains) return () => byScript(scope, note);
  const addition = additionOf(status.shortcutId, draft.paragraphs, newParagraph());
  return async () =>
    (status.abilities?.creates && (await byShortcut(scope, note, addition))) ||
    byScriptAndShortcut(scope, note, addition);
}

async function createStep(scope: NoteScope, input: CreateInput): Promise<Step> {
  const { title, text } = input;
  const wanted = folderFor(scope, input.folder);
  const write = await writerFor(scope, input, wanted);
  return {
    verb: 'create',
    label: `note ${quote(title)} in ${quote(wanted.title)}`,
    after: { title, folder: wanted.title, text },
    basis: wanted.id,
    irreversible: [CANNOT_BE_UNDONE],
    isFinal: true,
    touches: [],
    async apply(): Promise<Applied> {
      const { saved, folder, failure } = await write();
      return {
        records: [savedRecord(scope, saved, folder)],
        created: [noteTarget(() => stateOf(saved, folder))],
        failure,
      };
    },
  };
}

export async function planCreate(inputs: CreateInput[], context: Context): Promise<Plan> {
  const scope = await NoteScope.open(context);
  return { store: 'scripted', steps: await planEach(inputs, (input) => createStep(scope, input)) };
}
