import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { TOOLS } from '../../src/apps/tools.ts';
import { launch } from '../support/product.ts';

const [TASKS, SUBTASKS, EVENTS] = ['reminders_tasks', 'reminders_subtasks', 'calendar_events'];

let server;
beforeAll(async () => {
  server = await launch({ args: ['--allow=delete-lists'] });
});
afterAll(() => server.close());

const schemaOf = (tool) => server.tools.find(({ name }) => name === tool).inputSchema.properties;

/** What a host that must give every field sends for one that it has no use for. */
function blank({ type, properties = {}, enum: values }) {
  if (type === 'object')
    return Object.fromEntries(Object.entries(properties).map(([name, each]) => [name, blank(each)]));
  return values?.[0] ?? { string: '', array: [], boolean: false }[type] ?? 0;
}

const filled = (tool, input) => ({ ...blank({ type: 'object', properties: schemaOf(tool) }), ...input });

const RICH = { title: 'Rent', note: 'Keep', completed: true, priority: 1, flagged: true, dueDate: '2031-03-10T09:00' };
const reminder = (input) => server.one(TASKS, { action: 'create', ...RICH, ...input });

test('a filled rename changes the title alone, and says how to mean the rest', async () => {
  const { id } = await reminder();
  const { changed, warnings } = await server.call(TASKS, filled(TASKS, { action: 'update', id, title: 'Pay rent' }));
  expect(changed).toEqual(['title']);
  expect(warnings.map((text) => /^(\w+) was taken for a blank.*clear: \["\1"\]/.exec(text)?.[1])).toEqual([
    'completed',
    'flagged',
    'priority',
  ]);
  expect(await server.refusal(TASKS, filled(TASKS, { action: 'update', id }))).toContain('clear: ["completed"]');
  const clear = ['completed', 'flagged', 'priority'];
  const cleared = await server.call(TASKS, filled(TASKS, { action: 'update', id, clear }));
  expect([cleared.records[0].isCompleted, cleared.records[0].isFlagged, cleared.warnings]).toEqual([
    false,
    undefined,
    undefined,
  ]);
  expect((await server.call(TASKS, filled(TASKS, { action: 'update', id, title: 'Rent' }))).warnings).toBeUndefined();
});

test('false and 0 are blanks in the items of a filled call, and in a filled item, but real beside nulls', async () => {
  const { id } = await reminder();
  const resets = { completed: false, priority: 0 };
  const changedBy = async (input) => (await server.call(TASKS, { action: 'update', ...input })).changed;
  expect(await changedBy(filled(TASKS, { action: 'update', items: [{ id, title: 'A', ...resets }] }))).toEqual([
    'title',
  ]);
  expect(await changedBy({ items: [{ id, title: 'B', note: '', tags: [], ...resets }] })).toEqual(['title']);
  expect(await changedBy({ id, note: null, url: null, tags: null, ...resets })).toEqual(
    expect.arrayContaining(['isCompleted', 'priority']),
  );
});

test('a rule with interval 0 is refused with both ways out, and an unset frequency is no rule', async () => {
  const event = { action: 'create', title: 'Once', startDate: '2031-03-10T09:00' };
  const recurrence = { frequency: 'daily', interval: 0, endDate: '' };
  expect(await server.refusal(EVENTS, filled(EVENTS, { ...event, recurrence }))).toMatch(
    /interval 1.*frequency "unset"/,
  );
  for (const interval of [0, 1]) {
    const made = await server.one(EVENTS, { ...event, recurrence: { ...recurrence, frequency: 'unset', interval } });
    expect(made.recurrenceRules).toBeUndefined();
  }
});

test('every optional enum starts with unset, and no schema has a key that a host refuses', () => {
  const enums = ({ enum: values, properties = {} }) => [
    ...(values ? [values] : []),
    ...Object.values(properties).flatMap(enums),
  ];
  const optional = server.tools.flatMap(
    ({
      inputSchema: {
        properties: { action, ...properties },
      },
    }) => enums({ properties }),
  );
  expect(optional.length).toBeGreaterThan(8);
  expect(new Set(optional.map(([first]) => first))).toEqual(new Set(['unset']));
  expect(JSON.stringify(server.tools)).not.toMatch(/additionalProperties|isOpen|zeroIsReal|implied/);
});

test('every write plans the same change with its other arguments filled in', async () => {
  const { id, subtasks } = await reminder({ subtasks: ['One', 'Two'], tags: ['a'], alarms: [5] });
  const [subtaskId, otherId] = subtasks.map((each) => each.id);
  await server.call(SUBTASKS, { action: 'toggle', reminderId: id, subtaskId });
  const event = async (input) =>
    (await server.one(EVENTS, { action: 'create', title: 'Run', note: 'Keep', ...input })).id;
  const events = [
    await event({ startDate: '2031-05-05T09:00', alarms: [5] }),
    await event({ startDate: '2031-05-06' }),
  ];
  const series = await event({ startDate: '2031-05-07T09:00', recurrence: { frequency: 'weekly' } });
  const { changeId } = await server.call('reminders_lists', { action: 'create', name: 'Spare' });
  await server.call('calendar_calendars', { action: 'create', name: 'Spare' });
  const ics = (kind) =>
    `BEGIN:VCALENDAR\nBEGIN:${kind}\nUID:n\nSUMMARY:N\nDTSTART:20310601T090000Z\nEND:${kind}\nEND:VCALENDAR`;

  const some = (required, optional = {}) =>
    fc
      .tuple(
        fc.constantFrom(...[required].flat()),
        fc.subarray(Object.entries(optional), { minLength: Object.keys(optional).length && 1 }),
      )
      .map(([base, more]) => ({ ...base, ...Object.fromEntries(more) }));
  const taskFields = { note: 'New', dueDate: '2031-04-01', priority: 5, url: 'https://example.com', alarms: [0] };
  const eventFields = { note: 'New', location: 'Park', availability: 'free', alarms: [0], url: 'https://example.com' };
  const eventTargets = [
    ...events.map((each) => ({ id: each })),
    { id: series, span: 'all-events' },
    { id: series, occurrenceDate: '2031-05-14' },
  ];
  const collections = {
    create: some({ name: 'New' }, { color: '#112233' }),
    update: some({ name: 'Spare' }, { newName: 'B', color: '#112233' }),
    delete: some({ name: 'Spare' }),
  };
  const one = { reminderId: id, subtaskId };
  const calls = {
    [TASKS]: {
      create: some({ title: 'New', dueDate: '2031-04-02T08:00' }, { ...taskFields, completed: true }),
      update: some([{ id }, { ids: [id] }, { items: [{ id }] }], { title: 'New', addTags: ['b'], ...taskFields }),
      copy: some([{ id }, { ids: [id] }], { title: 'New', ...taskFields }),
      delete: some([{ id }, { ids: [id] }]),
      import: some({ ics: ics('VTODO') }),
    },
    [SUBTASKS]: {
      create: some({ reminderId: id, title: 'Three' }),
      update: some({ ...one, title: 'First' }),
      delete: some(one),
      toggle: some(one),
      reorder: some({ reminderId: id, order: [otherId, subtaskId] }),
    },
    [EVENTS]: {
      create: some(
        [
          { title: 'New', startDate: '2031-06-02' },
          { title: 'New', startDate: '2031-06-02T10:00' },
        ],
        eventFields,
      ),
      update: some(eventTargets, { title: 'New', shift: '1d', ...eventFields }),
      copy: some(eventTargets, { title: 'New', shift: '1d', ...eventFields }),
      delete: some(eventTargets),
      import: some({ ics: ics('VEVENT') }),
    },
    reminders_lists: collections,
    calendar_calendars: collections,
    history: { undo: some({ id: changeId }) },
  };
  // A new subtask's id and a completion's time differ from call to call.
  const planOf = async (tool, input) =>
    JSON.stringify((await server.call(tool, { ...input, dryRun: true })).records).replace(
      /\b[0-9a-f]{8}\b|"completionDate":"[^"]+"/g,
      '',
    );
  for (const { name, actions } of TOOLS.filter((tool) => server.tools.some((each) => each.name === tool.name))) {
    for (const action of Object.keys(actions).filter((each) => actions[each].effect !== 'read')) {
      const property = fc.asyncProperty(calls[name][action], async (given) => {
        const input = { action, ...given };
        expect(await planOf(name, filled(name, input))).toBe(await planOf(name, input));
      });
      await fc.assert(property, { seed: 14, numRuns: action === 'update' ? 25 : 5 });
    }
  }
});
