/** A script can change a note only by taking its whole body as HTML, so every edit first checks that nothing would be lost. */
import { AppError, type ErrorCode, notFound, quote } from '../../core/errors.ts';
import type { Applied } from '../../core/gate/plan.ts';
import type { ResultRecord } from '../../core/results/envelope.ts';
import { diskAccessGrantee } from '../../macos/disk-access.ts';
import { lostStyles } from './body/compare.ts';
import { STYLE } from './body/document.ts';
import { isBlank, textOf } from './body/paragraphs.ts';
import type { VisibleFolder } from './folders.ts';
import { isOwnNote, rememberWritten } from './own-notes.ts';
import { lockedNote, type NoteScope } from './scope.ts';
import {
  fontSizesIn,
  fragileInHtml,
  sameWords,
  startsWithTitleStyle,
  textOfHtml,
  writableBody,
} from './scripting/html.ts';
import { paragraphsOfHtml } from './scripting/paragraphs-html.ts';
import { notesScript } from './scripting/source.ts';

export interface SavedNote {
  id: string;
  title: string;
  text: string;
  modifiedAt: number;
}

export interface RewritableNote extends SavedNote {
  folder: VisibleFolder;
  /** `html` is as Notes gave it, and `body` is the same in a form that can be written back. */
  html: string;
  body: string;
  /** What the rewrite will cost, to be said before it happens. */
  notices: string[];
}

const MAKE_IT_IN_NOTES = 'Create a new note instead, or make the change in Notes.';
const TITLE_STYLE_LOST =
  'Rewriting the note takes the Title style from its first line, which stays large and bold. Only the user can put the style back, in Notes.';
/** Notes' own body text is 12 or 13 pixels high. */
const SMALLEST_BODY_SIZE = 12;

/** The note as the app has it now, if all of it would survive being written back. A refusal passes on `advice`. */
export async function readForRewrite(scope: NoteScope, id: string, advice = MAKE_IT_IN_NOTES): Promise<RewritableNote> {
  const { note, content, folder } = await scope.get(id);
  const { title } = note;
  const wouldLose = (losses: string[], remedy = '', code: ErrorCode = 'unsupported'): AppError =>
    new AppError(
      code,
      `This would rewrite the whole note, and ${quote(title)} could lose: ${[...new Set(losses)].join('; ')}. Nothing was written. ${remedy}${advice}`,
    );
  if (content.fragile.length > 0) throw wouldLose(content.fragile);
  const live = await notesScript(scope.context).read('inspect', { id, place: folder });
  if (live === 'missing') throw notFound('Note', id);
  if (live === 'locked') throw lockedNote(title);
  if (live === 'embeds') throw wouldLose(['attachments, tables or tags']);
  const body = writableBody(live.html, live.text);
  if (body === undefined) throw wouldLose(['some of its text']);
  const storedText = content.paragraphs?.map(textOf).join('\n');
  const isOwn = isOwnNote(scope.context, { id, ...live });
  const isVerified = isOwn || (storedText !== undefined && sameWords(storedText, live.text));
  const losses = [...fragileInHtml(live.html, isVerified), ...(live.text.includes('\t') ? ['tabs'] : [])];
  if (!isVerified) {
    const unseen = [...losses, 'links, quotes and highlights, which scripting cannot see'];
    throw storedText === undefined
      ? wouldLose(unseen, `To have such a note checked, the user can give ${diskAccessGrantee()} Full Disk Access. `)
      : wouldLose(
          unseen,
          'Notes has not yet saved its latest text where it can be checked, so try again in a moment. ',
          'conflict',
        );
  }
  if (losses.length > 0) throw wouldLose(losses);
  const firstLine = content.paragraphs?.find((paragraph) => !isBlank(paragraph));
  const isTitled = startsWithTitleStyle(live.html) || (firstLine?.style === STYLE.title && !isOwn);
  return { id, title, folder, body, ...live, notices: isTitled ? [TITLE_STYLE_LOST] : [] };
}

export function savedRecord(scope: NoteScope, saved: SavedNote, folder: VisibleFolder): ResultRecord {
  return scope.record({ ...saved, folderId: folder.id, isLocked: false });
}

export function stylesNotSaved(title: string, lost: string[]): AppError {
  return new AppError(
    'not_saved',
    `${quote(title)} holds the text, but Notes did not keep: ${lost.join('; ')}. Do not repeat this. Mend the note in Notes.`,
  );
}

/** Checks that the note which Notes read back holds the text and the styles of `html`. */
export function verifySaved(
  scope: NoteScope,
  folder: VisibleFolder,
  saved: SavedNote & { html: string },
  html: string,
): Applied {
  const records = [savedRecord(scope, saved, folder)];
  if (!sameWords(saved.text, textOfHtml(html))) {
    const message = `Notes took the change, but ${quote(saved.title)} does not hold the text that was sent. Look at it in Notes before repeating this.`;
    return { records, failure: new AppError('not_saved', message) };
  }
  const savedBody = writableBody(saved.html, saved.text) ?? saved.html;
  const lost = lostStyles(paragraphsOfHtml(html), paragraphsOfHtml(savedBody));
  if (lost.length > 0) return { records, failure: stylesNotSaved(saved.title, lost) };
  const sentSizes = fontSizesIn(html);
  if (fontSizesIn(savedBody).some((size) => size < SMALLEST_BODY_SIZE && !sentSizes.includes(size)))
    scope.context.warn('Notes made the text smaller as it saved it. The user can set it to Body again in Notes.');
  rememberWritten(scope.context, saved, html);
  return { records };
}

export async function rewrite(
  scope: NoteScope,
  { id, folder, html: expected }: Pick<RewritableNote, 'id' | 'folder' | 'html'>,
  html: string,
): Promise<Applied & { saved: SavedNote }> {
  const saved = await notesScript(scope.context).write('rewrite', { id, place: folder, expected, html });
  if (!saved) throw new AppError('conflict', 'The note changed just now, so nothing was written. Try again.');
  return { ...verifySaved(scope, folder, saved, html), changed: ['text'], saved };
}
