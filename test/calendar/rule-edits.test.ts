/** Changes to the rule of a series that already exists. */
import { expect, test } from 'vitest';
import { FIRST } from '../contract/world.ts';
import { TOOL, withEvents } from './support.ts';

const billWith = (rule) =>
  [
    ...['BEGIN:VCALENDAR', 'VERSION:2.0', 'PRODID:x', 'BEGIN:VEVENT', `UID:${crypto.randomUUID()}`, 'SUMMARY:Bill'],
    ...['DTSTAMP:20270101T000000Z', 'DTSTART;VALUE=DATE:20270131', `RRULE:${rule}`, 'END:VEVENT', 'END:VCALENDAR', ''],
  ].join('\r\n');
const GYM = { frequency: 'weekly', daysOfWeek: ['Monday', 'Wednesday'] };

withEvents((world, { create, update, refusal, days }) => {
  const hasEdits = world.can('occurrenceWrites');

  test.each([
    { endDate: '2027-03-10' },
    { frequency: 'weekly', interval: 1, endDate: '2027-03-10' },
    { frequency: 'unset', interval: 1, endDate: '', occurrenceCount: 4, daysOfWeek: [] },
  ])('%j ends a series and keeps its days', async (recurrence) => {
    const { id } = await create('Gym', '2027-03-01T07:00', { recurrence: GYM });
    if (hasEdits) {
      await update({ id, occurrenceDate: '2027-03-03', startDate: '2027-03-04' });
      await world.server.call(TOOL, { action: 'delete', id, occurrenceDate: '2027-03-08' });
    }
    await update({ id, span: 'all-events', recurrence });
    expect(await days()).toEqual(hasEdits ? ['03-01', '03-04', '03-10'] : ['03-01', '03-03', '03-08', '03-10']);
  });

  test('a new interval keeps the days and the end, and a whole rule replaces them', async () => {
    const { id } = await create('Gym', '2027-03-01T07:00', { recurrence: { ...GYM, endDate: '2027-03-20' } });
    await update({ id, span: 'all-events', recurrence: { frequency: 'weekly', interval: 2 } });
    expect(await days()).toEqual(['03-01', '03-03', '03-15', '03-17']);
    const { records } = await update({ id, span: 'all-events', recurrence: { frequency: 'monthly' } });
    expect(records[0].recurrenceRules).toEqual([{ frequency: 'monthly', interval: 1 }]);
    const single = await create('Call', '2027-03-02T07:00');
    expect(await refusal('update', { id: single.id, recurrence: { interval: 2 } })).toContain('frequency: is required');
  });

  test('a rule that takes past occurrences away says so', async () => {
    const { id } = await create('Gym', '2024-03-04T07:00', { recurrence: GYM });
    const recurrence = { frequency: 'weekly', daysOfWeek: ['Monday'] };
    const { warnings } = await update({ id, span: 'all-events', recurrence, dryRun: true });
    expect(warnings.join()).toContain('removes past occurrences');
  });

  test.runIf(hasEdits)('a delete takes the zone of its occurrenceDate', async () => {
    const { id } = await create('Gym', '2027-03-01T12:00Z', { recurrence: { ...GYM, occurrenceCount: 2 } });
    await world.server.call(TOOL, { action: 'delete', id, occurrenceDate: '2027-03-04', timezone: 'Pacific/Auckland' });
    expect(await days()).toEqual(['03-01']);
  });

  test.runIf(hasEdits)('a series on the plain 31st, without its first occurrence, moves to the 15th', async () => {
    const ics = billWith('FREQ=MONTHLY;UNTIL=20270430');
    const { id } = await world.server.one(TOOL, { action: 'import', ics, targetCalendar: FIRST });
    await world.server.call(TOOL, { action: 'delete', id, occurrenceDate: '2027-01-31' });
    const { warnings } = await update({
      id,
      occurrenceDate: '2027-03-31',
      span: 'all-events',
      startDate: '2027-03-15',
    });
    expect(warnings.join()).toContain('no longer skips');
    expect(await days()).toEqual(['02-15', '03-15', '04-15']);
  });

  test.runIf(hasEdits)('a counted series on the plain 31st moves only with a new rule', async () => {
    const ics = billWith('FREQ=MONTHLY;COUNT=3');
    const { id } = await world.server.one(TOOL, { action: 'import', ics, targetCalendar: FIRST });
    const move = { id, span: 'all-events', startDate: '2027-01-15' };
    expect(await refusal('update', { ...move, occurrenceDate: '2027-05-31', startDate: '2027-05-15' })).toContain(
      'Pass a new recurrence',
    );
    await update({ ...move, recurrence: { frequency: 'monthly', interval: 2, occurrenceCount: 3 } });
    expect(await days()).toEqual(['01-15', '03-15', '05-15']);
  });
});
