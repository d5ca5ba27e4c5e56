/** Writing to Notes through the generated shortcut, under a stand-in that interprets it. */

import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { slowTest } from '../support/extent.ts';
import { onMac } from '../support/osascript.ts';
import { launch, runCli, serve } from '../support/product.ts';
import { cannotDenyDiskAccess, withoutDiskAccess } from '../support/sqlite.ts';
import { ALL_ON, macWithShortcuts } from './shortcut-support.ts';
import { notesLibrary } from './support.ts';

const FOLDERS = 'iCloud/Notes,Work,Far';
const RICH = `# Top
## Plan
### Detail
Some **bold**, *italic*, [a link](https://example.com/a_(b)?c=1&d=2) and 2 \\* 3
1. One
   - Inner
2. Two

| Day | Where |
|-|-|
| Mon | Rome \\| Milan |

- Bullet

Then
- [ ] Open
- [X] Done`;
const RICH_READ = `# Top
## Plan
### Detail
Some **bold**, *italic*, [a link](https://example.com/a_%28b%29?c=1&d=2) and 2 \\* 3
1. One
    - Inner
2. Two

| Day | Where |
| --- | --- |
| Mon | Rome \\| Milan |
- Bullet

Then
- [ ] Open
- [x] Done`;

describe.skipIf(onMac)('the Notes shortcut, once set up', () => {
  const cleanUps = [];
  const ids = {};
  let notes;
  let mac;
  let server;
  const call = (action, input) => server.call('notes', { action, ...input });
  const refusal = (action, input) => server.refusal('notes', { action, ...input });
  const read = async (id) => (await server.one('notes_read', { action: 'read', id })).text;
  const inApp = (id) => mac.app().notes.find((each) => each.id === id);
  const bodies = () => mac.app().notes.map(({ body }) => body);

  beforeAll(async () => {
    notes = notesLibrary((cleanUp) => cleanUps.push(cleanUp));
    const { note, folder, account, trash } = notes;
    const [secret] = [folder('Secret'), folder('Work'), folder('Far', undefined, {}, account('On My Mac'))];
    const checklist = (title, more) =>
      note(title, '', {
        runs: [
          ['Eggs\n', { 2: { 1: 103, 5: { 2: 1 } } }],
          ['Tea', { 2: { 1: 103 } }],
        ],
        body: `<div><h1>${title}</h1></div>\n<ul>\n<li>Eggs</li>\n<li>Tea</li>\n</ul>\n`,
        ...more,
      }).id;
    // A picker would write to the first note.
    checklist('Shopping for a secret', { into: secret });
    for (const title of ['Shopping', 'Packing', 'Café', 'Seen', 'Binned', 'Raced', 'Limited', 'Unseen', 'Odd'])
      ids[title] = checklist(title);
    for (const [title, into] of [['cafe', secret], ['Seen'], ['Binned', trash], ['Plain', secret], ['Diary', secret]])
      ids[`other ${title}`] = checklist(title, { into });
    ids.Plain = note('Plain', 'text').id;
    ids.Locked = checklist('Locked', { locked: true });
    ids.Trip = note('Trip', '', {
      runs: [['Days\n', { 2: { 1: 1 } }], ['\ufffc', { 12: { 1: 'PHOTO' } }], '\n', ['Last', { 2: { 1: 100 } }]],
      body: '<div><h1>Trip</h1></div>\n<div><h2>Days</h2></div>\n<div><img src="data:,"></div>\n<ul><li>Last</li></ul>\n',
      attachments: ['photo.png'],
    }).id;
    mac = macWithShortcuts(notes);
    const before = bodies();
    const { stdout, stderr } = mac.setUp();
    expect(stdout && JSON.parse(stdout), stderr).toEqual(ALL_ON);
    expect(mac.app().folders.map(({ name }) => name)).toEqual(notes.state.folders.map(({ name }) => name));
    expect(bodies().slice(0, before.length)).toEqual(before);
    expect(
      new Set(
        mac
          .app()
          .notes.slice(before.length)
          .map(({ folder }) => folder),
      ),
    ).toEqual(new Set([trash.id]));
    server = await launch({ env: mac.allowing(FOLDERS) });
  }, 200_000);
  afterEach(() => {
    mac.setQuirks({});
    mac.editProof((proof) => Object.assign(proof, { abilities: ALL_ON }));
    for (const { id, body } of notes.state.notes.filter(({ body }) => /secret|cafe|Diary/.test(body)))
      expect(inApp(id).body).toBe(body);
  });
  afterAll(async () => {
    await server?.close();
    for (const cleanUp of cleanUps) cleanUp();
  });

  it('adds milk to the shopping note, as an item, and keeps its ticks', async () => {
    const id = ids.Shopping;
    const runs = mac.runs().length;
    await call('append', { id, text: 'Milk', dryRun: true });
    expect(mac.runs()).toHaveLength(runs);
    const { changed, warnings } = await call('append', { id, text: 'Milk' });
    expect([changed, warnings]).toEqual([['text'], [expect.stringContaining('cannot be undone')]]);
    await call('append', { id, text: '\n- Jam\n\n- [ ] 2 * <b>Rice</b>\n- [x] Salt\n-5 °C bags\n' });
    expect(await read(id)).toBe(
      '# Shopping\n- [x] Eggs\n- [ ] Tea\n- [ ] Milk\n- [ ] Jam\n- [ ] 2 \\* \\<b>Rice\\</b>\n- [x] Salt\n- [ ] -5 °C bags',
    );
    expect(mac.osascript.events('notes')).not.toContain('set note.body');
    expect(mac.runs().at(-1).args.join()).not.toContain('Salt');
  });

  slowTest('makes items of Markdown only as far as its first blank line, and names what an item loses', async () => {
    const text = 'Hat\n**Coat**\n- [Map](https://example.com)\n\nLeave at six.';
    const { warnings } = await call('append', { id: ids.Packing, text, format: 'markdown' });
    expect(warnings.join()).toContain('checklist items lose their nesting and formatting');
    await call('append', { id: ids.Packing, text: '- Or seven\n\n*Sharp*' });
    expect(await read(ids.Packing)).toMatch(
      /Tea\n- \[ \] Hat\n- \[ \] Coat\n- \[ \] Map \(https:\/\/example.com\)\n\nLeave at six.\n- Or seven\n\n\\\*Sharp\\\*$/,
    );
  });

  it('appends real headings, tables and checklists, and keeps a picture and a list above a table', async () => {
    const id = ids.Trip;
    await call('append', { id, text: '| A |\n| - |\n| b |', format: 'markdown' });
    const before = await read(id);
    expect(before).toBe('# Trip\n## Days\n[attachment: not downloaded]\n- Last\n\n| A |\n| --- |\n| b |');
    const { warnings } = await call('append', { id, text: RICH, format: 'markdown' });
    expect(warnings).toEqual([expect.stringContaining('cannot be undone')]);
    expect(await read(id)).toBe(`${before}\n${RICH_READ}`);
    expect(inApp(id).attachments).toEqual(['photo.png']);
  });

  slowTest('keeps text as text, numbers as they were given, and line breaks', async () => {
    const text =
      '## A\n![p](https://example.com/p.png) <img src="https://example.com/q"> &lt;\nnext\n\n5. Five\n6. Six';
    const { records, warnings } = await call('create', { title: 'Text', text, format: 'markdown' });
    expect(await read(records[0].id)).toBe(
      '# Text\n## A\n[p](https://example.com/p.png) \\<img src="https://example.com/q"> <\nnext\n\n5. Five\n6. Six',
    );
    expect(warnings.join()).toMatch(/a picture becomes.*HTML stays.*keeps its numbers as text/);
  });

  slowTest('drops no word that Markdown would swallow', async () => {
    const text = `## B
5~10 or 20~30, fish &amp; chips &#169;, \\&amp;, [site][a] and a note[^1]

[a]: https://example.com/a
[^1]: Footnote
[Spare]: https://example.com/b

| One |
|-|
| two | three |`;
    const { records, warnings } = await call('create', { title: 'Whole', text, format: 'markdown' });
    expect((await read(records[0].id)).replaceAll('\\', '')).toBe(
      `# Whole\n${text
        .replace('&amp; chips &#169;, \\', '& chips ©, ')
        .replace('[site][a]', '[site](https://example.com/a)')
        .replace(/\[a\]: .*\n/, '')}`,
    );
    expect(warnings.join()).toContain('a table with more cells');
  });

  it('creates a note with real styles in its folder, whatever other notes have its name', async () => {
    const { records, warnings } = await call('create', {
      title: 'Diary',
      text: RICH,
      format: 'markdown',
      folder: 'Work',
    });
    expect([records[0].folder, warnings]).toEqual(['Work', [expect.stringContaining('cannot be undone')]]);
    expect(await server.one('notes_read', { action: 'read', id: records[0].id })).toMatchObject({
      folder: 'Work',
      text: `# Diary\n${RICH_READ}`,
    });
  });

  slowTest('takes a new note through neither a hidden folder nor another account', async () => {
    const input = { action: 'create', text: '## Plan\n- [x] Done', format: 'markdown' };
    const runs = mac.runs().length;
    mac.setQuirks({ lagMs: 1_000 });
    const far = await server.one('notes', { ...input, title: 'Far away', folder: 'Far' });
    expect(await read(far.id)).toBe('**Far away**\n## Plan\n- [x] Done');
    const narrow = await serve({ env: mac.allowing('Work') });
    const { records, warnings } = await narrow.call('notes', { ...input, title: 'Cafe' });
    expect(warnings.join()).toMatch(/headings become large bold text.*cannot reach this note by its name/);
    expect(await read(records[0].id)).toBe('**Cafe**\n**Plan**\n- \\[x] Done');
    expect(
      mac
        .runs()
        .slice(runs)
        .map(({ input }) => JSON.parse(input).action),
    ).not.toContain('create');
  });

  it('refuses a note that shares its name, in the same words wherever the other one is', async () => {
    const [runs, before] = [mac.runs().length, bodies()];
    const said = [];
    for (const title of ['Café', 'Seen', 'Binned'])
      said.push((await refusal('append', { id: ids[title], text: 'x' })).replace(title, 'TITLE'));
    expect(new Set(said).size).toBe(1);
    expect(said[0]).toMatch(/^unsupported: .*checklists.*cannot reach this note by its name/);
    expect(await refusal('append', { id: ids['other Diary'], text: 'x' })).toMatch(/^not_found/);
    expect(await refusal('append', { id: ids.Locked, text: 'x' })).toMatch(/^forbidden: .*locked/);
    expect([mac.runs().length, bodies()]).toEqual([runs, before]);
    expect(JSON.stringify(mac.osascript.runs().map(({ stdout }) => stdout))).not.toMatch(/secret/i);
    // A script finds a note by id, so it still adds to a plain one.
    await call('append', { id: ids.Plain, text: 'more' });
    expect(await read(ids.Plain)).toBe('**Plain**\ntext\nmore');
    expect(inApp(ids['other Plain']).body).not.toContain('more');
  });

  slowTest('counts again, so a twin or a new name that comes at the last moment stops the write', async () => {
    const id = ids.Raced;
    const rename = (noteId, from, to) =>
      mac.editApp((app) => {
        const note = app.notes.find((each) => each.id === noteId);
        note.body = note.body.replace(from, to);
      });
    for (const [noteId, from, to] of [
      [ids['other Binned'], 'Binned', 'Raced'],
      [id, 'Raced', 'Moved on'],
    ]) {
      mac.setQuirks({ pausesAt: 'beforeFind' });
      const pending = refusal('append', { id, text: 'zqx' });
      await mac.untilPaused();
      rename(noteId, from, to);
      mac.setQuirks({});
      mac.resume();
      expect(await pending).toMatch(/^conflict: Nothing was added/);
      rename(noteId, to, from);
    }
    expect(bodies().join()).not.toContain('zqx');
  });

  slowTest('believes only the read-back, and never runs a second time', async () => {
    const id = ids.Odd;
    const runs = mac.runs().length;
    mac.setQuirks({ lacksTicks: true });
    expect(await refusal('append', { id, text: '- [x] a' })).toMatch(/^not_saved: .*did not keep: ticks/);
    mac.setQuirks({ flattensChecklists: true });
    expect(await refusal('append', { id, text: 'b' })).toMatch(/^not_saved: .*has lost.*checklists/);
    mac.setQuirks({ ignoresAppends: true });
    expect(await refusal('append', { id, text: '## b', format: 'markdown' })).toMatch(/^outcome_unknown/);
    expect(mac.runs()).toHaveLength(runs + 3);
  });

  slowTest('writes only what passed its test, and names the rest', async () => {
    const id = ids.Limited;
    const only = (abilities) => mac.editProof((proof) => Object.assign(proof, { abilities }));
    const append = async (text, format) => (await call('append', { id, text, format })).warnings.join();
    only({ appends: true, checklists: true });
    expect(await append('- [x] a')).toMatch(/a ticked item is unticked.*did not pass the self-test/);
    only({ appends: true });
    expect(await append('b')).toContain('not as items of it');
    expect(await append('## c', 'markdown')).toContain('Markdown marks stay');
    only({ appends: true, formats: true });
    expect(await append('## d\n| e |\n|---|', 'markdown')).toContain('a table stays');
    expect(await read(id)).toMatch(/Tea\n- \[ \] \\\[x\] a\nb\n\\## c\n## d\n\\\| e \|\n\\\|---\|$/);
  });

  it('refuses more items than one run can take, and text that is only marks', async () => {
    expect(await refusal('append', { id: ids.Unseen, text: 'a\n'.repeat(501) })).toMatch(/^limit_exceeded/);
    expect(await refusal('append', { id: ids.Unseen, text: '- [ ] ' })).toMatch(/^invalid_input/);
  });

  slowTest('takes the word of the app while the database is behind, and says what it could not check', async () => {
    mac.editApp((app) => Object.assign(app, { quirks: { databaseLags: true } }));
    const { warnings } = await call('append', { id: ids.Raced, text: 'Milk' });
    mac.editApp((app) => Object.assign(app, { quirks: {} }));
    expect(warnings.join()).toContain('styles could not be checked');
  });

  slowTest.skipIf(cannotDenyDiskAccess())('adds without Full Disk Access, and says what it cannot see', async () => {
    const blind = await serve({ env: { ...mac.allowing(FOLDERS), ...withoutDiskAccess(notes.library) } });
    const { warnings } = await blind.call('notes', { action: 'append', id: ids.Unseen, text: 'Milk' });
    expect(warnings.join()).toMatch(/ends in a checklist cannot be seen.*styles could not be checked/);
    expect(inApp(ids.Unseen).body).toMatch(/<\/ul>\n<div>Milk<\/div>\n$/);
  });

  slowTest('is off once its shortcut is gone or setup turns it off, and the refusal gives the command', async () => {
    const doctor = () => runCli(['doctor', '--json'], mac.allowing(FOLDERS)).stdout;
    expect(doctor()).toContain('Ticked items: on');
    mac.editLibrary((library) => library.shortcuts.splice(0));
    const input = { id: ids.Shopping, text: 'x' };
    expect(await refusal('append', input)).toMatch(/its shortcut was deleted.* setup notes`/);
    expect(doctor()).toMatch(/The shortcut is off.* setup notes`/);
    mac.editProof = () => {};
    expect(JSON.parse(mac.setUp('--off').stdout).appends).toBe(false);
    expect(await refusal('append', input)).toMatch(/Nothing was written\. To add to any note.* setup notes`/);
  });
});
