import { describe, expect, test } from 'vitest';
import { sampled, slowTest } from '../support/extent.ts';
import { onMac } from '../support/osascript.ts';
import { contactsWorld } from './world.ts';

test('search ranks whole names, then beginnings, then the rest, and looks in addresses', async () => {
  const { cloud, serve } = contactsWorld();
  for (const [firstName, lastName] of [
    ['Johanna', 'Abel'],
    ['Annabel', 'Berg'],
    ['Anna', 'Weiß'],
  ])
    cloud.addCard({ firstName, lastName });
  cloud.addCard({ firstName: 'Omar', address: ['1 High St', 'Zürich'] });
  const { names } = await serve();
  expect(await names({ search: 'Anna' })).toEqual(['Anna Weiß', 'Annabel Berg', 'Johanna Abel']);
  expect(await names({ search: 'zurich high' })).toEqual(['Omar']);
});

test('one call lists the birthdays between two dates, soonest first, over the end of a year', async () => {
  const { cloud, groups, serve } = contactsWorld();
  const birthdays = { Jan: '1990-01-05', Dec: '1604-12-30', Leap: '2000-02-29', June: '1980-06-01', None: undefined };
  for (const [firstName, birthday] of Object.entries(birthdays))
    cloud.addCard({ firstName, birthday, groups: [groups.friends] });
  cloud.addCard({ firstName: 'Hidden', birthday: '1990-01-06' });
  const { contacts, names, refused } = await serve({ CONTACTS_GROUPS: 'Friends' });
  expect(await contacts('search', { birthdayFrom: '2030-12-20', birthdayUntil: '2031-02-28' })).toMatchObject({
    total: 3,
    records: [
      { name: 'Dec', birthday: '--12-30', nextBirthday: '2030-12-30' },
      { name: 'Jan', nextBirthday: '2031-01-05', turning: 41 },
      { name: 'Leap', birthday: '2000-02-29', nextBirthday: '2031-02-28' },
    ],
  });
  expect(await names({ birthdayFrom: '--12-01', birthdayUntil: '--01-31' })).toEqual(['Dec', 'Jan']);
  expect(await names({ birthdayFrom: '2030-05-01' })).toEqual(['June', 'Dec', 'Jan', 'Leap']);
  expect(await contacts('search', { birthdayFrom: 'june' })).toMatchObject({
    records: [{ name: 'June' }],
    window: { startDate: expect.stringMatching(/06-01$/), endDate: expect.stringMatching(/06-30$/) },
  });
  expect(await names({ birthdayFrom: 'december', birthdayUntil: 'january' })).toEqual(['Dec', 'Jan']);
  expect(await refused('search', { birthdayFrom: '2030-05-01', birthdayUntil: '2030-04-01' })).toContain('is before');
});

test('a search just after a commit sees new, renamed, linked and deleted cards, and edited values', async () => {
  const { cloud, work, serve } = contactsWorld();
  const ids = cloud.together(() =>
    Array.from({ length: 400 }, (_, index) =>
      cloud.addCard({
        firstName: `P${index}`,
        linkId: index === 200 ? 'L' : undefined,
        emails: [`p${index}@example.com`],
      }),
    ),
  );
  const { names } = await serve();
  expect(await names({ search: 'zora' })).toEqual([]);
  cloud.all("UPDATE ZABCDRECORD SET ZFIRSTNAME = 'Zora' WHERE ZUNIQUEID = ?", ids[5]);
  cloud.all("UPDATE ZABCDEMAILADDRESS SET ZADDRESS = 'zora@example.com' WHERE ZOWNER = ?", cloud.rowOf(ids[399]));
  work.addCard({ nickname: 'Zorana', linkId: 'L' });
  expect(await names({ search: 'zora' })).toEqual(['Zora', 'P200', 'P399']);
  cloud.all('DELETE FROM ZABCDRECORD WHERE ZUNIQUEID = ?', ids[300]);
  expect(await names({ search: 'p300' })).toEqual([]);
  cloud.all('DELETE FROM ZABCDEMAILADDRESS WHERE ZOWNER = ?', cloud.rowOf(ids[399]));
  cloud.addCard({ firstName: 'Zorro', groups: [cloud.addGroup('New')] });
  expect(await names({ search: 'zor' })).toEqual(['Zora', 'Zorro', 'P200']);
  expect(await names({ search: 'zor', group: 'New' })).toEqual(['Zorro']);
});

describe.skipIf(onMac)('writing contacts', () => {
  test.each(sampled([false, true]))(
    'changes, adds and removes an address, and undoes each (plain labels: %s)',
    async (plainLabels) => {
      const { cloud, serve, osascript } = contactsWorld();
      osascript.setState('contacts', { ...osascript.state('contacts'), plainLabels });
      const id = cloud.addCard({ firstName: 'Ann', address: ['1 High St', 'Leeds'] });
      const { contacts, read, refused, undo } = await serve();
      const home = { value: '1 High St, Leeds', label: 'home' };
      expect(await refused('update', { id, addresses: [{ street: '2 Low Rd' }] })).toMatch(/needs a label.*"home"/);
      for (const [input, addresses] of [
        [{ addresses: [{ label: 'home', street: '2 Low Rd' }] }, [{ ...home, value: '2 Low Rd, Leeds' }]],
        [{ addresses: [{ label: 'work', city: 'York', zip: 'Y1' }] }, [home, { value: 'York, Y1', label: 'work' }]],
        [{ remove: [home.value] }, undefined],
      ]) {
        const { changeId, changed } = await contacts('update', { id, ...input });
        expect([changed, (await read(id)).addresses]).toEqual([['addresses'], addresses]);
        await undo(changeId);
        expect((await read(id)).addresses).toEqual([home]);
      }
      expect(osascript.events('contacts')).toContain('set address.street');
      const phones = [
        { value: '555 0100', label: 'home fax' },
        { value: '555 0101', label: 'cabin' },
      ];
      expect((await contacts('update', { id, phones })).changed).toEqual(['phones']);
      expect((await contacts('update', { id, phones })).changed).toEqual([]);
    },
  );

  slowTest('takes a card out of a group and undoes that, but never out of sight', async () => {
    const { cloud, groups, serve } = contactsWorld();
    const id = cloud.addCard({ firstName: 'Ann', groups: [groups.friends, groups.club] });
    const { contacts, read, refused, undo } = await serve({ CONTACTS_GROUPS: 'Friends,Club' });
    const { changeId } = await contacts('update', { id, removeGroup: 'Club' });
    expect((await read(id)).groups).toEqual(['Friends']);
    expect(await refused('update', { id, removeGroup: 'Club' })).toContain('is not in "Club"');
    expect(await refused('update', { id, removeGroup: 'Friends' })).toMatch(/^forbidden/);
    await undo(changeId);
    expect((await read(id)).groups.toSorted()).toEqual(['Club', 'Friends']);
  });
});
