/** Which terms one word of a query matches. */
import type { Word } from './query.ts';
import { type Stem, stemsOf } from './stems.ts';
import { LONG_NUMBER } from './terms.ts';

export interface WordRule {
  /** Every matching term holds one of these, which is how candidates are found. */
  roots: string[];
  matches(term: string): boolean;
}

/** A shorter word, such as "AI", is no beginning of a longer one. */
export const SHORTEST_BEGINNING = 3;
const SHORTEST_PART = 4;
const DISTINCTIVE_PART = 7;
const LONGEST_COUNTRY_CODE = 3;
/** Arabic and Hebrew write articles and prepositions as part of the word. */
const TAKES_PREFIXES = /^[\u05d0-\u06ff]/;

function someOccurrence(term: string, part: string, test: (at: number) => boolean): boolean {
  for (let at = term.indexOf(part); at >= 0; at = term.indexOf(part, at + 1)) if (test(at)) return true;
  return false;
}

function isDigit(character = ''): boolean {
  return character >= '0' && character <= '9';
}

/**
 * Whether a word that starts at `at` can be a part of a compound. The shorter it is, the more what precedes it must
 * look like a word: "Zahn|arzt" and "Kalt|miete" are compounds, while "p|lease" and "diffe|rent" are not.
 */
function startsPart(term: string, at: number, word: string): boolean {
  if (at === 0 || word.length >= DISTINCTIVE_PART || isDigit(term[at - 1]) || TAKES_PREFIXES.test(word)) return true;
  if (word.length < SHORTEST_PART || at < SHORTEST_PART) return false;
  return word.length > SHORTEST_PART || !'aeiou'.includes(term.charAt(at - 1));
}

function textRule({ text, reach }: Word): WordRule {
  const isShort = text.length < SHORTEST_BEGINNING;
  const stems = isShort ? [] : stemsOf(text);
  const hasStem = (term: string, { stem, root, stemmer }: Stem): boolean =>
    reach === 'whole'
      ? term.includes(root) && stemmer(term) === stem
      : someOccurrence(term, root, (at) => startsPart(term, at, stem) && stemmer(term.slice(at)) === stem);
  const hasText = (term: string): boolean => {
    if (reach === 'whole') return term === text;
    // A short word may touch a number, as in "A4" and "3pm".
    if (isShort)
      return term.startsWith(text) ? term === text || isDigit(term[text.length]) : term.replace(/^\d+/, '') === text;
    return someOccurrence(term, text, (at) => /\d/.test(text) || startsPart(term, at, text));
  };
  const roots = [...new Set([text, ...stems.map(({ root }) => root)])];
  return {
    roots: roots.filter((root) => !roots.some((other) => other !== root && root.includes(other))),
    matches: (term) => hasText(term) || stems.some((stem) => hasStem(term, stem)),
  };
}

/** "+14155550134" is also found without its country code, and "0612345678" with one in place of its zero. */
function longNumberRule({ text }: Word): WordRule {
  const digits = text.replace(/^\+|^0+(?=\d{9})/, '');
  if (!/^(\+|00)/.test(text)) return { roots: [digits], matches: (term) => term.includes(digits) };
  const root = digits.slice(Math.min(LONGEST_COUNTRY_CODE, digits.length - LONG_NUMBER));
  // Text may keep the zero after the country code, as in "+44 (0)20 7946 0958".
  const withZero = [1, 2, 3].map((length) => `+${digits.slice(0, length)}0${digits.slice(length)}`);
  return {
    roots: [root],
    matches: (term) =>
      term.includes(digits) ||
      (term.includes(root) && (withZero.includes(term) || digits.endsWith(term.replace(/^\+?0*/, '')))),
  };
}

/** "1041" is found in "INV0001041" and "10412", but "41" only where it is the whole number. */
function shortNumberRule({ text, reach }: Word): WordRule {
  const endsNeeded = reach === 'whole' || text.length < SHORTEST_PART ? 2 : 1;
  const endsAt = (term: string, at: number): number =>
    Number(!isDigit(term[at - 1])) + Number(!isDigit(term[at + text.length]));
  return {
    roots: [text],
    matches: (term) => !term.startsWith('+') && someOccurrence(term, text, (at) => endsAt(term, at) >= endsNeeded),
  };
}

export function ruleOf(word: Word): WordRule {
  const { text, reach } = word;
  if (reach === 'prefix') return { roots: [text], matches: (term) => term.replace(/^\+/, '').startsWith(text) };
  if (!/^\+?\d+$/.test(text)) return textRule(word);
  return text.length >= LONG_NUMBER ? longNumberRule(word) : shortNumberRule(word);
}

/** The terms of an index that a word matches. `vocabulary` holds each term of the index on a line of its own. */
export function termsMatching(word: Word, vocabulary: string): string[] {
  const { roots, matches } = ruleOf(word);
  const candidates = new Set<string>();
  for (const root of roots) {
    for (let at = vocabulary.indexOf(root); at >= 0; ) {
      const end = vocabulary.indexOf('\n', at);
      candidates.add(vocabulary.slice(vocabulary.lastIndexOf('\n', at) + 1, end < 0 ? undefined : end));
      at = end < 0 ? end : vocabulary.indexOf(root, end);
    }
  }
  return [...candidates].filter(matches);
}
