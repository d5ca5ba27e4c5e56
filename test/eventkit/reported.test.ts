/** Behaviour that others report from real Macs, which the stand-in reproduces. */
import { describe, expect, test } from 'vitest';
import { shortId } from '../../src/core/short-id.ts';
import { editStandin } from '../support/helper.ts';
import { serve } from '../support/product.ts';
import { agenda, at, failure, HOUR, mac, meeting, noSwift, task, YEARS, ZONE } from './fixture.ts';

const times = (clock, hours = 1) => ({ start: at(clock, ZONE), end: at(clock, ZONE) + hours * HOUR });
const weekly = (end) => [{ frequency: 'weekly', interval: 1, ...end }];
const stored = { calendar: 'calendar', title: 'M', start: '2027-03-01T09:00', end: '2027-03-01T10:00', timeZone: ZONE };

describe.skipIf(noSwift)('a meeting whose people have no address', () => {
  test('is read, changed and deleted, and they come with their names', async () => {
    const people = { organizer: { name: 'Host' }, attendees: [{ name: 'Guest' }, { url: 'mailto:a@example.com' }] };
    const { events } = mac({ data: { events: [{ ...stored, id: 'e', ...people }] } });
    const { rows } = await events.find({ ...YEARS, withText: true });
    const { event } = await events.update(rows[0], { title: 'N' });
    for (const each of [rows[0], event]) {
      expect(each.organizer).toEqual({ name: 'Host' });
      expect(each.attendees.map(({ name, url }) => [name, url])).toEqual([
        ['Guest', undefined],
        [undefined, 'mailto:a@example.com'],
      ]);
    }
    await events.delete(event);
    expect(await agenda(events)).toEqual([]);
  });
});

describe.skipIf(noSwift)('one event in two calendars of an account', () => {
  function copies(fields = {}, second = {}, access = {}) {
    const setup = mac({ access });
    setup.edit((data) => {
      for (const id of ['team', 'spare']) data.calendars.push({ ...data.calendars[0], id, title: id });
      data.events.push(
        { ...stored, ...fields, id: 'a', uid: 'same', title: 'Mine' },
        { ...stored, ...fields, id: 'b', uid: 'same', title: 'Theirs', calendar: 'team', ...second },
      );
    });
    const rowsOf = async (collectionId) => (await setup.events.find({ ...YEARS, collectionId })).rows;
    return { ...setup, rowsOf };
  }

  test('is listed twice, and each id reaches its own copy', async () => {
    const { events, rowsOf } = copies();
    const [[mine], [theirs]] = [await rowsOf('calendar'), await rowsOf('team')];
    expect((await rowsOf()).map(({ id }) => id).sort()).toEqual([mine.id, theirs.id].sort());
    expect(await events.get([mine, theirs])).toMatchObject([mine, theirs]);
    expect((await events.contents('team')).concat(await events.contents('calendar'))).toEqual([theirs.id, mine.id]);
    expect((await events.update({ id: theirs.id }, { title: 'New' })).event).toMatchObject({ id: theirs.id });
    await events.delete({ id: mine.id });
    expect((await failure(events.delete({ id: mine.id }))).code).toBe('not_found');
    expect(await events.get([{ id: theirs.id }])).toMatchObject([{ id: theirs.id, title: 'New' }]);
  });

  test('is ambiguous by an id that names no calendar, and the error gives ids that do', async () => {
    const { events, rowsOf } = copies();
    const { code, message } = await failure(events.delete({ id: 'icloud-events:same' }));
    expect(code).toBe('ambiguous');
    for (const { id } of await rowsOf()) expect(message).toContain(shortId(id));
    expect(await rowsOf()).toHaveLength(2);
  });

  test('does not stop the undo of a change made before the copy came, or of a delete since', async () => {
    const { options, file, folder } = mac();
    const env = {
      APPLE_EVENTS_STORE: 'eventkit',
      APPLE_EVENTS_HELPER: options.helperPath,
      EVENTKIT_STANDIN_DATA: file,
      APPLE_EVENTS_HOME: folder,
    };
    const call = async (tool, input) => (await serve({ env })).call(tool, input);
    const read = async () => (await call('calendar_events', { action: 'read', startDate: '2027-03-01' })).records;
    const shown = async () => (await read()).map(({ calendar, title }) => `${calendar} ${title}`).sort();
    editStandin(env.EVENTKIT_STANDIN_DATA, (data) => data.events.push({ ...stored, id: 'a', uid: 'same' }));
    const renamed = await call('calendar_events', { action: 'update', id: 'icloud-events:same', title: 'N' });
    editStandin(env.EVENTKIT_STANDIN_DATA, (data) => {
      data.calendars.push({ ...data.calendars[0], id: 'team', title: 'Team' });
      data.events.unshift({ ...data.events[0], id: 'b', calendar: 'team' });
    });
    await call('history', { action: 'undo', id: renamed.changeId });
    const { id } = (await read()).find(({ calendar }) => calendar === 'Team');
    const deleted = await call('calendar_events', { action: 'delete', id });
    expect(await shown()).toEqual(['Calendar M']);
    await call('history', { action: 'undo', id: deleted.changeId });
    expect(await shown()).toEqual(['Calendar M', 'Team N']);
  });

  test('is one ordinary event when the other calendar is hidden', async () => {
    const { events, rowsOf, read } = copies({}, {}, { allowlist: ['team'] });
    const rows = await rowsOf();
    expect(await events.get(rows)).toMatchObject([{ id: 'icloud-events:same', title: 'Theirs' }]);
    await events.delete(rows[0]);
    expect(read().events).toMatchObject([{ title: 'Mine' }]);
  });

  test('is read at its own time when the copies have drifted apart', async () => {
    const { events } = copies({}, { start: '2027-06-01T09:00', end: '2027-06-01T10:00' });
    const [{ id, start }] = (await events.find({ from: at('2027-06-01T00:00'), to: at('2027-06-02T00:00') })).rows;
    expect(await events.get([{ id, near: start }])).toMatchObject([{ id, title: 'Theirs' }]);
  });

  test('can be moved, but not to where the other copy is', async () => {
    const { events, rowsOf } = copies();
    const [{ id }] = await rowsOf('team');
    expect((await failure(events.update({ id }, { collectionId: 'calendar' }))).code).toBe('conflict');
    const { event } = await events.update({ id }, { collectionId: 'spare' });
    expect(await rowsOf('spare')).toMatchObject([{ id: event.id, title: 'Theirs' }]);
  });

  test('keeps its occurrences apart from the other’s when it repeats', async () => {
    const { events, rowsOf } = copies({ rules: weekly({ count: 3 }) });
    const [[mine], [theirs]] = [await rowsOf('calendar'), await rowsOf('team')];
    const occurrence = at('2027-03-08T09:00');
    await events.update({ id: mine.id, occurrence }, times('2027-03-09T09:00'));
    await events.update({ id: theirs.id, occurrence }, times('2027-03-20T09:00'));
    await events.update({ id: theirs.id }, { title: 'New' });
    const mineLeft = ['03-01T09:00 Mine', '03-09T09:00 Mine', '03-15T09:00 Mine'];
    expect(await agenda(events)).toEqual([...mineLeft, '03-01T09:00 New', '03-15T09:00 New', '03-20T09:00 New'].sort());
    await events.delete({ id: theirs.id });
    expect(await agenda(events)).toEqual(mineLeft);
  });
});

describe.skipIf(noSwift).each([{}, { occurrenceDateMoves: true }])(
  'a series whose first occurrence was moved (EventKit quirks: %j)',
  (quirks) => {
    async function moved(to = times('2027-03-02T14:00', 2)) {
      const setup = mac({ data: { quirks } });
      const { id } = await setup.events.create(
        meeting('2027-03-01T09:00', { title: 'M', rules: weekly({ count: 3 }) }),
      );
      await setup.events.update({ id, occurrence: at('2027-03-01T09:00') }, to);
      return { ...setup, id };
    }

    test.each([
      ['later', times('2027-03-02T14:00', 2)],
      ['onto the second', times('2027-03-08T09:00')],
      ['years away', times('2036-01-01T10:00')],
      ['to all day', { start: '2027-02-27', end: '2027-02-27', timeZone: null }],
    ])('%s, keeps its own times', async (_, to) => {
      const { events, id } = await moved(to);
      const own = times('2027-03-01T09:00');
      expect(await events.get([{ id }, { id, occurrence: own.start }])).toMatchObject([
        { ...own, timeZone: ZONE },
        { start: to.start, end: to.end },
      ]);
    });

    test('is renamed with nothing deleted', async () => {
      const { events, id, edit, read } = await moved();
      edit((data) => Object.assign(data.events[1], { unseen: 'attachment' }));
      expect((await events.update({ id }, { title: 'N' })).event.id).toBe(id);
      expect(await agenda(events)).toEqual(['03-02T14:00 N', '03-08T09:00 N', '03-15T09:00 N']);
      expect(read().events[1].unseen).toBe('attachment');
    });

    test('takes a new time and a new end, and that occurrence stays', async () => {
      const { events, id } = await moved();
      await events.update({ id }, times('2027-03-01T11:00'));
      expect(await agenda(events)).toEqual(['03-02T14:00 M', '03-08T11:00 M', '03-15T11:00 M']);
      const last = { id, occurrence: at('2027-03-15T11:00') };
      await events.update(last, { title: 'Own' });
      await events.delete({ ...last, future: true });
      expect(await agenda(events)).toEqual(['03-02T14:00 M', '03-08T11:00 M']);
    });

    test('comes back as it was after a delete', async () => {
      const { events, id } = await moved();
      const [before, shown] = [await events.snapshot({ id }), await agenda(events)];
      await events.discard(before);
      expect(await agenda(events)).toEqual([]);
      expect((await events.restore(before)).copies).toBeUndefined();
      expect(await agenda(events)).toEqual(shown);
    });
  },
);

describe.skipIf(noSwift)('what EventKit changes in a save', () => {
  test.each(['Pacific/Kiritimati', 'Asia/Taipei', 'UTC', 'Pacific/Pago_Pago'])(
    'the last day of an all-day repeat reads as written in %s',
    async (TZ) => {
      const { events, reminders } = mac({ env: { TZ } });
      const rules = [{ frequency: 'daily', interval: 1, until: '2027-03-03' }];
      const day = { start: '2027-03-01', end: '2027-03-01' };
      expect((await events.create({ collectionId: 'calendar', title: 'D', ...day, rules })).rules).toEqual(rules);
      expect(await agenda(events)).toEqual(['03-01 D', '03-02 D', '03-03 D']);
      expect((await reminders.create(task({ due: day.start, rules }))).rules).toEqual(rules);
    },
  );

  test('a new event has the alarms that were asked for, and the calendar’s default only if none were', async () => {
    const { events, edit } = mac();
    const defaults = { defaultAlarms: [{ offset: -900 }], defaultAllDayAlarms: [{ offset: -54_000 }] };
    edit((data) => Object.assign(data.calendars[0], defaults));
    const alarms = [{ offset: -60 }];
    const allDay = { collectionId: 'calendar', title: 'D', start: '2027-03-01', end: '2027-03-01' };
    expect((await events.create({ ...allDay, alarms })).alarms).toEqual(alarms);
    expect((await events.create(meeting('2027-03-01T09:00', { alarms }))).alarms).toEqual(alarms);
    expect((await events.create(allDay)).alarms).toEqual(defaults.defaultAllDayAlarms);
  });

  test.each([{ count: 4 }, { until: '2027-03-22' }])(
    'a series of %j that goes all-day part way, and back, neither doubles nor loses a day',
    async (end) => {
      const { events } = mac();
      const { id } = await events.create(meeting('2027-03-01T09:00', { title: 'M', rules: weekly(end) }));
      const allDay = { start: '2027-03-08', end: '2027-03-08', timeZone: null };
      const { event } = await events.update({ id, occurrence: at('2027-03-08T09:00'), future: true }, allDay);
      expect(await agenda(events)).toEqual(['03-01T09:00 M', '03-08 M', '03-15 M', '03-22 M']);
      const timed = { ...times('2027-03-15T11:00'), timeZone: ZONE };
      await events.update({ id: event.id, occurrence: '2027-03-15', future: true }, timed);
      expect(await agenda(events)).toEqual(['03-01T09:00 M', '03-08 M', '03-15T11:00 M', '03-22T11:00 M']);
    },
  );

  test('a reminder that is given another zone keeps its instants', async () => {
    const { reminders } = mac();
    const dates = { due: at('2027-03-10T09:00'), start: at('2027-03-10T08:00') };
    const { id } = await reminders.create(task({ ...dates, timeZone: ZONE }));
    for (const timeZone of ['Asia/Tokyo', null, 'Europe/Paris']) {
      const { due, start, timeZone: zone = null } = (await reminders.update(id, { timeZone })).reminder;
      expect({ due, start, zone }).toEqual({ ...dates, zone: timeZone });
    }
  });
});

describe.skipIf(noSwift)('deleting a reminder that has subtasks', () => {
  test('shows in a watch of its list, where one that was moved away does not', async () => {
    const { reminders, edit } = mac();
    const inList = (id, fields) => ({ id, calendar: 'reminders', title: id, ...fields });
    edit((data) => {
      data.calendars.push({ ...data.calendars[1], id: 'home', title: 'Home' });
      data.reminders.push(
        inList('trip'),
        inList('tent', { parent: 'trip', notes: 'Green', completed: true }),
        inList('milk'),
      );
    });
    const watch = await reminders.watchList('reminders');
    const tent = await reminders.snapshot({ id: 'tent' });
    await reminders.update('milk', { collectionId: 'home' });
    await reminders.delete('trip');
    expect(await watch.gone()).toEqual([tent, expect.objectContaining({ ref: { id: 'trip' } })]);
    expect(await watch.gone()).toEqual([]);
  });
});
