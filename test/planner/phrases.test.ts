import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatMoment } from '../../src/core/time/moment.ts';
import { parseMoment } from '../../src/core/time/parse.ts';
import { serve } from '../support/product.ts';
import { clockAt, NOW } from './world.ts';

/** Wednesday 10 March 2027 at 10:20 in New York, and a write, unless the options say otherwise. */
async function read(text, { now = NOW, zone = 'America/New_York', ...options } = {}) {
  const warnings = [];
  const context = { now: Date.parse(now), warn: (warning) => warnings.push(warning) };
  const moment = await parseMoment('date', text, context, { zone, forWrite: true, ...options });
  return [formatMoment(moment, zone).replace(/:00(?=[+-])/, ''), ...warnings];
}

test.each([
  ['now', '2027-03-10T10:20-05:00'],
  ['Tomorrow', '2027-03-11'],
  ['tomorrow 5pm', '2027-03-11T17:00-05:00'],
  ['5 P.M. on Friday', '2027-03-12T17:00-05:00'],
  ['by monday', '2027-03-15'],
  ['next monday', '2027-03-15'],
  ['last friday', '2027-03-05'],
  ['friday next week', '2027-03-19'],
  ['a week from monday', '2027-03-22'],
  ['day after tomorrow', '2027-03-12'],
  ['2 days before December 20', '2027-12-18'],
  ['tonight at 8', '2027-03-10T20:00-05:00'],
  ['tonight at 1am', '2027-03-11T01:00-05:00'],
  ['midnight tonight', '2027-03-11T00:00-05:00'],
  ['tomorrow morning at 9', '2027-03-11T09:00-05:00'],
  ['tomorrow at noon', '2027-03-11T12:00-05:00'],
  ['tomorrow 17h30', '2027-03-11T17:30-05:00'],
  ['tomorrow 05:30', '2027-03-11T05:30-05:00'],
  ['in 3 days', '2027-03-13'],
  ['in 5 days at 9am', '2027-03-15T09:00-04:00'],
  ['in 2 hours', '2027-03-10T12:20-05:00'],
  ['in half an hour', '2027-03-10T10:50-05:00'],
  ['in 2 months', '2027-05-10'],
  ['end of month', '2027-03-31'],
  ['10 March', '2027-03-10'],
  ['March 10 at 17:00', '2027-03-10T17:00-05:00'],
  ['the 3rd of April', '2027-04-03'],
  ['Friday, March 12, 2027 at 5:00\u202fPM', '2027-03-12T17:00-05:00'],
  ['13/04/2027', '2027-04-13'],
  ['04/13/2027', '2027-04-13'],
  ['04/04/2027', '2027-04-04'],
  ['Sat 03/04/2027', '2027-04-03'],
  ['2027/3/4', '2027-03-04'],
  ['tomorrow 3pm PST', '2027-03-11T18:00-05:00'],
  ['July 4 3pm PT', '2027-07-04T18:00-04:00'],
  ['July 4 3pm Europe/Paris', '2027-07-04T09:00-04:00'],
  ['tomorrow 3pm UTC+2', '2027-03-11T08:00-05:00'],
  ['Wed, 10 Mar 2027 09:00:00 GMT', '2027-03-10T04:00-05:00'],
])('%s is %s, with no warning', async (text, iso) => {
  expect(await read(text)).toEqual([iso]);
});

test.each([
  ['next friday', '2027-03-19', 'could also mean 2027-03-12'],
  ['wednesday', '2027-03-10', 'could also mean 2027-03-17'],
  ['wednesday 9am', '2027-03-17T09:00-04:00', 'could also mean 2027-03-10'],
  ['tonight', '2027-03-10T20:00-05:00', 'no exact time'],
  ['noon', '2027-03-10T12:00-05:00', 'names no day'],
  ['9am', '2027-03-11T09:00-05:00', 'names no day'],
  ['3pm UTC', '2027-03-11T10:00-05:00', 'names no day'],
  ['friday 10:30', '2027-03-12T10:30-05:00', 'no am or pm'],
  ['9 March', '2028-03-09', 'year'],
  ['feb 29', '2028-02-29', 'year'],
  ['end of february', '2028-02-29', 'year'],
  ['the 5th', '2027-04-05', 'names no month'],
  ['sunday 2:30am', '2027-03-14T03:30-04:00', 'clocks skip'],
])('%s is %s, with a warning', async (text, iso, doubt) => {
  expect(await read(text)).toEqual([iso, expect.stringContaining(doubt)]);
});

test.each([
  ['03/04/2027', '2027-03-04 or 2027-04-03'],
  ['03.04.2027', '2027-03-04 or 2027-04-03'],
  ['tomorrow at 5', '2027-03-11T05:00 or 2027-03-11T17:00'],
  ['tomorrow 5:30', '2027-03-11T05:30 or 2027-03-11T17:30'],
  ['friday midnight', '2027-03-12T00:00 or 2027-03-13T00:00'],
  ['tomorrow morning at 5pm', '2027-03-11T17:00 or 2027-03-11T05:00'],
  ['Friday March 11', '2027-03-11 (by the date) or 2027-03-12 (by the weekday)'],
  ['July 4 3pm EST', '2027-07-04T15:00:00-04:00 or 2027-07-04T16:00:00-04:00'],
  ['tomorow 3pm', 'is not a date'],
  ['tomorrow 3pm XYZ', 'is not a date'],
  ['tomorrow UTC', 'is not a date'],
  ['every monday', 'is not a date'],
  ['in a few days', 'is not a date'],
  ['31/04/2027', 'is not a date'],
  ['tomorrow 13pm', 'not a real date or time'],
  ['March 10 17', 'an hour or a year'],
  ['in 300 years', 'outside the years'],
  ['in 9000000 hours', 'outside the years'],
  ['in 99999999 hours', /is not a date|outside the years/],
  ['this morning', 'no exact time'],
  ...['tomorrow 3-5pm', 'monday to friday', 'next week', 'April'].map((text) => [text, 'a stretch of time']),
])('%s is refused', async (text, reason) => {
  await expect(read(text)).rejects.toThrow(reason);
});

test('a read takes the nearest year and today, and no vague time', async () => {
  const forRead = { forWrite: false };
  expect(await read('9 March', forRead)).toEqual(['2027-03-09']);
  expect(await read('9am', forRead)).toEqual(['2027-03-10T09:00-05:00']);
  await expect(read('tonight', forRead)).rejects.toThrow('no exact time');
});

test('any run of date words is a date or a clear error', async () => {
  const words = `in at the of next last end from before after ago - a half day weeks months years hours friday march feb
    tomorrow tonight noon midnight morning now 0 5 12 29 31st 1.5 2027 99999999 5pm 17:00 3/4 2027-03-10 EST UTC +0200`;
  const phrase = fc.array(fc.constantFrom(...words.split(/\s+/)), { minLength: 1, maxLength: 5 });
  const property = fc.asyncProperty(phrase, fc.boolean(), async (parts, forWrite) => {
    const [outcome] = await read(parts.join(' '), { forWrite }).catch((error) => [error.code]);
    expect(outcome).toMatch(/^invalid_input$|^(19|2[012])\d\d-\d\d-\d\d/);
  });
  await fc.assert(property, { seed: 1, numRuns: 2_000 });
});

test('a month from the 31st shows both readings', async () => {
  await expect(read('in 1 month', { now: '2027-01-31T12:00Z' })).rejects.toThrow('2027-02-28 or 2027-03-03');
});

describe.each([
  // In each, the clocks change in the coming night, and the date in UTC is not the local one.
  ['America/Los_Angeles', '2027-03-13T23:30:00-08:00', '2027-03-14T17:00:00-07:00', '2027-03-14T04:30:00-07:00'],
  ['America/New_York', '2027-11-06T22:30:00-04:00', '2027-11-07T17:00:00-05:00', '2027-11-07T01:30:00-05:00'],
  ['Pacific/Auckland', '2027-04-04T00:30:00+13:00', '2027-04-05T17:00:00+12:00', '2027-04-04T03:30:00+12:00'],
])('in %s', (TZ, now, tomorrow, inFourHours) => {
  test('days follow the wall clock, and hours real time', async () => {
    const server = await serve({ env: { TZ, ...clockAt(now) } });
    const due = async (dueDate) =>
      (await server.one('reminders_tasks', { action: 'create', title: 'x', dueDate })).dueDate;
    expect([await due('tomorrow 5pm'), await due('in 4 hours'), await due('today')]).toEqual([
      tomorrow,
      inFourHours,
      now.slice(0, 10),
    ]);
  });
});

test("an end is read from its start, and both in the event's zone", async () => {
  const server = await serve({ env: clockAt() });
  const create = (input) => server.one('calendar_events', { action: 'create', title: 'x', ...input });
  expect(await create({ startDate: 'friday 5pm', endDate: '6pm' })).toMatchObject({
    endDate: '2027-03-12T18:00:00-05:00',
  });
  expect(await create({ startDate: 'monday', endDate: 'friday' })).toMatchObject({ endDate: '2027-03-19' });
  // It is already Thursday in Tokyo.
  expect(await create({ startDate: 'tomorrow 9am', endDate: '10am', timezone: 'Asia/Tokyo' })).toMatchObject({
    startDate: '2027-03-11T19:00:00-05:00',
    endDate: '2027-03-11T20:00:00-05:00',
  });
  const { window } = await server.call('calendar_events', { action: 'read', startDate: 'monday', endDate: 'friday' });
  expect(window).toEqual({ startDate: '2027-03-15', endDate: '2027-03-19' });
});
