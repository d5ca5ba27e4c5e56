/** One read-only connection to a database that one of Apple's apps owns. */
import type { DatabaseSyncInstance, StatementSyncInstance } from '@photostructure/sqlite';
import { AppError } from '../core/errors.ts';
import { unknownSchema } from './disk-access.ts';

/** An integer too large for a number comes back as its decimal text. */
export type SqlValue = string | number | Uint8Array | null;
/** Parameters by position (all `?`, or all like `?1`) or by `:name`. Pass a list as JSON, for `json_each`. */
export type SqlParameters = SqlValue[] | Record<string, SqlValue>;

const STATEMENTS_KEPT = 200;

function withoutBigInts(row: object): object {
  const narrow = (value: bigint): number | string => (Number.isSafeInteger(Number(value)) ? Number(value) : `${value}`);
  return Object.fromEntries(
    Object.entries(row).map(([name, value]) => [name, typeof value === 'bigint' ? narrow(value) : value]),
  );
}

/** The SQLite of early Node 22 cannot bind `?1`, so each use becomes a plain `?` with its own value. */
function withPlainPlaceholders(sql: string, parameters: SqlParameters): [string, unknown[]] {
  if (!Array.isArray(parameters)) return [sql, [parameters]];
  const values: unknown[] = [];
  const plain = sql.replace(/\?(\d+)/g, (_all, place) => {
    values.push(parameters[Number(place) - 1]);
    return '?';
  });
  return [plain, values.length > 0 ? values : parameters];
}

export function sqlError(app: string, error: unknown): unknown {
  if (!(error instanceof Error) || error instanceof AppError) return error;
  const lack = /no such (table|column): [\w.]+/.exec(error.message)?.[0];
  if (lack) return unknownSchema(app, lack);
  if (/is locked|locking protocol/.test(error.message))
    return new AppError('timeout', `${app} is holding its database locked. Try again in a moment.`);
  const cause = /not a database|malformed$|disk I\/O error|unable to open|readonly database/.exec(error.message)?.[0];
  if (!cause) return error;
  return new AppError(
    'store_error',
    `${app}'s database cannot be read (SQLite: ${cause}). Open ${app} so that it can repair it. If it is a copy, copy it again with its -wal file, into a folder that can be written to.`,
  );
}

/** Every query runs to its end at once, since an open read would keep the app from checkpointing. */
export class Database {
  /** The app's name in error messages, such as `Mail`. */
  readonly app: string;
  readonly path: string;
  readonly #connection: DatabaseSyncInstance;
  readonly #statements = new Map<string, StatementSyncInstance>();
  readonly #cache = new Map<unknown, unknown>();
  readonly #functions = new Set<string>();
  #cachedVersion = -1;
  #schema = { version: -1, answers: new Map<string, unknown>() };

  constructor(app: string, path: string, connection: DatabaseSyncInstance) {
    this.app = app;
    this.path = path;
    this.#connection = connection;
  }

  #statement(sql: string): StatementSyncInstance {
    let statement = this.#statements.get(sql);
    if (!statement) {
      if (this.#statements.size >= STATEMENTS_KEPT) this.#statements.clear();
      statement = this.#connection.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  #rows(sql: string, values: unknown[]): object[] {
    try {
      return this.#statement(sql).all(...values);
    } catch (error) {
      if (!(error instanceof Error && /too large/.test(error.message))) throw error;
    }
    // Reading every integer as a bigint is slow, so it is done only for a result that needs it.
    const statement = this.#connection.prepare(sql);
    statement.setReadBigInts(true);
    return statement.all(...values).map(withoutBigInts);
  }

  /** A table or column that is not there is an `unknown_schema` error. */
  all<Row>(sql: string, parameters: SqlParameters = []): Row[] {
    try {
      return this.#rows(...withPlainPlaceholders(sql, parameters)) as Row[];
    } catch (error) {
      throw sqlError(this.app, error);
    }
  }

  get<Row>(sql: string, parameters?: SqlParameters): Row | undefined {
    return this.all<Row>(sql, parameters)[0];
  }

  /**
   * For queries of thousands of rows with no blob: one JSON text crosses from SQLite several times faster than the
   * same rows as objects. `from` is the rest of the query, from `FROM` on.
   */
  tuples<Tuple>(columns: string, from: string, parameters?: SqlParameters): Tuple[] {
    return this.#jsonRows(`json_array(${columns})`, from, parameters);
  }

  /** Like `tuples`, for a whole query whose columns are `names`. */
  manyRows<Row>(names: (keyof Row & string)[], sql: string, parameters: SqlParameters): Row[] {
    return this.#jsonRows(`json_object(${names.map((name) => `'${name}', "${name}"`)})`, `FROM (${sql})`, parameters);
  }

  #jsonRows<Row>(row: string, from: string, parameters?: SqlParameters): Row[] {
    const all = this.get<{ json: string }>(`SELECT json_group_array(${row}) AS json ${from}`, parameters);
    return JSON.parse(all?.json ?? '[]');
  }

  /** Lets SQL call a function of one text. Defining a name again does nothing. */
  define(name: string, implementation: (text: string) => SqlValue): void {
    if (this.#functions.has(name)) return;
    this.#connection.function(name, { deterministic: true }, (text: unknown) => implementation(String(text)));
    this.#functions.add(name);
  }

  /** A number that changes with every commit by the app. */
  version(): number {
    return this.get<{ data_version: number }>('PRAGMA data_version')?.data_version ?? 0;
  }

  /** What `build` makes of the database, kept in memory under `key` until the next commit. */
  cached<Value>(key: unknown, build: () => Value): Value {
    const version = this.version();
    if (version !== this.#cachedVersion) this.#cache.clear();
    this.#cachedVersion = version;
    if (!this.#cache.has(key)) this.#cache.set(key, build());
    return this.#cache.get(key) as Value;
  }

  /** Runs several queries against the same state of the database. `read` must be synchronous. */
  snapshot<Value>(read: () => Value): Value {
    this.all('SAVEPOINT snapshot');
    try {
      return read();
    } finally {
      this.all('RELEASE snapshot');
    }
  }

  /** Like `cached`, but kept until the schema changes. */
  #ofSchema<Value>(key: string, build: () => Value): Value {
    const version = this.cached(
      'schema',
      () => this.get<{ schema_version: number }>('PRAGMA schema_version')?.schema_version ?? 0,
    );
    if (version !== this.#schema.version) this.#schema = { version, answers: new Map() };
    const { answers } = this.#schema;
    if (!answers.has(key)) answers.set(key, build());
    return answers.get(key) as Value;
  }

  tables(): string[] {
    return this.#ofSchema('tables', () =>
      this.all<{ name: string }>("SELECT name FROM sqlite_master WHERE type = 'table'").map(({ name }) => name),
    );
  }

  /** A missing table has no columns. */
  columns(table: string): string[] {
    return this.#ofSchema(`columns ${table}`, () =>
      this.all<{ name: string }>('SELECT name FROM pragma_table_info(?)', [table]).map(({ name }) => name),
    );
  }

  /** SQL for a column that some releases lack: `alias.name`, or `NULL`. */
  optional(table: string, name: string, alias = table): string {
    return this.columns(table).includes(name) ? `${alias}.${name}` : 'NULL';
  }

  /** SQL for a Core Data attribute, whose column is `ZTITLE`, `ZTITLE1`, `ZTITLE2`… by entity and release. */
  family(table: string, name: string, alias = table, { required = true } = {}): string {
    const members = this.columns(table).filter(
      (each) => each.startsWith(name) && /^\d*$/.test(each.slice(name.length)),
    );
    if (members.length === 0 && required) throw unknownSchema(this.app, `no such column: ${table}.${name}`);
    const qualified = members.map((member) => `${alias}.${member}`);
    return qualified.length > 1 ? `COALESCE(${qualified.join(', ')})` : (qualified[0] ?? 'NULL');
  }

  /** The `Z_ENT` numbers of Core Data entities, which differ between releases. At least one must exist. */
  entities(...names: string[]): number[] {
    const known = this.cached('entities', () =>
      this.all<{ number: number; name: string }>('SELECT Z_ENT AS number, Z_NAME AS name FROM Z_PRIMARYKEY'),
    );
    const numbers = known.filter(({ name }) => names.includes(name)).map(({ number }) => number);
    if (numbers.length === 0) throw unknownSchema(this.app, `no such entity: ${names[0]}`);
    return numbers;
  }
}
