import { readFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { slowTest } from '../support/extent.ts';
import { onMac } from '../support/osascript.ts';
import { confirming } from '../support/product.ts';
import { flattened, notesLibrary, WAYS } from './support.ts';

const HOSTILE = `<a href="https://evil.example">x</a> <img src="https://evil.example/p"> &amp; &quot; \\ "); 🛒\n\n  two  spaces\tand a tab`;

for (const { way, skip } of WAYS) {
  describe.skipIf(skip || onMac)(`writing, with reads as ${way}`, () => {
    it('creates a note whose text adds no markup', async () => {
      const { inbox, open } = notesLibrary();
      const { mac, call, inApp } = await open({ way });
      const input = { title: '<b>Plan</b>', text: HOSTILE };
      expect((await call('create', { ...input, dryRun: true })).records[0].after).toEqual({
        ...input,
        folder: 'Notes',
      });
      expect(mac.state('notes').notes).toEqual([]);
      const { records, warnings } = await call('create', input);
      expect(records).toMatchObject([{ title: input.title, folder: 'Notes' }]);
      expect(warnings).toEqual([expect.stringContaining('cannot be undone')]);
      const { body, folder } = inApp(records[0].id);
      expect([folder, ...new Set(body.match(/<\w+/g))]).toEqual([inbox.id, '<div', '<b', '<span', '<br']);
      expect(mac.runs().at(-1).args.join()).not.toContain('evil');
    });
  });
}

describe.skipIf(onMac)('writing', () => {
  it('appends, keeping the quotes, semicolons and spaces that a rewrite would swallow', async () => {
    const { note, open } = notesLibrary();
    const { id } = note('Log', 'say &quothi&quot; a &lt b  &amp;  c', { runs: ['say "hi"; a < b  &;  c'] });
    const { call, inApp } = await open();
    const before = flattened(inApp(id).body).replaceAll('  ', '&nbsp&nbsp');
    for (const text of ['one\r\ntwo', 'three']) expect((await call('append', { id, text })).changed).toEqual(['text']);
    expect(inApp(id).body).toBe(`${before}<div>one</div>\n<div>two</div>\n<div>three</div>\n`);
  });

  it('refuses a checklist, whose ticks would be lost, and takes a plain list', async () => {
    const { note, open } = notesLibrary();
    const list = (title, style) =>
      note(title, '', { runs: [['Milk', { 2: style }]], body: `<div>${title}</div>\n<ul>\n<li>Milk</li>\n</ul>\n` });
    const [ticked, plain] = [list('Ticked', { 1: 103, 5: { 2: 1 } }), list('Plain', { 1: 100 })];
    const { mac, call, refusal } = await open();
    expect(await refusal('append', { id: ticked.id, text: 'x' })).toMatch(/^unsupported: .*checklists.* ticks/);
    expect(mac.events('notes')).not.toContain('set note.body');
    await call('append', { id: plain.id, text: 'x' });
  });

  it('lists writes in history without their text, and cannot undo them', async () => {
    const { note, open } = notesLibrary();
    const { id } = note('Log', 'zqx');
    const { server, call } = await open();
    const changes = [await call('create', { title: 'New', text: 'zqx' }), await call('append', { id, text: 'zqx' })];
    const irreversible = expect.arrayContaining([expect.stringContaining('cannot be undone')]);
    expect(await server.all('history', { detail: true })).toMatchObject([
      { summary: 'updated note "Log"', irreversible },
      { summary: 'created note "New"', irreversible },
    ]);
    for (const { changeId } of changes) {
      expect(await server.refusal('history', { action: 'undo', id: changeId })).toMatch(
        /^unsupported: .*cannot be undone/,
      );
      expect(readFileSync(`${server.env.APPLE_EVENTS_HOME}/journal/${changeId}.jsonl`, 'utf8')).not.toContain('zqx');
    }
  });

  slowTest.each([
    ['links', { runs: [['here', { 9: 'https://example.com' }]] }],
    ['block quotes', { runs: [['here', { 2: { 8: 1 } }]] }],
    ['tabs', { body: '<div>Log</div><div>\there</div>' }],
    ['highlights', { runs: [['here', { 14: 2 }]] }],
    ['some of its text', { plaintext: 'Log\nhere and more' }],
    // The database is behind the app in these two.
    ['attachments, tables or tags', { plaintext: 'Log\nhere \ufffc' }],
    ['lists, which may be checklists', { body: '<div>Log</div><ul><li>new</li></ul>' }],
  ])('refuses to append when it would lose %s', async (loss, fields) => {
    const { note, open } = notesLibrary();
    const { id } = note('Log', 'here', fields);
    expect(await (await open()).refusal('append', { id, text: 'x' })).toContain(`could lose: ${loss}`);
  });

  it('does not overwrite an edit made while the form was open', async () => {
    const { note, state, open } = notesLibrary();
    const { id } = note('Log', 'old');
    const onForm = () => {
      state.notes[0].body = '<div>Log</div><div>typed meanwhile</div>';
      mac.setState('notes', state);
      return confirming();
    };
    const { mac, refusal, inApp } = await open({ args: ['--require-write-confirmation'], onForm });
    expect(await refusal('append', { id, text: 'x' })).toMatch(/^conflict/);
    expect(inApp(id).body).toBe(state.notes[0].body);
  });

  it('reports a write that Notes ignored, and does not repeat one that timed out', async () => {
    const { note, open } = notesLibrary();
    const { id } = note('Log', 'old');
    const { mac, refusal } = await open();
    mac.disturb('notes', { on: 'set note.body', ignored: true });
    expect(await refusal('append', { id, text: 'x' })).toMatch(/^not_saved/);
    mac.disturb('notes', { on: 'make note', afterwards: true, number: -1712 });
    for (const _twice of [1, 2])
      expect(await refusal('create', { title: 'Once', idempotencyKey: 'k' })).toMatch(/^outcome_unknown/);
    expect(mac.state('notes').notes).toHaveLength(2);
  });

  it('never guesses the folder, and finds one whose id Notes does not know', async () => {
    const { account, state, open } = notesLibrary();
    account('On My Mac');
    state.folders.at(-1).id = 'x-coredata://OTHER/ICFolder/p1';
    state.accounts.at(-1).defaultFolder = state.folders.at(-1).id;
    const { call, refusal, inApp } = await open();
    expect(await refusal('create', { title: 'x' })).toContain('folder: is required');
    expect(await refusal('create', { title: 'x', folder: 'Notes' })).toMatch(/^ambiguous: .*"On My Mac\/Notes"/);
    expect(await refusal('create', { title: 'x\ny', folder: 'Notes' })).toContain('must be one line');
    const { records } = await call('create', { title: 'x', folder: 'On My Mac/Notes' });
    expect(inApp(records[0].id).folder).toBe('x-coredata://OTHER/ICFolder/p1');
  });

  slowTest.each([
    ['its input ends', (server) => server.close(), '60000'],
    ['it is killed', (server) => process.kill(server.pid, 'SIGKILL'), '3000'],
  ])('leaves no script running when the server stops because %s', async (_how, stop, EVENTKIT_CLI_TIMEOUT_MS) => {
    const { mac, server, call } = await notesLibrary().open({ env: { EVENTKIT_CLI_TIMEOUT_MS } });
    mac.hang('notes');
    const pending = call('create', { title: 'x' }).catch(() => {});
    await vi.waitUntil(() => mac.events('notes').length > 0, { timeout: 20_000 });
    await Promise.all([stop(server), pending]);
    // An orphan that nothing has collected yet is as good as gone.
    const stateOf = () => readFileSync(`/proc/${mac.runs()[0].pid}/stat`, 'utf8').match(/\) [RSD] /)[0];
    await vi.waitFor(() => expect(stateOf).toThrow(), { timeout: 10_000 });
  });
});
