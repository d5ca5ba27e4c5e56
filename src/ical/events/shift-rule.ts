/** The rule that a series needs once its start has moved. */
import { AppError } from '../../core/errors.ts';
import { addDays, wallDay } from '../../core/time/moment.ts';
import { DAY } from '../../core/time/zone.ts';
import { midnight, type Time } from '../time/clock.ts';
import { expand } from '../time/expand.ts';
import {
  isWithinDay,
  parseRule,
  type Recurrence,
  type RuleParts,
  ruleText,
  toModel,
  untilDayText,
  untilText,
  WEEKDAYS,
} from '../time/rule.ts';

const WEEK = 7 * DAY;

function cannotFollow(): AppError {
  return new AppError(
    'unsupported',
    'The repeat rule of this series names days or times that cannot follow such a move. Give a new recurrence too.',
  );
}

function rotate(weekday: string, days: number): string {
  return WEEKDAYS[(((WEEKDAYS.indexOf(weekday) + days) % 7) + 7) % 7] ?? weekday;
}

function shiftDays({ parts, frequency }: Recurrence, start: Time, days: number): RuleParts {
  const { BYDAY, BYMONTHDAY, BYMONTH, BYSETPOS, BYYEARDAY, BYWEEKNO } = parts;
  if (BYYEARDAY || BYWEEKNO || (BYDAY && BYMONTHDAY) || BYMONTHDAY?.includes(',')) throw cannotFollow();
  const date = new Date(start.wall);
  const day = date.getUTCDate();
  const fromEnd = day - new Date(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1, 0)).getUTCDate() - 1;
  const month = frequency === 'yearly' && BYMONTH && !BYMONTH.includes(',') ? String(date.getUTCMonth() + 1) : BYMONTH;
  if (BYMONTHDAY) return { BYMONTH: month, BYMONTHDAY: String(BYMONTHDAY.startsWith('-') ? fromEnd : day) };
  if (!BYDAY) return { BYMONTH: month };

  if (!/\d/.test(BYDAY) && (!BYSETPOS || frequency === 'weekly')) {
    const weekdays = BYDAY.split(',').map((weekday) => rotate(weekday, days));
    // With weeks skipped, the days must stay together in one week.
    const turnsWeek = frequency === 'weekly' && weekdays.length > 1 && (Number(parts.INTERVAL) > 1 || BYSETPOS);
    return { BYDAY: weekdays.join(','), WKST: turnsWeek ? rotate(parts.WKST ?? 'MO', days) : parts.WKST };
  }
  if (BYDAY.includes(',') || BYSETPOS?.includes(',') || (frequency === 'yearly' && !BYMONTH)) throw cannotFollow();
  const countsBack = day > 28 || (BYSETPOS ?? BYDAY).startsWith('-');
  const week = countsBack ? Math.floor(fromEnd / 7) : Math.ceil(day / 7);
  return { BYMONTH: month, BYDAY: `${week}${WEEKDAYS[date.getUTCDay()]}`, BYSETPOS: undefined };
}

/** Where the new rule puts the instance that a plain shift would put at `wall`: months differ in length and shape. */
export function snap(rules: Recurrence[], wall: number): number {
  const uneven = rules.filter(({ frequency }) => frequency === 'monthly' || frequency === 'yearly');
  const near = uneven.flatMap((rule) => expand({ ...rule, until: undefined }, wall - WEEK, wall + WEEK));
  return near.sort((a, b) => Math.abs(a - wall) - Math.abs(b - wall))[0] ?? wall;
}

export function shiftRule(rule: Recurrence, start: Time): Recurrence {
  const days = (midnight(start.wall) - midnight(rule.start.wall)) / DAY;
  const shift = start.wall - rule.start.wall;
  const parts = { ...rule.parts, ...(days !== 0 && shiftDays(rule, start, days)) };
  if (isWithinDay(rule)) {
    const namesTimes = parts.BYHOUR ?? parts.BYMINUTE ?? parts.BYSECOND;
    if (start.clock.kind === 'date' || (namesTimes && shift !== days * DAY)) throw cannotFollow();
    return parseRule(
      ruleText({ ...parts, UNTIL: rule.until ? untilText(rule.until + shift, start.clock) : '' }),
      start,
    );
  }

  const endless = { ...parts, BYHOUR: undefined, BYMINUTE: undefined, BYSECOND: undefined, UNTIL: undefined };
  const moved = parseRule(ruleText(endless), start);
  const { until } = toModel(rule);
  if (!until || rule.until === undefined) return moved;
  const last = expand(rule, rule.until - WEEK, rule.until).at(-1);
  const lastDay = last === undefined ? until : wallDay(snap([moved], last + shift));
  const shifted = addDays(until, days);
  const UNTIL = untilDayText(last !== undefined && lastDay > shifted ? lastDay : shifted, start.clock);
  return parseRule(ruleText({ ...endless, UNTIL }), start);
}
