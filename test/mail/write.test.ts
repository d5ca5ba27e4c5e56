import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { slowTest } from '../support/extent.ts';
import { onMac } from '../support/osascript.ts';
import { confirming } from '../support/product.ts';
import { attached, mixed } from './messages.ts';
import { mailWorld } from './world.ts';

const LETTER = {
  to: ['Bob Stone <bob@example.com>'],
  bcc: ['cy@example.com'],
  subject: 'Hi',
  body: 'zqbody "); x("\n<b>&</b> 🙂',
};

describe.skipIf(onMac)('update', () => {
  test('marks and moves, and a later server takes each back', async () => {
    const { add, serve, osascript } = mailWorld();
    const id = add({ read: false, subject: 'Re: Plan' });
    const server = await serve();
    expect(await server.first('update', { id, flagged: true, targetMailbox: 'Archive', dryRun: true })).toMatchObject({
      before: { mailbox: 'Work/INBOX', flagged: false },
      after: { mailbox: 'Work/Archive', flagged: true },
    });
    expect(osascript.runs()).toEqual([]);
    const marked = await server.mail('update', { id, read: true, flagged: true });
    expect(marked.changed).toEqual(['flagged', 'read']);
    const moved = await server.mail('update', { id, targetMailbox: 'Archive/Inbox' });
    expect(moved.records[0].id).not.toBe(id);
    expect(await server.ids({ mailbox: 'Archive/Inbox' })).toEqual([moved.records[0].id]);
    const later = await serve();
    expect((await later.all('history', {}))[0].items).toMatchObject([
      { title: 'Re: Plan', before: { mailbox: 'Work/INBOX' }, after: { mailbox: 'Work/Archive/Inbox' } },
    ]);
    await later.undo(moved.changeId);
    await later.undo(marked.changeId);
    const restored = await later.first('search');
    expect([restored.mailbox, restored.unread, restored.flagged]).toEqual(['Work/INBOX', true, undefined]);
  });

  slowTest('a mark and a move of one message are undone together', async () => {
    const { add, serve } = mailWorld();
    const id = add({ read: false });
    const server = await serve();
    const ids = [];
    for (const input of [{ read: true }, { targetMailbox: 'Archive/Inbox' }])
      ids.push((await server.mail('update', { id, ...input })).changeId);
    await server.call('history', { action: 'undo', ids });
    expect(await server.first('search')).toMatchObject({ mailbox: 'Work/INBOX', unread: true });
  });

  slowTest.each([
    ['Travel', ['gmailInbox', 'health'], ['Travel', 'Health']],
    ['All Mail', ['gmailInbox'], []],
    ['Travel', ['gmailInbox', 'travel'], ['Travel']],
    ['INBOX', [], ['INBOX']],
    ['Trash', ['gmailInbox'], []],
    ['Trash', ['gmailInbox', 'travel', 'health'], []],
    ['Trash', ['travel', 'health'], []],
  ])('on Gmail, a move to %s from %j and its undo', async (targetMailbox, labels, expected) => {
    const { add, boxes, store, serve } = mailWorld();
    const id = add({ mailbox: boxes.allMail, labels: labels.map((name) => boxes[name]) });
    const held = () =>
      store
        .all('SELECT url FROM labels JOIN mailboxes b ON b.ROWID = mailbox_id ORDER BY b.ROWID')
        .map(({ url }) => url.split('/').at(-1));
    const before = held();
    const { mail, undo } = await serve();
    const { changeId, records } = await mail('update', { id, targetMailbox });
    expect([held(), records[0].mailbox.endsWith(targetMailbox)]).toEqual([expected, true]);
    await undo(changeId);
    expect(held()).toEqual(before);
  });

  slowTest('undo puts a hidden Gmail label back without naming it, and fails if a label stays off', async () => {
    const { add, boxes, store, serve, osascript } = mailWorld();
    const labels = [boxes.gmailInbox, boxes.travel, boxes.health];
    const server = await serve({ MAIL_MAILBOXES: 'INBOX,Travel,[Gmail]/Trash' });
    const trash = (id) => server.mail('update', { id, targetMailbox: 'Trash' });
    const undone = await server.undo((await trash(add({ mailbox: boxes.allMail, labels }))).changeId);
    expect(store.all('SELECT mailbox_id AS id FROM labels ORDER BY 1').map(({ id }) => id)).toEqual(labels);
    expect(JSON.stringify(undone)).not.toMatch(/Health|All Mail/);
    const { changeId } = await trash(undone.records[0].id);
    osascript.setState('mail', { ...osascript.state('mail'), ignoresMovesFromAllMail: true });
    expect(await server.refusal('history', { action: 'undo', id: changeId })).toMatch(/^not_saved(?!.*Health).*labels/);
  });

  slowTest.each([-1728, -10000])(
    'namesakes are told apart by their parents, up to error %i',
    async (containerError) => {
      const { add, store, serve } = mailWorld({ app: { containerError } });
      const paths = ['Inbox/Old', 'Clients', 'Clients/Acme', 'Work', 'Work/Acme', 'Acme', 'Unlisted/Only', 'Kept/2026'];
      for (const path of paths) store.addMailbox('A-WORK', path);
      store.addMailbox('A-WORK', 'Clients/INBOX');
      for (const path of ['Kept/Acme', 'Acme']) store.addMailbox('A-LOCAL', path, { scheme: 'local' });
      let id = add();
      const { first } = await serve();
      const work = ['Clients/Acme', 'Work/Acme', 'Acme', 'Unlisted/Only'].map((path) => `imap://A-WORK/${path}`);
      for (const targetMailbox of [...work, 'local://A-LOCAL/Kept/Acme']) {
        ({ id } = await first('update', { id, targetMailbox }));
        const { url } = store.get('SELECT url FROM mailboxes b JOIN messages m ON m.mailbox = b.ROWID');
        expect(url).toBe(targetMailbox);
      }
    },
  );

  slowTest("archive is each message's own, and another account needs its name and consent", async () => {
    const { add, boxes, store, serve } = mailWorld();
    store.addMailbox('A-LOCAL', 'Archive', { scheme: 'local' });
    const gmail = () => add({ mailbox: boxes.allMail, labels: [boxes.gmailInbox] });
    const server = await serve();
    const { records } = await server.mail('update', { ids: [gmail(), add()], targetMailbox: 'Archive' });
    expect(records.map(({ mailbox }) => mailbox)).toEqual(['Gmail/[Gmail]/All Mail', 'Work/Archive']);
    const id = gmail();
    for (const targetMailbox of ['Legal', 'Nope'])
      expect(await server.refused('update', { id, targetMailbox })).toMatch(/^not_found(?!.*Work).*Gmail\/Travel/);
    const narrow = await serve({ MAIL_MAILBOXES: 'INBOX,Archive' });
    expect(await narrow.refused('update', { id, targetMailbox: 'archive' })).toMatch(/^not_found(?!.*(Work|All Mail))/);
    const across = { id, targetMailbox: 'Work/Legal' };
    expect(await server.refused('update', across)).toMatch(/^consent_required.*another account/);
    const moved = await (await serve({}, { onForm: confirming })).mail('update', across);
    expect(moved.records[0].mailbox).toBe('Work/Legal');
    expect((await server.undo(moved.changeId)).records[0].mailbox).toMatch(/^Gmail/);
  });

  slowTest('undo refuses what has changed since, but not for an unrelated mark', async () => {
    const { add, store, boxes, serve } = mailWorld();
    const [a, b, c] = [add({ read: false }), add({ read: false }), add({ subject: 'Other' })];
    const server = await serve();
    const flagged = await server.mail('update', { id: a, flagged: true });
    const both = await server.mail('update', { id: b, flagged: true, read: true });
    const moved = await server.mail('update', { id: c, targetMailbox: 'Kept' });
    store.all('UPDATE messages SET read = NOT read');
    store.all('UPDATE messages SET mailbox = ? WHERE mailbox = ?', boxes.archive, boxes.local);
    expect((await server.undo(flagged.changeId)).records).toMatchObject([{ flagged: false, read: true }]);
    for (const { changeId } of [both, moved])
      expect(await server.refusal('history', { action: 'undo', id: changeId })).toMatch(/^conflict.*changed since/);
  });

  slowTest('a bulk call is checked whole, and a mark or move that Mail ignores is no success', async () => {
    const { add, serve, osascript } = mailWorld();
    const ids = [add(), add()];
    const { mail, refused } = await serve();
    expect(await refused('update', { ids: [...ids, '999'], flagged: true })).toMatch(/Item 3.*not found/);
    expect(await refused('update', { id: ids[0] })).toMatch(/Nothing to update/);
    expect(await refused('update', { id: ids[0], targetMailbox: 'Travel' })).toMatch(/^not_found(?!.*Gmail)/);
    expect(osascript.runs()).toEqual([]);
    expect((await mail('update', { ids, read: false })).records).toMatchObject([{ read: false }, { read: false }]);
    osascript.disturb('mail', { on: 'set message|command move', ignored: true });
    expect(await refused('update', { id: ids[0], flagged: true })).toMatch(/^not_saved.*flagged/);
    expect(await refused('update', { id: ids[0], targetMailbox: 'Archive' })).toMatch(/^outcome_unknown/);
    osascript.deny('mail');
    expect(await refused('update', { id: ids[0], flagged: true })).toMatch(/^permission_denied.*Automation/);
  });

  slowTest("a copy of the library never changes Mail's other message of that id", async () => {
    const [real, copy] = [mailWorld(), mailWorld()];
    real.add({ subject: 'Contract' });
    const id = copy.add({ subject: 'Junk' });
    const { refused } = await copy.serve(real.osascript.env);
    expect(await refused('update', { id, targetMailbox: 'Archive' })).toMatch(/^conflict/);
    expect(real.osascript.events('mail').filter((event) => !event.startsWith('get'))).toEqual([]);
  });
});

describe.skipIf(onMac)('drafts', () => {
  test('a draft is stored with its text as given, warns of the quotation, and is not sent', async () => {
    const { serve, osascript, env } = mailWorld();
    const server = await serve();
    const { records, warnings, changeId } = await server.mail('draft', { ...LETTER, idempotencyKey: 'once' });
    expect(records).toMatchObject([{ mailbox: 'Work/Entwürfe', to: ['bob@example.com'], bcc: ['cy@example.com'] }]);
    expect(warnings).toEqual([expect.stringMatching(/quotation/), expect.stringMatching(/cannot be undone/)]);
    expect((await server.first('read', { id: records[0].id })).body).toBe(LETTER.body.replace(/^/gm, '> '));
    expect(osascript.state('mail').sent).toBeUndefined();
    expect(JSON.stringify(osascript.runs().map(({ args }) => args))).not.toContain('zqbody');
    expect((await server.all('history', {}))[0].summary).toBe('created draft "Hi"');
    expect(await server.refusal('history', { action: 'undo', id: changeId })).toMatch(/^unsupported/);
    const files = readdirSync(env.APPLE_EVENTS_HOME, { recursive: true, withFileTypes: true }).filter((each) =>
      each.isFile(),
    );
    expect(files.map((file) => readFileSync(join(file.parentPath, file.name))).join()).toMatch(
      /^(?!.*zqbody).*bob@example/s,
    );
  });

  test('a reply quotes the original and joins its thread', async () => {
    const { add, serve, osascript } = mailWorld();
    const id = add({
      subject: 'Plan',
      html: 'When?<p hidden>unseen</p>',
      thread: 3,
      to: ['me@work.example', 'bob@example.com'],
    });
    const { first, mail } = await serve();
    const input = { id, body: 'Friday', replyAll: true, cc: ['cy@example.com', 'Bob@example.com'] };
    const recipients = { to: ['ann@example.com'], cc: ['bob@example.com', 'cy@example.com'] };
    expect((await first('reply', { ...input, dryRun: true })).after).toMatchObject(recipients);
    expect(await first('reply', input)).toMatchObject({ subject: 'Re: Plan', ...recipients });
    expect(osascript.state('mail').open).toBe(0);
    expect((await mail('thread', { id })).records[1].body).toMatch(
      /^> Friday\n>\n> On .* Ann <ann@example.com> wrote:\n> > When\?$/,
    );
  });

  slowTest('a reply that Mail drops or fails on is an error, and leaves no hidden message', async () => {
    const { add, serve, osascript } = mailWorld({ app: { dropsReplies: 'at once' } });
    const { refused, ids } = await serve();
    const reply = { id: add(), body: 'Friday' };
    expect(await refused('reply', reply)).toMatch(/^not_saved.*discarded/);
    osascript.disturb('mail', { on: 'make ccRecipient|command make', number: -10000, times: 2 });
    expect(await refused('reply', reply)).toMatch(/^not_saved.*discarded/);
    expect(await refused('draft', { ...LETTER, cc: ['di@example.com'] })).toMatch(/^not_saved.*discarded/);
    expect(await ids()).toEqual([reply.id]);
    expect(osascript.state('mail')).toMatchObject({ open: 0, discarded: 3 });
    osascript.setState('mail', { ...osascript.state('mail'), dropsReplies: 'on saving' });
    expect(await refused('reply', reply)).toMatch(/^not_saved.*without its body/);
    osascript.disturb('mail', { on: 'command (save|close)', ignored: true });
    expect(await refused('draft', LETTER)).toMatch(/^outcome_unknown.*Drafts/);
  });

  test('a forward is a draft with the original and its attachments, and a body that would lose them is refused', async () => {
    const { add, serve, osascript } = mailWorld();
    const id = add({ subject: 'Ticket', file: mixed('', 'Code QX7', attached('ticket.pdf', 'application/pdf', 'x')) });
    const { first, refused } = await serve();
    const people = { to: ['bob@example.com'], cc: ['cy@example.com'] };
    const refusal = await refused('forward', { id, ...people, body: 'For you' });
    expect(refusal).toMatch(/^unsupported.*"ticket.pdf".*without body/);
    expect(await refused('forward', { id: add({ file: null }), body: 'For you' })).toMatch(
      /^unsupported.*without body/,
    );
    expect(osascript.runs()).toEqual([]);
    const draft = await first('forward', JSON.parse(/\{.*\}/.exec(refusal)[0]));
    expect(draft).toMatchObject({ subject: 'Fwd: Ticket', ...people, attachments: ['ticket.pdf'] });
    expect((await first('read', { id: draft.id })).body).toMatch(/Code QX7/);
    const noted = await first('forward', { id: add({ body: 'Code QX7' }), body: 'For you' });
    expect((await first('read', { id: noted.id })).body).toMatch(/^> For you.*Ann.*Code QX7/s);

    const withoutDrafts = await serve({ MAIL_MAILBOXES: 'INBOX' });
    expect(await withoutDrafts.first('forward', { id })).toMatchObject({ attachments: ['ticket.pdf'] });
    osascript.setState('mail', { ...osascript.state('mail'), dropsAttachments: true });
    expect(await withoutDrafts.refused('forward', { id })).toMatch(/^not_saved.*without its attachments/);
    expect(osascript.state('mail').open).toBe(0);
    expect(osascript.state('mail').sent).toBeUndefined();
  });

  test('a reply to a draft, or a forward of one, is refused before Mail is asked', async () => {
    const { add, boxes, serve, osascript } = mailWorld();
    const { refused } = await serve();
    for (const id of [add({ flags: 1 << 6 }), add({ mailbox: boxes.drafts })])
      for (const action of ['reply', 'forward'])
        expect(await refused(action, { id, body: 'More' })).toMatch(/^unsupported.*is a draft/);
    expect(osascript.runs()).toEqual([]);
  });

  slowTest('a follow-up to my own mail goes to its recipients, also when I sent it from an alias', async () => {
    const { add, boxes, store, serve, osascript } = mailWorld();
    const state = osascript.state('mail');
    state.accounts[0].emailAddresses.push('Sales@work.example');
    osascript.setState('mail', state);
    const { first } = await serve();
    const people = { to: ['bob@example.com'], cc: ['cy@example.com'] };
    for (const [from, mailbox] of [
      ['me@work.example', boxes.archive],
      ['Me <sales@work.example>', boxes.archive],
      ['unlisted@work.example', store.addMailbox('A-WORK', 'Sent')],
    ]) {
      const input = {
        id: add({ from, mailbox, ...people, headers: ['Cc: cy@example.com'] }),
        body: 'Any news?',
        replyAll: true,
      };
      expect((await first('reply', { ...input, dryRun: true })).after, from).toMatchObject(people);
      expect(await first('reply', input), from).toMatchObject(people);
    }
    const form = add({ from: 'me@work.example', to: ['me@work.example'], headers: ['Reply-To: visitor@example.com'] });
    expect((await first('reply', { id: form, body: 'Hi', dryRun: true })).after.to).toEqual(['visitor@example.com']);
  });

  test('an error offers no call that lacks something that was asked for', async () => {
    const { add, serve } = mailWorld();
    const { refused } = await serve();
    for (const [action, input] of [
      ['draft', { ...LETTER, attachments: ['/tmp/offer.pdf'] }],
      ['send', { ...LETTER, sendAt: 'tomorrow' }],
      ['reply', { id: add(), body: 'Yes', bcc: ['cy@example.com'] }],
      ['search', { largerThan: '5 MB' }],
    ])
      expect(await refused(action, input)).toMatch(/^invalid_input(?!.*(\{|leave)).*tell the user/i);
  });

  test('bad headers are refused before Mail is asked', async () => {
    const { serve, osascript } = mailWorld();
    const { refused } = await serve({}, { args: ['--allow=mail'] });
    for (const bad of [
      { subject: 'Hi\nBcc: x@example.com' },
      { to: ['a@example.com, b@example.com'] },
      { to: ['a@example.com, B <b@example.com>'] },
      { to: ['a@example.com\nBcc: x@example.com'] },
      { to: [], bcc: [] },
      { body: ' ' },
    ])
      expect(await refused('send', { ...LETTER, ...bad })).toMatch(/^invalid_input/);
    expect(osascript.runs()).toEqual([]);
  });
});

describe.skipIf(onMac)('send', () => {
  test('needs a person who has seen every recipient and the whole body, and stays done', async () => {
    const { serve, osascript } = mailWorld({ app: { alwaysBcc: 'me@gmail.example', signature: '\n-- Me' } });
    const unattended = await serve({ APPLE_EVENTS_DIALOGS: 'false' });
    expect(await unattended.refused('send', LETTER)).toMatch(/^consent_required.*--allow=mail/);
    const declining = await serve({}, { onForm: () => ({ action: 'decline' }) });
    expect(await declining.refused('send', LETTER)).toMatch(/^not_confirmed/);
    expect(osascript.runs()).toEqual([]);
    const forms = [];
    const server = await serve({}, { onForm: ({ message }) => forms.push(message) && confirming() });
    const { records, changeId } = await server.mail('send', { ...LETTER, from: 'me@gmail.example' });
    expect(forms[0]).toContain(
      `From: me@gmail.example\nTo: bob@example.com\nBcc: cy@example.com\nSubject: Hi\n\n${LETTER.body}`,
    );
    expect(records[0].status).toBe('queued');
    expect(osascript.state('mail').sent).toMatchObject([{ from: 'me@gmail.example', to: ['bob@example.com'] }]);
    expect(await server.refusal('history', { action: 'undo', id: changeId })).toMatch(/cannot be taken back/);
  });

  test('is absent in private mode, and every write when read-only', async () => {
    const { serve } = mailWorld();
    const actions = ({ tools }) =>
      tools
        .filter(({ name }) => name.startsWith('mail'))
        .flatMap(({ inputSchema }) => inputSchema.properties.action.enum);
    const secluded = await serve({}, { args: ['--private', '--allow=mail'] });
    expect(actions(secluded)).toEqual([
      'mailboxes',
      'search',
      'read',
      'thread',
      'attachment',
      'draft',
      'reply',
      'forward',
      'update',
    ]);
    expect(await secluded.refused('send', LETTER)).toMatch(/^forbidden/);
    expect(actions(await serve({ MAIL_READ_ONLY: '1' }))).toEqual([
      'mailboxes',
      'search',
      'read',
      'thread',
      'attachment',
    ]);
  });

  slowTest.each([
    ['a recipient that Mail adds', { alwaysBcc: 'boss@example.com' }, {}, /^not_saved.*discarded/],
    ['a sender that is no account', {}, { from: 'ceo@example.com' }, /^invalid_input: from/],
    ['an account that will not send', { refusesToSend: true }, {}, /^not_saved/],
  ])('sends nothing with %s', async (_, app, input, error) => {
    const { serve, osascript } = mailWorld({ app });
    expect(await (await serve({}, { args: ['--allow=mail'] })).refused('send', { ...LETTER, ...input })).toMatch(error);
    expect(osascript.state('mail').sent).toBeUndefined();
  });

  slowTest('starts a Mail that is closed, and says that nothing was sent by one that is busy', async () => {
    const { serve, osascript } = mailWorld();
    const server = await serve({}, { args: ['--allow=mail'] });
    osascript.close('mail');
    await server.mail('send', LETTER);
    osascript.disturb('mail', { number: -1712 });
    expect(await server.refused('send', LETTER)).toMatch(/^timeout: .*nothing was changed/);
    expect(osascript.state('mail').sent).toHaveLength(1);
  });

  slowTest('is not repeated after Mail stops answering', async () => {
    const { serve, osascript } = mailWorld();
    osascript.disturb('mail', { on: 'command send', afterwards: true, number: -1712 });
    const { refused } = await serve({}, { args: ['--allow=mail'] });
    for (const _attempt of [1, 2])
      expect(await refused('send', { ...LETTER, idempotencyKey: 'k' })).toMatch(/^outcome_unknown/);
    expect(osascript.state('mail').sent).toHaveLength(1);
  });

  slowTest('a script that Mail holds up ends with the server', async () => {
    const { add, serve, osascript } = mailWorld();
    osascript.hang('mail');
    const server = await serve();
    server.raw('mail', { action: 'update', id: add(), flagged: true }).catch(() => {});
    await vi.waitFor(() => expect(osascript.events('mail')).not.toEqual([]), 20_000);
    process.kill(server.pid, 'SIGTERM');
    const state = () => spawnSync('ps', ['-o', 'stat=', '-p', osascript.runs()[0].pid], { encoding: 'utf8' }).stdout;
    await vi.waitFor(() => expect(state()).toMatch(/^(Z|$)/), 10_000);
  });
});
