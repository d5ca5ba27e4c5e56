/** One account's address book. Cards outside the allowed groups never leave SQL. */

import { unknownSchema } from '../../macos/disk-access.ts';
import type { Database } from '../../macos/sqlite.ts';
import type { Labelled } from './model.ts';

const RECORDS = 'ZABCDRECORD';
const EMAILS = 'ZABCDEMAILADDRESS';
const PHONES = 'ZABCDPHONENUMBER';
const NOTES = 'ZABCDNOTE';
export const ADDRESSES = 'ZABCDPOSTALADDRESS';
export const ADDRESS_COLUMNS = ['ZSTREET', 'ZCITY', 'ZSTATE', 'ZZIPCODE', 'ZCOUNTRYNAME'];

export interface ContactGroup {
  id: string;
  title: string;
  row: number;
  source: Database;
}

/** What a search needs of a card. */
export interface Card {
  id: string;
  row: number;
  source: Database;
  name: string;
  sortName: string;
  organization: string;
  /** Other names by which a search finds the card. */
  aliases: string;
  /** The job title and department. */
  role: string;
  /** Whoever uses this must check that the policy lets notes be seen. */
  note: string;
  isMe: boolean;
  linkId: string;
  isPreferred: boolean;
  emails: string[];
  phones: string[];
  addresses: string[];
  /** The birthday in Core Data's seconds, as Contacts stores it. */
  birthday: number | null;
  groups: ContactGroup[];
}

export function readGroups(source: Database): ContactGroup[] {
  const rows = source.all<Omit<ContactGroup, 'source'>>(
    `SELECT ZUNIQUEID AS id, IFNULL(ZNAME, '') AS title, Z_PK AS row FROM ${RECORDS}
     WHERE Z_ENT IN (${source.entities('ABCDGroup', 'ABCDSubscribedGroup')}) AND ZUNIQUEID IS NOT NULL`,
  );
  return rows.map((row) => ({ ...row, source }));
}

/** SQL for the pairs of card and group. The join table's names hold entity numbers, and another one nests groups. */
function membership(source: Database, groups: ContactGroup[]): string {
  for (const table of source.tables().filter((name) => /^Z_\d+PARENTGROUPS\d*$/.test(name))) {
    const [card, group] = [/^Z_\d+CONTACTS\d*$/, /^Z_\d+PARENTGROUPS\d*$/].map((pattern) =>
      source.columns(table).find((name) => pattern.test(name)),
    );
    if (card && group)
      return `SELECT ${card} AS card, ${group} AS parent FROM ${table} WHERE ${group} IN (${groups.map(({ row }) => row)})`;
  }
  throw unknownSchema('Contacts', 'no table of group members');
}

const UNSPACED = /^[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}ー]+$/u;

export function personalName(first: string, middle: string, last: string): string {
  if (first > '\u1100' && UNSPACED.test(last + middle + first)) return last + middle + first;
  return [first, middle, last].filter(Boolean).join(' ');
}

type CardRow = [
  number,
  string,
  string,
  string,
  string,
  string,
  string,
  string,
  string,
  number,
  number,
  number | null,
  string,
  number,
];

/** With `onlyMembers`, the cards in `groups`; otherwise all. */
export function readCards(source: Database, groups: ContactGroup[], onlyMembers: boolean): Card[] {
  const members = membership(source, groups);
  const allowed = (owner: string): string => (onlyMembers ? `${owner} IN (SELECT card FROM (${members}))` : '1');
  const text = (name: string): string => `IFNULL(${source.optional(RECORDS, name)}, '')`;
  const aliases = [
    'ZTITLE',
    'ZSUFFIX',
    'ZMAIDENNAME',
    'ZPHONETICFIRSTNAME',
    'ZPHONETICLASTNAME',
    'ZPHONETICORGANIZATION',
  ].map(text);
  const rows = source.tuples<CardRow>(
    `Z_PK, ZUNIQUEID, IFNULL(ZFIRSTNAME, ''), ${text('ZMIDDLENAME')}, IFNULL(ZLASTNAME, ''), ${text('ZNICKNAME')},
     IFNULL(ZORGANIZATION, ''), trim(${aliases.join(" || ' ' || ")}), ${text('ZLINKID')},
     ${source.optional(RECORDS, 'ZPREFERREDFORLINKNAME')}, ${source.optional(RECORDS, 'ZDISPLAYFLAGS')} & 1,
     ${source.optional(RECORDS, 'ZBIRTHDAY')}, trim(${text('ZJOBTITLE')} || ', ' || ${text('ZDEPARTMENT')}, ', '),
     ${source.optional(RECORDS, 'ZCONTAINERWHERECONTACTISME')}`,
    `FROM ${RECORDS} WHERE +Z_ENT IN (${source.entities('ABCDContact', 'ABCDSubscribedContact')})
     AND ZUNIQUEID IS NOT NULL AND ${allowed('Z_PK')}`,
  );
  const cards = new Map<number, Card>();
  for (const [
    row,
    id,
    first,
    middle,
    last,
    nickname,
    organization,
    others,
    linkId,
    preferred,
    isCompany,
    birthday,
    role,
    isMe,
  ] of rows) {
    const personal = personalName(first, middle, last);
    const name = (isCompany && organization) || personal || nickname || organization;
    const sortName = name === personal && last ? `${last} ${first}` : name;
    const aliases = `${name === personal ? '' : personal} ${nickname} ${others}`;
    cards.set(row, {
      id,
      row,
      source,
      name,
      sortName,
      organization,
      aliases,
      role,
      note: '',
      isMe: Boolean(isMe),
      linkId,
      isPreferred: preferred === 1,
      emails: [],
      phones: [],
      addresses: [],
      birthday,
      groups: [],
    });
  }
  const addValues = (field: 'emails' | 'phones' | 'addresses', table: string, column: string): void => {
    const values = source.tuples<[number, string, number]>(
      `ZOWNER, ${column}, ${source.optional(table, 'ZORDERINGINDEX')}`,
      `FROM ${table} WHERE ${allowed('ZOWNER')} AND ${column} > ''`,
    );
    for (const [owner, value] of values.sort((a, b) => a[2] - b[2])) {
      const card = cards.get(owner);
      // `push` would reserve room for sixteen more values on every card.
      if (card) card[field] = card[field].concat(value);
    }
  };
  addValues('emails', EMAILS, 'ZADDRESS');
  addValues('phones', PHONES, 'ZFULLNUMBER');
  if (source.tables().includes(ADDRESSES)) {
    const parts = ADDRESS_COLUMNS.map((name) => `IFNULL(${source.optional(ADDRESSES, name)}, '')`);
    addValues('addresses', ADDRESSES, `trim(${parts.join(" || ' ' || ")})`);
  }
  if (source.tables().includes(NOTES)) {
    const notes = source.tuples<[number, string]>(
      'ZCONTACT, ZTEXT',
      `FROM ${NOTES} WHERE ${allowed('ZCONTACT')} AND ZTEXT > ''`,
    );
    for (const [owner, note] of notes) Object.assign(cards.get(owner) ?? {}, { note });
  }
  const byRow = new Map(groups.map((group) => [group.row, group]));
  for (const [card, parent] of source.tuples<[number, number]>('card, parent', `FROM (${members})`)) {
    const group = byRow.get(parent);
    if (group) cards.get(card)?.groups.push(group);
  }
  return [...cards.values()];
}

/** Some columns of a card's own row, under the keys given. A column that this release lacks is null. */
export function readColumns<Key extends string>(
  { source, row }: Card,
  columns: Record<Key, string>,
): Partial<Record<Key, string | number | null>> {
  const selected = Object.entries<string>(columns).map(([key, name]) => `${source.optional(RECORDS, name)} AS ${key}`);
  return source.get(`SELECT ${selected} FROM ${RECORDS} WHERE Z_PK = ?`, [row]) ?? {};
}

/** A card's rows in one table of values. `format` makes one text of the columns named. */
export function readValues(
  { source, row }: Card,
  table: string,
  columns: string[],
  format: (parts: (string | number | null)[]) => string = (parts) => parts.filter(Boolean).join(', '),
): Labelled[] {
  if (!source.tables().includes(table)) return [];
  const column = (name: string): string => source.optional(table, name);
  const rows = source.all<{ label: string | null; parts: string }>(
    `SELECT ${column('ZLABEL')} AS label, json_array(${columns.map(column)}) AS parts FROM ${table}
     WHERE ${table === NOTES ? 'ZCONTACT' : 'ZOWNER'} = ? ORDER BY ${column('ZORDERINGINDEX')}, Z_PK`,
    [row],
  );
  return rows
    .map(({ label, parts }) => ({ value: format(JSON.parse(parts)), label: label ?? undefined }))
    .filter(({ value }) => value);
}
