import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, test } from 'vitest';
import { slowTest } from '../support/extent.ts';
import { editStandin } from '../support/helper.ts';
import { serve, tempFolder } from '../support/product.ts';
import { isLive, STORES, storeNamed } from '../support/stores.ts';
import { addEvents, addFile, addReminders, clockAt, event, fillWeek, outline, WEEK } from './world.ts';

const plan = (server, action, input) => server.call('planner', { action, ...input });
const slots = async (server, input) => outline((await plan(server, 'free_slots', input)).records);
const THURSDAY = { startDate: '2027-03-11', endDate: '2027-03-11' };

for (const store of isLive ? [] : STORES.filter(({ isSlow, name }) => !isSlow && name !== 'radicale')) {
  describe.skipIf(store.skip)(`on the ${store.name} store`, () => {
    const start = async () => serve({ env: { ...(await store.open()), ...clockAt() } });

    test('the agenda is the day in order, and its pages add up to the whole', async () => {
      const server = await start();
      await fillWeek(server);
      const { records, window, warnings } = await plan(server, 'agenda');
      expect(outline(records)).toEqual([
        'overdue 2',
        'reminder Renew passport',
        'reminder Return library books',
        'event Stand-up',
        'free 10:20-11:00',
        'event Design review',
        'free 12:30-14:00',
        'event Budget check-in',
        'event Dentist',
        'conflict 2 15:00-15:30',
        'free 16:00-17:00',
        'reminder Send invoice',
      ]);
      expect([window, warnings]).toEqual([{ startDate: '2027-03-10', endDate: '2027-03-10' }, undefined]);
      expect(records[3]).toMatchObject({ occurrenceDate: '2027-03-10T09:00:00-05:00', color: '#3B82F6' });
      const week = await plan(server, 'agenda', WEEK);
      expect(week.records).toHaveLength(week.total);
      expect(await server.all('planner', { action: 'agenda', ...WEEK, limit: 7 })).toEqual(week.records);
    });

    slowTest('300 overdue reminders and ten full events take one call and under 2,500 tokens', async () => {
      const server = await start();
      const note = 'Agenda: status, risks, decisions and next steps. '.repeat(20);
      const events = Array.from({ length: 10 }, (_, index) => {
        const hour = String(8 + index).padStart(2, '0');
        const more = { note, location: 'Conference room 4, second floor', alarms: [10] };
        return event(`Weekly sync on workstream ${index}`, `10 ${hour}:00-${hour}:30`, more);
      });
      await addEvents(server, events);
      const overdue = Array.from({ length: 300 }, (_, index) => ({
        title: `Follow up on request number ${index}`,
        dueDate: new Date(Date.parse('2027-03-09') - index * 86_400_000).toISOString().slice(0, 10),
        priority: index === 200 ? 1 : 0,
      }));
      await addReminders(server, overdue);
      const { content, structuredContent } = await server.raw('planner', { action: 'agenda' });
      const { records, nextCursor } = structuredContent;
      expect(records[0]).toEqual({
        kind: 'overdue',
        count: 300,
        listed: 5,
        listAll: expect.stringContaining('overdue'),
      });
      expect(records.slice(1, 6).map(({ title }) => title.split(' ').at(-1))).toEqual(['200', '0', '1', '2', '3']);
      expect([records.filter(({ kind }) => kind === 'event').length, nextCursor]).toEqual([10, undefined]);
      const tokens = countTokens(content.map(({ text }) => text).join('\n'));
      expect(tokens).toBeLessThan(2_500);
    });
  });
}

test('what blocks time, and what does not', async () => {
  const server = await serve({ env: clockAt() });
  await addEvents(server, [
    event('Shown as free', '11 09:00-10:00', { availability: 'free' }),
    event('No length', '11 10:30-10:30'),
    event('Maybe', '11 12:00-13:00', { availability: 'tentative' }),
    event('Touching', '11 13:00-14:00'),
    { title: 'Plain all-day', startDate: '2027-03-11' },
    { title: 'Away', startDate: '2027-03-12', availability: 'busy' },
  ]);
  addFile(server.env, 'other', 'off', ['DTSTART:20270311T140000Z', 'DTEND:20270311T220000Z', 'STATUS:CANCELLED']);
  expect(await slots(server, { ...THURSDAY, endDate: '2027-03-12' })).toEqual(['free 09:00-12:00', 'free 14:00-17:00']);
  expect((await plan(server, 'conflicts')).records).toEqual([]);
});

test('an all-day event in a file takes up the day only if the file says so', async () => {
  const server = await serve({ env: clockAt() });
  const isFree = async () => (await plan(server, 'free_slots', THURSDAY)).total > 0;
  const holiday = 'BEGIN:VEVENT\nUID:holiday\nSUMMARY:Holiday\nDTSTART;VALUE=DATE:20270311\nEND:VEVENT\n';
  await server.call('calendar_events', { action: 'import', ics: holiday });
  expect(await isFree()).toBe(true);
  await server.call('calendar_events', { action: 'create', title: 'Away', ...THURSDAY, availability: 'busy' });
  expect(await isFree()).toBe(false);
});

const standin = isLive ? undefined : storeNamed('eventkit');

test.skipIf(!standin || standin.skip)(
  'birthdays, holiday feeds and declined invitations leave the day free',
  async () => {
    const env = await standin.open();
    editStandin(env.EVENTKIT_STANDIN_DATA, ({ calendars, events }) => {
      const feed = { source: 'icloud-events', holds: ['events'], readOnly: true };
      calendars.push({ ...feed, id: 'born', title: 'Birthdays', birthdays: true });
      calendars.push({ ...feed, id: 'feed', title: 'Holidays', subscribed: true });
      const allDay = { start: '2027-03-11', end: '2027-03-11', availability: 'busy' };
      const attendees = [{ url: 'mailto:me@example.com', status: 'declined', isCurrentUser: true }];
      events.push(
        { ...allDay, id: 'a', calendar: 'born', title: 'Birthday' },
        { ...allDay, id: 'b', calendar: 'feed', title: 'Holiday' },
        {
          id: 'c',
          calendar: 'calendar',
          title: 'No',
          start: '2027-03-11T10:00:00',
          end: '2027-03-11T11:00:00',
          attendees,
        },
      );
    });
    const { records } = await plan(await serve({ env: { ...env, ...clockAt() } }), 'agenda', THURSDAY);
    expect(outline(records)).toEqual(['event Birthday', 'event Holiday', 'free 09:00-17:00', 'event No']);
  },
);

test('reminders missed earlier today are counted in full and listed in part; a past day lists all', async () => {
  const server = await serve({ env: clockAt() });
  const many = (dueDate) => Array.from({ length: 12 }, (_, index) => ({ title: `Task ${index}`, dueDate }));
  await addReminders(server, [
    ...many('2027-03-10T08:00'),
    ...many('2027-03-09'),
    { title: 'Today', dueDate: 'today' },
  ]);
  const { records } = await plan(server, 'agenda');
  expect(records[0]).toMatchObject({ kind: 'overdue', count: 24, listed: 13 });
  expect(records.find(({ title }) => title === 'Today')).not.toHaveProperty('isOverdue');
  const past = await plan(server, 'agenda', { startDate: 'yesterday' });
  expect(past.records.filter(({ dueDate }) => dueDate === '2027-03-09')).toHaveLength(12);
});

test('no slots because nothing was searched is said', async () => {
  const server = await serve({ env: clockAt() });
  const why = async (input) => (await plan(server, 'free_slots', input)).warnings[0];
  expect(await why({ startDate: 'saturday', endDate: 'sunday', includeWeekends: false })).toContain('includeWeekends');
  expect(await why({ startDate: '2027-03-01', endDate: '2027-03-02' })).toContain('in the past');
  expect(await why({ durationMinutes: 600 })).toContain('too short');
});

test('a question about a weekend or an evening is not held to working hours', async () => {
  const server = await serve({ env: clockAt() });
  const slots = async (input) =>
    (await plan(server, 'free_slots', input)).records.map(
      ({ startDate, minutes }) => `${startDate.slice(5, 16)} ${minutes}`,
    );
  expect(await slots({ startDate: 'saturday', endDate: 'sunday' })).toEqual(['03-13T09:00 480', '03-14T09:00 480']);
  expect((await slots({ startDate: 'saturday' }))[0]).toBe('03-13T09:00 480');
  expect(await slots({ startDate: 'friday 6pm', endDate: '10pm' })).toEqual(['03-12T18:00 240']);
  expect(await slots({ startDate: 'friday', endDate: 'friday', dayStart: '18:00' })).toEqual(['03-12T18:00 360']);
});

test('bad input names its cause', async () => {
  const server = await serve();
  const refusal = (input) => server.refusal('planner', { action: 'free_slots', ...input });
  expect(await refusal({ calendars: ['Calendar', 'Nowhere'] })).toMatch(/^not_found.*Nowhere.*"Calendar"/);
  expect(await refusal({ dayStart: '18:00', dayEnd: '17:00' })).toContain('17:00 is not after dayStart, 18:00');
  expect(await refusal({ dayEnd: '5:00' })).toContain('HH:mm');
  expect(await refusal({ timezone: 'Mars/Olympus' })).toContain('not a time zone');
  expect(await refusal({ durationMinutes: -5 })).toContain('durationMinutes');
});

test('a store that fails is an error, and an unreadable event is mentioned first', async () => {
  const notAFolder = join(tempFolder(), 'file');
  writeFileSync(notAFolder, '');
  const broken = await serve({ env: { CALENDAR_STORE: notAFolder } });
  const server = await serve({ env: clockAt() });
  for (let index = 0; index < 12; index++) addFile(server.env, 'other', `broken-${index}`, ['DTSTART:soon']);
  for (const action of ['agenda', 'free_slots', 'conflicts']) {
    expect(await broken.refusal('planner', { action })).toMatch(/^store_error/);
    const { warnings } = await plan(server, action);
    expect(warnings.slice(0, 2)).toEqual([expect.stringContaining('may be taken'), expect.stringContaining('broken-')]);
  }
});

describe('under a policy', () => {
  async function restricted(env, args) {
    const open = await serve({ env: clockAt() });
    await fillWeek(open);
    return (more = env) => serve({ env: { ...open.env, ...more }, args });
  }
  const schemaOf = (server) => server.tools.find(({ name }) => name === 'planner').inputSchema.properties;

  test('hidden calendars are not counted, and that is said without their names', async () => {
    const server = await (await restricted({ CALENDAR_CALENDARS: 'Work', CALENDAR_ALLOW_DETAILS: '0' }))();
    expect(await slots(server, { endDate: 'today' })).toContain('free 15:30-17:00');
    for (const [action, input] of [['agenda', { detail: true }], ['free_slots'], ['conflicts']]) {
      const envelope = await plan(server, action, input);
      expect(envelope.warnings).toEqual([expect.stringContaining('outside the allowlist')]);
      expect(JSON.stringify(envelope)).not.toMatch(/Health|Dentist|Room/);
    }
    const refusal = (name) => server.refusal('planner', { action: 'conflicts', calendars: [name] });
    expect(await refusal('Health')).toBe((await refusal('Nowhere')).replace('Nowhere', 'Health'));
  });

  slowTest('with one app on, it says what is missing and offers only what works', async () => {
    const start = await restricted();
    const [reminders, calendar] = await Promise.all(
      ['reminders', 'calendar'].map((APPLE_EVENTS_APPS) => start({ APPLE_EVENTS_APPS })),
    );
    const kinds = ({ records }) => [...new Set(records.map(({ kind }) => kind))].sort();
    const [tasks, events] = [await plan(reminders, 'agenda'), await plan(calendar, 'agenda')];
    expect([kinds(tasks), tasks.warnings]).toEqual([
      ['overdue', 'reminder'],
      [expect.stringContaining('calendar app is off')],
    ]);
    expect([kinds(events), events.warnings]).toEqual([
      ['conflict', 'event', 'free'],
      [expect.stringContaining('reminders app is off')],
    ]);
    expect(schemaOf(reminders).action.enum).not.toContain('free_slots');
    expect(schemaOf(reminders)).not.toHaveProperty('dayStart');
    expect(await reminders.refusal('planner', { action: 'free_slots' })).toMatch(/^forbidden/);
  });

  slowTest('no page holds more items than the limits', async () => {
    const start = await restricted();
    const few = await start({ REMINDERS_MAX_RESULTS: '2' });
    expect((await plan(few, 'agenda', { limit: 50 })).records).toHaveLength(2);
    const { records, warnings } = await plan(await start({ CALENDAR_MAX_RESULTS: '1' }), 'conflicts');
    expect(records).toMatchObject([{ count: 2, titles: ['Budget check-in'], events: [{ title: 'Budget check-in' }] }]);
    expect(warnings[0]).toContain('CALENDAR_MAX_RESULTS');
  });
});
