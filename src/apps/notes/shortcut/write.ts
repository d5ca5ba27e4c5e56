/** Writing through the shortcut, and saying what came of it. */
import { AppError, quote, toAppError } from '../../../core/errors.ts';
import { LIMITS } from '../../../core/tools/arguments.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { askShortcut, LAG_MS } from '../../../macos/generated-shortcuts/shortcut.ts';
import type { ShortcutAnswer } from '../../../macos/generated-shortcuts/workflow.ts';
import type { Paragraph } from '../body/document.ts';
import { isListItem } from '../body/paragraphs.ts';
import type { DraftParagraph, Writable } from '../draft/draft.ts';
import { type SavedNote, stylesNotSaved } from '../rewrite.ts';
import { blocksOf } from './blocks.ts';
import { findCreated, type NoteBefore, type Place, readBack } from './read-back.ts';
import { type Block, type NotesRequest, type NotesShortcutStatus, SETUP_NOTES } from './workflow.ts';

/** Each block is an action of its own, which takes up to half a second. */
const BLOCK_MS = 500;

/** The same words whether the other note is visible, hidden or deleted, and however many there are. */
export const UNREACHABLE =
  'The shortcut cannot reach this note by its name, which must be the only one of its kind in Notes, Recently Deleted included. The user can change its first line.';

export interface Addition {
  shortcutId: string;
  paragraphs: DraftParagraph[];
  blocks: Block[];
}

export interface Written {
  saved: SavedNote;
  failure?: AppError;
}

export function writableBy({ abilities = {} }: NotesShortcutStatus): Writable {
  const { formats, tables, checklists, ticks } = abilities;
  return { formatting: formats, headings: formats, tables, checklists, ticks };
}

/** The sentence that says why the shortcut does not do more, and what to run. */
export function setupAdvice({ shortcutId, lapse }: NotesShortcutStatus): string {
  if (shortcutId) return `That did not pass the self-test of ${SETUP_NOTES} on this Mac.`;
  const cause = lapse ? `The shortcut for Notes is off, as ${lapse}. ` : '';
  return `${cause}To add to any note, and to write real headings, tables and checklists, the user can run ${SETUP_NOTES}.`;
}

/** `last` is the paragraph that the addition will follow, if that is known. */
export function additionOf(shortcutId: string, paragraphs: DraftParagraph[], last?: Paragraph): Addition {
  const blocks = blocksOf(paragraphs, !last || isListItem(last));
  if (blocks.length > LIMITS.items) {
    const message = `text: is over the limit of ${LIMITS.items} checklist items and tables. Add it in parts.`;
    throw new AppError('limit_exceeded', message);
  }
  return { shortcutId, paragraphs, blocks };
}

function run(
  { settings }: Context,
  { shortcutId, blocks }: Addition,
  request: Omit<NotesRequest, 'blocks'>,
): Promise<ShortcutAnswer | undefined> {
  const timeoutMs = settings.helper.timeoutMs + BLOCK_MS * (blocks.length - 1);
  // Shortcuts may not find a new note at once. A create is never run again, as it may have made a note.
  return askShortcut(shortcutId, { ...request, blocks }, timeoutMs, request.action === 'append' ? LAG_MS : 0);
}

function notSeen(title: string, answer: ShortcutAnswer | undefined): AppError {
  return new AppError(
    'outcome_unknown',
    answer === 'done'
      ? `Shortcuts reported the change, but Notes does not show ${quote(title)} with the text as it was sent. It may still arrive. Look in Notes, also at any note that had that name a moment ago, before repeating this.`
      : `Shortcuts gave no answer and Notes does not show the text, as when its permission has lapsed. It may still arrive. Look for ${quote(title)} in Notes before repeating this, and have the user run ${SETUP_NOTES}.`,
  );
}

/** The shortcut may have written, so a read-back that fails leaves the outcome unknown. */
function afterRun(error: unknown): never {
  const { message } = toAppError(error);
  throw new AppError('outcome_unknown', `The shortcut ran, but the note could not be read back. ${message}`);
}

async function verify(context: Context, before: NoteBefore, { paragraphs }: Addition): Promise<Written | undefined> {
  const result = await readBack(context, before, paragraphs).catch(afterRun);
  if (!result) return undefined;
  const { saved, damage, lost } = result;
  if (damage.length > 0) {
    const message = `The text was added, but ${quote(saved.title)} has lost, or someone has just changed: ${damage.join('; ')}. Do not repeat this. Look at the note in Notes.`;
    return { saved, failure: new AppError('not_saved', message) };
  }
  if (!lost) context.warn('The text is in the note, but its styles could not be checked in the Notes database.');
  return { saved, failure: lost?.length ? stylesNotSaved(saved.title, lost) : undefined };
}

/** The note must have been found to be the only one named `title`. The shortcut counts again. */
export async function appendByName(
  context: Context,
  note: NoteBefore & { title: string },
  addition: Addition,
): Promise<Written> {
  const answer = await run(context, addition, { action: 'append', title: note.title });
  if (answer === 'missing' || answer === 'refused')
    throw new AppError('conflict', `Nothing was added. If the note is new or renamed, try again. ${UNREACHABLE}`);
  const written = await verify(context, note, addition);
  if (!written) throw notSeen(note.title, answer);
  return written;
}

/** Shortcuts cannot choose a folder, so `place` must be the default one. `knownIds` are the notes that it holds. */
export async function createInDefaultFolder(
  context: Context,
  { title, place, knownIds }: { title: string; place: Place; knownIds: string[] },
  addition: Addition,
): Promise<Written> {
  const answer = await run(context, addition, { action: 'create', title });
  const made = await findCreated(context, place, knownIds, title).catch(afterRun);
  if (!made) throw notSeen(title, answer);
  const written = await verify(context, { id: made.id, place, text: title }, addition);
  return written ?? { saved: made, failure: notSeen(title, answer) };
}
