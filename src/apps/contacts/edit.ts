/** From a card and a call's arguments to the card that is wanted. */

import { AppError, invalidInput, quote } from '../../core/errors.ts';
import { findByName, matchName } from '../../core/names.ts';
import { clearedFields } from '../items/edits.ts';
import type { AddressBook } from './address-book.ts';
import { editedAddresses, isAddress } from './addresses.ts';
import type { UpdateInput } from './inputs.ts';
import {
  type ContactFields,
  type Labelled,
  LIST_FIELDS,
  type ListField,
  NO_YEAR,
  storedLabel,
  TEXT_FIELDS,
} from './model.ts';
import { displayName } from './record.ts';
import type { Card } from './source.ts';
import { isSameValue } from './values.ts';

export const BLANK_CONTACT: ContactFields = {
  firstName: '',
  middleName: '',
  lastName: '',
  nickname: '',
  organization: '',
  department: '',
  jobTitle: '',
  emails: [],
  phones: [],
  urls: [],
  addresses: [],
  birthday: '',
  groupIds: [],
};

/** A value that the card has is not added twice; given with a label, it takes that label. */
function withAdded(field: ListField, held: Labelled[], given: Labelled[] = []): Labelled[] {
  const entries = [...held];
  for (const { value, label } of given) {
    const index = entries.findIndex((entry) => isSameValue(field, entry.value, value));
    const known = entries[index];
    if (!known) entries.push({ value, label: storedLabel(label ?? 'other') });
    else if (label) entries[index] = { value: known.value, label: storedLabel(label) };
  }
  return entries;
}

function groupIdFor({ groups }: AddressBook, name: string, card?: Card): string {
  const own = matchName(
    groups.filter(({ source }) => source === card?.source),
    name,
  );
  const group = findByName(own.length > 0 ? own : groups, name, 'Group');
  if (card && group.source !== card.source)
    throw new AppError(
      'unsupported',
      `The group ${quote(group.title)} is in another account, so this card cannot join it.`,
    );
  return group.id;
}

function groupsWithout({ groups }: AddressBook, held: ContactFields, name: string): string[] {
  const joined = groups.filter(({ id }) => held.groupIds.includes(id));
  if (matchName(joined, name).length === 0 && matchName(groups, name).length > 0)
    throw invalidInput('removeGroup', `this card is not in ${quote(name)}. If the contact has linkedIds, try those.`);
  const { id } = findByName(joined, name, 'Group');
  return held.groupIds.filter((each) => each !== id);
}

export function editedContact(
  book: AddressBook,
  held: ContactFields,
  input: Omit<UpdateInput, 'id'>,
  card?: Card,
): ContactFields {
  const wanted = { ...held, birthday: input.birthday?.replace(NO_YEAR, '--') ?? held.birthday };
  const cleared = clearedFields(input, {});
  for (const name of TEXT_FIELDS) wanted[name] = cleared.has(name) ? '' : (input[name] ?? held[name]);
  const { remove = [] } = input;
  const { addresses = [] } = held;
  const absent = remove.find(
    (value) =>
      !addresses.some((address) => isAddress(address, value)) &&
      !LIST_FIELDS.some((name) => held[name].some((entry) => isSameValue(name, entry.value, value))),
  );
  if (absent)
    throw invalidInput('remove', `${quote(absent)} is not on this card. If the contact has linkedIds, try those.`);
  for (const name of LIST_FIELDS) {
    const staying = held[name].filter((entry) => !remove.some((value) => isSameValue(name, entry.value, value)));
    wanted[name] = withAdded(name, staying, input[name]);
  }
  const kept = addresses.filter((address) => !remove.some((value) => isAddress(address, value)));
  wanted.addresses = editedAddresses(kept, input.addresses);
  if (input.removeGroup) wanted.groupIds = groupsWithout(book, held, input.removeGroup);
  if (input.group) wanted.groupIds = [...new Set([...wanted.groupIds, groupIdFor(book, input.group, card)])].sort();
  if (!displayName(wanted) && (!card || displayName(held)))
    throw invalidInput('firstName', 'a contact needs a name, an organization, an e-mail address or a phone number.');
  return wanted;
}
