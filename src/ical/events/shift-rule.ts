/** Writes the model's decision on a moved series into an RRULE, keeping the parts that the model does not have. */
import { daysBetween } from '../../core/time/moment.ts';
import { DAY } from '../../core/time/zone.ts';
import { cannotFollow, type DayMove, dependsOnWeekStart, moveRules } from '../../model/series/move.ts';
import type { Time } from '../time/clock.ts';
import { isWithinDay, type Recurrence, type RuleParts, toModel, toParts, untilText, WEEKDAYS } from '../time/rule.ts';

export function shiftRule(rule: Recurrence, start: Time, move: DayMove): RuleParts {
  const days = daysBetween(move.from, move.to);
  const [moved = toModel(rule)] = moveRules([toModel(rule)], move).rules;
  const { UNTIL, ...pattern } = toParts(moved, start.clock);
  const parts: RuleParts = { ...rule.parts, ...(days !== 0 && pattern) };
  if (days !== 0 && dependsOnWeekStart(moved))
    parts.WKST = WEEKDAYS.at((WEEKDAYS.indexOf(parts.WKST ?? 'MO') + days) % 7);
  if (!isWithinDay(rule)) return { ...parts, BYHOUR: undefined, BYMINUTE: undefined, BYSECOND: undefined, UNTIL };
  const shift = start.wall - rule.start.wall;
  const namesTimes = parts.BYHOUR ?? parts.BYMINUTE ?? parts.BYSECOND;
  if (start.clock.kind === 'date' || (namesTimes && shift !== days * DAY)) throw cannotFollow();
  return { ...parts, UNTIL: rule.until ? untilText(rule.until + shift, start.clock) : undefined };
}
