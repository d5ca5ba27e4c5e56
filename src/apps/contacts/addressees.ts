/** Whom a name stands for, when mail with that person is wanted. */
import { wordsOf } from '../../core/search/terms.ts';
import type { Context } from '../../core/tools/definition.ts';
import { openAddressBook } from './address-book.ts';
import type { Person } from './person.ts';
import { relationsIn } from './relations.ts';
import { isPhoneQuery } from './values.ts';

/**
 * The people that `text` names. Only the closest kind of match counts, so that "Ann" does not bring Anna's mail while
 * there is an Ann. A job title, address or note names nobody.
 */
export async function addressesOf(context: Context, text: string): Promise<{ name: string; emails: string[] }[]> {
  const wanted = wordsOf(text);
  if (!context.policy.apps.contacts || wanted.length === 0) return [];
  const book = await openAddressBook(context);
  const namesOf = ({ cards }: Person): string => cards.map(({ name, aliases }) => `${name} ${aliases}`).join(' ');
  const hasWords = (own: string, isWhole: boolean): boolean => {
    const words = wordsOf(own);
    return wanted.every((word) => words.some((each) => (isWhole ? each === word : each.startsWith(word))));
  };
  const related = relationsIn(book).flatMap(({ words, people }) => (hasWords(words, true) ? people : []));
  const tests: ((person: Person) => boolean)[] = text.includes('@')
    ? [({ emails }) => emails.some((email) => email.trim().toLowerCase() === text.trim().toLowerCase())]
    : [
        (person) => hasWords(namesOf(person), true),
        (person) => related.includes(person),
        (person) => hasWords(`${namesOf(person)} ${person.cards.map(({ organization }) => organization)}`, false),
        ({ emails }) => emails.some((email) => hasWords(email, true)),
      ];
  if (isPhoneQuery(text)) tests.push((await import('./phones.ts')).phoneTest(text));
  for (const test of tests) {
    const people = book.people.filter(test);
    if (people.length > 0) return people.map(({ name, emails }) => ({ name, emails }));
  }
  return [];
}
