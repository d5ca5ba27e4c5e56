/** Other ways to write a typed word, which folding and stems cannot tell: "Mueller" for "Müller", "PDF" for "PDFs". */
import { stemmer as german } from '@orama/stemmers/german';
import { fold } from '../names.ts';
import { umlautSpellings } from './umlauts.ts';

const ACRONYM_PLURAL = /^[A-Z][A-Z\d]+s$/;
const SHORTEST_GERMAN_STEM = 4;

/** Each is folded, and should match only as a whole word. */
export function variantsOf(typed: string): string[] {
  const word = typed.normalize('NFC').replace(/[,.?!]$/, '');
  if (ACRONYM_PLURAL.test(word)) return [fold(word.slice(0, -1))];
  if (!/^[a-zäöüß]+$/i.test(word)) return [];
  // An umlaut shows that the word is not English, so a short stem is safe: "Flüge" finds "Flug".
  const stem = /[äöü]/i.test(word) ? german(fold(word)) : '';
  return [...umlautSpellings(word), ...(stem.length >= SHORTEST_GERMAN_STEM ? [stem] : [])];
}
