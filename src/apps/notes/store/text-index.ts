/** Bodies are compressed, so SQL cannot search them. Their folded text is kept in memory, never on disk. */
import { wordPatterns } from '../../../core/search.ts';
import { textBytes } from '../body/document.ts';
import { inflate, inflateTogether, UnreadableNote } from '../body/protobuf.ts';
import type { NoteQueries, StoredAttachment, StoredNote } from './queries.ts';
import { searchForm } from './search-form.ts';

/** Notes beyond this many bytes of text are decoded again for each search. */
const BYTES_KEPT = 64_000_000;
const BATCH = 250;

interface IndexedText {
  stamp: string;
  text: string;
  isUnreadable: boolean;
}

export interface Searchable {
  note: StoredNote;
  attachments: StoredAttachment[];
  /** Changes whenever the text to search may have changed. */
  stamp: string;
}

function attachmentText({ name, cells, url }: StoredAttachment): string {
  return [name, cells, url].join('\n');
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

function entryOf({ note, attachments, stamp }: Searchable, open: (() => Buffer) | undefined): IndexedText {
  const titleOnly = (isUnreadable: boolean): IndexedText => ({ stamp, text: searchForm(note.title), isUnreadable });
  if (!open) return titleOnly(!note.isLocked);
  try {
    const body = open();
    // The row of a tag or file can outlive its place in the note.
    const placed = attachments.filter(({ identifier }) => body.includes(identifier));
    const text = searchForm(textBytes(body));
    const title = searchForm(note.title);
    // The title is nearly always the first line. No word can span two parts, as none holds a NUL.
    const more = [...(text.startsWith(title) ? [] : [title]), ...placed.map(attachmentText).map(searchForm)];
    return { stamp, text: more.length > 0 ? [text, ...more].join('\0') : text, isUnreadable: false };
  } catch (error) {
    if (error instanceof UnreadableNote) return titleOnly(true);
    throw error;
  }
}

/** Decodes lazily, as each text can be large. */
function* entriesOf(items: Searchable[], openers: Map<number, () => Buffer>): Generator<[Searchable, IndexedText]> {
  for (const item of items) yield [item, entryOf(item, openers.get(item.note.key))];
}

/** Decodes notes in batches. The next batch inflates while the current one is being folded. */
async function* decoded(
  queries: NoteQueries,
  items: Searchable[],
): AsyncGenerator<Iterable<[Searchable, IndexedText]>> {
  const begin = (start: number) => {
    const batch = items.slice(start, start + BATCH);
    const bodies = [...queries.bodies(batch.flatMap(({ note }) => (note.isLocked ? [] : note.key)))];
    return { batch, bodies, inflating: inflateTogether(bodies.map(([, data]) => data)) };
  };
  let next = items.length > 0 ? begin(0) : undefined;
  for (let start = BATCH; next; start += BATCH) {
    const { batch, bodies, inflating } = next;
    next = start < items.length ? begin(start) : undefined;
    const inflated = await inflating;
    const openers = new Map(bodies.map(([key, data], index) => [key, () => inflated?.[index] ?? inflate(data)]));
    yield entriesOf(batch, openers);
  }
}

export class NoteTextIndex {
  readonly #entries = new Map<number, IndexedText>();
  #bytes = 0;

  #forget(key: number): void {
    this.#bytes -= this.#entries.get(key)?.text.length ?? 0;
    this.#entries.delete(key);
  }

  /** Drops the text of notes that have changed, been locked or gone. */
  keepOnly(current: Searchable[]): void {
    const stamps = new Map(current.map(({ note, stamp }) => [note.key, stamp]));
    for (const [key, { stamp }] of this.#entries) if (stamps.get(key) !== stamp) this.#forget(key);
  }

  #keep(key: number, entry: IndexedText): void {
    this.#forget(key);
    if (this.#bytes + entry.text.length > BYTES_KEPT) return;
    this.#bytes += entry.text.length;
    this.#entries.set(key, entry);
  }

  async search(
    queries: NoteQueries,
    items: Searchable[],
    search: string,
  ): Promise<Record<'found' | 'unread', StoredNote[]>> {
    const [found, unread, unknown]: [StoredNote[], StoredNote[], Searchable[]] = [[], [], []];
    const patterns = wordPatterns(search, searchForm);
    const test = (note: StoredNote, { text, isUnreadable }: IndexedText): void => {
      if (patterns.every((pattern) => pattern.test(text))) found.push(note);
      if (isUnreadable) unread.push(note);
    };
    for (const item of items) {
      const entry = this.#entries.get(item.note.key);
      if (entry?.stamp === item.stamp) test(item.note, entry);
      else unknown.push(item);
    }
    for await (const batch of decoded(queries, unknown)) {
      for (const [{ note }, entry] of batch) {
        test(note, entry);
        this.#keep(note.key, entry);
      }
    }
    return { found, unread };
  }
}
