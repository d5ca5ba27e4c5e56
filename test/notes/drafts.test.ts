/** Whatever Markdown is given, both ways of writing carry the words and styles of its draft, and no other markup. */
import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { lostStyles } from '../../src/apps/notes/body/compare.ts';
import { decodeBody } from '../../src/apps/notes/body/document.ts';
import { textOf } from '../../src/apps/notes/body/paragraphs.ts';
import { draftOfMarkdown } from '../../src/apps/notes/draft/from-markdown.ts';
import { wordsOf } from '../../src/apps/notes/scripting/html.ts';
import { asHtml } from '../../src/apps/notes/scripting/paragraphs-html.ts';
import { blocksOf } from '../../src/apps/notes/shortcut/blocks.ts';
import { decode } from '../standins/osascript/apps/notes.mjs';
import { linesOfHtml, storeLines } from '../standins/osascript/apps/notes-database.mjs';
import { body } from './generated-store.mjs';

const PIECES = [
  ...[
    'word',
    'é🛒',
    '買',
    ' ',
    '  ',
    '\t',
    '\n',
    '\n\n',
    '\u2028',
    '.',
    '(x)',
    '&amp;',
    '\\*',
    '_',
    '|',
    '<img src=x>',
  ],
  ...[
    ' **bold** ',
    ' *slanted*. ',
    ' ~~gone~~ ',
    ' ***both*** ',
    ' **a *b* c** ',
    ' *a **b*** ',
    ' **Note:** ',
    '`code`',
    ' * ',
  ],
  ...['[a **b**](https://example.com/(a))', 'https://example.com/a_b?c=1&d=2 ', 'www.example.com ', 'me@example.com '],
  ...['\n# ', '\n## ', '\n- ', '\n  - ', '\n1. ', '\n5. ', '\n   1. ', '\n- [x] ', '\n> ', '\n---\n', '\n    ', '\n+ '],
];
const markdown = fc.array(fc.constantFrom(...PIECES), { maxLength: 10 }).map((pieces) => pieces.join(''));
const options = { seed: 27, numRuns: Number(process.env.TEST_RUNS ?? 1_000) };

function expectSaved(sent, lines) {
  const note = { id: 'p1', runs: [] };
  storeLines(note, lines);
  const saved = note.runs.length > 0 ? decodeBody(body(note.runs)) : [];
  expect(wordsOf(saved.map(textOf).join(''))).toBe(wordsOf(sent.map(textOf).join('')));
  expect(lostStyles(sent, saved)).toEqual([]);
}

test('as HTML for a script', () =>
  fc.assert(
    fc.property(markdown, (text) => {
      const { paragraphs } = draftOfMarkdown(text, { formatting: true });
      expectSaved(paragraphs, linesOfHtml(asHtml(paragraphs), decode));
    }),
    options,
  ));

test('as Markdown and text for the shortcut', () =>
  fc.assert(
    fc.property(markdown, (text) => {
      const { paragraphs } = draftOfMarkdown(text, { formatting: true, headings: true });
      const lines = blocksOf(paragraphs).flatMap(({ kind, text: block }) =>
        kind === 'text' ? [{ pieces: [[block]] }] : linesOfHtml(marked.parse(block), decode),
      );
      expectSaved(paragraphs, lines);
    }),
    options,
  ));
