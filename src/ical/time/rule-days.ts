/** The days that the model's rules give, for callers that have no iCalendar item. */

import { AppError } from '../../core/errors.ts';
import { type Day, dayOf, wallDay } from '../../core/time/moment.ts';
import type { EventFields, Rule } from '../../model/types.ts';
import { newItem } from '../items/item.ts';
import { DATE, timeOf } from './clock.ts';
import { countLeft, expand, wallsFrom } from './expand.ts';
import { type Recurrence, readRules, setRules, toModel } from './rule.ts';

type Repeating = Pick<EventFields, 'start' | 'timeZone' | 'rules'>;

export function firstDay({ start, timeZone }: Repeating): Day {
  return dayOf(start, timeZone);
}

function recurrencesOf(series: Repeating): Recurrence[] {
  const { component } = newItem('VEVENT');
  const start = timeOf(firstDay(series), DATE);
  setRules(component, series.rules ?? [], start, []);
  return readRules(component, start);
}

/** In order, with both bounds included. The start always counts. Rules that cannot be expanded give no days. */
export function ruleDays(series: Repeating, from: Day, to: Day): Day[] {
  try {
    const walls = recurrencesOf(series).flatMap((rule) => expand(rule, Date.parse(from), Date.parse(to)));
    return [...new Set([firstDay(series), ...walls.map(wallDay)])].filter((day) => day >= from && day <= to).sort();
  } catch (error) {
    if (error instanceof AppError) return [];
    throw error;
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
  const endless = rules.map((rule) => ({ ...rule, interval: 1, count: undefined, until: undefined }));
  const [wall] = wallsFrom(recurrencesOf({ start: day, rules: endless }), Date.parse(day));
  return wall === undefined ? undefined : wallDay(wall);
}
