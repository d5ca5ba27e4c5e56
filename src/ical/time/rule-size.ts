/** How many times a rule lists in one day, known without listing them. */
import { DAY } from '../../core/time/zone.ts';
import type { Recurrence } from './rule.ts';

const UNITS = [
  { part: 'BYHOUR', frequency: 'hourly', all: 24 },
  { part: 'BYMINUTE', frequency: 'minutely', all: 60 },
  { part: 'BYSECOND', frequency: 'secondly', all: 60 },
];

/** The average number of instances on a day that the rule's other parts allow. */
export function timesPerDay({ parts, frequency, start }: Recurrence): number {
  const finest = UNITS.findIndex((unit) => unit.frequency === frequency);
  const counts = UNITS.map(({ part, all }, index) => {
    const listed = start.clock.kind === 'date' ? undefined : parts[part]?.split(',').length;
    return listed ?? (index <= finest ? all : 1);
  });
  return counts.reduce((product, count) => product * count) / (finest < 0 ? 1 : Number(parts.INTERVAL ?? 1));
}

/** About how many instances the rules give between two wall times, if each of their days has some. */
export function mostInstances(rules: Recurrence[], from: number, to: number): number {
  const counts = rules.map((rule) => {
    const days = (Math.min(to, rule.until ?? to) - Math.max(from, rule.start.wall)) / DAY;
    return Math.min(rule.count ?? Number.POSITIVE_INFINITY, Math.max(days, 0) * timesPerDay(rule));
  });
  return counts.reduce((sum, count) => sum + count, 0);
}

/** An endless rule that gives one instance on each of the rule's days. */
export function daysOnly(rule: Recurrence): Recurrence {
  const { BYHOUR, BYMINUTE, BYSECOND, BYSETPOS, COUNT, ...parts } = rule.parts;
  const { start, frequency } = rule;
  return UNITS.some((unit) => unit.frequency === frequency)
    ? { start, frequency: 'daily', parts: { ...parts, FREQ: 'DAILY', INTERVAL: undefined } }
    : { start, frequency, parts };
}
