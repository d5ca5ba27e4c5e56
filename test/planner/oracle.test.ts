/** Free slots and conflicts, from the running server, against a count of every single minute. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { serve } from '../support/product.ts';
import { addEvents, clockAt } from './world.ts';

const MINUTE = 60_000;
const SPAN = 5 * 24 * 60;
const CALENDARS = ['a', 'b', 'c', 'd', 'e', 'f'];
/** The clocks change on the third day: forward, back, by half an hour, at midnight, and not at all. */
const CASES = [
  ['America/New_York', '2027-03-12'],
  ['Europe/Amsterdam', '2027-10-29'],
  ['Australia/Lord_Howe', '2027-04-02'],
  ['America/Santiago', '2027-09-03'],
  ['Asia/Kathmandu', '2027-06-04'],
];

const minutes = (most, least = 0) => fc.integer({ min: least, max: most });
/** Mostly on the half hour, so that events often touch. */
const rounded = (most) => fc.oneof({ weight: 4, arbitrary: minutes(most / 30).map((n) => n * 30) }, minutes(most));
const timedEvent = fc.record({
  from: rounded(SPAN),
  length: fc.oneof({ weight: 5, arbitrary: rounded(180) }, rounded(900)),
  calendar: fc.constantFrom(...CALENDARS),
  availability: fc.constantFrom('busy', 'busy', 'tentative', 'unavailable', 'free'),
});
const question = fc.record({
  from: rounded(SPAN / 2),
  length: rounded(SPAN / 2).map((length) => length + 1),
  calendars: fc.subarray(CALENDARS, { minLength: 1 }),
  dayStart: fc.constantFrom('00:00', '06:15', '09:00'),
  dayEnd: fc.constantFrom('12:00', '17:00', '22:45', '24:00'),
  includeWeekends: fc.oneof({ weight: 3, arbitrary: fc.constant(true) }, fc.constant(false)),
  bufferMinutes: fc.constantFrom(0, 0, 10, 90),
  durationMinutes: fc.constantFrom(1, 30, 60, 200),
  timezone: fc.constantFrom(undefined, undefined, 'Pacific/Auckland', 'America/New_York'),
});

/** What the clock shows at each minute from `origin`, according to Intl alone. */
function clocksOf(timeZone, origin) {
  const options = { weekday: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit' };
  const format = new Intl.DateTimeFormat('en-GB', { timeZone, ...options });
  return Array.from({ length: SPAN + 1 }, (_, minute) => {
    const [, weekday, day, clock] = /^(\w+) (\d+)\D+(.+)$/.exec(format.format(origin + minute * MINUTE));
    return { isWeekend: weekday.startsWith('S'), day: Number(day), clock };
  });
}

function runsOf(from, to, holds) {
  const runs = [];
  for (let minute = from; minute < to; minute++) {
    if (!holds(minute)) continue;
    if (runs.at(-1)?.[1] === minute) runs.at(-1)[1]++;
    else runs.push([minute, minute + 1]);
  }
  return runs;
}

function groupsOf(from, to, busy) {
  let groups = [];
  for (let minute = from; minute < to; minute++) {
    const titles = busy.filter((each) => each.from <= minute && minute < each.to).map(({ title }) => title);
    if (titles.length < 2) continue;
    const linked = groups.filter((group) => titles.some((title) => group.titles.includes(title)));
    const all = [...new Set([...titles, ...linked.flatMap((group) => group.titles)])].sort();
    const first = Math.min(minute, ...linked.map((group) => group.from));
    groups = [...groups.filter((group) => !linked.includes(group)), { from: first, to: minute + 1, titles: all }];
  }
  return groups;
}

test.each(CASES)('in %s from %s', async (zone, firstDay) => {
  const origin = Date.parse(firstDay);
  const seed = origin / 86_400_000;
  const now = 10 * 60 + 7;
  const iso = (minute) => new Date(origin + minute * MINUTE).toISOString();
  const minuteOf = (date) => (Date.parse(date) - origin) / MINUTE;
  const clocks = new Map([zone, 'Pacific/Auckland', 'America/New_York'].map((name) => [name, clocksOf(name, origin)]));
  const server = await serve({ env: { TZ: zone, ...clockAt(iso(now - 0.5)) } });
  for (const name of CALENDARS) await server.call('calendar_calendars', { action: 'create', name });

  const events = fc
    .sample(timedEvent, { seed, numRuns: 60, unbiased: true })
    .map((each, index) => ({ ...each, to: each.from + each.length, title: `event ${index}` }));
  const awayDay = iso(2 * 24 * 60).slice(0, 10);
  await addEvents(server, [
    { title: 'away', startDate: awayDay, availability: 'busy', targetCalendar: 'a' },
    ...events.map(({ title, from, to, calendar, availability }) => {
      return { title, startDate: iso(from), endDate: iso(to), targetCalendar: calendar, availability };
    }),
  ]);
  const [away] = runsOf(0, SPAN, (minute) => clocks.get(zone)[minute].day === Number(awayDay.slice(8)));
  events.push({ title: 'away', from: away[0], to: away[1], calendar: 'a' });

  const seen = { slots: 0, conflicts: 0 };
  const property = fc.asyncProperty(question, async ({ from, length, ...asked }) => {
    const to = from + length;
    const { calendars, dayStart, dayEnd, includeWeekends, bufferMinutes: buffer, timezone = zone } = asked;
    const window = { startDate: iso(from), endDate: iso(to), calendars };
    const busy = events.filter(
      (each) => calendars.includes(each.calendar) && each.availability !== 'free' && each.from < each.to,
    );
    const isFree = (minute) => {
      const { clock, isWeekend } = clocks.get(timezone)[minute];
      const isTaken = busy.some((each) => each.from - buffer <= minute && minute < each.to + buffer);
      return minute >= now && clock >= dayStart && clock < dayEnd && (includeWeekends || !isWeekend) && !isTaken;
    };
    const slots = await server.all('planner', { action: 'free_slots', ...asked, ...window, limit: 5 });
    expect(slots.map((slot) => [minuteOf(slot.startDate), minuteOf(slot.endDate), slot.minutes])).toEqual(
      runsOf(from, to, isFree)
        .map(([start, end]) => [start, end, end - start])
        .filter(([, , run]) => run >= asked.durationMinutes),
    );
    const conflicts = await server.all('planner', { action: 'conflicts', ...window });
    expect(
      conflicts.map(({ startDate, endDate, events: members }) => ({
        from: minuteOf(startDate),
        to: minuteOf(endDate),
        titles: members.map(({ title }) => title).sort(),
      })),
    ).toEqual(groupsOf(from, to, busy));
    seen.slots += slots.length;
    seen.conflicts += conflicts.length;
  });
  await fc.assert(property, { seed, numRuns: 80, unbiased: true });
  expect(Math.min(seen.slots, seen.conflicts)).toBeGreaterThan(30);
});
