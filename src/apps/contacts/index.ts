/** Small searches for tools that span apps. They find nothing while the contacts app is off. */

import type { ResultRecord } from '../../core/results/envelope.ts';
import { shortened } from '../../core/results/split-record.ts';
import { wordsOf } from '../../core/search.ts';
import type { Context } from '../../core/tools/definition.ts';
import { openAddressBook } from './address-book.ts';
import type { SearchInput } from './inputs.ts';
import type { Person } from './person.ts';
import { pageOfPeople, personMatcher } from './read.ts';

async function firstPage(
  context: Context,
  input: SearchInput,
  choose: (people: Person[]) => Person[],
): Promise<{ records: ResultRecord[]; total: number }> {
  if (!context.policy.apps.contacts) return { records: [], total: 0 };
  const { records, total } = await pageOfPeople(choose((await openAddressBook(context)).people), input, context);
  return { records: records.map(shortened), total };
}

/** Finds contacts by name, company, e-mail address or phone number. */
export function searchContacts(context: Context, search: string, limit = 5): ReturnType<typeof firstPage> {
  return firstPage(context, { search, limit }, (people) => people.filter(personMatcher(search)));
}

/** The contacts whose whole name is in `text` or, if there are none, whose first name is one of `firstNames`. */
export function contactsNamedIn(
  context: Context,
  text: string,
  firstNames: string[],
  limit = 5,
): ReturnType<typeof firstPage> {
  const [words, firsts] = [new Set(wordsOf(text)), new Set(firstNames.flatMap(wordsOf))];
  return firstPage(context, { limit }, (people) => {
    const names = people.map((person) => ({ person, parts: wordsOf(person.name) }));
    const whole = names.filter(
      ({ parts }) => parts.length > 1 && [parts[0], parts.at(-1)].every((part) => words.has(part ?? '')),
    );
    return (whole.length > 0 ? whole : names.filter(({ parts }) => firsts.has(parts[0] ?? ''))).map(
      ({ person }) => person,
    );
  });
}

/** The contacts who have one of these e-mail addresses, ignoring case. */
export function contactsWithEmails(context: Context, addresses: string[], limit = 20): ReturnType<typeof firstPage> {
  const wanted = new Set(addresses.map((address) => address.trim().toLowerCase()));
  return firstPage(context, { limit }, (people) =>
    people.filter(({ emails }) => emails.some((address) => wanted.has(address.trim().toLowerCase()))),
  );
}
