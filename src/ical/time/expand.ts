/** A rule's instances as wall times. The rule is expanded as if in UTC, which serves every kind of clock alike. */
import type { RRuleTemporal } from 'rrule-temporal';
import { quote } from '../../core/errors.ts';
import { DAY, HOUR } from '../../core/time/zone.ts';
import { Unreadable } from '../format/unreadable.ts';
import { ruleLibrary } from '../libraries.ts';
import { isImpossible, isWithinDay, type Recurrence, ruleText } from './rule.ts';
import { daysOnly, timesPerDay } from './rule-size.ts';
import { formatWall } from './syntax.ts';

const MAX_PERIODS = 20_000;
const YEAR = 366 * DAY;
const LONGEST_STEP = 40 * YEAR;
const HORIZON = 120 * YEAR;

const expanders = new WeakMap<Recurrence, RRuleTemporal | 'empty'>();

function newExpander({ parts, start }: Recurrence, count?: number): RRuleTemporal {
  const known = Object.entries(parts).filter(([name]) => !name.startsWith('X-'));
  const times = start.clock.kind === 'date' ? { BYHOUR: undefined, BYMINUTE: undefined, BYSECOND: undefined } : {};
  const rule = ruleText({ ...Object.fromEntries(known), ...times, UNTIL: undefined, COUNT: count?.toString() });
  const rruleString = `DTSTART:${formatWall(start.wall, 'utc')}\nRRULE:${rule}`;
  return new (ruleLibrary().RRuleTemporal)({ rruleString, maxIterations: MAX_PERIODS, cache: false });
}

function between(expander: RRuleTemporal, from: number, to: number): number[] {
  return expander.between(new Date(from), new Date(to), true).map((time) => time.epochMilliseconds);
}

function expanderOf(rule: Recurrence): RRuleTemporal | 'empty' {
  const endless = newExpander(rule);
  if (!rule.count) return endless;
  if (rule.excludes) return newExpander(rule, rule.count);
  // The start is the first of COUNT instances even when the rule would not produce it.
  const count = rule.count - 1 + between(endless, rule.start.wall, rule.start.wall).length;
  return count > 0 ? newExpander(rule, count) : 'empty';
}

const PERIOD_DAYS: Partial<Record<Recurrence['frequency'], number>> = { yearly: 366, monthly: 31, weekly: 7 };
const dayRules = new WeakMap<Recurrence, Recurrence>();

/** The library lists every time of a period before it counts any, so a rule is measured by its days first. */
function isTooDense(rule: Recurrence, from: number, to: number): boolean {
  const perDay = timesPerDay(rule);
  if (perDay <= 1) return false;
  const days = dayRules.get(rule) ?? daysOnly(rule);
  dayRules.set(rule, days);
  const exceeds = (first: number, span: number): boolean =>
    (span / DAY) * perDay > MAX_PERIODS && expand(days, first - DAY, first + span).length * perDay > MAX_PERIODS;
  const period = rule.frequency === 'daily' ? 1 : (PERIOD_DAYS[rule.frequency] ?? 0);
  if (exceeds(rule.start.wall, period * DAY)) return true;
  const first = rule.count ? rule.start.wall : from;
  return (rule.count ?? Number.POSITIVE_INFINITY) > MAX_PERIODS && exceeds(first, to - first);
}

/** A rule's instances between two wall times, both included. The start is among them only if the rule produces it. */
export function expand(rule: Recurrence, from: number, to: number): number[] {
  const first = Math.max(from, rule.start.wall);
  const last = Math.min(to, rule.until ?? to);
  if (first > last || isImpossible(rule)) return [];
  try {
    if (isTooDense(rule, first, last)) throw new RangeError();
    const expander = expanders.get(rule) ?? expanderOf(rule);
    expanders.set(rule, expander);
    return expander === 'empty' ? [] : between(expander, first, last);
  } catch {
    throw new Unreadable(`its repeat rule ${quote(ruleText(rule.parts))} is not valid or gives too many occurrences`);
  }
}

/** As `expand` for several rules, which together may give no more than one could. */
export function expandAll(rules: Recurrence[], from: number, to: number): number[] {
  let walls: number[] = [];
  for (const rule of rules) {
    walls = walls.concat(expand(rule, from, to));
    if (rules.length > 1 && walls.length > MAX_PERIODS)
      throw new Unreadable('its repeat rules give too many occurrences');
  }
  return walls;
}

/** The instances of all the rules from `from` on, in order, up to `to` or for as long as anyone could want them. */
export function* wallsFrom(
  rules: Recurrence[],
  from: number,
  exclusions: Recurrence[] = [],
  to = from + HORIZON,
): Generator<number> {
  let step = rules.some(isWithinDay) ? HOUR : 8 * DAY;
  for (let at = from; at <= to; at += step, step = Math.min(step * 4, LONGEST_STEP)) {
    const last = Math.min(at + step - 1, to);
    const walls = new Set(expandAll(rules, at, last));
    for (const wall of expandAll(exclusions, at, last)) walls.delete(wall);
    yield* [...walls].sort((a, b) => a - b);
  }
}

/** How many of a rule's COUNT are used up before `wall`. */
export function countBefore(rule: Recurrence, wall: number): number {
  return wall > rule.start.wall ? 1 + expand(rule, rule.start.wall + 1, wall - 1).length : 0;
}

/** The COUNT of the part of a series that begins at `wall`. */
export function countLeft(rule: Recurrence, wall: number): number {
  return (rule.count ?? 0) - countBefore(rule, wall);
}
