// One run of the stand-in: what a test asked of it, and the record of what was sent.
import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { appleError } from './specifiers.mjs';

/** Each is a module in ./apps, which specifiers.mjs describes. */
export const APPS = {
  'com.apple.Notes': 'notes',
  'com.apple.mail': 'mail',
  'com.apple.AddressBook': 'contacts',
  'com.apple.reminders': 'reminders',
  'com.apple.iCal': 'calendar',
};

export function readJson(path) {
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

export function writeJson(path, value) {
  writeFileSync(`${path}.${process.pid}`, JSON.stringify(value));
  renameSync(`${path}.${process.pid}`, path);
}

export class Session {
  #folder;
  #opened = new Map();
  #alarmAt = Number.POSITIVE_INFINITY;

  constructor(folder) {
    this.#folder = folder;
  }

  record(fields) {
    appendFileSync(join(this.#folder, 'log.jsonl'), `${JSON.stringify({ pid: process.pid, ...fields })}\n`);
  }

  alarm(seconds) {
    this.#alarmAt = Date.now() + seconds * 1000;
    return 0;
  }

  sleep(milliseconds) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.min(milliseconds, this.#alarmAt - Date.now()));
    if (Date.now() >= this.#alarmAt - 1) process.kill(process.pid, 'SIGALRM');
  }

  awaitStart() {
    const limit = Date.now() + 60_000;
    while (existsSync(join(this.#folder, 'hold')) && Date.now() < limit) this.sleep(10);
  }

  /** Plays the faults that a test set for this event, and says whether the app is to ignore it. */
  #disturb(name, event, isDone) {
    const path = join(this.#folder, 'faults.json');
    const faults = readJson(path) ?? [];
    const fault = faults.find(
      ({ app, on = '', afterwards = false, times = 1 }) =>
        app === name && new RegExp(on).test(event) && afterwards === isDone && times > 0,
    );
    if (fault?.times) {
      fault.times--;
      writeJson(path, faults);
    }
    if (fault?.waitMs) this.sleep(fault.waitMs);
    if (fault?.number) throw appleError(fault.number);
    return fault?.ignored === true;
  }

  #load(name) {
    const path = join(this.#folder, `${name}.json`);
    const state = readJson(path) ?? {};
    const app = createRequire(import.meta.url)(`./apps/${name}.mjs`).default(state);
    const send = (event, perform) => {
      if (existsSync(join(this.#folder, `${name}.closed`))) throw appleError(-600);
      this.record({ app: name, event });
      if (this.#disturb(name, event, false)) return undefined;
      const result = perform();
      if (!/^(get|count) /.test(event)) {
        app.afterChange?.();
        writeJson(path, state);
      }
      this.#disturb(name, event, true);
      return result;
    };
    return { ...app, send };
  }

  open(bundleId) {
    const name = APPS[bundleId];
    if (!name) throw appleError(-2700);
    if (!this.#opened.has(name)) this.#opened.set(name, this.#load(name));
    return this.#opened.get(name);
  }
}
