import { expect, test } from 'vitest';
import { contactsStore } from '../support/contacts-store.mjs';
import { environment, runCli } from '../support/product.ts';
import { mailWorld } from './world.ts';

const ME = 'Me <me@work.example>';
const [ANN, BOB] = ['Ann <ann@example.com>', 'Bob <bob@example.com>'];
const NEWSLETTER = ['List-Unsubscribe: <https://example.com/u>'];

test('person is every address on a card, in both directions, and says when no card was used', async () => {
  const { add, boxes, library, serve } = mailWorld();
  const contacts = contactsStore(library, 'CLOUD');
  contacts.addCard({ firstName: 'Dana', lastName: 'Roy', emails: ['dr@clinic.example', 'Sunny77@home.example'] });
  contacts.addCard({ firstName: 'Eve', emails: ['eve@example.com'], note: 'Sister of Dana Roy' });
  const fromWork = add({ from: 'dr@clinic.example' });
  const toHome = add({ from: ME, to: ['sunny77@home.example'], mailbox: boxes.archive });
  const byName = add({ from: 'Dana Roy <new@job.example>' });
  for (const from of ['eve@example.com', 'Jordana Royce <j@example.com>']) add({ from });
  const { ids } = await serve({ APPLE_EVENTS_APPS: 'mail,contacts', CONTACTS_GROUPS: '*' });
  expect(await ids({ person: 'Dana Roy' })).toEqual([byName, toHome, fromWork]);
  expect(await ids({ person: 'dr@clinic.example' })).toEqual([toHome, fromWork]);
  expect(await (await serve()).mail('search', { person: 'dr@clinic.example' })).toMatchObject({
    records: [{ id: fromWork }],
    warnings: [expect.stringMatching(/^Contacts is off/)],
  });
});

test('awaitingReply is what I sent and nobody answered, which needsReply means too on sent mail', async () => {
  const { add, boxes, store, serve } = mailWorld();
  const mailbox = store.addMailbox('A-WORK', 'Gesendet');
  const send = (thread, more) => add({ from: ME, to: [ANN], mailbox, thread, ...more });
  const alone = send(1);
  send(2);
  add({ thread: 2, mailbox: boxes.gmailTrash });
  const away = send(3, { from: 'alias@work.example' });
  add({ thread: 3, headers: ['Auto-Submitted: auto-replied'] });
  send(4);
  add({ thread: 4 });
  send(4);
  const reminded = send(4);
  send(5, { to: [ME] });
  send(6, { mailbox: boxes.drafts });
  const filed = send(7, { from: 'alias@work.example', mailbox: boxes.archive });
  send(8, { from: 'alias@work.example' });
  add({ thread: 8, from: BOB });
  const { ids, mail, refused } = await serve();
  const awaited = [filed, reminded, away, alone];
  expect(await ids({ awaitingReply: true, limit: 3 })).toEqual(awaited);
  expect((await mail('search', { awaitingReply: true })).records[1].to).toEqual([ANN]);
  expect(await ids({ needsReply: true, sender: 'me' })).toEqual(awaited);
  const { records, warnings } = await mail('search', { needsReply: true, mailbox: 'Gesendet' });
  expect([records.length, warnings]).toEqual([3, [expect.stringContaining('awaitingReply')]]);
  for (const [input, advice] of [
    [{ sender: 'ann' }, 'give recipient'],
    [{ mailbox: 'inbox' }, 'Leave out mailbox'],
  ])
    expect((await mail('search', { awaitingReply: true, ...input })).warnings.join()).toContain(advice);
  expect(await refused('search', { needsReply: true, awaitingReply: true })).toMatch(/^invalid_input/);
  const inboxOnly = await serve({ MAIL_MAILBOXES: 'INBOX' });
  expect((await inboxOnly.mail('search', { awaitingReply: true })).warnings[0]).toMatch(/sent mail/);
});

test('needsReply keeps a question until I answer its writer', async () => {
  const { add, boxes, serve } = mailWorld();
  const mine = (thread, to) => add({ from: ME, to, thread, mailbox: boxes.archive });
  const [question, remark] = [add({ thread: 1 }), add({ thread: 1, from: BOB })];
  const forwarded = add({ thread: 2 });
  mine(2, [BOB]);
  add({ thread: 2, headers: ['Auto-Submitted: auto-replied'] });
  for (const from of [ANN, BOB]) add({ thread: 3, from });
  mine(3, [BOB, 'ANN@example.com']);
  add({ thread: 4 });
  add({ thread: 4, flags: 1 << 2 });
  expect(await (await serve()).ids({ needsReply: true })).toEqual([forwarded, remark, question]);
});

test('newsletters can be left out, senders counted, and total stays the same from page to page', async () => {
  const { add, store, serve, env } = mailWorld();
  store.together(() => {
    for (let n = 0; n < 5; n++)
      add({ from: 'News <news@example.com>', headers: NEWSLETTER, body: 'Sale', read: n > 1 });
    for (const from of [ANN, 'Ann Lee <ANN@example.com>', BOB]) add({ from, body: 'a+b' });
  });
  const { mail } = await serve();
  for (const [input, total] of [
    [{ newsletters: false }, 3],
    [{ newsletters: true }, 5],
    [{ search: '+' }, 3],
    [{ search: 'hello -sale' }, 3],
    [{ groupBy: 'sender' }, 3],
    [{ needsReply: true }, 3],
  ]) {
    const page = await mail('search', { ...input, limit: 2 });
    const next = await mail('search', { ...input, limit: 2, cursor: page.nextCursor });
    expect([page.total, next.total, next.warnings], JSON.stringify(input)).toEqual([total, total, undefined]);
  }
  expect((await mail('search', { groupBy: 'sender' })).records).toMatchObject([
    { from: 'News <news@example.com>', messages: 5, unread: 2 },
    { from: 'Ann Lee <ANN@example.com>', messages: 2 },
    { from: BOB, messages: 1 },
  ]);
  expect((await mail('search', { groupBy: 'sender', newsletters: false, search: 'bob' })).total).toBe(1);
  expect((await mail('search', { newsletters: false, search: 'sale' })).warnings).toContain(
    'Without newsletters, this search has 5 results: call again and leave out newsletters.',
  );
  expect((await mail('search', { newsletters: false, sender: 'news' })).warnings).toEqual([
    expect.stringMatching(/^Only newsletters match, 5/),
  ]);
  expect(runCli(['mail', 'search', '--group-by', 'sender'], environment(env)).stdout).toMatch(/news@example.com>.* 5/);
});

test('a false that filters or changes nothing says so, and how to mean it', async () => {
  const { add, serve } = mailWorld();
  const id = add({ flagged: true });
  add({ read: false, headers: NEWSLETTER, attachments: ['a.txt'] });
  const { mail, ids, refused } = await serve();
  for (const [name, search] of Object.entries({ unread: '-is:unread', hasAttachments: '-has:attachment' })) {
    expect(await mail('search', { [name]: false })).toMatchObject({
      total: 2,
      warnings: [expect.stringContaining(search)],
    });
    expect(await ids({ search })).toEqual([id]);
  }
  const filled = { sender: '', mailbox: '', unread: false, newsletters: false };
  expect((await mail('search', filled)).warnings).toEqual([
    expect.stringMatching(/^newsletters was taken for a blank/),
  ]);
  expect((await mail('search', { ...filled, flagged: true })).warnings).toBeUndefined();
  const marking = { id, subject: '', body: '', read: false };
  expect(await refused('update', marking)).toContain('read was taken for a blank');
  expect((await mail('update', { ...marking, flagged: true, dryRun: true })).warnings.join()).toContain(
    'read was taken',
  );
});

test('the command line shows a window that is open on one side', () => {
  const { add, env } = mailWorld();
  add();
  const shown = (flag) => runCli(['mail', 'search', flag, '2026-09-21'], environment(env)).stdout;
  expect(shown('--start-date')).toContain('From 2026-09-21 on.');
  expect(shown('--end-date')).toContain('Up to 2026-09-21.');
});

test('Junk and Trash are searched only when named, and a result says what they hold', async () => {
  const { add, boxes, store, serve } = mailWorld();
  const body = 'wombat';
  const [junk, trash, inTrash] = ['Spam', 'INBOX/Papierkorb', 'INBOX/Papierkorb/Old'].map((path) =>
    add({ body, mailbox: store.addMailbox('A-WORK', path) }),
  );
  const gmailJunk = store.addMailbox('A-GMAIL', '[Gmail]/Spam', { source: boxes.allMail });
  const labelled = add({ body, mailbox: boxes.allMail, labels: [gmailJunk] });
  const kept = add({ body, mailbox: store.addMailbox('A-WORK', 'Projects/Trash') });
  const { ids, mail } = await serve();
  for (const input of [{}, { search: body }]) {
    expect(await mail('search', input)).toMatchObject({
      total: 1,
      records: [{ id: kept }],
      warnings: [
        expect.stringMatching(/^Junk.* 2 matches.*"junk"/),
        expect.stringMatching(/^Trash.* 2 matches.*"trash"/),
      ],
    });
  }
  expect(await ids({ search: body, mailbox: 'Work/*' })).toEqual([kept]);
  expect(await ids({ search: body, mailbox: 'junk' })).toEqual([labelled, junk]);
  expect(await ids({ search: body, mailbox: 'trash' })).toEqual([inTrash, trash]);
  expect((await mail('search', { search: 'numbat' })).warnings).toEqual([
    'Nothing matches "numbat" in what was searched.',
  ]);
});

test('a name is found as people type it, and one that no mail has is named as the cause', async () => {
  const { add, serve } = mailWorld();
  const id = add({ from: "Jörg O'Brien <j@example.com>" });
  add({ body: 'From: Joerg, forwarded' });
  const { mail, ids } = await serve();
  for (const input of [{ sender: 'Joerg obrien' }, { search: 'from: jorg' }]) expect(await ids(input)).toEqual([id]);
  expect((await mail('search', { recipient: 'Jörg' })).warnings).toEqual([
    'No mail is to "Jörg". Try one word of the name, or the address.',
  ]);
  expect((await mail('search', { sender: 'Jörg', unread: true })).warnings).toBeUndefined();
});
