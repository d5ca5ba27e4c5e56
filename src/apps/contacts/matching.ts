/** Which people a search finds, how well, and why. */
import { quote } from '../../core/errors.ts';
import { fold } from '../../core/names.ts';
import type { ResultRecord } from '../../core/results/envelope.ts';
import { foldedMatcherOf, matcherOf, type Test, testOf } from '../../core/search/match.ts';
import { passageFinder } from '../../core/search/passage.ts';
import { type Field, type Leaf, type Query, type Search, wantedLeaves } from '../../core/search/query.ts';
import { wordsIn, wordsOf } from '../../core/search/terms.ts';
import { SHORTEST_BEGINNING } from '../../core/search/word.ts';
import type { AddressBook } from './address-book.ts';
import type { Person } from './person.ts';
import { type Relation, relationsIn } from './relations.ts';
import { isPhoneQuery } from './values.ts';

export class PersonSearch {
  readonly #relations: Relation[];
  readonly #relationWords = new Map<Person, string>();
  readonly #seesNotes: boolean;

  constructor(book: AddressBook, seesNotes: boolean) {
    this.#relations = relationsIn(book);
    for (const { people, words } of this.#relations)
      for (const person of people)
        this.#relationWords.set(person, `${this.#relationWords.get(person) ?? ''}\n${fold(words)}`);
    this.#seesNotes = seesNotes;
  }

  #textTest(leaf: Leaf | Field): Test<Person> {
    const matches = foldedMatcherOf(leaf);
    const hasText = (person: Person): boolean =>
      matches([person.text, this.#relationWords.get(person), this.#seesNotes ? person.foldedNote : undefined]);
    if (leaf.kind !== 'word' || leaf.reach !== 'part') return hasText;
    // Names are half remembered, so "Anna" also finds Johanna, and "J Smith" finds John Smith.
    const isPart = (word: string): boolean =>
      leaf.text.length < SHORTEST_BEGINNING ? word.startsWith(leaf.text) : word.includes(leaf.text);
    return (person) => (person.text.includes(leaf.text) && wordsOf(person.name).some(isPart)) || hasText(person);
  }

  /** `text` is the search as typed. If all of it is a phone number, it is compared as one number. */
  async testFor(query: Query, text = ''): Promise<Test<Person>> {
    const isPhone = isPhoneQuery(text);
    const hasDigits = /\d{3}/.test(JSON.stringify(query));
    const phones = isPhone || hasDigits ? await import('./phones.ts') : undefined;
    const matches = testOf<Person>(query, (leaf) => {
      const hasText = this.#textTest(leaf);
      const hasPhone = !isPhone && leaf.kind === 'word' && isPhoneQuery(leaf.text) && phones?.phoneTest(leaf.text);
      return hasPhone ? (person) => hasPhone(person) || hasText(person) : hasText;
    });
    const hasPhone = isPhone && phones?.phoneTest(text);
    return hasPhone ? (person) => hasPhone(person) || matches(person) : matches;
  }

  /** The relations that a search asks for, as "wife" does. */
  #relationsAsked({ query }: Search): Relation[] {
    const parts = wantedLeaves(query).filter((leaf) => leaf.kind !== 'word' || leaf.text !== 'my');
    const matches = matcherOf({ kind: 'or', parts });
    return this.#relations.filter(({ words }) => matches([words]));
  }

  /** Warnings for the relations asked for that lead to no card, or to several. */
  doubtsAbout(search: Search): string[] {
    return this.#relationsAsked(search).flatMap(({ label, name, people: { length } }) => {
      const cards = length === 0 ? 'no card has' : `${length} cards have`;
      return length === 1 ? [] : `The user's own card names ${quote(name)} as ${quote(label)}, but ${cards} that name.`;
    });
  }

  /** Lower is better: a relation or the whole name, then whole words of it, then beginnings of them, then the rest. */
  ranking(search: Search): (person: Person) => number {
    const words = wordsOf(search.text);
    const related = this.#relationsAsked(search).flatMap(({ people }) => people);
    return (person) => {
      const own = wordsIn(fold(person.name));
      if (related.includes(person) || own.join(' ') === words.join(' ')) return 0;
      if (words.every((word) => own.includes(word))) return 1;
      return words.every((word) => own.some((each) => each.startsWith(word))) ? 2 : 3;
    };
  }

  /** The fields that show why a person matched, where a short record would not. */
  reasons(search: Search): (person: Person) => ResultRecord {
    const relations = this.#relationsAsked(search);
    const passageIn = passageFinder(search.query);
    return (person) => ({
      relation: relations.find(({ people }) => people.includes(person))?.label,
      passage: passageIn([...person.cards.map(({ role }) => role), this.#seesNotes ? person.note : ''].join('\n')),
    });
  }
}
