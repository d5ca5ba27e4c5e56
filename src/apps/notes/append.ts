/** Adding to the end of a note: through the shortcut where that can reach it, and else by rewriting it. */
import { invalidInput, notFound, quote } from '../../core/errors.ts';
import { type Applied, type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import type { Context } from '../../core/tools/definition.ts';
import { diskAccessGrantee } from '../../macos/disk-access.ts';
import { shortcutStatus } from '../../macos/generated-shortcuts/proof.ts';
import { STYLE } from './body/document.ts';
import { isBlank } from './body/paragraphs.ts';
import { type Draft, draftOf, SCRIPT_WRITES, warningsAbout } from './draft/draft.ts';
import { continuingChecklist } from './draft/lists.ts';
import type { VisibleFolder } from './folders.ts';
import { readForRewrite, rewrite, type SavedNote, savedRecord } from './rewrite.ts';
import { lockedNote, NoteScope } from './scope.ts';
import { asHtml, paragraphsOfHtml } from './scripting/paragraphs-html.ts';
import { lookupScript, storedBody } from './shortcut/read-back.ts';
import { NOTES_SHORTCUT, type NotesShortcutStatus } from './shortcut/workflow.ts';
import { additionOf, appendByName, setupAdvice, UNREACHABLE, writableBy } from './shortcut/write.ts';
import { CANNOT_BE_UNDONE, noteTarget, stateOf } from './state.ts';
import type { AppendInput } from './tools.ts';

/** One way to make the append. */
interface Route {
  note: SavedNote;
  folder: VisibleFolder;
  draft: Draft;
  basis: unknown;
  notices: string[];
  write(): Promise<Applied & { saved: SavedNote }>;
}

/** `advice` says why the shortcut is not used. */
async function byRewriting(scope: NoteScope, input: AppendInput, advice: string): Promise<Route> {
  const note = await readForRewrite(scope, input.id, advice);
  const draft = await draftOf(input, SCRIPT_WRITES, paragraphsOfHtml(note.body).at(-1));
  warningsAbout(draft, advice).forEach(scope.context.warn);
  const notices = note.notices.map((notice) => `${notice} ${advice}`);
  const write = (): ReturnType<Route['write']> => rewrite(scope, note, note.body + asHtml(draft.paragraphs));
  return { note, folder: note.folder, draft, basis: note.html, notices, write };
}

async function byShortcut(
  scope: NoteScope,
  input: AppendInput,
  status: NotesShortcutStatus,
): Promise<Route | undefined> {
  const { context } = scope;
  if (!status.shortcutId) return undefined;
  const { note: listed, folder } = await scope.get(input.id);
  const note = await lookupScript(context).read('read', { id: input.id, place: folder, comparesNames: true });
  if (note === 'missing') throw notFound('Note', input.id);
  if (note === 'locked') throw lockedNote(listed.title);
  if (!note.isOnlyOfItsName) return undefined;

  const { paragraphs } = (await storedBody(context, note)) ?? {};
  const writable = writableBy(status);
  let draft = await draftOf(input, writable, paragraphs?.at(-1));
  const last = paragraphs?.findLast((paragraph) => !isBlank(paragraph) || paragraph.style === STYLE.checklist);
  if (last?.style === STYLE.checklist) draft = continuingChecklist(draft, writable, input.format);
  else if (!paragraphs && draft.paragraphs[0]?.style === undefined) {
    const cause =
      scope.source.name === 'scripted' ? `${diskAccessGrantee()} lacks Full Disk Access` : 'Notes has not yet saved it';
    context.warn(
      `Whether the note ends in a checklist cannot be seen, as ${cause}, so lines are added as plain lines. To add an item, give "- [ ] text" with format markdown.`,
    );
  }
  warningsAbout(draft, setupAdvice(status)).forEach(context.warn);
  const addition = additionOf(status.shortcutId, draft.paragraphs, last);
  async function write(): ReturnType<Route['write']> {
    const { saved, failure } = await appendByName(context, before, addition);
    return { saved, failure, records: [savedRecord(scope, saved, folder)], changed: ['text'] };
  }
  const before = { ...note, place: folder, paragraphs };
  return { note, folder, draft, basis: [note.title, addition.blocks], notices: [], write };
}

async function appendStep(scope: NoteScope, input: AppendInput): Promise<Step> {
  const status = await shortcutStatus(NOTES_SHORTCUT, scope.context.settings);
  const { note, folder, draft, basis, notices, write } =
    (await byShortcut(scope, input, status)) ??
    (await byRewriting(scope, input, status.shortcutId ? UNREACHABLE : setupAdvice(status)));
  if (draft.paragraphs.every(isBlank)) throw invalidInput('text', 'holds only marks, and no words to add.');
  let state = stateOf(note, folder);
  const before = { id: note.id, title: note.title, folder: folder.title };
  return {
    verb: 'update',
    label: `note ${quote(note.title)} in ${quote(folder.title)}, adding to its end`,
    before,
    after: { ...before, appended: input.text },
    basis,
    irreversible: [CANNOT_BE_UNDONE, ...notices],
    isFinal: true,
    touches: [noteTarget(() => state)],
    async apply(): Promise<Applied> {
      const { saved, ...applied } = await write();
      state = stateOf(saved, folder);
      return applied;
    },
  };
}

export async function planAppend(inputs: AppendInput[], context: Context): Promise<Plan> {
  const scope = await NoteScope.open(context);
  return { store: 'scripted', steps: await planEach(inputs, (input) => appendStep(scope, input)) };
}
