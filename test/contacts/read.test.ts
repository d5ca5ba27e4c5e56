import { expect, test } from 'vitest';
import { addressesOf, contactsWithEmails } from '../../src/apps/contacts/index.ts';
import { APPS } from '../../src/apps/definitions.ts';
import { readSettings } from '../../src/core/settings/settings.ts';
import { LEAST_SCHEMA } from '../support/contacts-store.mjs';
import { tempFolder } from '../support/product.ts';
import { cannotDenyDiskAccess, withoutDiskAccess } from '../support/sqlite.ts';
import { contactsWorld } from './world.ts';

test.each([
  ['the usual schema', undefined],
  ['other entity numbers and fewer columns', LEAST_SCHEMA],
])('search finds a card in any account and spelling, with its details, on %s', async (_, schema) => {
  const { top, cloud, work, groups, serve } = contactsWorld(schema);
  const zoe = { firstName: 'Zoë', lastName: 'O’Brien', emails: ['Zoe@Example.com'], phones: ['+44 (0)20 7946 0958'] };
  const id = cloud.addCard({ ...zoe, groups: [groups.friends] });
  work.addCard({ firstName: '太郎', lastName: '山田', phones: ['090-1234-0958'] });
  top.addCard({ organization: 'Acme', firstName: 'Wile', company: true, phones: ['555-0142 ext. 7'] });
  const { names, contacts } = await serve();
  expect(await contacts('search', { search: 'Zoë O’Brien' })).toMatchObject({
    provenance: { source: 'apple-contacts' },
    records: [{ id, name: 'Zoë O’Brien', emails: zoe.emails, phones: zoe.phones }],
  });
  for (const [name, searches] of Object.entries({
    'Zoë O’Brien': [
      "o'brien, ZOE",
      'zoe@example',
      '020 7946 0958',
      '+442079460958',
      '0044 20-7946-0958',
      '\u202a7946 0958\u202c',
    ],
    山田太郎: ['山田太郎', '太郎 山田', '+81 90 1234 0958', '０９０１２３４０９５８'],
    Acme: ['acme', 'wile', '+1 (415) 555-0142'],
  }))
    for (const search of searches) expect(await names({ search }), search).toEqual([name]);
  for (const search of ['+1 212 555 0958', '%', 'zoe acme']) expect(await names({ search }), search).toEqual([]);
  expect(await names({})).toEqual(['Acme', 'Zoë O’Brien', '山田太郎']);
  expect(await names({ group: 'friends' })).toEqual(['Zoë O’Brien']);
  work.addCard({ firstName: 'Zoe' });
  expect(await names({ search: 'zoe' })).toEqual(['Zoe', 'Zoë O’Brien']);
});

test.each(['Pacific/Kiritimati', 'Pacific/Pago_Pago'])(
  'linked cards come once, and birthdays keep their day in %s',
  async (TZ) => {
    const { cloud, work, groups, serve } = contactsWorld();
    const other = cloud.addCard({
      firstName: 'Bob',
      linkId: 'L',
      birthday: '1604-02-29',
      emails: ['BOB@example.com', { value: 'home@example.com', label: '_$!<Home>!$_' }],
      address: ['1 High St', 'Leeds'],
      note: 'Likes tea',
      groups: [groups.friends],
    });
    const id = work.addCard({
      firstName: 'Robert',
      linkId: 'L',
      isPreferred: true,
      emails: ['bob@example.com'],
      groups: [groups.team],
    });
    const [dated, plain] = [
      cloud.addCard({ firstName: 'Cy', birthday: '1969-12-31' }),
      cloud.addCard({ firstName: 'Di' }),
    ];
    const { names, read, contacts } = await serve({ TZ });
    expect(await names({ search: 'bob' })).toEqual(['Robert']);
    expect(await read(other)).toEqual({
      id,
      name: 'Robert',
      firstName: 'Robert',
      birthday: '--02-29',
      emails: [{ value: 'bob@example.com' }, { value: 'home@example.com', label: 'home' }],
      addresses: [{ value: '1 High St, Leeds', label: 'home' }],
      groups: ['Team', 'Friends'],
      linkedIds: [other],
      note: 'Likes tea',
    });
    expect((await read(dated.replace(':ABPerson', ''))).birthday).toBe('1969-12-31');
    expect(await read(plain)).toEqual({ id: plain, name: 'Di', firstName: 'Di' });
    expect((await contacts('groups')).records.map(({ name, contacts }) => [name, contacts])).toEqual([
      ['Club', 0],
      ['Friends', 1],
      ['Team', 1],
    ]);
    const secluded = await serve({}, { args: ['--private'] });
    expect((await secluded.read(id)).note).toBeUndefined();
  },
);

test('pages are small and complete', async () => {
  const { cloud, serve } = contactsWorld();
  cloud.together(() => Array.from({ length: 600 }, (_, n) => cloud.addCard({ firstName: `P${n}`, lastName: 'Same' })));
  const { contacts, names } = await serve();
  expect(Buffer.byteLength(JSON.stringify(await contacts('search', { limit: 500 })))).toBeLessThan(20_000);
  expect(new Set(await names({ limit: 500 })).size).toBe(600);
  const capped = await (await serve({ CONTACTS_MAX_RESULTS: '2' })).contacts('search', { limit: 9 });
  expect([capped.records.length, capped.total]).toEqual([2, 600]);
});

test('details that cannot be read are an error, as is a missing store', async () => {
  const { work, serve } = contactsWorld();
  work.database.exec('DROP TABLE ZABCDPHONENUMBER');
  expect(await (await serve()).refused('search')).toMatch(/^unknown_schema/);
  expect(await (await serve({ APPLE_EVENTS_LIBRARY: tempFolder() })).refused('search')).toMatch(/^store_missing/);
});

test.skipIf(cannotDenyDiskAccess())('a denial is an error that offers the narrower grant', async () => {
  const { library, serve } = contactsWorld();
  expect(await (await serve(withoutDiskAccess(library))).refused('search')).toMatch(/^disk_access_denied.*> Contacts/);
});

test('the look-ups for other tools follow the policy', async () => {
  const { cloud, groups, env } = contactsWorld();
  cloud.addCard({ firstName: 'Ann', emails: ['Ann@example.com'], groups: [groups.friends] });
  cloud.addCard({ firstName: 'Joann', emails: ['joann@example.com'], groups: [groups.friends] });
  cloud.addCard({ firstName: 'Hidden Ann', emails: ['ann@example.com'] });
  const contextFor = (more) => {
    const settings = readSettings(APPS, {}, { ...env, CONTACTS_GROUPS: 'Friends', ...more }, '');
    return { settings, policy: settings.policy, warn() {} };
  };
  expect(await addressesOf(contextFor(), 'ann')).toEqual([{ name: 'Ann', emails: ['Ann@example.com'] }]);
  expect(await contactsWithEmails(contextFor(), ['ANN@example.com'])).toMatchObject({
    total: 1,
    records: [{ name: 'Ann' }],
  });
  expect(await addressesOf(contextFor({ APPLE_EVENTS_APPS: 'reminders' }), 'ann')).toEqual([]);
});
