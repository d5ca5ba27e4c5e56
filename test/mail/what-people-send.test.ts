import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { emlx } from '../support/mail-store.mjs';
import { xlsx } from './documents.ts';
import { attached, mixed, multipart, pdf, signedData, textPart } from './messages.ts';
import { mailWorld } from './world.ts';

const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');
const ANY = 'application/octet-stream';
const SIGNED = 'application/pkcs7-mime; smime-type=signed-data';

let world, server;
beforeAll(async () => {
  world = mailWorld();
  server = await world.serve({}, { isShared: true });
  return () => server.close();
});

async function read(message, input) {
  const { records, warnings } = await server.mail('read', { id: world.add(message), ...input });
  return { ...records[0], warnings };
}

test('signed mail gives its text and files, and its signature is neither an attachment nor checked', async () => {
  const inner = multipart('in', textPart('Signed words'), attached('terms.txt', 'text/plain', 'Net 30'));
  const detachedBy = (type, name) => multipart('s', inner, attached(name, type, 'AAAA')).replace('mixed', 'signed');
  const large = `${inner}${'Text after the last part, which fills the file.\n'.repeat(60_000)}`;
  const sources = [
    attached('smime.p7m', SIGNED, signedData(inner)),
    attached('smime.p7m', ANY, signedData(attached('', 'application/x-pkcs7-mime', signedData(inner)))),
    attached('smime.p7m', SIGNED, signedData(large)),
    detachedBy('application/pkcs7-signature', 'smime.p7s'),
    detachedBy('application/pgp-signature', 'signature.asc'),
  ];
  const expected = {
    body: 'Signed words',
    attachments: ['terms.txt'],
    signature: 'present, not checked',
    warnings: undefined,
  };
  for (const source of sources) {
    const record = await read({ file: emlx(source) });
    expect(record).toMatchObject(expected);
    expect((await server.first('attachment', { id: record.id })).text).toBe('Net 30');
  }

  const id = world.add({ file: emlx(attached('smime.p7m', SIGNED)), isPartial: true });
  expect((await server.mail('read', { id })).warnings).toEqual([expect.stringMatching(/no body on this Mac/)]);
  const path = join(dirname(world.store.fileOf(id)), '../Attachments', id, '1/smime.p7m');
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, signedData(inner));
  expect((await server.first('read', { id })).body).toBe('Signed words');
});

test('only encrypted mail is called encrypted', async () => {
  const enveloped = Buffer.from('308006092a864886f70d010703a080', 'hex');
  const encrypted = attached('smime.p7m', 'application/pkcs7-mime', enveloped);
  const warningOf = async (source) => String((await read({ file: emlx(source) })).warnings);
  expect(await warningOf(encrypted)).toMatch(/is encrypted/);
  expect(await warningOf(attached('smime.p7m', SIGNED, signedData(encrypted)))).toMatch(/is encrypted/);
  expect(await warningOf(attached('smime.p7m', SIGNED, signedData(textPart('Cut short')).subarray(0, 60)))).toMatch(
    /damaged/,
  );
  const file = await read({ file: emlx(attached('offer.pdf.p7m', SIGNED, signedData(pdf('Offer')))) });
  expect(file).toMatchObject({ attachments: ['offer.pdf.p7m'], warnings: undefined });
  expect((await server.first('attachment', { id: file.id })).text).toBe('Offer');
});

test('winmail.dat is explained', async () => {
  const { id, warnings } = await read({
    file: mixed('', 'Hi', attached('winmail.dat', 'application/ms-tnef', 'x\x9f>"')),
  });
  expect(warnings).toEqual([expect.stringMatching(/Outlook.*attached files.*send them again/)]);
  expect(await server.refused('attachment', { id })).toMatch(/^unsupported.*Outlook.*attached files/);
});

test('a picture with no file name is listed and readable, and pictures on the web are mentioned', async () => {
  const picture = (id) =>
    `Content-Type: image/png\nContent-ID: <${id}>\nContent-Transfer-Encoding: base64\n\n${PNG.toString('base64')}`;
  const related = multipart(
    'r',
    'Content-Type: text/html\n\n<img src="cid:a"><img src="cid:b">',
    picture('a'),
    picture('b'),
  );
  const cases = [
    [{ file: emlx(related.replace('mixed', 'related')) }, ['(image/png)', '(image/png) (2)']],
    [{ html: `<img alt="" src="data:image/png;base64,${PNG.toString('base64')}">` }, ['(image/png)']],
  ];
  for (const [message, names] of cases) {
    const { id, attachments } = await read(message);
    expect(attachments).toEqual(names);
    const { content } = await server.raw('mail_read', { action: 'attachment', id, name: names.at(-1) });
    expect(content.at(-1)).toEqual({ type: 'image', mimeType: 'image/png', data: PNG.toString('base64') });
  }
  expect(String((await read({ html: '<img src="https://example.com/a.png">' })).warnings)).toMatch(
    /only pictures on the web/,
  );
});

test("an attachment's name is matched as other names are", async () => {
  const names = ['Übersicht.TXT', 'Scan 9.00\u202fAM.txt', 'a.txt', 'A.txt'];
  const id = world.add({ file: mixed('', '', ...names.map((name, at) => attached(name, 'text/plain', `File ${at}`))) });
  const typed = [
    ['übersicht.txt', 0],
    ['U\u0308BERSICHT.txt', 0],
    ['ubersicht.txt', 0],
    ['scan 9.00 am.txt', 1],
    ['A.txt', 3],
  ];
  for (const [name, at] of typed) expect((await server.first('attachment', { id, name })).text).toBe(`File ${at}`);
  expect(await server.refused('attachment', { id, name: 'A.TXT' })).toMatch(/^ambiguous.*"a.txt", "A.txt"/);
});

test('text in the colour of its background is dropped, however the colours are written', async () => {
  const hidden = [
    ...['color:snow', 'color:GhostWhite', 'color:lightyellow', 'color:window', 'color:white;color:nonsense'],
    ...[
      'color:red;background:#f00',
      'color:hsl(240 100% 25%);background:no-repeat navy',
      'color:teal;background:currentColor',
    ],
    ...[
      'color:rgb(100%,100%,100%)',
      '-webkit-text-fill-color:white',
      'color:#fff;background:rgba(0,0,0,.02)',
      'color:var(--a);background:var(--a)',
    ],
  ];
  const shown = [
    'color:windowtext',
    'color:silver',
    'color:red;background:green',
    'color:snow;background:navy',
    'color:odd;background:odd',
  ];
  const html = [...hidden, ...shown].map((style) => `<div style="${style}">${style}</div>`).join('');
  expect((await read({ html })).body).toBe(shown.join('\n'));
});

test('a newsletter has short links unless detail is asked for, and its unsubscribe addresses as data', async () => {
  const tracker = `https://click.example.com/t?u=${'a1'.repeat(40)}`;
  const headers = [
    'List-Unsubscribe: <mailto:off@example.com?subject=x>,\n <https://example.com/off?\n id=7>, <javascript:x>',
  ];
  const html = `<a href="${tracker}">Sale</a> <a href="https://example.com/shop">Shop</a>`;
  expect(await read({ headers, html })).toMatchObject({
    body: 'Sale (https://click.example.com/…) Shop (https://example.com/shop)',
    listUnsubscribe: ['mailto:off@example.com?subject=x', 'https://example.com/off?id=7'],
    warnings: [expect.stringMatching(/detail gives them whole/)],
  });
  expect((await read({ headers, body: `See ${tracker}.` })).body).toBe('See https://click.example.com/….');
  expect((await read({ headers, html }, { detail: true })).body).toContain(`(${tracker})`);
  expect(await read({ body: tracker })).toMatchObject({ body: tracker, warnings: undefined });
  const overlong = { html: `<a href="${tracker.repeat(5)}">Go</a>` };
  expect((await read(overlong)).body).toBe('Go (https://click.example.com/…)');
  expect((await read(overlong, { detail: true })).body).toBe(`Go (${tracker.repeat(5)})`);
});

test('attachment with search gives page 9 in one call, and says what it could not search', async () => {
  const pages = Array.from(
    { length: 12 },
    (_, at) => `Clause ${at + 1}\n${'The parties agree to the terms set out here.\n'.repeat(45)}`,
  );
  pages[8] += 'Either side may end this with ninety days of notice.';
  pages[1] += 'The deposit is due at signing.';
  const rows = [['Item', 'Price'], ...Array.from({ length: 400 }, (_, at) => [`Part${at}`, at])];
  const files = [
    attached('lease.pdf', ANY, pdf(...pages, '')),
    attached('list.xlsx', ANY, xlsx({ Notes: [['None']], Stock: rows })),
    attached('logo.png', ANY, PNG),
  ];
  const id = world.add({ file: mixed('', '', ...files) });
  const find = (search, name) => server.mail('attachment', { id, name, search });
  expect(await find('notices', 'lease.pdf')).toMatchObject({
    total: 1,
    records: [{ page: 9, pages: 13, text: pages[8] }],
    warnings: [expect.stringMatching(/may be scans: 13/)],
  });
  expect((await find('deposit notice', 'lease.pdf')).records.map(({ page }) => page)).toEqual([2, 9]);
  expect((await find('"notice clause 10"', 'lease.pdf')).records.map(({ page }) => page)).toEqual([9]);
  const all = await server.all('mail_read', { action: 'attachment', id, name: 'lease.pdf', search: 'parties' });
  expect(all).toHaveLength(12);
  const anywhere = await find('"part399"');
  expect(anywhere.records).toMatchObject([
    { name: 'list.xlsx', heading: 'Stock', firstRow: 'Item | Price', text: expect.stringContaining('Part399 | 399') },
  ]);
  expect(anywhere.warnings).toContainEqual(expect.stringMatching(/^Not searched.*logo.png/));
  expect(String((await find('notice zebra', 'lease.pdf')).warnings)).toMatch(
    /Nothing matches "zebra".*search: "notice"/,
  );
});
