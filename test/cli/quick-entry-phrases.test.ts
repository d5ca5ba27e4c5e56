/**
 * The forms that a line of quick entry can take, from the model-labelled lists in `quick-entry/`. A row is the line, its
 * title, its start, and its other parts. A date with no year is in 2027.
 */
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { readEntry } from '../../src/apps/quick-entry/entry.ts';
import { formatMoment } from '../../src/core/time/moment.ts';
import { inZone } from '../../src/core/time/user-zone.ts';

const ZONE = 'America/New_York';
const now = Date.parse('2027-03-10T10:20:00-05:00');
const collections = async () => ['Groceries', 'Work', 'Home Improvement'];

const linesOf = (name) =>
  readFileSync(new URL(`quick-entry/${name}.txt`, import.meta.url), 'utf8')
    .trim()
    .split('\n');
const read = (line, isEvent = false) => inZone(ZONE, () => readEntry(line, { isEvent, now, collections }));
const shown = (moment) =>
  formatMoment(moment, ZONE)
    .slice(0, 16)
    .replace(/^2027-/, '');

function ruleText({ frequency, interval, daysOfWeek, daysOfMonth, endDate, occurrenceCount }) {
  const weekdays = daysOfWeek
    ?.map((day) => day.replace(/([A-Z]\w)\w+day/, '$1'))
    .sort((a, b) => 'MoTuWeThFrSaSu'.indexOf(a) - 'MoTuWeThFrSaSu'.indexOf(b));
  const every = interval ? `${frequency}/${interval}` : frequency;
  return [every, weekdays, daysOfMonth, endDate && `until ${endDate}`, occurrenceCount && `x${occurrenceCount}`];
}

function rowOf({ title, dates, location, collection, tags, priority, alertMinutes }) {
  const end = dates?.end && shown(dates.end);
  const fields = { end, location, list: collection, tags: tags.join(), priority, alarms: alertMinutes };
  const named = Object.entries(fields).map(([name, value]) => value && `${name}=${value}`);
  const parts = [...(dates?.recurrence ? ruleText(dates.recurrence) : []), ...named];
  return [title, dates ? shown(dates.start) : '', parts.filter(Boolean).join(' ')];
}

// The rows count weeks from Sunday, whatever this machine's locale is.
beforeAll(() => {
  const { resolvedOptions } = Intl.DateTimeFormat.prototype;
  vi.spyOn(Intl.DateTimeFormat.prototype, 'resolvedOptions').mockImplementation(function () {
    return { ...resolvedOptions.call(this), locale: 'en-US' };
  });
});
afterAll(() => vi.restoreAllMocks());

for (const kind of ['reminders', 'events'])
  test.each(linesOf(kind))(`${kind}: %s`, async (row) => {
    const [line, title, start, parts = ''] = row.split('|').map((cell) => cell.trim());
    expect(rowOf(await read(line, kind === 'events'))).toEqual([title, start, parts]);
  });

test.each(linesOf('titles'))('"%s" stays whole', async (line) => {
  expect(rowOf(await read(line))).toEqual([line, '', '']);
});

test.each(linesOf('unread'))('"%s" stays whole, with the reason', async (line) => {
  const entry = await read(line);
  expect(rowOf(entry)).toEqual([line, '', '']);
  expect(entry.doubt).toMatch(/^(?:"|it names|it counts|a run of days)/);
});

test('a zone in words is named as not read', async () => {
  for (const zone of ['London time', 'New York time', 'Pacific', 'eastern time'])
    expect((await read(`Call Tom tomorrow 9am ${zone}`)).warnings).toEqual([expect.stringContaining(`"${zone}"`)]);
  for (const line of ['Kids saturday 3pm family time', 'tomorrow 7pm Story time', 'Run tomorrow 9am Central Park'])
    expect((await read(line)).warnings).toEqual([]);
});

test('a date that stays in the title beside one that was read is named', async () => {
  expect(await read('Cancel the 3pm meeting tomorrow')).toMatchObject({
    title: 'Cancel the 3pm meeting',
    warnings: [expect.stringContaining('"3pm"')],
  });
});
