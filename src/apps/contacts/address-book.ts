/** Every account's cards as one caller may see them, with linked cards joined. Kept in memory until Contacts commits. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { notFound } from '../../core/errors.ts';
import { type Allowlist, allowedBy, findByName, fold, matchName } from '../../core/names.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { type Database, listFolder, openDatabase, storeMissing } from '../../macos/sqlite.ts';
import { type Card, type Group, readCards, readGroups } from './source.ts';
import { digitsOf, isSameValue, sortable } from './values.ts';

export const STORE = 'contacts';
const FILE = 'AddressBook-v22.abcddb';

/** What only some searches need is worked out on first use, as every commit makes all the people anew. */
export class Person {
  /** The card that names them comes first. */
  readonly cards: [Card, ...Card[]];
  readonly name: string;
  readonly emails: string[];
  readonly phones: string[];
  #sortName?: string;
  #text?: string;
  #digits?: string[];

  constructor(cards: [Card, ...Card[]]) {
    this.cards = cards;
    this.emails = joined(cards, 'emails');
    this.phones = joined(cards, 'phones');
    this.name = cards.find(({ name }) => name)?.name ?? this.emails[0] ?? this.phones[0] ?? '';
  }

  get sortName(): string {
    this.#sortName ??= sortable(this.cards[0].sortName || (this.emails[0] ?? ''));
    return this.#sortName;
  }

  /** All that a search looks in, folded. */
  get text(): string {
    this.#text ??= fold(`${this.cards.map(namesOn).join(' ')} ${this.emails.join(' ')}`);
    return this.#text;
  }

  get digits(): string[] {
    this.#digits ??= this.phones.map(digitsOf);
    return this.#digits;
  }
}

export interface AddressBook {
  people: Person[];
  groups: Group[];
}

let kept: { sources: Database[]; stamp: string; book: AddressBook } | undefined;

/** The file at the top is nearly empty on most Macs: each account has its own under `Sources`. */
async function openSources(library: string): Promise<Database[]> {
  const root = join(library, 'Application Support/AddressBook');
  const folders = [root, ...listFolder('Contacts', join(root, 'Sources')).map((name) => join(root, 'Sources', name))];
  const paths = folders.map((folder) => join(folder, FILE)).filter((path) => existsSync(path));
  if (paths.length === 0) throw storeMissing('Contacts', root);
  return Promise.all(paths.map((path) => openDatabase('Contacts', path)));
}

function joined(cards: Person['cards'], field: 'emails' | 'phones'): string[] {
  if (cards.length === 1) return cards[0][field];
  return cards
    .flatMap((card) => card[field])
    .filter((a, index, all) => all.findIndex((b) => isSameValue(field, a, b)) === index);
}

function namesOn({ name, organization, aliases }: Card): string {
  return `${name} ${organization} ${aliases}`;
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
  if (kept?.stamp !== stamp || kept.sources.some((source, index) => source !== sources[index]))
    kept = { sources, stamp, book: readBook(sources, allowlist) };
  if (allowlist && kept.book.groups.length === 0)
    warn('CONTACTS_GROUPS matches no group, so no contact can be seen. Only the user can change that.');
  return kept.book;
}

/** The suffix `:ABPerson` may be left off. */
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
export function groupsNamed({ groups }: AddressBook, name: string): Group[] {
  const matches = matchName(groups, name);
  return matches.length > 0 ? matches : [findByName(groups, name, 'Group')];
}
