/** Input that looks right and would do harm if taken as it stands. */
import { expect, test } from 'vitest';
import { serve } from '../support/product.ts';
import { editItemFile } from '../support/stores.ts';

const TASKS = 'reminders_tasks';
const EVENTS = 'calendar_events';
const RUN = { action: 'create', title: 'Run', startDate: '2027-03-06T09:00', endDate: '2027-03-06T10:00' };

test.each(['BST', 'EST', 'ist'])('%s is refused as a zone', async (timezone) => {
  expect(await (await serve()).refusal(EVENTS, { ...RUN, timezone })).toContain('is not a time zone name');
});

test('a cut note that was edited, or a blank one, does not replace the whole', async () => {
  const server = await serve();
  const whole = Array.from({ length: 200 }, (_, line) => `Line ${line} of the plan.`).join(' ');
  const { id } = await server.one(TASKS, { action: 'create', title: 'Plan', note: whole });
  const [{ notesPreview: preview }] = await server.all(TASKS, {});
  for (const note of [`${preview.slice(0, -1)} And more.`, `First: ${preview.slice(0, -1)}...`, '  \n'])
    expect(await server.refusal(TASKS, { action: 'update', id, note })).toMatch(/^invalid_input: .* note: /);
  const edited = whole.replace('Line 150', 'Step 150');
  expect(await server.one(TASKS, { action: 'update', id, note: edited })).toMatchObject({ notes: edited });
});

test('a rule whose unused fields are filled with zeros is taken', async () => {
  const recurrence = { frequency: 'weekly', interval: 1, occurrenceCount: 0, endDate: '', daysOfWeek: [] };
  const { recurrenceRules } = await (await serve()).one(EVENTS, { ...RUN, recurrence });
  expect(recurrenceRules).toEqual([{ frequency: 'weekly', interval: 1 }]);
});

test('removing a tag keeps a link that looks like one', async () => {
  const server = await serve();
  const { id } = await server.one(TASKS, {
    action: 'create',
    title: 'Fix',
    note: 'See [#12](https://example.com/12).',
  });
  const { notes } = await server.one(TASKS, { action: 'update', id, removeTags: ['12'] });
  expect(notes).toBe('See [12](https://example.com/12).');
});

test('a series needs consent if a single occurrence has attendees', async () => {
  const server = await serve();
  const { id } = await server.one(EVENTS, { ...RUN, recurrence: { frequency: 'weekly', occurrenceCount: 3 } });
  const [, { occurrenceDate }] = await server.all(EVENTS, { startDate: '2027-03-01', endDate: '2027-03-31' });
  await server.call(EVENTS, { action: 'update', id, occurrenceDate, title: 'Race' });
  editItemFile(server.env, id, (text) => text.replace('SUMMARY:Race', '$&\r\nATTENDEE:mailto:guest@example.com'));
  for (const input of [{ action: 'delete' }, { action: 'update', title: 'Walk' }])
    expect(await server.refusal(EVENTS, { ...input, id, span: 'all-events' })).toMatch(/^consent_required/);
});

test('the place of a location trigger is hidden with the notes', async () => {
  const writer = await serve();
  const locationTrigger = { title: 'Clinic', latitude: 51.5, longitude: -0.12, proximity: 'enter' };
  const { id } = await writer.one(TASKS, { action: 'create', title: 'Ask', locationTrigger });
  const reader = await serve({ env: { ...writer.env, REMINDERS_ALLOW_NOTES: '0' } });
  const shown = JSON.stringify([
    await reader.one(TASKS, { action: 'read', id }),
    await reader.all('history', { detail: true }),
  ]);
  expect(shown).toContain('enter');
  expect(shown).not.toMatch(/Clinic|51\.5/);
  expect(await reader.refusal(TASKS, { action: 'update', id, clear: ['locationTrigger'] })).toMatch(/^forbidden/);
});

test('search finds text as people type it', async () => {
  const server = await serve();
  const typed = {
    "bob's": 'Bob’s party',
    '"tax" form': '“Tax”\u00a0form',
    soren: 'Søren',
    lodz: 'Łódź',
    strasse: 'Straße',
  };
  await server.call(TASKS, { action: 'create', items: Object.values(typed).map((title) => ({ title })) });
  for (const [search, title] of Object.entries(typed))
    expect(await server.all(TASKS, { search })).toMatchObject([{ title }]);
});
