import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'rolldown';
import { beforeAll, describe, expect, it } from 'vitest';
import { listFolder, responsibleApp } from '../../src/macos/disk-access.ts';
import { openDatabase } from '../../src/macos/sqlite.ts';
import { bundle, tempFolder } from '../support/product.ts';
import { projectRoot } from '../support/requires.ts';
import { cannotDenyDiskAccess, withoutDiskAccess, writableDatabase } from '../support/sqlite.ts';

function store(sql = 'CREATE TABLE t (n); INSERT INTO t VALUES (1)') {
  const path = join(tempFolder(), 'My Store #1?');
  const app = writableDatabase(path);
  app.exec(sql);
  return { path, app };
}

describe('reading', () => {
  it('sees commits that are still in the log, on the same connection', async () => {
    const { path, app } = store();
    const database = await openDatabase('Mail', path);
    const count = () => database.cached('count', () => database.get('SELECT count(*) AS n FROM t'));
    expect(count()).toBe(count());
    app.exec('INSERT INTO t VALUES (2); ALTER TABLE t ADD later');
    expect(count().n).toBe(2);
    expect(database.columns('t')).toEqual(['n', 'later']);
    expect(await openDatabase('Mail', path)).toBe(database);
  });

  it('holds one state through a snapshot, and no read after it', async () => {
    const { path, app } = store();
    const database = await openDatabase('Mail', path);
    const count = () => database.all('SELECT n FROM t').length;
    expect(database.snapshot(() => [count(), app.exec('INSERT INTO t VALUES (2)'), count()])).toEqual([
      1,
      undefined,
      1,
    ]);
    expect(database.get('SELECT n FROM t')).toEqual({ n: 1 });
    expect(app.prepare('PRAGMA wal_checkpoint(TRUNCATE)').get().busy).toBe(0);
  });

  it('cannot write', async () => {
    const database = await openDatabase('Mail', store().path);
    expect(() => database.all('DELETE FROM t')).toThrow(/readonly/);
    expect(database.all('SELECT n FROM t')).toEqual([{ n: 1 }]);
  });

  it('notices a file that was replaced or removed', async () => {
    const [first, second] = [store(), store('CREATE TABLE t (n); INSERT INTO t VALUES (7)')];
    await openDatabase('Mail', first.path);
    second.app.close();
    for (const side of ['-wal', '-shm']) rmSync(first.path + side);
    renameSync(second.path, first.path);
    expect((await openDatabase('Mail', first.path)).all('SELECT n FROM t')).toEqual([{ n: 7 }]);
    rmSync(first.path);
    await expect(openDatabase('Mail', first.path)).rejects.toMatchObject({ code: 'store_missing' });
  });

  it('gives an integer past 2^53 as exact text', async () => {
    const { path } = store('CREATE TABLE t (n); INSERT INTO t VALUES (5), (-9223372036854775807)');
    const database = await openDatabase('Mail', path);
    expect(database.all('SELECT n FROM t WHERE n < :most', { most: 9 })).toEqual([
      { n: 5 },
      { n: '-9223372036854775807' },
    ]);
  });

  it('looks columns and entities up by name', async () => {
    const { path } =
      store(`CREATE TABLE Z (ZTITLE, ZTITLE2, ZTITLES, ZNAME3); CREATE TABLE Z_PRIMARYKEY (Z_ENT, Z_NAME);
      INSERT INTO Z_PRIMARYKEY VALUES (11, 'ICMedia'), (12, 'ICNote')`);
    const database = await openDatabase('Notes', path);
    expect(database.family('Z', 'ZTITLE', 'n')).toBe('COALESCE(n.ZTITLE, n.ZTITLE2)');
    expect(database.family('Z', 'ZNAME')).toBe('Z.ZNAME3');
    expect(database.family('Z', 'ZGONE', 'n', { required: false })).toBe('NULL');
    expect([database.optional('Z', 'ZTITLES', 'n'), database.optional('Z', 'ZGONE')]).toEqual(['n.ZTITLES', 'NULL']);
    expect(database.entities('ICNote', 'ICOther')).toEqual([12]);
    for (const read of [
      () => database.family('Z', 'ZGONE'),
      () => database.entities('ICOther'),
      () => database.all('SELECT ZGONE FROM Z'),
      () => database.all('SELECT 1 FROM gone'),
    ])
      expect(read).toThrow(expect.objectContaining({ code: 'unknown_schema' }));
  });

  it('creates no missing store, and names a file that is no database', async () => {
    const path = join(tempFolder(), 'absent');
    await expect(openDatabase('Mail', path)).rejects.toThrow(/Open Mail once.*APPLE_EVENTS_LIBRARY/);
    expect([existsSync(path), listFolder('Mail', path)]).toEqual([false, []]);
    writeFileSync(path, 'not SQLite '.repeat(100));
    await expect(openDatabase('Mail', path)).rejects.toMatchObject({ code: 'store_error' });
  });
});

describe('in a process with fewer rights', () => {
  const reader = (name) => join(dirname(bundle), `${name}-reader.mjs`);
  beforeAll(() =>
    build(
      ['sqlite', 'disk-access'].map((name) => ({
        input: join(projectRoot, `src/macos/${name}.ts`),
        platform: 'node',
        external: ['@photostructure/sqlite'],
        output: { file: reader(name) },
      })),
    ),
  );

  function attempt(expression, path, { env, prefix = [] }) {
    const script = `import * as sqlite from ${JSON.stringify(reader('sqlite'))};
      import { listFolder } from ${JSON.stringify(reader('disk-access'))}; const path = process.argv[1];
      try { console.log(JSON.stringify(${expression})) } catch ({ code, message }) { console.log(JSON.stringify({ code, message })) }`;
    const [program, ...args] = [...prefix, process.execPath, '--input-type=module', '-e', script, path];
    return JSON.parse(execFileSync(program, args, { env: { ...process.env, ...env }, encoding: 'utf8' }));
  }
  const rows = `(await sqlite.openDatabase('Mail', path)).all('SELECT n FROM t')`;

  it.skipIf(cannotDenyDiskAccess())('reports a denial with whom to grant and what that exposes', () => {
    const { path } = store();
    const env = withoutDiskAccess(dirname(path));
    const { code, message } = attempt(rows, path, { env });
    expect(code).toBe('disk_access_denied');
    expect(message).toContain(realpathSync(process.execPath));
    expect(message).toMatch(/Full Disk Access.*every file/);
    expect(attempt(`listFolder('Mail', path)`, dirname(path), { env }).code).toBe('disk_access_denied');
    expect(attempt(rows, `${path}x`, { env }).code).toBe('store_missing');
  });

  it('reads a copy in a folder that cannot be written to, and tells a wrong mode from a denial', () => {
    const { path, app } = store();
    app.close();
    chmodSync(dirname(path), 0o555);
    // Root passes over modes unless it gives up the capabilities to.
    const prefix = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search'] : [];
    // The SQLite in these releases of Node cannot open a file as immutable, so there the answer is a remedy.
    const isTooOld = /^v(22\.1[34]|23\.\d)\./.test(process.version);
    const remedy = { code: 'store_error', message: expect.stringContaining('a folder that can be written to') };
    expect(attempt(rows, path, { prefix })).toEqual(isTooOld ? remedy : [{ n: 1 }]);
    expect(readdirSync(dirname(path))).toHaveLength(1);
    chmodSync(path, 0);
    expect(attempt(rows, path, { prefix })).toMatchObject({
      code: 'store_error',
      message: expect.stringContaining('EACCES'),
    });
    chmodSync(dirname(path), 0o755);
  });
});

it.each([
  [
    ['/System/Applications/Utilities/Terminal.app/Contents/MacOS/Terminal', 'login', '-zsh'],
    '/System/Applications/Utilities/Terminal.app',
  ],
  [
    ['/Applications/Visual Studio Code.app/Contents/Frameworks/Code Helper.app/Contents/MacOS/Code Helper'],
    '/Applications/Visual Studio Code.app',
  ],
  [['/Applications/Claude.app/Contents/MacOS/Claude', 'npm exec'], undefined],
  [['/Applications/Claude.app/Contents/MacOS/Claude', '/x/2.1/claude.app/Contents/MacOS/claude'], '/x/2.1/claude.app'],
  [['tmux', '-zsh'], undefined],
])('holds the right app responsible under %j', (ancestors, app) => {
  const paths = ['/sbin/launchd', ...ancestors, '/usr/local/bin/node'];
  const table = paths.map((path, index) => `  ${index + 1}  ${index} ${path}`).join('\n');
  expect(responsibleApp(table, paths.length)).toBe(app);
});
