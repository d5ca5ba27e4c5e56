import { fold } from '../names.ts';

/** The "ue" of "Mueller" may stand for an umlaut. Those of "blue", "fuels", "guest" and "queue" do not. */
const WRITTEN_OUT = /(?<=[^aeiou])(a|o|(?<![gq])u)e(?=[^aeiou](?!s?$))/g;

/** The folded word with its umlauts written the other way, as "mueller" for "Müller" and "muller" for "Mueller". */
export function umlautSpellings(word: string): string[] {
  const folded = fold(word);
  const others = [fold(word.normalize('NFC').replace(/[äöü]/gi, '$&e')), folded.replace(WRITTEN_OUT, '$1')];
  return others.filter((other) => other !== folded);
}
