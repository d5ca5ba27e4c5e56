import type { ReadResult } from '../../core/results/envelope.ts';
import { pageOf } from '../../core/results/page.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { TimeRange } from '../../core/time/moment.ts';
import { checkZone } from '../../core/time/parse.ts';
import { MINUTE } from '../../core/time/zone.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { FreeSlotsInput } from './inputs.ts';
import type { Hours } from './ranges.ts';
import { freeRecord } from './records.ts';
import { freeTime, hoursOf, PAGE_SIZE, planningWindow, readSchedule, WEEK_DAYS } from './schedule.ts';

/** No slots must not be taken for a full calendar when nothing was searched. */
function whyNone(window: TimeRange, hours: Hours, now: number, minutes: number | undefined): string | undefined {
  const wouldFit = (tried: Hours): boolean => freeTime(window, [], tried, now, minutes).length > 0;
  if (window.to <= now) return 'The window is in the past, and free time never is.';
  if (wouldFit(hours)) return undefined;
  return wouldFit({ ...hours, includeWeekends: true })
    ? 'Weekends were left out. Add includeWeekends to search them.'
    : 'What is left of the hours from dayStart to dayEnd is too short, even with no events.';
}

export async function readFreeSlots(input: FreeSlotsInput, context: Context): Promise<ReadResult> {
  const zone = checkZone('timezone', input.timezone);
  const hours = { ...hoursOf(input), includeWeekends: input.includeWeekends === true, zone };
  const window = await planningWindow(input, context, WEEK_DAYS, zone);
  const buffer = (input.bufferMinutes ?? 0) * MINUTE;
  const padded = ({ from, to }: TimeRange): TimeRange => ({ from: from - buffer, to: to + buffer });
  const { scope, busy } = await readSchedule(context, padded(window), input.calendars);
  const gaps = freeTime(window, busy.map(padded), hours, context.now, input.durationMinutes);
  const reason = gaps.length === 0 && whyNone(window, hours, context.now, input.durationMinutes);
  if (reason) context.warn(reason);
  const page = await pageOf({
    input,
    defaultLimit: PAGE_SIZE,
    maxLimit: policyOf(context.policy, 'calendar').maxResults,
    rows: gaps,
    // The first gap's start moves with the clock between pages, and its end does not.
    keyOf: ({ to }) => [to],
    present: (shown) => shown.map((gap) => freeRecord(gap, zone)),
  });
  return { store: scope.store.name, ...page, window: window.shown };
}
