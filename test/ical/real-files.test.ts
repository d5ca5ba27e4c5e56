import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { addDays, isDay, startOf } from '../../src/core/time/moment.ts';
import { parse, serialize } from '../../src/ical/format/document.ts';
import { missing, realFiles } from '../support/requires.ts';
import { at, between, useZone, vdir, withoutStamp } from './support.ts';

const folder = join(realFiles, 'ical');
const absent = missing('the real iCalendar files', existsSync(folder));
const expected = absent
  ? { events: [], todos: [], noExpectation: [] }
  : JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
const allFiles = absent ? [] : readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.ics'));

const bytesOf = (file) => readFileSync(join(folder, file));
const holding = (file) => vdir({ 'a/item.ics': bytesOf(file), 'b/displayname': 'B' });
const iso = (moment) => (isDay(moment) ? moment : new Date(moment).toISOString().replace('.000', ''));
const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();

describe.skipIf(absent)('files that real programs wrote', () => {
  it.each(expected.events)('$file from $window.start in $timeZone', async ({ file, window, timeZone, occurrences }) => {
    useZone(timeZone);
    const { events } = holding(file);
    const { rows, warnings } = await events.find({ from: startOf(window.start), to: startOf(window.end) });
    const hasUids = occurrences.every(({ uid }) => uid !== null);
    const found = rows.map(({ id, title, start, end }) => {
      return [hasUids ? id : null, title, iso(start), isDay(end) ? addDays(end, 1) : iso(end)];
    });
    expect(sorted(found)).toEqual(
      sorted(occurrences.map(({ uid, title, start, end }) => [hasUids ? uid : null, title, start, end])),
    );
    expect(warnings).toEqual([]);
    expect(await events.get(rows)).toMatchObject(rows.map(({ isUnmarked, ...row }) => row));
  });

  it.each(expected.todos)('$file', async ({ file, timeZone, todos }) => {
    useZone(timeZone);
    const { reminders } = holding(file);
    const { rows, warnings } = await reminders.find({ includeCompleted: true });
    const found = await reminders.get(rows.map(({ id }) => id));
    expect(warnings).toEqual([]);
    expect(found).toHaveLength(todos.length);
    for (const [index, todo] of todos.entries()) {
      const reminder = found[index];
      // A series whose first instance is listed as done is due at its second.
      const isPast = !todo.recurrenceId && todos.some(({ recurrenceId }) => recurrenceId && recurrenceId === todo.due);
      expect(reminder.id.startsWith(todo.uid)).toBe(true);
      expect(reminder.title).toBe(todo.title);
      expect(reminder.due ? iso(reminder.due) : null).toBe(isPast ? iso(at(todo.due) + 86_400_000) : todo.due);
      // This one is 10:57:45 with TZID=Europe/Monaco, which the list of expected values read in the viewer's zone.
      const completedAt = todo.uid === '0aa462f13c' ? '2013-07-16T08:57:45Z' : todo.completedAt;
      expect(reminder.completedAt ? iso(reminder.completedAt) : null).toBe(completedAt);
      expect(reminder.isCompleted).toBe(todo.status === 'COMPLETED' || todo.completedAt !== null);
      expect(reminder.priority).toBe(todo.priority ?? 0);
      expect(reminder.alarms ?? []).toHaveLength(todo.alarms);
      expect(reminder.rules?.[0].frequency.toUpperCase()).toBe(todo.rrule?.match(/FREQ=(\w+)/)[1]);
    }
  });

  it.each(expected.noExpectation)('%s gives events and no warning', async (file) => {
    const { rows, warnings } = await holding(file).events.find(between('2010-01-01', '2025-01-01'));
    expect(rows.length).toBeGreaterThan(0);
    expect(warnings).toEqual([]);
  });

  it('reads a location alarm as a place and never as a time', async () => {
    const { rows } = await holding('tasks-org/apple-geofence_arrival.ics').reminders.find({ includeCompleted: true });
    const place = { title: 'Google Mountain View - Headquarters', latitude: 37.422338, longitude: -122.08437 };
    expect(rows[0].alarms).toEqual([{ trigger: { ...place, radius: 141.1748408176572, proximity: 'enter' } }]);
  });

  it.each(allFiles)('%s loses nothing to an edit, a move, a delete and their undoing', async (file) => {
    const original = bytesOf(file);
    expect(serialize(parse(original.toString('latin1')))).toBe(original.toString('latin1'));
    const { events, reminders, read } = holding(file);
    const isToDo = original.includes('BEGIN:VTODO');
    const store = isToDo ? reminders : events;
    const ids = await store.contents('a');
    const state = async () => Promise.all(ids.map(async (id) => withoutStamp((await store.snapshot({ id })).item)));
    const first = await state();
    const [id] = ids;
    const target = isToDo ? id : { id };
    const before = await store.snapshot({ id });

    await store.update(target, { url: 'https://example.com/new' });
    const lines = new Set(read('a/item.ics').split(/\r?\n/));
    const lost = original
      .toString()
      .split(/\r?\n/)
      .filter((line) => !lines.has(line));
    const mayChange = file.includes('eMclient')
      ? /^(DTSTAMP|LAST-MOD|DUE|DTSTART)/
      : /^(DTSTAMP|LAST-MODIFIED|SEQUENCE|URL)/;
    expect(lost.filter((line) => !mayChange.test(line))).toEqual([]);

    await store.update(target, { collectionId: 'b' });
    expect(await store.contents('b')).toEqual([id]);
    await store.restore(before, await store.snapshot({ id }));
    expect(await state()).toEqual(first);
    await store.delete(target);
    expect(await store.contents('a')).toEqual(ids.slice(1));
    expect((await store.restore(before)).ref.id).toBe(id);
    expect(await state()).toEqual(first);
    // To its attendees, an event that is put back is a new revision.
    const revision = /^ATTENDEE/m.test(original.toString()) ? /^(DTSTAMP|SEQUENCE):.*/gm : /^$/;
    if (ids.length === 1)
      expect(read('a/item.ics').replace(revision, '')).toBe(original.toString().replace(revision, ''));
  });
});
