/** The one way in which every app matches a `search`: all its words, in any order and any field, across punctuation. */
import { fold } from './names.ts';

/** Signs such as `+`, `#` and `@` belong to their word, and so does punctuation inside a number. */
const SEPARATOR = /(?:[\s!?"()[\]{}<>|_—–…«»、。，！？]|[.,:;/-](?!\d)|(?<!\d)[.,:;/-])+/;
const NOT_ASCII = /[^\0-\x7f]/;
const PASSAGE_BEFORE = 60;
const PASSAGE_LENGTH = 180;

/** The folded words of a search. A search that is all punctuation is one word. */
export function wordsOf(search: string): string[] {
  const words = fold(search).replaceAll("'", '').split(SEPARATOR).filter(Boolean);
  return words.length > 0 ? words : [fold(search).trim()].filter(Boolean);
}

/** One pattern a word, for folded text. `encode` spells a character as that text does. */
export function wordPatterns(search: string, encode = (character: string): string => character): RegExp[] {
  const words = wordsOf(search);
  return words.map((word) => {
    const characters = [...word].map((character) => encode(character).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    // Beside other words, "Dr" would otherwise be found in "Andrew".
    const start = words.length > 1 && /^[a-z]{1,2}$/.test(word) ? '(?<![a-z])' : '';
    return new RegExp(start + characters.join("['.-]?"), 'i');
  });
}

/** Gives a test of whether an item's fields, taken together, hold every word of the search. */
export function searchFor(search: string): (...fields: (string | undefined)[]) => boolean {
  // ASCII text, the usual kind, is passed over in one scan and with no folded copy.
  const words = wordPatterns(search).map((pattern) => ({
    pattern,
    mayHold: new RegExp(`${pattern.source}|${NOT_ASCII.source}`, 'i'),
  }));
  return (...fields) => {
    for (const { pattern, mayHold } of words) {
      let isFound = false;
      for (const text of fields) isFound ||= text !== undefined && mayHold.test(text) && pattern.test(fold(text));
      if (!isFound) return false;
    }
    return true;
  };
}

/** The part of the text's best line that shows why it matched. */
export function passageOf(text: string, search: string): string | undefined {
  const patterns = wordPatterns(search);
  let best = { line: '', places: [] as number[] };
  for (const line of text.split('\n')) {
    const folded = fold(line);
    const places = patterns.map((pattern) => folded.search(pattern)).filter((place) => place >= 0);
    if (places.length > best.places.length) best = { line, places };
    if (places.length === patterns.length) break;
  }
  if (best.places.length === 0) return undefined;
  const { line, places } = best;
  const start = line.length > PASSAGE_LENGTH ? Math.max(0, Math.min(...places) - PASSAGE_BEFORE) : 0;
  const piece = line.slice(start, start + PASSAGE_LENGTH).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '');
  return `${start > 0 ? '…' : ''}${piece.trim()}${start + PASSAGE_LENGTH < line.length ? '…' : ''}`;
}
