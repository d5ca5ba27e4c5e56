import type { ReadResult } from '../../core/results/envelope.ts';
import { pageOf } from '../../core/results/page.ts';
import { policyOf } from '../../core/settings/policy.ts';
import { dayOf, isDay, overlaps, startOf, type TimeRange, wallOf } from '../../core/time/moment.ts';
import { checkZone } from '../../core/time/parse.ts';
import { DAY, HOUR, MINUTE } from '../../core/time/zone.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { EventRow } from '../../model/types.ts';
import type { FreeSlotsInput } from './inputs.ts';
import { type Hours, isWeekend } from './ranges.ts';
import { freeRecord, titlesOf } from './records.ts';
import { freeTime, gapsAfterTravel, hoursOf, PAGE_SIZE, planningWindow, readSchedule, WEEK_DAYS } from './schedule.ts';

const EVENING = 17 * HOUR;

/** Working hours on weekdays, unless the dates themselves ask about an evening or a weekend. */
function hoursFor(input: FreeSlotsInput, window: TimeRange & { hasEnd: boolean }, zone: string | undefined): Hours {
  const { from, to, hasEnd } = window;
  const hasTime = (at: number): boolean => startOf(dayOf(at, zone), zone) !== at;
  const isEvening = wallOf(from, zone) % DAY >= EVENING;
  const isStretch = hasEnd && to - from < DAY && hasTime(from) && (hasTime(to) || isEvening);
  const { dayStart = isStretch ? '00:00' : undefined, dayEnd = isStretch ? '24:00' : undefined } = input;
  const startsOnWeekend = isWeekend(dayOf(from, zone));
  const asksForWeekend = hasEnd
    ? startsOnWeekend && isWeekend(dayOf(to - 1, zone)) && to - from < 3 * DAY
    : startsOnWeekend && input.startDate !== undefined;
  return { ...hoursOf({ dayStart, dayEnd }), includeWeekends: input.includeWeekends ?? asksForWeekend, zone };
}

/** Why no slot could be found even in an empty calendar, so that an empty answer is not taken for a full calendar. */
function whyNone(window: TimeRange, hours: Hours, now: number, minutes: number | undefined): string | undefined {
  const wouldFit = (tried: Hours): boolean => freeTime(window, [], tried, now, minutes).length > 0;
  if (window.to <= now) return 'The window is in the past, and free time never is.';
  if (wouldFit(hours)) return undefined;
  return wouldFit({ ...hours, includeWeekends: true })
    ? 'Weekends were left out. Add includeWeekends to search them.'
    : 'What is left of the hours from dayStart to dayEnd is too short, even with no events.';
}

/** An all-day event such as a holiday seldom takes up time, but it bears on whether a slot is any use. */
function titlesDuring(gap: TimeRange, allDay: EventRow[]): string[] | undefined {
  const rows = allDay.filter((row) => overlaps(row, gap));
  return rows.length > 0 ? titlesOf(rows) : undefined;
}

export async function readFreeSlots(input: FreeSlotsInput, context: Context): Promise<ReadResult> {
  const zone = checkZone('timezone', input.timezone);
  const window = await planningWindow(input, context, WEEK_DAYS, zone);
  const hours = hoursFor(input, window, zone);
  const buffer = (input.bufferMinutes ?? 0) * MINUTE;
  const padded = ({ from, to }: TimeRange): TimeRange => ({ from: from - buffer, to: to + buffer });
  const schedule = await readSchedule(context, padded(window), { calendars: input.calendars, withTravel: true });
  const { scope, rows } = schedule;
  const gaps = gapsAfterTravel(schedule, context, (taken) =>
    freeTime(window, taken.map(padded), hours, context.now, input.durationMinutes),
  );
  const reason = gaps.length === 0 && whyNone(window, hours, context.now, input.durationMinutes);
  if (reason) context.warn(reason);
  const allDay = rows.filter(
    (row) =>
      isDay(row.start) &&
      row.status !== 'canceled' &&
      !row.isDeclined &&
      scope.collection(row.collectionId)?.feed !== 'birthdays',
  );
  const page = await pageOf({
    input,
    defaultLimit: PAGE_SIZE,
    maxLimit: policyOf(context.policy, 'calendar').maxResults,
    rows: gaps,
    // The first gap's start moves with the clock between pages, and its end does not.
    keyOf: ({ to }) => [to],
    present: (shown) => shown.map((gap) => ({ ...freeRecord(gap, zone), during: titlesDuring(gap, allDay) })),
  });
  return { store: scope.store.name, ...page, window: window.shown };
}
