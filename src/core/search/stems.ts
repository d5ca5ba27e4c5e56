/** The stems by which one form of a word finds another. A query does not tell its language, so several are tried. */
import { stemmer as arabic } from '@orama/stemmers/arabic';
import { stemmer as dutch } from '@orama/stemmers/dutch';
import { stemmer as french } from '@orama/stemmers/french';
import { stemmer as german } from '@orama/stemmers/german';
import { stemmer as italian } from '@orama/stemmers/italian';
import { stemmer as russian } from '@orama/stemmers/russian';
import { stemmer as spanish } from '@orama/stemmers/spanish';
import { stemmer as swedish } from '@orama/stemmers/swedish';
import { stemmer as turkish } from '@orama/stemmers/turkish';
import { stem as english } from 'porter2';

type Stemmer = (word: string) => string;

export interface Stem {
  stem: string;
  /** What every word with this stem holds: "polic" for "polici", the stem of "policy" and "policies". */
  root: string;
  stemmer: Stemmer;
}

const LATIN = /^[a-z]+$/;

/** A short stem from the wrong language joins unrelated words: German rules would make "not" of "notes". */
const LANGUAGES: { script: RegExp; stemmer: Stemmer; shortestStem: number }[] = [
  { script: LATIN, stemmer: english, shortestStem: 2 },
  { script: LATIN, stemmer: german, shortestStem: 5 },
  // The German plural in -n, which keeps enough of a short word: "Mieten" and "Miete", "Steuern" and "Steuer".
  { script: LATIN, stemmer: (word) => word.replace(/(?<=e[lr]?)n$/, ''), shortestStem: 5 },
  ...[dutch, french, italian, spanish, swedish, turkish].map((stemmer) => ({
    script: LATIN,
    stemmer,
    shortestStem: 6,
  })),
  // Folding made "и" of "й", which the endings need.
  { script: /^[а-я]+$/, stemmer: (word) => russian(word.replace(/(?<=[аеиоуыюя])и$/, 'й')), shortestStem: 3 },
  { script: /^[\u0621-\u064a]+$/, stemmer: arabic, shortestStem: 3 },
];

function rootOf(stem: string, stemmer: Stemmer): string {
  // English stems can end in a letter that some forms lack: "hope" for "hoping", "possibl" for "possibility".
  if (stemmer === english) return stem.replace(/(?<=..)[eil]$/, '');
  // Dutch stems drop a doubled vowel: "factur" for "factuur".
  return stemmer === dutch ? stem.replace(/(?<=[aeou])[^aeiou]$/, '') : stem;
}

export function stemsOf(word: string): Stem[] {
  return LANGUAGES.flatMap(({ script, stemmer, shortestStem }) => {
    const stem = script.test(word) ? stemmer(word) : '';
    return stem.length >= shortestStem ? { stem, root: rootOf(stem, stemmer), stemmer } : [];
  });
}
