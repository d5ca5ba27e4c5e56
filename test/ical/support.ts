import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { formatMoment } from '../../src/core/time/moment.ts';
import { openVdirEvents, openVdirReminders } from '../../src/stores/vdir/index.ts';
import { withPlanner } from '../support/planned.ts';

export const EVERYTHING = { allowlist: undefined, details: true, people: true };
export const NEW_YORK = 'America/New_York';

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'vdir-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function open(root, access = {}, ownsRoot = false) {
  const reminders = openVdirReminders({ ...EVERYTHING, ...access }, { root, ownsRoot });
  const events = withPlanner(openVdirEvents({ ...EVERYTHING, ...access }, { root, ownsRoot }));
  onTestFinished(() => Promise.all([reminders.close(), events.close()]));
  return {
    root,
    reminders,
    events,
    read: (path) => readFileSync(join(root, path), 'utf8'),
    names: (folder) => readdirSync(join(root, folder)).sort(),
    write(path, content) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    },
  };
}

/** A vdir that other programs made, from paths and contents. */
export function vdir(files = {}, access = {}) {
  const store = open(scratchFolder(), access);
  for (const [path, content] of Object.entries(files)) store.write(path, content);
  return store;
}

/** A store of our own, with `default-list` and `default-calendar`. */
export function ownStore() {
  return open(join(scratchFolder(), 'store'), {}, true);
}

export const calendar = (...lines) =>
  ['BEGIN:VCALENDAR', 'VERSION:2.0', 'PRODID:test', ...lines.flat(), 'END:VCALENDAR', ''].join('\r\n');
export const vevent = (...lines) => ['BEGIN:VEVENT', ...lines.flat(), 'END:VEVENT'];
export const vtodo = (...lines) => ['BEGIN:VTODO', ...lines.flat(), 'END:VTODO'];

export const at = (text) => Date.parse(text);
export const between = (from, to) => ({ from: at(from), to: at(to) });
export const YEAR_2027 = between('2027-01-01', '2028-01-01');

/** Each occurrence as `03-10T09:00 Title` on New York's clock, or `03-10 Title`. */
export async function agenda(events, range = YEAR_2027) {
  const { rows } = await events.find(range);
  return rows.map((row) => `${formatMoment(row.start, NEW_YORK).slice(5, 16)} ${row.title}`).sort();
}

export async function titles(reminders) {
  return (await reminders.find({ includeCompleted: true })).rows.map(({ title }) => title).sort();
}

export function useZone(zone) {
  const before = process.env.TZ;
  process.env.TZ = zone;
  onTestFinished(() => {
    if (before === undefined) delete process.env.TZ;
    else process.env.TZ = before;
  });
}

export function withoutStamp({ modifiedAt: _, ...item }) {
  return item;
}
