/**
 * Zone arithmetic on plain numbers. A "wall" time is what a clock shows, written as if it were UTC,
 * so that adding days to it is ordinary addition.
 */
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export interface ResolvedWall {
  at: number;
  /** A time in a clock-change gap moves forward; a repeated one takes the first. */
  oddity?: 'gap' | 'repeated';
}

interface ZoneRules {
  format: Intl.DateTimeFormat;
  offsetAtDay: Map<number, number>;
}

const zones = new Map<string, ZoneRules>();

let systemZone: string | undefined;
let askedZone = (): string | undefined => undefined;

/** Whenever `source` gives a zone, that zone replaces the system's in all date arithmetic. */
export function takeZoneFrom(source: () => string | undefined): void {
  askedZone = source;
}

export function forgetSystemZone(): void {
  systemZone = undefined;
}

export function localZone(): string {
  systemZone ??= Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC';
  return askedZone() ?? systemZone;
}

function rulesOf(zone: string): ZoneRules {
  let rules = zones.get(zone);
  if (!rules) {
    const format = new Intl.DateTimeFormat('en-US', { timeZone: zone, timeZoneName: 'longOffset' });
    rules = { format, offsetAtDay: new Map() };
    zones.set(zone, rules);
  }
  return rules;
}

export function isZone(name: string): boolean {
  try {
    rulesOf(name);
    return true;
  } catch {
    return false;
  }
}

/** An offset from UTC in milliseconds, from its written parts. */
export function signedOffset(sign = '+', hours = '0', minutes = '0'): number {
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}

function lookUpOffset({ format }: ZoneRules, at: number): number {
  const [, sign, hours, minutes] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(at)) ?? [];
  return signedOffset(sign, hours, minutes);
}

function offsetAtDay(rules: ZoneRules, day: number): number {
  let offset = rules.offsetAtDay.get(day);
  if (offset === undefined) {
    offset = lookUpOffset(rules, day * DAY);
    rules.offsetAtDay.set(day, offset);
  }
  return offset;
}

/** Milliseconds ahead of UTC, in whole minutes. With no zone, the user's. */
export function offsetAt(at: number, zone = askedZone()): number {
  if (zone === undefined) return 0 - Math.trunc(new Date(at).getTimezoneOffset()) * MINUTE;
  // Intl is slow, so it is asked about an exact instant only on days when the clocks change.
  const rules = rulesOf(zone);
  const day = Math.floor(at / DAY);
  const offset = offsetAtDay(rules, day);
  return offset === offsetAtDay(rules, day + 1) ? offset : lookUpOffset(rules, at);
}

export function toWall(at: number, zone?: string): number {
  return at + offsetAt(at, zone);
}

export function resolveWall(wall: number, zone?: string): ResolvedWall {
  const earlier = wall - offsetAt(wall - DAY, zone);
  const later = wall - offsetAt(wall + DAY, zone);
  if (earlier === later) return { at: earlier };
  const laterFits = toWall(later, zone) === wall;
  if (toWall(earlier, zone) === wall) return laterFits ? { at: earlier, oddity: 'repeated' } : { at: earlier };
  return laterFits ? { at: later } : { at: earlier, oddity: 'gap' };
}

export function fromWall(wall: number, zone?: string): number {
  return resolveWall(wall, zone).at;
}
