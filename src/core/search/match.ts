/** Tests an item's text against a query. */
import { fold } from '../names.ts';
import type { Field, Leaf, Query } from './query.ts';
import { scannerOf } from './scan.ts';

export type Test<Item> = (item: Item) => boolean;
/** The fields of one item. Each word may be in any of them, and a phrase must be within one. */
export type Texts = readonly (string | undefined)[];

/** Builds a query's test from the tests of its words, phrases and fields. */
export function testOf<Item>(query: Query, leafTest: (leaf: Leaf | Field) => Test<Item>): Test<Item> {
  if (query.kind === 'not') {
    const excluded = testOf(query.part, leafTest);
    return (item) => !excluded(item);
  }
  if (!('parts' in query)) return leafTest(query);
  const tests = query.parts.map((part) => testOf(part, leafTest));
  return query.kind === 'and'
    ? (item) => tests.every((test) => test(item))
    : (item) => tests.some((test) => test(item));
}

/** For text as it is stored. A field such as `from:anna` is looked for in all of it; `testOf` can do better. */
export function matcherOf(query: Query): Test<Texts> {
  return testOf(query, (leaf) => {
    if (leaf.kind === 'field') return matcherOf(leaf.query);
    const { hint, find } = scannerOf(leaf);
    // ASCII text, the usual kind, is passed over in one scan and with no folded copy.
    const mayMatch = new RegExp(`${hint}|[^\\0-\\x7f]`, 'i');
    return (texts) => {
      for (const text of texts) if (text && mayMatch.test(text) && find(fold(text))) return true;
      return false;
    };
  });
}

/** For text that is kept folded, or is long enough that it should be folded only once. */
export function foldedMatcherOf(query: Query): Test<Texts> {
  return testOf(query, (leaf) => {
    if (leaf.kind === 'field') return foldedMatcherOf(leaf.query);
    const { find } = scannerOf(leaf);
    return (texts) => texts.some((text) => text && find(text));
  });
}
