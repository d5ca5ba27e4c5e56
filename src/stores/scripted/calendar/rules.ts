/** Repeat rules: from the `Recurrence` table, and to the text that scripting takes. */
import { type Moment, wallDay, wallOf } from '../../../core/time/moment.ts';
import { DAY, toWall } from '../../../core/time/zone.ts';
import { ifReadable } from '../../../ical/format/unreadable.ts';
import { clockFor, midnight, timeOf } from '../../../ical/time/clock.ts';
import { parseRule, ruleText, toModel, toParts } from '../../../ical/time/rule.ts';
import type { EventFields, Rule } from '../../../model/types.ts';
import { fromCoreData } from '../time.ts';
import { rowClock, type TimeColumns } from './times.ts';

export interface RuleRow {
  frequency: number;
  interval: number | null;
  count: number | null;
  until: number | null;
  specifier: string | null;
}

const FREQUENCIES = [undefined, 'DAILY', 'WEEKLY', 'MONTHLY', 'YEARLY'];
const PARTS: Record<string, string | undefined> = { D: 'BYDAY', M: 'BYMONTHDAY', O: 'BYMONTH', S: 'BYSETPOS' };

/** The last day on which an occurrence may start. On a floating series the end may be a wall time or an instant. */
function lastDay(item: TimeColumns, start: Moment, seconds: number): string {
  const [clock, at] = [rowClock(item), fromCoreData(seconds)];
  const first = timeOf(start, clock).wall;
  const timeOfDay = first - midnight(first);
  if (clock.name) return wallDay(clock.toWall(at) - timeOfDay);
  return wallDay(([0, timeOfDay, DAY - 1000].includes(at - midnight(at)) ? at : toWall(at)) - timeOfDay);
}

/** Returns undefined for a rule with a part whose meaning is not known, since half a rule would be a wrong rule. */
export function ruleOf(row: RuleRow, item: TimeColumns, start: Moment): Rule | undefined {
  const pairs = (row.specifier ?? '').split(';').flatMap((part) => (part ? [part.split('=')] : []));
  if (pairs.some(([letter = '']) => !PARTS[letter])) return undefined;
  const parts = pairs.map(([letter = '', list = '']) => [PARTS[letter], list.replace(/(^|,)[+-]?0(?=[A-Z])/g, '$1')]);
  const text = ruleText({
    FREQ: FREQUENCIES[row.frequency],
    INTERVAL: String(row.interval || 1),
    COUNT: row.count ? String(row.count) : undefined,
    ...Object.fromEntries(parts),
  });
  return ifReadable(() => {
    const rule = toModel(parseRule(text, { wall: wallOf(start), moment: start, clock: rowClock(item) }));
    return row.until && !row.count ? { ...rule, until: lastDay(item, start, row.until) } : rule;
  });
}

export function recurrenceText({ rules, start, timeZone }: EventFields): string | undefined {
  return rules?.[0] && ruleText(toParts(rules[0], clockFor(start, timeZone)));
}

/** A key that is equal for rules that mean the same. */
export function ruleKey({ rules = [] }: EventFields): string {
  const sorted = (values: unknown[] = []): string[] => values.map((value) => JSON.stringify(value)).sort();
  return JSON.stringify(
    rules.map(({ frequency, interval, count, until, weekdays, monthDays, months, positions }) => [
      ...[frequency, interval, count, until],
      ...[weekdays, monthDays, months, positions].map(sorted),
    ]),
  );
}
