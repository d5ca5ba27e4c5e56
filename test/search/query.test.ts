import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fold } from '../../src/core/names.ts';
import { explainEmpty } from '../../src/core/search/explain.ts';
import { matcherOf, testOf } from '../../src/core/search/match.ts';
import { parseSearch } from '../../src/core/search/parse.ts';
import { passageFinder } from '../../src/core/search/passage.ts';
import { joinedTermsIn, wordsIn } from '../../src/core/search/terms.ts';
import { termsMatching } from '../../src/core/search/word.ts';
import { SEARCH_CASES } from './cases.ts';

const matches = (search, text) => matcherOf(parseSearch(search).query)([text]);

/** Answers from the terms alone, as an index has to. */
function matchesByTerms(search, text) {
  const words = wordsIn(fold(text));
  const vocabulary = [...words, ...joinedTermsIn(fold(text))].join('\n');
  return testOf(parseSearch(search).query, (leaf) => () => {
    if (leaf.kind === 'signs') return fold(text).includes(leaf.text);
    if (leaf.kind === 'word') return termsMatching(leaf, vocabulary).length > 0;
    return ` ${words.join(' ')} `.includes(` ${leaf.words.join(' ')}${leaf.isPrefix ? '' : ' '}`);
  })();
}

describe('what a search matches', () => {
  test.each(SEARCH_CASES)('%s', (search, found, missed = []) => {
    for (const match of [matches, matchesByTerms])
      expect([...found, ...missed].filter((text) => match(search, text))).toEqual(found);
  });

  test('a scan and an index of terms agree on any text', () => {
    const pieces = `in voice invoices e mail Ab 1 48 000 415 5550134 0 田 中 é ß c + # - . , ' ( ) 🛒 𠮷`.split(' ');
    const text = (more, maxLength) =>
      fc.array(fc.constantFrom(...pieces, ' ', ' ', '\n', ...more), { maxLength }).map((all) => all.join(''));
    fc.assert(
      fc.property(text(['"', '*', ' OR '], 4), text([], 30), (search, body) => {
        fc.pre(search.trim() !== '');
        expect(matches(search, body)).toBe(matchesByTerms(search, body));
      }),
      { seed: 25, numRuns: Number(process.env.RUNS ?? 2000) },
    );
  });

  test('a phrase does not run from one field into the next', () => {
    const holds = (search) => matcherOf(parseSearch(search).query)(['Call the', 'bank']);
    expect([holds('the bank'), holds('"the bank"')]).toEqual([true, false]);
  });
});

describe('operators', () => {
  const mail = { fields: ['from', 'subject'], instead: { in: 'mailbox' } };

  test('those of the app become fields', () => {
    expect(parseSearch('From:anna@example.com -subject:"Q3 plan"', mail).query.parts).toMatchObject([
      { kind: 'field', name: 'from', value: 'anna@example.com' },
      { kind: 'not', part: { name: 'subject', value: 'Q3 plan', query: { words: ['q3', 'plan'] } } },
    ]);
  });

  test.each([
    ['in:inbox', 'Use mailbox'],
    ['rent after:2026/01/01', 'Use startDate'],
    ['larger:5M', 'The operators are from:, subject:'],
    ['constructor:x', 'not an operator'],
  ])('%s is refused', (search, advice) => expect(() => parseSearch(search, mail)).toThrow(advice));

  test('a search past the limit is refused', () => {
    expect(() => parseSearch('('.repeat(5000))).toThrow('at most 100 words');
  });
});

describe('an empty result', () => {
  const texts = ['Hotel confirmation, Lisboa', 'Hotel bar', 'Flight to Porto', 'Invoice 1041'];
  const explained = (search) =>
    explainEmpty(parseSearch(search), 'mail_read', (query) => texts.filter((text) => matcherOf(query)([text])).length);
  const offer = (dropped, count, search) =>
    `Without ${dropped}, this search has ${count}: call mail_read again with search: ${JSON.stringify(search)}.`;

  test.each([
    ['Lisbon', ['Nothing matches "Lisbon" in what was searched.']],
    ['Lisbon -bar', ['Nothing matches "Lisbon" in what was searched.']],
    [
      'Lisbon hotel confirmation',
      ['Nothing matches "Lisbon" in what was searched.', offer('"Lisbon"', '1 result', 'hotel confirmation')],
    ],
    ['invoice -1041', ['Each word matches, but nothing has them all.', offer('"-1041"', '1 result', 'invoice')]],
    [
      'Porto hotel',
      [
        'Each word matches, but nothing has them all.',
        offer('"hotel"', '1 result', 'Porto'),
        offer('"Porto"', '2 results', 'hotel'),
      ],
    ],
    [
      'bar invoice Porto Rome',
      ['Nothing matches "Rome" in what was searched.', offer('"invoice" and "Porto" and "Rome"', '1 result', 'bar')],
    ],
  ])('%s', async (search, warnings) => expect(await explained(search)).toEqual(warnings));
});

test.each([
  ['policy renewal', 'A policy\nBoth policies need renewal\nEnd', 'Both policies need renewal'],
  ['契約書', '前置き\n新しい契\n約書です', '新しい契 約書です'],
  ['rent -deposit', 'The deposit\nThe rent', 'The rent'],
  ['needle', `${'ﬃ '.repeat(200)}needle`, `…${'ﬃ '.repeat(30)}needle`],
])('the passage for %s', (search, text, passage) => {
  expect(passageFinder(parseSearch(search).query)(text)).toBe(passage);
});
