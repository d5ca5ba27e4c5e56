/**
 * The one parser of `search`. As in web search, a space means "and", `OR` joins its two neighbours, a minus excludes,
 * quotes make a phrase and brackets a group. A quote, bracket or `OR` that lacks its partner is plain text.
 */
import { AppError } from '../errors.ts';
import { fold } from '../names.ts';
import { isOperator, type Operators, unknownOperator } from './operators.ts';
import { type Clause, joined, type Query, type Search, type Word } from './query.ts';
import { phraseOf, spellingsOf } from './spellings.ts';

const MAX_TOKENS = 100;
const QUOTED = '["“„«「][^"“”»」]*["“”»」]';
const TOKEN = new RegExp(
  [
    // A minus at the start of a word.
    String.raw`(?<![^\s(])-(?=[^\s)-])`,
    // Digits in groups, such as a phone number, stay together.
    String.raw`(?<![^\s(])(?:\(\+?\d+\) ?|\+?\d[\d.-]* )(?:\(\d+\) ?|\d[\d.-]* )*\d[\d.-]*(?![^\s)])`,
    String.raw`[A-Za-z_]+:(?:${QUOTED}|\([^()]*\))`,
    String.raw`${QUOTED}\*?`,
    '[()]',
    String.raw`[^\s()]+`,
  ].join('|'),
  'g',
);
const IS_QUOTED = new RegExp(String.raw`^${QUOTED}\*?$`);

class Parser {
  readonly #text: string;
  readonly #operators: Operators | undefined;
  readonly #tokens: RegExpExecArray[];
  #next = 0;

  /** Without `operators`, as within a field's value, a colon is only punctuation. */
  constructor(text: string, operators?: Operators) {
    this.#text = text;
    this.#operators = operators;
    this.#tokens = [...text.matchAll(TOKEN)];
    if (this.#tokens.length > MAX_TOKENS)
      throw new AppError('limit_exceeded', `search takes at most ${MAX_TOKENS} words. Give the few that matter.`);
  }

  search(): Search {
    const clauses = this.#clauses(false);
    const text = this.#text.trim();
    if (clauses.length === 0) clauses.push({ text, query: { kind: 'signs', text: fold(text) } });
    const parts = clauses.map(({ query }) => query);
    return { text, query: joined('and', parts), clauses };
  }

  #peek(ahead = 0): string | undefined {
    return this.#tokens[this.#next + ahead]?.[0];
  }

  /** Takes the keyword if it comes next and has something to act on. */
  #takes(keyword: string): boolean {
    const isThere = this.#peek() === keyword && (this.#peek(1) ?? ')') !== ')';
    if (isThere) this.#next++;
    return isThere;
  }

  #clauses(isGroup: boolean, isExcluded = false): Clause[] {
    const clauses: Clause[] = [];
    while (this.#peek() !== undefined && !(isGroup && this.#peek() === ')')) {
      if (clauses.length > 0) this.#takes('AND');
      const start = this.#tokens[this.#next]?.index;
      const choices = [this.#operand(isExcluded)];
      while (this.#takes('OR') || this.#takes('|')) choices.push(this.#operand(isExcluded));
      const parts = choices.filter((choice) => choice !== undefined);
      const text = this.#text.slice(start, this.#tokens[this.#next]?.index).trim();
      if (parts.length > 0) clauses.push({ text, query: joined('or', parts) });
    }
    return clauses;
  }

  #operand(isExcluded: boolean): Query | undefined {
    // A minus with a space after it is a dash, and in "DO NOT DISTURB" the "NOT" is a word.
    const isMinus = this.#tokens[this.#next + 1]?.index === (this.#tokens[this.#next]?.index ?? 0) + 1;
    if ((isMinus && this.#takes('-')) || (this.#text !== this.#text.toUpperCase() && this.#takes('NOT'))) {
      const part = this.#operand(!isExcluded);
      return part && { kind: 'not', part };
    }
    const token = this.#tokens[this.#next++]?.[0] ?? '';
    if (token === '(') {
      const parts = this.#clauses(true, isExcluded).map(({ query }) => query);
      this.#next++;
      return parts.length > 0 ? joined('and', parts) : undefined;
    }
    const isPrefix = token.endsWith('*');
    if (IS_QUOTED.test(token)) return phraseOf(token, isPrefix);
    return this.#field(token) ?? spellingsOf(token, isPrefix ? 'prefix' : isExcluded ? 'whole' : 'part');
  }

  #field(token: string): Query | undefined {
    const [, typedName, typed] = /^([A-Za-z_]{2,}):(.+)$/s.exec(token) ?? [];
    if (!this.#operators || !typedName || !typed || !isOperator(typedName, typed, this.#operators)) return undefined;
    const name = typedName.toLowerCase();
    if (!this.#operators.fields?.includes(name)) throw unknownOperator(name, this.#operators);
    const value = IS_QUOTED.test(typed) || typed.startsWith('(') ? typed.slice(1, -1) : typed;
    return { kind: 'field', name, value, query: new Parser(typed).search().query };
  }
}

export function parseSearch(text: string, operators: Operators = {}): Search {
  return new Parser(text, operators).search();
}

/** A search for all the words of a stored text, such as a title, in which nothing is an operator. */
export function searchForWords(text: string, reach: Word['reach'] = 'part'): Search {
  const clauses = text.split(/\s+/, MAX_TOKENS).flatMap((word) => {
    const query = spellingsOf(word, reach);
    return query ? { text: word, query } : [];
  });
  const parts = clauses.map(({ query }) => query);
  return { text, query: parts.length > 0 ? joined('and', parts) : { kind: 'signs', text: fold(text) }, clauses };
}
