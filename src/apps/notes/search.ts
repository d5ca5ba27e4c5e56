import { counted } from '../../core/plural.ts';
import { type ReadResult, withoutEmpty } from '../../core/results/envelope.ts';
import { type Page, pageOf } from '../../core/results/page.ts';
import { explainEmpty } from '../../core/search/explain.ts';
import type { Finder } from '../../core/search/finder.ts';
import { parseSearch } from '../../core/search/parse.ts';
import { passageFinder } from '../../core/search/passage.ts';
import type { Query } from '../../core/search/query.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { TimeRange } from '../../core/time/moment.ts';
import { isInRange, parseRange } from '../../core/time/range.ts';
import type { Context } from '../../core/tools/definition.ts';
import { NoteScope } from './scope.ts';
import type { NoteRow, NoteTexts } from './source.ts';
import type { FoldersInput, SearchInput } from './tools.ts';

const PAGE_SIZE = 50;
const OPERATORS = { instead: { in: 'folder', folder: 'folder' } };

export async function readFolders(input: FoldersInput, context: Context): Promise<ReadResult> {
  const scope = await NoteScope.open(context);
  scope.warnOfUnmatched();
  const counts = new Map<string, number>();
  for (const { folderId } of await scope.source.list(scope.folderIds()))
    counts.set(folderId, (counts.get(folderId) ?? 0) + 1);
  const { maxResults } = policyOf(context.policy, 'notes');
  const page = await pageOf({
    input,
    defaultLimit: maxResults,
    maxLimit: maxResults,
    rows: scope.source.folders,
    keyOf: ({ account, title, id }) => [account, title.slice(0, 200).toLowerCase(), id],
    present: (folders) =>
      folders.map(({ id, title, account, isDefault }) =>
        withoutEmpty({ id, title, account, isDefault: isDefault || undefined, noteCount: counts.get(id) ?? 0 }),
      ),
  });
  return { store: scope.source.name, ...page };
}

function shown(scope: NoteScope, rows: NoteRow[], range: Partial<TimeRange> | undefined): NoteRow[] {
  return scope.onlyVisible(rows).filter(({ modifiedAt }) => isInRange(modifiedAt, range));
}

/** Why a note matched. Its first line is the title, which the record has already. */
function passagesIn(texts: NoteTexts, query: Query): (note: NoteRow) => string | undefined {
  const passageIn = passageFinder(query);
  return (note) => passageIn(texts.textOf(note).replace(/^\s*.*|\ufffc/g, ''));
}

/** Newest first. */
function pageOfNotes(
  scope: NoteScope,
  rows: NoteRow[],
  input: SearchInput,
  passageOf?: (note: NoteRow) => string | undefined,
): Promise<Page> {
  const { policy } = scope.context;
  return pageOf({
    input,
    defaultLimit: PAGE_SIZE,
    maxLimit: policyOf(policy, 'notes').maxResults,
    rows: [...rows.sort((a, b) => b.modifiedAt - a.modifiedAt || (a.id < b.id ? -1 : 1)).entries()],
    // The key travels in the cursor, and private mode hides dates.
    keyOf: ([rank, { modifiedAt, id }]) => (policy.isPrivate ? [rank] : [-modifiedAt, id]),
    present: (page) => page.map(([, row]) => ({ ...scope.record(row), passage: passageOf?.(row) })),
  });
}

export async function searchNotes(input: SearchInput, context: Context): Promise<ReadResult> {
  const search = input.search ? parseSearch(input.search, OPERATORS) : undefined;
  const range = await parseRange(input, context, { isPast: true });
  const scope = await NoteScope.open(context);
  scope.warnOfUnmatched();
  const folderIds = scope.folderIds(input.folder);
  const about = { store: scope.source.name, window: range?.shown };
  if (!search)
    return { ...about, ...(await pageOfNotes(scope, shown(scope, await scope.source.list(folderIds), range), input)) };
  const texts = await scope.source.texts(folderIds);
  const find = (query: Query): NoteRow[] => shown(scope, texts.find(query), range);
  const found = find(search.query);
  if (found.length === 0) {
    (await explainEmpty(search, 'notes_read', (query) => find(query).length)).forEach(context.warn);
    const locked = shown(scope, await scope.source.list(folderIds), range).filter(({ isLocked }) => isLocked);
    if (locked.length > 0)
      context.warn(`Of ${counted(locked.length, 'locked note')}, only the title could be searched.`);
  }
  return { ...about, ...(await pageOfNotes(scope, found, input, passagesIn(texts, search.query))) };
}

/** `range` bounds the last edit. */
export async function noteFinder(context: Context, range?: Partial<TimeRange>): Promise<Finder> {
  const scope = await NoteScope.open(context);
  scope.warnOfUnmatched();
  const texts = await scope.source.texts(scope.folderIds());
  const find = (query: Query): NoteRow[] => shown(scope, texts.find(query), range);
  return {
    count: (query) => find(query).length,
    first: ({ query }, limit) => pageOfNotes(scope, find(query), { limit }, passagesIn(texts, query)),
  };
}
