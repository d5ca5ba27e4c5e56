import type { Database, SqlParameters } from '../../macos/sqlite.ts';

/**
 * For a query that may give thousands of rows, none with a blob: one JSON text crosses from SQLite several times
 * faster than the same rows as objects. `names` are its columns.
 */
export function manyRows<Row>(
  database: Database,
  names: (keyof Row & string)[],
  sql: string,
  parameters: SqlParameters,
): Row[] {
  const pairs = names.map((name) => `'${name}', "${name}"`);
  const all = database.get<{ json: string }>(
    `SELECT json_group_array(json_object(${pairs})) AS json FROM (${sql})`,
    parameters,
  );
  return JSON.parse(all?.json ?? '[]');
}
