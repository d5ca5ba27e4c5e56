/** The cards of every account that the policy allows, with linked cards joined. Cached until Contacts commits. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { notFound } from '../../core/errors.ts';
import { type Allowlist, allowedBy, findByName, matchName } from '../../core/names.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { listFolder, storeMissing } from '../../macos/disk-access.ts';
import { type Database, openDatabase } from '../../macos/sqlite.ts';
import { Person } from './person.ts';
import { type Card, type ContactGroup, readCards, readGroups } from './source.ts';

export const STORE = 'contacts';
const FILE = 'AddressBook-v22.abcddb';

export interface AddressBook {
  people: Person[];
  groups: ContactGroup[];
}

let cached: { sources: Database[]; stamp: string; book: AddressBook } | undefined;

/** The database in the root folder is nearly empty on most Macs: each account has its own under `Sources`. */
async function openSources(library: string): Promise<Database[]> {
  const root = join(library, 'Application Support/AddressBook');
  const folders = [root, ...listFolder('Contacts', join(root, 'Sources')).map((name) => join(root, 'Sources', name))];
  const paths = folders.map((folder) => join(folder, FILE)).filter((path) => existsSync(path));
  if (paths.length === 0) throw storeMissing('Contacts', root);
  return Promise.all(paths.map((path) => openDatabase('Contacts', path)));
}

/** Only visible cards are joined, so a link brings nothing over from a hidden one. */
function readBook(sources: Database[], allowlist: Allowlist): AddressBook {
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
  return { groups, people: [...linked.values()].map((cards) => new Person(cards)) };
}

export async function openAddressBook({ settings, policy, warn }: Context): Promise<AddressBook> {
  const { allowlist } = policyOf(policy, 'contacts');
  const sources = await openSources(settings.library);
  const stamp = JSON.stringify([allowlist, sources.map((source) => source.version())]);
  if (cached?.sources.length !== sources.length || cached.sources.some((source, index) => source !== sources[index]))
    cached = undefined;
  if (cached?.stamp !== stamp) cached = { sources, stamp, book: readBook(sources, allowlist) };
  if (allowlist && cached.book.groups.length === 0)
    warn('CONTACTS_GROUPS matches no group, so no contact can be seen. Only the user can change that.');
  return cached.book;
}

/** The id's suffix `:ABPerson` may be left off. */
export function findCard({ people }: AddressBook, id: string): { person: Person; card: Card } | undefined {
  const spellings = [id, `${id}:ABPerson`, id.replace(/:ABPerson$/, '')];
  for (const person of people) {
    const card = person.cards.find((each) => spellings.includes(each.id));
    if (card) return { person, card };
  }
  return undefined;
}

export function getCard(book: AddressBook, id: string): { person: Person; card: Card } {
  const found = findCard(book, id);
  if (!found) throw notFound('Contact', id);
  return found;
}

/** Accounts often have groups of the same name, and a search means them all. */
export function groupsNamed({ groups }: AddressBook, name: string): ContactGroup[] {
  const matches = matchName(groups, name);
  return matches.length > 0 ? matches : [findByName(groups, name, 'Group')];
}
