/** Turns the `recurrence` argument into repeat rules. */

import { distinct } from '../../../core/digest.ts';
import { invalidInput, quote } from '../../../core/errors.ts';
import { type Day, dayOf, daysBetween, WEEKDAY_NAMES } from '../../../core/time/moment.ts';
import { type DateContext, parseMoment } from '../../../core/time/parse.ts';
import { firstFittingDay } from '../../../ical/time/rule-days.ts';
import { LAST_OF_FEBRUARY, monthlyOn } from '../../../model/series/move.ts';
import type { NewRepeat } from '../../../model/series/plan-update.ts';
import type { Rule } from '../../../model/types.ts';
import type { RuleInput } from '../inputs.ts';
import { shownFrequency, type Weekday } from './record.ts';

type WholeRule = Omit<RuleInput, 'frequency'> & Pick<Rule, 'frequency'>;

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];
const WORKING_WEEK: (string | number)[] = [2, 3, 4, 5, 6];
const BUSINESS_DAY = /^(first|1st|last) (?:business |working |work ?|week)day$/i;
const LONGEST_MONTHS = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/** EventKit ignores a part that does not suit the frequency, which would store another rule than the one asked for. */
const FREQUENCIES_BY_PART: [keyof RuleInput, Rule['frequency'][]][] = [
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
    : 1 + WEEKDAY_NAMES.findIndex((known) => name.length >= 2 && known.toLowerCase().startsWith(name));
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

/** As given, a rule on the 29th to 31st would skip the months that lack that day. */
function fittedToShortMonths(rule: Rule, firstDay: Day, { warn }: DateContext): Rule {
  const { frequency, weekdays, positions, months, weeks, yearDays, monthDays = [Number(firstDay.slice(8))] } = rule;
  if (frequency === 'yearly' && firstDay.endsWith('02-29') && !(weekdays ?? months ?? weeks ?? yearDays))
    return { ...rule, ...LAST_OF_FEBRUARY };
  const latest = Math.max(...monthDays);
  if (frequency !== 'monthly' || weekdays || positions || latest <= 28) return rule;
  if (monthDays.length === 1) return { ...rule, ...monthlyOn(latest) };
  if (monthDays.includes(29) || monthDays.includes(30))
    warn(
      'With several days of the month, a 29th or 30th is skipped in a month that lacks it. -1 is the last day of any month.',
    );
  return { ...rule, monthDays: distinct(monthDays.map((day) => (day === 31 ? -1 : day))) };
}

/** "Every weekday" arrives as the word, or as a daily rule that names days. Both are a weekly rule. */
function withWorkingWeek(input: WholeRule): WholeRule {
  const daysOfWeek = input.daysOfWeek?.flatMap((value) =>
    /^weekdays?$/i.test(String(value)) ? WORKING_WEEK : [value],
  );
  const isWeekly = daysOfWeek && input.frequency === 'daily' && (input.interval ?? 1) === 1;
  return { ...input, daysOfWeek, frequency: isWeekly ? 'weekly' : input.frequency };
}

/** "Last business day" is the last of a month's Mondays to Fridays. */
function withBusinessDays(input: WholeRule): WholeRule {
  const edges = input.daysOfWeek?.map((value) => BUSINESS_DAY.exec(String(value).trim())?.[1]?.toLowerCase());
  if (!edges?.some(Boolean)) return input;
  if (!edges.every(Boolean) || input.setPositions || input.daysOfMonth || input.frequency !== 'monthly')
    throw invalidInput(
      'recurrence.daysOfWeek',
      'a first or last business day needs a monthly rule with no other days.',
    );
  return { ...input, daysOfWeek: WORKING_WEEK, setPositions: edges.map((edge) => (edge === 'last' ? -1 : 1)) };
}

async function endOfRule(
  { endDate, occurrenceCount }: Pick<RuleInput, 'endDate' | 'occurrenceCount'>,
  firstDay: Day,
  context: DateContext,
  zone?: string,
): Promise<Pick<Rule, 'until' | 'count'>> {
  if (endDate && occurrenceCount) throw invalidInput('recurrence', 'takes endDate or occurrenceCount, not both.');
  const until = endDate
    ? dayOf(await parseMoment('recurrence.endDate', endDate, context, { zone, forWrite: true }), zone)
    : undefined;
  if (until && until < firstDay)
    throw invalidInput('recurrence.endDate', `is before the first occurrence, ${firstDay}.`);
  return { until, count: occurrenceCount };
}

/** The rule without its end. */
function toRule(given: WholeRule, firstDay: Day, context: DateContext): Rule {
  const input = withBusinessDays(withWorkingWeek(given));
  const { frequency } = input;
  for (const [part, frequencies] of FREQUENCIES_BY_PART) {
    if (input[part] && !frequencies.includes(frequency))
      throw invalidInput(`recurrence.${part}`, `is only for ${frequencies.join(', ')} rules.`);
  }
  if (input.setPositions && !FREQUENCIES_BY_PART.some(([part]) => input[part]))
    throw invalidInput('recurrence.setPositions', 'needs days to choose among.');
  const date = Number(firstDay.slice(8));
  if (!input.daysOfWeek && input.monthsOfYear?.every((month) => date > (LONGEST_MONTHS[month - 1] ?? 0))) {
    throw invalidInput('recurrence.monthsOfYear', `none of these months has a day ${date}.`);
  }
  const weekdays = distinct(input.daysOfWeek?.map((value) => toWeekday(value, frequency)));
  const rule: Rule = {
    frequency,
    interval: input.interval ?? 1,
    weekdays,
    monthDays: distinct(input.daysOfMonth),
    months: distinct(input.monthsOfYear),
    weeks: distinct(input.weeksOfYear),
    yearDays: distinct(input.daysOfYear),
    positions: distinct(input.setPositions),
  };
  return fittedToShortMonths(rule, firstDay, context);
}

function namesDays(input: RuleInput): boolean {
  return input.setPositions !== undefined || FREQUENCIES_BY_PART.some(([part]) => input[part]);
}

/** What a rule asks of `old`. One with no frequency, or with the same one and only a new end or interval, keeps the rest. */
function readAgainst(
  input: RuleInput,
  old: Rule | undefined,
): Pick<Rule, 'frequency' | 'interval'> & { amends: boolean; namesEnd: boolean; namesInterval: boolean } {
  const frequency = input.frequency ?? (old && shownFrequency(old));
  if (!frequency) throw invalidInput('recurrence.frequency', 'is required');
  const namesEnd = Boolean(input.endDate ?? input.occurrenceCount);
  // Beside new days or a new end, and with no frequency, an interval of 1 is what a host fills in.
  const isFilledIn = input.interval === 1 && !input.frequency && (namesEnd || namesDays(input));
  const namesInterval = input.interval !== undefined && !isFilledIn;
  const interval = (namesInterval ? input.interval : old?.interval) ?? 1;
  const amends =
    old !== undefined &&
    (!input.frequency ||
      (frequency === shownFrequency(old) && !namesDays(input) && (namesEnd || interval !== old.interval)));
  return { frequency, interval: amends ? interval : (input.interval ?? 1), amends, namesEnd, namesInterval };
}

/**
 * What one rule changes in `old`. A rule that names no days takes those of `days.named`, and may not end before
 * `days.first`.
 */
async function changeOfRule(
  input: RuleInput,
  old: Rule | undefined,
  days: { named: Day; first: Day },
  context: DateContext,
  zone?: string,
): Promise<NewRepeat> {
  const { frequency, interval, amends, namesEnd, namesInterval } = readAgainst(input, old);
  const rule = amends && !namesDays(input) ? undefined : toRule({ ...input, frequency, interval }, days.named, context);
  const end = namesEnd || !amends ? await endOfRule(input, days.first, context, zone) : undefined;
  if (rule || !old) return { rules: rule && [rule], end };
  // The interval that one piece of a series has already may be new to another.
  if (interval === old.interval) return { interval: namesInterval ? interval : undefined, end };
  // A daily rule that names weekdays is shown as a weekly one, so its new interval is in weeks.
  return frequency === old.frequency ? { interval, end } : { rules: [{ ...old, frequency, interval }], end };
}

async function ruleAfter(
  input: RuleInput,
  old: Rule | undefined,
  firstDay: Day,
  context: DateContext,
  zone?: string,
): Promise<Rule[]> {
  const {
    rules,
    interval,
    end = old,
  } = await changeOfRule(input, old, { named: firstDay, first: firstDay }, context, zone);
  return (rules ?? (old ? [old] : [])).map((rule) => ({
    ...rule,
    interval: interval ?? rule.interval,
    until: end?.until,
    count: end?.count,
  }));
}

interface RuleArguments {
  recurrence?: RuleInput;
  recurrenceRules?: RuleInput[];
}

function ruleInputs({ recurrence, recurrenceRules }: RuleArguments): RuleInput[] | undefined {
  if (recurrence && recurrenceRules) throw invalidInput('recurrence', 'give recurrence or recurrenceRules, not both.');
  return recurrence ? [recurrence] : recurrenceRules;
}

/** What the arguments change in the rules of a series, if anything. `days` is as for `changeOfRule`. */
export async function toNewRepeat(
  input: RuleArguments,
  old: Rule[] | undefined,
  days: { named: Day; first: Day },
  context: DateContext,
  zone?: string,
): Promise<NewRepeat | undefined> {
  const [one, ...more] = ruleInputs(input) ?? [];
  if (!one) return undefined;
  if (more.length > 0) return { rules: await toRules(input, undefined, days.named, context, zone) };
  return changeOfRule(one, input.recurrence && old?.length === 1 ? old[0] : undefined, days, context, zone);
}

/** The rules that the arguments ask for, if any. `kept` are the item's present rules, if it stays on its day. */
export async function toRules(
  input: RuleArguments,
  kept: Rule[] | undefined,
  firstDay: Day,
  context: DateContext,
  zone?: string,
): Promise<Rule[] | undefined> {
  const inputs = ruleInputs(input);
  const old = input.recurrence && kept?.length === 1 ? kept[0] : undefined;
  return inputs && (await Promise.all(inputs.map((each) => ruleAfter(each, old, firstDay, context, zone)))).flat();
}

/** How many days a start must go forward to be one that its new rules give. Otherwise it would be a stray occurrence. */
export function daysToFirstFit(rules: Rule[], day: Day, { warn }: DateContext): number {
  if (
    !rules.some(
      ({ weekdays, monthDays, months, weeks, yearDays }) => weekdays ?? monthDays ?? months ?? weeks ?? yearDays,
    )
  )
    return 0;
  const first = firstFittingDay(rules, day);
  if (!first || rules.every(({ until }) => until && until < first))
    throw invalidInput('recurrence', `gives no date from ${day} on. Check its days and its end.`);
  if (first !== day)
    warn(`The rule does not give ${day}, so the series starts on the first day that it gives, ${first}.`);
  return daysBetween(day, first);
}
