import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { slowTest } from '../support/extent.ts';
import { onMac } from '../support/osascript.ts';
import { flattened, notesLibrary, WAYS } from './support.ts';

const MARKDOWN = `## Plan & <b>goals</b>
Some **bold**, *italic* and \\*plain\\* text
on two lines

1. First
2. [Site](https://example.com/?a=1&b="2")

- ![chart](https://example.com/c.png) [run](javascript:alert(1))
- [ ] Box <img src="https://example.com/p">

<script>alert(1)</script>`;

describe.skipIf(onMac)('editing notes', () => {
  it('writes Markdown as formatting, and nothing that loads or runs', async () => {
    const { call, inApp } = await notesLibrary().open();
    const { records, warnings } = await call('create', { title: 'Trip', text: MARKDOWN, format: 'markdown' });
    expect(inApp(records[0].id).assigned.split(/(?<=<\/(?:div|ol|ul)>)/)).toEqual([
      '<div><h1>Trip</h1></div>',
      '<div><h2>Plan &amp; &lt;b&gt;goals&lt;/b&gt;</h2></div>',
      '<div>Some <b>bold</b>, <i>italic</i> and *plain* text<br>on two lines</div>',
      '<div><br></div>',
      '<ol><li>First</li><li><a href="https://example.com/?a=1&amp;b=&quot;2&quot;">Site</a></li></ol>',
      '<div><br></div>',
      '<ul><li><a href="https://example.com/c.png">chart</a> [run](javascript:alert(1))</li><li>[ ] Box &lt;img src=&quot;https://example.com/p&quot;&gt;</li></ul>',
      '<div><br></div>',
      '<div>&lt;script&gt;alert(1)&lt;/script&gt;</div>',
    ]);
    expect(warnings).toContainEqual(expect.stringContaining('the boxes of a checklist become text'));
  });

  it('replaces one piece, keeps the rest, and undoes it with only that piece in history', async () => {
    const { note, open } = notesLibrary();
    const body =
      '<div><h1>List</h1></div>\n<div>zqx <b>two</b> eggs &amp milk*</div>\n<div>Bread</div>\n<div>Tea</div>\n';
    const { id } = note('List', '', { runs: ['zqx two eggs & milk*\nBread\nTea'], body });
    const { server, call, inApp } = await open();
    for (const [input, from, to] of [
      [{ oldText: 'two eggs', newText: 'six eggs' }, '<b>two</b>', '<b>six</b>'],
      [{ oldText: '& milk\\*', newText: '<i>& cream' }, '&amp milk*', '&lti&gt&amp cream'],
      [{ oldText: 'Bread\n', removeText: true }, '<div>Bread</div>\n', ''],
      [{ oldText: 'Bread', newText: 'Bread\nJam' }, 'Bread</div>', 'Bread</div>\n<div>Jam</div>'],
    ]) {
      const { changeId } = await call('replace', { id, ...input });
      expect(inApp(id).body).toBe(flattened(body).replace(from, to));
      expect(readFileSync(`${server.env.APPLE_EVENTS_HOME}/journal/${changeId}.jsonl`, 'utf8')).not.toContain('zqx');
      await server.call('history', { action: 'undo', id: changeId });
      expect(inApp(id).body).toBe(flattened(body));
    }
    const ids = [];
    for (const oldText of ['Bread', 'Tea']) ids.push((await call('replace', { id, oldText, newText: 'Jam' })).changeId);
    expect(await server.refusal('history', { action: 'undo', ids })).toMatch(/^conflict: .*one at a time/);
  });

  slowTest(
    'refuses a replacement that is unclear or would lose something, and an undo after a later edit',
    async () => {
      const { note, open } = notesLibrary();
      const { id } = note('List', 'an egg, <b>an</b> apple', { runs: ['an egg, an apple'] });
      const linked = note('Linked', 'here', { runs: [['here', { 9: 'https://example.com' }]] });
      const { server, call, refusal } = await open();
      for (const [input, error] of [
        [{ oldText: 'an ', newText: 'one ' }, /^ambiguous/],
        [{ oldText: 'pear', newText: 'fig' }, /^not_found/],
        [{ oldText: 'egg', newText: '' }, /removeText/],
        [{ oldText: 'an apple', newText: 'figs' }, /^unsupported: .*more than one style/],
        [{ oldText: 'List\nan egg, an apple', removeText: true }, /whole note/],
        [{ id: linked.id, oldText: 'here', newText: 'there' }, /could lose: links/],
      ])
        expect(await refusal('replace', { id, ...input })).toMatch(error);
      const { changeId } = await call('replace', { id, oldText: 'egg', newText: 'olive' });
      await call('replace', { id, oldText: 'olive', newText: 'onion' });
      expect(await server.refusal('history', { action: 'undo', id: changeId })).toMatch(/^conflict/);
      const hidden = await open({ args: ['--private'] });
      expect(await hidden.refusal('replace', { id, oldText: 'egg', newText: 'x' })).toMatch(/^forbidden/);
      expect(await hidden.refusal('search', { startDate: 'today' })).toMatch(/^forbidden/);
    },
  );

  slowTest('hides a replaced piece from history once its note is locked', async () => {
    const { note, store, open } = notesLibrary();
    const { id, key } = note('Codes', 'pin 1234');
    const { server, call } = await open();
    await call('replace', { id, oldText: '1234', newText: '9876' });
    expect(JSON.stringify(await server.all('history', {}))).toContain('9876');
    store.database.exec(`UPDATE ZICCLOUDSYNCINGOBJECT SET ZISPASSWORDPROTECTED = 1 WHERE Z_PK = ${key}`);
    expect(await server.all('history', { detail: true })).toEqual([]);
  });
});

for (const { way, skip } of WAYS) {
  describe.skipIf(skip || onMac)(`with reads as ${way}`, () => {
    it('moves a note within what is allowed, never to other people, and undoes it', async () => {
      const { account, folder, inbox, note, state, open } = notesLibrary();
      const [work] = [folder('Work'), folder('Secret'), folder('Family')];
      state.folders.at(-1).shared = true;
      folder('Far', undefined, {}, account('On My Mac'));
      const { id } = note('Plan', 'text');
      const { server, call, refusal, inApp } = await open({ way, env: { NOTES_FOLDERS: 'Notes,Work,Family,Far' } });
      expect(await refusal('move', { id, folder: 'Secret' })).toMatch(/^not_found/);
      expect(await refusal('move', { id, folder: 'Family' })).toMatch(/^unsupported: .*shared/);
      expect(await refusal('move', { id, folder: 'Far' })).toMatch(/^unsupported: .*another account/);
      const { changeId, records } = await call('move', { id, folder: 'Work' });
      expect([records[0].folder, inApp(id).folder]).toEqual(['Work', work.id]);
      await server.call('history', { action: 'undo', id: changeId });
      expect(inApp(id).folder).toBe(inbox.id);
    });

    it('searches allowed subfolders, by words in any order and by date, and shows the passage', async () => {
      const { folder, note, open } = notesLibrary();
      const work = folder('Work');
      const secret = folder('Secret', work);
      note('Deep', 'We agreed on the launch in January.', { into: folder('Meetings', secret) });
      note('Hidden', 'launch January', { into: secret });
      note('Elsewhere', 'January launch');
      const { call, titles } = await open({ way, env: { NOTES_FOLDERS: 'Notes,Work,Meetings' } });
      expect((await call('search', { search: 'january launch', folder: 'Work' })).records).toMatchObject([
        { title: 'Deep', passage: expect.stringContaining('the launch in January') },
      ]);
      expect(await titles('launch', { startDate: '2100-01-01' })).toEqual([]);
      expect(await titles('launch', { endDate: '2100-01-01' })).toEqual(['Elsewhere', 'Deep']);
    });
  });
}

describe.skipIf(WAYS[1].skip || onMac)('without Full Disk Access', () => {
  slowTest('rewrites only a note that we wrote, with no link, and that nobody has edited since', async () => {
    const { note, open } = notesLibrary();
    const theirs = note('Log', 'here', { runs: [['here', { 14: 2 }]] });
    const { mac, call, refusal } = await open({ way: 'scripted' });
    const create = async (text) => (await call('create', { title: 'Ours', text, format: 'markdown' })).records[0].id;
    const refused = /^unsupported: .*highlights.*Full Disk Access/;
    expect(await refusal('append', { id: theirs.id, text: 'x' })).toMatch(refused);
    expect(await refusal('append', { id: await create('[a](https://example.com)'), text: 'x' })).toMatch(refused);
    const id = await create('- Milk');
    for (const text of ['one', 'two']) expect((await call('append', { id, text })).changed).toEqual(['text']);
    const state = mac.state('notes');
    state.notes.at(-1).modified += 1000;
    mac.setState('notes', state);
    expect(await refusal('append', { id, text: 'x' })).toMatch(refused);
  });
});

it('leaves smart folders out, and gives a note its link', async () => {
  const { folder, note, open } = notesLibrary();
  folder('Tagged', undefined, { ZFOLDERTYPE: 2 });
  const { id } = note('Plan', 'text');
  const { call, refusal } = await open({ env: { NOTES_FOLDERS: '*' } });
  expect((await call('folders')).records.map(({ title }) => title)).toEqual(['Notes']);
  expect(await refusal('create', { title: 'x', folder: 'Tagged' })).toMatch(/^not_found/);
  expect((await call('read', { id })).records[0].link).toMatch(/^notes:\/\/showNote\?identifier=[\w-]+$/);
});
