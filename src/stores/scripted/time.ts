/** Apple's databases count seconds from 2001, and name zones as Foundation does. */

import type { Instant } from '../../core/time/moment.ts';
import { CORE_DATA_EPOCH } from '../../macos/sqlite.ts';
import { ianaZone } from '../../macos/zone-names.ts';

export function fromCoreData(seconds: number): Instant {
  return Math.round(seconds + CORE_DATA_EPOCH) * 1000;
}

export function optionalInstant(seconds: number | null): Instant | undefined {
  return seconds === null ? undefined : fromCoreData(seconds);
}

export function toCoreData(at: Instant): number {
  return at / 1000 - CORE_DATA_EPOCH;
}

export function zoneNamed(name: string | null | undefined): string | undefined {
  return name && name !== '_float' ? ianaZone(name) : undefined;
}
