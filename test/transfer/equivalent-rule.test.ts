import fc from 'fast-check';
import { expect, test } from 'vitest';
import { firstFittingDay, ruleDays } from '../../src/ical/time/rule-days.ts';
import { equivalentRule } from '../../src/ical/transfer/equivalent-rule.ts';

const some = (value, most) =>
  fc.option(fc.uniqueArray(value, { minLength: 1, maxLength: most }), { nil: undefined, freq: 3 });
const monthDay = fc.constantFrom(1, 3, 13, 28, 29, 30, 31, -1, -2, -29);
const rules = fc.record({
  frequency: fc.constantFrom('daily', 'weekly', 'monthly', 'yearly', 'yearly'),
  interval: fc.constantFrom(1, 1, 1, 2, 3, 4),
  count: fc.constantFrom(undefined, undefined, 7),
  months: some(fc.constantFrom(1, 2, 2, 3, 6, 11, 12), 3),
  monthDays: fc.oneof(some(monthDay, 2), some(monthDay, 1), fc.constant([8, 9, 10, 11, 12, 13, 14])),
  weekdays: fc.oneof(
    fc.constant(undefined),
    some(fc.integer({ min: 1, max: 7 }), 3).map((days) => days?.map((day) => ({ day }))),
  ),
  positions: fc.constantFrom(undefined, undefined, undefined, undefined, [-1]),
});

/** As the helper checks a rule before it gives it to EventKit. */
function suitsEventKit({ frequency, weekdays, monthDays, months, yearDays }) {
  return !(
    (weekdays && frequency === 'daily') ||
    (monthDays && frequency !== 'monthly') ||
    ((months || yearDays) && frequency !== 'yearly')
  );
}

function fittingDay(rule, from) {
  try {
    return firstFittingDay([rule], from);
  } catch {
    return undefined;
  }
}

test('a rewritten rule suits EventKit and gives the same dates over 30 years', () => {
  const offsets = fc.integer({ min: 0, max: 1_460 });
  let rewritten = 0;
  const property = fc.property(rules, offsets, (rule, offset) => {
    const from = new Date(Date.UTC(2024, 0, 1 + offset)).toISOString().slice(0, 10);
    fc.pre(!suitsEventKit(rule) && Boolean(equivalentRule(rule, from) ?? rule.frequency === 'yearly'));
    const start = fittingDay(rule, from);
    const equal = start && equivalentRule(rule, start);
    if (!equal) return;
    rewritten++;
    const days = (each) => ruleDays({ start, rules: [each] }, start, '2058-01-01');
    expect(suitsEventKit(equal)).toBe(true);
    expect(days(equal)).toEqual(days(rule));
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
  expect(rewritten).toBeGreaterThan(50);
});
