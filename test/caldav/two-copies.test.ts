/** Every write to a meeting, and its undo, judged by what the other person holds on a real server. */
import { describe, expect, test } from 'vitest';
import { serve } from '../support/product.ts';
import { ALL, isCyrus, LATER, lacksServer, SECOND, THIRD, twoPeople } from './meeting.ts';
import { TOOL } from './support.ts';

const DELETE = Symbol('delete');
const MOVED = { ...SECOND, startDate: '2027-03-11T11:00' };
const write = (user, id, { [DELETE]: isDelete, ...fields }) => (isDelete ? user.delete : user.update)(id, fields);
const deleting = (fields) => ({ ...fields, [DELETE]: true });
const withoutAnswers = (occurrences) => occurrences.map(({ answer, ...rest }) => rest);

const BY_ORGANIZER = {
  'moves one occurrence': MOVED,
  'renames one occurrence': { ...THIRD, title: 'Special' },
  'deletes one occurrence': deleting(SECOND),
  'renames the series': { ...ALL, title: 'Renamed', location: 'Room 2' },
  'shifts the series': { ...ALL, shift: '1h' },
  'shortens the series': { ...ALL, recurrence: { frequency: 'weekly', endDate: '2027-03-17' } },
  'moves the later occurrences': { ...LATER, startDate: '2027-03-17T14:00' },
  'deletes the later occurrences': deleting(LATER),
  'deletes the series': deleting(ALL),
};

const BY_GUEST = {
  'sets an alarm on the series': { ...ALL, alarms: [10] },
  'sets an alarm on one occurrence': { ...SECOND, alarms: [10] },
  'shows one occurrence as free': { ...THIRD, availability: 'free' },
  'deletes one occurrence': deleting(SECOND),
  'deletes the series': deleting(ALL),
};

describe.skipIf(lacksServer())('a weekly meeting that Alice organises and Bob has accepted', () => {
  const people = twoPeople();

  /**
   * Makes a write, which must ask for consent if a message goes out. Returns its reply if both copies then agree. They
   * may differ only where the reply says so, which Cyrus never needs.
   */
  async function checked(other, call) {
    const inbox = await other.inbox();
    const reply = await call();
    if (reply.asked.length === 0) expect(await other.inbox(), 'a message without consent').toEqual(inbox);
    const mayDiffer = !isCyrus && /only this copy/i.test(reply.warnings?.join());
    return people.agreed().then(
      () => reply,
      (difference) => (mayDiffer ? undefined : Promise.reject(difference)),
    );
  }

  describe.each([
    ['as first sent', undefined],
    ['with one occurrence moved', MOVED],
  ])('%s', (_, earlier) => {
    async function start() {
      const { alice, bob } = people;
      const id = await people.meet();
      if (earlier) {
        await alice.update(id, earlier);
        await bob.update(id, { ...SECOND, response: 'accepted' });
      }
      return { alice, bob, id, first: await alice.occurrences(bob) };
    }

    test.for(Object.entries(BY_ORGANIZER))('Alice %s, and undoes it', async ([, fields], { skip }) => {
      const { alice, bob, id, first } = await start();
      const again = earlier && fields === MOVED && { startDate: '2027-03-12T08:00' };
      const reply = await checked(bob, () => write(alice, id, { ...fields, ...again }));
      skip(!reply, 'The reply says that only this copy changed.');
      expect(withoutAnswers(await bob.occurrences(bob))).not.toEqual(withoutAnswers(first));
      skip(!(await checked(bob, () => alice.undo(reply))), 'The undo says that only this copy changed.');
      expect(withoutAnswers(await bob.occurrences(bob))).toEqual(withoutAnswers(first));
    });

    test.for(Object.entries(BY_GUEST))('Bob %s, and undoes it', async ([, fields], { skip }) => {
      const { alice, bob, id, first } = await start();
      const reply = await checked(alice, () => write(bob, id, fields));
      skip(!reply, 'The reply says that only this copy changed.');
      if (!fields[DELETE]) expect(await alice.occurrences(bob)).toEqual(first);
      skip(!(await checked(alice, () => bob.undo(reply))), 'The undo says that only this copy changed.');
      expect([await alice.occurrences(bob), await bob.occurrences(bob)]).toEqual([first, first]);
    });

    test.for([
      ['one occurrence', THIRD, 1],
      ['the series', ALL, 4],
    ])('Bob declines %s, and then accepts it', async ([, reach, count], { skip }) => {
      const { alice, bob, id, first } = await start();
      const answer = (response) => checked(alice, () => bob.update(id, { ...reach, response }));
      skip(!(await answer('declined')), 'The reply says that only this copy changed.');
      expect((await alice.occurrences(bob)).filter(({ answer }) => answer === 'DECLINED')).toHaveLength(count);
      skip(!(await answer('accepted')), 'The reply says that only this copy changed.');
      expect(await alice.occurrences(bob)).toEqual(first);
    });

    test.each([
      ['the series', ALL],
      ['one occurrence', SECOND],
    ])("Alice's alarm on %s changes nothing for Bob", async (_, reach) => {
      const { alice, bob, id, first } = await start();
      const reply = await checked(bob, () => alice.update(id, { ...reach, alarms: [10] }));
      if (reply) await checked(bob, () => alice.undo(reply));
      expect(await bob.occurrences(bob)).toEqual(first);
    });
  });

  test('Bob can answer after Alice has updated the meeting', async () => {
    const { alice, bob } = people;
    const id = await people.meet({ availability: 'busy' });
    await alice.update(id, { ...ALL, shift: '1h' });
    await bob.update(id, { ...ALL, response: 'tentative' });
    expect((await people.agreed()).map(({ answer }) => answer)).toEqual(Array(4).fill('TENTATIVE'));
  });

  test('Bob is refused what only Alice may change, and is told what he can do', async () => {
    const { alice, bob } = people;
    const id = await people.meet();
    const state = () => Promise.all([alice.inbox(), alice.files(), bob.files()]);
    const first = await state();
    for (const input of [
      { action: 'update', ...ALL, shift: '1h' },
      { action: 'update', ...MOVED },
      { action: 'update', ...ALL, title: 'Mine' },
      { action: 'update', ...ALL, recurrence: { frequency: 'weekly', endDate: '2027-03-17' } },
      { action: 'update', ...ALL, attendees: ['carol@example.test'] },
      { action: 'update', ...LATER, alarms: [5] },
      { action: 'delete', ...LATER },
    ])
      expect(await bob.server.refusal(TOOL, { id, ...input })).toMatch(/^unsupported: Someone else.*A guest can/);
    expect(await state()).toEqual(first);
  });

  test('without consent, nothing reaches the other person', async () => {
    const { alice, bob } = people;
    const id = await people.meet();
    const state = () => Promise.all([alice, bob].flatMap((user) => [user.inbox(), user.files()]));
    const first = await state();
    for (const [user, inputs] of [
      [alice, Object.values(BY_ORGANIZER)],
      [bob, [deleting(SECOND), deleting(ALL), { ...ALL, response: 'declined' }, { ...SECOND, alarms: [5] }]],
    ]) {
      const formless = await serve({ env: user.env });
      for (const { [DELETE]: isDelete, ...fields } of inputs) {
        const input = { action: isDelete ? 'delete' : 'update', id, ...fields };
        expect(await formless.refusal(TOOL, input)).toMatch(/^consent_required/);
      }
    }
    expect(await state()).toEqual(first);
  });

  test('a guest whom the server could not reach is named, and not reported as invited', async ({ skip }) => {
    const { alice, bob } = people;
    const id = await people.meet();
    const stranger = 'nobody@elsewhere.test';
    const reply = await alice.update(id, { ...ALL, attendees: [stranger] });
    const [{ text }] = await alice.files();
    skip(!isCyrus && !/SCHEDULE-STATUS="?[35]/.test(text), 'The server does not say that it failed.');
    expect(reply.warnings).toContainEqual(expect.stringContaining(`did not reach "${stranger}"`));
    expect(reply.warnings.join()).not.toContain(bob.address);
    expect(reply.records[0].invited).toEqual([]);
  });

  test('deleting a calendar cancels its meetings, and undo sends them again', async () => {
    const { alice, bob } = people;
    const name = `Project ${Date.now()}`;
    await alice.call('calendar_calendars', { action: 'create', name });
    await people.meet({ targetCalendar: name });
    const first = withoutAnswers(await people.agreed());
    const reply = await alice.call('calendar_calendars', { action: 'delete', name });
    expect(await bob.occurrences(bob)).toEqual([]);
    await alice.undo(reply);
    expect(withoutAnswers(await bob.occurrences(bob))).toEqual(first);
    await alice.call('calendar_calendars', { action: 'delete', name });
  });
});
