import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { launch, ZONES } from '../support/product.ts';
import { CONTRACT_STORES, can, given, provide } from '../support/stores.ts';
import { contentOf, visibleRecords, visibleState } from './state.ts';

const args = ['--allow=delete-lists'];
const SERIES = {
  action: 'create',
  title: 'Swim',
  startDate: '2027-03-12',
  recurrence: { frequency: 'weekly', occurrenceCount: 2 },
};
const RUNS = Number(process.env.TEST_RUNS ?? 6);

/** A store lists like records in the order of their random ids, which would make one seed pick others in each run. */
function byContent(records) {
  const isRandom = (name) => /^(id|\w+Id|continuesAs|creationDate|lastModifiedDate|completionDate)$/.test(name);
  const keyOf = (record) => JSON.stringify(record, (name, value) => (isRandom(name) ? undefined : value));
  return records.toSorted((a, b) => keyOf(a).localeCompare(keyOf(b)));
}

/** One write, chosen by `pick` from what the store holds now. */
async function randomWrite(store, server, held, pick) {
  const day = () => `2027-${pick(['03', '04', '10'])}-${pick(['03', '12', '14', '28'])}`;
  const time = () => `${day()}T${pick(['00:00', '09:30', '23:00'])}`;
  const words = () => pick(['Milk', 'Run; "fast"', '周末 🛒', 'a\nb']);
  const color = () => (can(store, 'collectionColors') ? pick(['#112233', '#FF9500']) : undefined);
  const name = () => pick(['A', 'B', 'C']);
  const rule = () =>
    pick([
      { frequency: 'weekly', occurrenceCount: 5 },
      { frequency: 'daily', interval: 9, endDate: '2027-11-15' },
      { frequency: 'monthly' },
    ]);
  const list = pick(byContent(held.reminders_lists));
  const calendar = pick(byContent(held.calendar_calendars));
  const tasks = byContent(held.reminders_tasks);
  const task = pick(tasks) ?? {};
  const event = pick(byContent(held.calendar_events)) ?? {};
  const which = () => ({
    id: event.id,
    occurrenceDate: event.occurrenceDate,
    span: pick(['this-event', 'this-event', 'future-events', 'all-events']),
  });
  const times = () =>
    pick([
      () => ({ startDate: day() }),
      (start = day()) => ({ startDate: `${start}T09:00`, endDate: `${start}T10:30` }),
    ])();
  const createTask = () => [
    'reminders_tasks',
    {
      action: 'create',
      title: words(),
      targetList: list.id,
      dueDate: pick([day, time])(),
      subtasks: ['One', 'Two'],
      ...given(store, 'reminderRules', { recurrence: pick([undefined, rule()]) }),
    },
  ];
  const createEvent = () => [
    'calendar_events',
    {
      action: 'create',
      title: words(),
      targetCalendar: calendar.id,
      ...times(),
      ...given(store, 'seriesRemoval', { recurrence: pick([undefined, rule(), rule()]) }),
    },
  ];
  const editTask = () => [
    'reminders_tasks',
    {
      action: 'update',
      id: task.id,
      ...pick([
        { title: words() },
        { completed: !task.isCompleted },
        { completed: true },
        { dueDate: time() },
        { targetList: list.id },
        { addTags: ['t'], note: words() },
        { alarms: [10] },
        { clear: can(store, 'reminderRules') ? ['dueDate', 'recurrence'] : ['dueDate'] },
      ]),
    },
  ];
  const editEvent = () => [
    'calendar_events',
    {
      action: 'update',
      ...which(),
      ...pick([
        { title: words() },
        times(),
        { note: words(), ...given(store, 'alarms', { alarms: [5] }) },
        // Where a series cannot be removed, making one is announced as final.
        event.occurrenceDate || can(store, 'seriesRemoval') ? { recurrence: rule() } : times(),
        { targetCalendar: calendar.id },
        { location: words() },
      ]),
    },
  ];
  const deleteEvent = () => ['calendar_events', { action: 'delete', ...which() }];
  const collection = () => {
    const [tool, { id, title, isDefault = title === 'Reminders' }] = pick([
      ['reminders_lists', list],
      ['calendar_calendars', calendar],
    ]);
    const create = { action: 'create', name: name(), color: color() };
    return [
      tool,
      isDefault
        ? create
        : pick([create, { action: 'update', id, newName: name(), color: color() }, { action: 'delete', id }]),
    ];
  };
  const others = [
    () => ['reminders_tasks', { action: 'delete', id: task.id }],
    () => ['reminders_tasks', { action: 'update', ids: tasks.map(({ id }) => id), priority: pick([1, 9]) }],
    () => ['reminders_subtasks', { action: 'toggle', reminderId: task.id, subtaskId: task.subtasks?.[0].id }],
  ];
  const [tool, input] = pick([
    createTask,
    createEvent,
    editTask,
    editTask,
    editEvent,
    editEvent,
    editEvent,
    deleteEvent,
    collection,
    collection,
    ...others,
  ])();
  const { structuredContent, content } = await server.raw(tool, input);
  // Many random calls are rightly refused, but only before anything is written.
  if (!structuredContent)
    expect(content[0].text, JSON.stringify(input)).toMatch(/^(invalid_input|unsupported|conflict): /);
  return structuredContent?.changeId && { changeId: structuredContent.changeId, input, app: tool.split('_')[0] };
}

for (const store of CONTRACT_STORES) {
  describe.skipIf(store.skip)(store.name, () => {
    test.each([
      ['one by one', [1]],
      ['several at once', [2, 3, 7, 20]],
    ])(
      'random writes, a restart, then undoing them %s gives back each earlier state',
      {
        timeout: 60_000 * RUNS,
      },
      async (_, sizes) => {
        const property = fc.asyncProperty(
          fc.infiniteStream(fc.noBias(fc.nat())),
          fc.constantFrom(...ZONES),
          async (numbers, TZ) => {
            const pick = (choices) => choices[numbers.next().value % choices.length];
            let server = await launch({ env: { ...(await store.open()), TZ }, args });
            try {
              const trail = [];
              if (!can(store, 'seriesRemoval')) {
                await provide(store, server, 'calendar_calendars', 'A');
                await server.call('calendar_events', { ...SERIES, targetCalendar: 'A' });
              }
              // Only the app that was written is read again. Both are at each end, which would show a stray change.
              const held = await visibleRecords(server);
              const first = contentOf(held);
              while (trail.length < 20) {
                const change = await randomWrite(store, server, held, pick);
                if (!change) continue;
                trail.push({ ...change, before: contentOf(held) });
                Object.assign(held, await visibleRecords(server, change.app));
              }
              await server.close();
              server = await launch({ env: server.env, args });
              expect(await visibleState(server)).toEqual(contentOf(held));
              const story = trail.map(({ input }, index) => `${index} ${JSON.stringify(input)}`).join('\n');
              while (trail.length > 0) {
                const group = trail.splice(-pick(sizes));
                const [{ before, app }] = group;
                const ids = group.map(({ changeId }) => changeId);
                const doing = `undoing ${group.length} from ${trail.length} of\n${story}`;
                const { isError, content } = await server.raw('history', { action: 'undo', ids });
                expect(isError, `${content[0].text}\n${doing}`).toBe(false);
                const state = await visibleState(server, group.length === 1 ? app : '');
                expect({ ...before, ...state }, doing).toEqual(before);
              }
              expect(await visibleState(server), story).toEqual(first);
            } finally {
              await server.close();
            }
          },
        );
        await fc.assert(property, {
          seed: Number(process.env.TEST_SEED ?? 27),
          numRuns: (!process.env.TEST_RUNS && store.runs) || RUNS,
          endOnFailure: true,
        });
      },
    );
  });
}
