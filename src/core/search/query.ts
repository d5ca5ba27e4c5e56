/** What a `search` means, as a tree. All text in it is folded, except a field's value. */

/** Matches one term. */
export interface Word {
  kind: 'word';
  text: string;
  /**
   * `part`: any form of the word, also as the beginning of a word or a part of a compound. `whole`: any form, but only
   * as a word of its own, so that `-art` does not exclude "article". `prefix`: as in `licen*`.
   */
  reach: 'part' | 'whole' | 'prefix';
}

/** Matches words that follow each other in one field, spelled just so, whatever punctuation lies between them. */
export interface Phrase {
  kind: 'phrase';
  words: string[];
  /** The last word may be the beginning of a longer one. */
  isPrefix: boolean;
}

/** A search that has no word, such as "%". It matches as it is written, and no index of terms can find it. */
export interface Signs {
  kind: 'signs';
  text: string;
}

/** An operator that the app declared, as in `from:anna` and `subject:"two words"`. */
export interface Field {
  kind: 'field';
  name: string;
  /** As typed, without its quotes or brackets. */
  value: string;
  /** The value as a search of its own. */
  query: Query;
}

export type Leaf = Word | Phrase | Signs;

export type Query = Leaf | Field | { kind: 'and' | 'or'; parts: Query[] } | { kind: 'not'; part: Query };

/** One of the conditions that a search joins by spaces. */
export interface Clause {
  /** As typed, so that a search can be offered without some of its clauses. */
  text: string;
  query: Query;
}

export interface Search {
  /** As typed. */
  text: string;
  query: Query;
  clauses: Clause[];
}

export function joined(kind: 'and' | 'or', parts: Query[]): Query {
  const [only, ...others] = parts;
  return only && others.length === 0 ? only : { kind, parts };
}

/** The words and phrases that a match may hold, which leaves out the excluded ones and those of fields. */
export function wantedLeaves(query: Query): Leaf[] {
  if (query.kind === 'not' || query.kind === 'field') return [];
  return 'parts' in query ? query.parts.flatMap(wantedLeaves) : [query];
}
