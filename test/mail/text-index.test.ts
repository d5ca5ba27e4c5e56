import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { writableDatabase } from '../support/database.mjs';
import { slowTest } from '../support/extent.ts';
import { emlx } from '../support/mail-store.mjs';
import { environment, runCli } from '../support/product.ts';
import { attached, mixed } from './messages.ts';
import { mailWorld } from './world.ts';

const indexPath = ({ APPLE_EVENTS_LIBRARY }) => join(APPLE_EVENTS_LIBRARY, 'Mail/apple-events-mcp/index.sqlite');
const doctorLine = (env) => /mail index: .*/.exec(runCli(['doctor'], environment(env)).stdout)?.[0];

test('a search first catches up on new, moved, deleted and newly downloaded mail', async () => {
  const { add, boxes, store, serve, env } = mailWorld();
  const body = 'wombat';
  const [first, moved, labelled] = [
    add({ body }),
    add({ body, mailbox: boxes.secret }),
    add({ body, mailbox: boxes.allMail }),
  ];
  const [absent] = [add({ file: null }), add({ file: null, mailbox: boxes.secret })];
  const narrow = { MAIL_MAILBOXES: 'INBOX' };
  const { mail, ids } = await serve(narrow);
  expect(await mail('search', { search: body })).toMatchObject({
    records: [{ id: first }],
    warnings: [expect.stringMatching(/^1 message\(s\) could not be searched/)],
  });
  store.putFile(absent, emlx('Subject: Hello\n\nwombat'));
  expect(await ids({ search: body })).toEqual([absent, first]);
  const file = readFileSync(store.fileOf(moved));
  store.all('UPDATE messages SET mailbox = ? WHERE ROWID = ?', boxes.inbox, moved);
  store.putFile(moved, file);
  store.insert('labels', { message_id: labelled, mailbox_id: boxes.gmailInbox });
  store.all('UPDATE messages SET deleted = 1 WHERE ROWID = ?', first);
  const fresh = add({ body });
  expect(await ids({ search: body })).toEqual([fresh, absent, labelled, moved]);

  // A mailbox stays while any server is allowed it, and leaves a week after the last.
  await (await serve()).ids({ search: body });
  const index = writableDatabase(indexPath(env));
  const held = () => index.prepare('SELECT count(*) AS count FROM texts').get().count;
  await ids({ search: body });
  expect(held()).toBe(5);
  index.exec('UPDATE allowed_mailboxes SET last_day = last_day - 8');
  await ids({ search: body });
  expect(held()).toBe(4);
  index.close();
});

slowTest('a row whose message has changed is read again, whether the row or only the file shows it', async () => {
  const { add, store, serve, env } = mailWorld();
  const [byRow, byFile] = [add({ body: 'wombat' }), add({ body: 'quokka' })];
  store.together(() => Array.from({ length: 320 }, () => add()));
  const newest = add({ body: 'dingo' });
  expect(runCli(['mail', 'index'], environment(env)).status).toBe(0);
  store.putFile(byFile, emlx('Subject: Hello\n\nbilby'));
  expect(runCli(['mail', 'index'], environment(env)).status).toBe(0);
  const { ids } = await serve();
  expect([await ids({ search: 'bilby' }), await ids({ search: 'quokka' })]).toEqual([[byFile], []]);

  store.putFile(newest, emlx('Subject: Hello\n\nkoala'));
  expect([await ids({ search: 'koala' }), await ids({ search: 'dingo' })]).toEqual([[newest], []]);
  store.putFile(byRow, emlx('Subject: Hello\n\nnumbat'));
  store.all('UPDATE messages SET global_message_id = 5000 WHERE ROWID = ?', byRow);
  expect([await ids({ search: 'numbat' }), await ids({ search: 'wombat' })]).toEqual([[byRow], []]);
});

test.each([
  ['a few messages', 3],
  ['many', 210],
])('no word of deleted mail stays in the file, for %s', async (_, count) => {
  const { add, store, serve, env } = mailWorld();
  const wordsOf = (name, n) => Array.from({ length: 20 }, (_, at) => `${name}${n}x${at}tail`).join(' ');
  const kept = add({ body: `shared ${wordsOf('kept', 0)}` });
  const file = (n) => mixed('', `shared ${wordsOf('zqx', n)}`, attached('zqxfile.txt', 'text/plain', 'zqxinside'));
  store.together(() => {
    for (let n = 0; n < count; n++) add({ subject: 'zqxsubject', from: 'zqx@example.com', file: file(n) });
  });
  expect(runCli(['mail', 'index'], environment(env)).status).toBe(0);
  expect(readFileSync(indexPath(env)).includes('zqxinside')).toBe(true);
  store.all('DELETE FROM messages WHERE ROWID <> ?', kept);
  expect(await (await serve()).ids({ search: 'shared' })).toEqual([kept]);
  expect(readdirSync(dirname(indexPath(env)))).toEqual(['index.sqlite']);
  expect(readFileSync(indexPath(env)).includes('zqx')).toBe(false);
});

test('the index of 0.2.0 is deleted, and nothing is written to the data folder or to Mail’s own', async () => {
  const { add, serve, env, library } = mailWorld();
  const id = add({ body: 'wombat' });
  const old = join(env.APPLE_EVENTS_HOME, 'mail-index');
  mkdirSync(old);
  writeFileSync(join(old, '0123456789ab-1.sqlite'), 'x');
  expect(runCli(['doctor'], environment(env)).stdout).toMatch(/old mail index/);
  expect(existsSync(old)).toBe(true);
  const mailsOwn = () => readdirSync(join(library, 'Mail/V10'), { recursive: true });
  const before = mailsOwn();
  const { ids } = await serve();
  await ids({});
  expect(existsSync(old)).toBe(false);
  expect(await ids({ search: 'wombat' })).toEqual([id]);
  expect([readdirSync(env.APPLE_EVENTS_HOME), mailsOwn()]).toEqual([[], before]);
  const modes = [indexPath(env), dirname(indexPath(env))].map((path) => statSync(path).mode & 0o777);
  expect(modes).toEqual([0o600, 0o700]);
});

slowTest('only a damaged, removed or outdated index is rebuilt', async () => {
  const { add, serve, store, env } = mailWorld();
  const id = add({ body: 'wombat' });
  const search = { search: 'wombat' };
  const { ids, raw } = await serve();
  await ids(search);
  const path = indexPath(env);
  const whole = readFileSync(path);
  const changed = (sql) => () => {
    const index = writableDatabase(path);
    index.exec(`PRAGMA journal_mode = DELETE; ${sql}`);
    index.close();
  };
  for (const damage of [
    () => rmSync(dirname(path), { recursive: true }),
    () => writeFileSync(path, 'not a database'.repeat(500)),
    () => writeFileSync(path, whole.subarray(0, 5_000)),
    changed('DROP TABLE vocabulary'),
  ]) {
    damage();
    expect(await ids(search)).toEqual([id]);
  }
  writeFileSync(path, Buffer.from(whole).fill(7, 4_096));
  expect(doctorLine(env)).toMatch(/damaged/);
  expect(runCli(['mail', 'index'], environment(env)).stdout).toMatch(/whole, with 1 message/);
  changed('PRAGMA user_version = 1; CREATE TABLE outdated (a)')();
  expect(await (await serve()).ids(search)).toEqual([id]);
  expect(readFileSync(path).includes('outdated')).toBe(false);

  // A failure that is no damage leaves the file alone, and nothing of it sticks.
  changed("CREATE TRIGGER fails BEFORE INSERT ON texts BEGIN SELECT RAISE(ABORT, 'a fault of ours'); END")();
  const second = add({ body: 'wombat' });
  expect((await raw('mail', { action: 'search', ...search })).content[0].text).toMatch(/^internal/);
  changed('DROP TRIGGER fails')();
  expect(await ids(search)).toEqual([second, id]);

  // Mail has rebuilt its own index, in which the same number is another message.
  store.putFile(id, emlx('Subject: Hello\n\nnumbat'));
  store.database.exec(`VACUUM INTO '${store.indexPath}.new'`);
  store.database.close();
  for (const end of ['-wal', '-shm']) rmSync(store.indexPath + end, { force: true });
  renameSync(`${store.indexPath}.new`, store.indexPath);
  expect(await ids({ search: 'numbat' })).toEqual([id]);
});

slowTest('in private mode, and where its folder cannot be written, the index stays in memory', async () => {
  const { add, serve, store, env } = mailWorld();
  const file = mixed('', 'A wombat here', attached('a.txt', 'text/plain', 'A numbat there'));
  async function check({ first, ids }) {
    const id = add({ file });
    expect(await first('search', { search: 'wombat' })).toMatchObject({ id, passage: 'A wombat here' });
    expect(await first('search', { search: 'numbat' })).toMatchObject({ id, passage: 'A numbat there' });
    store.putFile(id, emlx('Subject: Hello\n\nOther'));
    expect(await ids({ search: 'wombat OR numbat' })).toEqual([]);
    expect(readdirSync(env.APPLE_EVENTS_HOME)).toEqual([]);
  }
  await check(await serve({}, { args: ['--private'] }));
  expect(doctorLine(env)).toMatch(/0 of 1.*mail index/);
  expect(existsSync(dirname(indexPath(env)))).toBe(false);
  writeFileSync(dirname(indexPath(env)), '');
  await check(await serve());
  expect(doctorLine(env)).toMatch(/cannot be written/);
  expect(runCli(['mail', 'index'], environment(env)).stderr).toMatch(/store_error.*cannot be written/);
});

slowTest(
  'until the index is whole a search says how far it reached; a killed build resumes; many hits page',
  async () => {
    const { add, store, serve, env } = mailWorld();
    const [oldBody, oldSubject] = [add({ body: 'wombat' }), add({ subject: 'Wombat' })];
    const common = store.together(() => Array.from({ length: 2_100 }, () => add({ body: 'common' })));
    // Style sheets that are slow to match keep the first search from finishing, however fast the machine.
    const html = `<style>b ${'div '.repeat(30)}{color:red}</style>${'<div>'.repeat(400)}X`;
    const slow = add({ html });
    const killed = await serve();
    expect(await killed.mail('search', { search: 'wombat' })).toMatchObject({
      records: [{ id: oldSubject }],
      warnings: expect.arrayContaining([
        expect.stringMatching(/^Bodies were searched back to 2026-\d\d-\d\d only.*endDate/),
      ]),
    });
    process.kill(killed.pid, 'SIGKILL');
    const index = writableDatabase(indexPath(env));
    expect(index.prepare('SELECT id FROM messages WHERE id = ?').get(Number(slow))).toBeDefined();
    index.close();

    const { mail, ids } = await serve();
    await mail('search', { search: 'wombat', startDate: '2030-01-01' });
    await vi.waitFor(() => expect(doctorLine(env)).toMatch(/2103 of 2103/), { timeout: 40_000, interval: 1_000 });
    expect(await ids({ search: 'wombat' })).toEqual([oldSubject, oldBody]);
    const page = await mail('search', { search: 'common' });
    const next = await mail('search', { search: 'common', cursor: page.nextCursor });
    expect([page.total, next.total, page.warnings]).toEqual([2_100, 2_100, [expect.stringMatching(/^1 message/)]]);
    expect(await ids({ search: 'common', limit: 150 })).toEqual(common.toReversed());
  },
);
