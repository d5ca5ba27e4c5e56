import type { ReadResult, ResultRecord } from '../../core/results/envelope.ts';
import { type Page, pageOf, pageOfOne } from '../../core/results/page.ts';
import { shortened } from '../../core/results/split-record.ts';
import { explainEmpty } from '../../core/search/explain.ts';
import type { Finder } from '../../core/search/finder.ts';
import { parseSearch } from '../../core/search/parse.ts';
import type { Query, Search } from '../../core/search/query.ts';
import { policyOf, showsDetails } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { type AddressBook, getCard, groupsNamed, openAddressBook, STORE } from './address-book.ts';
import { type BirthdayRange, birthdayIn, birthdayRange } from './birthdays.ts';
import type { GroupsInput, ReadInput, SearchInput } from './inputs.ts';
import { PersonSearch } from './matching.ts';
import type { Person } from './person.ts';
import { compactRecord, fullRecord } from './record.ts';
import { sortable } from './values.ts';

const PAGE_SIZE = 50;
const GROUPS_A_PAGE = 200;
const OPERATORS = { instead: { in: 'group', group: 'group', birthday: 'birthdayFrom' } };

interface Searcher {
  count(query: Query): Promise<number>;
  page(search: Search, input: SearchInput, range?: BirthdayRange): Promise<Page>;
}

interface Listing {
  range?: BirthdayRange;
  rankOf?(person: Person): number;
  reasonsOf?(person: Person): ResultRecord;
}

/** Sorts by next birthday if there is a range, or else by how well the name matches, and then by last name. */
export function pageOfPeople(
  people: Person[],
  input: SearchInput,
  context: Context,
  { range, rankOf, reasonsOf }: Listing = {},
): Promise<Page> {
  const withNote = showsDetails(context.policy, 'contacts', input.detail);
  return pageOf({
    input,
    defaultLimit: PAGE_SIZE,
    maxLimit: policyOf(context.policy, 'contacts').maxResults,
    rows: people,
    keyOf: (person) => [
      (range && birthdayIn(person, range)?.nextBirthday) || (rankOf?.(person) ?? 0),
      person.sortName,
      person.cards[0].id,
    ],
    present: (shown) =>
      shown.map((person) => ({
        ...(input.detail ? fullRecord(person, withNote) : compactRecord(person)),
        ...reasonsOf?.(person),
        ...(range && birthdayIn(person, range)),
      })),
  });
}

/** Searches some of a book's people. */
function searcherOf(book: AddressBook, people: Person[], { detail }: SearchInput, context: Context): Searcher {
  const matching = new PersonSearch(book, showsDetails(context.policy, 'contacts', detail));
  return {
    count: async (query) => people.filter(await matching.testFor(query)).length,
    async page(search, input, range) {
      const found = people.filter(await matching.testFor(search.query, search.text));
      matching.doubtsAbout(search).forEach(context.warn);
      const listing = { range, rankOf: matching.ranking(search), reasonsOf: matching.reasons(search) };
      return pageOfPeople(found, input, context, listing);
    },
  };
}

export async function searchPeople(input: SearchInput, context: Context): Promise<ReadResult> {
  const search = input.search ? parseSearch(input.search, OPERATORS) : undefined;
  const range = await birthdayRange(input, context);
  const book = await openAddressBook(context);
  const named = input.group ? groupsNamed(book, input.group) : undefined;
  const people = book.people.filter(
    (person) =>
      (!named || person.cards.some(({ groups }) => groups.some((group) => named.includes(group)))) &&
      (!range || birthdayIn(person, range)),
  );
  const about = { store: STORE, window: range && { startDate: range.from, endDate: range.until } };
  if (!search) return { ...about, ...(await pageOfPeople(people, input, context, { range })) };
  const searcher = searcherOf(book, people, input, context);
  const page = await searcher.page(search, input, range);
  if (page.total === 0) (await explainEmpty(search, 'contacts_read', searcher.count)).forEach(context.warn);
  return { ...about, ...page };
}

export async function contactFinder(context: Context, detail?: boolean): Promise<Finder> {
  const book = await openAddressBook(context);
  const { count, page } = searcherOf(book, book.people, { detail }, context);
  return {
    count,
    async first(search, limit) {
      const { records, total } = await page(search, { limit });
      return { records: records.map(shortened), total };
    },
  };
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
