import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { APPS } from '../../src/apps/definitions.ts';
import { recentMailWith, searchMail } from '../../src/apps/mail/index.ts';
import { readSettings } from '../../src/core/settings/settings.ts';
import { contactsStore } from '../support/contacts-store.mjs';
import { onMac } from '../support/osascript.ts';
import { environment, runCli, tempFolder } from '../support/product.ts';
import { attached, invitation, mixed } from './messages.ts';
import { mailWorld } from './world.ts';

const HIDDEN = /zqx|Legal|Health|All Mail|Entw|Archive\/Inbox/i;
const NARROW = { MAIL_MAILBOXES: 'inbox,Work/Archive', LOG_LEVEL: 'trace' };

function planted() {
  const world = mailWorld();
  const { add, boxes } = world;
  const secret = {
    subject: 'zqx',
    from: 'zqx <zqx@example.com>',
    to: ['zqx@example.org'],
    file: mixed('List-Id: zqx', 'zqx', attached('zqx.ics', 'text/calendar', invitation('zqx'))),
    thread: 5,
    flagged: true,
  };
  const visible = [
    add({ thread: 5 }),
    add({ thread: 5, mailbox: boxes.allMail, labels: [boxes.health, boxes.gmailInbox] }),
  ];
  const hidden = [
    add({ ...secret, mailbox: boxes.secret }),
    add({ ...secret, mailbox: boxes.old, thread: 6 }),
    add({ ...secret, mailbox: boxes.allMail, labels: [boxes.health] }),
    add({ ...secret, deleted: true }),
  ];
  return { ...world, visible, hidden };
}

describe.skipIf(onMac)('under an allowlist', () => {
  test('a hidden message or mailbox answers exactly as an unknown one, and nothing of it comes back', async () => {
    const { serve, visible, hidden, osascript, env } = planted();
    // A server that is allowed more has put the hidden messages in the index that both use.
    expect((await (await serve()).mail('search', { search: 'zqx' })).total).toBe(3);
    const server = await serve({ ...NARROW, APPLE_EVENTS_APPS: 'mail,calendar' });
    const seen = [];
    async function answer(input, name) {
      const { content } = await server.raw('mail', input);
      seen.push(JSON.stringify(content).replaceAll(`'${name}'`, 'NAME'));
      return seen.at(-1);
    }
    for (const input of [
      { action: 'read' },
      { action: 'thread' },
      { action: 'attachment' },
      { action: 'attachment', name: 'other.txt' },
      { action: 'forward' },
      { action: 'reply', body: 'x', replyAll: true, dryRun: true },
      { action: 'reply', body: 'x' },
      { action: 'update', read: false },
      { action: 'update', targetMailbox: 'INBOX' },
    ])
      for (const id of hidden)
        expect(await answer({ ...input, id }, id)).toBe(await answer({ ...input, id: '999' }, '999'));
    for (const name of ['Legal', 'Archive/Inbox', 'Health', 'All Mail', 'drafts', 'imap://A-WORK/Legal', 'Archive/*/x'])
      for (const input of [
        (mailbox) => ({ action: 'search', mailbox }),
        (targetMailbox) => ({ action: 'update', id: visible[0], targetMailbox }),
      ])
        expect(await answer(input(name), name)).toBe(await answer(input('Nope'), 'Nope'));
    for (const input of [
      { search: 'zqx' },
      { search: 'zqx@example.com' },
      { newsletters: true },
      { sender: 'zq' },
      { recipient: 'zq' },
      { flagged: true },
    ])
      expect((await server.mail('search', input)).total).toBe(0);
    for (const id of hidden) {
      const importing = (messageId) => server.refusal('calendar_events', { action: 'import', messageId });
      expect((await importing(id)).replace(id, '999')).toBe(await importing('999'));
      const output = join(tempFolder(), 'saved');
      const saving = (messageId) =>
        runCli(['mail', 'save', messageId, '-o', output], environment({ ...env, ...NARROW, LOG_LEVEL: 'silent' }))
          .stderr;
      expect(saving(id).replace(id, '999')).toBe(saving('999'));
      expect(existsSync(output)).toBe(false);
    }
    expect(await answer({ action: 'thread', id: 't6' }, 't6')).toBe(await answer({ action: 'thread', id: 't7' }, 't7'));
    expect(await server.ids({ needsReply: true })).toEqual([visible[1]]);
    expect(await server.mail('thread', { id: visible[0] })).toMatchObject({ total: 2 });
    expect(await server.mail('search')).toMatchObject({ total: 2 });
    for (const action of ['search', 'mailboxes']) await answer({ action, detail: true });
    for (const id of visible) {
      for (const action of ['read', 'thread']) await answer({ action, id, detail: true });
      await answer({ action: 'update', id, flagged: true });
      for (const action of ['reply', 'forward']) await answer({ action, id, body: 'x' });
    }
    seen.push(JSON.stringify(await server.all('history', { detail: true })), server.stderr());
    expect(seen.filter((text) => HIDDEN.test(text))).toEqual([]);
    expect(JSON.stringify(osascript.runs().map(({ stdout }) => stdout))).not.toContain('zqx');
  });

  test('history hides writes that touched a hidden mailbox, and what was written under a wider policy', async () => {
    const { add, serve, visible, hidden } = planted();
    const wide = await serve({}, { args: ['--allow=mail'] });
    const doomed = add({ subject: 'zqx later hidden' });
    const letter = { to: ['zqx@example.com'], subject: 'zqx', body: 'zqx' };
    const changes = [
      await wide.mail('update', { id: doomed, flagged: true }),
      await wide.mail('update', { id: doomed, targetMailbox: 'Legal' }),
      await wide.mail('update', { id: hidden[0], read: false }),
      await wide.mail('draft', letter),
      await wide.mail('send', letter),
    ];
    const open = await wide.mail('update', { id: visible[1], flagged: true });
    const narrow = await serve(NARROW);
    const own = await narrow.mail('draft', { subject: 'Mine', body: 'x' });
    expect(own.records).toEqual([{ subject: 'Mine' }]);
    const listed = await narrow.all('history', { detail: true });
    expect(listed.map(({ id }) => id)).toEqual([own.changeId, open.changeId]);
    expect(JSON.stringify(listed)).not.toMatch(HIDDEN);
    for (const { changeId: id } of changes)
      expect(await narrow.refusal('history', { action: 'undo', id })).toMatch(/^not_found/);
    expect(await (await serve({ APPLE_EVENTS_APPS: 'reminders' })).all('history', {})).toEqual([]);
    const readOnly = await serve({ APPLE_EVENTS_APPS: 'mail,reminders', MAIL_READ_ONLY: '1' });
    expect(await readOnly.refusal('history', { action: 'undo', id: open.changeId })).toMatch(/^forbidden/);
  });

  test('an account with no allowed mailbox cannot be the sender', async () => {
    const { refused } = await planted().serve({ MAIL_MAILBOXES: 'Work/*' });
    expect(await refused('draft', { from: 'me@gmail.example', subject: 'a', body: 'b' })).toMatch(
      /^invalid_input: from/,
    );
  });
});

test('the index file holds only allowed mail', () => {
  const { add, env, library } = planted();
  add({ body: 'wombat' });
  expect(runCli(['mail', 'index'], environment({ ...env, ...NARROW })).status).toBe(0);
  const bytes = readFileSync(join(library, 'Mail/apple-events-mcp/index.sqlite'));
  expect([bytes.includes('wombat'), bytes.includes('zqx')]).toEqual([true, false]);
});

test('hidden mail and hidden cards change no word of any search, even from a shared index', async () => {
  const me = 'me@work.example';
  async function answers(hasHidden) {
    const { add, boxes, store, library, serve } = mailWorld();
    const [sent, junk, hiddenSent] = ['Sent', 'Junk', 'Sent Messages'].map((path) => store.addMailbox('A-WORK', path));
    add({ body: 'Hotel in Lisboa, confirmation', thread: 1, received: 1e9 });
    add({ body: 'Museum tickets', from: 'bare@example.org', received: 1e9 + 1 });
    add({ from: me, to: ['bob@example.com'], mailbox: sent, thread: 2, received: 1e9 + 2 });
    const contacts = contactsStore(library, 'CLOUD');
    contacts.addCard({ firstName: 'Ann', emails: ['ann@example.com'], groups: [contacts.addGroup('Open')] });
    if (hasHidden) {
      const words = 'Lisbon hotel confirmation museum zqx 5%';
      const file = mixed('', words, attached('a.txt', 'text/plain', words), attached('b.pdf', 'application/pdf'));
      for (const mailbox of [boxes.secret, junk, boxes.gmailTrash]) add({ mailbox, subject: words, file });
      add({ mailbox: boxes.secret, file: null });
      add({ mailbox: boxes.secret, from: 'Zqx Melody <bare@example.org>' });
      add({ mailbox: boxes.secret, from: 'bob@example.com', thread: 2 });
      add({ mailbox: hiddenSent, from: 'bare@example.org', to: ['ann@example.com'], thread: 1 });
      contacts.addCard({ firstName: 'Zqx', emails: ['bare@example.org'] });
      contacts.addCard({ firstName: 'Ann', lastName: 'Zqx', emails: ['bare@example.org'] });
      expect((await (await serve()).mail('search', { search: 'zqx' })).total).toBeGreaterThan(0);
    }
    const settings = { MAIL_MAILBOXES: 'INBOX,Sent', APPLE_EVENTS_APPS: 'mail,contacts', CONTACTS_GROUPS: 'Open' };
    const { mail } = await serve(settings);
    const searches = ['Lisbon hotel confirmation', 'hotel museum', 'zqx', 'hotel -zqx', 'zq*', '%', 'from:zqx hotel'];
    const results = [];
    for (const input of [
      ...searches.map((search) => ({ search })),
      { search: 'subject:hotel museum' },
      { search: 'from:me' },
      { search: 'zqx', unread: true },
      { search: 'confirmation', mailbox: 'Sent', flagged: true },
      { sender: 'melody' },
      { person: 'Zqx' },
      { person: 'Ann' },
      { needsReply: true },
      { needsReply: true, sender: 'melody' },
      { awaitingReply: true },
      { groupBy: 'sender' },
      { newsletters: false },
      {},
    ])
      results.push({ input, ...(await mail('search', input)), now: undefined });
    return results;
  }
  const without = await answers(false);
  expect(without[0].warnings).toEqual([
    'Nothing matches "Lisbon" in what was searched.',
    expect.stringContaining('"hotel confirmation"'),
  ]);
  expect(await answers(true)).toEqual(without);
});

test('an allowlist that matches nothing shows nothing, and says why', async () => {
  const { mail } = await planted().serve({ MAIL_MAILBOXES: 'Inbx' });
  expect(await mail('search')).toMatchObject({ total: 0, warnings: [expect.stringMatching(/MAIL_MAILBOXES/)] });
});

test('the look-ups for other tools follow the policy', async () => {
  const { env, add, visible } = planted();
  const contextFor = (more) => {
    const settings = readSettings(APPS, {}, { ...env, ...NARROW, ...more }, '');
    return { settings, policy: settings.policy, warn() {} };
  };
  const sent = add({ from: 'me@work.example', to: ['Ann@Example.com'], subject: 'Agenda' });
  add({ from: 'joann@example.com', subject: 'Other' });
  const context = contextFor();
  expect(await searchMail(context, 'agenda')).toMatchObject({ total: 1, records: [{ id: sent }] });
  expect((await searchMail(context, 'zqx')).total).toBe(0);
  expect(await recentMailWith(context, ['ann@example.com', 'zqx@example.com'], { limit: 2 })).toMatchObject({
    total: 3,
    records: [{ id: sent }, { id: visible[1] }],
  });
  expect((await recentMailWith(context, [])).total).toBe(0);
  expect((await searchMail(context, 'ann', 5, { from: 4e12 })).total).toBe(0);
  expect((await searchMail(contextFor({ APPLE_EVENTS_APPS: 'reminders' }), 'agenda')).total).toBe(0);
});

describe.skipIf(onMac)('a name that is both an account and a mailbox', () => {
  function namesakes() {
    const world = mailWorld();
    const { add, store, boxes } = world;
    store.nameAccount('A-EWS', 'Exchange');
    store.nameAccount('A-SLASH', 'Gmail/Old');
    store.addMailbox('A-SLASH', 'INBOX');
    const [, clients] = ['Work', 'Work/Legal'].map((path) => store.addMailbox('A-EWS', path, { scheme: 'ews' }));
    return { ...world, inAccount: add({ mailbox: boxes.secret }), inFolder: add({ mailbox: clients }) };
  }

  test.each(['Work/*', 'work/legal'])('%s allows nothing and says why, and in a call is ambiguous', async (name) => {
    const { serve } = namesakes();
    expect(await (await serve({ MAIL_MAILBOXES: name })).mail('search')).toMatchObject({
      total: 0,
      warnings: [expect.stringContaining(`ACCOUNT/${name}`)],
    });
    expect(await (await serve()).refused('search', { mailbox: name })).toMatch(/^ambiguous.*imap:..A-WORK.Legal/);
  });

  test('each meaning has a spelling of its own', async () => {
    const { serve, inAccount, inFolder } = namesakes();
    expect(await (await serve({ MAIL_MAILBOXES: 'Exchange/Work/*' })).ids()).toEqual([inFolder]);
    expect(await (await serve({ MAIL_MAILBOXES: 'imap://A-WORK/*' })).ids()).toEqual([inAccount]);
    const { records } = await (await serve({ MAIL_MAILBOXES: 'Gmail/*' })).mail('mailboxes', { detail: true });
    expect(new Set(records.map(({ id }) => id.split('/')[2]))).toEqual(new Set(['A-GMAIL']));
  });
});
