// The requests that write.
import assert from 'node:assert/strict';
import { day } from './data.mjs';
import { EVENTS, idsOf, sameTitles, sorted, TASKS } from './requests.mjs';

/** @typedef {import('./requests.mjs').Request} Request */
/** @typedef {import('./requests.mjs').Call} Call */

/** Each includes finding its items. They run in this order, after the questions. */
/** @type {(year: import('./year.mjs').Year) => Request[]} */
export function changes({ reminders, events, cloud }) {
  /** @type {(words: string, tool: string, input: object, expected: object) => Request} */
  const create = (words, tool, input, expected) => ({
    words,
    async ours(call) {
      const [record = {}] = (await call(tool, { action: 'create', ...input })).records;
      for (const [name, start] of Object.entries(expected))
        assert.ok(JSON.stringify(record[name]).includes(start), name);
    },
  });
  /** @type {(dueWithin: string, from: string, to: string) => (call: Call) => Promise<void>} */
  const peerUpdates = (dueWithin, from, to) => async (call) => {
    await call(TASKS, { action: 'read', dueWithin });
    for (const { id } of reminders.filter(({ isCompleted, due }) => !isCompleted && due && due >= from && due < to))
      await call(TASKS, { action: 'update', id, dueDate: `${day(2)} 23:59:00` });
  };
  let snooze = '';
  return [
    {
      words: 'Snooze the six overdue reminders two days',
      target: 500,
      async ours(call) {
        const overdue = await call(TASKS, { action: 'read', dueWithin: 'overdue' });
        const { records, changeId } = await call(TASKS, { action: 'update', ids: idsOf(overdue), shift: '2d' });
        /** @type {(record: Record<string, any>) => number} */
        const wall = ({ dueDate }) => Date.parse(`${dueDate.slice(0, 19)}Z`);
        assert.deepEqual(
          records.map(wall),
          overdue.records.map((record) => wall(record) + 2 * 86_400_000),
        );
        assert.equal(records.length, 6);
        snooze = changeId;
      },
      peer: peerUpdates('overdue', '', day(0)),
    },
    {
      words: 'Undo that',
      async ours(call) {
        const { records } = await call('history', { action: 'undo', id: snooze });
        const overdue = reminders.filter(({ isCompleted, due }) => !isCompleted && due && due < day(0));
        assert.deepEqual(
          sorted(records, 'dueDate').map((date) => date.slice(0, 19)),
          sorted(overdue, 'due'),
        );
      },
    },
    {
      words: 'Move what is due today to the day after tomorrow',
      async ours(call) {
        const ids = idsOf(await call(TASKS, { action: 'read', dueWithin: 'today' }));
        const { records } = await call(TASKS, { action: 'update', ids, dueDate: day(2) });
        assert.deepEqual(
          records.map(({ dueDate }) => dueDate.slice(0, 16)),
          Array(4).fill(`${day(2)}T23:59`),
        );
      },
      peer: peerUpdates('today', day(0), day(1)),
    },
    {
      words: 'I watered the plants',
      async ours(call) {
        const ids = idsOf(await call(TASKS, { action: 'read', search: 'water plants' }));
        const { records } = await call(TASKS, { action: 'update', ids, completed: true });
        assert.deepEqual(
          records.map(({ title, isCompleted }) => [title, isCompleted]),
          [['Water the plants', true]],
        );
      },
    },
    create(
      'Remind me to take the bins out when I get home',
      TASKS,
      { title: 'Take the bins out', targetList: 'Home', locationTrigger: { title: 'Home' } },
      { locationTrigger: '52.37' },
    ),
    create(
      'Remind me to pay the rent on the last day of each month',
      TASKS,
      {
        title: 'Pay the rent',
        targetList: 'Home',
        dueDate: 'last day of the month',
        recurrence: { frequency: 'monthly', daysOfMonth: [-1] },
      },
      { recurrenceRules: '[-1]' },
    ),
    create(
      'Remind me to send the timesheet on the last business day of each month',
      TASKS,
      {
        title: 'Send the timesheet',
        targetList: 'Work',
        dueDate: 'last business day',
        recurrence: { frequency: 'monthly', daysOfWeek: ['last business day'] },
      },
      { recurrenceRules: '"setPositions":[-1]' },
    ),
    create(
      'Remind me at nine tomorrow, Tokyo time',
      TASKS,
      { title: 'Ring the office', targetList: 'Work', dueDate: 'tomorrow 9am', timezone: 'Asia/Tokyo' },
      { timeZone: 'Asia/Tokyo' },
    ),
    create(
      'Lunch at noon on Friday',
      EVENTS,
      { title: 'Lunch', targetCalendar: 'Family', startDate: 'friday noon' },
      { startDate: 'T12:00', endDate: 'T13:00', weekday: 'Friday' },
    ),
    create(
      'A 20-minute call at seven next Monday, with a guest',
      EVENTS,
      {
        title: 'Call',
        targetCalendar: 'Work',
        startDate: 'next monday 7am',
        durationMinutes: 20,
        attendees: ['guest@example.com'],
      },
      { endDate: 'T07:20', attendees: 'guest@example.com' },
    ),
    {
      words: 'Push tomorrow afternoon by an hour',
      async ours(call) {
        const afternoon = await call(EVENTS, { action: 'read', startDate: 'tomorrow 1:30pm', endDate: 'tomorrow 6pm' });
        const { records } = await call(EVENTS, { action: 'update', ids: idsOf(afternoon), shift: '1h' });
        assert.deepEqual(
          records.map(({ startDate }) => startDate.slice(0, 16)),
          [`${day(1)}T15:00`, `${day(1)}T17:00`],
        );
      },
    },
    {
      words: 'Decline the first invitation',
      async ours(call) {
        const [id] = idsOf(await call(EVENTS, { action: 'read', myStatus: 'pending', limit: 1 }));
        await call(EVENTS, { action: 'update', id, response: 'declined' });
        const first = events.find(({ myStatus }) => myStatus === 'pending');
        assert.match(cloud.account.all().find(({ uid }) => uid === first?.id)?.text ?? '', /PARTSTAT=DECLINED/);
      },
    },
    {
      words: 'Clear out what I finished over eleven months ago',
      async ours(call) {
        const old = await call(TASKS, { action: 'read', completed: true, endDate: day(-335), limit: 500 });
        sameTitles(
          old,
          reminders.filter(({ completedOn }) => completedOn && completedOn <= day(-335)),
        );
        assert.equal((await call(TASKS, { action: 'delete', ids: idsOf(old) })).total, old.total);
      },
    },
  ];
}
