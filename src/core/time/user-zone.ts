/** Which zone is the user's: the system's, which can change under a running server, or the one that a read asks for. */

import { AsyncLocalStorage } from 'node:async_hooks';
import { statSync } from 'node:fs';
import { forgetSystemZone, takeZoneFrom } from './zone.ts';

const asked = new AsyncLocalStorage<string | undefined>();
const listeners: (() => void)[] = [];
let zoneFile: string | undefined;

/** The `timezone` of the read that is running, if it has one. */
export function askedZone(): string | undefined {
  return asked.getStore();
}

/** Within `work`, dates are read and shown in `zone`. With no zone, in the system's. */
export function inZone<Result>(zone: string | undefined, work: () => Result): Result {
  return zone === askedZone() ? work() : asked.run(zone, work);
}

takeZoneFrom(askedZone);

export function onSystemZoneChange(listener: () => void): void {
  listeners.push(listener);
}

/** Node reads the system's zone once. A zone set with `TZ` is the user's choice, and stays. */
export function followSystemZone(): void {
  if (process.env.TZ) return;
  const before = zoneFile;
  const file = statSync('/etc/localtime', { throwIfNoEntry: false });
  zoneFile = `${file?.ino} ${file?.mtimeMs}`;
  if (before === undefined || before === zoneFile) return;
  // Any change to this variable makes Node look the zone up again.
  delete process.env.TZ;
  forgetSystemZone();
  for (const listener of listeners) listener();
}
