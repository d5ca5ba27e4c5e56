import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { ruleDays } from '../../src/ical/time/rule-days.ts';
import { standinProgram } from '../support/helper.ts';
import { mac, noSwift } from './fixture.ts';

const traps = noSwift ? undefined : standinProgram('test/eventkit/traps');

function fallInto(trap) {
  const { edit } = mac();
  const series = { id: 's', calendar: 'calendar', title: 'S', start: '2027-03-01T09:00', end: '2027-03-01T10:00' };
  edit((data) => {
    data.events.push({ ...series, timeZone: 'UTC', rules: [{ frequency: 'weekly' }] });
    data.reminders.push({ id: 'r', calendar: 'reminders', title: 'R', due: '2027-03-01T09:00' });
    data.calendars.push({
      id: 'shared',
      title: 'Shared',
      source: 'icloud-reminders',
      holds: ['reminders'],
      shared: true,
    });
  });
  return spawnSync(traps, [trap], { encoding: 'utf8' });
}

describe.skipIf(noSwift)('the stand-in treats careless code as EventKit does', () => {
  test.each([
    ['longQuery', '209'],
    ['noCalendarsMeansAll', '1'],
    ['idGivesFirstOccurrence', 'true'],
    ['detaching', 'icloud-events:s/RID=826189200 false'],
    ['misfire', 'Own room'],
    ['deletedFirst', 'false 3'],
    ['zoneAfterAllDay', 'false'],
    ['midnightEnd', '86399 172799'],
    ['unchangedSave', 'true'],
    ['floatingStaysFloating', 'true'],
    ['dayStartMakesDayDue', 'true'],
    ['failedCommitStaysPending', '-3002 -3002 0'],
    ['wrongAccount', '24'],
    ['staleWithoutRunLoop', 'R'],
    ['eleventhStore', '0'],
  ])('%s', (trap, printed) => {
    expect(fallInto(trap).stdout.trim()).toBe(printed);
  });

  test.each([
    'zeroInterval',
    'zeroCount',
    'weekNumberInWeekly',
    'buddhistDue',
    'reminderIdAsEvent',
    'afterReset',
    'otherStore',
    'foreignPredicate',
  ])('%s aborts', (trap) => {
    expect(fallInto(trap)).toMatchObject({
      status: null,
      stderr: expect.stringContaining('NSInvalidArgumentException'),
    });
  });

  test.each([
    { frequency: 'daily', interval: 3, count: 40 },
    { frequency: 'weekly', interval: 2, weekdays: [{ day: 1 }, { day: 3 }], until: '2028-01-02' },
    { frequency: 'monthly', interval: 1 },
    { frequency: 'monthly', interval: 5, monthDays: [1, -1], count: 7 },
    {
      frequency: 'monthly',
      interval: 1,
      weekdays: [
        { day: 6, week: -1 },
        { day: 2, week: 5 },
      ],
    },
    { frequency: 'monthly', interval: 1, weekdays: [2, 3, 4, 5, 6].map((day) => ({ day })), positions: [1, -1] },
    { frequency: 'yearly', interval: 1, months: [3, 11], weekdays: [{ day: 5, week: 4 }] },
    { frequency: 'yearly', interval: 1, weekdays: [{ day: 2, week: 20 }] },
    { frequency: 'yearly', interval: 1, weeks: [2, 20], weekdays: [{ day: 2 }] },
    { frequency: 'yearly', interval: 2, yearDays: [60, -1] },
  ])('its expander agrees with rrule-temporal on %j', async (rule) => {
    const { events } = mac();
    const series = { collectionId: 'calendar', title: 'S', start: '2027-01-31', end: '2027-01-31', rules: [rule] };
    await events.create(series);
    const { rows } = await events.find({ from: Date.UTC(2027, 0), to: Date.UTC(2036, 6, 15) });
    expect(rows.map(({ start }) => start).sort()).toEqual(await ruleDays(series, '2027-01-01', '2036-07-14'));
  });
});
