/** Repeat rules, from arguments and to records. */
import { invalidInput, quote } from '../../core/errors.ts';
import { type ResultRecord, withoutEmpty } from '../../core/results/envelope.ts';
import { type Day, dayOf, weekdayOf } from '../../core/time/moment.ts';
import { type DateContext, parseMoment } from '../../core/time/parse.ts';
import type { Rule } from '../../model/types.ts';
import type { RuleInput } from './inputs.ts';

type Weekday = NonNullable<Rule['weekdays']>[number];

const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];
const LONGEST_MONTHS = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/** EventKit ignores a part that does not suit the frequency, which would store another rule than the one asked for. */
const SUITS: [keyof RuleInput, Rule['frequency'][]][] = [
  ['daysOfWeek', ['weekly', 'monthly', 'yearly']],
  ['daysOfMonth', ['monthly']],
  ['monthsOfYear', ['yearly']],
  ['weeksOfYear', ['yearly']],
  ['daysOfYear', ['yearly']],
];

function toWeekday(value: string | number, frequency: Rule['frequency']): Weekday {
  const text = String(value).trim().toLowerCase();
  const [, digits, word, last, name = ''] =
    /^(?:(\d+)(?:st|nd|rd|th) |(first|second|third|fourth|fifth) )?(last )?(\w+)$/.exec(text) ?? [];
  const day = /^[1-7]$/.test(name)
    ? Number(name)
    : 1 + WEEKDAYS.findIndex((known) => name.length >= 2 && known.toLowerCase().startsWith(name));
  if (day === 0)
    throw invalidInput(
      'recurrence.daysOfWeek',
      `${quote(String(value))} is not a weekday. Use a name such as "Monday", or 1 to 7 from Sunday.`,
    );
  if (!digits && !word && !last) return { day };
  const count = word ? ORDINALS.indexOf(word) + 1 : Number(digits ?? 1);
  if (frequency === 'weekly' || count < 1 || count > (frequency === 'monthly' ? 5 : 53)) {
    throw invalidInput('recurrence.daysOfWeek', `${quote(String(value))} does not occur in a ${frequency} rule.`);
  }
  return { day, week: last ? -count : count };
}

function weekdayText({ day, week }: Weekday): string {
  const name = WEEKDAYS[day - 1] ?? '';
  if (!week) return name;
  const count = Math.abs(week);
  const ordinal =
    count +
    ((count < 11 || count > 13) && count % 10 > 0 && count % 10 < 4
      ? (['st', 'nd', 'rd'][(count % 10) - 1] ?? '')
      : 'th');
  return week === -1 ? `last ${name}` : `${ordinal} ${week < 0 ? 'last ' : ''}${name}`;
}

function distinct<Value>(values: Value[] | undefined): Value[] | undefined {
  return values && [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}

async function toRule(input: RuleInput, firstDay: Day, context: DateContext, zone?: string): Promise<Rule> {
  const { frequency, endDate, occurrenceCount } = input;
  for (const [part, frequencies] of SUITS) {
    if (input[part] && !frequencies.includes(frequency))
      throw invalidInput(`recurrence.${part}`, `is only for ${frequencies.join(', ')} rules.`);
  }
  if (input.setPositions && !SUITS.some(([part]) => input[part]))
    throw invalidInput('recurrence.setPositions', 'needs days to choose among.');
  if (endDate && occurrenceCount) throw invalidInput('recurrence', 'takes endDate or occurrenceCount, not both.');
  const until = endDate
    ? dayOf(await parseMoment('recurrence.endDate', endDate, context, { zone, forWrite: true }), zone)
    : undefined;
  if (until && until < firstDay)
    throw invalidInput('recurrence.endDate', `is before the first occurrence, ${firstDay}.`);
  const date = Number(firstDay.slice(8));
  if (!input.daysOfWeek && input.monthsOfYear?.every((month) => date > (LONGEST_MONTHS[month - 1] ?? 0))) {
    throw invalidInput('recurrence.monthsOfYear', `none of these months has a day ${date}.`);
  }
  const weekdays = distinct(input.daysOfWeek?.map((value) => toWeekday(value, frequency)));
  const misses = (values: number[] | undefined, value: number): boolean =>
    values?.every((each) => each > 0 && each !== value) === true;
  if (
    misses(
      weekdays?.map(({ day }) => day),
      weekdayOf(firstDay),
    ) ||
    misses(input.daysOfMonth, date) ||
    misses(input.monthsOfYear, Number(firstDay.slice(5, 7)))
  ) {
    context.warn(
      `The first date, ${firstDay}, is not one that the rule gives, and counts as an occurrence all the same. Start on one that is if that was not meant.`,
    );
  }
  return {
    frequency,
    interval: input.interval ?? 1,
    until,
    count: occurrenceCount,
    weekdays,
    monthDays: distinct(input.daysOfMonth),
    months: distinct(input.monthsOfYear),
    weeks: distinct(input.weeksOfYear),
    yearDays: distinct(input.daysOfYear),
    positions: distinct(input.setPositions),
  };
}

export async function toRules(
  { recurrence, recurrenceRules }: { recurrence?: RuleInput; recurrenceRules?: RuleInput[] },
  firstDay: Day,
  context: DateContext,
  zone?: string,
): Promise<Rule[] | undefined> {
  if (recurrence && recurrenceRules) throw invalidInput('recurrence', 'give recurrence or recurrenceRules, not both.');
  const inputs = recurrence ? [recurrence] : recurrenceRules;
  return inputs && Promise.all(inputs.map((input) => toRule(input, firstDay, context, zone)));
}

/** The rule for a series whose day moves, or nothing if the rule picks its days in a way that cannot simply follow. */
export function ruleMoved(rule: Rule, from: Day, to: Day): Rule | undefined {
  const { weekdays, monthDays, months } = rule;
  if (rule.weeks || rule.yearDays || rule.positions) return undefined;
  const follow = (values: number[] | undefined, before: number, after: number): number[] | undefined | false =>
    !values || before === after ? values : values.length === 1 && values[0] === before && [after];
  const movedDays = follow(
    weekdays?.map(({ day }) => day),
    weekdayOf(from),
    weekdayOf(to),
  );
  const movedDates = follow(monthDays, Number(from.slice(8)), Number(to.slice(8)));
  const movedMonths = follow(months, Number(from.slice(5, 7)), Number(to.slice(5, 7)));
  if (movedDays === false || movedDates === false || movedMonths === false || weekdays?.some(({ week }) => week))
    return undefined;
  return { ...rule, weekdays: movedDays?.map((day) => ({ day })), monthDays: movedDates, months: movedMonths };
}

export function ruleRecords(rules: Rule[] | undefined): ResultRecord[] | undefined {
  const sorted = (values: number[] | undefined): number[] | undefined => values?.toSorted((a, b) => a - b);
  return rules?.map((rule) =>
    withoutEmpty({
      // The same days, in the form that can be written back.
      frequency: rule.frequency === 'daily' && rule.weekdays && rule.interval === 1 ? 'weekly' : rule.frequency,
      interval: rule.interval,
      endDate: rule.until,
      occurrenceCount: rule.count,
      daysOfWeek: rule.weekdays
        ?.toSorted((a, b) => ((a.day + 5) % 7) - ((b.day + 5) % 7) || (a.week ?? 0) - (b.week ?? 0))
        .map(weekdayText),
      daysOfMonth: sorted(rule.monthDays),
      monthsOfYear: sorted(rule.months),
      weeksOfYear: sorted(rule.weeks),
      daysOfYear: sorted(rule.yearDays),
      setPositions: sorted(rule.positions),
    }),
  );
}
