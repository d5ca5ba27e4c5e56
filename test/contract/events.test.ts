import { expect, test } from 'vitest';
import { dayFromToday } from '../support/product.ts';
import { FIRST, onEveryStore, SECOND } from './world.ts';

const TOOL = 'calendar_events';

onEveryStore('calendar_calendars', (world) => {
  const usual = {
    action: 'create',
    targetCalendar: FIRST,
    title: 'Dentist',
    startDate: '2027-03-10T09:00',
    endDate: '2027-03-10T09:45',
  };
  const create = (input) => world.server.one(TOOL, { ...usual, detail: true, ...input });
  const update = ({ id }, input) => world.server.one(TOOL, { action: 'update', id, detail: true, ...input });
  const read = ({ id }) => world.server.one(TOOL, { action: 'read', id });
  const titles = async (startDate, endDate, more) =>
    (await world.server.all(TOOL, { startDate, endDate, ...more })).map(({ title }) => title);
  const refusal = (input) => world.server.refusal(TOOL, input);
  const times = ({ startDate, endDate, isAllDay }) => [startDate, endDate, isAllDay];

  const extra = (fields) => world.given('alarms', world.given('availability', fields));

  test('creates, reads, changes and deletes an event', async () => {
    const event = await create({
      note: 'Bring the form',
      location: 'High Street',
      url: 'https://example.com/a?b=c,d',
      ...extra({ alarms: [10, 0], availability: 'free' }),
    });
    expect(event).toMatchObject({
      title: 'Dentist',
      calendar: FIRST,
      startDate: world.at('2027-03-10T09:00'),
      endDate: world.at('2027-03-10T09:45'),
      isAllDay: false,
      timeZone: world.zone,
      notes: 'Bring the form',
      location: 'High Street',
      url: 'https://example.com/a?b=c,d',
      ...extra({ availability: 'free', alarms: [{ relativeOffset: -600 }, { relativeOffset: 0 }] }),
    });
    expect({ ...(await read(event)), weekday: 'Wednesday' }).toEqual(event);
    expect(
      await update(event, { appendNote: 'And a pen', ...extra({ addAlarms: [60], availability: 'busy' }) }),
    ).toMatchObject({
      notes: 'Bring the form\nAnd a pen',
      ...extra({
        availability: 'busy',
        alarms: [{ relativeOffset: -3600 }, { relativeOffset: -600 }, { relativeOffset: 0 }],
      }),
    });
    const alarms = world.can('alarms') ? ['alarms'] : [];
    const cleared = await world.server.call(TOOL, {
      action: 'update',
      id: event.id,
      clear: ['note', 'location', 'url', ...alarms],
    });
    expect(cleared.changed.toSorted()).toEqual([...alarms, 'location', 'notes', 'url']);
    expect(await world.server.all(TOOL, { startDate: '2027-03-10' })).toEqual([
      {
        id: event.id,
        title: 'Dentist',
        calendar: FIRST,
        startDate: event.startDate,
        endDate: event.endDate,
        isAllDay: false,
      },
    ]);
    expect(await world.server.one(TOOL, { action: 'delete', id: event.id })).toEqual({ id: event.id });
    expect(await refusal({ action: 'read', id: event.id })).toContain(`Event with ID '${event.id}' not found.`);
  });

  test('an all-day event is on its dates, the last included', async () => {
    expect(times(await create({ title: 'One', startDate: '2027-03-10', endDate: '2027-03-10' }))).toEqual([
      '2027-03-10',
      '2027-03-10',
      true,
    ]);
    expect(times(await create({ title: 'Trip', startDate: '2027-03-13', endDate: '2027-04-05' }))).toEqual([
      '2027-03-13',
      '2027-04-05',
      true,
    ]);
    const days = ['2027-03-09', '2027-03-10', '2027-03-11', '2027-04-05', '2027-04-06'];
    expect(await Promise.all(days.map((day) => titles(day, day)))).toEqual([[], ['One'], [], ['Trip'], []]);
  });

  test('changes between all-day and timed, and keeps the length when only the start moves', async () => {
    const event = await create({});
    expect(times(await update(event, { startDate: '2027-03-12T23:30' }))).toEqual([
      world.at('2027-03-12T23:30'),
      world.at('2027-03-13T00:15'),
      false,
    ]);
    const allDay = await update(event, { startDate: '2027-03-12', endDate: '2027-03-14' });
    expect([...times(allDay), allDay.timeZone]).toEqual(['2027-03-12', '2027-03-14', true, undefined]);
    expect(times(await update(event, { startDate: '2027-03-20' }))).toEqual(['2027-03-20', '2027-03-22', true]);
    expect(times(await update(event, { endDate: '2027-03-20' }))).toEqual(['2027-03-20', '2027-03-20', true]);
    const endDate = world.can('instants') ? '2027-03-20T10:00' : '2027-03-20T10:05';
    const timed = await update(event, { startDate: '2027-03-20T10:00', endDate });
    expect([...times(timed), timed.timeZone]).toEqual([
      world.at('2027-03-20T10:00'),
      world.at(endDate),
      false,
      world.zone,
    ]);
    expect(await titles('2027-03-20', '2027-03-20')).toEqual(['Dentist']);
    expect(await refusal({ action: 'update', id: event.id, endDate: '2027-03-20T09:00' })).toContain(
      'before startDate',
    );
    expect(await refusal({ ...usual, endDate: '2027-03-11' })).toContain('both be bare dates');
  });

  world.testOf('zones', 'reads times in the zone given, and shows them in the local one', async () => {
    const event = await create({ timezone: 'asia/tokyo' });
    expect(event).toMatchObject({ timeZone: 'Asia/Tokyo', startDate: world.instant('2027-03-10T00:00:00Z') });
    expect(await update(event, { timezone: 'UTC' })).toMatchObject({ timeZone: 'UTC', startDate: event.startDate });
    expect(await refusal({ ...usual, timezone: 'Mars/Olympus' })).toContain('is not a time zone');
  });

  test('a window with times is exact and local, and a bad one is an error', async () => {
    await create({ title: 'Late', startDate: '2027-03-09T23:00', endDate: '2027-03-10T00:00' });
    await create({ title: 'Overnight', startDate: '2027-03-09T23:00', endDate: '2027-03-10T01:00' });
    await create({ title: 'Next', startDate: '2027-03-11T00:00', endDate: '2027-03-11T01:00' });
    expect(await titles('2027-03-10T00:00:00', '2027-03-11T00:00:00')).toEqual(['Overnight']);
    expect(await titles('2027-03-10', '2027-03-11')).toEqual(['Overnight', 'Next']);
    expect(await titles(undefined, '2027-03-09')).toEqual(['Late', 'Overnight']);
    for (const startDate of ['2027-02-30', '2027-03-10T25:00', 'banana'])
      expect(await refusal({ action: 'read', startDate })).toContain('startDate');
    expect(await refusal({ action: 'read', startDate: '2027-03-10', endDate: '2027-03-09' })).toContain(
      'before startDate',
    );
    const { window } = await world.server.call(TOOL, { action: 'read' });
    expect(window).toEqual({ startDate: dayFromToday(0, world.zone), endDate: dayFromToday(13, world.zone) });
  });

  world.testOf('distantDates', 'a window longer than four years misses nothing', async () => {
    const years = [2021, 2026, 2031, 2039];
    for (const year of years) await create({ title: `${year}`, startDate: `${year}-06-01`, endDate: `${year}-06-01` });
    await create({ title: 'Long', startDate: '2023-01-01', endDate: '2025-12-31' });
    expect(await titles('2020-01-01', '2039-12-31')).toEqual(['2021', 'Long', '2026', '2031', '2039']);
  });

  test('filters, and counts events for each calendar', async () => {
    await create({ title: 'Réunion', ...world.given('availability', { availability: 'free' }) });
    await create({
      title: 'Lunch',
      location: 'Reunion Hall',
      targetCalendar: SECOND,
      startDate: '2027-03-10T12:00',
      endDate: '2027-03-10T13:00',
    });
    await create({
      title: 'Gym',
      note: 'no reunion',
      targetCalendar: SECOND,
      startDate: '2027-03-11T18:00',
      endDate: '2027-03-11T19:00',
    });
    const found = (more) => titles('2027-03-10', '2027-03-11', more);
    expect(await found({ search: 'REUNION', limit: 2 })).toEqual(['Réunion', 'Lunch', 'Gym']);
    expect(await found({ filterCalendar: SECOND })).toEqual(['Lunch', 'Gym']);
    if (world.can('availability')) expect(await found({ availability: 'free' })).toEqual(['Réunion']);
    expect(await refusal({ action: 'read', filterCalendar: 'Nowhere' })).toContain("Calendar 'Nowhere' not found.");
    const counts = await world.server.all('calendar_calendars', { startDate: '2027-03-11', endDate: '2027-03-11' });
    expect(counts.map(({ title, eventCount }) => [title, eventCount])).toEqual([[SECOND, 1]]);
  });

  world.testOf('places', 'keeps coordinates until the location changes, and through a move', async () => {
    const structuredLocation = { title: 'Dam 1, Amsterdam', latitude: 52.3731, longitude: 4.8922, radius: 70 };
    const event = await create({ structuredLocation });
    expect(event).toMatchObject({ location: structuredLocation.title, structuredLocation });
    const moved = await update(event, { targetCalendar: SECOND, title: 'Moved' });
    expect(moved).toMatchObject({ calendar: SECOND, title: 'Moved', structuredLocation });
    expect(await titles('2027-03-10', '2027-03-10')).toEqual(['Moved']);
    const bare = await update(moved, { clear: ['structuredLocation'] });
    expect([bare.location, bare.structuredLocation]).toEqual([structuredLocation.title, undefined]);
    await update(moved, { structuredLocation });
    const elsewhere = await update(moved, { location: 'Online' });
    expect([elsewhere.location, elsewhere.structuredLocation]).toEqual(['Online', undefined]);
  });

  test('warns of a duplicate or an overlap, naming the other event', async () => {
    const { id } = await create({});
    const warnings = async (input) => (await world.server.call(TOOL, { ...usual, ...input, dryRun: true })).warnings;
    expect(await warnings({})).toEqual([expect.stringMatching(/duplicate of the event "Dentist"/)]);
    expect(await warnings({ title: 'Call', startDate: '2027-03-10T09:30', endDate: '2027-03-10T10:00' })).toEqual([
      expect.stringContaining(id),
    ]);
    expect(
      await warnings({ title: 'Call', startDate: '2027-03-10T09:45', endDate: '2027-03-10T10:00' }),
    ).toBeUndefined();
  });

  test('any text is stored as the text that it is', async () => {
    for (const text of world.hostileTexts) {
      const place = world.can('places')
        ? { structuredLocation: { title: text, latitude: 1, longitude: 2 } }
        : { location: text };
      const event = await read(await create({ title: text, note: text, ...place }));
      expect(event).toMatchObject({ title: text, notes: text, location: text, ...place });
      expect(event.attendees).toBeUndefined();
    }
    expect(await titles('2027-03-10', '2027-03-10')).toHaveLength(world.hostileTexts.length);
  });
});
