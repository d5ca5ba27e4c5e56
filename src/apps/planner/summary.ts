/** Where the time went: busy minutes in a window, added up by calendar, title, day or person. */
import { digest } from '../../core/digest.ts';
import { fold } from '../../core/names.ts';
import type { ReadResult } from '../../core/results/envelope.ts';
import { pageOf } from '../../core/results/page.ts';
import { previewOf } from '../../core/results/split-record.ts';
import { policyOf } from '../../core/settings/policy.ts';
import { addDays, dayOf, endOf, joined, startOf, type TimeRange } from '../../core/time/moment.ts';
import { MINUTE } from '../../core/time/zone.ts';
import type { Context } from '../../core/tools/definition.ts';
import { loadEventSearch, otherPeople } from '../calendar/index.ts';
import { type EventScope, viewOf } from '../collections/scope.ts';
import type { SummaryInput } from './inputs.ts';
import { clipped } from './ranges.ts';
import { type Booking, PAGE_SIZE, planningWindow, readSchedule, WEEK_DAYS } from './schedule.ts';

/** The part of one event's time that counts towards one group. */
interface Share extends TimeRange {
  key: string;
  name?: string;
  email?: string;
}

const GROUPINGS: Record<NonNullable<SummaryInput['groupBy']>, (booking: Booking, scope: EventScope) => Share[]> = {
  calendar: ({ row, from, to }, scope) => [{ key: row.collectionId, name: scope.titleOf(row), from, to }],
  title: ({ row: { title }, from, to }) => [{ key: fold(title.trim()), name: title.trim(), from, to }],
  day({ from, to }) {
    const days: Share[] = [];
    for (let day = dayOf(from); startOf(day) < to; day = addDays(day, 1))
      days.push({ key: day, name: day, from: startOf(day), to: endOf(day) });
    return clipped(days, { from, to });
  },
  person({ row, from, to }) {
    const present = otherPeople(row).filter(({ status }) => status !== 'declined');
    const shares = present.map(({ name, email }) => ({ key: fold(email ?? name ?? ''), name, email, from, to }));
    return [...new Map(shares.map((share) => [share.key, share])).values()];
  },
};

function minutesIn(ranges: TimeRange[]): number {
  return Math.round(joined(ranges).reduce((sum, { from, to }) => sum + to - from, 0) / MINUTE);
}

export async function readSummary(input: SummaryInput, context: Context): Promise<ReadResult> {
  const { groupBy = 'calendar', search } = input;
  const window = await planningWindow(input, context, WEEK_DAYS);
  const { scope, rows, busy } = await readSchedule(context, window, {
    calendars: input.calendars,
    withText: Boolean(search) || groupBy === 'person',
    consequence: 'the totals may be too low',
  });
  const { seesDetails } = viewOf(scope, false, input.detail);
  const text = search ? (await loadEventSearch()).textSearch(search, seesDetails, 'planner') : undefined;
  const isWanted = text?.matches ?? ((): boolean => true);
  const bookings = clipped(busy, window).filter(({ row }) => isWanted(row));
  if (text && !rows.some(isWanted))
    (
      await text.explain(
        () => [rows],
        (found) => found,
      )
    ).forEach(context.warn);
  const idle = rows.filter(isWanted).length - bookings.length;
  if (idle > 0) context.warn(`Not counted: ${idle} event(s) that take no busy time, such as free or declined ones.`);

  const groups = new Map<string, Share[]>();
  let alone = 0;
  for (const booking of bookings) {
    const shares = GROUPINGS[groupBy](booking, scope);
    if (shares.length === 0) alone++;
    for (const share of shares) groups.get(share.key)?.push(share) ?? groups.set(share.key, [share]);
  }
  if (alone > 0) context.warn(`Not counted: ${alone} event(s) with no other people.`);
  const page = await pageOf({
    input,
    defaultLimit: PAGE_SIZE,
    maxLimit: policyOf(context.policy, 'calendar').maxResults,
    rows: [...groups].map(([key, shares]) => ({ key, shares, minutes: minutesIn(shares) })),
    keyOf: ({ key, minutes }) => (groupBy === 'day' ? [key] : [-minutes, key.slice(0, 40), digest(key).slice(0, 6)]),
    present: (shown) =>
      shown.map(({ shares, minutes }) => {
        const email = shares[0]?.email;
        const name = shares.find((share) => share.name)?.name ?? email ?? '';
        return {
          kind: 'total',
          name: previewOf(name) ?? name,
          email: email === name ? undefined : email,
          count: shares.length,
          minutes,
        };
      }),
  });
  return { store: scope.store.name, ...page, window: window.shown };
}
