/** What scripting cannot write is refused or named, and lists and line breaks keep their shape. */
import { describe, expect, it } from 'vitest';
import { onMac } from '../support/osascript.ts';
import { confirming } from '../support/product.ts';
import { notesLibrary } from './support.ts';

const styled = (text, style, more) => [text, { 2: { 1: style, ...more } }];

describe.skipIf(onMac)('styles under scripting', () => {
  it('refuses a rewrite that would flatten a heading or renumber a list, whichever source shows it', async () => {
    const { note, open } = notesLibrary();
    const notes = [
      ...[0, 1, 2].map((style) => [note('Log', 'Plan', { runs: [styled('Plan', style)] }), 'headings']),
      // The database has not yet heard of these styles.
      ...['h1', 'h2', 'h3'].map((tag) => [note('Log', `<${tag}>Plan</${tag}>`, { runs: ['Plan'] }), 'headings']),
      [note('Log', 'Plan', { runs: [styled('Plan', 102, { 7: 5 })] }), 'the numbers of a list'],
      [note('Log', 'a Plan', { runs: [styled('a\n', 100), styled('Plan', 102)] }), 'the numbers of a list'],
    ];
    const { mac, refusal } = await open();
    for (const [{ id }, loss] of notes) {
      expect(await refusal('append', { id, text: 'x' })).toContain(`could lose: ${loss}`);
      expect(await refusal('replace', { id, oldText: 'Plan', newText: 'x' })).toContain(`could lose: ${loss}`);
    }
    expect(mac.events('notes')).not.toContain('set note.body');
  });

  it('names the loss of the Title style in the preview and the form, and only while there is one to lose', async () => {
    const { note, open } = notesLibrary();
    const { id } = note('Log', 'old');
    const forms = [];
    const onForm = (form) => forms.push(JSON.stringify(form)) && confirming();
    const { call, inApp } = await open({ args: ['--require-write-confirmation'], onForm });
    const edit = { id, oldText: 'old', newText: 'new' };
    expect((await call('replace', { ...edit, dryRun: true })).warnings.join()).toContain('Title style');
    expect((await call('append', { id, text: 'x', dryRun: true })).warnings.join()).toContain('Title style');
    expect((await call('replace', { ...edit, newText: 'old' })).warnings).toEqual([expect.stringMatching(/^Already/)]);
    expect(inApp(id).body).toContain('<h1>');
    expect((await call('replace', edit)).warnings.join()).toContain('Title style');
    expect(forms).toEqual([expect.stringContaining('Title style')]);
    expect(inApp(id).body).not.toContain('<h1>');
    expect((await call('append', { id, text: 'x', dryRun: true })).warnings.join()).not.toContain('Title style');
  });

  it('compares styles in the read-back', async () => {
    const { note, state, open } = notesLibrary();
    const { id } = note('Log', 'an <i>old</i> line', { runs: ['an old line'] });
    state.quirks = { dropsTags: ['i', 'ol'], shrinksText: true };
    const { call, refusal } = await open();
    expect(await refusal('append', { id, text: 'x' })).toMatch(/^not_saved: .*did not keep: italics/);
    expect(await refusal('create', { title: 'A', text: '1. a', format: 'markdown' })).toContain('numbered lists');
    expect((await call('create', { title: 'B', text: 'b' })).warnings.join()).toContain('made the text smaller');
  });

  it('reads a list from its own first number, and a soft return as a line break', async () => {
    const { note, open } = notesLibrary();
    const { id } = note('Log', '', {
      runs: [
        styled('Mix\n', 102, { 7: 5 }),
        styled('Gently\n', 102, { 4: 1 }),
        styled('Bake\u2028and wait\n', 102, { 7: 5 }),
        ['one\u2028# two\n', { 5: 1 }],
        'a\u2028> b\n',
        styled('Again\n', 102),
        styled('Milk\u2028whole\n', 103),
        styled('Long\u2028heading\n', 1),
        ['said\u2028twice', { 2: { 8: 1 } }],
      ],
    });
    const { call } = await open();
    expect((await call('read', { id })).records[0].text.split('\n')).toEqual([
      ...['# Log', '5. Mix', '    1. Gently', '6. Bake', '   and wait', '**one**', '**# two**', 'a', '\\> b'],
      ...['1. Again', '- [ ] Milk', '  whole', '## Long', '## heading', '> said', '> twice'],
    ]);
  });

  it('writes a list with the numbers that it was given, and a soft return as a line break', async () => {
    const { note, open } = notesLibrary();
    const steps = note('Steps', '', {
      runs: [styled('Eat', 102)],
      body: '<div>Steps</div>\n<ol>\n<li>Eat</li>\n</ol>\n',
    });
    const { call, inApp } = await open();
    const text = '5. Mix\n6. Bake\n   - hot\n\nThen\n1. Cool\n\n   slowly\n2. Eat';
    const { records, warnings } = await call('create', { title: 'Cake', text, format: 'markdown' });
    const { id } = steps;
    expect(inApp(records[0].id).assigned).toContain(
      '<div>5. Mix</div><div>6. Bake</div><ul><li>hot</li></ul><div><br></div><div>Then</div><ol><li>Cool<br>slowly</li><li>Eat</li></ol>',
    );
    expect(warnings.join()).toContain('keeps its numbers as text');
    await call('append', { id, text: '1. Wash up', format: 'markdown' });
    expect(inApp(id).assigned).toMatch(/<\/ol>\n<div><br><\/div><ol><li>Wash up<\/li><\/ol>$/);
    await call('append', { id, text: 'a\u2028b' });
    expect(inApp(id).assigned).toMatch(/<div>a<br>b<\/div>$/);
  });

  it('names each kind of Markdown that it cannot write, before writing', async () => {
    const { call } = await notesLibrary().open();
    const warningFor = async (text) =>
      (await call('create', { title: 'x', text, format: 'markdown', dryRun: true })).warnings.join();
    for (const [text, named] of [
      ['## Plan', 'headings become large bold text'],
      ['| a |\n| - |\n| b |', 'a table stays'],
      ['1. [X] Done', 'boxes of a checklist'],
      ['> said', 'a quote stays'],
      ['```\nls\n```', 'code becomes'],
      ['run `ls`', 'code becomes'],
      ['![a](https://example.com/a.png)', 'a picture becomes'],
      ['[a](file:///etc/hosts)', 'a link that is not'],
      ['a\n\n---', 'a rule stays'],
      ['- a\n  > said', 'a quote stays'],
      ['a <u>b</u>', 'HTML stays'],
    ])
      expect(await warningFor(text)).toContain(named);
    expect(await warningFor(`~~~${'\n'.repeat(99_000)}~~~`)).toContain('code becomes');
    expect(await warningFor('**a** [b](https://example.com)\n\n1. c\n   - d')).not.toContain('Not all of this');
  });
});
