/** Copying events, as the calls that a model tries first. New York's clocks go forward on 14 March 2027. */
import { expect, test } from 'vitest';
import { span, TOOL, withEvents } from '../calendar/support.ts';
import { FIRST, SECOND } from '../contract/world.ts';
import { serve } from '../support/product.ts';

withEvents((world, { create, list, starts, days, refusal, update }) => {
  const copy = (input) => world.server.call(TOOL, { action: 'copy', ...input });
  const weekly = (more) => ({ recurrence: { frequency: 'weekly', ...more } });

  test("last week's lessons keep their spacing and clock times over a clock change, as one change", async () => {
    const piano = await create('Piano', '2027-03-08T16:00', { location: 'Room 4', note: 'Bring the Bach' });
    const swim = await create('Swim', '2027-03-11T17:30', { durationMinutes: 45 });
    const camp = await create('Camp', '2027-03-12', { endDate: '2027-03-13' });
    const before = await list();
    const call = { ids: [swim.id, camp.id, piano.id], startDate: '2027-03-22' };
    const expected = ['03-25T17:30 03-25T18:15', '03-26 03-27', '03-22T16:00 03-22T17:00'];

    expect((await copy({ ...call, dryRun: true })).records.map(({ after }) => span(after))).toEqual(expected);
    expect(await list()).toEqual(before);
    const { records, changeId, warnings = [] } = await copy(call);
    expect(records.map(span)).toEqual(expected);
    expect(records[2]).toMatchObject({ title: 'Piano', calendar: FIRST, location: 'Room 4', notes: 'Bring the Bach' });
    expect(warnings.join()).not.toMatch(/Not copied|weekdays/);
    expect((await list()).slice(0, 3)).toEqual(before);
    await world.server.call('history', { action: 'undo', id: changeId });
    expect(await list()).toEqual(before);
  });

  test('a shift, a time for the first, and a date inside each item', async () => {
    const ids = [(await create('A', '2027-03-08T09:00')).id, (await create('B', '2027-03-09T11:00')).id];
    const planned = async (input) =>
      (await copy({ ...input, dryRun: true })).records.map(({ after }) => after.startDate.slice(5, 16));
    expect(await planned({ ids, shift: '1w' })).toEqual(['03-15T09:00', '03-16T11:00']);
    expect(await planned({ ids, startDate: '2027-03-13T10:30' })).toEqual(['03-13T10:30', '03-14T12:30']);
    const items = ids.map((id) => ({ id, startDate: '2027-03-19' }));
    expect(await planned({ items })).toEqual(['03-19T09:00', '03-19T11:00']);
    expect((await copy({ ids, startDate: '2027-03-25', dryRun: true })).warnings.join()).toContain(
      '17 days later, so the weekdays change. shift "2w" would keep them',
    );
    expect(await refusal('copy', { ids, startDate: '2027-03-22', endDate: '2027-03-26' })).toContain(
      'keep their spacing',
    );
    expect(await refusal('copy', { ids, startDate: '2027-03-22', shift: '1w' })).toContain('Give only one');
    expect(await refusal('copy', { ids, to: '2027-03-22' })).toContain('date of the copy as startDate');
  });

  test('a night keeps both its clock times, and one copy takes changes of its own', async () => {
    const { id } = await create('Night shift', '2027-03-06T22:00', { endDate: '2027-03-07T06:00' });
    expect(span((await copy({ id, startDate: '2027-03-13' })).records[0])).toBe('03-13T22:00 03-14T06:00');
    const own = { title: 'Late shift', startDate: '2027-03-20T18:00', durationMinutes: 120, targetCalendar: SECOND };
    const [late] = (await copy({ id, ...own })).records;
    expect([late.title, late.calendar, span(late)]).toEqual(['Late shift', SECOND, '03-20T18:00 03-20T20:00']);
    expect((await copy({ id, dryRun: true })).warnings.join()).toContain('looks like a duplicate');
  });

  test('a copy invites nobody, needs no consent, and says so', async () => {
    const { id } = await create('Review', '2027-05-03T10:00');
    await world.addAttendee(id, 'ana@example.com');
    const { records, warnings } = await copy({ id, shift: '1d' });
    expect(JSON.stringify(await list({ id: records[0].id, detail: true }))).not.toContain('example.com');
    expect(warnings.join()).toMatch(/Not copied: its attendees\. This concerns "Review".*invites nobody/);
    expect(await refusal('copy', { id, attendees: ['bo@example.com'] })).toContain('A copy invites nobody');
    const consenting = await serve({ env: world.server.env, args: ['--allow=updates'] });
    await consenting.call(TOOL, { action: 'delete', id });
  });

  world.testOf('alarms', 'alarms come along, and one at a fixed time moves too', async () => {
    const { id } = await create('Exam', '2027-03-10T09:00', { alarms: [15, { absoluteDate: '2027-03-09T20:00' }] });
    expect((await copy({ id, shift: '1w' })).records[0].alarms).toMatchObject([
      { relativeOffset: -900 },
      { absoluteDate: world.at('2027-03-16T20:00') },
    ]);
  });

  test('an id of a series is refused with both calls, and its occurrences become events of their own', async () => {
    const { id } = await create(
      'Maths',
      '2027-03-01T15:00',
      weekly({ daysOfWeek: ['Mon', 'Wed'], occurrenceCount: 4 }),
    );
    expect(await refusal('copy', { ids: [id], startDate: '2027-03-22' })).toMatch(/^ambiguous: .*items.*all-events/);
    const lastWeek = await list({ startDate: '2027-03-08', endDate: '2027-03-14' });
    const items = lastWeek.map(({ id, occurrenceDate }) => ({ id, occurrenceDate }));
    const { records } = await copy({ items, startDate: '2027-03-22' });
    expect(records.map(span)).toEqual(['03-22T15:00 03-22T16:00', '03-24T15:00 03-24T16:00']);
    expect(records.map(({ recurrenceRules }) => recurrenceRules)).toEqual([undefined, undefined]);
    expect(await list()).toHaveLength(6);
  });

  test('a series on the 2nd Tuesday that is copied a year on stays on the 2nd Tuesday', async () => {
    const recurrence = { frequency: 'monthly', daysOfWeek: ['2nd Tuesday'] };
    const { id } = await create('Board', '2027-01-12T10:00', { recurrence });
    const { records } = await copy({ id, span: 'all-events', shift: '1y', dryRun: true });
    expect(records[0].after).toMatchObject({ startDate: world.at('2028-01-11T10:00'), recurrenceRules: [recurrence] });
  });

  // The scripted stand-in lists a skipped 02:30 at 01:30, so that store refuses with not_found instead.
  test.runIf(world.can('zones'))(
    'a series is not copied from an occurrence in the skipped hour, and keeps its time from the next',
    async () => {
      const skipped = { 'America/New_York': '03-14', 'Europe/Amsterdam': '03-28', 'Australia/Adelaide': '10-03' }[
        world.zone
      ];
      const day = (days) => new Date(Date.parse(`2027-${skipped}`) + days * 86_400_000).toISOString().slice(0, 10);
      const { id } = await create('Backup', `${day(-7)}T02:30`, weekly({ occurrenceCount: 4 }));
      const rest = { id, span: 'future-events', shift: '4w', dryRun: true };
      expect(await refusal('copy', { ...rest, occurrenceDate: day(0) })).toMatch(
        /^unsupported: The clocks skip .* next occurrence/,
      );
      const { records } = await copy({ ...rest, occurrenceDate: day(7) });
      expect(records[0].after.startDate).toBe(world.at(`${day(35)}T02:30`));
    },
  );

  test('a whole series is copied with its rule and its end', async () => {
    const rule = { daysOfWeek: ['Mon', 'Wed'], endDate: '2027-03-10' };
    const { id } = await create('Course', '2027-03-01T18:00', weekly(rule));
    const whole = { id, span: 'all-events', targetCalendar: SECOND };
    const { warnings } = await copy({ ...whole, startDate: '2027-04-06' });
    expect(await starts({ filterCalendar: SECOND })).toEqual(['06', '08', '13', '15'].map((day) => `04-${day}T18:00`));
    expect(warnings.join()).toContain('falls on other weekdays');
    const longer = await copy({ ...whole, shift: '8w', recurrence: { endDate: '2027-06-30' }, dryRun: true });
    expect(longer.records[0].after.recurrenceRules).toMatchObject([
      { daysOfWeek: ['Monday', 'Wednesday'], endDate: '2027-06-30' },
    ]);
  });

  world.testOf(
    'occurrenceWrites',
    'a series is copied without its exceptions, and an edited occurrence as it is',
    async () => {
      const { id } = await create('Choir', '2027-05-03T19:00', weekly({ occurrenceCount: 4 }));
      await update({ id, occurrenceDate: '2027-05-10', title: 'Concert', startDate: '2027-05-11T20:00' });
      await world.server.call(TOOL, { action: 'delete', id, occurrenceDate: '2027-05-17' });
      const one = await copy({ id, occurrenceDate: '2027-05-10', shift: '4w', dryRun: true });
      expect(one.records[0].after).toMatchObject({ title: 'Concert', startDate: world.at('2027-06-08T20:00') });
      const rest = {
        occurrenceDate: '2027-05-10',
        span: 'future-events',
        startDate: '2027-09-06',
        targetCalendar: SECOND,
      };
      const { warnings, changeId } = await copy({ id, ...rest });
      expect(await days({ filterCalendar: SECOND })).toEqual(['09-06', '09-13', '09-20']);
      expect(warnings.join()).toMatch(/Not copied: .*deleted occurrences.*changes to single occurrences/);
      await world.server.call('history', { action: 'undo', id: changeId });
      expect(await days({ filterCalendar: SECOND })).toEqual([]);
    },
  );

  world.testOf('occurrenceWrites', 'a series that was split is copied in all its pieces, once', async () => {
    const { id } = await create('Yoga', '2027-05-03T08:00', weekly({ occurrenceCount: 4 }));
    await update({ id, occurrenceDate: '2027-05-17', span: 'future-events', shift: '1h' });
    const ids = (await list()).map((each) => each.id);
    await copy({ ids, span: 'all-events', startDate: '2027-09-06', targetCalendar: SECOND });
    expect(await starts({ filterCalendar: SECOND })).toEqual([
      '09-06T08:00',
      '09-13T08:00',
      '09-20T09:00',
      '09-27T09:00',
    ]);
  });
});
