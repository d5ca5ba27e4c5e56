/** Interprets a TZID that is not an IANA name and that its file does not define. */
import { HOUR, isZone, MINUTE, offsetAt } from '../../core/time/zone.ts';
import { windowsZoneLibrary } from '../libraries.ts';
import { type Clock, namedClock } from './clock.ts';

/** The offset in a label, as in `GMT-0500`, `+05:30`, `(UTC+01:00) Berlin` and `(GMT+01.00) Sarajevo`. */
const OFFSET = /(?:\b(?:GMT|UTC?)\s*|^\(?)([+\u2212-])\s*(\d\d?)(?:[:.]?([0-5]\d))?(?!\d)|\b(?:GMT|UTC)\b/i;
const AREAS = ['US', 'Canada', 'Europe', 'America', 'Asia', 'Australia', 'Africa', 'Pacific', 'Atlantic', 'Indian'];
const MAX_PLACES = 8;

/** Words in Windows' labels that are not the last part of an IANA name. */
const PLACES = new Map([
  ['beijing', 'Asia/Shanghai'],
  ['new_delhi', 'Asia/Kolkata'],
  ['mumbai', 'Asia/Kolkata'],
  ['islamabad', 'Asia/Karachi'],
  ['abu_dhabi', 'Asia/Dubai'],
  ['brasilia', 'America/Sao_Paulo'],
  ['pretoria', 'Africa/Johannesburg'],
  ['wellington', 'Pacific/Auckland'],
  ['central_european', 'Europe/Berlin'],
  ['eastern_european', 'Europe/Athens'],
  ['western_european', 'Europe/Lisbon'],
]);

export function windowsZoneName(tzid: string): string | undefined {
  const wanted = tzid
    .trim()
    .toLowerCase()
    .replace(/ (daylight|summer) time$/, ' standard time');
  return windowsZoneLibrary().WINDOWS_TO_IANA_MAP.find(
    ({ windowsName, territory }) => territory === '001' && windowsName.toLowerCase() === wanted,
  )?.iana[0];
}

/** The one IANA zone that stands for each of Windows' zones. */
export function windowsZoneNames(): string[] {
  return windowsZoneLibrary().WINDOWS_TO_IANA_MAP.flatMap(({ territory, iana }) => (territory === '001' ? iana : []));
}

function zonesAt(place: string): string[] {
  const word = place
    .normalize('NFD')
    .replace(/\p{M}|\b(standard |daylight |summer )?time\b/giu, '')
    .trim()
    .replace(new RegExp(`^(${AREAS.join('|')})[ _-]`, 'i'), '')
    .replace(/\s+/g, '_')
    .toLowerCase();
  if (!word) return [];
  const known = PLACES.get(word) ?? windowsZoneName(place);
  const names = known ? [known] : AREAS.map((area) => `${area}/${word}`).filter(isZone);
  return names.map((timeZone) => new Intl.DateTimeFormat('en-US', { timeZone }).resolvedOptions().timeZone);
}

function usesOffset(zone: string, offset: number): boolean {
  const year = new Date().getFullYear();
  return [0, 6].some((month) => offsetAt(Date.UTC(year, month), zone) === offset);
}

function fixedClock(offset: number, tzid: string): Clock {
  const hours = offset / HOUR;
  // IANA counts these zones westwards.
  const name = offset === 0 ? 'UTC' : `Etc/GMT${hours > 0 ? '-' : '+'}${Math.abs(hours)}`;
  if (isZone(name)) return namedClock(name, tzid);
  return { kind: 'zoned', tzid, toWall: (at) => at + offset, toMoment: (wall) => wall - offset };
}

/** A place in the label wins over an offset, since a label states its winter offset all year. */
export function labelledClock(tzid: string): Clock | undefined {
  const [stated, sign, hours = 0, minutes = 0] = OFFSET.exec(tzid) ?? [];
  const offset = (sign === '+' ? 1 : -1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
  if (Number(hours) > 14) return undefined;
  const label = tzid.replace(OFFSET, '').replace(/^tzone:\/\/Microsoft\/|Coordinated Universal Time.*/i, '');
  const places = label.replaceAll('\\', '').split(/[,;:/()]| - /, MAX_PLACES);
  const name = places.flatMap(zonesAt).find((zone) => !stated || usesOffset(zone, offset));
  if (name) return namedClock(name, tzid);
  return stated ? { ...fixedClock(offset, tzid), isOffsetOnly: /\p{L}/u.test(label) } : undefined;
}
