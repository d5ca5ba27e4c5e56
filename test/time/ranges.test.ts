import { expect, test } from 'vitest';
import { parseMoment } from '../../src/core/time/parse.ts';
import { parseRange } from '../../src/core/time/range.ts';

const zone = 'America/New_York';
// A Monday, at 08:12.
const now = Date.parse('2027-03-08T08:12:00-05:00');

async function shown(startDate, endDate, isPast) {
  const range = await parseRange({ startDate, endDate }, { now, warn() {} }, { zone, isPast });
  return [range.shown.startDate, range.shown.endDate].map((date) => date ?? '').join('..');
}

test.each([
  ['wednesday', undefined, '2027-03-03..'],
  ['monday', undefined, '2027-03-08..'],
  ['march 11', undefined, '2026-03-11..'],
  ['feb 29', undefined, '2024-02-29..'],
  ['the 30th', undefined, '2027-01-30..'],
  ['9am', undefined, '2027-03-07T09:00:00-05:00..'],
  ['april', undefined, '2026-04-01..2026-04-30'],
  ['march', undefined, '2027-03-01..2027-03-31'],
  ['last march', undefined, '2026-03-01..2026-03-31'],
  ['Q2', undefined, '2026-04-01..2026-06-30'],
  ['the weekend', undefined, '2027-03-06..2027-03-07'],
  ['friday afternoon', undefined, '2027-03-05T12:00:00-05:00..2027-03-05T17:00:00-05:00'],
  ['since November', undefined, '2026-11-01..2027-03-08'],
  ['november', 'today', '2026-11-01..2027-03-08'],
  ['november', 'friday', '2026-11-01..2027-03-05'],
  ['wednesday', 'friday', '2027-03-03..2027-03-05'],
  ['november', 'january', '2026-11-01..2027-01-31'],
  ['2026-03-01', 'March 31', '2026-03-01..2026-03-31'],
  ['2025-03-01', 'june', '2025-03-01..2025-06-30'],
  [undefined, 'june', '..2026-06-30'],
  ['last 3 months', undefined, '2026-12-08..2027-03-08'],
  ['past week', undefined, '2027-03-02..2027-03-08'],
  ['past two weeks', undefined, '2027-02-23..2027-03-08'],
  ['the last 24 hours', undefined, '2027-03-07T08:12:00-05:00..2027-03-08T08:12:00-05:00'],
  ['March, 2026', undefined, '2026-03-01..2026-03-31'],
  ['february last year', undefined, '2026-02-01..2026-02-28'],
  ['this nov.', undefined, '2026-11-01..2026-11-30'],
  ['1990', 'today', '1990-01-01..2027-03-08'],
])('for what has happened, %s to %s is %s', async (startDate, endDate, window) => {
  expect(await shown(startDate, endDate, true)).toBe(window);
});

test.each([
  ['wednesday', undefined, '2027-03-10..'],
  ['april', 'october', '2027-04-01..2027-10-31'],
  ['next two weeks', undefined, '2027-03-08..2027-03-21'],
  ['next hour', undefined, '2027-03-08T08:12:00-05:00..2027-03-08T09:12:00-05:00'],
  ['this december', undefined, '2027-12-01..2027-12-31'],
  ['this february', undefined, '2027-02-01..2027-02-28'],
  ['since june', undefined, '2026-06-01..2027-03-08'],
])('for events, %s to %s is %s', async (startDate, endDate, window) => {
  expect(await shown(startDate, endDate, false)).toBe(window);
});

test('a date that is still to come is pointed out, where nothing can have happened yet', async () => {
  const warnings = [];
  for (const dates of [{ startDate: 'tomorrow' }, { startDate: 'march', endDate: 'may' }, { endDate: 'march' }])
    await parseRange(dates, { now, warn: (text) => warnings.push(text) }, { zone, isPast: true });
  expect(warnings).toEqual([
    'startDate was read as 2027-03-09, which is still to come.',
    'endDate was read as 2027-05-31, which is still to come.',
  ]);
});

test.each(['in around 2 weeks', 'in about 2 weeks', 'in around 3 hours', 'next two weeks', 'last two quarters'])(
  '"%s" is no exact date',
  async (phrase) => {
    await expect(parseMoment('dueDate', phrase, { now, warn() {} })).rejects.toThrow('dueDate');
  },
);
