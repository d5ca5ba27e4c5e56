// Writing SQLite as an app would. Plain JavaScript, so that stand-ins and benchmarks can use it too.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';

// The same library as the product's: two SQLites in one process would not see each other's locks.
const { DatabaseSync } =
  process.getBuiltinModule('node:sqlite') ?? createRequire(import.meta.url)('@photostructure/sqlite');

/** A writable connection in WAL mode, as Apple's apps keep theirs. Creates the file and its folders. */
export function writableDatabase(path) {
  mkdirSync(dirname(path), { recursive: true });
  const database = new DatabaseSync(path);
  database.exec('PRAGMA busy_timeout = 5000; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF');
  return database;
}

/** A schema captured on a Mac, if it is at hand. Those are under another licence, so they stay outside the project. */
export function capturedSchema(name) {
  const path = new URL(`../../../shared/data/apple/${name}.schema.sql`, import.meta.url);
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

/** Short forms over a writable connection. */
export function tablesOf(path) {
  const database = writableDatabase(path);
  const statements = new Map();
  const prepared = (sql) => statements.get(sql) ?? statements.set(sql, database.prepare(sql)).get(sql);
  const all = (sql, ...values) => prepared(sql).all(...values);
  return {
    database,
    all,
    get: (sql, ...values) => all(sql, ...values)[0],
    /** Leaves out what is `undefined`, and returns the new row's number. */
    insert(table, row) {
      const given = Object.entries(row).filter(([, value]) => value !== undefined);
      const sql = `INSERT INTO ${table} (${given.map(([name]) => name)}) VALUES (${given.map(() => '?')})`;
      return Number(
        prepared(sql).run(...given.map(([, value]) => (typeof value === 'boolean' ? +value : value))).lastInsertRowid,
      );
    },
    together(work) {
      database.exec('BEGIN');
      const result = work();
      database.exec('COMMIT');
      return result;
    },
  };
}
