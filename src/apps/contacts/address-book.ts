/** The cards of every account that the policy allows, with linked cards joined. Cached until Contacts commits. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { notFound } from '../../core/errors.ts';
import { type Allowlist, allowedBy, findByName, matchName } from '../../core/names.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { listFolder, storeMissing } from '../../macos/disk-access.ts';
import { type Database, openDatabase } from '../../macos/sqlite.ts';
import { type Checksums, changedRecords, checksumsOf } from './checksums.ts';
import { Person } from './person.ts';
import { type Card, type ContactGroup, readCards, readGroups } from './source.ts';

export const STORE = 'contacts';
const FILE = 'AddressBook-v22.abcddb';

export interface AddressBook {
  people: Person[];
  groups: ContactGroup[];
}

let cached: { sources: Database[]; stamp: string; book: AddressBook; checksums: (Checksums | undefined)[] } | undefined;

/** The database in the root folder is nearly empty on most Macs: each account has its own under `Sources`. */
async function openSources(library: string): Promise<Database[]> {
  const root = join(library, 'Application Support/AddressBook');
  const folders = [root, ...listFolder('Contacts', join(root, 'Sources')).map((name) => join(root, 'Sources', name))];
  const paths = folders.map((folder) => join(folder, FILE)).filter((path) => existsSync(path));
  if (paths.length === 0) throw storeMissing('Contacts', root);
  return Promise.all(paths.map((path) => openDatabase('Contacts', path)));
}

/** Only visible cards are joined, so a link brings nothing over from a hidden one. */
function readBook(sources: Database[], allowlist: Allowlist, onlyRows?: number[][]): AddressBook {
  const groups = allowedBy(
    allowlist,
    sources.flatMap((source, index) => readGroups(source, onlyRows?.[index])),
  );
  const linked = new Map<string, Person['cards']>();
  for (const [index, source] of sources.entries()) {
    if (onlyRows?.[index]?.length === 0) continue;
    const own = groups.filter((group) => group.source === source);
    for (const card of source.snapshot(() => readCards(source, own, allowlist !== undefined, onlyRows?.[index]))) {
      const others = linked.get(card.linkId || card.id);
      if (!others) linked.set(card.linkId || card.id, [card]);
      else if (card.isPreferred) others.unshift(card);
      else others.push(card);
    }
  }
  return { groups, people: [...linked.values()].map((cards) => new Person(cards)) };
}

/**
 * After a commit, rereads only the people who matched before and the cards that changed, since nobody else can match.
 * Returns undefined if the changed cards cannot be told.
 */
function readCandidates(
  old: NonNullable<typeof cached>,
  matches: (person: Person) => boolean,
): AddressBook | undefined {
  const { sources, checksums, book } = old;
  const changed = sources.map((source, index) => changedRecords(source, checksums[index]));
  if (changed.includes(undefined)) return undefined;
  const read = (people: Person[]): AddressBook => {
    const records = [...book.groups, ...people.flatMap((person) => person.cards)];
    const rowsIn = (source: Database): number[] =>
      records.flatMap((record) => (record.source === source ? record.row : []));
    return readBook(
      sources,
      undefined,
      sources.map((source, index) => [...(changed[index] ?? []), ...rowsIn(source)]),
    );
  };
  const matched = book.people.filter(matches);
  const candidates = read(matched);
  const links = new Set(candidates.people.flatMap(({ cards }) => cards[0].linkId || []));
  if (links.size === 0) return candidates;
  return read([...matched, ...book.people.filter(({ cards }) => links.has(cards[0].linkId))]);
}

/** With `matches`, the book may leave out people who do not match, which is quicker just after a commit. */
export async function openAddressBook(
  { settings, policy, warn }: Context,
  matches?: (person: Person) => boolean,
): Promise<AddressBook> {
  const { allowlist } = policyOf(policy, 'contacts');
  const sources = await openSources(settings.library);
  const stamp = JSON.stringify([allowlist, sources.map((source) => source.version())]);
  if (cached?.sources.length !== sources.length || cached.sources.some((source, index) => source !== sources[index]))
    cached = undefined;
  if (cached?.stamp !== stamp) {
    // Checksums do not cover who is in which group, on which an allowlist rests.
    const candidates = cached && matches && !allowlist && readCandidates(cached, matches);
    if (candidates) return candidates;
    const checksums = allowlist ? [] : sources.map(checksumsOf);
    cached = { sources, stamp, checksums, book: readBook(sources, allowlist) };
  }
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
