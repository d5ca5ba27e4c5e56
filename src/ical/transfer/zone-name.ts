import { DAY, localZone, toWall } from '../../core/time/zone.ts';
import type { Clock } from '../time/clock.ts';

const names = new Map<Clock, string | undefined>();

/** For a zone that only its file defines: an IANA zone whose clocks agree with it over the next year. */
export function zoneNameOf(clock: Clock): string | undefined {
  if (clock.name || clock.kind !== 'zoned' || clock.isUnknown) return clock.name;
  if (!names.has(clock)) {
    const weeks = Array.from({ length: 53 }, (_, week) => Date.UTC(new Date().getFullYear(), 0, 1) + week * 7 * DAY);
    const agrees = (zone: string): boolean => weeks.every((at) => toWall(at, zone) === clock.toWall(at));
    names.set(clock, [localZone(), ...Intl.supportedValuesOf('timeZone')].find(agrees));
  }
  return names.get(clock);
}
