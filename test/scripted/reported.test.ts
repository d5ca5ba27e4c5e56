/** What others report finding in the databases and the scripting of real Macs. */
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { shortId } from '../support/ids.ts';
import { onMac } from '../support/osascript.ts';
import { serve } from '../support/product.ts';
import { remindersFolder } from '../support/reminders-store.mjs';
import { scriptedMac } from '../support/scripted.ts';
import { writableDatabase } from '../support/sqlite.ts';

const [TASKS, EVENTS] = ['reminders_tasks', 'calendar_events'];
const MARCH = { startDate: '2027-03-01', endDate: '2027-03-31' };

describe.skipIf(onMac)('the databases of a real Mac', () => {
  test('the calendar that mirrors dated reminders is no calendar, whatever its name', async () => {
    const { env, calendars } = scriptedMac();
    const store_id = calendars.insert('Store', { name: 'Reminders', type: 6 });
    const mirror = calendars.addCalendar('Geplante Erinnerungen', { store_id });
    const id = calendars.addEvent(mirror, 'Therapy', { start: '2027-03-10', description: 'Private' });
    const server = await serve({ env: { ...env, REMINDERS_LISTS: 'Reminders' } });
    expect(await server.all(EVENTS, MARCH)).toEqual([]);
    expect(await server.refusal(EVENTS, { action: 'read', id })).toMatch(/^not_found/);
    expect(await server.all('calendar_calendars', {})).toMatchObject([{ title: 'Calendar' }]);
  });

  test('internal calendars are left out, and placeholders have the names that the apps show', async () => {
    const { env, calendars, reminders, list } = scriptedMac();
    calendars.all("UPDATE Calendar SET title = 'DEFAULT_CALENDAR_NAME'");
    calendars.addCalendar('Default', { flags: 2 });
    calendars.addCalendar('Facebook Birthdays', { flags: 519 });
    reminders.set('ZREMCDBASELIST', list, { ZNAME: 'DEFAULT_TASK_CALENDAR_NAME' });
    const server = await serve({ env });
    expect(await server.all('calendar_calendars', {})).toMatchObject([{ title: 'Calendar', isDefault: true }]);
    expect(await server.all('reminders_lists', {})).toMatchObject([{ title: 'Reminders' }]);
    await server.call(EVENTS, { action: 'create', title: 'Tea', startDate: '2027-03-10' });
    expect(await server.all(EVENTS, MARCH)).toMatchObject([{ title: 'Tea', calendar: 'Calendar' }]);
  });

  test('a file with no table of lists is skipped, unless no file has one', async () => {
    const { env, library, reminders, list } = scriptedMac();
    reminders.addReminder(list, 'Milk');
    writableDatabase(join(remindersFolder(library), 'Data-local.sqlite')).exec('CREATE TABLE Z_METADATA (Z_VERSION)');
    const server = await serve({ env });
    expect(await server.all(TASKS, {})).toMatchObject([{ title: 'Milk' }]);
    reminders.database.exec('DROP TABLE ZREMCDBASELIST');
    expect(await server.refusal(TASKS, { action: 'read' })).toMatch(/^unknown_schema/);
  });

  test('a list inside a group is read, and a write that cannot reach it names the group as the cause', async () => {
    const { env, reminders } = scriptedMac();
    const id = reminders.addReminder(reminders.addGroupedList('Garden'), 'Weed');
    const server = await serve({ env });
    expect(await server.all(TASKS, {})).toMatchObject([{ id: shortId(id), list: 'Garden' }]);
    for (const [tool, input] of [
      [TASKS, { action: 'create', title: 'Mow', targetList: 'Garden' }],
      [TASKS, { action: 'update', id, title: 'Sow' }],
      [TASKS, { action: 'delete', id }],
      ['reminders_lists', { action: 'update', name: 'Garden', newName: 'Yard' }],
    ])
      expect(await server.refusal(tool, input)).toMatch(/^unsupported: .*inside a group.*nothing was changed/);
  });

  test('a search and a filter by change see people, links and time stamps', async () => {
    const { env, calendars, calendar, reminders, list } = scriptedMac();
    const id = calendars.addEvent(calendar, 'Review', { start: '2027-03-10', url: 'https://example.com/quarterly' });
    calendars.addAttendee(id, 'patel@example.com', { name: 'Dr Patel' });
    calendars.addAttendee(id, 'me@example.com', { is_self: 1 });
    calendars.addEvent(calendar, 'Other', { start: '2027-03-10' });
    calendars.all("UPDATE CalendarItem SET last_modified = 0 WHERE summary = 'Other'");
    reminders.addReminder(list, 'New');
    reminders.addReminder(list, 'Old', { ZLASTMODIFIEDDATE: 0 });
    const server = await serve({ env });
    for (const filter of [{ search: 'patel' }, { changedSince: '2020-01-01' }])
      expect(await server.all(EVENTS, { ...MARCH, ...filter })).toMatchObject([{ title: 'Review' }]);
    expect(await server.all(TASKS, { changedSince: '2020-01-01' })).toMatchObject([{ title: 'New' }]);
  });
});
