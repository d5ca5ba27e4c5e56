import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { SEARCH_CASES } from '../search/cases.ts';
import { slowTest } from '../support/extent.ts';
import { dayFromToday, environment, runCli } from '../support/product.ts';
import { docx, paragraph, pptx, xlsx } from './documents.ts';
import { attached, mixed, pdf } from './messages.ts';
import { mailWorld } from './world.ts';

test('a text matches in a body, a subject or an attachment as it does in every other app', async () => {
  const { add, store, serve } = mailWorld();
  const blank = { subject: '', from: 'x@y.zz', body: ' ' };
  const places = [
    (text) => ({ body: text }),
    (text) => ({ subject: text, file: mixed('', ' ') }),
    (text) => ({ file: mixed('', ' ', attached('q', 'text/plain; charset=utf-8', text)) }),
  ];
  const cases = store.together(() =>
    SEARCH_CASES.map(([search, found, missed = []]) => {
      const idsOf = (texts) => texts.flatMap((text) => places.map((place) => add({ ...blank, ...place(text) })));
      return { search, found: idsOf(found), missed: idsOf(missed) };
    }),
  );
  const { ids, mail } = await serve();
  await expect
    .poll(async () => (await mail('search', { search: 'invoice' })).warnings, { timeout: 30_000 })
    .toBe(undefined);
  for (const { search, found, missed } of cases) {
    const hits = await ids({ search });
    expect(
      [...found, ...missed].filter((id) => hits.includes(id)),
      search,
    ).toEqual(found);
  }
});

test('a word or its beginning is found in any script, with its passage', async () => {
  const { add, serve } = mailWorld();
  const texts = {
    english: { id: 198_577, body: 'Hello\nThe launch in January is Zoë’s.\nBye', isPartial: true },
    signs: { body: 'C++ e-mail, INV4711 for $1,250.00 to bob@example.org' },
    decoy: { html: 'Plan C, 250 or 1 in 00, 東京 and 京都<p hidden>launch</p>' },
    scripts: { body: 'Оплата получена. 来週東京都で会議。회의는 내일. ประชุมพรุ่งนี้ الاجتماع غدا बैठक कल' },
    compound: { subject: 'Ihre Stromrechnung' },
    named: { file: mixed('', 'Here', attached('Lease_agreement.pdf', 'application/pdf', pdf('Signed'))) },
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
        id[name] ? undefined : expect.any(Array),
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

test('operators mean what the arguments do, and any other names the argument to use', async () => {
  const { add, serve } = mailWorld();
  const report = add({
    subject: 'Annual reports',
    from: 'Işık Kaya <isik@acme.example>',
    read: false,
    body: 'At 10:30',
  });
  const lease = add({
    from: '田中 太郎 <bob@example.com>',
    to: ['Cy <cy@example.com>'],
    attachments: ['a.png'],
    body: 'report',
  });
  const mine = add({ from: 'me@work.example', cc: ['jimbob@example.com'], body: 'See https://example.com/x' });
  const other = add({ from: 'James <jimbob@example.com>', to: ['me@work.example'], attachments: ['smime.p7s'] });
  const { ids, refused, first } = await serve();
  for (const [search, expected, asArguments] of [
    ['from:IŞIK', [report], { sender: 'IŞIK' }],
    ['from:田中太郎', [lease], { sender: '田中太郎' }],
    ['from:"Kaya, Isik"', [report], { sender: 'Kaya, Isik' }],
    ['from:bob@example.com', [lease], { sender: 'bob@example.com' }],
    ['from:me', [mine], { sender: 'me' }],
    ['to:me', [other], { recipient: 'me' }],
    ['to:cy report', [lease], { recipient: 'cy', search: 'report' }],
    ['has:attachment', [lease], { hasAttachments: true }],
    ['is:unread', [report], { unread: true }],
    ['subject:report', [report], { search: 'report', searchBodies: false }],
    ['subject:"annual reports"', [report]],
    ['report -subject:annual', [lease]],
    ['report -is:unread', [lease]],
    ['from:acme OR to:cy', [lease, report]],
    ['from:(acme OR james)', [other, report]],
    ['-report -from:me', [other]],
    ['10:30', [report]],
    ['https://example.com/x', [mine]],
    ['cy@example.com', [lease]],
    ['work', [mine]],
  ]) {
    expect(await ids({ search }), search).toEqual(expected);
    if (asArguments) expect(await ids(asArguments), search).toEqual(expected);
  }
  expect((await first('search', { search: 'from:bob report' })).passage).toBe('report');
  for (const [search, argument] of Object.entries({
    'in:trash': 'mailbox',
    'after:2026/01/01': 'startDate',
    'cc:bob': 'recipient',
    'a OR is:starred': 'flagged',
    'has:pdf': 'hasAttachments',
  }))
    expect(await refused('search', { search })).toMatch(new RegExp(`^invalid_input.*Use ${argument}`));
});

test('a link is found whole, though its tracking codes are not indexed', async () => {
  const { add, serve } = mailWorld();
  const link = `https://shop.example.com/garden-hose/${'a1B2c3D4e5'.repeat(8)}?ref=mail`;
  const id = add({ body: `Buy ${link} now` });
  const { ids } = await serve();
  for (const search of [link, 'hose']) expect(await ids({ search })).toEqual([id]);
});

test('an empty result names the word that emptied it, and the call that finds the mail', async () => {
  const { add, serve } = mailWorld();
  const id = add({ subject: 'Your confirmation', body: 'Hotel Avenida, Lisboa' });
  add({ body: 'Hotel confirmation', received: 1e9 });
  const { mail, ids } = await serve();
  const startDate = '2020-01-01';
  const { warnings } = await mail('search', { search: 'Lisbon hotel confirmation', startDate });
  expect(warnings).toEqual([
    'Nothing matches "Lisbon" in what was searched.',
    'Without "Lisbon", this search has 1 result: call mail_read again with search: "hotel confirmation".',
  ]);
  expect(await ids({ search: 'hotel confirmation', startDate })).toEqual([id]);
  expect((await mail('search', { search: 'hotel from:bob' })).warnings[0]).toBe(
    'Nothing matches "from:bob" in what was searched.',
  );
});

test('a weekday or a day with no year is the last one, and the result shows its window', async () => {
  const { add, serve } = mailWorld();
  const id = add({ received: Math.floor(Date.now() / 1000) });
  const { mail } = await serve({ TZ: 'UTC' });
  const day = dayFromToday(-3, 'UTC');
  for (const words of [{ weekday: 'long' }, { month: 'long', day: 'numeric' }]) {
    const startDate = new Date(day).toLocaleDateString('en-US', { ...words, timeZone: 'UTC' });
    expect(await mail('search', { startDate })).toMatchObject({ records: [{ id }], window: { startDate: day } });
  }
  expect((await mail('search', { search: 'a', startDate: '2026-03-01', endDate: 'March 31' })).window).toEqual({
    startDate: '2026-03-01',
    endDate: '2026-03-31',
  });
});

test('the text of attachments is searched, a hit names its file, and what could not be read is counted', async () => {
  const { add, store, serve } = mailWorld();
  const type = 'application/octet-stream';
  const files = {
    'Lease.pdf': pdf('Page one', 'The wombat clause'),
    'Letter.docx': docx(paragraph('A numbat letter')),
    'Costs.xlsx': xlsx({ Costs: [['quokka']] }),
    'Talk.pptx': pptx('A bilby talk'),
  };
  const id = add({
    file: mixed('', 'Signed today', ...Object.entries(files).map(([name, bytes]) => attached(name, type, bytes))),
  });
  const late = add({ isPartial: true, file: mixed('', 'Later', attached('Late.txt', 'text/plain')) });
  add({ file: mixed('', 'Photo', attached('Photo.png', 'image/png', 'x')) });
  const { mail, first, ids } = await serve();
  await expect
    .poll(async () => (await mail('search', { search: 'wombat' })).warnings, { timeout: 30_000 })
    .toEqual([expect.stringMatching(/^Attachments of 1 message could not be searched in full/)]);
  for (const [search, name] of Object.entries({ numbat: 'Letter.docx', quokka: 'Costs.xlsx', bilby: 'Talk.pptx' }))
    expect(await first('search', { search })).toMatchObject({ id, matchingAttachments: [name] });
  const hit = { id, passage: 'The wombat clause', matchingAttachments: ['Lease.pdf'] };
  expect(await first('search', { search: 'signed "wombat clause" wombats' })).toMatchObject(hit);
  expect(await first('search', { search: 'wombat', detail: true })).toMatchObject(hit);
  expect((await first('search', { search: 'signed' })).matchingAttachments).toBeUndefined();
  expect(await ids({ search: 'signed -wombat' })).toEqual([]);

  const folder = join(dirname(store.fileOf(late, true)), '../Attachments', late, '2');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'Late.txt'), 'A dingo');
  const { records, warnings } = await mail('search', { search: 'dingo' });
  expect([records[0].matchingAttachments, warnings]).toEqual([['Late.txt'], undefined]);
});

slowTest('a search says how far the attachments have got, and a server reads the rest behind its calls', async () => {
  const { add, store, serve, env } = mailWorld();
  const file = (text) => mixed('', 'Text', attached('a.txt', 'text/plain', text));
  const oldest = add({ file: file('wombat') });
  store.together(() => Array.from({ length: 420 }, () => add({ file: file('other') })));
  const early = JSON.parse(runCli(['mail', 'search', 'wombat', '--json'], environment(env)).stdout);
  expect([early.total, early.warnings[0]]).toEqual([0, expect.stringMatching(/searched back to 2026.*mail index/)]);
  const { ids } = await serve();
  await ids({ search: 'wombat', startDate: '2030-01-01' });
  const state = () => runCli(['doctor'], environment(env)).stdout;
  await expect.poll(state, { timeout: 30_000, interval: 500 }).toMatch(/421 of 421 allowed messages\./);
  expect(await ids({ search: 'wombat' })).toEqual([oldest]);
});
