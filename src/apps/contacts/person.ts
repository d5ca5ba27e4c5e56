/** One contact: a card, and the cards that are linked to it. */
import { fold } from '../../core/names.ts';
import type { Card } from './source.ts';
import { digitsOf, isSameValue, sortable } from './values.ts';

/** The getters are lazy, because every commit by Contacts rebuilds all the people and few searches need them. */
export class Person {
  /** The card that gives the contact's name comes first. */
  readonly cards: [Card, ...Card[]];
  readonly name: string;
  readonly emails: string[];
  readonly phones: string[];
  #sortName?: string;
  #text?: string;
  #foldedNote?: string;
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

  get isMe(): boolean {
    return this.cards.some(({ isMe }) => isMe);
  }

  get note(): string {
    return this.cards.map(({ note }) => note).join('\n');
  }

  get foldedNote(): string {
    this.#foldedNote ??= fold(this.note).trim();
    return this.#foldedNote;
  }

  /** What a search looks in, folded, apart from phone numbers and the note. */
  get text(): string {
    this.#text ??= fold(
      `${this.cards.map(namesOn).join(' ')} ${this.emails.join(' ')} ${this.cards.flatMap(({ addresses }) => addresses).join(' ')}`,
    );
    return this.#text;
  }

  get digits(): string[] {
    this.#digits ??= this.phones.map(digitsOf);
    return this.#digits;
  }
}

function joined(cards: Person['cards'], field: 'emails' | 'phones'): string[] {
  if (cards.length === 1) return cards[0][field];
  return cards
    .flatMap((card) => card[field])
    .filter((a, index, all) => all.findIndex((b) => isSameValue(field, a, b)) === index);
}

function namesOn({ name, organization, aliases, role }: Card): string {
  return `${name} ${organization} ${aliases} ${role}`;
}
