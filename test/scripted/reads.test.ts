import { describe, expect, test } from 'vitest';
import { calendarStore } from '../support/calendar-store.mjs';
import { shortId } from '../support/ids.ts';
import { onMac } from '../support/osascript.ts';
import { serve, tempFolder } from '../support/product.ts';
import { remindersStore } from '../support/reminders-store.mjs';
import { scriptedMac } from '../support/scripted.ts';
import { cannotDenyDiskAccess, withoutDiskAccess } from '../support/sqlite.ts';
import { instantAt, toApple } from '../support/wall-time.mjs';

const MARCH = { startDate: '2027-03-01', endDate: '2027-03-31' };
const events = (server, input = MARCH) => server.all('calendar_events', input);

describe.skipIf(onMac)('reading the databases', () => {
  test.each([
    ['Pacific/Honolulu', 'Pacific/Honolulu'],
    ['America/New_York', 'America/New_York'],
    ['Europe/Amsterdam', 'Europe/Amsterdam'],
    ['Pacific/Auckland', 'Pacific/Auckland'],
    ['Pacific/Auckland', 'Pacific/Honolulu'],
    ['America/New_York', 'Asia/Tokyo'],
  ])('all-day, floating and multi-day items are on their days in %s, cached in %s', async (TZ, cacheZone) => {
    const { env, calendars, calendar, reminders, list } = scriptedMac({ cacheZone });
    const add = (title, fields) => calendars.addEvent(calendar, title, fields);
    const local = (clock) => new Date(instantAt(Date.parse(`${clock}Z`), TZ)).toISOString();
    add('Day', { start: '2027-03-10' });
    add('Trip', { start: '2027-03-13', end: '2027-03-15' });
    add('To midnight', { start: '2027-03-11', end_date: toApple(Date.parse('2027-03-12')) });
    add('Floating', { start: '2027-03-10T23:30', end: '2027-03-10T23:45' });
    add('Sail', { start: local('2027-03-11T22:00'), end: local('2027-03-13T01:00'), zone: 'GMT+0200' });
    add('Bins', { start: '2027-03-09', rule: 'FREQ=WEEKLY;COUNT=2' });
    add('Pill', { start: '2027-03-09T00:15', end: '2027-03-09T00:20', rule: 'FREQ=WEEKLY;COUNT=2' });
    reminders.addReminder(list, 'Rent', { due: '2027-03-10' });
    const [due, shown] = [Date.parse('2027-03-11T23:30Z'), Date.parse(local('2027-03-11T23:30'))];
    reminders.addReminder(list, 'Floats', { due, ZTIMEZONE: null, ZDISPLAYDATEDATE: toApple(shown) });
    const server = await serve({ env: { ...env, TZ } });
    const days = {};
    for (const day of ['08', '09', '10', '11', '12', '13', '14', '15', '16', '17']) {
      const window = { startDate: `2027-03-${day}`, endDate: `2027-03-${day}` };
      const records = [...(await events(server, window)), ...(await server.all('reminders_tasks', window))];
      days[day] = records
        .map(({ title }) => title)
        .toSorted()
        .join();
    }
    expect(days).toEqual({
      ...{ '08': '', '09': 'Bins,Pill', 10: 'Day,Floating,Rent', 11: 'Floats,Sail,To midnight', 12: 'Sail' },
      ...{ 13: 'Sail,Trip', 14: 'Trip', 15: 'Trip', 16: 'Bins,Pill', 17: '' },
    });
    const spans = (await events(server)).map(
      ({ title, startDate, endDate }) => `${title} ${startDate.slice(5, 16)} ${endDate.slice(5, 16)}`,
    );
    expect(spans).toEqual(
      expect.arrayContaining([
        'Trip 03-13 03-15',
        'Bins 03-16 03-16',
        'Pill 03-16T00:15 03-16T00:20',
        'Floating 03-10T23:30 03-10T23:45',
      ]),
    );
  });

  test('a series shows its edited occurrences and not its deleted ones, even from a stale cache', async () => {
    const { env, calendars, calendar } = scriptedMac();
    const id = calendars.addEvent(calendar, 'Run', {
      start: '2027-03-01T09:00Z',
      end: '2027-03-01T10:00Z',
      rule: 'FREQ=WEEKLY;BYDAY=MO;COUNT=4',
    });
    calendars.except(id, '2027-03-08T09:00Z', { title: 'Race', start: '2027-03-09T07:00Z', end: '2027-03-09T08:00Z' });
    calendars.insert('ExceptionDate', {
      owner_id: calendars.item(id).ROWID,
      date: toApple(Date.parse('2027-03-01T09:00Z')),
    });
    const server = await serve({ env: { ...env, TZ: 'UTC' } });
    const listed = await events(server);
    expect(
      listed.map((each) => [each.id, each.title, each.startDate.slice(8, 13), each.occurrenceDate.slice(8, 13)]),
    ).toEqual([
      [shortId(id), 'Race', '09T07', '08T09'],
      [shortId(id), 'Run', '15T09', '15T09'],
      [shortId(id), 'Run', '22T09', '22T09'],
    ]);
    expect(listed[1].recurrenceRules).toEqual([
      { frequency: 'weekly', interval: 1, occurrenceCount: 4, daysOfWeek: ['Monday'] },
    ]);
    expect(await events(server, { id, occurrenceDate: '2027-03-08' })).toMatchObject([
      { title: 'Race', isDetached: true },
    ]);
    expect(await server.refusal('calendar_events', { action: 'read', id, occurrenceDate: '2027-03-01' })).toMatch(
      /^not_found/,
    );
  });

  test('what is not known is left out, and hides no event', async () => {
    const { env, calendars, calendar } = scriptedMac();
    const times = { start: '2027-03-10T09:00Z', end: '2027-03-10T10:00Z' };
    const id = calendars.addEvent(calendar, 'Odd', { ...times, status: 3, availability: 1, rule: 'FREQ=YEARLY' });
    calendars.all("UPDATE Recurrence SET specifier = 'W=10'");
    calendars.insert('Alarm', { calendaritem_owner_id: calendars.item(id).ROWID, trigger_interval: -600 });
    calendars.addAttendee(id, 'me@example.com', { name: 'Me', status: 2, is_self: 1, role: 1 });
    calendars.addEvent(calendar, 'Hidden', { ...times, hidden: 1 });
    const server = await serve({ env });
    const { records, warnings } = await server.call('calendar_events', { action: 'read', ...MARCH });
    const [whole] = await events(server, { ...MARCH, detail: true });
    expect([whole.status, whole.availability]).toEqual([undefined, undefined]);
    expect(records).toMatchObject([
      { title: 'Odd', isDeclined: true, attendees: [{ name: 'Me', status: 'declined' }] },
    ]);
    for (const name of ['status', 'availability', 'alarms', 'recurrenceRules'])
      expect(records[0]).not.toHaveProperty(name);
    expect(warnings).toEqual([expect.stringContaining('marks as hidden')]);
  });

  test('a brief leaves out the user who organises, in a database whose identities have no address', async () => {
    const { env, calendars, calendar } = scriptedMac();
    const id = calendars.addEvent(calendar, 'Mine', { start: '2027-03-10' });
    calendars.addAttendee(id, 'guest@example.com');
    calendars.set(id, { organizer_id: calendars.addAttendee(id, 'me@example.com', { entity_type: 8, is_self: 1 }) });
    calendars.database.exec('ALTER TABLE Identity DROP COLUMN address');
    const { records } = await (await serve({ env })).call('planner', { action: 'brief', id });
    expect(records.flatMap(({ email }) => email ?? [])).toEqual(['guest@example.com']);
  });

  test('a calendar of suggestions is not called birthdays', async () => {
    const { env, calendars } = scriptedMac();
    const store_id = calendars.insert('Store', { name: 'Other', type: 5 });
    for (const title of ['Birthdays', 'Found in Mail']) calendars.addCalendar(title, { store_id, flags: 1 });
    const records = await (await serve({ env })).all('calendar_calendars', { action: 'read', detail: true });
    const types = Object.fromEntries(records.map(({ title, sourceType }) => [title, sourceType ?? 'none']));
    expect(types).toMatchObject({ Birthdays: 'birthdays', 'Found in Mail': 'none' });
  });

  test('a window past the cache is an error that gives the range, though an event can be made there', async () => {
    const { env, calendars, calendar } = scriptedMac();
    const server = await serve({ env: { ...env, TZ: 'UTC' } });
    for (const [tool, action] of [
      ['calendar_events', 'read'],
      ['planner', 'free_slots'],
    ]) {
      const input = {
        action,
        startDate: '2099-01-05',
        endDate: '2099-01-06',
        ...(tool === 'planner' && { durationMinutes: 30 }),
      };
      expect(await server.refusal(tool, input)).toMatch(/^unsupported: .*only from 2025-01-01T\S+ to 20\d\d-/);
    }
    const far = await server.call('calendar_events', { action: 'create', title: 'Far', startDate: '2099-01-05' });
    expect(far.warnings).toEqual([expect.stringMatching(/^Overlaps were not checked/)]);
    calendars.addEvent(calendar, 'Long', { start: '2027-03-10', end: '2027-03-20' });
    calendars.all("DELETE FROM _SqliteDatabaseProperties WHERE key <> 'OccurrenceCacheTimeZone'");
    expect(await server.refusal('calendar_events', { action: 'read', ...MARCH })).toMatch(
      /only from 2027-03-10T\S+ to 2027-03-20T/,
    );
  });

  test('reads every account, and only real lists and calendars', async () => {
    const { env, library, reminders, calendars } = scriptedMac();
    const work = remindersStore(library, { account: 'local' });
    work.addReminder(work.addList('Work', { ZDAISREADONLY: 1 }), 'Report');
    remindersStore(library, { account: 'EMPTY' });
    reminders.addList('Group', { ZISGROUP: 1 });
    reminders.addList('Smart', { ZSMARTLISTTYPE: 'custom' });
    calendars.addCalendar('Tasks', { supported_entity_types: 8 });
    calendars.addCalendar('Off', { store_id: calendars.insert('Store', { name: 'Old', type: 2, disabled: 1 }) });
    calendars.addCalendar('Holidays', {
      subcal_url: 'https://example.com/h.ics',
      color: null,
      supported_entity_types: null,
    });
    const server = await serve({ env });
    const shown = async (tool) =>
      (await server.all(tool, {})).map((each) => `${each.title} ${each.allowsContentModifications}`);
    expect(await shown('reminders_lists')).toEqual(['Reminders true', 'Work false']);
    expect(await shown('calendar_calendars')).toEqual(['Calendar true', 'Holidays false']);
    expect(await server.all('reminders_tasks', {})).toMatchObject([{ title: 'Report', list: 'Work' }]);
  });

  test('finds the older path, and says when there is no database', async () => {
    const library = tempFolder();
    const server = await serve({ env: { APPLE_EVENTS_STORE: 'scripted', APPLE_EVENTS_LIBRARY: library } });
    for (const tool of ['reminders_tasks', 'calendar_events'])
      expect(await server.refusal(tool, { action: 'read' })).toMatch(/^store_missing/);
    calendarStore(library, { path: 'Calendars/Calendar.sqlitedb' }).addCalendar('Home');
    expect(await server.all('calendar_calendars', {})).toMatchObject([
      { title: 'Home', color: '#1BADF8', account: 'iCloud' },
    ]);
  });

  test.skipIf(cannotDenyDiskAccess())(
    'without Full Disk Access, names what to grant it to and what that exposes',
    async () => {
      const { env, library } = scriptedMac();
      const server = await serve({ env: { ...env, ...withoutDiskAccess(library) } });
      for (const tool of ['reminders_tasks', 'calendar_events'])
        expect(await server.refusal(tool, { action: 'read' })).toMatch(
          /^disk_access_denied: .*add \/\S+.*opens every file/,
        );
    },
  );
});
