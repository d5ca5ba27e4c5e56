import { expect, test } from 'vitest';
import { contactsWorld } from '../contacts/world.ts';
import { LEAST_SCHEMA } from '../support/contacts-store.mjs';

const SCHEMA = `${LEAST_SCHEMA} ALTER TABLE ZABCDRECORD ADD ZCONTAINERWHERECONTACTISME;
  CREATE TABLE ZABCDRELATEDNAME (Z_PK INTEGER PRIMARY KEY, ZOWNER, ZLABEL, ZNAME);`;

test('a phone number finds the same number, and not its twin in another country', async () => {
  const { cloud, serve } = contactsWorld();
  const phones = {
    Dutch: '+31 6 12345678',
    French: '0033 6 12 34 56 78',
    Russian: '8 (916) 123-45-67',
    Roman: '+39 06 6988 4857',
    American: '(415) 555-0134',
  };
  for (const [firstName, phone] of Object.entries(phones)) cloud.addCard({ firstName, phones: [phone] });
  const { names } = await serve();
  for (const [search, found] of [
    ['+33 6 12 34 56 78', ['French']],
    ['+31612345678', ['Dutch']],
    ['33612345678', ['French']],
    ['+49 612345678', []],
    ['06 12345678', ['Dutch', 'French']],
    ['+7 916 123 45 67', ['Russian']],
    ['06 6988 4857', ['Roman']],
    ['tel:+1-415-555-0134', ['American']],
    ['1 415 555 0134', ['American']],
    ['+1 212 555 0134', []],
    ['dutch 5678', ['Dutch']],
    ['+31612345678 OR 4155550134', ['American', 'Dutch']],
  ])
    expect(await names({ search }), search).toEqual(found);
});

test('a job, a department, a note and a relation on my own card find a person, and say why', async () => {
  const { cloud, groups, serve } = contactsWorld(SCHEMA);
  const add = (card, group = groups.friends) => cloud.addCard({ ...card, groups: [group] });
  add({ firstName: 'Omar', jobTitle: 'Plumber', department: 'Repairs' });
  add({ firstName: 'Abe', note: 'Met in Oslo\nHis wife is a vet' });
  add({ firstName: 'Anna', lastName: 'Berg' });
  add({ firstName: 'Anna', lastName: 'Bergmann' });
  const me = cloud.rowOf(add({ firstName: 'Me' }, groups.club));
  cloud.all('UPDATE ZABCDRECORD SET ZCONTAINERWHERECONTACTISME = 1 WHERE Z_PK = ?', me);
  for (const [label, ZNAME] of Object.entries({ Spouse: 'Anna Berg', Mother: 'Rosa', Sister: 'Anna' }))
    cloud.insert('ZABCDRELATEDNAME', { ZOWNER: me, ZLABEL: `_$!<${label}>!$_`, ZNAME });
  const { contacts } = await serve();
  const search = (text) => contacts('search', { search: text });

  expect((await search('plumbers repairs')).records).toMatchObject([{ name: 'Omar', passage: 'Plumber, Repairs' }]);
  expect((await search('wife')).records).toMatchObject([
    { name: 'Anna Berg', relation: 'spouse' },
    { name: 'Abe', passage: 'His wife is a vet' },
  ]);
  expect((await search('my wife')).records).toMatchObject([{ name: 'Anna Berg' }]);
  expect((await search('mom')).warnings[0]).toContain('names "Rosa" as "mother", but no card has that name');
  expect(await search('sister')).toMatchObject({ total: 2, warnings: [expect.stringContaining('2 cards have')] });

  const withoutMe = await serve({ CONTACTS_GROUPS: 'Friends' });
  for (const word of ['spouse', 'mom'])
    expect((await withoutMe.contacts('search', { search: word })).warnings).toEqual([
      `Nothing matches "${word}" in what was searched.`,
    ]);
});
