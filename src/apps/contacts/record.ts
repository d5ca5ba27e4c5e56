import { type ResultRecord, withoutEmpty } from '../../core/results/envelope.ts';
import { addressText } from './addresses.ts';
import { type ContactFields, type Labelled, LIST_FIELDS, type ListField, TEXT_FIELDS } from './model.ts';
import type { Person } from './person.ts';
import {
  ADDRESS_COLUMNS,
  ADDRESSES,
  type Card,
  type ContactGroup,
  personalName,
  readColumns,
  readValues,
} from './source.ts';
import { dayAt, isSameValue, withPlainLabel } from './values.ts';

const COLUMNS = {
  prefix: 'ZTITLE',
  firstName: 'ZFIRSTNAME',
  middleName: 'ZMIDDLENAME',
  lastName: 'ZLASTNAME',
  suffix: 'ZSUFFIX',
  nickname: 'ZNICKNAME',
  organization: 'ZORGANIZATION',
  department: 'ZDEPARTMENT',
  jobTitle: 'ZJOBTITLE',
  birthday: 'ZBIRTHDAY',
  isMe: 'ZCONTAINERWHERECONTACTISME',
};

export function compactRecord({ cards, name, emails, phones }: Person): ResultRecord {
  const organization = cards.find((card) => card.organization)?.organization;
  return withoutEmpty({
    id: cards[0].id,
    name,
    organization: organization === name ? '' : organization,
    emails,
    phones,
  });
}

/** Where linked cards disagree, the first that has a value wins. */
export function fullRecord(person: Person, withNote: boolean): ResultRecord {
  const { cards, name } = person;
  const rows = cards.map((card) => readColumns(card, COLUMNS));
  const first = (key: string): unknown =>
    rows.map((row: ResultRecord) => row[key]).find((value) => value !== null && value !== '');
  const values = (read: (card: Card) => Labelled[], field: ListField = 'urls'): Labelled[] =>
    cards
      .flatMap(read)
      .filter(
        (a, index, all) => cards.length === 1 || all.findIndex((b) => isSameValue(field, a.value, b.value)) === index,
      )
      .map(withPlainLabel);
  const table =
    (name: string, ...columns: string[]) =>
    (card: Card): Labelled[] =>
      readValues(card, name, columns);
  const notes = withNote ? values(table('ZABCDNOTE', 'ZTEXT')) : [];
  return withoutEmpty({
    id: cards[0].id,
    name,
    ...Object.fromEntries(Object.keys(COLUMNS).map((key) => [key, first(key)])),
    birthday: dayAt(Number(first('birthday'))),
    isMe: Boolean(first('isMe')) || undefined,
    emails: values(table('ZABCDEMAILADDRESS', 'ZADDRESS'), 'emails'),
    phones: values(table('ZABCDPHONENUMBER', 'ZFULLNUMBER'), 'phones'),
    urls: values(table('ZABCDURLADDRESS', 'ZURL')),
    addresses: values(table(ADDRESSES, ...ADDRESS_COLUMNS)),
    relatedNames: values(table('ZABCDRELATEDNAME', 'ZNAME')),
    dates: values((card) => readValues(card, 'ZABCDCONTACTDATE', ['ZDATE'], ([at]) => dayAt(Number(at ?? Number.NaN)))),
    profiles: values(table('ZABCDSOCIALPROFILE', 'ZSERVICENAME', 'ZUSERNAME')),
    groups: [...new Set(cards.flatMap(({ groups }) => groups.map(({ title }) => title)))],
    linkedIds: cards.slice(1).map(({ id }) => id),
    note: notes.map(({ value }) => value).join('\n\n'),
  });
}

export function displayName(fields: ContactFields): string {
  const { firstName, middleName, lastName, nickname, organization, emails, phones } = fields;
  return (
    personalName(firstName, middleName, lastName) || nickname || organization || (emails[0] ?? phones[0])?.value || ''
  );
}

/** The writable fields of one card, as a reply shows them. Only the groups in `visible` are named. */
export function fieldsRecord(id: string | undefined, fields: ContactFields, visible: ContactGroup[]): ResultRecord {
  const groups = visible.filter((group) => fields.groupIds.includes(group.id));
  return withoutEmpty({
    id,
    name: displayName(fields),
    ...Object.fromEntries(TEXT_FIELDS.map((name) => [name, fields[name]])),
    birthday: fields.birthday,
    ...Object.fromEntries(LIST_FIELDS.map((name) => [name, fields[name].map(withPlainLabel)])),
    addresses: fields.addresses?.map((address) =>
      withPlainLabel({ value: addressText(address), label: address.label }),
    ),
    groups: groups.map(({ title }) => title),
  });
}
