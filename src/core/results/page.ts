/** Sorting and paging, for every read. */

import { crc32 } from 'node:zlib';
import { digest } from '../digest.ts';
import { AppError, invalidInput } from '../errors.ts';
import { byteBudget } from './budget.ts';
import type { ResultRecord } from './envelope.ts';
import { splitRecord } from './split-record.ts';

/**
 * A sort key is compared element by element. It travels in the cursor, so it must be short and unique, and hold nothing
 * hidden.
 */
export type SortKey = (string | number)[];

export interface PageRequest<Row> {
  /** The read's own input: a cursor is good only for the same one. */
  input: { limit?: number; cursor?: string };
  defaultLimit: number;
  maxLimit: number;
  rows: Row[];
  keyOf(row: Row): SortKey;
  /** Records for one page of rows, in order; `undefined` for a row that has gone since. */
  present(rows: Row[]): Promise<(ResultRecord | undefined)[]> | (ResultRecord | undefined)[];
}

export interface Page {
  records: ResultRecord[];
  total: number;
  nextCursor?: string;
  hasShifted?: boolean;
}

/** A position is the last key sent, not a count, so items that come or go between pages shift nothing. */
interface Position {
  key: SortKey;
  /** Within one long item: the index of the next part, and a hash that shows whether the item has changed. */
  part?: [number, string];
  tally?: Tally;
}

/** How many rows lay up to a position and after it, and a checksum of the former. */
type Tally = [before: number, after: number, checksum: number];

function compareKeys(a: SortKey, b: SortKey): number {
  for (let index = 0; index < a.length; index++) {
    const left = a[index] ?? '';
    const right = b[index] ?? '';
    if (left !== right) return left < right ? -1 : 1;
  }
  return 0;
}

function shortHash(value: unknown): string {
  return digest(value).slice(0, 6);
}

function queryHash(input: object): string {
  return shortHash({ ...input, limit: undefined, cursor: undefined });
}

export function encodeCursor(input: object, position: unknown): string {
  return Buffer.from(JSON.stringify([queryHash(input), position])).toString('base64url');
}

/** The position that `encodeCursor` was given, for a read that pages in its own way. */
export function decodeCursor(input: { cursor?: string }): unknown {
  if (input.cursor === undefined) return undefined;
  try {
    const [query, position] = JSON.parse(Buffer.from(input.cursor, 'base64url').toString());
    if (query === queryHash(input) && position !== undefined) return position;
  } catch {
    // Reported below, like a cursor from another read.
  }
  throw invalidInput(
    'cursor',
    'is not the nextCursor of this read. Repeat the same arguments with it, or start again without it.',
  );
}

function readPosition(input: { cursor?: string }): Position | undefined {
  const position = decodeCursor(input);
  if (position === undefined) return undefined;
  const [key, part, tally] = Array.isArray(position) ? position : [];
  if (!Array.isArray(key) || [part, tally].some((each) => each && !Array.isArray(each)))
    throw invalidInput('cursor', 'is damaged. Start again without it.');
  return { key, part, tally };
}

function checksumOf(keys: SortKey[], sum = 0): number {
  return keys.reduce((all, key) => (all + crc32(key.join())) % 2 ** 24, sum);
}

function tallyAt<Row>(
  position: Position | undefined,
  { rows, keyOf }: PageRequest<Row>,
  sum: Tally = [0, 0, 0],
): Tally {
  const before = position ? rows.map(keyOf).filter((key) => compareKeys(key, position.key) <= 0) : [];
  return [sum[0] + before.length, sum[1] + rows.length - before.length, checksumOf(before, sum[2])];
}

/**
 * Whether rows have entered the pages already sent. Rows that only left them, as when each page is completed in turn,
 * do not count.
 */
function hasShifted([before, after, checksum]: Tally, now: Tally): boolean {
  return now[2] !== checksum && (now[0] >= before || now[1] < after);
}

function changedBetweenPages(): AppError {
  return new AppError('conflict', 'The item changed between pages. Read it again without the cursor.');
}

/** The first `count` rows from a position on, in order, without sorting all the rest. */
function firstFrom<Row>(
  position: Position | undefined,
  count: number,
  { rows, keyOf }: PageRequest<Row>,
): { row: Row; key: SortKey }[] {
  const least = position?.part ? 0 : 1;
  let kept: { row: Row; key: SortKey }[] = [];
  let cutoff: SortKey | undefined;
  const trim = (): void => {
    kept = kept.sort((a, b) => compareKeys(a.key, b.key)).slice(0, count);
    cutoff = kept[count - 1]?.key;
  };
  for (const row of rows) {
    const key = keyOf(row);
    if ((position && compareKeys(key, position.key) < least) || (cutoff && compareKeys(key, cutoff) > 0)) continue;
    if (kept.push({ row, key }) === 4 * count) trim();
  }
  trim();
  return kept;
}

/** `passed` is the tally of all rows, of which the request may hold only those that could be on the page. */
async function pageAt<Row>(position: Position | undefined, passed: Tally, request: PageRequest<Row>): Promise<Page> {
  const { input } = request;
  const total = passed[0] + passed[1];
  const size = position?.part ? 1 : Math.min(input.limit ?? request.defaultLimit, request.maxLimit);
  // One row beyond the page tells whether there is more.
  const remaining = firstFrom(position, size + 1, request);
  const wanted = remaining.slice(0, size);
  const presented = await request.present(wanted.map(({ row }) => row));
  const page = (records: ResultRecord[], taken: number, part?: Position['part']): Page => {
    const key = remaining[taken - 1]?.key;
    const hasMore = key && (part || taken < remaining.length);
    // A long item was already counted with its first part.
    const sent = position?.part ? [] : remaining.slice(0, taken).map((each) => each.key);
    const count = passed[0] + sent.length;
    const tally: Tally = [count, total - count, checksumOf(sent, passed[2])];
    return {
      records,
      total,
      nextCursor: hasMore ? encodeCursor(input, [key, part ?? 0, tally]) : undefined,
      hasShifted: position?.tally && hasShifted(position.tally, passed),
    };
  };
  const partOf = (record: ResultRecord, index: number, taken: number): Page => {
    const parts = splitRecord(record);
    return page(
      parts.slice(index, index + 1),
      taken,
      index + 1 < parts.length ? [index + 1, shortHash(record)] : undefined,
    );
  };

  if (position?.part) {
    const [record] = presented;
    if (!record || shortHash(record) !== position.part[1]) throw changedBetweenPages();
    return partOf(record, Number(position.part[0]), 1);
  }
  const records: ResultRecord[] = [];
  const fits = byteBudget();
  for (const [index, record] of presented.entries()) {
    if (!record) continue;
    if (!fits(record)) return records.length > 0 ? page(records, index) : partOf(record, 0, index + 1);
    records.push(record);
  }
  return page(records, wanted.length);
}

export async function pageOf<Row>(request: PageRequest<Row>): Promise<Page> {
  const position = readPosition(request.input);
  return pageAt(position, tallyAt(position, request), request);
}

/** As `pageOf`, for more rows than memory can hold: of each chunk, only those that could be on the page are kept. */
export async function pageOfChunks<Row>(
  request: Omit<PageRequest<Row>, 'rows'>,
  chunks: AsyncIterable<Row[]>,
): Promise<Page> {
  const position = readPosition(request.input);
  let rows: Row[] = [];
  let passed: Tally = [0, 0, 0];
  for await (const chunk of chunks) {
    passed = tallyAt(position, { ...request, rows: chunk }, passed);
    rows = firstFrom(position, request.maxLimit + 1, { ...request, rows: rows.concat(chunk) }).map(({ row }) => row);
  }
  return pageAt(position, passed, { ...request, rows });
}

/** A read of one item, which continues by cursor if it is long. */
export function pageOfOne(input: { cursor?: string }, record: ResultRecord): Promise<Page> {
  return pageOf({ input, defaultLimit: 1, maxLimit: 1, rows: [record], keyOf: () => [0], present: (rows) => rows });
}
