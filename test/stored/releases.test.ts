/** Each folder here is a data folder as that release wrote it. They are never edited: a new format gets a new folder. */
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serve, tempFolder } from '../support/product.ts';

const releases = readdirSync(import.meta.dirname, { withFileTypes: true }).filter((entry) => entry.isDirectory());

const CHANGES = { '0.1.0': 11, '0.2.0': 12, '0.3.0': 13 };

test.each(releases.map(({ name }) => name))('what %s stored opens whole, and can be undone', async (release) => {
  const home = tempFolder();
  cpSync(join(import.meta.dirname, release), home, { recursive: true });
  const env = { APPLE_EVENTS_HOME: home, APPLE_EVENTS_HISTORY_DAYS: '36500' };
  const server = await serve({ env, args: ['--allow=delete-lists'] });
  const reminders = () => server.all('reminders_tasks', { showCompleted: true, detail: true });
  const events = () => server.all('calendar_events', { startDate: '2027-03-01', endDate: '2027-03-31' });

  expect(await reminders()).toMatchObject([
    {
      title: 'Sow beans',
      list: 'Garden',
      dueDate: '2027-03-17T09:00:00-04:00',
      priority: 1,
      notes: expect.stringContaining('Measure the bed first. Café'),
      url: 'https://example.com/seeds',
      tags: ['weekend'],
      subtasks: [{ title: 'Buy compost', isCompleted: false }],
      alarms: [{ relativeOffset: 0 }],
      recurrenceRules: [{ frequency: 'weekly' }],
    },
    { title: 'Sow beans', isCompleted: true, dueDate: '2027-03-10T09:00:00-05:00' },
  ]);
  expect(await server.all('reminders_lists', {})).toContainEqual(expect.objectContaining({ color: '#336699' }));
  expect(await events()).toMatchObject([
    { title: 'Run', calendar: 'Sport', startDate: '2027-03-06T09:00:00-05:00', location: 'Park' },
    { title: 'Race', startDate: '2027-03-13T09:00:00-05:00' },
    { title: 'Run', startDate: '2027-03-27T09:00:00-04:00', alarms: [{ relativeOffset: -900 }] },
  ]);

  const changes = await server.all('history', {});
  expect(changes).toHaveLength(CHANGES[release]);
  for (const { id } of changes) await server.call('history', { action: 'undo', id });
  expect([await reminders(), await events()]).toEqual([[], []]);
});

test.each(['0.2.0', '0.3.0'])('an event that %s imported is updated by a newer file', async (release) => {
  const home = tempFolder();
  cpSync(join(import.meta.dirname, release), home, { recursive: true });
  const server = await serve({ env: { APPLE_EVENTS_HOME: home } });
  const ics =
    'BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:concert\nSEQUENCE:1\nSUMMARY:Concert\nDTSTART:20270612T230000Z\nEND:VEVENT\nEND:VCALENDAR';
  await server.call('calendar_events', { action: 'import', ics });
  const june = await server.all('calendar_events', { startDate: '2027-06' });
  expect(june).toMatchObject([{ title: 'Concert', startDate: '2027-06-12T19:00:00-04:00' }]);
});
