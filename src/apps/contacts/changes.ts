/**
 * Which cards may have changed, found without reading them. Core Data counts each row's saves in `Z_OPT` and never
 * reuses a key, so a run of rows with the same keys and the same sum of counts is as it was.
 */
import type { Database } from '../../macos/sqlite.ts';
import { ADDRESSES, EMAILS, PHONES, RECORDS } from './source.ts';

const TABLES = [RECORDS, EMAILS, PHONES, ADDRESSES];
const RUN = 128;
/** Past this many runs, reading every card again costs no more. */
const MOST_RUNS = 16;

/** For each table, the checksum of each run of rows. */
export type Checksums = number[][];

/** Nothing for a database that does not count saves. */
export function checksumsOf(source: Database): Checksums | undefined {
  if (!TABLES.every((table) => source.columns(table).includes('Z_OPT'))) return undefined;
  return TABLES.map((table) => {
    const { sums = '[]' } =
      source.get<{ sums: string }>(
        `WITH RECURSIVE run(first) AS (
           SELECT 0 UNION ALL SELECT first + ${RUN} FROM run WHERE first + ${RUN} <= (SELECT max(Z_PK) FROM ${table}))
         SELECT json_group_array((SELECT sum((IFNULL(Z_OPT, 1) << 32) + Z_PK) % 9007199254740881 FROM ${table}
           WHERE Z_PK >= first AND Z_PK < first + ${RUN})) AS sums FROM run`,
      ) ?? {};
    return JSON.parse(sums);
  });
}

/** The rows of every card that has gained or changed a value, and of some others. Nothing if there are too many. */
export function changedCards(source: Database, before: Checksums | undefined): number[] | undefined {
  const now = before && checksumsOf(source);
  if (!before || !now) return undefined;
  const runs = TABLES.flatMap((table, index) =>
    (now[index] ?? []).flatMap((sum, run) => (sum === before[index]?.[run] ? [] : { table, first: run * RUN })),
  );
  if (runs.length > MOST_RUNS) return undefined;
  return runs.flatMap(({ table, first }) => {
    const sql = `SELECT json_group_array(${table === RECORDS ? 'Z_PK' : 'ZOWNER'}) AS owners FROM ${table} WHERE Z_PK >= ? AND Z_PK < ?`;
    const owners: (number | null)[] = JSON.parse(
      source.get<{ owners: string }>(sql, [first, first + RUN])?.owners ?? '[]',
    );
    return owners.filter((owner) => owner !== null);
  });
}
