import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  addSubtasks,
  editSubtask,
  readSubtasks,
  removeSubtask,
  reorderSubtasks,
} from '../../src/apps/reminders/markup/checklist.ts';
import { replaceLink } from '../../src/apps/reminders/markup/links.ts';
import { appendProse, replaceProse } from '../../src/apps/reminders/markup/prose.ts';
import { addTags, readTags, removeTags, setTags } from '../../src/apps/reminders/markup/tags.ts';
import { slowTest } from '../support/extent.ts';

const block = (...lines) => ['---SUBTASKS---', ...lines, '---END SUBTASKS---'].join('\n');

test.each([
  ['[#Big Plan] [#42]', ['big plan', '42']],
  ['#Home and\t#2nd #2027年 [#home]', ['home', '2nd', '2027年']],
  ['#42 C# page#top (#x) [#] [#open', []],
  ['#हिन्दी #งานบ้าน', ['हिन्दी', 'งานบ้าน']],
  [`[#open\n\n${block('[ ] {a} Buy #milk')}`, ['milk']],
])('the tags in %j', (notes, tags) => {
  expect(readTags(notes)).toEqual(tags);
});

test.each([
  [block('[x] {0c} One', '[ ]{1d}Two  '), ['One', 'Two']],
  [block('[x] {0c} One').replaceAll('\n', '\r\n'), ['One']],
  [block('[X] {0c} a', ' [ ] {0c} b', '[ ] c', '[ ] {0C} d', '[ ] {0c} '), []],
  [`x ${block('[ ] {0c} One')}`, []],
  ['---SUBTASKS---\n[ ] {0c} One', []],
  [`${block()}\n${block('[ ] {0c} One')}\n${block('[ ] {1d} Two')}`, ['One']],
])('the subtasks in %j', (notes, titles) => {
  expect(readSubtasks(notes).map(({ title }) => title)).toEqual(titles);
});

test('a hashtag in a sentence keeps its word, and foreign lines in a checklist survive', () => {
  expect(addTags('Ask in  #general', ['work'])).toBe('[#work]\nAsk in  #general');
  expect(removeTags('Ask in  #general today', ['general'])).toBe('Ask in  general today');
  expect(removeTags('[#a] [#b] [#c]\nSee [#b] now', ['b', 'c'])).toBe('[#a]\nSee now');
  expect(removeSubtask(`${block('[X] {0c} Theirs', '[ ] {1d} Ours')}\nAfter`, '1d')).toBe(
    `${block('[X] {0c} Theirs')}\nAfter`,
  );
  expect(replaceLink('URLs:\n- https://a.example\n- https://b.example', 'https://b.example', undefined)).toBe(
    'URLs:\n- https://a.example',
  );
});

slowTest('hostile notes take linear time', () => {
  // A quadratic pass over these would take minutes.
  for (const piece of ['[#', '---SUBTASKS---\n', ' ', '[#a] ', 'URLs:\n']) {
    const notes = `${piece.repeat(100_000)}\n---END SUBTASKS---x`;
    expect(readSubtasks(notes)).toEqual([]);
    expect(readTags(setTags(appendProse(notes, 'x'), ['z']))).toEqual(['z']);
  }
});

describe('for any note', () => {
  const pieces = [
    'word',
    'é🛒',
    ' ',
    '  ',
    '\t',
    '\n',
    '\n\n\n',
    '\r\n',
    '#tag ',
    '[#Old Tag]',
    '[#',
    '[x] {ab} ',
    '\n---SUBTASKS--- ',
    '- item',
  ];
  const prose = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(''));
  const subtasks = fc.uniqueArray(
    fc.record(
      {
        id: fc.stringMatching(/^[0-9a-f]{8}$/),
        title: fc.constantFrom('One', 'a {b} c', '[x] 🛒'),
        isCompleted: fc.boolean(),
      },
      { noNullPrototype: true },
    ),
    { minLength: 1, maxLength: 4, selector: ({ id }) => id },
  );
  const holds = (predicate) => fc.assert(fc.property(prose, subtasks, prose, predicate), { seed: 27, numRuns: 1_500 });

  test('adding and removing subtasks gives the note back', () =>
    holds((text, items) => {
      const notes = addSubtasks(text, items);
      expect(readSubtasks(notes)).toEqual(items);
      expect(items.reduce((rest, { id }) => removeSubtask(rest, id), notes)).toBe(text);
    }));

  test('a toggle changes one character, and a reorder only the order', () =>
    holds((text, items, after) => {
      const notes = `${addSubtasks(text, items)}\n${after}`;
      const toggled = editSubtask(notes, items[0].id, { isCompleted: !items[0].isCompleted });
      expect(toggled.split('').filter((character, index) => character !== notes[index])).toHaveLength(1);
      const ids = items.map(({ id }) => id);
      const reversed = reorderSubtasks(notes, ids.toReversed());
      expect(readSubtasks(reversed)).toEqual(items.toReversed());
      expect(reorderSubtasks(reversed, ids)).toBe(notes);
    }));

  test('adding and removing a tag or a link gives the note back', () =>
    holds((text, items) => {
      const notes = addSubtasks(text, items);
      const tagged = addTags(notes, ['new', '周末']);
      expect(readTags(tagged).toSorted()).toEqual([...readTags(notes), 'new', '周末'].toSorted());
      expect(removeTags(tagged, ['new', '周末'])).toBe(notes);
      expect(replaceLink(replaceLink(notes, undefined, 'tel:1'), 'tel:1', undefined)).toBe(notes);
    }));

  test('setting tags leaves the text alone, and new text keeps tags and checklist', () =>
    holds((text, items, other) => {
      const notes = addSubtasks(text, items);
      const tagged = setTags(notes, ['only']);
      expect(readTags(tagged)).toContain('only');
      expect(readSubtasks(tagged)).toEqual(items);
      if (!text.includes('[#')) expect(tagged).toContain(notes);
      for (const edited of [replaceProse(notes, other), appendProse(notes, other)]) {
        expect(edited).toContain(other.replace(/^\s*\[#.*/s, ''));
        expect(readSubtasks(edited)).toEqual(items);
        expect(readTags(edited)).toEqual(expect.arrayContaining(readTags(notes)));
      }
    }));
});
