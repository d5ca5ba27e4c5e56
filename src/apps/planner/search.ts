/** One text, looked for in every app that is on. */

import type { ReadResult, ResultRecord } from '../../core/results/envelope.ts';
import { policyOf } from '../../core/settings/policy.ts';
import { addDays, dayOf, endOf, startOf, type TimeRange } from '../../core/time/moment.ts';
import { parseWindow, windowOf } from '../../core/time/parse.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { EventRow } from '../../model/types.ts';
import { findEvents, mentioning, presentEvents } from '../calendar/index.ts';
import { readReminders } from '../reminders/index.ts';
import { openEvents, viewOf } from '../shared/scope.ts';
import { gather, type Matches, paged } from './gather.ts';
import type { SearchInput } from './inputs.ts';

const PER_APP = 5;
const DAYS_BACK = 90;
const DAYS_AHEAD = 365;

/** What is still to come, soonest first, and then the past, latest first. A series is there once. */
export function nearestFirst(rows: EventRow[], now: number): EventRow[] {
  const isPast = ({ end }: EventRow): number => Number(endOf(end) < now);
  const distance = ({ start }: EventRow): number => Math.abs(startOf(start) - now);
  const nearest = new Map<string, EventRow>();
  for (const row of rows.toSorted(
    (a, b) => isPast(a) - isPast(b) || distance(a) - distance(b) || (a.id < b.id ? -1 : 1),
  )) {
    if (!nearest.has(row.id)) nearest.set(row.id, row);
  }
  return [...nearest.values()];
}

export function aroundToday(now: number): TimeRange {
  return { from: startOf(addDays(dayOf(now), -DAYS_BACK)), to: endOf(addDays(dayOf(now), DAYS_AHEAD)) };
}

async function matchingEvents(
  { search, detail, limit = PER_APP }: SearchInput,
  range: TimeRange,
  context: Context,
): Promise<Matches> {
  const scope = await openEvents(context);
  const view = viewOf(scope, detail === true, detail);
  const rows = await findEvents(scope, { ...range, withText: view.details });
  const matches = nearestFirst(rows.filter(mentioning(search, view.details)), context.now);
  const records = await presentEvents(
    scope,
    matches.slice(0, Math.min(limit, policyOf(context.policy, 'calendar').maxResults)),
    view,
  );
  return { records: records.flatMap((record): ResultRecord[] => (record ? [record] : [])), total: matches.length };
}

export async function searchEverywhere(input: SearchInput, context: Context): Promise<ReadResult> {
  const { search, detail, limit = PER_APP } = input;
  const { from, to } =
    input.startDate || input.endDate
      ? await parseWindow(input, context, { days: DAYS_AHEAD })
      : aroundToday(context.now);
  const { records, failure } = await gather(
    [
      {
        app: 'reminders',
        kind: 'reminder',
        find: (own) => readReminders({ search, detail, limit, showCompleted: true }, own),
      },
      { app: 'calendar', kind: 'event', find: (own) => matchingEvents(input, { from, to }, own) },
      {
        app: 'notes',
        kind: 'note',
        find: async (own) => (await import('../notes/index.ts')).findNotes(own, search, limit),
      },
      {
        app: 'mail',
        kind: 'mail',
        find: async (own) => (await import('../mail/index.ts')).searchMail(own, search, limit),
      },
      {
        app: 'contacts',
        kind: 'contact',
        find: async (own) => (await import('../contacts/index.ts')).searchContacts(own, search, limit),
      },
      {
        app: 'shortcuts',
        kind: 'shortcut',
        find: async (own) => (await import('../shortcuts/index.ts')).findShortcuts(own, search, limit),
      },
    ],
    context,
  );
  if (failure) throw failure;
  return {
    ...(await paged(records, input, context)),
    window: context.policy.apps.calendar && windowOf(from, to).shown,
  };
}
