/** A write changes what was asked and nothing else. */
import { describe, expect, test } from 'vitest';
import { FIRST } from '../contract/world.ts';
import { calendar, vevent } from '../ical/support.ts';
import { dayFromToday, serve } from '../support/product.ts';
import { span, TOOL, withEvents } from './support.ts';

const weekly = (occurrenceCount, more) => ({ recurrence: { frequency: 'weekly', occurrenceCount, ...more } });
const FORMS = [
  ['alone', (input) => input],
  ['in bulk', (input) => ({ items: [input] })],
];

withEvents((world, { create, update, refusal, list, starts, days }) => {
  const remove = (input) => world.server.call(TOOL, { action: 'delete', ...input });

  test('a bare date keeps the time, length and alarms, and a bare time keeps the day', async () => {
    const alarms = world.given('alarms', { alarms: [10] });
    const first = await create('Review', '2027-03-08T10:00', { durationMinutes: 45, ...alarms });
    const second = await create('Call', '2027-03-09T15:00');
    const { records, changed } = await update({ id: first.id, startDate: '2027-04-08' });
    expect([span(records[0]), records[0].alarms, changed]).toEqual([
      '04-08T10:00 04-08T10:45',
      first.alarms,
      ['startDate', 'endDate'],
    ]);
    const ids = [first.id, second.id];
    await update({ ids, startDate: '2027-05-06' });
    expect((await list()).map(span)).toEqual(['05-06T10:00 05-06T10:45', '05-06T15:00 05-06T16:00']);
    expect(span((await update({ id: second.id, startDate: '4pm' })).records[0])).toBe('05-06T16:00 05-06T17:00');
    await update({
      items: [
        { id: first.id, isAllDay: true },
        { id: second.id, startDate: '2027-05-07', endDate: '2027-05-08' },
      ],
    });
    expect((await list()).map(span)).toEqual(['05-06 05-06', '05-07 05-08']);
    expect(span((await update({ id: first.id, startDate: '9am' })).records[0])).toBe('05-06T09:00 05-06T10:00');
  });

  test('a new start for a whole series names the occurrence on its day', async () => {
    const { id } = await create('Class', '2027-04-02T17:00', weekly(3));
    const other = await create('Club', '2027-04-09T12:00', weekly(2));
    await update({ id, span: 'all-events', startDate: '2027-04-16T18:00' });
    expect(await starts({ search: 'Class' })).toEqual(['04-02T18:00', '04-09T18:00', '04-16T18:00']);
    expect(await refusal('update', { id, span: 'all-events', startDate: '2027-04-14T18:00' })).toMatch(
      /^ambiguous: .*occurrenceDate/,
    );
    await update({ ids: [id, other.id], span: 'all-events', startDate: '2027-04-16T08:00' });
    expect(await starts()).toEqual(['04-02T08:00', '04-09T08:00', '04-09T08:00', '04-16T08:00', '04-16T08:00']);
  });

  test('a monthly series made on, or moved to, the 29th to 31st falls on the last day of shorter months', async () => {
    const monthly = { recurrence: { frequency: 'monthly', occurrenceCount: 4 } };
    const items = [30, 31].map((date) => ({ title: `Made ${date}`, startDate: `2027-01-${date}T09:00` }));
    await create(undefined, undefined, { items, ...monthly });
    expect(await days({ search: 'Made 30' })).toEqual(['01-30', '02-28', '03-30', '04-30']);
    expect(await days({ search: 'Made 31' })).toEqual(['01-31', '02-28', '03-31', '04-30']);
    const { id } = await create('Moved', '2027-01-15T09:00', monthly);
    await update({ id, span: 'all-events', startDate: '2027-01-31' });
    expect(await days({ search: 'Moved' })).toEqual(['01-31', '02-28', '03-31', '04-30']);
    await update({ id, span: 'all-events', occurrenceDate: '2027-02-28', startDate: '2027-02-10' });
    expect(await days({ search: 'Moved' })).toEqual(['01-10', '02-10', '03-10', '04-10']);
  });

  // The scripted store imports this series as separate events.
  test.runIf(world.store !== 'scripted')(
    'a monthly rule from elsewhere still skips short months after a change of time',
    async () => {
      const times = ['DTSTART:20270131T090000', 'DTEND:20270131T100000', 'RRULE:FREQ=MONTHLY;COUNT=3'];
      const ics = calendar(vevent('UID:rent', 'SUMMARY:Rent', times));
      const { id } = await world.server.one(TOOL, { action: 'import', ics, targetCalendar: FIRST });
      await update({ id, span: 'all-events', shift: '1h' });
      expect(await starts()).toEqual(['01-31T10:00', '03-31T10:00', '05-31T10:00']);
    },
  );

  test('a yearly series from a leap day comes every year', async () => {
    const { id } = await create('Anniversary', '2028-02-29', weekly(2, { frequency: 'yearly' }));
    const next = { action: 'read', id, occurrenceDate: '2029-02-28' };
    if (world.can('distantDates')) expect((await world.server.one(TOOL, next)).startDate).toBe('2029-02-28');
    expect(await days({ startDate: '2028-01-01', endDate: '2028-11-30' })).toEqual(['02-29']);
  });

  test('a series on the last Friday that moves into the next month misses no month', async () => {
    const { id } = await create(
      'Drinks',
      '2027-04-30T17:00',
      weekly(3, { frequency: 'monthly', daysOfWeek: ['last Friday'] }),
    );
    await update({ id, span: 'all-events', shift: '1d' });
    expect(await days()).toEqual(['05-01', '06-05', '07-03']);
  });

  test.each([
    ['weekly', ['Monday', 'Wednesday'], ['05-04', '05-06', '05-11', '05-13'], ['Tuesday', 'Thursday']],
    ['monthly', ['1st Monday'], ['05-04', '06-01', '07-06', '08-03'], ['1st Tuesday']],
  ])('a %s series on %j moves by a day', async (frequency, daysOfWeek, expected, movedDays) => {
    const { id } = await create('Swim', '2027-05-03T07:00', weekly(4, { frequency, daysOfWeek }));
    const before = await starts();
    // Of several weekdays, a new date moves only its own.
    for (const move of [{ shift: '1d' }, ...(daysOfWeek.length > 1 ? [] : [{ startDate: '2027-05-04' }])]) {
      const { records, changeId } = await update({ id, span: 'all-events', ...move });
      expect([await days(), records[0].recurrenceRules[0].daysOfWeek]).toEqual([expected, movedDays]);
      await world.server.call('history', { action: 'undo', id: changeId });
      expect(await starts()).toEqual(before);
    }
  });

  test('a fortnightly series whose days cross into the next week keeps their spacing, or is refused', async () => {
    const rule = weekly(4, { interval: 2, daysOfWeek: ['Saturday', 'Sunday'] });
    const { id } = await create('Weekend', '2027-05-01T10:00', rule);
    const move = { id, span: 'all-events', shift: '1d' };
    if (['local', 'caldav'].includes(world.store)) {
      await update(move);
      expect(await days()).toEqual(['05-02', '05-03', '05-16', '05-17']);
    } else {
      expect(await refusal('update', move)).toMatch(/^unsupported: .*skips weeks/);
      expect(await days()).toEqual(['05-01', '05-02', '05-15', '05-16']);
    }
  });

  test('a series starts on the first day that fits its rule, and says so', async () => {
    const { warnings } = await world.server.call(TOOL, {
      action: 'create',
      title: 'Drinks',
      targetCalendar: FIRST,
      startDate: '2027-05-03T17:00',
      recurrence: { frequency: 'monthly', daysOfWeek: ['last Friday'], occurrenceCount: 2 },
    });
    expect(await starts()).toEqual(['05-28T17:00', '06-25T17:00']);
    expect(warnings).toContainEqual(expect.stringContaining('starts on the first day that it gives, 2027-05-28'));
  });

  test('overlaps and duplicates are judged on the calendar as it will be', async () => {
    const [a, b] = [await create('A', '2027-05-03T09:00'), await create('B', '2027-05-03T10:00')];
    const clashes = ({ warnings = [] }) => warnings.filter((text) => /overlaps|duplicate/.test(text));
    const swap = [
      { id: a.id, startDate: b.startDate },
      { id: b.id, startDate: a.startDate },
    ];
    expect(clashes(await update({ items: swap }))).toEqual([]);
    expect(clashes(await update({ ids: [a.id, b.id], shift: '1h' }))).toEqual([]);
    expect(clashes(await update({ ids: [a.id, b.id], startDate: '2027-05-04T09:00' }))).toEqual([
      expect.stringMatching(/^"B" overlaps the event "A"/),
    ]);
    const items = [{ title: 'C' }, { title: 'D' }, { title: 'c' }];
    const made = { action: 'create', targetCalendar: FIRST, startDate: '2027-05-05T09:00', items, dryRun: true };
    expect(clashes(await world.server.call(TOOL, made))).toEqual([
      expect.stringMatching(/^"D" overlaps the event "C".*also in this call/),
      expect.stringMatching(/duplicate of the event "C"/),
      expect.stringMatching(/^"c" overlaps the event "D"/),
    ]);
  });

  test('a series warns of an overlap at a later occurrence', async () => {
    await create('Dentist', `${dayFromToday(15, world.zone)}T09:30`);
    const series = { title: 'Class', startDate: `${dayFromToday(1, world.zone)}T09:00`, ...weekly(3) };
    const { warnings } = await world.server.call(TOOL, { action: 'create', targetCalendar: FIRST, ...series });
    expect(warnings).toContainEqual(expect.stringMatching(/^"Class" overlaps the event "Dentist"/));
  });

  test('with deletes off, a rule cannot be changed so that occurrences go', async () => {
    const { id } = await create('Class', '2027-05-03T09:00', weekly(3));
    const careful = await serve({ env: { ...world.server.env, CALENDAR_ALLOW_DELETE: '0' } });
    const change = { action: 'update', span: 'all-events' };
    for (const input of [
      { id, ...weekly(1) },
      { ids: [id], ...weekly(3, { interval: 2 }) },
      { id, recurrence: { frequency: 'weekly', endDate: '2027-05-10' } },
      { id, occurrenceDate: '2027-05-10', span: 'future-events', ...weekly(1) },
    ])
      expect(await careful.refusal(TOOL, { ...change, ...input })).toMatch(/^forbidden: .*removes occurrences/);
    await careful.call(TOOL, { ...change, id, ...weekly(4) });
    expect(await days()).toEqual(['05-03', '05-10', '05-17', '05-24']);
  });

  describe.runIf(world.can('occurrenceWrites'))('with edited occurrences', () => {
    test.each(FORMS)('the rest of a counted series moves without gaining an occurrence, %s', async (_, form) => {
      const { id } = await create('Class', '2027-05-03T09:00', weekly(3, { daysOfWeek: ['Monday'] }));
      await remove({ id, occurrenceDate: '2027-05-03' });
      await update(form({ id, occurrenceDate: '2027-05-10', span: 'future-events', startDate: '2027-05-11' }));
      expect(await starts()).toEqual(['05-11T09:00', '05-18T09:00']);
    });

    test('a bare occurrenceDate that could mean two is refused, and an exact one never is', async () => {
      const { id } = await create('Walk', '2027-02-01T09:00', weekly(3, { frequency: 'daily' }));
      await update({ id, occurrenceDate: '2027-02-02', startDate: '2027-02-06' });
      await update({ id, occurrenceDate: '2027-02-03', startDate: '2027-02-02' });
      for (const input of [{ id }, { items: [{ id }] }])
        expect(await refusal('delete', { occurrenceDate: '2027-02-02', ...input })).toMatch(
          /^ambiguous: .*shown at 2027-02-06.*shown at 2027-02-02/,
        );
      await remove({ id, occurrenceDate: (await list())[1].occurrenceDate });
      expect(await days()).toEqual(['02-01', '02-06']);
    });

    test.each(FORMS)('an occurrence that was moved before follows a new time given through it, %s', async (_, form) => {
      const { id } = await create('Class', '2027-05-03T09:00', weekly(3));
      await update({ id, occurrenceDate: '2027-05-10', startDate: '2027-05-11T11:00' });
      const { occurrenceDate } = (await list())[1];
      const { changeId } = await update(
        form({ id, occurrenceDate, span: 'all-events', startDate: '2027-05-11T14:00' }),
      );
      expect(await starts()).toEqual(['05-03T14:00', '05-11T14:00', '05-17T14:00']);
      await world.server.call('history', { action: 'undo', id: changeId });
      expect(await starts()).toEqual(['05-03T09:00', '05-11T11:00', '05-17T09:00']);
    });
  });
});
