/** Repeat rules as a record shows them, in a form that can be written back. */
import { type ResultRecord, withoutEmpty } from '../../../core/results/envelope.ts';
import { sinceMonday, WEEKDAY_NAMES } from '../../../core/time/moment.ts';
import type { Rule } from '../../../model/types.ts';

export type Weekday = NonNullable<Rule['weekdays']>[number];

function weekdayText({ day, week }: Weekday): string {
  const name = WEEKDAY_NAMES[day - 1] ?? '';
  if (!week) return name;
  const count = Math.abs(week);
  const suffix = count >= 11 && count <= 13 ? 'th' : (['th', 'st', 'nd', 'rd'][count % 10] ?? 'th');
  return week === -1 ? `last ${name}` : `${count}${suffix} ${week < 0 ? 'last ' : ''}${name}`;
}

/** A daily rule that names weekdays is shown as the weekly rule with the same days, which can be written back. */
export function shownFrequency({ frequency, weekdays, interval }: Rule): Rule['frequency'] {
  return frequency === 'daily' && weekdays && interval === 1 ? 'weekly' : frequency;
}

export function ruleRecords(rules: Rule[] | undefined): ResultRecord[] | undefined {
  const sorted = (values: number[] | undefined): number[] | undefined => values?.toSorted((a, b) => a - b);
  return rules?.map((rule) =>
    withoutEmpty({
      frequency: shownFrequency(rule),
      interval: rule.interval,
      endDate: rule.until,
      occurrenceCount: rule.count,
      daysOfWeek: rule.weekdays
        ?.toSorted((a, b) => sinceMonday(a.day) - sinceMonday(b.day) || (a.week ?? 0) - (b.week ?? 0))
        .map(weekdayText),
      daysOfMonth: sorted(rule.monthDays),
      monthsOfYear: sorted(rule.months),
      weeksOfYear: sorted(rule.weeks),
      daysOfYear: sorted(rule.yearDays),
      setPositions: sorted(rule.positions),
    }),
  );
}
