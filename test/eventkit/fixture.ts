import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { formatMoment } from '../../src/core/time/moment.ts';
import { fromWall } from '../../src/core/time/zone.ts';
import { openEventKitEvents, openEventKitReminders } from '../../src/stores/eventkit/index.ts';
import { editStandin, hasSwift, readStandin, standinHelper } from '../support/helper.ts';
import { withPlanner } from '../support/planned.ts';
import { missing, projectRoot } from '../support/requires.ts';

export const noSwift = missing('Swift', hasSwift);
export const ZONE = 'America/New_York';
export const EVERYTHING = { allowlist: undefined, details: true, people: true };
export const HOUR = 3_600_000;

// Built while the file loads, where no test's time limit applies.
export const standin = noSwift ? undefined : standinHelper();

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'eventkit-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function script(folder, name, body) {
  const path = join(folder, name);
  writeFileSync(path, `#!/bin/sh\n${body}\n`);
  chmodSync(path, 0o755);
  return path;
}

export function setEnv(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** Both stores over a new data file. */
export function mac({ access = {}, env = {}, data = {}, ...given } = {}) {
  const folder = tempFolder();
  const file = join(folder, 'data.json');
  setEnv({ EVENTKIT_STANDIN_DATA: file, TZ: ZONE, ...env });
  const edit = (change) => editStandin(file, change);
  if (Object.keys(data).length > 0) edit((stored) => Object.assign(stored, data));
  const options = { helperPath: standin, packageRoot: projectRoot, timeoutMs: 30_000, ...given };
  const reminders = openEventKitReminders({ ...EVERYTHING, ...access }, options);
  const events = withPlanner(openEventKitEvents({ ...EVERYTHING, ...access }, options));
  onTestFinished(() => events.close());
  return { reminders, events, options, folder, file, edit, read: () => readStandin(file) };
}

/** `2027-03-10T09:00` on the clock of a zone, by default the user's. */
export function at(clock, zone?) {
  return fromWall(Date.parse(`${clock}Z`), zone);
}

export function task(fields = {}) {
  return { collectionId: 'reminders', title: 'Task', priority: 0, isCompleted: false, ...fields };
}

export function meeting(clock, fields = {}) {
  const start = at(clock);
  return { collectionId: 'calendar', title: 'Meeting', start, end: start + HOUR, timeZone: ZONE, ...fields };
}

export const YEARS = { from: Date.UTC(2026, 0), to: Date.UTC(2030, 0) };

/** As `03-10T09:00 Title`, in order. */
export async function agenda(events, range = YEARS) {
  const { rows } = await events.find(range);
  return rows
    .map(({ start, title }) => `${formatMoment(start).slice(0, 16)} ${title}`)
    .sort()
    .map((line) => line.slice(5));
}

export function failure(promise) {
  return promise.then(
    (value) => ({ code: 'no failure', value }),
    ({ code, message }) => ({ code, message }),
  );
}

export function isRunning(pid) {
  try {
    return !/^\d+ \(.*\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
