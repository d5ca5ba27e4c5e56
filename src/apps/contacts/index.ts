/** Small searches for tools that span apps. They find nothing while the contacts app is off. */

import type { ResultRecord } from '../../core/results/envelope.ts';
import { shortened } from '../../core/results/split-record.ts';
import { wordsOf } from '../../core/search/terms.ts';
import type { Context } from '../../core/tools/definition.ts';
import { openAddressBook } from './address-book.ts';
import type { SearchInput } from './inputs.ts';
import type { Person } from './person.ts';
import { pageOfPeople } from './read.ts';

export { addressesOf } from './addressees.ts';
export { contactFinder } from './read.ts';

async function firstPage(
  context: Context,
  input: SearchInput,
  choose: (people: Person[]) => Person[],
): Promise<{ records: ResultRecord[]; total: number }> {
  if (!context.policy.apps.contacts) return { records: [], total: 0 };
  const { records, total } = await pageOfPeople(choose((await openAddressBook(context)).people), input, context);
  return { records: records.map(shortened), total };
}

/** The addresses on the user's own card. */
export async function ownCardAddresses(context: Context): Promise<string[]> {
  if (!context.policy.apps.contacts) return [];
  return (await openAddressBook(context)).people.flatMap(({ isMe, emails }) => (isMe ? emails : []));
}

/** The contacts whose whole name is in `text` or, if there are none, whose first name is one of `firstNames`. The user, whose addresses are `own`, is never among them. */
export function contactsNamedIn(
  context: Context,
  text: string,
  firstNames: string[],
  own: Set<string>,
  limit = 5,
): ReturnType<typeof firstPage> {
  const [words, firsts] = [new Set(wordsOf(text)), new Set(firstNames.flatMap(wordsOf))];
  return firstPage(context, { limit }, (people) => {
    const others = people.filter(({ isMe, emails }) => !isMe && !emails.some((email) => own.has(email.toLowerCase())));
    const names = others.map((person) => ({ person, parts: wordsOf(person.name) }));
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
