/** Bodies are compressed, so SQL cannot search them. Their folded text is kept in memory, never on disk. */
import { fold } from '../../../core/names.ts';
import { plainText } from '../body/document.ts';
import { inflate, Unreadable } from '../body/message.ts';
import type { Queries, StoredAttachment, StoredNote } from './queries.ts';

/** Notes beyond this many characters are decoded again for each search. */
const CHARACTERS_KEPT = 48_000_000;
const BATCH = 500;

interface Entry {
  stamp: string;
  text: string;
  isUnreadable: boolean;
}

export interface Searchable {
  note: StoredNote;
  attachments: StoredAttachment[];
  /** Differs whenever the text to search may. */
  stamp: string;
}

function wordsOf({ name, cells, url }: StoredAttachment): string {
  return [name, cells, url].join('\n');
}

export function searchables(queries: Queries, notes: StoredNote[]): Searchable[] {
  const byNote = new Map<number, StoredAttachment[]>(
    notes.flatMap(({ key, isLocked }) => (isLocked ? [] : [[key, []]])),
  );
  for (const row of queries.attachments([...byNote.keys()])) byNote.get(row.noteKey)?.push(row);
  return notes.map((note) => {
    const attachments = byNote.get(note.key) ?? [];
    const stamp = `${note.revision} ${note.modifiedAt} ${note.isLocked} ${note.title} ${attachments.map(wordsOf)}`;
    return { note, attachments, stamp };
  });
}

function entryOf({ note, attachments, stamp }: Searchable, data: Uint8Array | undefined): Entry {
  const titleOnly = (isUnreadable: boolean): Entry => ({ stamp, text: fold(note.title), isUnreadable });
  if (!data) return titleOnly(!note.isLocked);
  try {
    const body = inflate(data);
    // The row of a tag or file can outlive its place in the note.
    const placed = attachments.filter(({ identifier }) => body.includes(identifier));
    return {
      stamp,
      text: [note.title, plainText(body), ...placed.map(wordsOf)].map(fold).join('\0'),
      isUnreadable: false,
    };
  } catch (error) {
    if (error instanceof Unreadable) return titleOnly(true);
    throw error;
  }
}

export class TextIndex {
  readonly #entries = new Map<number, Entry>();
  #characters = 0;

  #forget(key: number): void {
    this.#characters -= this.#entries.get(key)?.text.length ?? 0;
    this.#entries.delete(key);
  }

  /** Drops the text of notes that have changed, been locked or gone. */
  keepOnly(current: Searchable[]): void {
    const stamps = new Map(current.map(({ note, stamp }) => [note.key, stamp]));
    for (const [key, { stamp }] of this.#entries) if (stamps.get(key) !== stamp) this.#forget(key);
  }

  /** Call `keepOnly` first, after each change to the database. */
  search(queries: Queries, items: Searchable[], wanted: string): { found: StoredNote[]; unread: StoredNote[] } {
    const [found, unread, unknown]: [StoredNote[], StoredNote[], Searchable[]] = [[], [], []];
    const test = (note: StoredNote, { text, isUnreadable }: Entry): void => {
      if (text.includes(wanted)) found.push(note);
      if (isUnreadable) unread.push(note);
    };
    for (const item of items) {
      const entry = this.#entries.get(item.note.key);
      if (entry) test(item.note, entry);
      else unknown.push(item);
    }
    for (let start = 0; start < unknown.length; start += BATCH) {
      const batch = unknown.slice(start, start + BATCH);
      const bodies = queries.bodies(batch.flatMap(({ note }) => (note.isLocked ? [] : note.key)));
      for (const item of batch) {
        const entry = entryOf(item, bodies.get(item.note.key));
        test(item.note, entry);
        if (this.#characters + entry.text.length > CHARACTERS_KEPT) continue;
        this.#characters += entry.text.length;
        this.#entries.set(item.note.key, entry);
      }
    }
    return { found, unread };
  }
}
