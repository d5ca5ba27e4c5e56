/** Random writes and undos by an organiser and a guest. The copies must agree until a reply says that they may not. */
import { describe, expect, test } from 'vitest';
import { ALL, lacksServer, twoPeople } from './meeting.ts';
import { TOOL } from './support.ts';

/** TEST_SEEDS gives others. Each of these once left the copies apart on Cyrus. */
const SEEDS = (process.env.TEST_SEEDS ?? '1 7 13 15 21 29 39 74 98').split(/\s+/).map(Number);
const STEPS = 6;
const LATER = { span: 'future-events' };
const DELETE = { action: 'delete' };

/** Each is applied to a random occurrence. */
const WRITES = {
  alice: [
    ...[{ shift: '2h' }, { shift: '1d' }, { title: 'Special' }, { alarms: [5] }, DELETE],
    ...[{ shift: '1h' }, { shift: '1d' }, { location: 'Hall' }].map((fields) => ({ ...ALL, ...fields })),
    ...[{ shift: '30m' }, { title: 'Later' }, DELETE].map((fields) => ({ ...LATER, ...fields })),
    { ...ALL, recurrence: { frequency: 'weekly', interval: 2, endDate: '2027-04-07' } },
  ],
  bob: [
    ...[{ response: 'declined' }, { response: 'tentative' }, { alarms: [10] }, DELETE],
    ...[{ response: 'accepted' }, { alarms: [15] }].map((fields) => ({ ...ALL, ...fields })),
  ],
};

function picker(seed) {
  let state = seed * 7_919;
  return (list) => {
    state = (state * 48_271) % 2_147_483_647;
    return list[state % list.length];
  };
}

describe.skipIf(lacksServer())('a weekly meeting', () => {
  const people = twoPeople();

  test.each(SEEDS)('with the seed %i', async (seed) => {
    const pick = picker(seed);
    await people.meet();
    const story = [];
    let last;
    for (let step = 0; step < STEPS; step++) {
      const isUndo = last?.reply.changeId && !last.input.response && pick([true, false]);
      const name = isUndo ? last.name : pick(['alice', 'alice', 'bob']);
      const [user, other] = name === 'alice' ? [people.alice, people.bob] : [people.bob, people.alice];
      const target = pick(await user.server.all(TOOL, { startDate: '2027-03-01', endDate: '2027-04-30' }));
      if (!target && !isUndo) return;
      const fields = isUndo ? {} : pick(WRITES[name]);
      const occurrenceDate = fields.span === ALL.span ? undefined : target?.occurrenceDate;
      const input = { action: 'update', id: target?.id, occurrenceDate, ...fields };
      story.push(`${name} ${isUndo ? 'undoes' : JSON.stringify(input)}`);
      const inbox = await other.inbox();
      const reply = await (isUndo ? user.undo(last.reply) : user.call(TOOL, input)).catch((error) => {
        // The product may refuse a write, but the server must not.
        expect(error.message, story.join('\n')).toMatch(/failed: (?!.*CalDAV server)(invalid_input|unsupported)/);
        return { asked: [] };
      });
      if (reply.asked.length === 0) expect(await other.inbox(), story.join('\n')).toEqual(inbox);
      if (/only this copy/i.test(reply.warnings?.join())) return;
      await people.agreed(story.join('\n'));
      last = isUndo ? undefined : { name, input, reply };
    }
  });
});
