// The requests that only read.
import assert from 'node:assert/strict';
import { day } from './data.mjs';
import { days, EVENTS, sameTitles, sorted, TASKS } from './requests.mjs';

/** @typedef {import('./requests.mjs').Request} Request */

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
