/** One note's body from the database, with its tags, tables and files put back in their places. */
import { decodeBody, type Paragraph, STYLE } from '../body/document.ts';
import { asMarkdown, type Embedded } from '../body/markdown.ts';
import { isBlank, isHeading } from '../body/paragraphs.ts';
import { UnreadableNote } from '../body/protobuf.ts';
import { decodeTable } from '../body/table.ts';
import type { NoteContent } from '../source.ts';
import type { NoteQueries, StoredAttachment } from './queries.ts';

const LOSSES: Record<Embedded['kind'], string> = {
  tag: 'tags',
  text: 'mentions and links to notes',
  file: 'attachments',
  link: 'links',
  table: 'tables',
};

function embeddedFrom(row: StoredAttachment | undefined, queries: NoteQueries, warn: (text: string) => void): Embedded {
  if (!row) return { kind: 'file', name: 'not downloaded' };
  const { type, name, url } = row;
  const table = queries.tableData(row);
  try {
    if (table) return { kind: 'table', table: decodeTable(table) };
  } catch (error) {
    if (!(error instanceof UnreadableNote)) throw error;
    warn(`A table in this note was left out: ${error.message}.`);
    return { kind: 'file', name: 'unreadable table' };
  }
  if (type?.includes('.inlinetextattachment.'))
    return { kind: type.endsWith('.hashtag') ? 'tag' : 'text', name: name ?? '' };
  if (url) return { kind: 'link', name: name ?? url, url };
  return { kind: 'file', name: name ?? (/paper|drawing|gallery/.test(type ?? '') ? 'drawing or scan' : 'unnamed') };
}

/** The paragraph's features that scripting cannot read or write back, and that a rewrite would therefore lose. */
function fragileIn(paragraph: Paragraph, previous: Paragraph | undefined, isFirstLine: boolean): (string | false)[] {
  const { style, indent, isQuote, isAligned, startNumber = 1, spans } = paragraph;
  const isNoteTitle = isFirstLine && style === STYLE.title;
  return [
    isHeading(paragraph) && !isNoteTitle && !isBlank(paragraph) && 'headings',
    // Scripting shows a numbered list that follows a bulleted one as part of it.
    style === STYLE.numbered && (startNumber !== 1 || previous?.style === STYLE.bulleted) && 'the numbers of a list',
    style === STYLE.checklist && 'checklists and their ticks',
    style === STYLE.dashed && 'dashed lists',
    style === STYLE.monospaced && 'monospaced text',
    (indent > 0 || isAligned) && 'indents and alignment',
    isQuote && 'block quotes',
    spans.some(({ link }) => link) && 'links',
    spans.some(({ isHighlighted }) => isHighlighted) && 'highlights',
  ];
}

/** Throws `UnreadableNote`. `linkTarget` gives the id of the note behind a link, if that note may be seen. */
export function readNoteContent(
  queries: NoteQueries,
  noteKey: number,
  warn: (text: string) => void,
  linkTarget: (link: string) => string | undefined,
): NoteContent {
  const data = queries.bodies([noteKey]).get(noteKey);
  if (!data) throw new UnreadableNote('Notes has not downloaded it yet');
  const paragraphs = decodeBody(data);
  const rows = new Map(queries.attachments([noteKey]).map((row) => [row.identifier, row]));
  const used = new Map<string, Embedded>();
  const markdown = asMarkdown(paragraphs, (identifier) => {
    const item = used.get(identifier) ?? embeddedFrom(rows.get(identifier), queries, warn);
    used.set(identifier, item);
    const url = linkTarget(rows.get(identifier)?.token ?? '');
    return url && item.kind === 'text' ? { kind: 'link', name: item.name, url } : item;
  });
  const items = [...used.values()];
  const namesOf = (kind: 'tag' | 'file'): string[] => items.flatMap((item) => (item.kind === kind ? item.name : []));
  const firstLine = paragraphs.find((paragraph) => !isBlank(paragraph));
  const fragile = [
    ...paragraphs.flatMap((each, index) => fragileIn(each, paragraphs[index - 1], each === firstLine)),
    ...items.map(({ kind }) => LOSSES[kind]),
  ];
  return {
    markdown,
    tags: [...new Set(namesOf('tag').map((tag) => tag.replace(/^#/, '')))],
    attachments: namesOf('file'),
    recognised: [...used].flatMap(([identifier, item]) => {
      const text = rows.get(identifier)?.recognised;
      return text && 'name' in item ? { name: item.name, text } : [];
    }),
    fragile: [...new Set(fragile)].filter((loss) => loss !== false),
    paragraphs,
  };
}
