/** The helper, compiled against the stand-in frameworks, and the file in which those keep their data. */

import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isIdOf } from './ids.ts';
import { projectRoot } from './requires.ts';

export const hasSwift =
  process.platform === 'linux' && spawnSync(join(projectRoot, 'scripts/with-swift.sh'), ['--root']).status === 0;

let built: string | undefined;

/** Builds the Swift sources in a folder of the project against the stand-ins, if they changed, and returns the path. */
export function standinProgram(sources: string): string {
  return execFileSync(join(projectRoot, 'scripts/build-standin.sh'), [sources], { encoding: 'utf8' }).trim();
}

/** The first build takes about a minute, so call this while a test file loads. */
export function standinHelper(): string {
  built ??= standinProgram('vendor/event/Sources');
  return built;
}

/** The format is in docs/contributing/helper.md. A missing file reads as what the stand-in starts with. */
export function readStandin(file: string) {
  if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'));
  return {
    sources: [
      { id: 'icloud-events', title: 'iCloud', holds: ['events'] },
      { id: 'icloud-reminders', title: 'iCloud', holds: ['reminders'] },
    ],
    calendars: [
      { id: 'calendar', title: 'Calendar', source: 'icloud-events', holds: ['events'], color: '#1BADF8' },
      { id: 'reminders', title: 'Reminders', source: 'icloud-reminders', holds: ['reminders'], color: '#007AFF' },
    ],
    events: [],
    reminders: [],
  };
}

/** Changes the data as another app would. Call it between requests: it does not take the stand-in's lock. */
export function editStandin(file: string, edit: (data) => unknown): void {
  const data = readStandin(file);
  edit(data);
  writeFileSync(`${file}.edit`, JSON.stringify(data));
  renameSync(`${file}.edit`, file);
}

/** The stand-in's record of the event that has this id in the store. */
export function standinEvent(data, id: string) {
  const sourceOf = (event) => data.calendars.find((each) => each.id === event.calendar)?.source;
  return data.events.find((event) => event.id === id || isIdOf(`${sourceOf(event)}:${event.id}`, id));
}
