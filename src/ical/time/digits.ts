/** The text forms of dates, times and durations. */
import { quote } from '../../core/errors.ts';
import { DAY, HOUR, MINUTE } from '../../core/time/zone.ts';
import { Unreadable } from '../format/unreadable.ts';
import { type Clock, DATE, FLOATING, type Time, timeAt, UTC } from './clock.ts';

/** Days follow the wall clock; milliseconds are exact. */
export interface Length {
  days: number;
  ms: number;
}

const DATE_TIME = /^\s*(\d{4})-?(\d\d)-?(\d\d)(?:T(\d\d):?([0-5]\d):?([0-5]\d|60)?)?(Z)?\s*$/i;
const DURATION = /^([+-])?P(?=.*\d)(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?$/i;

const LONGEST = 1000 * 366 * DAY;

/** `zoned` is asked only for a time that is not in UTC. */
export function parseTime(text: string, zoned?: () => Clock): Time {
  const match = DATE_TIME.exec(text);
  const month = Number(match?.[2]);
  const day = Number(match?.[3]);
  const year = Number(match?.[1]);
  const date = Date.UTC(year, month - 1, day);
  if (!match || month < 1 || month > 12 || day < 1 || date >= Date.UTC(year, month) || Number(match[4]) > 24) {
    throw new Unreadable(`${quote(text)} is not a date`);
  }
  if (match[4] === undefined) return timeAt(date, DATE);
  const wall = date + Number(match[4]) * HOUR + Number(match[5]) * MINUTE + Number(match[6] ?? 0) * 1000;
  return timeAt(wall, match[7] ? UTC : (zoned?.() ?? FLOATING));
}

export function formatWall(wall: number, kind: Clock['kind']): string {
  const digits = new Date(wall).toISOString().replace(/[-:]/g, '');
  return kind === 'date' ? digits.slice(0, 8) : digits.slice(0, 15) + (kind === 'utc' ? 'Z' : '');
}

export function parseLength(text: string): Length {
  const match = DURATION.exec(text.trim());
  if (!match) throw new Unreadable(`${quote(text)} is not a duration`);
  const part = (index: number): number => (match[1] === '-' ? -1 : 1) * Number(match[index] ?? 0) || 0;
  const length = { days: part(2) * 7 + part(3), ms: part(4) * HOUR + part(5) * MINUTE + part(6) * 1000 };
  if (!(Math.abs(totalOf(length)) <= LONGEST)) throw new Unreadable(`the duration ${quote(text)} is out of range`);
  return length;
}

export function totalOf(length: Length): number {
  return length.days * DAY + length.ms;
}

export function formatDuration(ms: number): string {
  const seconds = Math.round(Math.abs(ms) / 1000);
  const amount = seconds % 60 === 0 ? `${seconds / 60}M` : `${seconds}S`;
  return `${ms < 0 ? '-' : ''}PT${amount}`;
}
