import { describe, expect, test } from 'vitest';
import { notesLibrary } from '../notes/support.ts';
import { onMac } from '../support/osascript.ts';

const embedded = (identifier) => ['\ufffc', { 12: { 1: identifier } }];

function libraryWith(...columns) {
  const library = notesLibrary();
  for (const column of columns) library.store.database.exec(`ALTER TABLE ZICCLOUDSYNCINGOBJECT ADD ${column}`);
  return library;
}

describe.skipIf(onMac)('notes', () => {
  test('are found and read by what Notes recognised in handwriting, pictures and scans', async () => {
    const { note, store, open } = libraryWith('ZHANDWRITINGSUMMARY', 'ZOCRSUMMARY', 'ZPARENTATTACHMENT');
    const attach = (owner, ZIDENTIFIER, ZTYPEUTI, fields) =>
      store.insert('ICAttachment', { ZNOTE: owner?.key, ZIDENTIFIER, ZTYPEUTI, ...fields });
    const mixed = note('Kitchen', '', { runs: ['INK', 'PHOTO', 'SCAN'].map(embedded) });
    attach(mixed, 'INK', 'com.apple.paper', { ZHANDWRITINGSUMMARY: 'call the tiler' });
    const photo = attach(mixed, 'PHOTO', 'public.jpeg', { ZTITLE: 'label.jpg' });
    const scan = attach(mixed, 'SCAN', 'com.apple.notes.gallery');
    attach(undefined, 'PAGE', 'public.jpeg', { ZPARENTATTACHMENT: scan.key, ZOCRSUMMARY: 'Warranty\nfive years' });
    attach(mixed, 'REMOVED', 'public.jpeg', { ZOCRSUMMARY: 'stale' });
    attach(note('Safe', '', { locked: true, runs: [embedded('PIN')] }), 'PIN', 'public.jpeg', {
      ZOCRSUMMARY: 'secret',
    });
    const { call, titles } = await open();

    expect((await call('search', { search: 'tiler' })).records).toMatchObject([{ passage: 'call the tiler' }]);
    expect([await titles('warranty'), await titles('stale OR secret OR oven')]).toEqual([['Kitchen'], []]);
    expect((await call('search', { search: 'secret' })).warnings).toContain(
      'Of 1 locked note, only the title could be searched.',
    );
    // Notes recognises text some time after the note was saved.
    store.set(photo, 'ZOCRSUMMARY', 'Oven 4711');
    expect(await titles('oven')).toEqual(['Kitchen']);
    const [{ text }] = (await call('read', { id: mixed.id })).records;
    expect(text).toContain('[text recognised in attachment: label.jpg]\n> Oven 4711');
    expect(text).toContain('> Warranty\n> five years');
    expect(text).not.toContain('stale');
  });

  test('a link to another note can be followed, unless that note is hidden', async () => {
    const { note, folder, store, open } = libraryWith('ZTOKENCONTENTIDENTIFIER');
    const [plan, hidden] = [note('Plan', 'Step one'), note('Diary', 'x', { into: folder('Private') })];
    store.set(plan, 'ZIDENTIFIER', 'AAAA-1');
    store.set(hidden, 'ZIDENTIFIER', 'BBBB-2');
    const targets = ['aaaa-1', 'bbbb-2', 'cccc-3'];
    const index = note('Index', '', { runs: targets.flatMap((target) => [embedded(`to ${target}`), '\n']) });
    for (const target of targets)
      store.insert('ICInlineAttachment', {
        ZNOTE1: index.key,
        ZIDENTIFIER: `to ${target}`,
        ZALTTEXT: 'See',
        ZTYPEUTI1: 'com.apple.notes.inlinetextattachment.link',
        ZTOKENCONTENTIDENTIFIER: `applenotes:note/${target}?ownerIdentifier=_1`,
      });
    const { call, refusal } = await open();
    const read = async (id) => (await call('read', { id })).records[0];

    expect((await read(index.id)).text.split(/\n+/).slice(1)).toEqual([`[See](${plan.id})`, 'See', 'See']);
    for (const id of ['applenotes:note/aaaa-1?ownerIdentifier=_1', (await read(plan.id)).link])
      expect((await read(id)).title).toBe('Plan');
    expect((await refusal('read', { id: 'applenotes:note/bbbb-2' })).replace('bbbb-2', 'cccc-3')).toBe(
      await refusal('read', { id: 'applenotes:note/cccc-3' }),
    );
  });
});
