/** Properties whose values are times. */
import { type Instant, isDay, startOf } from '../../core/time/moment.ts';
import { isZone } from '../../core/time/zone.ts';
import { type Component, lineOf, linesOf, setLine, setLines } from '../format/component.ts';
import type { Document } from '../format/document.ts';
import { type Line, newLine, partsOf } from '../format/line.ts';
import { ifReadable } from '../format/unreadable.ts';
import { DATE, midnight, namedClock, sameClock, type Time, timeAt, timeOf } from './clock.ts';
import { formatDuration, formatWall, type Length, parseLength, parseTime, totalMs } from './syntax.ts';
import { clockForTzid } from './zones.ts';

/** The second pass through a repeated hour can only be written in UTC; this parameter keeps its zone. */
const ZONE_OF_UTC = 'X-TZID';

/** One value of a property. Only an RDATE can have a length. */
export interface Period extends Time {
  length?: Length;
}

function readValue(text: string, parameters: Record<string, string | undefined>, document: Document): Period {
  const { TZID: tzid, VALUE: type, [ZONE_OF_UTC]: zone } = parameters;
  const slash = text.indexOf('/');
  if (slash >= 0) {
    const start = readValue(text.slice(0, slash), parameters, document);
    const rest = text.slice(slash + 1);
    if (/^\+?P/i.test(rest)) return { ...start, length: parseLength(rest) };
    const end = readValue(rest, parameters, document);
    return { ...start, length: { days: 0, ms: startOf(end.moment) - startOf(start.moment) } };
  }
  const time = parseTime(text, tzid ? () => clockForTzid(tzid, document) : undefined);
  // A value that is called a date and has a time of day was meant as that time.
  if (type?.toUpperCase() === 'DATE' && time.clock !== DATE && time.wall === midnight(time.wall))
    return timeAt(time.wall, DATE);
  return zone && time.clock.kind === 'utc' && isZone(zone) ? timeOf(time.moment, namedClock(zone)) : time;
}

export function readTime(component: Component, name: string, document: Document): Time | undefined {
  const line = lineOf(component, name);
  if (!line) return undefined;
  const { parameters, value } = partsOf(line);
  parameters.TZID ||= line.calendarZone;
  return value.trim() ? readValue(value, parameters, document) : undefined;
}

/** Reads a bookkeeping date, such as CREATED. A bad date is ignored, as it is not worth losing the item for. */
export function readStamp(component: Component, name: string, document: Document): Instant | undefined {
  const time = ifReadable(() => readTime(component, name, document));
  return time && startOf(time.moment);
}

function listOf(value: string): string[] {
  return value.split(/\\?,/).filter((text) => text.trim());
}

/** Every value of every EXDATE or RDATE. */
export function readTimes(component: Component, name: string, document: Document): Period[] {
  return linesOf(component, name).flatMap((line) => {
    const { parameters, value } = partsOf(line);
    return listOf(value).map((text) => readValue(text, parameters, document));
  });
}

export function keepTimes(component: Component, name: string, document: Document, keep: (time: Time) => boolean): void {
  const lines = linesOf(component, name).flatMap((line) => {
    const { parameters, value } = partsOf(line);
    const all = listOf(value);
    const kept = all.filter((text) => keep(readValue(text, parameters, document)));
    if (kept.length === all.length) return line;
    return kept.length > 0 ? newLine(name, kept.join(','), parameters) : [];
  });
  setLines(component, name, lines);
}

export function timeLine(name: string, time: Period, parameters?: Record<string, string | undefined>): Line {
  const { wall, moment, clock, length } = time;
  if (isDay(moment)) return newLine(name, formatWall(wall, 'date'), { ...parameters, VALUE: 'DATE' });
  const period = length ? `/${formatDuration(totalMs(length))}` : '';
  const shared = { ...parameters, VALUE: length && 'PERIOD' };
  if (clock.toMoment(wall) !== moment) {
    return newLine(name, formatWall(moment, 'utc') + period, { ...shared, [ZONE_OF_UTC]: clock.name });
  }
  return newLine(name, formatWall(wall, clock.kind) + period, { ...shared, TZID: clock.tzid });
}

export function stampLine(name: string, at: Instant): Line {
  return newLine(name, formatWall(at, 'utc'));
}

/** A line that already means this time is left as it is. */
export function setTime(component: Component, name: string, time: Time, document: Document): void {
  const old = readTime(component, name, document);
  if (old?.moment !== time.moment || !sameClock(old.clock, time.clock)) setLine(component, timeLine(name, time));
}
