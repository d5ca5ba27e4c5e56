import { afterAll, beforeAll, expect, test } from 'vitest';
import { confirming, launch, serve } from '../support/product.ts';
import { storeNamed } from '../support/stores.ts';

const [TASKS, EVENTS] = ['reminders_tasks', 'calendar_events'];

let server;
beforeAll(async () => {
  server = await launch();
});
afterAll(() => server.close());

test('a write gives the item without bookkeeping or the raw checklist, and with detail all of it', async () => {
  const input = { action: 'create', title: 'Pack', note: 'Light', subtasks: ['Tent'], dueDate: '2031-03-10T09:00' };
  const lean = await server.one(TASKS, input);
  expect(lean).toMatchObject({ notes: 'Light', subtasks: [{ title: 'Tent' }], weekday: 'Monday' });
  const full = await server.one(TASKS, { action: 'update', id: lean.id, title: 'Pack up', detail: true });
  expect(full).toEqual(await server.one(TASKS, { action: 'read', id: lean.id }));
  expect(Object.keys(full).filter((name) => !(name in lean))).toEqual([
    'subtaskProgress',
    'timeZone',
    'storeId',
    'listId',
    'externalId',
    'creationDate',
    'lastModifiedDate',
  ]);
  const event = await server.one(EVENTS, { action: 'create', title: 'Call', startDate: '2031-03-10T09:00' });
  expect(Object.keys(event).join()).not.toMatch(/ISO|Id|creation|Modified|timeZone/);
});

test('the envelope has the weekday of now, and a write or preview that sets a date has that of the date', async () => {
  const { now, weekday, records } = await server.call(EVENTS, {
    action: 'create',
    title: 'A',
    startDate: '2031-03-11',
  });
  expect(weekday).toBe(new Date(now.slice(0, 10)).toLocaleDateString('en', { weekday: 'long', timeZone: 'UTC' }));
  const update = (input) => server.one(EVENTS, { action: 'update', id: records[0].id, ...input });
  expect(records[0].weekday).toBe('Tuesday');
  expect((await update({ title: 'B' })).weekday).toBeUndefined();
  expect((await update({ startDate: '2031-03-14', dryRun: true })).after.weekday).toBe('Friday');
  expect((await update({ startDate: '2031-03-15' })).weekday).toBe('Saturday');
});

test.each([
  [TASKS, { action: 'read', targetList: 'Reminders' }],
  [TASKS, { action: 'read', list: 'Reminders', query: 'x' }],
  [TASKS, { action: 'create', title: 'x', filterList: 'Reminders', notes: 'y' }],
  [EVENTS, { action: 'create', title: 'x', start: '2031-04-01T09:00', timeZone: 'Asia/Tokyo' }],
  [EVENTS, { action: 'read', startDate: '2031-04-01', sortBy: 'start' }],
])('the error for a misplaced argument leads to a call that works: %s %j', async (tool, wrong) => {
  let result = await server.raw(tool, wrong);
  expect(result.isError).toBe(true);
  result = await server.raw(tool, JSON.parse(/\{.*\}$/.exec(result.content[0].text)[0]));
  expect(result.isError, result.content[0].text).toBe(false);
});

test('a form and a refusal name the items that need consent, with old and new values in words', async () => {
  const items = ['Board', 'Gym'].map((title) => ({ title, startDate: '2031-03-12T10:00', location: 'Here' }));
  const ids = (await server.call(EVENTS, { action: 'create', items })).records.map(({ id }) => id);
  storeNamed('local').addAttendee(server.env, ids[0], 'ana@example.com');
  const move = {
    action: 'update',
    ids: ids.toReversed(),
    startDate: '2031-03-13T11:00',
    location: 'There\n- create x',
  };
  const refusal = await server.refusal(EVENTS, move);
  expect(refusal).toMatch(/^consent_required: .*"Board".*start: from Wednesday 2031-03-12 at 10:00 to Thursday/);
  expect(refusal).not.toContain('Gym');

  const forms = [];
  const asking = await serve({ env: server.env, onForm: (form) => forms.push(form.message) && confirming() });
  await asking.call(EVENTS, move);
  const [needing, others] = forms[0].split('Also in this change:');
  expect(needing).toContain('"Board"');
  expect(needing).toContain('    start: from Wednesday 2031-03-12 at 10:00 to Thursday 2031-03-13 at 11:00\n');
  expect(needing).toContain('    location: from "Here" to "There\\n- create x"');
  expect(others).toContain('"Gym"');
});

test('a create that is dated long ago says what day it is', async () => {
  const warnings = async (tool, input) =>
    (await server.call(tool, { action: 'create', title: 'Tax', ...input })).warnings;
  expect(await warnings(TASKS, { dueDate: '2020-01-05' })).toEqual([
    expect.stringMatching(/^dueDate 2020-01-05 is long past: today is/),
  ]);
  expect(await warnings(EVENTS, { startDate: '2020-01-05T09:00' })).toEqual([expect.stringContaining('is long past')]);
  expect(await warnings(EVENTS, { startDate: 'yesterday' })).toBeUndefined();
});
