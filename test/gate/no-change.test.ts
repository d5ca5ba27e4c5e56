/** A write that changes nothing says so, and records nothing. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launch } from '../support/product.ts';

let server;
beforeAll(async () => {
  server = await launch();
});
afterAll(() => server.close());

const changes = async () => (await server.all('history', {})).length;
const remind = (input) => server.one('reminders_tasks', { action: 'create', title: 'Milk', ...input });

test('a write that finds its item as asked is no change', async () => {
  const { id, subtasks, list } = await remind({ subtasks: ['Oat'] });
  const recorded = await changes();
  for (const [tool, input] of [
    ['reminders_tasks', { id, title: 'Milk' }],
    ['reminders_tasks', { id, completed: false }],
    ['reminders_subtasks', { reminderId: id, subtaskId: subtasks[0].id, completed: false }],
    ['reminders_lists', { name: list, newName: list }],
  ]) {
    const { content, structuredContent } = await server.raw(tool, { action: 'update', ...input });
    expect(content[0].text).toMatch(/^Nothing was changed\./);
    expect(structuredContent.warnings.join()).toContain('Already as asked');
    expect(structuredContent.changeId).toBeUndefined();
  }
  expect(await changes()).toBe(recorded);
});

test('a bulk write names the items that it left, and records only the others', async () => {
  const ids = [(await remind({ title: 'High', priority: 1 })).id, (await remind({ title: 'Low' })).id];
  const { warnings, changeId } = await server.call('reminders_tasks', { action: 'update', ids, priority: 1 });
  expect(warnings).toEqual([expect.stringMatching(/^Already as asked, so not changed: reminder "High"/)]);
  const { records } = await server.call('history', { action: 'undo', id: changeId });
  expect(records.map(({ title }) => title)).toEqual(['Low']);
});

test.each([
  ['2027-01-31T09:00', '1mo', '2027-02-28T09:00'],
  ['2027-03-31T09:00', '-1 month', '2027-02-28T09:00'],
  ['2028-02-29', '1y', '2029-02-28'],
  ['2027-02-20T09:00', '1MO 2d 1H30M', '2027-03-22T10:30'],
  ['2027-02-20T09:00', '1m', '2027-02-20T09:01'],
])('%s shifted by %s is %s', async (dueDate, shift, expected) => {
  const { id } = await remind({ dueDate });
  expect((await server.one('reminders_tasks', { action: 'update', id, shift })).dueDate.slice(0, 16)).toBe(expected);
});

test.each([
  ['1M', 'unclear. Write 1mo for months, or 1m for minutes'],
  ['-1Y 3 M', 'unclear'],
  ['0.5mo', 'not a length'],
  ['999999y', 'outside the years'],
])('a shift of %s is refused', async (shift, reason) => {
  const { id } = await remind({ dueDate: '2027-03-01T09:00' });
  expect(await server.refusal('reminders_tasks', { action: 'update', id, shift })).toContain(reason);
});
