/** Stores and bodies that Notes itself wrote, and what its scripting returned for them. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { decodeBody, paragraphsOf, textBytes } from '../../src/apps/notes/body/document.ts';
import { asMarkdown } from '../../src/apps/notes/body/markdown.ts';
import { inflate } from '../../src/apps/notes/body/protobuf.ts';
import { decodeTable } from '../../src/apps/notes/body/table.ts';
import { onMac, standInOsascript } from '../support/osascript.ts';
import { tempFolder } from '../support/product.ts';
import { missing, realFiles } from '../support/requires.ts';
import { STORE_PATH } from './generated-store.mjs';
import { serveNotes, WAYS } from './support.ts';

const root = join(realFiles, 'apple/notes');
const skip = missing('the real Notes files', existsSync(root));
const file = (path) => readFileSync(join(root, path));
const expectedIn = (folder) => (skip ? [] : Object.entries(JSON.parse(file(`${folder}/expected.json`))));
const markdownOf = (name) =>
  asMarkdown(decodeBody(file(`blobs/${name}_gzipped.bin`)), () => ({ kind: 'tag', name: '#tag' }));

describe.skipIf(skip)('real bodies', () => {
  it.each(expectedIn('blobs'))('decodes %s', (name, { text, spans, cells }) => {
    const data = file(`blobs/${name}`);
    if (cells) {
      const textOf = (cell) => (cell ? asMarkdown(paragraphsOf(cell)) : '');
      return expect(decodeTable(data).map((row) => row.map(textOf))).toEqual(cells);
    }
    expect(Buffer.from(textBytes(inflate(data))).toString()).toBe(text);
    const letters = (piece, traits) => [...piece.replaceAll('\n', '')].map((letter) => [letter, ...traits]);
    const got = decodeBody(data).flatMap((line) =>
      line.spans.flatMap((span) => {
        const weight = span.isBold + 2 * span.isItalic;
        return letters(span.text, [
          line.style,
          line.indent,
          +line.isTicked,
          +line.isQuote,
          weight,
          span.link,
          span.attachment,
        ]);
      }),
    );
    const wanted = spans.flatMap(
      ({ text, style, indent = 0, checked = 0, blockQuote = 0, weight = 0, link, attachment }) =>
        letters(text, [style, indent, checked, blockQuote, weight, link, attachment?.[0]]),
    );
    expect(got).toEqual(wanted);
  });

  it.each([
    ['color_formatting', '- [ ] Checklist, unchecked, red in the middle\n- [x] Checklist, checked, red at the end'],
    ['color_formatting', 'Red **Bold** Red *italic*\nBlue\n**Bold blue bold red**'],
    ['list_indents', '    - [ ] Indented checklist 1\n        - [ ] Indented checklist 2 checked'],
    ['list_indents', '1. Numbered list\n    1. Numbers list indent 2'],
    [
      'block_quotes',
      '> This is a block quote\n\n\n```\nThis is monostyled\n```\n\n> ```\n> This is a monostyled block quote',
    ],
    ['url', 'followed [his older brother](https://en.m.wikipedia.org/wiki/Graig_Nettles) to'],
    ['emoji_formatting_1', '🕹️**3💻4🖥️5🧑‍💻6👩‍💻7**\n'],
    ['html', '\\<script src=‘evil.js’>\\</script>'],
    ['wide_characters', '8 character body\n\n#tag'],
  ])('writes %s as Markdown', (name, part) => expect(markdownOf(name)).toContain(part));
});

/** The stand-in Notes.app, answering as the real one did. */
function recordedApp(release, notes) {
  const paths = [...new Set(['Folder2', 'Folder2/Subfolder', ...notes.map(({ folder }) => folder)])];
  const folders = paths.map((id) => ({ id, name: id.split('/').at(-1), account: 'a', parent: dirname(id) }));
  const recorded = file(`stores/${release}.scripting.txt`)
    .toString()
    .split(/^(?=note\.id=)/m);
  const inApp = recorded.map((entry) => {
    const field = (name) => new RegExp(`^note\\.${name}=([^]*?)\\n?(?=^note\\.\\w+=|(?![^]))`, 'm').exec(entry)[1];
    const { id, folder } = notes.find((note) => note.id === field('id'));
    return {
      id,
      folder,
      body: field('body'),
      plaintext: field('plaintext'),
      locked: field('password_protected') === 'True',
    };
  });
  return { accounts: [{ id: 'a', name: 'On My Mac', defaultFolder: 'Notes' }], folders, notes: inApp };
}

const EMBEDDED = {
  'com.apple.notes.table': ({ cells }) => `| ${cells[0].join(' | ')} |\n| --- | --- |\n| ${cells[1].join(' | ')} |`,
  'com.adobe.pdf': ({ file }) => `[attachment: ${file}]`,
};

for (const { way, skip: cannot } of WAYS) {
  describe.skipIf(skip || cannot || onMac)(`real stores, read as ${way}`, () => {
    it.each(expectedIn('stores'))('%s', async (name, notes) => {
      const library = tempFolder();
      mkdirSync(dirname(join(library, STORE_PATH)), { recursive: true });
      writeFileSync(join(library, STORE_PATH), file(`stores/${name}`));
      const mac = standInOsascript({ notes: recordedApp(name.replace('.sqlite', ''), notes) });
      const NOTES_FOLDERS = way === 'notes' ? '*' : 'Notes,Folder,Folder2/*,Recently Deleted';
      const server = await serveNotes(library, mac, { way, env: { NOTES_FOLDERS, TZ: 'UTC' } });
      const live = notes.filter(({ recentlyDeleted }) => !recentlyDeleted);
      const place = ({ id, folder }) => `${id} ${folder}`;
      const listed = await server.call('notes', { action: 'search' });
      expect(listed.provenance).toMatchObject({ source: 'apple-notes', store: way });
      expect(listed.records.map(place).sort()).toEqual(live.map(place).sort());

      for (const { id, title, text, embedded, locked, recentlyDeleted, created, modified } of notes) {
        const read = { action: 'read', id };
        if (locked || recentlyDeleted) {
          for (const input of [read, { action: 'append', id, text: 'x' }])
            expect(await server.refusal('notes', input)).toMatch(locked ? /^forbidden: .*is locked/ : /^not_found/);
        } else if (way === 'notes') {
          const record = await server.one('notes', read);
          const items = embedded.map((item) => EMBEDDED[item.uti]?.(item) ?? item.text);
          const unstyled = record.text.replace(/^# |^- \[ \] |\*\*/gm, '');
          expect(unstyled).toBe(text.replaceAll('\ufffc', () => items.shift()).trim());
          const dates = [record.creationDate, record.lastModifiedDate].map((date) => date.replace('+00:00', 'Z'));
          expect([record.title, ...dates]).toEqual([title, created, modified]);
        } else if (embedded.length > 0) {
          const expected = text.replaceAll('\ufffc', '[attachment, table or tag]').trim();
          expect((await server.one('notes', read)).text).toBe(expected);
          expect(await server.refusal('notes', { action: 'append', id, text: 'x' })).toMatch(/^unsupported/);
        }
      }
      const count = async (search) => (await server.call('notes', { action: 'search', search })).total;
      expect([await count('a secret'), await count('2X2 TABLE'), await count('header 2')]).toEqual([
        0,
        1,
        +(way === 'notes'),
      ]);
      expect(JSON.stringify(mac.runs().map(({ stdout }) => stdout))).not.toContain('a secret');
    });
  });
}
