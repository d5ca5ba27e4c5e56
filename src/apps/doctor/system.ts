/** Checks Node, its time zone data, and the data folder. */

import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Settings } from '../../core/settings/settings.ts';
import { DAY, localZone, offsetAt, signedOffset } from '../../core/time/zone.ts';
import { run } from '../../macos/process.ts';
import type { Check } from '../definition/check.ts';

export function checkNode(): Check {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  const found = `${process.versions.node} on ${process.platform} ${process.arch}`;
  return major > 20 || (major === 20 && minor >= 19)
    ? { name: 'node', status: 'ok', message: found }
    : { name: 'node', status: 'failed', message: `${found}. Install Node 20.19 or later.` };
}

async function systemOffset(at: number): Promise<number | undefined> {
  const seconds = String(Math.floor(at / 1000));
  const when = process.platform === 'darwin' ? ['-r', seconds] : ['-d', `@${seconds}`];
  const { stdout } = await run('/bin/date', [...when, '+%z'], { timeoutMs: 2_000 });
  const [, sign, hours, minutes] = /^([+-])(\d\d)(\d\d)/.exec(stdout) ?? [];
  return sign ? signedOffset(sign, hours, minutes) : undefined;
}

/** Node carries its own zone rules, which can be older than the system's. Only a difference in the user's zone matters. */
export async function checkZoneData(): Promise<Check> {
  const name = 'time zone';
  const found = `${localZone()}, by Node's zone data ${process.versions.tz}`;
  const seasons = [0, 91, 182, 273].map((days) => Date.now() + days * DAY);
  const offsets = await Promise.all(seasons.map(systemOffset));
  if (offsets.includes(undefined)) return { name, status: 'unchecked', message: `${found}.` };
  if (seasons.every((at, index) => offsetAt(at) === offsets[index])) return { name, status: 'ok', message: found };
  const message = `${found}, disagrees with the system's clock during the coming year, so some times will be off. Update Node and the system, and check TZ.`;
  return { name, status: 'warning', message };
}

function canWriteIn(folder: string): boolean {
  if (!existsSync(folder)) return canWriteIn(dirname(folder));
  try {
    accessSync(folder, constants.W_OK);
    return statSync(folder).isDirectory();
  } catch {
    return false;
  }
}

export function checkHome({ home, policy }: Settings): Check {
  const name = 'data folder';
  if (!canWriteIn(home)) {
    const status = Object.values(policy.apps).some(({ readOnly }) => !readOnly) ? 'failed' : 'warning';
    return {
      name,
      status,
      message: `${home} cannot be written, so every write is refused. Fix its owner and mode, or set APPLE_EVENTS_HOME.`,
    };
  }
  const file = join(home, 'settings.env');
  if (!existsSync(file)) return { name, status: 'ok', message: `${home}, with no settings.env` };
  const isOpen = [home, file].every((path) => statSync(path).mode & 0o077);
  return isOpen && /^[^#\n]*PASSWORD\s*=/m.test(readFileSync(file, 'utf8'))
    ? { name, status: 'warning', message: `${file} holds a password that other users can read. Give it mode 600.` }
    : { name, status: 'ok', message: `${home}, with settings.env` };
}
