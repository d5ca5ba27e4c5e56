// Contacts, over stores from test/support/contacts-store.mjs. Nothing is stored until `save`.
// State: { library, accounts: [name], the first being the default; unsaved?: true, which an edit also sets;
//   plainLabels?: true, to give a label as `home`, since no source says which form scripting gives }.
import { randomUUID } from 'node:crypto';
import { ADDRESS_COLUMNS, COLUMNS, contactsStore, dayOf, LISTS, secondsOf } from '../../../support/contacts-store.mjs';
import { appleError } from '../specifiers.mjs';

const TEXTS = ['firstName', 'middleName', 'lastName', 'nickname', 'organization', 'department', 'jobTitle'];
const CLASSES = { emails: 'email', phones: 'phone', urls: 'url', addresses: 'address' };
/** Each list's table, and the column of each property of its entries. */
const TABLES = {
  ...Object.fromEntries(
    Object.entries(LISTS).map(([name, [table, value]]) => [name, [table, { label: 'ZLABEL', value }]]),
  ),
  addresses: ['ZABCDPOSTALADDRESS', { label: 'ZLABEL', ...ADDRESS_COLUMNS }],
};

export default function contacts(state) {
  const stores = state.accounts.map((account) => contactsStore(state.library, account));
  const records = (store, entity) => store.all('SELECT * FROM ZABCDRECORD WHERE Z_ENT = ?', store.entities[entity]);
  const groups = stores.flatMap((store) =>
    records(store, 'group').map((row) => ({ store, row: row.Z_PK, id: row.ZUNIQUEID, name: row.ZNAME })),
  );
  const people = stores.flatMap((store) => records(store, 'contact').map((row) => personOf(store, row)));
  const touched = new Set();

  function personOf(store, row) {
    const { table, card, group } = store.members;
    const parents = store.all(`SELECT ${group} AS parent FROM ${table} WHERE ${card} = ?`, row.Z_PK);
    const person = {
      store,
      id: row.ZUNIQUEID,
      isStored: true,
      birthday: row.ZBIRTHDAY === null ? null : dayOf(row.ZBIRTHDAY),
    };
    person.groups = groups.filter((each) => each.store === store && parents.some(({ parent }) => parent === each.row));
    for (const name of [...TEXTS, 'company']) person[name] = row[COLUMNS[name]];
    for (const [name, [values, columns]] of Object.entries(TABLES)) {
      const selected = Object.entries(columns).map(([property, column]) => `${column} AS ${property}`);
      const rows = store.all(
        `SELECT Z_PK AS key, ${selected} FROM ${values} WHERE ZOWNER = ? ORDER BY ZORDERINGINDEX`,
        row.Z_PK,
      );
      person[name] = rows.map((entry) => ({ ...entry, id: randomUUID(), person, list: name }));
    }
    return person;
  }

  function change(person, changes = {}) {
    touched.add(Object.assign(person, changes));
    state.unsaved = true;
  }

  function write(person) {
    const { store, id, birthday } = person;
    if (!person.isStored) store.addCard({ id });
    person.isStored = true;
    const row = store.rowOf(id);
    for (const name of [...TEXTS, 'company'])
      store.all(
        `UPDATE ZABCDRECORD SET ${COLUMNS[name]} = ? WHERE Z_PK = ?`,
        person[name] === true ? 1 : person[name] || null,
        row,
      );
    store.all('UPDATE ZABCDRECORD SET ZBIRTHDAY = ? WHERE Z_PK = ?', birthday ? secondsOf(birthday) : null, row);
    for (const [name, [table, columns]] of Object.entries(TABLES)) {
      // A deleted row is only orphaned, since Core Data never gives its key to a new one and SQLite would.
      store.all(`UPDATE ${table} SET ZOWNER = NULL WHERE ZOWNER = ?`, row);
      for (const [index, entry] of person[name].entries()) {
        entry.key ??= store.insert(table, { ZOWNER: row });
        const values = Object.entries(columns).map(([property, column]) => [`${column} = ?`, entry[property] || null]);
        store.all(
          `UPDATE ${table} SET ZOWNER = ?, ZORDERINGINDEX = ?, ${values.map(([assignment]) => assignment)} WHERE Z_PK = ?`,
          row,
          index,
          ...values.map(([, value]) => value),
          entry.key,
        );
      }
    }
    const { table, card, group } = store.members;
    store.all(`DELETE FROM ${table} WHERE ${card} = ?`, row);
    for (const each of person.groups) store.insert(table, { [card]: row, [group]: each.row });
  }

  function addPerson(_app, properties) {
    const id = `${randomUUID().toUpperCase()}:ABPerson`;
    const person = { store: stores[0], id, emails: [], phones: [], urls: [], addresses: [], groups: [] };
    people.push(person);
    change(person, properties);
    return person;
  }

  const field = (name) => ({ get: (object) => object[name] });
  const writable = (name) => ({
    get: (person) => person[name] || null,
    set: (person, value) => change(person, { [name]: value }),
  });
  const values = (list) => ({
    of: CLASSES[list],
    list: (person) => person[list],
    add(person, properties) {
      const entry = { ...properties, id: randomUUID(), person, list };
      change(person, { [list]: [...person[list], entry] });
      return entry;
    },
  });
  const plain = (stored) => stored?.replace(/^_\$!<(.*)>!\$_$/, (_, name) => name.replace('FAX', ' fax').toLowerCase());
  const label = { get: (entry) => (state.plainLabels ? plain(entry.label) : entry.label) ?? null };
  const valueClass = { properties: { id: field('id'), label, value: field('value') } };

  return {
    root: state,
    commands: {
      save() {
        for (const person of touched) person.store.together(() => write(person));
        touched.clear();
        state.unsaved = false;
      },
      add(person, { to }) {
        if (to.store !== person.store) throw appleError(-10000);
        change(person, { groups: [...new Set([...person.groups, to])] });
      },
      remove: (person, { from }) => change(person, { groups: person.groups.filter((group) => group !== from) }),
      // Not in the dictionary, but reported to work. A stored card is never ours to delete.
      delete(object) {
        const { person, list } = object;
        if (person) return change(person, { [list]: person[list].filter((entry) => entry !== object) });
        if (object.isStored) throw appleError(-1708);
        touched.delete(object);
        people.splice(people.indexOf(object), 1);
      },
    },
    classes: {
      application: {
        properties: { unsaved: { get: () => state.unsaved === true } },
        elements: {
          people: { of: 'person', list: () => people, add: addPerson },
          groups: { of: 'group', list: () => groups },
        },
      },
      person: {
        properties: {
          id: field('id'),
          ...Object.fromEntries([...TEXTS, 'company'].map((name) => [name, writable(name)])),
          // Scripts see it on the Mac's own clock.
          birthDate: {
            get: ({ birthday }) => (birthday ? new Date(`${birthday}T12:00`) : null),
            set: (person, date) => change(person, { birthday: date.toLocaleDateString('sv') }),
          },
        },
        elements: {
          ...Object.fromEntries(Object.keys(TABLES).map((list) => [list, values(list)])),
          groups: { of: 'group', list: (person) => person.groups },
        },
      },
      group: { properties: { id: field('id'), name: field('name') } },
      ...Object.fromEntries(Object.values(CLASSES).map((name) => [name, valueClass])),
      address: {
        properties: {
          id: field('id'),
          label,
          ...Object.fromEntries(
            Object.keys(ADDRESS_COLUMNS).map((part) => [
              part,
              { ...field(part), set: (address, value) => change(Object.assign(address, { [part]: value }).person) },
            ]),
          ),
        },
      },
    },
  };
}
