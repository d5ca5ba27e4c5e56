/** Alice and Bob, on a server that delivers invitations: Cyrus, or your own. The tests empty both users' calendars. */
import { afterAll, beforeAll, beforeEach, expect } from 'vitest';
import { cyrusUser, lacksCyrus } from '../support/cyrus.ts';
import { hasOwnServer, ownUser } from '../support/dav-user.ts';
import { confirming, launch } from '../support/product.ts';
import { TOOL } from './support.ts';

export const isCyrus = !hasOwnServer;
export const lacksServer = () => isCyrus && lacksCyrus();
export const WEEKLY = {
  action: 'create',
  title: 'Weekly',
  startDate: '2027-03-03T09:00',
  recurrence: { frequency: 'weekly', endDate: '2027-03-24' },
};
export const ALL = { span: 'all-events' };
export const SECOND = { occurrenceDate: '2027-03-10' };
export const THIRD = { occurrenceDate: '2027-03-17' };
export const LATER = { ...THIRD, span: 'future-events' };

/** Gives a user the product, in a client that says yes to every form. A reply's `asked` holds the forms that it took. */
export async function withProduct(user) {
  const forms = [];
  user.server = await launch({ env: user.env, onForm: ({ message }) => forms.push(message) && confirming() });
  user.call = async (tool, input) => {
    forms.length = 0;
    return { ...(await user.server.call(tool, input)), asked: [...forms] };
  };
  user.update = (id, fields) => user.call(TOOL, { action: 'update', id, ...fields });
  user.delete = (id, fields) => user.call(TOOL, { action: 'delete', id, ...fields });
  user.undo = ({ changeId }) => user.call('history', { action: 'undo', id: changeId });
  return user;
}

export function twoPeople() {
  const people = {
    /** Alice organises a meeting, and Bob accepts it. */
    async meet(fields) {
      const { alice, bob } = people;
      const [{ id }] = (await alice.call(TOOL, { ...WEEKLY, attendees: [bob.address], ...fields })).records;
      await bob.update(id, { ...ALL, response: 'accepted' });
      return id;
    },
    /** Checks that both hold the same occurrences and the same answers of Bob's, and returns them. */
    async agreed(note) {
      const { alice, bob } = people;
      const [hers, his] = await Promise.all([alice.occurrences(bob), bob.occurrences(bob)]);
      // A guest who deletes an occurrence has declined it.
      const isDeleted = ({ start, answer }) => answer === 'DECLINED' && !his.some((each) => each.start === start);
      expect(his, note).toEqual(hers.filter((each) => !isDeleted(each)));
      return hers;
    },
  };
  beforeAll(async () => {
    for (const [index, name] of ['alice', 'bob'].entries())
      people[name] = await withProduct(await (isCyrus ? cyrusUser(name) : ownUser(index)));
  });
  beforeEach(async () => {
    for (const user of [people.alice, people.bob])
      for (const { path } of await user.files()) await user.send('DELETE', path);
  });
  afterAll(() => Promise.all([people.alice?.server.close(), people.bob?.server.close()]));
  return people;
}
