/**
 * Which cards may have changed, found without reading them. Core Data counts each row's saves in `Z_OPT` and never
 * reuses a key, so a run of rows with the same keys and the same sum of counts is as it was.
 */
import type { Database } from '../../macos/sqlite.ts';
import { ADDRESSES, EMAILS, PHONES, RECORDS } from './source.ts';

const TABLES = [RECORDS, EMAILS, PHONES, ADDRESSES];
const RUN = 256;
/** Past this many runs, reading every card again costs no more. */
const MAX_RUNS = 16;

type Row = [key: number, saves: number, owner: number | null];

/** For each table, the checksum of each run of rows, and each row's count of saves by its key. */
export type Checksums = { sums: number[]; saves: Map<number, number> }[];

function sumsOf(source: Database, table: string): number[] {
  const { sums = '[]' } =
    source.get<{ sums: string }>(
      `WITH RECURSIVE run(first) AS (
         SELECT 0 UNION ALL SELECT first + ${RUN} FROM run WHERE first + ${RUN} <= (SELECT max(Z_PK) FROM ${table}))
       SELECT json_group_array((SELECT sum((IFNULL(Z_OPT, 1) << 32) + Z_PK) % 9007199254740881 FROM ${table}
         WHERE Z_PK >= first AND Z_PK < first + ${RUN})) AS sums FROM run`,
    ) ?? {};
  return JSON.parse(sums);
}

function rowsOf(source: Database, table: string, first = 0, end = Number.MAX_SAFE_INTEGER): Row[] {
  const columns = `Z_PK, IFNULL(Z_OPT, 1), ${table === RECORDS ? 'Z_PK' : 'ZOWNER'}`;
  return source.tuples(columns, `FROM ${table} WHERE Z_PK >= ? AND Z_PK < ?`, [first, end]);
}

/** Returns undefined for a database that does not count saves. */
export function checksumsOf(source: Database): Checksums | undefined {
  if (!TABLES.every((table) => source.columns(table).includes('Z_OPT'))) return undefined;
  return source.snapshot(() =>
    TABLES.map((table) => ({
      sums: sumsOf(source, table),
      saves: new Map(rowsOf(source, table).map(([key, saves]) => [key, saves])),
    })),
  );
}

/** The rows of every card or group that is new or has a new value. Returns undefined if there are too many. */
export function changedRecords(source: Database, before: Checksums | undefined): number[] | undefined {
  if (!before) return undefined;
  const runs = TABLES.flatMap((table, index) =>
    sumsOf(source, table).flatMap((sum, run) =>
      sum === before[index]?.sums[run] ? [] : { table, first: run * RUN, known: before[index]?.saves },
    ),
  );
  if (runs.length > MAX_RUNS) return undefined;
  return runs.flatMap(({ table, first, known }) =>
    rowsOf(source, table, first, first + RUN).flatMap(([key, saves, owner]) =>
      owner === null || known?.get(key) === saves ? [] : owner,
    ),
  );
}
