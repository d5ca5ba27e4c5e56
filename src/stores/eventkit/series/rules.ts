/** What a series' rules give. EventKit shows only what is left of that, so this is how deleted days are known. */
import { AppError } from '../../../core/errors.ts';
import { addDays, type Day, dayOf, wallDay } from '../../../core/time/moment.ts';
import { shiftRule, snap } from '../../../ical/events/shift-rule.ts';
import { newItem } from '../../../ical/items/item.ts';
import { DATE, timeOf } from '../../../ical/time/clock.ts';
import { expand } from '../../../ical/time/expand.ts';
import { type Recurrence, readRules, setRules, toModel } from '../../../ical/time/rule.ts';
import type { EventFields, Rule } from '../../../model/types.ts';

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
export async function ruleDays(series: Repeating, from: Day, to: Day): Promise<Day[]> {
  try {
    const walls = recurrencesOf(series).flatMap((rule) => expand(rule, Date.parse(from), Date.parse(to)));
    return [...new Set([firstDay(series), ...walls.map(wallDay)])].filter((day) => day >= from && day <= to).sort();
  } catch (error) {
    if (error instanceof AppError) return [];
    throw error;
  }
}

/** The rules for the part of a series that begins on `day`. */
export async function rulesFrom(series: Repeating, day: Day): Promise<Rule[]> {
  const rules: Rule[] = [];
  for (const rule of series.rules ?? []) {
    const used = rule.count ? await ruleDays({ ...series, rules: [rule] }, firstDay(series), addDays(day, -1)) : [];
    rules.push(rule.count ? { ...rule, count: Math.max(1, rule.count - used.length) } : rule);
  }
  return rules;
}

/** The rules once the series begins on `day`. Refuses those that cannot follow. */
export async function rulesMovedTo(series: Repeating, day: Day): Promise<Rule[] | undefined> {
  if (day === firstDay(series)) return series.rules;
  return recurrencesOf(series).map((rule) => toModel(shiftRule(rule, timeOf(day, DATE))));
}

/** Months differ in length and shape, so a day that was shifted may lie beside the one that the rules give. */
export async function nearestRuleDay(series: Repeating, day: Day): Promise<Day> {
  return wallDay(snap(recurrencesOf(series), Date.parse(day)));
}
