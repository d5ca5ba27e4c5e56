/** Bodies are compressed, so SQL cannot search them. Their folded text is kept in memory, never on disk. */
import { fold } from '../../../core/names.ts';
import type { Test, Texts } from '../../../core/search/match.ts';
import { textBytes } from '../body/document.ts';
import { inflate, UnreadableNote } from '../body/protobuf.ts';
import type { NoteQueries, StoredAttachment, StoredNote } from './queries.ts';

/** Notes beyond this many characters are decoded again for each search. */
const CHARACTERS_KEPT = 32_000_000;
const BATCH = 250;

interface IndexedText {
  stamp: string;
  /** The folded title, body and attachments. */
  texts: string[];
  isUnreadable: boolean;
}

export interface Searchable {
  note: StoredNote;
  attachments: StoredAttachment[];
  /** Changes whenever the text to search may have changed. */
  stamp: string;
}

function attachmentText({ name, cells, url, recognised }: StoredAttachment): string {
  return [name, cells, url, recognised].filter(Boolean).join('\n');
}

export function searchables(queries: NoteQueries, notes: StoredNote[]): Searchable[] {
  const byNote = new Map<number, StoredAttachment[]>(
    notes.flatMap(({ key, isLocked }) => (isLocked ? [] : [[key, []]])),
  );
  for (const row of queries.attachments([...byNote.keys()])) byNote.get(row.noteKey)?.push(row);
  return notes.map((note) => {
    const attachments = byNote.get(note.key) ?? [];
    const stamp = `${note.revision} ${note.modifiedAt} ${note.isLocked} ${note.title} ${attachments.map(attachmentText)}`;
    return { note, attachments, stamp };
  });
}

/** The text of a body and then of each attachment, or `undefined` if the body cannot be read. */
export function textsOf(data: Uint8Array | undefined, attachments: StoredAttachment[]): string[] | undefined {
  if (!data) return undefined;
  try {
    const body = inflate(data);
    // The row of a tag or file can outlive its place in the note.
    const placed = attachments.filter(({ identifier }) => body.includes(identifier));
    return [Buffer.from(textBytes(body)).toString(), ...placed.map(attachmentText)];
  } catch (error) {
    if (error instanceof UnreadableNote) return undefined;
    throw error;
  }
}

function lengthOf({ texts }: IndexedText): number {
  return texts.reduce((sum, { length }) => sum + length, 0);
}

export class NoteTextIndex {
  readonly #entries = new Map<number, IndexedText>();
  #characters = 0;

  #forget(key: number): void {
    const entry = this.#entries.get(key);
    if (entry) this.#characters -= lengthOf(entry);
    this.#entries.delete(key);
  }

  /** Drops the text of notes that have changed, been locked or gone. */
  keepOnly(current: Searchable[]): void {
    const stamps = new Map(current.map(({ note, stamp }) => [note.key, stamp]));
    for (const [key, { stamp }] of this.#entries) if (stamps.get(key) !== stamp) this.#forget(key);
  }

  #keep(key: number, entry: IndexedText): void {
    this.#forget(key);
    if (this.#characters + lengthOf(entry) > CHARACTERS_KEPT) return;
    this.#characters += lengthOf(entry);
    this.#entries.set(key, entry);
  }

  search(queries: NoteQueries, items: Searchable[], matches: Test<Texts>): Record<'found' | 'unread', StoredNote[]> {
    const [found, unread, unknown]: [StoredNote[], StoredNote[], Searchable[]] = [[], [], []];
    const test = (note: StoredNote, { texts, isUnreadable }: IndexedText): void => {
      if (matches(texts)) found.push(note);
      if (isUnreadable) unread.push(note);
    };
    for (const item of items) {
      const entry = this.#entries.get(item.note.key);
      if (entry?.stamp === item.stamp) test(item.note, entry);
      else unknown.push(item);
    }
    for (let start = 0; start < unknown.length; start += BATCH) {
      const batch = unknown.slice(start, start + BATCH);
      const bodies = queries.bodies(batch.flatMap(({ note }) => (note.isLocked ? [] : note.key)));
      for (const { note, attachments, stamp } of batch) {
        const texts = note.isLocked ? [] : textsOf(bodies.get(note.key), attachments);
        const entry = { stamp, texts: [note.title, ...(texts ?? [])].map(fold), isUnreadable: !texts };
        test(note, entry);
        this.#keep(note.key, entry);
      }
    }
    return { found, unread };
  }
}
