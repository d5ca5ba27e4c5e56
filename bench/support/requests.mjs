// Requests in plain words, each with the calls that answer it and a check against the generated data.
import assert from 'node:assert/strict';
import { day } from './data.mjs';

/** @typedef {import('./product.mjs').Result} Result */
/** @typedef {(tool: string, input: Record<string, unknown>) => Promise<Result>} Call */
/**
 * @typedef {object} Request
 * @property {string} words
 * @property {(call: Call) => Promise<unknown>} ours Throws if the answer is wrong.
 * @property {(call: Call) => Promise<unknown>} [peer] The peer's calls, where it can do it.
 * @property {import('./year.mjs').Event[]} [peerEvents] What the peer's helper would find for them.
 * @property {import('./year.mjs').Reminder[]} [peerReminders] The same, if not all reminders.
 * @property {number} [target] The most tokens for the last reply.
 */

const [TASKS, EVENTS] = ['reminders_tasks', 'calendar_events'];

/** @type {(from: number, to?: number) => { startDate: string, endDate: string }} */
const days = (from, to = from) => ({ startDate: day(from), endDate: day(to) });
/** @type {(items: Record<string, any>[], name?: string) => any[]} */
const sorted = (items, name = 'title') => items.map((item) => item[name]).sort();
/** @type {(result: Result) => string[]} */
const idsOf = ({ records }) => records.map(({ id }) => id);

/** @type {(result: Result, expected: Record<string, any>[]) => void} */
function sameTitles({ records, nextCursor }, expected) {
  assert.ok(expected.length > 0, 'The generated data has nothing for this request.');
  assert.deepEqual([sorted(records), nextCursor], [sorted(expected), undefined]);
}

/** @type {(events: import('./year.mjs').Event[], from: number, to?: number) => import('./year.mjs').Event[]} */
const within = (events, from, to = from) => events.filter(({ start }) => start >= day(from) && start < day(to + 1));

/** @type {(year: import('./year.mjs').Year) => Request[]} */
export function questions({ reminders, events }) {
  const open = reminders.filter(({ isCompleted }) => !isCompleted);
  /** @type {(words: string, input: object, expected: object[], peer?: object, target?: number) => Request} */
  const ofReminders = (words, input, expected, peer = input, target = undefined) => ({
    words,
    target,
    ours: async (call) => sameTitles(await call(TASKS, { action: 'read', ...input }), expected),
    peer: (call) => call(TASKS, { action: 'read', ...peer }),
  });
  /** @type {(from: number, to: number) => Partial<Request>} */
  const peerReads = (from, to) => ({
    peerEvents: within(events, from, to),
    peer: (call) => call(EVENTS, { action: 'read', ...days(from, to + 1) }),
  });
  /** @type {(words: string, input: object, expected: object[], peer?: Partial<Request>) => Request} */
  const ofEvents = (words, input, expected, peer) => ({
    words,
    ours: async (call) => sameTitles(await call(EVENTS, { action: 'read', ...input }), expected),
    ...peer,
  });
  /** @type {(words: string, input: object, nameOf: (event: import('./year.mjs').Event) => string | undefined, target?: number) => Request} */
  const summary = (words, input, nameOf, target) => ({
    words,
    target,
    async ours(call) {
      /** @type {Record<string, number>} */
      const minutes = {};
      for (const event of within(events, -30, -1)) {
        const name = nameOf(event);
        if (name) minutes[name] = (minutes[name] ?? 0) + event.minutes;
      }
      const { records } = await call('planner', { action: 'summary', ...days(-30, -1), ...input });
      assert.deepEqual(Object.fromEntries(records.map((record) => [record.name, record.minutes])), minutes);
    },
    ...peerReads(-30, -1),
  });
  const errands = open.filter(({ list }) => list === 'Errands');
  const week = within(events, 1, 7);
  const lastWeek = reminders.filter(({ completedOn = '' }) => completedOn >= day(-7));
  return [
    ofReminders(
      'What did I finish last week?',
      { completed: true, ...days(-7, -1) },
      lastWeek,
      { showCompleted: true },
      1_600,
    ),
    ofReminders(
      'What is due today?',
      { dueWithin: 'today' },
      open.filter(({ due }) => due?.startsWith(day(0))),
    ),
    ofReminders(
      'What is overdue?',
      { dueWithin: 'overdue' },
      open.filter(({ due }) => due && due < day(0)),
    ),
    ofReminders(
      'What has high priority?',
      { filterPriority: 'high' },
      open.filter(({ priority }) => priority === 1),
    ),
    { ...ofReminders('What is on my Errands list?', { filterList: 'Errands' }, errands), peerReminders: errands },
    ofReminders(
      'What has no date?',
      { dueWithin: 'no-date' },
      open.filter(({ due }) => !due),
    ),
    ofReminders(
      'Is there a reminder to water the plants?',
      { search: 'plants water' },
      [{ title: 'Water the plants' }],
      { search: 'plants' },
    ),
    ofEvents(
      'What is on tomorrow?',
      { startDate: 'tomorrow', endDate: 'tomorrow' },
      within(events, 1),
      peerReads(1, 1),
    ),
    ofEvents('What is on in the next seven days?', days(1, 7), week, peerReads(1, 7)),
    ofEvents(
      'Show Work and Family together',
      { ...days(1, 7), calendars: ['Work', 'Family'] },
      week.filter(({ calendar }) => ['Work', 'Family'].includes(calendar)),
      peerReads(1, 7),
    ),
    ofEvents(
      'Which invitations have I not answered?',
      { myStatus: 'pending' },
      events.filter(({ myStatus }) => myStatus === 'pending'),
    ),
    ofEvents(
      'What changed since yesterday?',
      { changedSince: 'yesterday' },
      events.filter(({ isEdited }) => isEdited),
    ),
    ofEvents(
      'When was the dentist, and when is the next visit?',
      { search: 'dentist' },
      events.filter(({ title }) => title === 'Dentist'),
    ),
    {
      words: 'Show the next seven days in Tokyo time',
      async ours(call) {
        const { records } = await call(EVENTS, { action: 'read', ...days(1, 7), timezone: 'Asia/Tokyo' });
        const [from = 0, to = 0] = [1, 8].map((count) => Date.parse(`${day(count)}T00:00+09:00`));
        const expected = events.filter(({ start, end }) => Date.parse(start) < to && Date.parse(end) > from);
        assert.deepEqual(
          records.map(({ startDate }) => Date.parse(startDate)),
          expected.map(({ start }) => Date.parse(start)),
        );
        assert.ok(records.every(({ startDate }) => startDate.endsWith('+09:00')));
      },
      ...peerReads(0, 8),
    },
    {
      words: 'What is next, and its link?',
      async ours(call) {
        const [next] = (await call(EVENTS, { action: 'read', startDate: 'now', limit: 1 })).records;
        const expected = events.find(({ end }) => Date.parse(end) > Date.now());
        assert.deepEqual([next?.title, next?.joinUrl], [expected?.title, expected?.link]);
      },
      ...peerReads(0, 1),
    },
    {
      words: 'Plan my day',
      async ours(call) {
        const { records } = await call('planner', { action: 'agenda' });
        const expected = [...within(events, 0), ...open.filter(({ due }) => due?.startsWith(day(0)))];
        assert.deepEqual(sorted(records.filter(({ id, isOverdue }) => id && !isOverdue)), sorted(expected));
        assert.equal(records.find(({ kind }) => kind === 'overdue')?.count, 6);
      },
      peerEvents: within(events, 0),
      async peer(call) {
        await call(EVENTS, { action: 'read', ...days(0, 1) });
        for (const dueWithin of ['today', 'overdue']) await call(TASKS, { action: 'read', dueWithin });
      },
    },
    {
      words: 'When do I have a free hour tomorrow?',
      async ours(call) {
        const { records } = await call('planner', {
          action: 'free_slots',
          ...days(1),
          durationMinutes: 60,
          includeWeekends: true,
        });
        const ends = within(events, 1)
          .slice(1, 4)
          .map(({ end }) => end);
        assert.deepEqual(
          records.map(({ startDate }) => startDate.slice(0, 19)),
          [`${day(1)}T09:00:00`, ...ends],
        );
      },
      ...peerReads(1, 1),
    },
    summary('How many hours did each client get last month?', { groupBy: 'calendar' }, ({ calendar }) => calendar, 400),
    summary('What did my time go to?', { groupBy: 'title' }, ({ title }) => title),
    summary('Who did I meet most?', { groupBy: 'person' }, ({ guest }) => guest),
    summary('How long were the interviews, day by day?', { groupBy: 'day', search: 'interview' }, ({ title, start }) =>
      title === 'Interview' ? start.slice(0, 10) : undefined,
    ),
  ];
}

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
