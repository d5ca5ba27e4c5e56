/** Everyday requests, each as the one call that a model tries first. */
import { expect, onTestFinished, test } from 'vitest';
import { FIRST, SECOND } from '../contract/world.ts';
import { dayFromToday, serve } from '../support/product.ts';
import { span, TOOL, withEvents } from './support.ts';

withEvents((world, { create, update, refusal, list, starts }) => {
  const day = (days) => dayFromToday(days, world.zone);
  const plan = (action, input) => world.server.call('planner', { action, ...input });

  test('an event lasts durationMinutes, or else an hour', async () => {
    const lunch = await create('Lunch', '2027-05-07T12:00');
    expect(span(lunch)).toBe('05-07T12:00 05-07T13:00');
    expect(span(await create('Call', '2027-05-07T23:30', { durationMinutes: 45 }))).toBe('05-07T23:30 05-08T00:15');
    expect(span((await update({ id: lunch.id, durationMinutes: 90 })).records[0])).toBe('05-07T12:00 05-07T13:30');
    expect(await refusal('update', { id: lunch.id, durationMinutes: 20, endDate: '2027-05-07T15:00' })).toContain(
      'does not agree with endDate',
    );
    expect(await refusal('create', { title: 'Trip', startDate: '2027-05-07', durationMinutes: 20 })).toContain(
      'needs a startDate with a time',
    );
  });

  test('the same time twice reads what is on then', async () => {
    await create('Before', '2027-05-07T11:00');
    await create('Lunch', '2027-05-07T12:00');
    for (const at of ['2027-05-07T12:00', '2027-05-07T12:30'])
      expect(await starts({ startDate: at, endDate: at })).toEqual(['05-07T12:00']);
    expect(await refusal('create', { title: 'Tea', date: 'friday' })).toContain('Give startDate in its place');
  });

  test('shift moves several events at once, and days keep the wall clock', async () => {
    const events = [
      await create('Call', '2027-03-10T09:00'),
      await create('Stay', '2027-03-10T18:00', { endDate: '2027-03-14T18:00' }),
      await create('Fair', '2027-03-11', { endDate: '2027-03-12' }),
    ];
    const ids = events.map(({ id }) => id);
    const { changeId } = await update({ ids, shift: '4w' });
    expect((await list()).map(span)).toEqual(['04-07T09:00 04-07T10:00', '04-07T18:00 04-11T18:00', '04-08 04-09']);
    await world.server.call('history', { action: 'undo', id: changeId });
    expect(await refusal('update', { ids, shift: '-30m' })).toMatch(/Item 3: .*all-day/);
    expect(await refusal('update', { id: ids[0], shift: '1h', startDate: 'tomorrow' })).toContain('Give only one');
    await update({ ids: ids.slice(0, 2), shift: '-30m' });
    expect(await starts()).toEqual(['03-10T08:30', '03-10T17:30', '03-11']);
  });

  test('shift moves a whole series, over midnight too', async () => {
    const recurrence = { frequency: 'weekly', daysOfWeek: ['Monday'], occurrenceCount: 2 };
    const { id } = await create('Late show', '2027-05-03T23:30', { recurrence });
    expect(await refusal('update', { id, shift: '1h' })).toMatch(/^ambiguous/);
    await update({ id, span: 'all-events', shift: '1h' });
    expect(await starts()).toEqual(['05-04T00:30', '05-11T00:30']);
  });

  test('a list and the agenda give the link that joins a call', async () => {
    const joinUrl = 'https://acme.zoom.us/j/123456789?pwd=abc';
    await create('Call', `${day(1)}T09:00`, { note: `${'Agenda. '.repeat(200)}\nJoin: ${joinUrl}.` });
    expect(await world.server.one(TOOL, { action: 'read' })).toMatchObject({ joinUrl });
    expect((await plan('agenda', { startDate: day(1) })).records).toContainEqual(expect.objectContaining({ joinUrl }));
  });

  test('calendars chooses several, and summary adds up their busy time', async () => {
    await create('Acme review', '2027-05-03T09:00', { durationMinutes: 120 });
    await create('acme review', '2027-05-03T10:00', { durationMinutes: 120 });
    await create('Night shift', '2027-05-03T23:00', { durationMinutes: 180, targetCalendar: SECOND });
    await create('Release', '2027-05-04T23:30', { targetCalendar: SECOND });
    expect(await list({ calendars: [FIRST, SECOND] })).toHaveLength(4);
    expect(await starts({ calendars: [SECOND] })).toEqual(['05-03T23:00', '05-04T23:30']);
    const totals = async (input) =>
      (await plan('summary', { startDate: '2027-05-03', endDate: '2027-05-04', ...input })).records.map(
        ({ name, count, minutes }) => `${name} ${count} ${minutes}`,
      );
    expect(await totals({ groupBy: 'calendar' })).toEqual([`${SECOND} 2 210`, `${FIRST} 2 180`]);
    expect(await totals({ groupBy: 'title' })).toEqual([
      expect.stringMatching(/^acme review 2 180$/i),
      'Night shift 1 180',
      'Release 1 30',
    ]);
    expect(await totals({ groupBy: 'day' })).toEqual(['2027-05-03 3 240', '2027-05-04 2 150']);
    expect(await totals({ search: 'review acme' })).toEqual([`${FIRST} 2 180`]);
  });

  test('a search with no dates finds the nearest first, and a series at its last and next', async () => {
    await create('Dr. Patel, check-up', `${day(200)}T09:00`);
    await create('Results', `${day(-100)}T09:00`, { location: 'Dr. Patel' });
    await create('Physio', `${day(-17)}T09:00`, { note: 'Sent by Dr. Patel', recurrence: { frequency: 'weekly' } });
    await create('Andrew Patel', `${day(1)}T09:00`);
    const found = async (tool, input) =>
      (await world.server.call(tool, { search: 'patel dr', ...input })).records.map(({ startDate }) =>
        startDate.slice(0, 10),
      );
    const expected = [day(-3), day(4), day(-100), day(200)];
    expect(await found(TOOL, { action: 'read' })).toEqual(expected);
    expect(await found('planner', { action: 'search' })).toEqual(expected);
    expect(await world.server.all(TOOL, { search: 'patel dr', limit: 1 })).toHaveLength(4);
    expect(await found(TOOL, { action: 'read', search: 'check patel', startDate: 'today' })).toEqual([day(200)]);
    expect((await world.server.call(TOOL, { action: 'read', search: 'dentist' })).warnings).toEqual([
      expect.stringMatching(/^No event matches from .* give startDate and endDate/),
      'Nothing matches "dentist" in what was searched.',
    ]);
  });

  test('a search and a summary know the people at an event', async () => {
    const { storeId } = await create('Review', '2027-05-03T09:00', { detail: true });
    await create('Alone', '2027-05-03T11:00');
    await world.addAttendee(storeId, 'okafor@example.com');
    // Its calendar could not be removed afterwards without consent.
    const { call } = await serve({ env: world.server.env, args: ['--allow=updates'] });
    onTestFinished(() => call(TOOL, { action: 'delete', id: storeId }));
    await expect.poll(() => starts({ search: 'okafor review' }), { timeout: 20_000 }).toEqual(['05-03T09:00']);
    const { records, warnings } = await plan('summary', { groupBy: 'person', startDate: '2027-05-03' });
    expect(records.map(({ email, name, minutes }) => `${email ?? name} ${minutes}`)).toEqual([
      'host.okafor@example.com 60',
      'okafor@example.com 60',
    ]);
    expect(warnings).toEqual(['Not counted: 1 event(s) with no other people.']);
  });

  test('changedSince finds a new event wherever it lies', async () => {
    await create('Far off', `${day(200)}T09:00`);
    const { records, warnings } = await world.server.call(TOOL, { action: 'read', changedSince: 'yesterday' });
    expect(records).toMatchObject([{ title: 'Far off' }]);
    expect(warnings).toEqual([expect.stringContaining('deleted')]);
  });

  world.testOf('availability', 'a free slot names the all-day events that it falls in', async () => {
    await create('Vacation', day(2), { endDate: day(3), availability: 'free' });
    const { records } = await plan('free_slots', { startDate: day(1), endDate: day(4), includeWeekends: true });
    expect(records.map(({ during }) => during)).toEqual([undefined, ['Vacation'], ['Vacation'], undefined]);
  });
});
