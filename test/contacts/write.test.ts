import { describe, expect, test } from 'vitest';
import { slowTest } from '../support/extent.ts';
import { onMac } from '../support/osascript.ts';
import { contactsWorld } from './world.ts';

const ANN = {
  firstName: 'Ann',
  nickname: 'Annie',
  organization: 'Old Co',
  birthday: '1990-03-10',
  emails: [{ value: 'ann@example.com', label: '_$!<Home>!$_' }],
  phones: ['+44 20 7946 0958', '555-0142'],
  address: ['1 High St', 'Leeds'],
  note: 'zqnote',
};

describe.skipIf(onMac)('contacts', () => {
  test('changing the company touches nothing else, and the note is never read', async () => {
    const { cloud, serve, osascript } = contactsWorld();
    const id = cloud.addCard(ANN);
    const server = await serve();
    const before = await server.read(id);
    expect(
      (await server.contacts('update', { id, organization: 'New Co', firstName: '', emails: [] })).changed,
    ).toEqual(['organization']);
    expect(await server.read(id)).toEqual({ ...before, organization: 'New Co' });
    expect(osascript.events('contacts').filter((event) => !/^get (?!.*note)/.test(event))).toEqual([
      'set person.organization',
      'command save',
    ]);
    expect(JSON.stringify(await server.all('history', { detail: true }))).toMatch(/^(?!.*zqnote).*New Co/);
  });

  test('update adds without dropping or doubling, and a later server undoes it', async () => {
    const { cloud, serve, osascript } = contactsWorld();
    const id = cloud.addCard(ANN);
    const server = await serve();
    const before = await server.read(id);
    const input = {
      id,
      emails: ['ANN@example.com', { value: 'ann@work.example', label: 'Work' }],
      phones: ['020 7946 0958'],
      remove: ['555 0142'],
      clear: ['nickname'],
      birthday: '--12-31',
      group: 'Club',
    };
    await server.contacts('update', { ...input, dryRun: true });
    expect(osascript.events('contacts').filter((event) => !event.startsWith('get'))).toEqual([]);
    const { changeId } = await server.contacts('update', input);
    expect(await server.read(id)).toEqual({
      ...before,
      nickname: undefined,
      birthday: '--12-31',
      emails: [...before.emails, { value: 'ann@work.example', label: 'work' }],
      phones: [{ value: '+44 20 7946 0958' }],
      groups: ['Club'],
    });
    const undone = await (await serve()).undo(changeId);
    expect(await server.read(id)).toEqual(before);
    await server.undo(undone.changeId);
    expect((await server.read(id)).groups).toEqual(['Club']);
  });

  test('undo refuses a field that has changed since, and says that a new birthday stays', async () => {
    const { cloud, serve } = contactsWorld();
    const id = cloud.addCard({ firstName: 'Bo' });
    const server = await serve();
    const { changeId } = await server.contacts('update', { id, jobTitle: 'Cook', birthday: '2001-01-01' });
    const retitle = (title) => cloud.all('UPDATE ZABCDRECORD SET ZJOBTITLE = ? WHERE ZUNIQUEID = ?', title, id);
    retitle('Chef');
    expect(await server.refusal('history', { action: 'undo', id: changeId })).toMatch(
      /^conflict.*"Cook" and is now "Chef"/,
    );
    retitle('Cook');
    expect((await server.undo(changeId)).warnings).toEqual([expect.stringMatching(/birthday/)]);
    expect(await server.read(id)).toEqual({ id, name: 'Bo', firstName: 'Bo', birthday: '2001-01-01' });
  });

  test.each(['Pacific/Auckland', 'America/Los_Angeles'])('create stores text as given, in %s', async (TZ) => {
    const server = await contactsWorld().serve({ TZ });
    const card = { firstName: '"); x(" 🙂', birthday: '--02-29', phones: [{ value: '555-0142', label: 'mobile' }] };
    const { records, changeId } = await server.contacts('create', card);
    expect(await server.read(records[0].id)).toMatchObject(card);
    expect((await server.contacts('create', { ...card, dryRun: true })).warnings[0]).toMatch(/duplicate/);
    expect(await server.refusal('history', { action: 'undo', id: changeId })).toMatch(/^unsupported/);
  });

  slowTest('what cannot be done is refused, and leaves nothing behind', async () => {
    const { cloud, serve, osascript } = contactsWorld();
    const id = cloud.addCard(ANN);
    const { refused, names } = await serve();
    for (const input of [
      { jobTitle: 'Nobody' },
      { firstName: 'A', birthday: '2023-02-29' },
      { emails: ['nope'] },
      { phones: ['none'] },
    ])
      expect(await refused('create', input)).toMatch(/^invalid_input/);
    expect(await refused('update', { id, firstName: '' })).toMatch(/Nothing to update/);
    expect(await refused('update', { id, remove: ['x@example.com'] })).toMatch(/not on this card/);
    expect(await refused('update', { id, group: 'Team' })).toMatch(/another account/);
    expect(await refused('create', { firstName: 'New', group: 'Team' })).toMatch(/^not_saved.*default account/);
    expect([await names({}), osascript.state('contacts').unsaved]).toEqual([['Ann'], false]);
    osascript.disturb('contacts', { on: 'set person', ignored: true, times: 1 });
    expect(await refused('update', { id, jobTitle: 'Cook' })).toMatch(/^not_saved.*jobTitle/);
    osascript.disturb('contacts', { on: 'command save', ignored: true, times: 1 });
    expect(await refused('update', { id, jobTitle: 'Cook' })).toMatch(/^outcome_unknown/);
    expect(await refused('update', { id, jobTitle: 'Cook' })).toMatch(/^conflict.*unsaved edit/);
  });

  slowTest('under an allowlist, hidden cards and groups answer as unknown ones, even when linked', async () => {
    const { cloud, work, groups, serve, osascript } = contactsWorld();
    const secret = {
      firstName: 'zqx',
      emails: ['zqx@example.com'],
      phones: ['555-0199'],
      note: 'zqx',
      birthday: '1990-03-10',
      address: ['9 zqx Rd', 'Hull'],
    };
    const id = cloud.addCard({ firstName: 'Ann', linkId: 'L', groups: [groups.friends, groups.club] });
    const hidden = [
      work.addCard({ ...secret, linkId: 'L', isPreferred: true, groups: [groups.team] }),
      cloud.addCard(secret),
    ];
    const { changeId } = await (await serve()).contacts('update', { id: hidden[1], jobTitle: 'zqx' });
    const earlierRuns = osascript.runs().length;
    const server = await serve({ CONTACTS_GROUPS: 'Friends', LOG_LEVEL: 'trace' });
    const seen = [];
    async function answer(input, name) {
      const { content } = await server.raw('contacts', input);
      seen.push(JSON.stringify(content).replaceAll(`'${name}'`, 'NAME'));
      return seen.at(-1);
    }
    for (const input of [
      { action: 'read' },
      { action: 'update', jobTitle: 'x' },
      { action: 'update', addresses: [{ city: 'York' }] },
      { action: 'update', removeGroup: 'Friends' },
    ])
      for (const each of hidden)
        expect(await answer({ ...input, id: each }, each)).toBe(await answer({ ...input, id: 'no' }, 'no'));
    for (const input of [{ action: 'search' }, { action: 'create', firstName: 'x' }, { action: 'update', id }])
      for (const group of ['Club', groups.team])
        expect(await answer({ ...input, group }, group)).toBe(await answer({ ...input, group: 'no' }, 'no'));
    for (const removeGroup of ['Club', groups.team])
      expect(await answer({ action: 'update', id, removeGroup }, removeGroup)).toBe(
        await answer({ action: 'update', id, removeGroup: 'no' }, 'no'),
      );
    for (const search of ['zq', '555-0199', 'Hull']) expect(await server.names({ search })).toEqual([]);
    for (const range of [{ birthdayFrom: '03-01' }, { birthdayFrom: '03-01', birthdayUntil: '03-31' }])
      expect((await server.contacts('search', range)).total).toBe(0);
    for (const input of [
      { action: 'search', detail: true },
      { action: 'groups' },
      { action: 'update', id, jobTitle: 'Cook', addresses: [{ city: 'York' }] },
    ])
      await answer(input);
    expect((await server.contacts('create', { firstName: 'zqx', dryRun: true })).warnings).toEqual([
      expect.stringMatching(/cannot be undone/),
    ]);
    expect((await server.contacts('create', { firstName: 'New' })).records[0].groups).toEqual(['Friends']);
    expect(await server.refusal('history', { action: 'undo', id: changeId })).toMatch(/^not_found/);
    const listed = await server.all('history', { detail: true });
    expect(listed).toHaveLength(2);
    seen.push(
      JSON.stringify([
        listed,
        osascript
          .runs()
          .slice(earlierRuns)
          .map(({ stdout }) => stdout),
      ]),
      server.stderr(),
    );
    expect(seen.filter((text) => new RegExp(`zqx|Club|Team|${groups.club}|${hidden[0]}`).test(text))).toEqual([]);
    expect((await (await serve()).read(id)).groups).toContain('Club');
    expect(await (await serve({ CONTACTS_GROUPS: 'Friends,Club' })).refused('create', { firstName: 'x' })).toMatch(
      /group: is required/,
    );
  });
});
