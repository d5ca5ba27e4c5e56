/** RRULE: checking it, and turning it to and from the model. Expansion is in expand.ts. */
import { invalidInput, quote } from '../../core/errors.ts';
import { wallDay } from '../../core/time/moment.ts';
import { DAY } from '../../core/time/zone.ts';
import type { Rule } from '../../model/types.ts';
import { type Component, linesOf, setLines } from '../format/component.ts';
import { type Line, newLine, partsOf } from '../format/line.ts';
import { Unreadable } from '../format/unreadable.ts';
import { type Clock, DATE, midnight, type Time } from './clock.ts';
import { formatWall, parseTime } from './syntax.ts';

export type RuleParts = Record<string, string | undefined>;

export interface Recurrence {
  parts: RuleParts;
  start: Time;
  frequency: Rule['frequency'];
  count?: number;
  /** The last wall time at which an instance may start. */
  until?: number;
  /** An EXRULE, whose COUNT does not include a start that it does not produce. */
  excludes?: boolean;
}

export const WEEKDAYS = ['SU', 'MO', 'TU', 'WE', 'TH', 'FR', 'SA'];
const FREQUENCIES = ['yearly', 'monthly', 'weekly', 'daily', 'hourly', 'minutely', 'secondly'] as const;
const MONTH_LENGTHS = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const WEEKDAY = /^([+-]?0?[1-9]\d?)?(SU|MO|TU|WE|TH|FR|SA)$/;
const LISTS = [
  { part: 'BYMONTHDAY', field: 'monthDays', most: 31 },
  { part: 'BYMONTH', field: 'months', most: 12 },
  { part: 'BYWEEKNO', field: 'weeks', most: 53 },
  { part: 'BYYEARDAY', field: 'yearDays', most: 366 },
  { part: 'BYSETPOS', field: 'positions', most: 366 },
] as const;

function numbers(list: string | undefined): number[] {
  return list?.split(',').map((text) => Number.parseInt(text, 10)) ?? [];
}

function isValid(parts: RuleParts): boolean {
  return (
    [parts.INTERVAL, parts.COUNT].every((text) => text === undefined || /^0*[1-9]\d*$/.test(text)) &&
    (parts.BYDAY?.split(',') ?? []).every((text) => WEEKDAY.test(text)) &&
    LISTS.every(({ part, most }) => numbers(parts[part]).every((value) => value !== 0 && Math.abs(value) <= most))
  );
}

/** UNTIL comes as a date, in UTC or floating, whatever the type of the start. */
function untilOf(text: string, clock: Clock): number {
  const { wall, clock: written } = parseTime(text);
  if (written.kind === 'date') return wall + DAY - 1000;
  return written.kind === 'utc' && clock.kind !== 'date' ? clock.toWall(wall) : wall;
}

export function parseRule(text: string, start: Time): Recurrence {
  const parts: RuleParts = {};
  for (const pair of text
    .replace(/[\s\\]/g, '')
    .toUpperCase()
    .split(';')) {
    const [name, value] = pair.split('=');
    if (name && value) parts[name] = value;
  }
  const frequency = FREQUENCIES.find((name) => name === parts.FREQ?.toLowerCase());
  if (!frequency || !isValid(parts)) throw new Unreadable(`its repeat rule ${quote(text)} is not valid`);
  const count = parts.COUNT ? Number(parts.COUNT) : undefined;
  return { parts, start, frequency, count, until: parts.UNTIL ? untilOf(parts.UNTIL, start.clock) : undefined };
}

export function readRules(component: Component, start: Time, name = 'RRULE'): Recurrence[] {
  const texts = linesOf(component, name).map((line) => partsOf(line).value.trim());
  return [...new Set(texts)].filter(Boolean).map((text) => parseRule(text, start));
}

export function isWithinDay({ frequency, parts }: Recurrence): boolean {
  const times = [parts.BYHOUR, parts.BYMINUTE, parts.BYSECOND];
  return FREQUENCIES.indexOf(frequency) > 3 || times.some((list) => list?.includes(','));
}

/** Whether no date fits a rule, as with every 30 February. */
export function isImpossible({ parts }: Recurrence): boolean {
  if (!parts.BYMONTH || !parts.BYMONTHDAY || parts.SKIP) return false;
  const longest = Math.max(...numbers(parts.BYMONTH).map((month) => MONTH_LENGTHS[month - 1] ?? 0));
  return numbers(parts.BYMONTHDAY).every((day) => Math.abs(day) > longest);
}

export function toModel(recurrence: Recurrence): Rule {
  const { parts, start, frequency, count, until } = recurrence;
  const rule: Rule = { frequency, interval: Number(parts.INTERVAL ?? 1) };
  if (until !== undefined) {
    rule.until = wallDay(isWithinDay(recurrence) ? until : until - (start.wall - midnight(start.wall)));
  }
  if (count) rule.count = count;
  if (parts.BYDAY) {
    rule.weekdays = parts.BYDAY.split(',').map((text) => {
      const day = WEEKDAYS.indexOf(text.slice(-2)) + 1;
      return text.length > 2 ? { day, week: Number(text.slice(0, -2)) } : { day };
    });
  }
  for (const { part, field } of LISTS) if (parts[part]) rule[field] = numbers(parts[part]);
  return rule;
}

/** An UNTIL value, in the form that RFC 5545 asks for with a start on this clock. */
export function untilText(wall: number, clock: Clock): string {
  return clock.kind === 'zoned' ? formatWall(Number(clock.toMoment(wall)), 'utc') : formatWall(wall, clock.kind);
}

export function untilDayText(day: string, clock: Clock): string {
  return untilText(Date.parse(day) + DAY - 1000, clock);
}

export function ruleText({ FREQ, ...rest }: RuleParts): string {
  return Object.entries({ FREQ, ...rest })
    .flatMap(([name, value]) => (value ? `${name}=${value}` : []))
    .join(';');
}

export function ruleLine(parts: RuleParts): Line {
  return newLine('RRULE', ruleText(parts));
}

export function toParts(rule: Rule, clock: Clock): RuleParts {
  return {
    FREQ: rule.frequency.toUpperCase(),
    INTERVAL: rule.interval === 1 ? undefined : String(rule.interval),
    COUNT: rule.count?.toString(),
    UNTIL: rule.until && untilDayText(rule.until, clock),
    BYDAY: rule.weekdays?.map(({ day, week }) => `${week || ''}${WEEKDAYS[day - 1]}`).join(','),
    ...Object.fromEntries(LISTS.map(({ part, field }) => [part, rule[field]?.join(',')])),
  };
}

export function sameRules(rules: Rule[], stored: Recurrence[]): boolean {
  const text = (list: Rule[]): string =>
    list.map((rule) => `${ruleText(toParts({ ...rule, until: undefined }, DATE))} ${rule.until}`).join();
  return text(rules) === text(stored.map(toModel));
}

/** The model has no first day of the week, so that of `old` is kept. */
export function setRules(component: Component, rules: Rule[], start: Time, old: Recurrence[]): void {
  const lines = rules.map((rule) => {
    const parts = { ...toParts(rule, start.clock), WKST: old[0]?.parts.WKST };
    if (!isValid(parts) || isImpossible(parseRule(ruleText(parts), start))) {
      throw invalidInput('recurrence', `no date fits the rule ${ruleText(parts)}. Check its days and months.`);
    }
    return ruleLine(parts);
  });
  setLines(component, 'RRULE', lines);
}
