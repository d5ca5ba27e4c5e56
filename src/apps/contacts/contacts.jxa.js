/** Reads and writes cards in Contacts.app, but never a card's note. This runs inside `osascript`. */
import { aboutToChange, defineScript, ifExists, set } from '../../macos/jxa/script.js';
import { ADDRESS_PARTS, LIST_FIELDS, NO_YEAR, storedLabel, TEXT_FIELDS } from './model.ts';

/**
 * @typedef {import('./model.ts').ContactFields} Fields
 * @typedef {import('./model.ts').Labelled} Labelled
 * @typedef {import('./model.ts').TextField} TextField
 * @typedef {import('./model.ts').ListField} ListField
 * @typedef {import('./model.ts').PostalAddress} PostalAddress
 * @typedef {{ refused: 'unsaved' | 'changed' | 'group' }} Refusal
 * @typedef {{ id: string, fields: Fields }} Saved
 *
 * @typedef {JxaElements<object, { id: string, label: string | null, value: string | null }>} Values
 * @typedef {Record<import('./model.ts').AddressPart | 'label', string | null> & { id: string }} AddressValues
 * @typedef {JxaElements<JxaProperties<AddressValues>, AddressValues>} Addresses
 * @typedef {Record<TextField, string | null> & { id: string, birthDate: Date | null, company: boolean }} PersonValues
 * @typedef {JxaProperties<PersonValues> & Record<ListField, Values> & { addresses: Addresses, groups: JxaElements<object, { id: string }> }} Person
 * @typedef {{
 *   people: JxaElements<Person, {}>,
 *   groups: JxaElements<object, {}>,
 *   unsaved(): boolean,
 *   save(): void,
 *   add(person: Person, where: { to: object }): void,
 *   remove(person: Person, where: { from: object }): void,
 *   delete(object: object): void,
 *   Person(properties: object): Person,
 *   Address(properties: object): JxaProperties<AddressValues>,
 * } & Record<'Email' | 'Phone' | 'Url', (properties: Labelled) => object>} Contacts
 */

const CLASSES = /** @type {const} */ ({ emails: 'Email', phones: 'Phone', urls: 'Url' });

/** @returns {Contacts} */
const contacts = () => Application('com.apple.AddressBook');

/** @param {Date | null} date */
function dayOf(date) {
  if (!date) return '';
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts
    .map((part) => String(part).padStart(2, '0'))
    .join('-')
    .replace(NO_YEAR, '--');
}

/** @type {(values: Values) => Labelled[]} */
function entriesOf(values) {
  const labels = values.label();
  return values.value().map((value, index) => ({ value: value ?? '', label: storedLabel(labels[index]) }));
}

/** @type {(addresses: Addresses) => PostalAddress[]} */
function addressesOf(addresses) {
  const labels = addresses.label();
  const columns = labels.length > 0 ? ADDRESS_PARTS.map((part) => addresses[part]()) : [];
  return labels.map((label, index) => {
    const [street = '', city = '', state = '', zip = '', country = ''] = columns.map((column) => column[index] ?? '');
    return { street, city, state, zip, country, label: storedLabel(label) };
  });
}

/**
 * @param {Person} person
 * @param {string[]} groupIds The groups that may be seen.
 * @returns {Fields}
 */
function fieldsOf(person, groupIds) {
  return {
    ...Object.fromEntries([
      ...TEXT_FIELDS.map((name) => [name, person[name]() ?? '']),
      ...LIST_FIELDS.map((name) => [name, entriesOf(person[name])]),
    ]),
    addresses: addressesOf(person.addresses),
    birthday: dayOf(person.birthDate()),
    groupIds: person.groups
      .id()
      .filter((id) => groupIds.includes(id))
      .sort(),
  };
}

/** @type {(values: Values, name: ListField, held: Labelled[], wanted: Labelled[]) => void} */
function editValues(values, name, held, wanted) {
  const app = contacts();
  const missing = [...wanted];
  const surplus = held.flatMap((entry, index) => {
    const match = missing.findIndex(({ value, label }) => value === entry.value && label === entry.label);
    if (match >= 0) missing.splice(match, 1);
    return match >= 0 ? [] : [index];
  });
  const ids = surplus.length > 0 ? values.id() : [];
  for (const entry of missing) values.push(app[CLASSES[name]](entry));
  for (const index of surplus) app.delete(values.byId(ids[index] ?? ''));
}

/**
 * An address that keeps its label is edited in place, so that the parts which scripting does not show stay with it.
 * @type {(addresses: Addresses, held: PostalAddress[], wanted: PostalAddress[]) => void}
 */
function editAddresses(addresses, held, wanted) {
  /** @type {(a: PostalAddress, b: PostalAddress) => boolean} */
  const isSame = (a, b) => a.label === b.label && ADDRESS_PARTS.every((part) => a[part] === b[part]);
  const missing = wanted.filter((address) => !held.some((each) => isSame(each, address)));
  const stale = held.filter((address) => !wanted.some((each) => isSame(each, address)));
  const ids = stale.length > 0 ? addresses.id() : [];
  for (const old of stale) {
    const target = addresses.byId(ids[held.indexOf(old)] ?? '');
    const index = missing.findIndex(({ label }) => label === old.label);
    const [next] = index < 0 ? [] : missing.splice(index, 1);
    if (!next) contacts().delete(target);
    else for (const part of ADDRESS_PARTS) if (next[part] !== old[part]) set(target, part, next[part]);
  }
  for (const address of missing)
    addresses.push(contacts().Address(Object.fromEntries(Object.entries(address).filter(([, value]) => value))));
}

/**
 * Changes only the fields that differ.
 * @type {(person: Person, held: Fields, wanted: Fields) => void}
 */
function edit(person, held, wanted) {
  const app = contacts();
  // Assigning null can fail, and Contacts takes empty text for none.
  for (const name of TEXT_FIELDS) if (wanted[name] !== held[name]) set(person, name, wanted[name]);
  if (wanted.birthday && wanted.birthday !== held.birthday) {
    const [year = 0, month = 0, day = 0] = wanted.birthday.replace(/^--/, NO_YEAR).split('-').map(Number);
    set(person, 'birthDate', new Date(year, month - 1, day, 12));
  }
  for (const name of LIST_FIELDS) editValues(person[name], name, held[name], wanted[name]);
  editAddresses(person.addresses, held.addresses ?? [], wanted.addresses ?? []);
  for (const id of held.groupIds) if (!wanted.groupIds.includes(id)) app.remove(person, { from: app.groups.byId(id) });
}

/**
 * Adds a card to groups. This change goes first, because Contacts may refuse it: a card cannot join another account's
 * group.
 * @type {(person: Person, ids: string[]) => void}
 */
function join(person, ids) {
  for (const id of ids) contacts().add(person, { to: contacts().groups.byId(id) });
}

/** A read shows a change whether or not it was stored, so only `unsaved` proves the save. */
function save() {
  contacts().save();
  if (contacts().unsaved()) throw new Error('Not saved');
}

/** @type {(id: string) => Person} */
const personWith = (id) => contacts().people.byId(id.includes(':') ? id : `${id}:ABPerson`);

export default defineScript({
  /** @param {{ id: string, groupIds: string[] }} request */
  read: ({ id, groupIds }) => ifExists(() => fieldsOf(personWith(id), groupIds)) ?? null,

  /**
   * @param {{ wanted: Fields, groupIds: string[] }} request
   * @returns {Saved | Refusal}
   */
  create({ wanted, groupIds }) {
    const app = contacts();
    // Saving would also commit whatever the user has half typed.
    if (app.unsaved()) return { refused: 'unsaved' };
    const person = app.Person({ company: Boolean(wanted.organization) && !wanted.firstName && !wanted.lastName });
    aboutToChange();
    app.people.push(person);
    let hasJoined = false;
    try {
      join(person, wanted.groupIds);
      hasJoined = true;
      edit(person, fieldsOf(person, groupIds), wanted);
    } catch (error) {
      // Left alone, half a card would be stored by the next save.
      app.delete(person);
      app.save();
      if (hasJoined) throw error;
      return { refused: 'group' };
    }
    save();
    return { id: person.id(), fields: fieldsOf(person, groupIds) };
  },

  /**
   * @param {{ id: string, held: Fields, wanted: Fields, groupIds: string[] }} request
   * @returns {Saved | Refusal}
   */
  update({ id, held, wanted, groupIds }) {
    const app = contacts();
    if (app.unsaved()) return { refused: 'unsaved' };
    const person = personWith(id);
    if (JSON.stringify(fieldsOf(person, groupIds)) !== JSON.stringify(held)) return { refused: 'changed' };
    aboutToChange();
    join(
      person,
      wanted.groupIds.filter((each) => !held.groupIds.includes(each)),
    );
    edit(person, held, wanted);
    save();
    return { id, fields: fieldsOf(person, groupIds) };
  },
});
