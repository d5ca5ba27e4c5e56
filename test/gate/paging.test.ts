import { expect, test } from 'vitest';
import { serve } from '../support/product.ts';

const TOOL = 'reminders_tasks';
const bytes = (value) => Buffer.byteLength(JSON.stringify(value));

async function pages(server, input) {
  const all = [await server.call(TOOL, { action: 'read', ...input })];
  while (all.at(-1).nextCursor)
    all.push(await server.call(TOOL, { action: 'read', ...input, cursor: all.at(-1).nextCursor }));
  for (const page of all) expect(bytes(page)).toBeLessThanOrEqual(20_000);
  return all;
}

test('pages are bounded in count and bytes, and miss nothing when items go in between', async () => {
  const server = await serve();
  const items = Array.from({ length: 130 }, (_, index) => ({
    title: `Task ${String(index).padStart(3, '0')}`,
    note: index % 2 ? '长'.repeat(190) : '',
  }));
  await server.call(TOOL, { action: 'create', items });
  expect((await pages(server, { limit: 500 })).flatMap(({ records }) => records).map(({ title }) => title)).toEqual(
    items.map(({ title }) => title),
  );

  const first = await server.call(TOOL, { action: 'read', limit: 10 });
  expect([first.records.length, first.total]).toEqual([10, 130]);
  await server.call(TOOL, { action: 'update', ids: first.records.map(({ id }) => id), completed: true });
  expect((await server.one(TOOL, { action: 'read', cursor: first.nextCursor })).title).toBe('Task 010');
  for (const input of [{ cursor: first.nextCursor, search: 'Task' }, { cursor: 'nonsense' }]) {
    expect(await server.refusal(TOOL, { action: 'read', ...input })).toMatch(/^invalid_input: .*cursor/);
  }
});

test('a cursor keeps its window past midnight, and a page says when items have moved to before it', async () => {
  const server = await serve();
  const items = ['B', 'C', 'D', 'E', 'F', 'G'].map((title) => ({ title, dueDate: 'today' }));
  const { records } = await server.call(TOOL, {
    action: 'create',
    items: [...items, { title: 'Z', dueDate: 'tomorrow' }],
  });
  const today = { action: 'read', dueWithin: 'today', sort: 'title', limit: 2 };
  const first = await server.call(TOOL, today);
  const aDayOn = 'data:text/javascript,const{now}=Date;Date.now=()=>now()+864e5';
  const tomorrow = await serve({ env: { ...server.env, NODE_OPTIONS: `--import=${aDayOn}` } });
  await server.call(TOOL, { action: 'update', id: records[0].id, completed: true });
  const second = await tomorrow.call(TOOL, { ...today, cursor: first.nextCursor });
  expect([second.records.map(({ title }) => title), second.warnings]).toEqual([['D', 'E'], undefined]);
  expect((await tomorrow.call(TOOL, today)).records.map(({ title }) => title)).toEqual(['Z']);

  await server.call(TOOL, {
    action: 'update',
    items: [
      { id: records[5].id, title: 'A' },
      { id: records[1].id, completed: true },
    ],
  });
  const third = await server.call(TOOL, { ...today, cursor: second.nextCursor });
  expect([third.records.map(({ title }) => title), third.warnings]).toEqual([
    ['F'],
    [expect.stringContaining('moved to before this page')],
  ]);
});

test('a list holds 50 by default and never more than the setting allows', async () => {
  const server = await serve({ env: { REMINDERS_MAX_RESULTS: '60' } });
  await server.call(TOOL, {
    action: 'create',
    items: Array.from({ length: 70 }, (_, index) => ({ title: `${index}` })),
  });
  expect((await pages(server, {})).map(({ records }) => records.length)).toEqual([50, 20]);
  expect((await pages(server, { limit: 500 })).map(({ records }) => records.length)).toEqual([60, 10]);
});

test('one long item continues by cursor, and cut text cannot be written back', async () => {
  const server = await serve();
  const note = Array.from({ length: 4_000 }, (_, index) => `"${index}" 🛒 长 line`).join('\n');
  const created = await server.call(TOOL, { action: 'create', title: 'Long', note });
  expect(bytes(created)).toBeLessThanOrEqual(20_000);
  const { id } = created.records[0];
  const parts = (await pages(server, { id })).flatMap(({ records }) => records);
  expect(parts.map(({ notesPreview }) => notesPreview).join('')).toBe(note);
  expect(parts.filter((part) => 'notes' in part || part.id !== id)).toEqual([]);

  const { notesPreview, notes } = await server.one(TOOL, { action: 'read' });
  expect(notes).toBeUndefined();
  for (const cut of [
    notesPreview,
    `${notesPreview} and more`,
    notesPreview.slice(0, -1),
    parts[0].notesPreview,
    parts[1].notesPreview,
  ]) {
    expect(await server.refusal(TOOL, { action: 'update', id, note: cut })).toContain('cut-off notesPreview');
  }
  const { nextCursor: cursor } = await server.call(TOOL, { action: 'read', id });
  await server.call(TOOL, { action: 'update', id, appendNote: 'End' });
  expect(await server.refusal(TOOL, { action: 'read', id, cursor })).toMatch(/^conflict: .*changed between pages/);
});
