// Generates Contacts' folder: one address book at the top, and one for each account.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { capturedSchema, tablesOf } from './database.mjs';

export const COLUMNS = {
  firstName: 'ZFIRSTNAME',
  middleName: 'ZMIDDLENAME',
  lastName: 'ZLASTNAME',
  nickname: 'ZNICKNAME',
  organization: 'ZORGANIZATION',
  department: 'ZDEPARTMENT',
  jobTitle: 'ZJOBTITLE',
  company: 'ZDISPLAYFLAGS',
  linkId: 'ZLINKID',
  isPreferred: 'ZPREFERREDFORLINKNAME',
};
export const LISTS = {
  emails: ['ZABCDEMAILADDRESS', 'ZADDRESS'],
  phones: ['ZABCDPHONENUMBER', 'ZFULLNUMBER'],
  urls: ['ZABCDURLADDRESS', 'ZURL'],
};
export const ADDRESS_COLUMNS = {
  street: 'ZSTREET',
  city: 'ZCITY',
  state: 'ZSTATE',
  zip: 'ZZIPCODE',
  country: 'ZCOUNTRYNAME',
};
const EPOCH = 978_307_200;
const VALUE = 'Z_PK INTEGER PRIMARY KEY, ZOWNER INTEGER, ZLABEL, ZORDERINGINDEX';

/** Few columns, and other entity numbers than on macOS 26. */
export const LEAST_SCHEMA = `
  CREATE TABLE Z_PRIMARYKEY (Z_ENT, Z_NAME);
  CREATE TABLE ZABCDRECORD (Z_PK INTEGER PRIMARY KEY, Z_ENT, ZUNIQUEID, ZNAME, ZBIRTHDAY, ${Object.values(COLUMNS)});
  ${Object.values(LISTS)
    .map(([table, column]) => `CREATE TABLE ${table} (${VALUE}, ${column});`)
    .join('')}
  CREATE TABLE ZABCDPOSTALADDRESS (${VALUE}, ${Object.values(ADDRESS_COLUMNS)});
  CREATE TABLE ZABCDNOTE (Z_PK INTEGER PRIMARY KEY, ZCONTACT, ZTEXT);
  CREATE TABLE Z_14PARENTGROUPS (Z_14CHILDGROUPS, Z_15PARENTGROUPS);
  CREATE TABLE Z_19PARENTGROUPS (Z_19CONTACTS, Z_15PARENTGROUPS1);`;

export const secondsOf = (day) => Date.parse(`${day}T12:00Z`) / 1000 - EPOCH;
export const dayOf = (seconds) => new Date((seconds + EPOCH) * 1000).toISOString().slice(0, 10);

/** With no `account`, the address book at the top. Creates it if it is new. */
export function contactsStore(
  library,
  account,
  schema = capturedSchema('contacts/addressbook-macos-26') ?? LEAST_SCHEMA,
) {
  const path = join(
    library,
    'Application Support/AddressBook',
    account ? `Sources/${account}` : '',
    'AddressBook-v22.abcddb',
  );
  const tables = tablesOf(path);
  const { get, insert } = tables;
  const has = (name) => get('SELECT 1 FROM sqlite_master WHERE name = ?', name);
  const isNew = !has('ZABCDRECORD');
  if (isNew) tables.database.exec(schema);
  const [contact, group] = has('Z_22PARENTGROUPS') ? [22, 19] : [19, 15];
  const members = { table: `Z_${contact}PARENTGROUPS`, card: `Z_${contact}CONTACTS`, group: `Z_${group}PARENTGROUPS1` };
  if (isNew) {
    for (const [Z_NAME, Z_ENT] of Object.entries({ ABCDGroup: group, ABCDContact: contact, ABCDInfo: 24 }))
      insert('Z_PRIMARYKEY', { Z_ENT, Z_NAME });
    insert('ZABCDRECORD', { Z_ENT: 24, ZUNIQUEID: `${randomUUID()}:ABInfo` });
  }
  // As Core Data does, count each row's saves.
  const counted = ['ZABCDRECORD', 'ZABCDPOSTALADDRESS', ...Object.values(LISTS).map(([table]) => table)];
  for (const table of isNew && schema.includes('Z_OPT') ? counted : []) {
    tables.database.exec(`CREATE TRIGGER ${table}_SAVED AFTER UPDATE ON ${table} BEGIN
      UPDATE ${table} SET Z_OPT = IFNULL(OLD.Z_OPT, 1) + 1 WHERE Z_PK = NEW.Z_PK; END`);
  }
  const rowOf = (id) => get('SELECT Z_PK FROM ZABCDRECORD WHERE ZUNIQUEID = ?', id).Z_PK;
  const newId = (kind) => `${randomUUID().toUpperCase()}:${kind}`;

  return {
    ...tables,
    path,
    members,
    entities: { contact, group },
    rowOf,
    addGroup(name) {
      const id = newId('ABGroup');
      insert('ZABCDRECORD', { Z_ENT: group, ZUNIQUEID: id, ZNAME: name });
      return id;
    },
    /** A value in `emails`, `phones` or `urls` is text, or `{ value, label }`. */
    addCard({ id = newId('ABPerson'), groups = [], birthday, note, address, ...fields }) {
      const columns = Object.fromEntries(Object.entries(COLUMNS).map(([name, column]) => [column, fields[name]]));
      const row = insert('ZABCDRECORD', {
        Z_ENT: contact,
        ZUNIQUEID: id,
        ZBIRTHDAY: birthday && secondsOf(birthday),
        ...columns,
      });
      for (const [name, [table, column]] of Object.entries(LISTS))
        for (const [index, each] of (fields[name] ?? []).entries())
          insert(table, { ZOWNER: row, ZORDERINGINDEX: index, ZLABEL: each.label, [column]: each.value ?? each });
      if (note) insert('ZABCDNOTE', { ZCONTACT: row, ZTEXT: note });
      if (address)
        insert('ZABCDPOSTALADDRESS', { ZOWNER: row, ZSTREET: address[0], ZCITY: address[1], ZLABEL: '_$!<Home>!$_' });
      for (const each of groups) insert(members.table, { [members.card]: row, [members.group]: rowOf(each) });
      return id;
    },
  };
}
