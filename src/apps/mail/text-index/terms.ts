/** Cutting text into the terms that the index holds, and a search into the terms that it asks for. */
import { fold } from '../../../core/names.ts';
import { wordsOf } from '../../../core/search.ts';

/** Scripts in which spaces do not mark where a word begins. They are indexed as overlapping pairs of characters. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}`;
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'u');
const ONE_SCRIPT = new RegExp(`[${UNSPACED}]+|[^${UNSPACED}]+`, 'gu');
const RUN = /[\p{L}\p{N}\p{M}]+/gu;
const COMPOUND = /[\p{L}\p{N}\p{M}]+(?:['-]+[\p{L}\p{N}\p{M}]+)*/gu;
/** A quick first cut, which never splits a compound. */
const CHUNK = /[a-z0-9'\x80-\uffff-]+/g;
/** What follows the host in a long link is a tracking code, and those would fill the index. */
const LINK_TAIL = /(:\/\/[^\s/]{1,100}\/)\S{80,}/g;
const LONGEST_TERM = 20;
const SHORTEST_PREFIX = 3;

/** How many of a term's characters a search must give. A shorter word is found only whole. */
export function shortestPrefix(term: string): number {
  return STARTS_UNSPACED.test(term) ? 1 : SHORTEST_PREFIX;
}

/** The pieces of a text, folded. Most of them recur, so what `termsOf` makes of each is worth keeping. */
export function chunksOf(text: string): string[] {
  return fold(text.replace(LINK_TAIL, '$1')).match(CHUNK) ?? [];
}

function windows(characters: string[], length: number, count: number): string[] {
  return Array.from({ length: Math.max(count, 1) }, (_, at) => characters.slice(at, at + length).join(''));
}

/** With `anyPart` each ending of a word is a term too, so that "rechnung" finds "Stromrechnung". */
export function termsOf(chunk: string, anyPart: boolean): string[] {
  const runs = (chunk.match(COMPOUND) ?? []).flatMap((compound) => {
    // "INV4711" is also "4711", "e-mail" also "email", and "O'Hara" also "ohara".
    if (!/['-]/.test(compound)) return [compound, ...(/^\D+(\d{3,})$/.exec(compound)?.slice(1) ?? [])];
    const parts = compound.split(/['-]+/);
    return [...new Set([...parts, ...compound.replaceAll("'", '').split(/-+/), parts.join('')])];
  });
  return runs
    .flatMap((run) => run.match(ONE_SCRIPT) ?? [])
    .flatMap((word) => {
      const characters = [...word];
      if (STARTS_UNSPACED.test(word)) return windows(characters, 2, characters.length);
      return windows(characters, LONGEST_TERM, anyPart ? characters.length - SHORTEST_PREFIX + 1 : 1);
    });
}

/** The term prefixes that a search needs. Unless `isExact`, a message can have them all and still not match. */
export function searchTerms(search: string): { terms: string[]; isExact: boolean } {
  const words = wordsOf(search);
  const terms = words
    .flatMap((word) => word.match(RUN) ?? [])
    .flatMap((run) => run.match(ONE_SCRIPT) ?? [])
    .flatMap((word) => {
      const characters = [...word];
      return STARTS_UNSPACED.test(word)
        ? windows(characters, 2, characters.length - 1)
        : windows(characters, LONGEST_TERM, 1);
    });
  return { terms: [...new Set(terms)], isExact: words.every((word) => terms.includes(word)) };
}
