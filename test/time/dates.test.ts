import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dayOf, endOf, formatMoment, startOf } from '../../src/core/time/moment.ts';
import { parseMoment } from '../../src/core/time/parse.ts';

const ZONES = [
  'America/New_York',
  'America/Santiago',
  'Europe/Amsterdam',
  'Asia/Kolkata',
  'Australia/Lord_Howe',
  'Pacific/Chatham',
  'UTC',
];
const seconds = (year) => Date.UTC(year, 0) / 1000;
const anyTime = fc.integer({ min: seconds(1980), max: seconds(2100) }).map((value) => value * 1000);
// Random instants almost never meet a clock change, so half are drawn from the days round some.
const changes = [
  '2027-03-13',
  '2027-03-27',
  '2027-04-03',
  '2027-09-04',
  '2027-09-25',
  '2027-10-02',
  '2027-10-30',
  '2027-11-06',
];
const nearChange = fc
  .tuple(fc.constantFrom(...changes), fc.nat(48 * 4))
  .map(([day, quarters]) => Date.parse(day) + quarters * 900_000);
const holds = (predicate) =>
  fc.assert(fc.asyncProperty(fc.oneof(anyTime, nearChange), fc.constantFrom(...ZONES), predicate), {
    seed: 27,
    numRuns: 3_000,
  });
const formats = Object.fromEntries(
  ZONES.map((timeZone) => [
    timeZone,
    new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' }),
  ]),
);

async function parsed(text, zone) {
  const warnings = [];
  return {
    at: await parseMoment('date', text, { now: 0, warn: (warning) => warnings.push(warning) }, { zone }),
    warnings,
  };
}

test('what is shown is the clock time in the zone, and reads back as the same instant', () =>
  holds(async (at, zone) => {
    const shown = formatMoment(at, zone);
    expect(shown.slice(0, 19)).toBe(formats[zone].format(at).replace(' ', 'T'));
    expect(await parsed(shown, 'Asia/Tokyo')).toEqual({ at, warnings: [] });
  }));

test('a clock time reads as that instant, or as its first showing with a warning', () =>
  holds(async (at, zone) => {
    const clock = formats[zone].format(at);
    const result = await parsed(clock, zone);
    expect(formats[zone].format(result.at)).toBe(clock);
    expect(result.at === at || (result.at < at && result.warnings.length === 1)).toBe(true);
  }));

test('every instant lies within its day', () =>
  holds(async (at, zone) => {
    const day = dayOf(at, zone);
    expect(startOf(day, zone) <= at && at < endOf(day, zone)).toBe(true);
    expect([dayOf(startOf(day, zone), zone), dayOf(endOf(day, zone) - 1, zone)]).toEqual([day, day]);
  }));

test.each([
  ['2027-03-10 09:00', '2027-03-10T14:00:00Z'],
  ['2027-03-10T09:00:30', '2027-03-10T14:00:30Z'],
  ['2027-03-10 09:00:30.123456789Z', '2027-03-10T09:00:30Z'],
  ['2027-03-10T09:00+0530', '2027-03-10T03:30:00Z'],
  ['2027-03-10T09:00:00-00:30', '2027-03-10T09:30:00Z'],
])('%s is %s in New York', async (text, instant) => {
  expect((await parsed(text, 'America/New_York')).at).toBe(Date.parse(instant));
});

test.each(['2027-02-29', '2027-13-01', '2027-03-10T24:00', '2027-03-10T09:60', '2027-03-10T09:00+25:00', '0027-03-10'])(
  '%s is refused',
  async (text) => {
    await expect(parsed(text)).rejects.toMatchObject({ code: 'invalid_input' });
  },
);
