/** The people whom the user's own card names, such as a spouse. A relation is only a label and a name. */
import { wordsOf } from '../../core/search/terms.ts';
import type { AddressBook } from './address-book.ts';
import type { Person } from './person.ts';
import { readValues } from './source.ts';
import { withPlainLabel } from './values.ts';

export interface Relation {
  label: string;
  name: string;
  /** What a search may call the relation, as in "my wife". */
  words: string;
  /** The visible people of that name. */
  people: Person[];
}

/** A label is found by the other words of each line that has it. */
const SYNONYMS = [
  'spouse wife',
  'spouse husband',
  'partner wife husband spouse',
  'partner girlfriend',
  'partner boyfriend',
  'mother mom mum mama',
  'father dad papa',
  'parent mother',
  'parent father',
  'child son kid children',
  'child daughter kid children',
  'sibling brother',
  'sibling sister',
  'manager boss',
  'grandmother grandma',
  'grandfather grandpa',
].map((line) => line.split(' '));

function namesakes(people: Person[], name: string): Person[] {
  const wanted = wordsOf(name);
  const having = (textOf: (person: Person) => string): Person[] =>
    people.filter((person) => {
      const own = wordsOf(textOf(person));
      return wanted.length > 0 && wanted.every((word) => own.includes(word));
    });
  const named = having(({ name, cards }) => `${name} ${cards.map(({ aliases }) => aliases).join(' ')}`);
  const exact = named.filter((person) => wordsOf(person.name).length === wanted.length);
  return exact.length > 0 ? exact : named;
}

function relationsAmong(people: Person[]): Relation[] {
  const others = people.filter(({ isMe }) => !isMe);
  const named = people
    .flatMap(({ isMe, cards }) => (isMe ? cards : []))
    .flatMap((card) => readValues(card, 'ZABCDRELATEDNAME', ['ZNAME']).map(withPlainLabel));
  return named.flatMap(({ label, value }) => {
    if (!label) return [];
    const synonyms = SYNONYMS.filter((line) => line.includes(label.toLowerCase())).flat();
    return {
      label,
      name: value,
      words: [label, ...synonyms].map((word) => `my ${word}`).join('\n'),
      people: namesakes(others, value),
    };
  });
}

const relationsByBook = new WeakMap<AddressBook, Relation[]>();

/** There are none if the user's own card is hidden. */
export function relationsIn(book: AddressBook): Relation[] {
  const relations = relationsByBook.get(book) ?? relationsAmong(book.people);
  relationsByBook.set(book, relations);
  return relations;
}
