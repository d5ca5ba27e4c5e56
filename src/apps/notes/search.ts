import { type ReadResult, type ResultRecord, withoutEmpty } from '../../core/results/envelope.ts';
import { pageOf } from '../../core/results/page.ts';
import { policyOf } from '../../core/settings/policy.ts';
import { isInRange, parseRange } from '../../core/time/range.ts';
import type { Context } from '../../core/tools/definition.ts';
import { NoteScope } from './scope.ts';
import type { FoldersInput, SearchInput } from './tools.ts';

const PAGE_SIZE = 50;

export async function readFolders(input: FoldersInput, context: Context): Promise<ReadResult> {
  const scope = await NoteScope.open(context);
  scope.warnOfUnmatched();
  const counts = new Map<string, number>();
  for (const { folderId } of await scope.find()) counts.set(folderId, (counts.get(folderId) ?? 0) + 1);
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

export async function searchNotes(input: SearchInput, context: Context): Promise<ReadResult> {
  const scope = await NoteScope.open(context);
  scope.warnOfUnmatched();
  const range = await parseRange(input, context, { isPast: true });
  const found = (await scope.find(input.search, input.folder)).filter(({ modifiedAt }) => isInRange(modifiedAt, range));
  const page = await pageOf({
    input,
    defaultLimit: PAGE_SIZE,
    maxLimit: policyOf(context.policy, 'notes').maxResults,
    rows: [...found.entries()],
    // The key travels in the cursor, and private mode hides dates.
    keyOf: ([rank, { modifiedAt, id }]) => (context.policy.isPrivate ? [rank] : [-modifiedAt, id]),
    present: (rows) =>
      rows.map(([, row]) => ({
        ...scope.record(row),
        passage: input.search && scope.source.passage(row, input.search),
      })),
  });
  return { store: scope.source.name, ...page, window: range?.shown };
}

/** For searches across apps: the newest few notes whose title or body holds the text. None if Notes is off. */
export async function findNotes(
  context: Context,
  search: string,
  limit = 5,
): Promise<{ records: ResultRecord[]; total: number }> {
  if (!context.policy.apps.notes) return { records: [], total: 0 };
  const { records, total } = await searchNotes({ search, limit }, context);
  return { records, total };
}
