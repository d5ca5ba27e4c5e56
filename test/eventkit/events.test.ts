import { describe, expect, test } from 'vitest';
import { standinEvent } from '../support/helper.ts';
import { agenda, at, failure, HOUR, mac, meeting, noSwift, task, YEARS, ZONE } from './fixture.ts';

const times = (clock, hours = 1) => ({ start: at(clock), end: at(clock) + hours * HOUR });

/** Five Mondays at 09:00 from 1 March, across the clock change of 14 March. */
async function mondays(quirks = {}, end = { count: 5 }) {
  const setup = mac({ data: { quirks } });
  const rules = [{ frequency: 'weekly', interval: 1, ...end }];
  const { id } = await setup.events.create(meeting('2027-03-01T09:00', { title: 'M', rules }));
  return { ...setup, id, rules, on: (day) => ({ id, occurrence: at(`2027-03-${day}T09:00`) }) };
}

describe.skipIf(noSwift)('events', () => {
  test('say when the user is the organiser', async () => {
    const { events, edit } = mac();
    const organizers = [{ url: 'mailto:me@example.com', isCurrentUser: true }, { url: 'mailto:host@example.com' }];
    const day = { calendar: 'calendar', start: '2027-03-10', end: '2027-03-10' };
    edit((data) => data.events.push(...organizers.map((organizer, index) => ({ ...day, id: `e${index}`, organizer }))));
    const found = await events.get([{ id: 'icloud-events:e0' }, { id: 'icloud-events:e1' }]);
    expect(found.map(({ organizer }) => organizer)).toEqual(organizers);
  });

  test.each(['America/Phoenix', 'Europe/Amsterdam', 'Asia/Kolkata'])('go all-day and back in %s', async (zone) => {
    const { events } = mac({ env: { TZ: zone } });
    const { id } = await events.create(meeting('2027-03-10T09:00'));
    for (const wanted of [
      { start: '2027-03-10', end: '2027-03-10' },
      { start: '2027-03-27', end: '2027-03-28' },
      { ...times('2027-03-10T00:00', 24), timeZone: 'UTC' },
      { start: '2027-03-10', end: '2027-03-11' },
      times('2027-03-10T09:00', 0),
    ]) {
      const created = await events.create({ collectionId: 'calendar', title: 'New', ...wanted });
      const { event } = await events.update({ id }, wanted);
      for (const { start, end, timeZone } of [created, event]) expect({ start, end, timeZone }).toEqual(wanted);
    }
  });

  test('a range of many years is whole, with nothing twice and nothing from its edges', async () => {
    const { events } = mac();
    const rules = [{ frequency: 'daily', interval: 1 }];
    await events.create(meeting('2020-01-01T23:00', { rules }));
    const { rows } = await events.find({ from: at('2021-01-01T00:00'), to: at('2031-01-01T23:00') });
    expect(rows).toHaveLength(3652);
  });

  test('a new location drops the coordinates, and an unchanged one keeps them', async () => {
    const { events } = mac();
    const place = { title: 'Pier', latitude: 1, longitude: 2 };
    const { id } = await events.create(meeting('2027-03-10T09:00', { location: 'Pier', place }));
    expect((await events.update({ id }, { location: 'Pier' })).event.place).toEqual(place);
    const { event } = await events.update({ id }, { location: 'Hall' });
    expect([event.location, event.place]).toEqual(['Hall', undefined]);
  });

  test('an availability that the calendar lacks is refused', async () => {
    const { events } = mac();
    const fields = meeting('2027-03-10T09:00', { availability: 'tentative' });
    expect((await failure(events.create(fields))).code).toBe('unsupported');
  });

  test('a reminder’s id is simply not an event', async () => {
    const { events, reminders } = mac();
    const { id } = await reminders.create(task());
    expect(await events.get([{ id }, { id: '' }])).toEqual([]);
    expect((await failure(events.delete({ id }))).code).toBe('not_found');
  });

  test('an invitation to one occurrence of someone’s series is an event of its own', async () => {
    const attendees = [{ url: 'mailto:me@example.com', status: 'declined', isCurrentUser: true }];
    const lone = { id: 's/RID=1', series: 's', occurrence: '2027-03-10', start: '2027-03-10', end: '2027-03-10' };
    const { events } = mac({ data: { events: [{ ...lone, calendar: 'calendar', attendees }] } });
    const { rows } = await events.find(YEARS);
    expect(await events.get(rows)).toMatchObject([{ isDeclined: true, hasAttendees: true, attendees }]);
    await events.delete(rows[0]);
    expect(await agenda(events)).toEqual([]);
  });
});

describe.skipIf(noSwift).each([{}, { keepsExceptions: true }, { occurrenceDateMoves: true }])(
  'a series (EventKit quirks: %j)',
  (quirks) => {
    test('an occurrence keeps its handle, however far it moves', async () => {
      const { events, id, on, rules } = await mondays(quirks);
      const { event } = await events.update(on('15'), { title: 'Far', ...times('2036-01-01T10:00') });
      expect(event).toMatchObject({ ...on('15'), rules, isDetached: true });
      expect(await events.get([on('15'), on('16'), { id, occurrence: '2027-03-08' }])).toEqual([event]);
      expect((await events.find(times2036)).rows).toMatchObject([on('15')]);
      expect(await events.contents('calendar')).toEqual([id]);
      expect((await failure(events.delete(on('16')))).code).toBe('not_found');
    });

    test('edits and gaps follow a change to the whole', async () => {
      const { events, id, on } = await mondays(quirks, { until: '2027-03-29' });
      await events.update(on('08'), { notes: 'Own' });
      await events.update(on('15'), { title: 'Own' });
      await events.delete(on('22'));
      await events.update({ id }, { title: 'N', ...times('2027-03-01T11:00') });
      expect(await agenda(events)).toEqual(['03-01T11:00 N', '03-08T11:00 N', '03-15T11:00 Own', '03-29T11:00 N']);
      await events.update({ id }, times('2027-03-02T11:00'));
      expect(await agenda(events)).toEqual(['03-02T11:00 N', '03-09T11:00 N', '03-16T11:00 Own', '03-30T11:00 N']);
      expect(await events.get([{ id, occurrence: at('2027-03-09T11:00') }])).toMatchObject([{ notes: 'Own' }]);
    });

    test('a change from an edited occurrence on neither misfires nor leaks its own fields', async () => {
      const { events, id, on, edit, read } = await mondays(quirks);
      edit((data) => Object.assign(standinEvent(data, id), { unseen: 'attachment' }));
      await events.update(on('08'), { title: 'N', location: 'Own room' });
      await events.delete(on('22'));
      const { event } = await events.update({ ...on('08'), future: true }, { title: 'N' });
      expect(await agenda(events)).toEqual(['03-01T09:00 M', '03-08T09:00 N', '03-15T09:00 N', '03-29T09:00 N']);
      expect(event).toMatchObject({ location: 'Own room', rules: [{ count: 4 }] });
      expect((await events.get([{ ...on('15'), id: event.id }]))[0].location).toBeUndefined();
      expect((await events.get([{ id }]))[0].rules).toEqual([
        { frequency: 'weekly', interval: 1, until: '2027-03-07' },
      ]);
      expect(standinEvent(read(), event.id).unseen).toBe('attachment');
    });

    test('deleting from an occurrence on leaves the past, whether or not it was edited', async () => {
      const { events, on } = await mondays(quirks);
      await events.update(on('29'), { title: 'Own' });
      await events.delete({ ...on('22'), future: true });
      await events.update(on('08'), { title: 'Own' });
      await events.delete({ ...on('08'), future: true });
      expect(await agenda(events)).toEqual(['03-01T09:00 M']);
    });

    test('it can still be read, changed and deleted once its first occurrence is gone', async () => {
      const { events, id, on, read } = await mondays(quirks);
      await events.delete(on('01'));
      expect(await events.get([{ id }])).toMatchObject([{ ...on('08'), start: on('08').occurrence, timeZone: ZONE }]);
      await events.update({ id }, times('2027-03-08T10:00'));
      await events.update({ id, occurrence: at('2027-03-08T10:00') }, { notes: 'Own' });
      const { event } = await events.update({ id }, { title: 'N' });
      expect(await agenda(events)).toEqual(['03-08T10:00 N', '03-15T10:00 N', '03-22T10:00 N', '03-29T10:00 N']);
      await events.delete({ id: event.id });
      expect(read().events).toEqual([]);
    });

    test('a change that does not stick deletes nothing', async () => {
      const { events, id, on, edit } = await mondays(quirks);
      await events.delete(on('15'));
      const before = await agenda(events);
      edit((data) => Object.assign(data.quirks, { ignoresWrites: true }));
      const { code } = await failure(events.update({ id }, times('2027-03-08T09:00')));
      expect(code).toMatch(/not_saved|outcome_unknown/);
      expect(await agenda(events)).toEqual(before);
    });
  },
);

const times2036 = { from: at('2036-01-01T00:00', ZONE), to: at('2036-01-02T00:00', ZONE) };
