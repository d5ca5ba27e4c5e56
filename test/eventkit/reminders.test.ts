import { describe, expect, test } from 'vitest';
import { at, failure, HOUR, mac, noSwift, task, ZONE } from './fixture.ts';

const weekly = [{ frequency: 'weekly', interval: 1 }];
const list = (id, more = {}) => ({ id, title: id, source: 'icloud-reminders', holds: ['reminders'], ...more });

describe.skipIf(noSwift)('reminders', () => {
  test.each(['America/Phoenix', 'Europe/Amsterdam', 'Asia/Kolkata'])('keep dates and times in %s', async (zone) => {
    const { reminders, read } = mac({ env: { TZ: zone } });
    const due = at('2027-03-10T12:00');
    const cases = [
      { due: '2027-03-10' },
      { due: '2027-03-10', start: '2027-03-08' },
      { start: '2027-03-08' },
      { due },
      { due, start: due - HOUR, timeZone: 'UTC' },
      { due, timeZone: zone },
    ];
    const { id } = await reminders.create(task());
    for (const dates of cases) {
      const created = await reminders.create(task(dates));
      const { reminder } = await reminders.update(id, { due: null, start: null, timeZone: null, ...dates });
      for (const { due, start, timeZone } of [created, reminder]) expect({ due, start, timeZone }).toEqual(dates);
    }
    // Saved with no zone, iCloud on the web would show this in UTC.
    expect(read().reminders.at(-1)).toMatchObject({ due: '2027-03-10T12:00:00', timeZone: zone });
  });

  test('a start with no time does not take the time off the due date', async () => {
    const { reminders } = mac();
    const { id, due } = await reminders.create(task({ due: at('2027-03-10T12:00'), timeZone: ZONE }));
    expect((await reminders.update(id, { start: '2027-03-08' })).reminder).toMatchObject({ due, timeZone: ZONE });
  });

  test('week-of-year fields in a due date are ignored', async () => {
    const planted = { id: 'r', calendar: 'reminders', due: '2027-03-10T09:00', timeZone: ZONE, dueHasWeekOfYear: true };
    const { reminders } = mac({ data: { reminders: [planted] } });
    expect(await reminders.get(['r', 'unknown'])).toMatchObject([{ due: at('2027-03-10T09:00') }]);
  });

  test('text, alarms and rules come back as they went in', async () => {
    const fields = task({
      title: '🛒 "Milk" \\ -- e\u0301\u2028',
      notes: 'a\r\nb\0c',
      url: 'https://example.com/a?b=c#d',
      priority: 5,
      due: '2027-03-10',
      alarms: [
        { offset: -60 },
        { at: at('2027-03-09T08:00'), type: 'audio' },
        { trigger: { title: 'Shop', latitude: 1.5, longitude: -2.5, radius: 100, proximity: 'enter' } },
      ],
      rules: [{ frequency: 'monthly', interval: 2, until: '2027-12-31', weekdays: [{ day: 4, week: 2 }] }],
    });
    const { reminders } = mac();
    const { id } = await reminders.create(fields);
    expect(await reminders.get([id])).toMatchObject([fields]);
    expect((await reminders.update(id, { title: 'half \ud83d' })).reminder.title).toBe('half \ufffd');
  });

  test('completing a repeating one names the completed copy and the next due date', async () => {
    const { reminders } = mac();
    const { id } = await reminders.create(task({ due: '2027-03-10', rules: weekly }));
    await reminders.update(id, { isCompleted: true });
    const { reminder, completedCopy } = await reminders.update(id, { isCompleted: true });
    expect(reminder).toMatchObject({ id, due: '2027-03-24', isCompleted: false });
    expect(completedCopy).toMatchObject({ due: '2027-03-17', isCompleted: true });
  });

  test('completing twice keeps the first date', async () => {
    const { reminders } = mac();
    const { id, completedAt } = await reminders.create(
      task({ isCompleted: true, completedAt: at('2026-01-01T09:00') }),
    );
    expect(completedAt).toBe(at('2026-01-01T09:00'));
    expect((await reminders.update(id, { isCompleted: true })).reminder.completedAt).toBe(completedAt);
  });

  test('a search by due date finds whole days, and sends only rows', async () => {
    const { reminders } = mac();
    for (const due of ['2027-03-10', at('2027-03-10T23:30'), '2027-04-01', undefined]) {
      await reminders.create(task({ due, notes: 'Long' }));
    }
    const due = { from: at('2027-03-10T00:00'), to: at('2027-03-11T00:00') };
    const { rows } = await reminders.find({ includeCompleted: false, due });
    expect(rows.map((row) => Object.keys(row).join())).toEqual(
      Array(2).fill('collectionId,due,id,isCompleted,modifiedAt,priority,title'),
    );
  });

  test('a move that a shared list refuses changes nothing, then or with the next save', async () => {
    const { reminders, edit } = mac();
    edit((data) => data.calendars.push(list('family', { shared: true }), list('home')));
    const created = await reminders.create(task());
    const refused = await failure(reminders.update(created.id, { collectionId: 'family', title: 'Changed' }));
    expect(refused).toMatchObject({ code: 'unsupported', message: expect.stringContaining('nothing was changed') });
    await reminders.create(task());
    expect(await reminders.get([created.id])).toEqual([created]);
    expect((await reminders.update(created.id, { collectionId: 'home' })).reminder.id).toBe(created.id);
  });

  test('what would abort the helper or be dropped is refused by name', async () => {
    const { reminders, read } = mac();
    const rule = (more) => ({ due: '2027-03-10', rules: [{ frequency: 'monthly', interval: 1, ...more }] });
    const cases = [
      [rule({ interval: 0 }), 'interval'],
      [rule({ count: 0 }), 'count'],
      [rule({ monthDays: [32] }), 'monthDays'],
      [rule({ months: [3] }), 'months'],
      [rule({ weekdays: [{ day: 2, week: 6 }] }), 'weekdays'],
      [rule({ weekdays: [{ day: 8 }] }), 'weekdays'],
      [rule({ frequency: 'weekly', weekdays: [{ day: 2, week: 1 }] }), 'weekdays'],
      [rule({ frequency: 'hourly' }), 'frequency'],
      [rule({ monthDays: [1], positions: [0] }), 'positions'],
      [{ rules: weekly }, 'needs a due date'],
      [{ due: '2027-02-30' }, 'date'],
      [{ due: 0, timeZone: 'Mars/Olympus' }, 'timeZone'],
      [{ priority: 10 }, 'priority'],
      [{ isFlagged: true }, 'flag'],
      [{ location: 'Shop' }, 'locationTrigger'],
    ];
    for (const [fields, word] of cases) {
      expect(await failure(reminders.create(task(fields)))).toEqual({
        code: expect.stringMatching(/^(invalid_input|unsupported)$/),
        message: expect.stringContaining(word),
      });
    }
    expect(read().reminders).toEqual([]);
  });

  test('a write that does not stick, and a fetch that fails, are never successes', async () => {
    const { reminders, edit } = mac();
    const { id } = await reminders.create(task());
    edit((data) => Object.assign(data, { quirks: { ignoresWrites: true, fetchFails: true } }));
    expect((await reminders.update(id, { title: 'Changed' })).reminder.title).toBe('Task');
    expect((await failure(reminders.create(task()))).code).toBe('not_saved');
    expect((await failure(reminders.delete(id))).code).toBe('not_saved');
    expect((await failure(reminders.find({ includeCompleted: true }))).code).toBe('store_error');
  });
});

describe.skipIf(noSwift)('lists and calendars', () => {
  test('if the default account refuses a new one, it goes to iCloud, unless that account was named', async () => {
    const { events, edit, read } = mac();
    edit((data) => {
      data.sources.unshift(
        { id: 'google', title: 'Google', holds: ['events'], fixedCalendars: true },
        { id: 'work', title: 'Exchange', holds: ['events'], type: 'exchange' },
      );
      data.calendars.unshift(
        { id: 'gmail', title: 'Gmail', source: 'google', holds: ['events'], isDefault: true },
        { id: 'office', title: 'Office', source: 'work', holds: ['events'] },
      );
    });
    expect(await events.createCollection({ title: 'Trips' })).toMatchObject({ account: 'iCloud' });
    const refused = { message: expect.stringContaining('Choose another account') };
    expect(await failure(events.createCollection({ title: 'Named', account: 'Google' }))).toMatchObject(refused);
    edit((data) => {
      for (const source of data.sources) source.fixedCalendars = true;
    });
    expect(await failure(events.createCollection({ title: 'Nowhere' }))).toMatchObject(refused);
    expect(read().calendars.slice(4)).toMatchObject([{ title: 'Trips', source: 'icloud-events' }]);
  });

  test('a new one goes to the iCloud account that holds its kind', async () => {
    const { reminders, events, read } = mac();
    const made = await reminders.createCollection({ title: 'Home', color: '#0A0A0A', account: 'icloud' });
    await events.createCollection({ title: 'Work', account: 'iCloud' });
    expect(made).toMatchObject({ title: 'Home', color: '#0A0A0A', account: 'iCloud', accountType: 'calDAV' });
    expect(
      read()
        .calendars.slice(2)
        .map(({ source }) => source),
    ).toEqual(['icloud-reminders', 'icloud-events']);
    expect((await failure(reminders.createCollection({ title: 'X', account: 'None' }))).code).toBe('not_found');

    expect(await reminders.updateCollection(made.id, { title: 'House' })).toEqual({ ...made, title: 'House' });
    const { id } = await reminders.create(task({ collectionId: made.id, isCompleted: true }));
    expect(await reminders.contents(made.id)).toEqual([id]);
    await reminders.deleteCollection(made.id);
    expect(await reminders.get([id])).toEqual([]);
  });

  test('feeds are read-only, and one that holds both kinds is not deleted', async () => {
    const { events, edit } = mac();
    const calendar = (id, more) => ({ id, title: id, source: 'icloud-events', holds: ['events'], ...more });
    edit((data) =>
      data.calendars.push(
        calendar('born', { birthdays: true }),
        calendar('feed', { subscribed: true }),
        calendar('mixed', { holds: ['events', 'reminders'] }),
      ),
    );
    expect((await events.collections()).visible).toMatchObject([
      { id: 'calendar', isDefault: true, availabilities: ['busy', 'free'] },
      { feed: 'birthdays', writable: false, immutable: true },
      { feed: 'subscription', writable: false },
      { id: 'mixed' },
    ]);
    const event = { collectionId: 'feed', title: 'X', start: '2027-03-10', end: '2027-03-10' };
    expect((await failure(events.create(event))).code).toBe('read_only');
    expect((await failure(events.deleteCollection('born'))).code).toBe('read_only');
    expect((await failure(events.deleteCollection('mixed'))).code).toBe('unsupported');
  });
});
