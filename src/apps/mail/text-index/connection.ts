/** The connection to the index's SQLite file, which tells apart the ways in which that file can fail. */
import { accessSync, constants, existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { DatabaseSyncInstance, StatementSyncInstance } from '@photostructure/sqlite';
import { systemCode } from '../../../core/errors.ts';
import type { Driver } from '../../../macos/sqlite.ts';

export const IN_MEMORY = ':memory:';

type Value = string | number | bigint | null;
type Fault = 'damaged' | 'unwritable' | 'locked';

const FAULTS: [Fault, RegExp][] = [
  ['locked', /is locked/],
  ['unwritable', /readonly database|unable to open|disk is full|disk I\/O error|authorization denied/],
  ['damaged', /image is malformed|malformed database|not a database|file format|corrupt|no such table|vtable constr/],
];

/** A failure of the file, as opposed to one of our own code. */
export class IndexFileError extends Error {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(`The mail index is ${fault}.`);
    this.fault = fault;
  }
}

function onFile<Result>(operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    const fault = systemCode(error) ? 'unwritable' : FAULTS.find(([, words]) => words.test(String(error)))?.[0];
    throw fault ? new IndexFileError(fault) : error;
  }
}

function inodeOf(path: string): number | undefined {
  return path === IN_MEMORY ? undefined : onFile(() => statSync(path, { throwIfNoEntry: false })?.ino);
}

/** Whether the file could be written or made, judged without trying. */
export function canBeWritten(path: string): boolean {
  try {
    const folder = existsSync(dirname(path)) ? dirname(path) : dirname(dirname(path));
    for (const each of existsSync(path) ? [folder, path] : [folder]) accessSync(each, constants.W_OK);
    return statSync(folder).isDirectory();
  } catch {
    return false;
  }
}

export function removeIndexFile(path: string): void {
  if (path !== IN_MEMORY) for (const each of [`${path}-journal`, path]) onFile(() => rmSync(each, { force: true }));
}

/** Servers share the file. Transactions are short, and with no write-ahead log the file can be removed in use. */
export class IndexConnection {
  readonly path: string;
  readonly #inode: number | undefined;
  readonly #database: DatabaseSyncInstance;
  readonly #statements = new Map<string, StatementSyncInstance>();

  constructor({ DatabaseSync }: Driver, path: string, { readOnly = false } = {}) {
    if (path !== IN_MEMORY && !readOnly && inodeOf(path) === undefined) {
      onFile(() => mkdirSync(dirname(path), { recursive: true, mode: 0o700 }));
      onFile(() => writeFileSync(path, '', { mode: 0o600, flag: 'a' }));
    }
    this.path = path;
    this.#inode = inodeOf(path);
    this.#database = onFile(() => new DatabaseSync(path, { readOnly }));
    // Deleted text is overwritten, and no temporary file takes text out of the guarded folder.
    this.execute('PRAGMA busy_timeout = 5000; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY');
  }

  execute(sql: string): void {
    onFile(() => this.#database.exec(sql));
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return onFile(() => {
      const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
      this.#statements.set(sql, statement);
      return statement.all(...values) as Row[];
    });
  }

  /** The first column of the first row. */
  value<Result>(sql: string, ...values: Value[]): Result {
    return Object.values(this.all<object>(sql, ...values)[0] ?? {})[0] as Result;
  }

  transaction(work: () => void): void {
    this.execute('BEGIN IMMEDIATE');
    try {
      work();
      this.execute('COMMIT');
    } catch (error) {
      try {
        this.#database.exec('ROLLBACK');
      } catch {
        // After some failures SQLite has rolled back already.
      }
      throw error;
    }
  }

  isReplaced(): boolean {
    return inodeOf(this.path) !== this.#inode;
  }

  close(): void {
    this.#database.close();
  }
}
