/** Finds the places in folded text where a word or phrase of a query matches, without cutting all of it into terms. */
import type { Leaf, Phrase, Word } from './query.ts';
import { DIGIT_JOINER, joinedTermsIn, WORD_JOINER, wordsIn } from './terms.ts';
import { ruleOf, SHORTEST_BEGINNING } from './word.ts';

export interface Place {
  start: number;
  end: number;
}

export interface Scanner {
  /** A pattern that any ASCII text with a match has, in some case. It rules out most text quickly. */
  hint: string;
  /** The first match from `from` on. */
  find(folded: string, from?: number): Place | undefined;
}

const IN_NUMBER = new RegExp(String.raw`\d|${DIGIT_JOINER}`);

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

function firstMatch(pattern: RegExp, text: string, from = 0): Place | undefined {
  pattern.lastIndex = from;
  const match = pattern.exec(text);
  return match ? { start: match.index, end: pattern.lastIndex } : undefined;
}

/** Whether the character at `at` is white space that no term crosses, which the one after "Abrech-" is not. */
function isBreak(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code === 32 || code === 9 || (code === 10 && text[text[at - 1] === '\r' ? at - 2 : at - 1] !== '-');
}

/** Widens a place until it holds the whole of every term that touches it. */
function widened(text: string, { start, end }: Place, isNumber: boolean): Place {
  while (isNumber && IN_NUMBER.test(text.charAt(start - 1))) start--;
  while (isNumber && IN_NUMBER.test(text.charAt(end))) end++;
  while (start > 0 && !isBreak(text, start - 1)) start--;
  while (end < text.length && !isBreak(text, end)) end++;
  return { start, end };
}

function wordScanner(word: Word): Scanner {
  const { roots, matches } = ruleOf(word);
  const isNumber = /^\+?\d+$/.test(word.text);
  const joiner = isNumber ? `${DIGIT_JOINER}{0,3}` : `${WORD_JOINER}?`;
  const hint = roots.map((root) => [...root].map(literal).join(joiner)).join('|');
  const candidates = new RegExp(hint, 'g');
  const matchesBeginnings = word.reach !== 'whole' && !isNumber && word.text.length >= SHORTEST_BEGINNING;
  // Stemming is the dear step, and the same few terms come up in text after text.
  const known = new Map<string, boolean>();
  const isMatch = (term: string): boolean => known.get(term) ?? known.set(term, matches(term)).get(term) === true;
  return {
    hint,
    find(text, from) {
      for (let place = firstMatch(candidates, text, from); place; ) {
        const { start } = place;
        if (matchesBeginnings && (start === 0 || text[start - 1] === ' ') && text.startsWith(word.text, start))
          return place;
        const around = widened(text, place, isNumber);
        const piece = text.slice(around.start, around.end);
        if (wordsIn(piece).some(isMatch) || joinedTermsIn(piece).some(isMatch)) return place;
        place = firstMatch(candidates, text, around.end);
      }
      return undefined;
    },
  };
}

function phraseScanner({ words, isPrefix }: Phrase): Scanner {
  const hint = words.join('[^a-z0-9]*');
  const hasAllScripts = words.some((word) => /[^\0-\x7f]/.test(word));
  const candidates = new RegExp(hasAllScripts ? words.join('[^\\p{L}\\p{N}]*') : hint, hasAllScripts ? 'gu' : 'g');
  const isAt = (found: string[], at: number): boolean =>
    words.every((word, index) =>
      isPrefix && index === words.length - 1 ? found[at + index]?.startsWith(word) : found[at + index] === word,
    );
  return {
    hint,
    find(text, from) {
      for (let place = firstMatch(candidates, text, from); place; ) {
        // With a character more on each side, a word that goes on there is seen to be another word.
        const [before = ''] = [...text.slice(Math.max(0, place.start - 2), place.start)].slice(-1);
        const [after = ''] = text.slice(place.end, place.end + 2);
        const found = wordsIn(before + text.slice(place.start, place.end) + after);
        if (isAt(found, 0) || isAt(found, 1)) return place;
        place = firstMatch(candidates, text, place.start + (words[0]?.length ?? 1));
      }
      return undefined;
    },
  };
}

export function scannerOf(leaf: Leaf): Scanner {
  if (leaf.kind === 'word') return wordScanner(leaf);
  if (leaf.kind === 'phrase') return phraseScanner(leaf);
  const pattern = new RegExp(literal(leaf.text), 'g');
  return { hint: pattern.source, find: (text, from) => firstMatch(pattern, text, from) };
}
