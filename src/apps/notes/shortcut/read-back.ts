/** Reading a note back by id. Shortcuts may report success and write nothing, so only this proves a write. */
import type { Context } from '../../../core/tools/definition.ts';
import { type ScriptRunner, scriptRunner } from '../../../macos/osascript.ts';
import { pollUntil } from '../../../macos/poll.ts';
import { lostStyles } from '../body/compare.ts';
import type { Paragraph } from '../body/document.ts';
import { textOf } from '../body/paragraphs.ts';
import type { DraftParagraph } from '../draft/draft.ts';
import type { Folder } from '../folders.ts';
import type { SavedNote } from '../rewrite.ts';
import { sameWords, wordsOf } from '../scripting/html.ts';
import { storedNotes } from '../store/source.ts';
import script from './lookup.jxa.js';

export type NotesAccess = Pick<Context, 'settings' | 'policy'>;
export type Place = Pick<Folder, 'id' | 'account' | 'path'>;

/** A note as it is before an append. `paragraphs` are absent if the database could not give them. */
export interface NoteBefore {
  id: string;
  place: Place;
  text: string;
  paragraphs?: Paragraph[];
}

export interface ReadBack {
  saved: SavedNote;
  /** What the note held before and no longer does. */
  damage: string[];
  /** The styles that the new text lacks. Absent if the database could not show them. */
  lost?: string[];
}

export function lookupScript({ settings }: NotesAccess): ScriptRunner<(typeof script)['operations']> {
  return scriptRunner('Notes', script, settings.helper);
}

interface StoredBody {
  paragraphs: Paragraph[];
  markdown: string;
}

/** The note's body, once the database has caught up with `text`. Undefined if it does not, or cannot be read. */
export async function storedBody(
  access: NotesAccess,
  { id, text }: { id: string; text: string },
  patienceMs?: number,
): Promise<StoredBody | undefined> {
  const source = await storedNotes({ ...access, warn() {} }).catch(() => undefined);
  if (!source) return undefined;
  return pollUntil(async () => {
    const { paragraphs, markdown = '' } = (await source.get(id).catch(() => undefined))?.content ?? {};
    return paragraphs && sameWords(paragraphs.map(textOf).join(''), text) ? { paragraphs, markdown } : undefined;
  }, patienceMs);
}

/** A table's cells are not in the note's text, so they are looked for among the words of its Markdown. */
function lacksCells(added: DraftParagraph[], markdown: string): boolean {
  const lettersOf = (text: string): string => text.normalize().replace(/[^\p{L}\p{N}]+/gu, '');
  const spans = added.flatMap(({ table = [] }) => table.flat(2));
  const letters = spans.length > 0 ? lettersOf(markdown) : '';
  return spans.some(({ text }) => text.split(/\s/).some((word) => !letters.includes(lettersOf(word))));
}

/** Undefined if the note does not come to end with the words of `added`. `patienceMs` is for the database. */
export async function readBack(
  access: NotesAccess,
  before: NoteBefore,
  added: DraftParagraph[],
  patienceMs?: number,
): Promise<ReadBack | undefined> {
  const [oldWords, newWords] = [wordsOf(before.text), wordsOf(added.map(textOf).join(''))];
  const saved = await pollUntil(async () => {
    const note = await lookupScript(access).read('read', { id: before.id, place: before.place });
    if (typeof note === 'string') return undefined;
    const words = wordsOf(note.text);
    return words !== oldWords && words.endsWith(newWords) ? note : undefined;
  });
  if (!saved) return undefined;
  const keepsText = wordsOf(saved.text).startsWith(oldWords);
  const stored = await storedBody(access, saved, patienceMs);
  const restyled = stored && before.paragraphs ? lostStyles(before.paragraphs, stored.paragraphs) : [];
  const lost = stored && [
    ...lostStyles(added, stored.paragraphs, 'end'),
    ...(lacksCells(added, stored.markdown) ? ['the cells of a table'] : []),
  ];
  return { saved, damage: keepsText ? restyled : ['some of its text'], lost };
}

/** Finds the note that the shortcut made, among those that `place` did not hold before. */
export async function findCreated(
  access: NotesAccess,
  place: Place,
  knownIds: string[],
  title: string,
): Promise<SavedNote | undefined> {
  const app = lookupScript(access);
  const known = new Set(knownIds);
  return pollUntil(async () => {
    const matches: SavedNote[] = [];
    for (const id of (await app.read('defaultFolderNotes', { place, to: place })) ?? []) {
      const note = known.has(id) ? 'known' : await app.read('read', { id, place });
      if (typeof note !== 'string' && sameWords(note.text.trimStart().split('\n')[0] ?? '', title)) matches.push(note);
    }
    return matches.length === 1 ? matches[0] : undefined;
  });
}
