/** RRULEs as the series planner has them, with the parts that the model's rules lack. */
import { AppError } from '../../core/errors.ts';
import { DAY } from '../../core/time/zone.ts';
import type { SeriesRule, Slot } from '../../model/series/series.ts';
import { type Clock, timeAt, UTC } from './clock.ts';
import { countBefore, wallsFrom } from './expand.ts';
import {
  isWithinDay,
  parseRule,
  type Recurrence,
  type RuleParts,
  ruleText,
  toModel,
  toParts,
  WEEKDAYS,
} from './rule.ts';

const TIME_PARTS = ['BYHOUR', 'BYMINUTE', 'BYSECOND'];

/** The model ends a rule on a day, and an hourly rule may end at noon. A count says the same exactly. */
function exactEnd(recurrence: Recurrence): Pick<SeriesRule, 'until' | 'count'> {
  if (recurrence.until === undefined || !isWithinDay(recurrence)) return {};
  try {
    return { until: undefined, count: countBefore(recurrence, recurrence.until + 1) };
  } catch (error) {
    if (error instanceof AppError) return {};
    throw error;
  }
}

export function toSeriesRule(recurrence: Recurrence): SeriesRule {
  const { parts, start, excludes } = recurrence;
  const rule = toModel(recurrence);
  const clock = new Date(start.wall).toISOString().slice(11, 19).split(':').map(Number);
  // A BYHOUR that only repeats the start's hour would hold the series there when its time changes.
  const namesTimes =
    start.clock.kind !== 'date' &&
    TIME_PARTS.some((name, index) => parts[name] && Number(parts[name]) !== clock[index]);
  const known = [...Object.keys(toParts(rule, start.clock)), ...(namesTimes ? [] : TIME_PARTS)];
  const others = Object.entries(parts).filter(([name]) => !known.includes(name));
  return {
    ...rule,
    ...exactEnd(recurrence),
    weekStart: WEEKDAYS.indexOf(parts.WKST ?? '') + 1 || undefined,
    excludes,
    namesTimes: namesTimes || undefined,
    otherParts: others.length > 0 ? Object.fromEntries(others) : undefined,
  };
}

export function partsOfRule(rule: SeriesRule, clock: Clock): RuleParts {
  return {
    ...toParts(rule, clock),
    ...rule.otherParts,
    WKST: rule.weekStart ? WEEKDAYS[rule.weekStart - 1] : undefined,
  };
}

/** The planner's `Expand`. */
export function expandRules(anchor: Slot, rules: SeriesRule[], from: Slot, to?: Slot): Iterable<Slot> {
  const start = timeAt(anchor, UTC);
  const all = rules.map((rule) => ({ ...parseRule(ruleText(partsOfRule(rule, UTC)), start), excludes: rule.excludes }));
  const [giving, taking] = [all.filter(({ excludes }) => !excludes), all.filter(({ excludes }) => excludes)];
  const last = Math.min(
    to ?? Number.POSITIVE_INFINITY,
    Math.max(...giving.map(({ until }) => (until ?? Number.POSITIVE_INFINITY) + DAY)),
  );
  return wallsFrom(giving, from, taking, last === Number.POSITIVE_INFINITY ? undefined : last);
}
