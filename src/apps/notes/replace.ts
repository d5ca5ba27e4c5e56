/** Replacing one exact piece of a note's text. */
import { digest } from '../../core/digest.ts';
import { AppError, invalidInput, quote } from '../../core/errors.ts';
import { type Applied, type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import type { Context } from '../../core/tools/definition.ts';
import { type RewritableNote, readForRewrite, rewrite, savedRecord } from './rewrite.ts';
import { NoteScope } from './scope.ts';
import { applySplice, plainText, type Splice, trimSplice, withPlainSpaces } from './scripting/splice.ts';
import { type NoteState, noteTarget } from './state.ts';
import type { ReplaceInput } from './tools.ts';

type Piece = NonNullable<NoteState['piece']>;

function hashAround(text: string, at: number, length: number): string {
  return digest([text.slice(0, at), text.slice(at + length).trimEnd()]).slice(0, 16);
}

/** The first two positions of `piece` in `text`, which is enough to tell whether it is unique. */
function occurrences(text: string, piece: string): number[] {
  const first = text.indexOf(piece);
  return first < 0 ? [] : [first, text.indexOf(piece, first + 1)].filter((at) => at >= 0);
}

/** For an undo: the splice that puts `old` back. `inserted` is unknown if the write never reported back. */
export function findPiece({ body }: RewritableNote, old: Piece, inserted: string | undefined): Splice | undefined {
  const text = plainText(body);
  const lengths =
    inserted === undefined
      ? Array.from({ length: Math.min(text.length, 2_000) }, (_, length) => length)
      : [inserted.length];
  const length = [old.text.length, ...lengths].find((each) => hashAround(text, old.at, each) === old.around);
  const removed = text.slice(old.at, old.at + (length ?? 0));
  if (length !== undefined)
    return [old.text, inserted ?? removed].includes(removed) ? { at: old.at, removed, inserted: old.text } : undefined;
  const [at, again] = inserted ? occurrences(text, inserted) : [];
  return inserted && at !== undefined && again === undefined
    ? { at, removed: inserted, inserted: old.text }
    : undefined;
}

export function replaceStep(scope: NoteScope, note: RewritableNote, splice: Splice): Step {
  const { id, title, folder } = note;
  const { at, removed, inserted } = splice;
  const result = applySplice(note.body, trimSplice(splice));
  if (!result) {
    throw new AppError(
      'unsupported',
      'The words that would change are in more than one style, or in more than one kind of line. Replace each part on its own.',
    );
  }
  const around = hashAround(plainText(note.body), at, removed.length);
  let state: NoteState = { ref: { id }, title, folderId: folder.id, piece: { text: removed, at, around } };
  const styleLost = result.losesStyle ? ['Undo brings the removed text back without its own style.'] : [];
  const irreversible = [...note.notices, ...styleLost];
  const changesNothing = removed === inserted;
  const shown = { id, title, folder: folder.title };
  return {
    verb: 'update',
    label: `note ${quote(title)} in ${quote(folder.title)}`,
    before: { ...shown, text: removed },
    after: { ...shown, text: inserted },
    basis: note.html,
    changesNothing,
    irreversible: irreversible.length > 0 ? irreversible : undefined,
    touches: [noteTarget(() => state)],
    async apply(): Promise<Applied> {
      if (changesNothing) return { records: [savedRecord(scope, note, folder)], changed: [] };
      const { saved, ...applied } = await rewrite(scope, note, result.body);
      state = { ...state, title: saved.title, piece: { text: inserted, at, around } };
      return applied;
    },
  };
}

/** A read puts a backslash before text that looks like Markdown, and a caller may copy it. */
function unescaped(text: string): string {
  return text.replace(/\\([!-/:-@[-`{-~])/g, '$1');
}

function spliceFor({ body, title }: RewritableNote, { oldText, newText = '', removeText }: ReplaceInput): Splice {
  if (Boolean(newText) === Boolean(removeText))
    throw invalidInput('newText', 'give the text to put in, or removeText: true to only take oldText out.');
  const text = plainText(body);
  const spelled = (given: string): string => withPlainSpaces(given).replaceAll('\t', '    ');
  const [removed = '', inserted = ''] = [oldText, newText]
    .map(spelled)
    .map((each) => (text.includes(spelled(oldText)) ? each : unescaped(each)));
  const [at, again] = occurrences(text, removed);
  if (at === undefined) {
    throw new AppError(
      'not_found',
      `${quote(title)} does not hold ${quote(oldText)}. Give its words exactly, without the Markdown marks of a read.`,
    );
  }
  if (again !== undefined) {
    throw new AppError(
      'ambiguous',
      `${quote(title)} holds ${quote(oldText)} more than once. Put more of the words round it in oldText and newText.`,
    );
  }
  if (!inserted.trim() && removed.trim() === text.trim())
    throw invalidInput(
      'oldText',
      'is the whole note, and Notes deletes an empty one. Only the user can delete a note.',
    );
  return { at, removed, inserted };
}

export async function planReplace(inputs: ReplaceInput[], context: Context): Promise<Plan> {
  const scope = await NoteScope.open(context);
  const steps = await planEach(inputs, async (input) => {
    const note = await readForRewrite(scope, input.id);
    return replaceStep(scope, note, spliceFor(note, input));
  });
  return { store: 'scripted', steps };
}
