/** Every account's cards as one caller may see them, with linked cards joined. Kept in memory until Contacts commits. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { notFound } from '../../core/errors.ts';
import { type Allowlist, allowedBy, findByName, matchName } from '../../core/names.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { type Database, listFolder, openDatabase, storeMissing } from '../../macos/sqlite.ts';
import { type Card, type Group, readCards, readGroups } from './source.ts';
import { digitsOf, isSameValue, searchable, sortable } from './values.ts';

export const STORE = 'contacts';
const FILE = 'AddressBook-v22.abcddb';

export interface Person {
  /** The card that names them comes first. */
  cards: [Card, ...Card[]];
  name: string;
  sortName: string;
  emails: string[];
  phones: string[];
  /** All that a search looks in, folded. */
  text: string;
  digits: string[];
}

export interface Book {
  people: Person[];
  groups: Group[];
}

let kept: { sources: Database[]; stamp: string; book: Book } | undefined;

/** The file at the top is nearly empty on most Macs: each account has its own under `Sources`. */
async function openSources(library: string): Promise<Database[]> {
  const root = join(library, 'Application Support/AddressBook');
  const folders = [root, ...listFolder('Contacts', join(root, 'Sources')).map((name) => join(root, 'Sources', name))];
  const paths = folders.map((folder) => join(folder, FILE)).filter((path) => existsSync(path));
  if (paths.length === 0) throw storeMissing('Contacts', root);
  return Promise.all(paths.map((path) => openDatabase('Contacts', path)));
}

function personOf(cards: Person['cards']): Person {
  const joined = (field: 'emails' | 'phones'): string[] =>
    cards.length === 1
      ? cards[0][field]
      : cards
          .flatMap((card) => card[field])
          .filter((a, index, all) => all.findIndex((b) => isSameValue(field, a, b)) === index);
  const [emails, phones] = [joined('emails'), joined('phones')];
  const names = cards.map(({ name, organization, aliases }) => `${name} ${organization} ${aliases}`);
  return {
    cards,
    name: cards.find(({ name }) => name)?.name ?? emails[0] ?? phones[0] ?? '',
    sortName: sortable(cards[0].sortName || (emails[0] ?? '')),
    emails,
    phones,
    text: searchable(`${names.join(' ')} ${emails.join(' ')}`),
    digits: phones.map(digitsOf),
  };
}

/** Only visible cards are joined, so a link brings nothing over from a hidden one. */
function readBook(sources: Database[], allowlist: Allowlist): Book {
  const groups = allowedBy(allowlist, sources.flatMap(readGroups));
  const linked = new Map<string, Person['cards']>();
  for (const source of sources) {
    const own = groups.filter((group) => group.source === source);
    for (const card of source.snapshot(() => readCards(source, own, allowlist !== undefined))) {
      const others = linked.get(card.linkId || card.id);
      if (!others) linked.set(card.linkId || card.id, [card]);
      else if (card.isPreferred) others.unshift(card);
      else others.push(card);
    }
  }
  return { groups, people: [...linked.values()].map(personOf) };
}

export async function openBook({ settings, policy, warn }: Context): Promise<Book> {
  const { allowlist } = policyOf(policy, 'contacts');
  const sources = await openSources(settings.library);
  const stamp = JSON.stringify([allowlist, sources.map((source) => source.version())]);
  if (kept?.stamp !== stamp || kept.sources.some((source, index) => source !== sources[index]))
    kept = { sources, stamp, book: readBook(sources, allowlist) };
  if (allowlist && kept.book.groups.length === 0)
    warn('CONTACTS_GROUPS matches no group, so no contact can be seen. Only the user can change that.');
  return kept.book;
}

/** The suffix `:ABPerson` may be left off. */
export function findCard({ people }: Book, id: string): { person: Person; card: Card } | undefined {
  const spellings = [id, `${id}:ABPerson`, id.replace(/:ABPerson$/, '')];
  for (const person of people) {
    const card = person.cards.find((each) => spellings.includes(each.id));
    if (card) return { person, card };
  }
  return undefined;
}

export function getCard(book: Book, id: string): { person: Person; card: Card } {
  const found = findCard(book, id);
  if (!found) throw notFound('Contact', id);
  return found;
}

/** Accounts often have groups of the same name, and a search means them all. */
export function groupsNamed({ groups }: Book, name: string): Group[] {
  const matches = matchName(groups, name);
  return matches.length > 0 ? matches : [findByName(groups, name, 'Group')];
}
