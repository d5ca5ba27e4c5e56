/** The text forms of dates, times and durations. */
import { quote } from '../../core/errors.ts';
import { DAY, HOUR, MINUTE } from '../../core/time/zone.ts';
import { Unreadable } from '../format/unreadable.ts';
import { type Clock, DATE, FLOATING, type Time, timeAt, UTC } from './clock.ts';

/** A duration, whose days follow the wall clock and whose milliseconds are exact. */
export interface Length {
  days: number;
  ms: number;
}

const DATE_TIME = /^\s*(\d{4})-?(\d\d)-?(\d\d)(?:T(\d\d):?([0-5]\d):?([0-5]\d|60)?)?(Z)?\s*$/i;
/** A duration, also where a program leaves out or misplaces the P and the T, or puts the sign after them. */
const DURATION = /^([+-]?)P?T?(-?)((?:T?\d+(?:[.,]\d+)?[YMWDHS])+T?)$/;
const CLOCK_DURATION = /^([+-]?)(?:PT?)?(\d+):([0-5]\d):([0-5]\d)$/;
const UNIT_MS: Record<string, number> = { W: 7 * DAY, D: DAY, H: HOUR, M: MINUTE, S: 1000 };

const LONGEST = 1000 * 366 * DAY;

export function isDateText(text: string): boolean {
  return DATE_TIME.test(text);
}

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

/** Before the T, an M means months in ISO 8601, and minutes to many who write it. `P45M` and `P1H30M` are clear. */
function couldBeMonths(text: string): boolean {
  const [, digits, rest] = /^[+-]?P-?(?:\d+Y)?(\d+)M(.*)/.exec(text) ?? [];
  const amount = Number(digits ?? 0);
  return amount > 0 && (/[WDT]/.test(rest ?? '') || (amount <= 12 && amount % 5 !== 0));
}

/** Reads any duration that has one sensible meaning. */
export function parseLength(written: string): Length {
  const text = written.replace(/\s/g, '').toUpperCase().replace(CLOCK_DURATION, '$1PT$2H$3M$4S');
  const [, sign, innerSign, amounts] = DURATION.exec(text) ?? [];
  if (!amounts || /[1-9]\d*Y/.test(amounts)) throw new Unreadable(`${quote(written)} is not a duration`);
  if (couldBeMonths(text)) throw new Unreadable(`the duration ${quote(written)} could be in minutes or in months`);
  const direction = sign === '-' || innerSign ? -1 : 1;
  const length = { days: 0, ms: 0 };
  for (const [, digits = '', unit = ''] of amounts.matchAll(/([\d.,]+)(\D)/g)) {
    const ms = direction * Math.round(Number(digits.replace(',', '.')) * (UNIT_MS[unit] ?? 0));
    if ((unit === 'W' || unit === 'D') && ms % DAY === 0) length.days += ms / DAY;
    else length.ms += ms;
  }
  if (!(Math.abs(totalMs(length)) <= LONGEST)) throw new Unreadable(`the duration ${quote(written)} is out of range`);
  return length;
}

/** Writes a duration in the standard's form. */
export function formatLength({ days, ms }: Length): string {
  if (days === 0) return formatDuration(ms);
  return `${days < 0 ? '-' : ''}P${Math.abs(days)}D${ms === 0 ? '' : formatDuration(Math.abs(ms)).slice(1)}`;
}

export function totalMs(length: Length): number {
  return length.days * DAY + length.ms;
}

export function formatDuration(ms: number): string {
  const seconds = Math.round(Math.abs(ms) / 1000);
  const amount = seconds % 60 === 0 ? `${seconds / 60}M` : `${seconds}S`;
  return `${ms < 0 ? '-' : ''}PT${amount}`;
}
