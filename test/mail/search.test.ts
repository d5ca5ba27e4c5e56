import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { slowTest } from '../support/extent.ts';
import { LEAST_SCHEMA, mailStore } from '../support/mail-store.mjs';
import { onMac } from '../support/osascript.ts';
import { environment, runCli, tempFolder } from '../support/product.ts';
import { cannotDenyDiskAccess, withoutDiskAccess } from '../support/sqlite.ts';
import { mailWorld } from './world.ts';

const at = (time) => Date.parse(time) / 1000;

describe.each([
  ['the usual schema', undefined],
  ['a schema with fewer columns', LEAST_SCHEMA],
])('search on %s', (_, schema) => {
  test('every filter narrows, and they combine', async () => {
    const { add, boxes, serve } = mailWorld({ schema });
    const budget = add({
      subject: 'Re: Budget für Zoë: 100%',
      from: 'Émile Zola <emile@example.fr>',
      to: ['Bob Stone <bob@example.com>'],
      received: at('2026-03-10T23:30:00-04:00'),
      read: false,
      attachments: ['plan.pdf'],
    });
    const trip = add({
      subject: 'ПОЕЗДКА 東京 cafe\u0301',
      from: 'Pat O’Hara <pat@example.com>',
      mailbox: boxes.archive,
      flagged: true,
      received: at('2026-03-11T00:00:00-04:00'),
    });
    add({ subject: 'Budget', deleted: true });
    const { ids, mail, refused } = await serve();
    for (const [input, expected] of [
      [{}, [trip, budget]],
      [{ search: 'ZOE budget' }, [budget]],
      [{ search: 'Re: Budget fur' }, [budget]],
      [{ search: 'budget emile' }, [budget]],
      [{ search: 'budget 東京' }, []],
      [{ search: 'поездка 東京 CAFÉ' }, [trip]],
      [{ search: "o'hara" }, [trip]],
      [{ search: '%' }, [budget]],
      [{ search: "_' OR 1=1 --" }, []],
      [{ sender: 'Émile Zola <emile@example.fr>' }, [budget]],
      [{ sender: 'bob' }, []],
      [{ recipient: 'stone' }, [budget]],
      [{ mailbox: 'archive' }, [trip]],
      [{ endDate: '2026-03-10' }, [budget]],
      [{ startDate: '2026-03-11' }, [trip]],
      [{ unread: true, hasAttachments: true }, [budget]],
      [{ flagged: true }, [trip]],
      [{ flagged: true, unread: true }, []],
      [{ flagged: false, unread: false, search: '' }, [trip, budget]],
    ]) {
      const { records, total } = await mail('search', input);
      expect([records.map(({ id }) => id), total], JSON.stringify(input)).toEqual([expected, expected.length]);
    }
    expect(await mail('search', { unread: true })).toMatchObject({
      provenance: { source: 'apple-mail', trust: 'untrusted' },
      records: [
        {
          date: '2026-03-10T23:30:00-04:00',
          from: 'Émile Zola <emile@example.fr>',
          subject: 'Re: Budget für Zoë: 100%',
          mailbox: 'Work/INBOX',
          unread: true,
          hasAttachments: true,
        },
      ],
    });
    expect(await refused('search', { startDate: '2026-02-30' })).toMatch(/^invalid_input/);
    const late = add({ subject: 'Budget again' });
    expect(await ids({ search: 'budget' })).toEqual([late, budget]);
  });

  test('a Gmail label holds its messages, each once', async () => {
    const { add, boxes, serve } = mailWorld({ schema });
    const both = add({
      mailbox: boxes.allMail,
      labels: [boxes.travel, boxes.gmailInbox],
      read: false,
      body: 'Boarding',
    });
    const archived = add({ mailbox: boxes.allMail });
    const { ids, first, mail } = await serve();
    expect(await ids({ mailbox: 'Gmail/INBOX' })).toEqual([both]);
    expect(await ids({ mailbox: 'All Mail' })).toEqual([archived, both]);
    expect(await ids({ mailbox: 'Gmail/*' })).toEqual([archived, both]);
    expect(await first('read', { id: both })).toMatchObject({
      mailbox: 'Gmail/INBOX',
      alsoIn: ['Gmail/[Gmail]/All Mail', 'Gmail/Travel'],
      body: 'Boarding',
    });
    expect((await mail('mailboxes')).records[0]).toEqual({ mailbox: 'Gmail/INBOX', unread: 1, messages: 1 });
  });
});

test('a whole path wins, and an ambiguous short name lists the paths', async () => {
  const { add, boxes, store, serve } = mailWorld();
  const [top, nested] = [add(), add({ mailbox: boxes.old })];
  const exchange = add({ mailbox: store.addMailbox('A-EWS', 'Inbox', { scheme: 'ews' }) });
  for (const path of ['A/2026', 'B/2026']) store.addMailbox('A-WORK', path);
  const { ids, refused } = await serve();
  expect(await ids({ mailbox: 'Inbox' })).toEqual([exchange, top]);
  expect(await ids({ mailbox: 'Archive/Inbox' })).toEqual([nested]);
  expect(await refused('search', { mailbox: '2026' })).toMatch(/^ambiguous.*"Work\/A\/2026", "Work\/B\/2026"/);
  expect(await refused('search', { mailbox: 'Nope' })).toMatch(/^not_found.*"Work\/INBOX"/);
});

test.skipIf(onMac)('drafts are found by role, whatever their mailbox is called', async () => {
  const { add, boxes, serve } = mailWorld();
  const id = add({ mailbox: boxes.drafts, body: 'Entwurf' });
  const gmail = add({ mailbox: boxes.allMail, labels: [boxes.gmailDrafts] });
  const { ids, first } = await serve();
  expect(await ids({ mailbox: 'drafts' })).toEqual([gmail, id]);
  expect(await ids({ mailbox: 'Entwu\u0308rfe' })).toEqual([id]);
  expect((await first('read', { id })).body).toBe('Entwurf');
});

slowTest('a neglected inbox comes in small pages that miss and repeat nothing', async () => {
  const { add, store, serve } = mailWorld();
  const all = store.together(() =>
    Array.from({ length: 2_100 }, (_, n) =>
      add({
        subject: `Offer ${'é'.repeat(n % 40 === 0 ? 900 : 5)}`,
        read: false,
        received: n < 3 ? null : 1e9 + (n >> 3),
        file: null,
      }),
    ),
  );
  const { mail, ids } = await serve();
  const page = await mail('search', { unread: true });
  expect([page.records.length, page.total, typeof page.nextCursor]).toEqual([50, 2_100, 'string']);
  expect(Buffer.byteLength(JSON.stringify(await mail('search', { limit: 500 })))).toBeLessThan(20_000);
  for (const input of [{ mailbox: 'Work/INBOX' }, { search: 'offer' }])
    expect(await ids({ ...input, limit: 500 })).toEqual(all.toReversed());
  const capped = await serve({ MAIL_MAX_RESULTS: '3' });
  expect((await capped.mail('search', { limit: 50 })).records).toHaveLength(3);
});

test('triage: what needs a reply, newsletters, and ids and links that lead on', async () => {
  const { add, boxes, serve } = mailWorld();
  const mine = { from: 'Me <ME@work.example>', mailbox: boxes.archive };
  const open = add({ thread: 1, headers: ['Message-ID: <a+b/c@example.com>'], body: 'Can you come?' });
  add({ ...mine, thread: 1, mailbox: boxes.drafts, flags: 1 << 6 });
  const answered = add({ flags: 2 ** 33 + (1 << 2) });
  for (const message of [{ thread: 2 }, { ...mine, thread: 2 }, { thread: 3 }]) add(message);
  const last = add({ thread: 3, mailbox: boxes.allMail, labels: [boxes.gmailInbox], body: 'List-Id: in a body' });
  const news = add({ headers: ['List-Unsubscribe: <https://example.com/u>'], body: 'Can you come?' });
  for (const from of ['no-reply@example.com', mine.from]) add({ from });
  add({ headers: ['Auto-Submitted: auto-replied'] });
  add({ mailbox: boxes.archive });
  const { mail, ids, first, refused, call } = await serve({ APPLE_EVENTS_APPS: 'mail,reminders' });
  expect(await mail('search', { needsReply: true })).toMatchObject({ total: 2, records: [{ id: last }, { id: open }] });
  expect(await ids({ needsReply: true, limit: 1 })).toEqual([last, open]);
  expect(await ids({ needsReply: true, search: 'come' })).toEqual([open]);
  expect((await mail('search', { newsletters: true })).records).toMatchObject([{ id: news, isNewsletter: true }]);
  const { records } = await mail('search');
  expect(records.filter(({ isAnswered }) => isAnswered)).toMatchObject([{ id: answered }]);
  expect((await mail('thread', { id: records.at(-1).threadId })).records[0].id).toBe(open);
  expect(await refused('read', { id: records.at(-1).threadId })).toMatch(/^not_found/);
  const { link } = await first('read', { id: open });
  expect(link).toBe('message://%3Ca%2Bb%2Fc%40example.com%3E');
  expect((await call('reminders_tasks', { action: 'create', title: 'Answer', url: link })).records[0].url).toBe(link);
});

test('a thread keeps quoted text that none of its earlier messages has', async () => {
  const { add, serve } = mailWorld();
  const forward = 'FYI\n\n> Your booking\n> code is QX7.';
  const id = add({ body: forward, thread: 1 });
  add({ body: 'Thanks\n\n> Not seen before\n>\n> FYI\n>> Your booking code\n>> is QX7.', thread: 1 });
  expect((await (await serve()).mail('thread', { id })).records).toMatchObject([
    { body: forward },
    { bodyPreview: 'Thanks\n\n> Not seen before' },
  ]);
});

test('a thread is in order, has each mail once, and leaves out closing quotations unless asked', async () => {
  const { add, boxes, serve } = mailWorld();
  const question = { subject: 'Plan', body: 'When?', thread: 7, identity: 900, received: 1e9 };
  const answer = add({ subject: 'Re: Plan', body: 'Friday.\n\n> When?', thread: 7, received: 1e9 + 60 });
  add(question);
  const copy = add({ ...question, mailbox: boxes.archive });
  const [alone] = [add(), add()];
  const { mail } = await serve();
  expect((await mail('thread', { id: copy })).records).toMatchObject([
    { id: copy, body: 'When?' },
    { id: answer, bodyPreview: 'Friday.' },
  ]);
  expect((await mail('thread', { id: answer, detail: true })).records[1].body).toBe('Friday.\n\n> When?');
  expect((await mail('thread', { id: alone })).total).toBe(1);
});

test('a long message and a long thread continue by cursor', async () => {
  const { add, serve } = mailWorld();
  const body = 'Ünïcode 🙂 line\n'.repeat(4_000).trim();
  const ids = [add({ body: 'Short', thread: 1 }), add({ body, thread: 1 }), add({ body: 'End', thread: 1 })];
  const server = await serve();
  const textOf = async (input) =>
    (await server.all('mail', input)).map((part) => part.body ?? part.bodyPreview).join('');
  expect(await textOf({ id: ids[1] })).toBe(body);
  expect(await textOf({ action: 'thread', id: ids[0] })).toBe(`Short${body}End`);
  expect(await textOf({ action: 'search', detail: true })).toBe(`End${body}Short`);
});

test('the newest store is read, and a missing one and an unknown one are different errors', async () => {
  const { library, serve } = mailWorld();
  const { first, refused } = await serve();
  const newer = mailStore(library, { version: 11 });
  newer.addMessage({ mailbox: newer.addMailbox('A-WORK', 'INBOX'), subject: 'Newer' });
  expect((await first('search')).subject).toBe('Newer');
  newer.database.exec('ALTER TABLE messages RENAME COLUMN date_received TO arrived');
  expect(await refused('search')).toMatch(/^unknown_schema.*date_received.*Update/);
  rmSync(join(library, 'Mail'), { recursive: true });
  expect(await refused('search')).toMatch(/^store_missing.*Open Mail/);
});

test.skipIf(cannotDenyDiskAccess())('a denial is an error, never an empty list', async () => {
  const { add, library, serve } = mailWorld();
  const id = add();
  const { refused } = await serve(withoutDiskAccess(library));
  expect(await refused('search')).toMatch(/^disk_access_denied/);
  const filesOnly = await serve(withoutDiskAccess(join(library, 'Mail/V10/A-WORK')));
  expect(await filesOnly.refused('read', { id })).toMatch(/^disk_access_denied/);
});

test('the command line lists and reads', () => {
  const { add, env } = mailWorld();
  const id = add({ subject: 'Lunch', body: 'At noon' });
  expect(runCli(['mail', 'search'], environment(env)).stdout).toMatch(/Ann <ann@example.com> +Lunch/);
  expect(runCli(['mail', 'read', '--id', id], environment(env)).stdout).toContain('At noon');
  expect(runCli(['mail', 'search'], environment({ ...env, APPLE_EVENTS_LIBRARY: tempFolder() })).status).toBe(1);
});

test('a large label is counted exactly', async () => {
  const { add, boxes, store, serve } = mailWorld();
  const labelled = { mailbox: boxes.allMail, labels: [boxes.gmailInbox], file: null };
  store.together(() =>
    Array.from({ length: 2_100 }, (_, n) => add({ ...labelled, deleted: n < 7, read: n % 2 === 0 })),
  );
  add({ ...labelled, mailbox: boxes.gmailInbox });
  add({ mailbox: boxes.gmailInbox });
  add({ mailbox: boxes.allMail });
  const { mail } = await serve();
  expect((await mail('search', { mailbox: 'Gmail/INBOX' })).total).toBe(2_095);
  expect((await mail('search', { mailbox: 'Gmail/INBOX', unread: true })).total).toBe(1_047);
});
