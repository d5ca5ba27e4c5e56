/**
 * Moving a series that has occurrences on days that its rules do not give. Files from other programs hold them: a series
 * on the last Tuesday of each month may begin on Friday 1 January, or have Thursday the 14th added.
 */
import { AppError } from '../../core/errors.ts';
import { wallDay } from '../../core/time/moment.ts';
import type { Rescheduled, SlotMove } from './retime.ts';
import { firstSlot, lastSlot, liveSlots, periodOf, type Series, type Slot } from './series.ts';

/** A series with no end is compared for so many of its repeats after the last such occurrence. */
const PERIODS_COMPARED = 3;

export function isOffRule({ anchor, rules, expand }: Series, slot: Slot): boolean {
  return slot < anchor || [...expand(anchor, rules, slot, slot)].length === 0;
}

function offRuleSlots(series: Series): Slot[] {
  const listed = [series.anchor, ...[...series.added, ...series.edits].map(({ slot }) => slot)];
  return listed.filter((slot) => isOffRule(series, slot));
}

/** Whether the moved series has each occurrence up to `last` at its new slot, and no other among them. */
function movesOneForOne(before: Series, { series, slotAfter }: Rescheduled, last: Slot): boolean {
  const expected = [...liveSlots(before, undefined, last)].map(slotAfter).sort((a, b) => a - b);
  const final = expected.at(-1) ?? slotAfter(last);
  const goesOn = (each: Series, slot: Slot): boolean => firstSlot(each, slot + 1) !== undefined;
  return (
    expected.join() === [...liveSlots(series, undefined, final)].join() &&
    goesOn(before, last) === goesOn(series, final)
  );
}

/**
 * Refuses a move to other days that such an occurrence would spoil, which happens in two ways.
 *
 * - A monthly or yearly rule takes its new day from the occurrence that the call names. If that is an added 9 July, put
 *   off by a day, "the 15th" would become "the 10th".
 * - The occurrence moves by days and the rule by its own steps, so two occurrences can land on one day. And a rule that
 *   skips weeks or months counts from the series' start, which may cross into another week or month.
 */
export function requireOffRuleDaysFollow(before: Series, moved: Rescheduled, { from, to }: SlotMove): void {
  const slots = wallDay(from) === wallDay(to) || before.rules.length === 0 ? [] : offRuleSlots(before);
  const [first] = slots;
  if (first === undefined) return;
  const isByMonth = before.rules.some(({ frequency }) => frequency === 'monthly' || frequency === 'yearly');
  if (isByMonth && slots.includes(from)) {
    throw new AppError(
      'unsupported',
      `The series' rule does not give ${wallDay(from)}, so a move of that day does not say where the others go. ` +
        'Give the occurrenceDate of another occurrence, or move this one alone with span "this-event".',
    );
  }
  const last = Math.max(from, ...slots, lastSlot(before) ?? from) + PERIODS_COMPARED * periodOf(before.rules);
  if (!movesOneForOne(before, moved, last)) {
    throw new AppError(
      'unsupported',
      `The series' rule does not give its date ${wallDay(first)}, so this move would lose, add or misplace occurrences. ` +
        'Pass a new recurrence with the new date, or move occurrences alone with span "this-event".',
    );
  }
}
