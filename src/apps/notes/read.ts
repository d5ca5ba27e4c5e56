import { digest } from '../../core/digest.ts';
import { AppError } from '../../core/errors.ts';
import { byteBudget } from '../../core/results/budget.ts';
import { type ReadResult, type ResultRecord, withoutEmpty } from '../../core/results/envelope.ts';
import { decodeCursor, encodeCursor } from '../../core/results/page.ts';
import { splitText } from '../../core/results/split-record.ts';
import type { Context } from '../../core/tools/definition.ts';
import { NoteScope } from './scope.ts';
import type { NoteContent } from './source.ts';
import type { ReadInput } from './tools.ts';

const LIST_BYTES = 900;
const PAGE_CHARACTERS = 20_000;

/** Cuts a long list of tags or attachments short, which loses nothing as the text names them all too. */
function bounded(name: string, names: string[]): ResultRecord {
  const kept = names.filter(byteBudget(LIST_BYTES));
  return { [kept.length < names.length ? `${name}Preview` : name]: kept };
}

/** One page of the text. A page never splits a character, and is never empty before the end. */
function pieceAt(text: string, start: number, maxCharacters: number): string {
  const end = start + Math.min(maxCharacters, PAGE_CHARACTERS);
  const splits = (text.codePointAt(end - 1) ?? 0) > 0xffff;
  return splitText(text.slice(start, splits ? end + (end - 1 > start ? -1 : 1) : end))[0] ?? '';
}

/** The note's own text, and after it what Notes read in each picture or drawing, as a quotation. */
function withRecognised({ markdown, recognised = [] }: NoteContent): string {
  const quoted = recognised.map(
    ({ name, text }) => `[text recognised in attachment: ${name.replace(/\s+/g, ' ')}]\n${text.replace(/^/gm, '> ')}`,
  );
  return [markdown, ...quoted].join('\n\n');
}

function startOf(input: ReadInput, check: string): number {
  const position = decodeCursor(input);
  if (position === undefined) return 0;
  if (Array.isArray(position) && position[1] === check) return Math.max(0, Math.trunc(Number(position[0])) || 0);
  throw new AppError('conflict', 'The note changed between pages. Read it again without the cursor.');
}

export async function readNote(input: ReadInput, context: Context): Promise<ReadResult> {
  const scope = await NoteScope.open(context);
  const { note, content, folder } = await scope.get(scope.source.linkTarget?.(input.id) ?? input.id);
  const markdown = withRecognised(content);
  const check = digest(markdown).slice(0, 6);
  const start = startOf(input, check);
  const text = pieceAt(markdown, start, context.policy.notesMaxChars);
  const end = start + text.length;
  const about = {
    ...scope.record(note),
    account: folder.account,
    link: note.link,
    creationDate: scope.date(note.createdAt),
    ...bounded('tags', content.tags),
    ...bounded('attachments', content.attachments),
  };
  const part = text === markdown ? undefined : `characters ${start + 1} to ${end} of ${markdown.length}`;
  return {
    store: scope.source.name,
    records: [{ ...withoutEmpty({ ...(start === 0 ? about : { id: note.id }), part }), text }],
    total: 1,
    nextCursor: end < markdown.length ? encodeCursor(input, [end, check]) : undefined,
  };
}
