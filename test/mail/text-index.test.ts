import { readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { searchTerms } from '../../src/apps/mail/text-index/terms.ts';
import { Tokenizer } from '../../src/apps/mail/text-index/tokens.ts';
import { writableDatabase } from '../support/database.mjs';
import { emlx } from '../support/mail-store.mjs';
import { environment, runCli } from '../support/product.ts';
import { attached, mixed } from './messages.ts';
import { mailWorld } from './world.ts';

function indexPath({ APPLE_EVENTS_HOME }) {
  const folder = join(APPLE_EVENTS_HOME, 'mail-index');
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.sqlite')),
  );
}

const doctorLine = (env) => /mail index: .*/.exec(runCli(['doctor'], environment(env)).stdout)?.[0];

test('a word or its beginning is found in any script, with its passage', async () => {
  const { add, serve } = mailWorld();
  const texts = {
    english: { id: 198_577, body: 'Hello\nThe launch in January is Zoë’s.\nBye', isPartial: true },
    signs: { body: 'C++ e-mail, INV4711 for $1,250.00 to bob@example.org' },
    decoy: { html: 'Plan C, 250 or 1 in 00, 東京 and 京都<p hidden>launch</p>' },
    scripts: { body: 'Оплата получена. 来週東京都で会議。회의는 내일. ประชุมพรุ่งนี้ الاجتماع غدا बैठक कल' },
    compound: { subject: 'Ihre Stromrechnung' },
    named: { file: mixed('', 'Here', attached('Lease_agreement.pdf', 'application/pdf', 'x')) },
    long: { body: 'Code 123456789012345678901234567' },
  };
  const id = Object.fromEntries(Object.entries(texts).map(([name, message]) => [name, add(message)]));
  const { mail } = await serve();
  for (const [name, searches] of Object.entries({
    english: ['January, launch', 'LAUN', "zoe's", 'zoe hello ann'],
    signs: ['c++', 'email', 'e-mail', '4711', '1,250.00', 'bob@example.org'],
    scripts: ['ОПЛАТ', '東京都', '会', '회의', 'พรุ่งนี้', 'الاجتماع', 'बैठक'],
    compound: ['rechnung'],
    named: ['lease', 'agreement.pdf'],
    long: ['123456789012345678901234567'],
    none: ['aunch', 'launch 4711', '123456789012345678901234568', '" OR * NEAR('],
  })) {
    for (const search of searches) {
      const { records, total, warnings } = await mail('search', { search });
      expect([records.map((each) => each.id), total, warnings], search).toEqual([
        id[name] ? [id[name]] : [],
        id[name] ? 1 : 0,
        undefined,
      ]);
    }
  }
  for (const [search, total] of [
    ['launch', 0],
    ['stromrech', 1],
  ])
    expect((await mail('search', { search, searchBodies: false })).total).toBe(total);
  const { records } = await mail('search', { search: 'launch' });
  expect(records[0].passage).toBe('The launch in January is Zoë’s.');
});

test('whatever the text, each of its words leads to it', () => {
  const tokenizer = new Tokenizer('secret');
  const letters = fc.constantFrom(..."abéßİ19жカー東𠮷한ก่-'’.,+_");
  const words = fc.array(fc.string({ unit: letters, maxLength: 25 }), { maxLength: 5 });
  const isFound = fc.property(words, (all) => {
    const tokens = tokenizer.tokensOf(all.join(' '), 'words').split(' ');
    for (const term of all.flatMap((word) => searchTerms(word).terms))
      expect(
        tokens.some((token) => token.startsWith(tokenizer.tokenOf(term))),
        term,
      ).toBe(true);
  });
  fc.assert(isFound, { seed: 18, numRuns: 500 });
});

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
  const held = () => index.prepare('SELECT count(*) AS count FROM tokens').get().count;
  await ids({ search: body });
  expect(held()).toBe(5);
  index.exec('UPDATE allowed_mailboxes SET last_day = last_day - 8');
  await ids({ search: body });
  expect(held()).toBe(4);
  index.close();
});

test('a damaged, removed or outdated index is rebuilt, and private mode or a blocked folder writes none', async () => {
  const { add, serve, store, env } = mailWorld();
  const id = add({ body: 'wombat' });
  const search = { search: 'wombat' };
  expect(await (await serve({}, { args: ['--private'] })).ids(search)).toEqual([id]);
  expect(doctorLine(env)).toMatch(/0 of 1.*mail index/);
  expect(readdirSync(env.APPLE_EVENTS_HOME)).toEqual([]);
  const { ids } = await serve();
  await ids(search);
  const path = indexPath(env);
  expect(statSync(path).mode & 0o777).toBe(0o600);
  const whole = readFileSync(path);
  for (const damage of [
    () => rmSync(path),
    () => writeFileSync(path, 'not a database'.repeat(500)),
    () => writeFileSync(path, whole.subarray(0, 5_000)),
  ]) {
    damage();
    expect(await ids(search)).toEqual([id]);
  }
  writeFileSync(path, Buffer.from(whole).fill(7, 4_096));
  expect(doctorLine(env)).toMatch(/damaged/);
  expect(runCli(['mail', 'index'], environment(env)).stdout).toMatch(/whole, with 1 message/);

  // Mail has rebuilt its own index, in which the same number is another message.
  store.putFile(id, emlx('Subject: Hello\n\nnumbat'));
  store.database.exec(`VACUUM INTO '${store.indexPath}.new'`);
  store.database.close();
  for (const end of ['-wal', '-shm']) rmSync(store.indexPath + end, { force: true });
  renameSync(`${store.indexPath}.new`, store.indexPath);
  expect(await ids({ search: 'numbat' })).toEqual([id]);

  rmSync(join(path, '..'), { recursive: true });
  writeFileSync(join(path, '..'), '');
  expect(await ids({ search: 'numbat' })).toEqual([id]);
});

test('until the index is whole a search says how far it reached; a killed build resumes; many hits page', async () => {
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
  expect([page.total, page.warnings.at(-1)]).toEqual([1_001, expect.stringMatching(/lower bound/)]);
  expect(await ids({ search: 'common', limit: 150 })).toEqual(common.toReversed());
});
