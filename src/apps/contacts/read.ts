import { fold } from '../../core/names.ts';
import type { ReadResult } from '../../core/results/envelope.ts';
import { type Page, pageOf, pageOfOne } from '../../core/results/page.ts';
import { policyOf, showsDetails } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { getCard, groupsNamed, openAddressBook, type Person, STORE } from './address-book.ts';
import type { GroupsInput, ReadInput, SearchInput } from './inputs.ts';
import { compactRecord, fullRecord } from './record.ts';
import { phoneMatches, phoneQuery, sortable } from './values.ts';

const PAGE_SIZE = 50;
const GROUPS_A_PAGE = 200;

function wordsOf(search = ''): string[] {
  return fold(search)
    .split(/[\s,<>"]+/u)
    .filter(Boolean);
}

export function matching(people: Person[], search: string | undefined): Person[] {
  const words = wordsOf(search);
  const phone = search && phoneQuery(search);
  return people.filter(
    (person) =>
      words.every((word) => person.text.includes(word)) ||
      (phone && person.digits.some((stored) => phoneMatches(stored, phone))),
  );
}

/** Those whose name is exactly what was searched for come first, and then all by last name. */
export function pageOfPeople(people: Person[], input: SearchInput, context: Context): Promise<Page> {
  const wanted = wordsOf(input.search).join(' ');
  const withNote = showsDetails(context.policy, 'contacts', input.detail);
  return pageOf({
    input,
    defaultLimit: PAGE_SIZE,
    maxLimit: policyOf(context.policy, 'contacts').maxResults,
    rows: people,
    keyOf: ({ name, sortName, cards: [{ id }] }) => [
      name.length === wanted.length && fold(name) === wanted ? 0 : 1,
      sortName,
      id,
    ],
    present: (shown) => shown.map((person) => (input.detail ? fullRecord(person, withNote) : compactRecord(person))),
  });
}

export async function searchPeople(input: SearchInput, context: Context): Promise<ReadResult> {
  const book = await openAddressBook(context);
  const named = input.group ? groupsNamed(book, input.group) : undefined;
  const people = matching(book.people, input.search).filter(
    ({ cards }) => !named || cards.some(({ groups }) => groups.some((group) => named.includes(group))),
  );
  return { store: STORE, ...(await pageOfPeople(people, input, context)) };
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
