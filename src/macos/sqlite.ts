/** Opening the databases of Apple's apps: read-only, live, and one connection for each. */
import { closeSync, existsSync, openSync, type Stats, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { DatabaseSyncInstance } from '@photostructure/sqlite';
import { AppError } from '../core/errors.ts';
import { accessError } from './disk-access.ts';
import { Database, sqlError } from './sqlite-database.ts';

export type { Database, SqlParameters, SqlValue } from './sqlite-database.ts';

/** Core Data counts seconds from 2001. Add this for Unix time. */
export const CORE_DATA_EPOCH = 978_307_200;
const BUSY_TIMEOUT_MS = 2_000;

export type Driver = Pick<typeof import('@photostructure/sqlite'), 'DatabaseSync'>;

interface Opened {
  database: Database;
  connection: DatabaseSyncInstance;
  isCurrent(now: Stats): boolean;
}

const opened = new Map<string, Opened>();
let driver: Promise<Driver> | undefined;

/** Node 22 prints a warning that its SQLite is experimental, which would otherwise come with every command. */
function builtIn(): Driver | undefined {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return process.getBuiltinModule('node:sqlite') as Driver | undefined;
  } finally {
    process.emitWarning = emitWarning;
  }
}

/** Node's own SQLite is preferred, because some hosts refuse to load any addon. */
async function loadDriver(): Promise<Driver> {
  try {
    return builtIn() ?? (await import('@photostructure/sqlite'));
  } catch {
    throw new AppError(
      'unsupported',
      `Node ${process.versions.node} has no SQLite, and the optional package @photostructure/sqlite did not load. Use Node 22.13 or later, or reinstall with optional dependencies.`,
    );
  }
}

/** The first binding that has full-text search. Node's own lacks it in early releases of 22 and 23. */
export async function fullTextDriver(): Promise<Driver | undefined> {
  for (const load of [builtIn, () => import('@photostructure/sqlite')]) {
    try {
      const sqlite = await load();
      const probe = sqlite && new sqlite.DatabaseSync(':memory:');
      probe?.exec('CREATE VIRTUAL TABLE probe USING fts5(text)');
      probe?.close();
      if (probe) return sqlite;
    } catch {
      // The next binding may have it.
    }
  }
  return undefined;
}

function connect({ DatabaseSync }: Driver, location: string): DatabaseSyncInstance {
  const connection = new DatabaseSync(location, { readOnly: true });
  try {
    // Nothing is opened or checked until the first read. Sorts stay in memory, so that no content reaches the disk.
    connection.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA temp_store = MEMORY; PRAGMA schema_version`);
    return connection;
  } catch (error) {
    connection.close();
    throw error;
  }
}

/** Runs a file operation, and turns its failure into an `AppError`. */
function onFile<Value>(app: string, path: string, operation: () => Value): Value {
  try {
    return operation();
  } catch (error) {
    throw accessError(app, path, error);
  }
}

function open(sqlite: Driver, app: string, path: string, then: Stats): Opened {
  const isSameFile = (now: Stats): boolean => now.ino === then.ino && now.dev === then.dev;
  const hasLog = (): boolean => existsSync(`${path}-wal`);
  const using = (location: string, isCurrent: Opened['isCurrent']): Opened => {
    const connection = connect(sqlite, location);
    return { connection, database: new Database(app, path, connection), isCurrent };
  };
  try {
    return using(path, isSameFile);
  } catch (error) {
    // SQLite has the same words for a denial as for other failures. Only now is it safe to probe: closing a
    // descriptor drops the locks that this process's connections hold on the file.
    onFile(app, path, () => closeSync(openSync(path, 'r')));
    if (hasLog() || !/readonly database|unable to open/.test(String(error))) throw error;
    // The file is a copy in a folder where SQLite cannot make its side files. With no log, it is the whole database.
    const isUntouched = (now: Stats): boolean => isSameFile(now) && now.mtimeMs === then.mtimeMs && !hasLog();
    return using(`${pathToFileURL(path).href}?immutable=1`, isUntouched);
  }
}

/**
 * Call this at the start of every read: the connection is reused unless the file was replaced. `app` is the name that
 * errors use, and `path` lies under `settings.library`. Throws `disk_access_denied` or `store_missing`.
 */
export async function openDatabase(app: string, path: string): Promise<Database> {
  driver ??= loadDriver();
  const sqlite = await driver;
  const now = onFile(app, path, () => statSync(path));
  const known = opened.get(path);
  if (known?.isCurrent(now)) return known.database;
  opened.delete(path);
  known?.connection.close();
  try {
    const fresh = open(sqlite, app, path, now);
    opened.set(path, fresh);
    return fresh.database;
  } catch (error) {
    throw sqlError(app, error);
  }
}
