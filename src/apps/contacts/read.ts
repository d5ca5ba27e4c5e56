import type { ReadResult } from '../../core/results/envelope.ts';
import { type Page, pageOf, pageOfOne } from '../../core/results/page.ts';
import { wordPatterns, wordsOf } from '../../core/search.ts';
import { policyOf, showsDetails } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { getCard, groupsNamed, openAddressBook, STORE } from './address-book.ts';
import { type BirthdayRange, birthdayIn, birthdayRange } from './birthdays.ts';
import type { GroupsInput, ReadInput, SearchInput } from './inputs.ts';
import type { Person } from './person.ts';
import { compactRecord, fullRecord } from './record.ts';
import { phoneMatches, phoneQuery, sortable } from './values.ts';

const PAGE_SIZE = 50;
const GROUPS_A_PAGE = 200;

export function personMatcher(search: string | undefined): (person: Person) => boolean {
  const patterns = wordPatterns(search ?? '');
  const phone = search && phoneQuery(search);
  return (person) =>
    patterns.every((pattern) => pattern.test(person.text)) ||
    (Boolean(phone) && person.digits.some((stored) => phone && phoneMatches(stored, phone)));
}

/** Lower is better: the whole name, then whole words of it, then beginnings of its words, then the rest. */
function rankOf({ name }: Person, words: string[]): number {
  const own = words.length > 0 ? wordsOf(name) : [];
  if (own.join(' ') === words.join(' ')) return 0;
  if (words.every((word) => own.includes(word))) return 1;
  return words.every((word) => own.some((each) => each.startsWith(word))) ? 2 : 3;
}

/** Sorts by next birthday if there is a range, or else by how well the name matches, and then by last name. */
export function pageOfPeople(
  people: Person[],
  input: SearchInput,
  context: Context,
  range?: BirthdayRange,
): Promise<Page> {
  const words = wordsOf(input.search ?? '');
  const withNote = showsDetails(context.policy, 'contacts', input.detail);
  return pageOf({
    input,
    defaultLimit: PAGE_SIZE,
    maxLimit: policyOf(context.policy, 'contacts').maxResults,
    rows: people,
    keyOf: (person) => [
      (range && birthdayIn(person, range)?.nextBirthday) || rankOf(person, words),
      person.sortName,
      person.cards[0].id,
    ],
    present: (shown) =>
      shown.map((person) => ({
        ...(input.detail ? fullRecord(person, withNote) : compactRecord(person)),
        ...(range && birthdayIn(person, range)),
      })),
  });
}

export async function searchPeople(input: SearchInput, context: Context): Promise<ReadResult> {
  const range = await birthdayRange(input, context);
  const matches = personMatcher(input.search);
  const book = await openAddressBook(context, input.search ? matches : undefined);
  const named = input.group ? groupsNamed(book, input.group) : undefined;
  const people = book.people.filter(
    (person) =>
      matches(person) &&
      (!named || person.cards.some(({ groups }) => groups.some((group) => named.includes(group)))) &&
      (!range || birthdayIn(person, range)),
  );
  return { store: STORE, ...(await pageOfPeople(people, input, context, range)) };
}

export async function readPerson(input: ReadInput, context: Context): Promise<ReadResult> {
  const { person } = getCard(await openAddressBook(context), input.id);
  const record = fullRecord(person, showsDetails(context.policy, 'contacts', input.detail));
  return { store: STORE, ...(await pageOfOne(input, record)) };
}

export async function listGroups(input: GroupsInput, context: Context): Promise<ReadResult> {
  const { groups, people } = await openAddressBook(context);
  const page = await pageOf({
    input,
    defaultLimit: GROUPS_A_PAGE,
    maxLimit: policyOf(context.policy, 'contacts').maxResults,
    rows: groups,
    keyOf: ({ title, id }) => [sortable(title), id],
    present: (shown) =>
      shown.map((group) => ({
        id: group.id,
        name: group.title,
        contacts: people.filter(({ cards }) => cards.some((card) => card.groups.includes(group))).length,
      })),
  });
  return { store: STORE, ...page };
}
