/** The days that the model's rules give, for callers that have no iCalendar item. */

import { AppError } from '../../core/errors.ts';
import { type Day, dayOf, type Instant, type Moment, wallDay } from '../../core/time/moment.ts';
import { everyPeriod } from '../../model/series/series.ts';
import type { EventFields, Rule } from '../../model/types.ts';
import { newItem } from '../items/item.ts';
import { clockFor, DATE, timeOf } from './clock.ts';
import { countLeft, expand, wallsFrom } from './expand.ts';
import { type Recurrence, readRules, setRules, toModel } from './rule.ts';

export type Repeating = Pick<EventFields, 'start' | 'timeZone' | 'rules'>;

export function firstDay({ start, timeZone }: Repeating): Day {
  return dayOf(start, timeZone);
}

function recurrencesOf(series: Repeating, start = timeOf(firstDay(series), DATE)): Recurrence[] {
  const { component } = newItem('VEVENT');
  setRules(component, series.rules ?? [], start, []);
  return readRules(component, start);
}

/** A series' days in order, bounds included. The start always counts. Rules that cannot be expanded give none. */
export function ruleDays(series: Repeating, from: Day, to: Day): Day[] {
  try {
    const walls = recurrencesOf(series).flatMap((rule) => expand(rule, Date.parse(from), Date.parse(to)));
    return [...new Set([firstDay(series), ...walls.map(wallDay)])].filter((day) => day >= from && day <= to).sort();
  } catch (error) {
    if (error instanceof AppError) return [];
    throw error;
  }
}

/** The starts after the first, in order, from `from` to `to` if given. Rules that cannot be expanded give no more. */
export function* startsAfter(series: Repeating, from: Instant, to?: Instant): Generator<Moment> {
  const clock = clockFor(series.start, series.timeZone);
  const start = timeOf(series.start, clock);
  const [first, last] = [Math.max(start.wall + 1, clock.toWall(from)), to && clock.toWall(to)];
  try {
    for (const wall of wallsFrom(recurrencesOf(series, start), first, [], last)) yield clock.toMoment(wall);
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
  }
}

/** The rules for the part of a series that begins on `day`. */
export function rulesFrom(series: Repeating, day: Day): Rule[] {
  return recurrencesOf(series).map((rule) => ({
    ...toModel(rule),
    count: rule.count && Math.max(1, countLeft(rule, Date.parse(day))),
  }));
}

/** The first day from `day` on that the rules' days and months allow, however they end and whatever they skip. */
export function firstFittingDay(rules: Rule[], day: Day): Day | undefined {
  const [wall] = wallsFrom(recurrencesOf({ start: day, rules: rules.map(everyPeriod) }), Date.parse(day));
  return wall === undefined ? undefined : wallDay(wall);
}
