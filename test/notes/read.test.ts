import { describe, expect, it } from 'vitest';
import { onMac } from '../support/osascript.ts';
import { tempFolder } from '../support/product.ts';
import { body } from './generated-store.mjs';
import { notesLibrary, WAYS } from './support.ts';

for (const { way, skip } of WAYS) {
  describe.skipIf(skip || onMac)(`reading as ${way}`, () => {
    it('searches titles and bodies without case or accents, newest first and in pages', async () => {
      const { note, folder, open } = notesLibrary();
      note('Café list', 'beans');
      note('Other', 'nothing');
      note('Trip', 'the CAFE by the 🛒', { into: folder('Travel') });
      const { call, titles } = await open({ way, env: { NOTES_FOLDERS: 'Notes,Travel', NOTES_MAX_RESULTS: '2' } });
      expect(await titles('café')).toEqual(['Trip', 'Café list']);
      expect(await titles('cafe', { folder: 'notes' })).toEqual(['Café list']);
      expect(await titles('%')).toEqual([]);
      const first = await call('search', { limit: 100 });
      expect([first.records.length, first.total]).toEqual([2, 3]);
      expect(await titles(undefined, { cursor: first.nextCursor })).toEqual(['Café list']);
      expect((await call('folders')).records).toMatchObject([
        { title: 'Notes', account: 'iCloud', isDefault: true, noteCount: 2 },
        { title: 'Travel', noteCount: 1 },
      ]);
    });

    it('lists photos by name, without their bytes', async () => {
      const { note, store, open } = notesLibrary();
      const photo = `<div><img src="data:image/jpeg;base64,${'A'.repeat(3_000_000)}"></div>`;
      const names = ['a.jpg', 'b.jpg'];
      const runs = names.map((name) => ['\ufffc', { 12: { 1: name } }]);
      const album = note('Album', '', { runs, body: `<div>Album</div>${photo}${photo}`, attachments: names });
      for (const name of names)
        store.insert('ICAttachment', { ZNOTE: album.key, ZIDENTIFIER: name, ZTITLE: name, ZTYPEUTI: 'public.jpeg' });
      const { mac, call, refusal } = await open({ way });
      const { records, warnings = [] } = await call('read', { id: album.id });
      expect(records[0].attachments).toEqual(names);
      expect(warnings.join().includes('through scripting')).toBe(way === 'scripted');
      expect(await refusal('append', { id: album.id, text: 'x' })).toContain('could lose: attachments');
      expect(mac.events('notes')).not.toContain('get note.body');
    });
  });
}

describe.skipIf(onMac)('reading the database', () => {
  it.each([
    ['語🛒"'.repeat(9_000), 20_000],
    ['ab🛒'.repeat(9), 3],
    ['🛒🛒', 1],
  ])('pages a long note by NOTES_MAX_CHARS and under 20,000 bytes (%#)', async (text, limit) => {
    const { note, store, open } = notesLibrary();
    const long = note('Long', text);
    const { call, refusal } = await open({ env: { NOTES_MAX_CHARS: String(limit) } });
    const pages = [await call('read', { id: long.id })];
    while (pages.at(-1).nextCursor) pages.push(await call('read', { id: long.id, cursor: pages.at(-1).nextCursor }));
    const pieces = pages.map(({ records }) => records[0].text);
    expect(pieces.join('')).toBe(`# Long\n${text}`);
    expect(pieces.filter((piece) => [...piece].length > limit || !piece.isWellFormed())).toEqual([]);
    expect(Math.max(...pages.map((page) => Buffer.byteLength(JSON.stringify(page))))).toBeLessThan(20_000);
    store.rewrite(long, body([`Long\nnew ${text}`]));
    expect(await refusal('read', { id: long.id, cursor: pages[0].nextCursor })).toMatch(/^conflict/);
  });

  it('writes structure as Markdown, and text that looks like Markdown as text', async () => {
    const { note, open } = notesLibrary();
    const style = (number, more) => ({ 2: { 1: number, ...more } });
    const runs = [
      ['Part\n', style(1)],
      ['Detail\n', style(2)],
      ['one\ntwo\n', style(102)],
      ['inner\n', style(102, { 4: 1 })],
      ['three\n', style(102)],
      '- [x] not ticked\n# no heading\n![x](http://a.example) snake_case *a*\n',
      ['a] b', { 9: 'https://example.com/a (b)' }],
      ['\n'],
      ['```\n', style(4)],
    ];
    const { id } = note('Shapes', '', { runs });
    expect((await (await open()).call('read', { id })).records[0].text.split('\n')).toEqual([
      ...['# Shapes', '## Part', '### Detail', '1. one', '2. two', '    1. inner', '3. three'],
      ...['- \\[x] not ticked', '\\# no heading', '![x\\](http://a.example) snake_case \\*a\\*'],
      ...['[a\\] b](<https://example.com/a%20(b)>)', '````', '```', '````'],
    ]);
  });

  it('follows the app: edits, tags, locks and deletions show in the next search', async () => {
    const { note, store, trash, open } = notesLibrary();
    const [first, second] = [note('First', 'apple'), note('Second', 'apple')];
    const { titles } = await open();
    expect(await titles('apple')).toEqual(['Second', 'First']);
    store.tag(first, 'TAG-1', '#fruit');
    expect(await titles('#fruit')).toEqual([]);
    store.rewrite(first, body(['First\nmelon', ['\ufffc', { 12: { 1: 'TAG-1' } }]]));
    expect([await titles('apple'), await titles('#fruit')]).toEqual([['Second'], ['First']]);
    store.set(second, 'ZISPASSWORDPROTECTED', 1);
    store.set(first, 'ZFOLDER', trash.key);
    expect([await titles('apple'), await titles('melon'), await titles('second')]).toEqual([[], [], ['Second']]);
  });

  it('gives a few records to a search across apps', async () => {
    const { note, open } = notesLibrary();
    for (const title of ['A', 'B', 'C']) note(title, 'budget');
    const { server } = await open();
    const { records, warnings } = await server.call('planner', { action: 'search', search: 'Budget', limit: 2 });
    expect(records).toMatchObject([{ title: 'C' }, { title: 'B' }]);
    expect(warnings.join()).toContain('notes 2 of 3');
  });

  it('tells a missing store from an unknown schema, and scripts for neither', async () => {
    const { store, open } = notesLibrary();
    const absent = await open({ env: { APPLE_EVENTS_LIBRARY: tempFolder() } });
    expect(await absent.refusal('search')).toMatch(/^store_missing/);
    store.database.exec('ALTER TABLE ZICCLOUDSYNCINGOBJECT RENAME COLUMN ZISPASSWORDPROTECTED TO ZSEALED');
    const changed = await open();
    expect(await changed.refusal('search')).toMatch(/^unknown_schema/);
    expect([...absent.mac.runs(), ...changed.mac.runs()]).toEqual([]);
  });
});

describe.skipIf(onMac || WAYS[1].skip)('without Full Disk Access', () => {
  it('refuses *, and reports a denial or a timeout instead of an empty list', async () => {
    const { open } = notesLibrary();
    const everything = await open({ way: 'scripted', env: { NOTES_FOLDERS: '*' } });
    expect(await everything.refusal('search')).toMatch(/^disk_access_denied: .*name the folders in NOTES_FOLDERS/);
    const { mac, refusal } = await open({ way: 'scripted' });
    mac.disturb('notes', { on: 'get note.id', number: -1712 });
    expect(await refusal('search')).toMatch(/^timeout/);
    mac.deny('notes');
    expect(await refusal('folders')).toMatch(/^permission_denied: .*Automation/);
  });
});
