import { describe, expect, it } from 'vitest';
import { visibleFolders } from '../../src/apps/notes/folders.ts';
import { onMac } from '../support/osascript.ts';
import { serve } from '../support/product.ts';
import { notesLibrary, WAYS } from './support.ts';

describe('NOTES_FOLDERS', () => {
  const paths = ['Work', 'Work/Pay', 'Work/Pay/Old', 'Home', 'Home/Work', 'Home/Old', 'Home/Food', 'home'];
  const all = paths.map((path) => ({
    id: `id ${path}`,
    account: 'iCloud',
    path: path.split('/'),
    parentId: path.includes('/') ? `id ${path.replace(/\/\w+$/, '')}` : undefined,
  }));

  it.each([
    ['Work', ['Work']],
    ['work/*', ['Work', 'Work/Pay', 'Work/Pay/Old']],
    ['iCloud/Work/Pay', ['Work/Pay']],
    ['Food', ['Food']],
    ['id Work/Pay/*', ['Pay', 'Pay/Old']],
    ['Old', []],
    ['HOME', []],
    ['/*', []],
  ])('%s shows %j', (entry, titles) => {
    expect(visibleFolders(all, [entry]).folders.map(({ title }) => title)).toEqual(titles);
  });

  it('allows nothing for an entry that could start with an account or with a folder', () => {
    const namesake = { id: 'other', account: 'Work', path: ['Pay'] };
    expect(visibleFolders([...all, namesake], ['Work/Pay'])).toEqual({ folders: [], unmatched: ['Work/Pay'] });
  });
});

for (const { way, skip } of WAYS) {
  describe.skipIf(skip || onMac)(`hidden notes, read as ${way}`, () => {
    it('appear in no result, error, log or reply from a script, and answer as unknown ones do', async () => {
      const { note, folder, inbox, trash, open } = notesLibrary();
      const [inside, outside] = [folder('zqx inside', inbox), folder('zqx outside')];
      const hidden = [inside, outside, trash].map((into) => note('zqx title', 'zqx text', { into }));
      const locked = note('Locked', 'zqx text', { locked: true });
      const soup = note('Soup', 'leeks', { into: folder('Recipes', outside) });
      const wide = await open({ env: { NOTES_FOLDERS: '*' } });
      const changes = [
        await wide.call('create', { title: 'zqx new', folder: inside.id, idempotencyKey: 'used' }),
        await wide.call('append', { id: hidden[1].id, text: 'zqx more' }),
        await wide.call('replace', { id: hidden[1].id, oldText: 'more', newText: 'zqx less' }),
        await wide.call('move', { id: hidden[0].id, folder: outside.id }),
      ];

      const { APPLE_EVENTS_HOME } = wide.server.env;
      const env = { APPLE_EVENTS_HOME, NOTES_FOLDERS: 'Notes,Recipes,Recently Deleted', LOG_LEVEL: 'trace' };
      const { mac, server, call, refusal, titles } = await open({ way, env });
      const seen = [];
      const compare = async (ask, value, unknown) => {
        const answer = (await ask(value)).replaceAll(value, '?');
        expect(answer).toBe((await ask(unknown)).replaceAll(unknown, '?'));
        seen.push(answer);
      };
      for (const { id } of hidden) {
        await compare((id) => refusal('read', { id }), id, `${id}00`);
        await compare((id) => refusal('append', { id, text: 'x', dryRun: true }), id, `${id}00`);
        for (const oldText of ['text', 'absent'])
          await compare((id) => refusal('replace', { id, oldText, newText: 'x' }), id, `${id}00`);
        await compare((id) => refusal('move', { id, folder: 'Notes' }), id, `${id}00`);
      }
      for (const name of ['Notes/zqx inside', outside.id, trash.id]) {
        await compare((folder) => refusal('search', { folder }), name, 'Nowhere');
        await compare((folder) => refusal('create', { title: 'x', folder }), name, 'Nowhere');
        await compare((folder) => refusal('move', { id: soup.id, folder }), name, 'Nowhere');
      }
      for (const { changeId } of changes)
        await compare((id) => server.refusal('history', { action: 'undo', id }), changeId, '0000000000000');
      expect([await titles('zqx'), await titles()]).toEqual([[], ['Soup', 'Locked']]);
      expect(await server.all('history', {})).toEqual([]);
      // A guess at a locked note's text must not be confirmed.
      const guess = (oldText) => refusal('replace', { id: locked.id, oldText, newText: 'x' });
      expect(await guess('text')).toBe(await guess('absent'));
      seen.push(await call('search', { startDate: '2000-01-01' }), await call('search', { folder: 'Notes' }));
      seen.push(await call('folders'), await call('search'), await refusal('read', { id: locked.id }), server.stderr());
      seen.push(await call('create', { title: 'zqx new', folder: inside.id, idempotencyKey: 'used' }));
      expect(JSON.stringify(seen)).not.toContain('zqx');
      expect(JSON.stringify(mac.runs().map(({ stdout }) => stdout))).not.toContain('zqx');
    });
  });
}

describe.skipIf(onMac)('policy', () => {
  it('hides from history a note that has since moved to a hidden folder', async () => {
    const { note, folder, store, open } = notesLibrary();
    const log = note('Log', 'old');
    const { server, call } = await open();
    await call('append', { id: log.id, text: 'new' });
    expect(await server.all('history', {})).toHaveLength(1);
    store.set(log, 'ZFOLDER', folder('Diary').key);
    expect(await server.all('history', {})).toEqual([]);
  });

  it('gives no dates in private mode, not even in a cursor', async () => {
    const { note, open } = notesLibrary();
    const [{ id }] = [note('A'), note('B')];
    const { call, titles } = await open({ args: ['--private'] });
    const { records, nextCursor } = await call('search', { limit: 1 });
    expect(JSON.stringify([records, (await call('read', { id })).records])).not.toContain('Date');
    expect(Buffer.from(nextCursor, 'base64url').toString()).not.toMatch(/\d{9}/);
    expect(await titles(undefined, { cursor: nextCursor })).toEqual(['A']);
  });

  it('shows nothing under an empty allowlist', async () => {
    const { note, open } = notesLibrary();
    note('A');
    const { server, titles } = await open({ env: { NOTES_FOLDERS: '[]' } });
    expect(await titles()).toEqual([]);
    const unset = await serve({ env: { ...server.env, NOTES_FOLDERS: undefined } });
    expect(unset.tools.filter(({ name }) => name.startsWith('notes'))).toEqual([]);
  });
});
