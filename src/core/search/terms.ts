/** Cuts folded text into terms. A search compares with terms alone, so an index of them finds what a scan finds. */
import { fold } from '../names.ts';

const UNSPACED_SCRIPTS = String.raw`[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]`;
/** A character that is a word by itself: an emoji, or a letter of a script in which spaces do not mark the words. */
export const SINGLE = String.raw`[[${UNSPACED_SCRIPTS}&&[\p{L}\p{N}\p{M}]][\p{Extended_Pictographic}--[©®]]]`;
/** A letter or digit of any other script. */
const LETTER = String.raw`[[\p{L}\p{N}\p{M}]--${UNSPACED_SCRIPTS}]`;
/** What may stand inside a word, as in "e-mail", "O'Hara" and "U.S.A", or a word that is broken at the end of a line. */
export const WORD_JOINER = String.raw`(?:['.]|-(?:\r?\n)?)`;
/** What may stand between the digits of one number, as in "48,000" and "(415) 555-0134". */
export const DIGIT_JOINER = String.raw`[\s\(\).,'\/\-‒–−]`;
/** From this many digits on a number is an identifier, such as a phone number, which people group as they like. */
export const LONG_NUMBER = 7;

const NOT_ASCII = /[^\0-\x7f]/;
const THOUSANDS = /(?<!\d)\d{1,3}(?:[,.' ]\d{3})+(?!\d)/g;
const GROUPED_DIGITS = new RegExp(String.raw`(?<!\d)\d+(?:${DIGIT_JOINER}{1,3}\d+)+`, 'g');

interface Patterns {
  word: RegExp;
  joined: RegExp;
  signed: RegExp;
}

function patternsFor(letter: string, word: string, flags: string): Patterns {
  return {
    word: new RegExp(word, flags),
    joined: new RegExp(`(?<!${letter})${letter}+(?:${WORD_JOINER}${letter}+)+`, flags),
    signed: new RegExp(String.raw`#${letter}+|(?<!${letter})[a-z]{1,3}(?:\+\+|#)(?!${letter})`, flags),
  };
}

const ASCII = patternsFor('[a-z0-9]', '[a-z0-9]+', 'g');
let unicode: Patterns | undefined;

/** The patterns for all scripts take milliseconds to compile, and most text does not need them. */
function patternsOf(folded: string): Patterns {
  if (!NOT_ASCII.test(folded)) return ASCII;
  unicode ??= patternsFor(LETTER, `${LETTER}+|${SINGLE}`, 'gv');
  return unicode;
}

/** The words of folded text, in order. "田中 e-mail" has four: "田", "中", "e" and "mail". */
export function wordsIn(folded: string): string[] {
  return folded.match(patternsOf(folded).word) ?? [];
}

export function wordsOf(text: string): string[] {
  return wordsIn(fold(text));
}

/**
 * The terms of folded text that span several words or keep a sign: "email" for "e-mail", "48000" for "48,000", "#work"
 * and "c++". A long number gets a plus, as in "+4155550134", so that a short one is not found across its groups.
 */
export function joinedTermsIn(folded: string): string[] {
  const { joined, signed } = patternsOf(folded);
  const terms: string[] = /[#+]/.test(folded) ? (folded.match(signed) ?? []) : [];
  for (const word of folded.match(joined) ?? []) if (/[^\d\s'.-]/.test(word)) terms.push(word.replace(/[\s'.-]/g, ''));
  for (const number of folded.match(THOUSANDS) ?? []) terms.push(number.replace(/\D/g, ''));
  for (const groups of folded.match(GROUPED_DIGITS) ?? []) {
    const digits = groups.replace(/\D/g, '');
    if (digits.length >= LONG_NUMBER) terms.push(`+${digits}`);
  }
  return terms;
}

/** Raise this with any change to folding or to the terms of a text, so that an index of the old ones is built again. */
export const TERMS_VERSION = 1;
