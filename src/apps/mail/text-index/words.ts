/** Text as the FTS5 table takes it, and a query's words and phrases as FTS5 queries. */
import { fold } from '../../../core/names.ts';
import type { Phrase, Word } from '../../../core/search/query.ts';
import { joinedTermsIn, wordsIn } from '../../../core/search/terms.ts';
import { termsMatching } from '../../../core/search/word.ts';

export type TextField = 'subject' | 'sender' | 'body';
export const TEXT_FIELDS: TextField[] = ['subject', 'sender', 'body'];
/** Each field has a column of its words in order, and one of its joined terms, which no phrase may match. */
export const COLUMNS = TEXT_FIELDS.flatMap((field) => [field, `${field}_joined`]);
/** Terms are cut before FTS5 sees them, so it need only split at spaces. */
export const TOKENIZER = `"ascii tokenchars '#+'"`;

const LONG_LINK = /:\/\/[^\s/]{1,100}\/\S{80,}/g;
const CODE = /\b(?=[a-z]*\d|[a-z]+[A-Z])[a-zA-Z0-9]{16,}/g;

/** Tracking codes would make up most of the index's words. A search is cut alike, so a whole link is still found. */
export function withoutLinkCodes(text: string): string {
  return text.replace(LONG_LINK, (link) => link.replace(CODE, ''));
}

/** The terms of a text's fields, in the order of `COLUMNS`. */
export function termsByColumn(fields: Partial<Record<TextField, string>>): string[][] {
  return TEXT_FIELDS.flatMap((field) => {
    const folded = fold(withoutLinkCodes(fields[field] ?? ''));
    return [wordsIn(folded), joinedTermsIn(folded)];
  });
}

/** A text matches if it matches any of these. Terms hold no quotation mark, so none can end its string. */
export function ftsQueries(leaf: Word | Phrase, fields: TextField[], vocabulary: () => string): string[] {
  if (leaf.kind === 'phrase') return [`{${fields.join(' ')}}: "${leaf.words.join(' ')}"${leaf.isPrefix ? '*' : ''}`];
  const columns = fields.flatMap((field) => [field, `${field}_joined`]);
  const within = columns.length < COLUMNS.length ? `{${columns.join(' ')}}: ` : '';
  return termsMatching(leaf, vocabulary()).map((term) => `${within}"${term}"`);
}
