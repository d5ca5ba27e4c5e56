/** Series and times as other programs store them, and what the command line says of a change. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { TOOL } from '../calendar/support.ts';
import { runCli, serve } from '../support/product.ts';

function series(uid, title, day, rule, ...more) {
  const times = [`DTSTART:${day}T140000Z`, `DTEND:${day}T150000Z`, `RRULE:FREQ=WEEKLY;${rule}`];
  return ['BEGIN:VEVENT', `UID:${uid}`, `SUMMARY:${title}`, ...times, ...more, 'END:VEVENT'];
}

async function serverWith(...events) {
  const server = await serve();
  const folder = join(server.env.APPLE_EVENTS_HOME, 'store/synced');
  mkdirSync(folder, { recursive: true });
  for (const [index, lines] of events.entries())
    writeFileSync(
      join(folder, `${index}.ics`),
      ['BEGIN:VCALENDAR', 'VERSION:2.0', ...lines, 'END:VCALENDAR'].join('\r\n'),
    );
  const list = () => server.all(TOOL, { startDate: '2027-01-01', endDate: '2027-12-31' });
  return { server, list };
}

/** Stores the series, deletes the first with "all-events", and gives the days that are left. */
async function leftAfterDelete(...events) {
  const { server, list } = await serverWith(...events);
  await server.call(TOOL, { action: 'delete', id: (await list())[0].id, span: 'all-events' });
  return (await list()).map(({ startDate }) => startDate.slice(5, 10));
}

test("Apple's link joins pieces across a pause and a new title", async () => {
  const link = 'RELATED-TO;RELTYPE=X-CALENDARSERVER-RECURRENCE-SET:6F1C';
  const pieces = [series('a', 'Gym', '20270105', 'COUNT=2', link), series('b', 'Swim', '20270406', 'COUNT=2', link)];
  expect(await leftAfterDelete(...pieces)).toEqual([]);
});

test("another organiser's series is no piece, whatever its title and link", async () => {
  const ours = series('a', 'Sync', '20270105', 'COUNT=2', 'ORGANIZER:mailto:ana@example.com');
  const theirs = ['ORGANIZER:mailto:bo@example.com', 'RELATED-TO;RELTYPE=SIBLING:a'];
  expect(await leftAfterDelete(ours, series('b', 'Sync', '20270119', 'COUNT=2', ...theirs))).toEqual([
    '01-19',
    '01-26',
  ]);
});

test("an edit from before a series' own start adds no occurrence when the rest is changed", async () => {
  const edit = [
    'BEGIN:VEVENT',
    'UID:a',
    'SUMMARY:Old',
    'RECURRENCE-ID:20270105T140000Z',
    'DTSTART:20270106T140000Z',
    'END:VEVENT',
  ];
  const { server, list } = await serverWith([...series('a', 'Gym', '20270112', 'COUNT=2'), ...edit]);
  const { id, occurrenceDate } = (await list())[1];
  await server.call(TOOL, { action: 'update', id, occurrenceDate, span: 'future-events', title: 'Swim' });
  const shown = (await list()).map(({ title, startDate }) => `${title} ${startDate.slice(5, 10)}`);
  expect(shown).toEqual(['Old 01-06', 'Swim 01-12', 'Swim 01-19']);
});

describe('a series that begins on Friday 8 January, which its rule does not give', () => {
  async function offRule(rule, ...more) {
    const lines = series('a', 'Board', '20270108', '', ...more).map((line) => line.replace('WEEKLY;', rule));
    const { server, list } = await serverWith(lines);
    const { id } = (await list())[0];
    const days = async () => (await list()).map(({ startDate }) => startDate.slice(5, 10)).join(' ');
    return { server, days, whole: { action: 'update', id, span: 'all-events' } };
  }

  test('is not moved or copied by that day, and the calls that the errors name work', async () => {
    const { server, days, whole } = await offRule('MONTHLY;BYMONTHDAY=15;COUNT=3');
    const move = { ...whole, shift: '1d' };
    const copy = { ...whole, action: 'copy', shift: '2d' };
    for (const input of [move, copy])
      expect(await server.refusal(TOOL, input)).toMatch(/^unsupported: .*does not give 2027-01-08.*occurrenceDate/);
    expect(await days()).toBe('01-08 01-15 02-15');
    await server.call(TOOL, { ...move, occurrenceDate: '2027-01-15' });
    expect(await days()).toBe('01-09 01-16 02-16');
    await server.call(TOOL, { ...copy, occurrenceDate: '2027-01-16', span: 'future-events' });
    expect(await days()).toBe('01-09 01-16 01-18 02-16 02-18');
  });

  test('moves as a whole, unless its start would cross into a week that the rule skips', async () => {
    const { server, days, whole } = await offRule('WEEKLY;INTERVAL=2;BYDAY=TU;COUNT=3');
    expect(await server.refusal(TOOL, { ...whole, shift: '3d' })).toMatch(/^unsupported: .*2027-01-08.*new recurrence/);
    await server.call(TOOL, { ...whole, shift: '1d' });
    expect(await days()).toBe('01-09 01-20 02-03');
  });

  test('is not moved so that an added date lands on a deleted one', async () => {
    const extras = ['RDATE:20270302T140000Z', 'EXDATE:20270223T140000Z'];
    const { server, days, whole } = await offRule('MONTHLY;BYDAY=-1TU;COUNT=4', ...extras);
    // Last Tuesdays become last Fridays, so the deleted 23 February goes to the 26th. So does 2 March, four days earlier.
    const move = { ...whole, occurrenceDate: '2027-03-30', startDate: '2027-03-26' };
    expect(await server.refusal(TOOL, move)).toMatch(/^unsupported: .*would lose/);
    expect(await days()).toBe('01-08 01-26 03-02 03-30');
  });
});

test("a one-off item that is stored in UTC keeps the user's clock when it moves, and a series keeps UTC", async () => {
  const server = await serve();
  for (const [tool, date] of [
    [TOOL, 'startDate'],
    ['reminders_tasks', 'dueDate'],
  ]) {
    const input = { action: 'create', title: 'Call', [date]: '2041-03-06T21:00', timezone: 'UTC' };
    const { id } = await server.one(tool, input);
    const moved = async (change) => (await server.one(tool, { action: 'update', id, ...change }))[date];
    expect(await moved({ shift: '1w' })).toBe('2041-03-13T16:00:00-04:00');
    expect(await moved({ [date]: '2041-03-05' })).toBe('2041-03-05T16:00:00-05:00');
  }
  const input = { title: 'Call', startDate: '2041-03-06T21:00', timezone: 'UTC', recurrence: { frequency: 'weekly' } };
  const { id } = await server.one(TOOL, { action: 'create', ...input });
  const { startDate } = await server.one(TOOL, { action: 'update', id, span: 'all-events', shift: '1w' });
  expect(startDate).toBe('2041-03-13T17:00:00-04:00');
});

test('a rule that is given as text is refused with the object to send', async () => {
  const input = { action: 'create', title: 'Gym', startDate: '2041-03-06', recurrence: 'weekly' };
  expect(await (await serve()).refusal(TOOL, input)).toContain('recurrence: must be an object, such as {"frequency"');
});

test('the command line shows the effect in a preview and in the reply, and says when there is none', async () => {
  const server = await serve();
  const input = { action: 'create', title: 'Gym', startDate: '2027-01-04T07:00', recurrence: { frequency: 'weekly' } };
  const { id } = await server.one(TOOL, input);
  await server.call(TOOL, {
    action: 'update',
    id,
    occurrenceDate: '2027-02-01',
    span: 'future-events',
    location: 'Pool',
  });
  // The title fits both pieces, which are one series.
  const away = ['events', 'delete', 'Gym', '--start-date', '2027-01-10', '--end-date', '2027-01-18'];
  const printed = (...args) => runCli(args, server.env).stdout;
  const goes = 'Goes: 2027-01-11 07:00, 2027-01-18 07:00';
  expect(printed(...away, '--dry-run')).toContain(goes);
  expect(printed(...away)).toMatch(new RegExp(`^Skipped the occurrences.*${goes}`, 's'));
  expect(printed(...away)).toBe('Nothing was changed.\n');
});
